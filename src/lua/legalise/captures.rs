//! Limits how many variables the closures that a function makes capture. The coldest go into a table, made for that
//! closure alone.
//!
//! ```text
//! local function f()          local captured = {b, c}
//!   a(b, function()           local function f()
//!     return c                  local c = captured[2]
//!   end)                        a(captured[1], function() return c end)
//! end                         end
//! ```
//!
//! An inner closure gets copies, as here, so that it does not keep the whole table alive. Only one that uses a good
//! part of the table shares it, since copying at every level of a nest would take quadratic space.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::Cells;
use super::limits::{BESIDE_IMPORTS, Limits};
use super::mentions::Mention;
use super::tree::{declare, each_stmt, insert_before_each, item, substitution};
use super::{Context, expressions};
use crate::base::sym;
use crate::lua::ast::{Block, Exp, Function, Local, Stmt};
use crate::lua::build::table;

/// Only the function that declares an assigned variable can move it to a cell. So a function may have only this many
/// as upvalues, which leaves the closures inside it room for their own names and tables.
pub fn assigned_upvalues(limits: &Limits) -> usize {
    limits.upvalues - 4
}

/// Returns whether anything changed.
pub fn limit_upvalues(cx: &mut Context, function: &mut Function) -> bool {
    let limits = cx.limits;
    Packer::run(cx, function, |packer, free| {
        let assigned = free.iter().filter(|mention| packer.cx.assigned[mention.local]).count();
        // Keeping fewer than are allowed spares the next few levels of a nest a table each.
        (free.len() >= limits.upvalues || assigned > assigned_upvalues(&limits)).then_some(limits.upvalues * 3 / 4)
    })
}

/// Prepares for `scopes`, which needs a local for each variable that a statement's closures capture from the function.
pub fn limit_imports(cx: &mut Context, function: &mut Function) {
    let limits = cx.limits;
    insert_before_each(&mut function.body, &mut |stmt, before| {
        let (mut closures, mut has_blocks) = (0, false);
        stmt.functions(|_| closures += 1);
        stmt.blocks(|_| has_blocks = true);
        if closures > 1 || has_blocks || stmt.declared().len() > BESIDE_IMPORTS {
            stmt.exps_mut(|exp| name_closures(cx, exp, before));
        }
    });
    Packer::run(cx, function, |packer, free| {
        free.retain(|mention| packer.own.contains(&mention.local));
        (free.len() > limits.imports).then_some(limits.imports - 1)
    });
}

fn name_closures(cx: &mut Context, exp: &mut Exp, before: &mut Block) {
    if let Exp::Function(_) = exp {
        let name = cx.fresh(Some(sym!("f")));
        before.push(declare(name, std::mem::replace(exp, Exp::Local(name))));
    }
    exp.operands_mut(|operand| name_closures(cx, operand, before));
}

struct Packer<'a, 'cx> {
    cx: &'a mut Context<'cx>,
    /// The locals of the function that makes the closures.
    own: FxHashSet<Local>,
    cells: Cells,
}

impl Packer<'_, '_> {
    /// `quota` narrows a closure's variables to those that count and, if they are too many, says how many may stay.
    fn run(
        cx: &mut Context,
        function: &mut Function,
        quota: impl Fn(&Packer, &mut Vec<Mention>) -> Option<usize>,
    ) -> bool {
        let mut own: FxHashSet<_> = function.params.iter().copied().collect();
        each_stmt(&function.body, &mut |stmt| match stmt {
            Stmt::For(counted) => own.extend([counted.counter]),
            _ => own.extend(stmt.declared()),
        });
        let mut packer = Packer { cx, own, cells: Cells::default() };
        let mut changed = false;
        insert_before_each(&mut function.body, &mut |stmt, before| {
            let itself = stmt.declared().first().copied();
            stmt.functions_mut(|closure| {
                let mut free = packer.cx.mentions.of_function(closure);
                if let Some(kept) = quota(&packer, &mut free) {
                    let coldest = packer.coldest(free, kept, itself);
                    packer.pack(closure, coldest, before);
                    changed = true;
                }
            });
        });
        packer.cells.apply_to_function(function);
        changed
    }

    /// A recursive function cannot be in its own table. An assigned variable goes last, as a cell slows all its users.
    fn coldest(&self, mut free: Vec<Mention>, kept: usize, itself: Option<Local>) -> Vec<Local> {
        let is_fixed = |local: Local| Some(local) == itself || self.cx.assigned[local] && !self.own.contains(&local);
        free.sort_by_key(|&Mention { local, heat, .. }| Reverse((is_fixed(local), self.cx.assigned[local], heat)));
        free.iter().skip(kept).map(|mention| mention.local).filter(|&local| !is_fixed(local)).collect()
    }

    fn pack(&mut self, closure: &mut Function, variables: Vec<Local>, before: &mut Block) {
        let cx = &mut *self.cx;
        let packed: Vec<_> = variables.into_iter().map(|local| self.cells.copyable(cx, local)).collect();
        self.cells.apply_to_function(closure);
        let positions: FxHashMap<_, _> = packed.iter().copied().zip(0..).collect();
        let captured = cx.fresh(Some(sym!("captured")));
        expressions::push(cx, declare(captured, table(packed.into_iter().map(Exp::Local).collect())), before);

        let field = |local| Some(item(captured, *positions.get(&local)?));
        insert_before_each(&mut closure.body, &mut |stmt, before| {
            stmt.functions_mut(|inner| {
                let used = cx.mentions.of_function(inner).into_iter();
                let used: Vec<_> = used.filter_map(|Mention { local, .. }| Some((local, field(local)?))).collect();
                if used.len() <= cx.limits.imports / 4 {
                    let mut copies = FxHashMap::default();
                    for (local, field) in used {
                        before.push(declare(*copies.entry(local).or_insert(cx.fresh_like(local)), field));
                    }
                    inner.all_exps_mut(&mut substitution(|local| copies.get(&local).copied().map(Exp::Local)));
                }
            });
        });
        closure.all_exps_mut(&mut substitution(field));
    }
}
