//! Limits the nesting of functions. One that is too tall for its place is made by a function at the top of the chunk,
//! which is handed its free variables.
//!
//! ```text
//! bind(m, function(y)      local function nested(captured)
//!   <tall, using x>          local x = captured[1]
//! end)                       return function(y) <tall, using x> end
//!                          end
//!                          ...
//!                          local captured = {x}
//!                          bind(m, nested(captured))
//! ```
//!
//! The closure still captures exactly what it did. Heights allow for what the later steps may add.

use std::mem;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Context;
use super::cells::Cells;
use super::expressions::{self, operand_levels};
use super::shape::Shape;
use super::tree::{declare, insert_before_each, item, substitution, table};
use crate::base::sym;
use crate::lua::ast::{Block, Exp, Function, Local, Stmt};
use crate::lua::build::{assign, call};

/// The levels that splitting a function puts around its statements.
const SPLIT_LEVELS: usize = 3;

pub fn deep_functions(cx: &mut Context, top: &mut Function) {
    let mut hoister = Hoister { cx, cells: Cells::default(), makers: Vec::new(), is_maker: FxHashSet::default() };
    hoister.function(top);
    hoister.cells.apply_to_function(top);
    top.body.splice(..0, hoister.makers);
}

struct Hoister<'a, 'cx> {
    cx: &'a mut Context<'cx>,
    cells: Cells,
    makers: Block,
    is_maker: FxHashSet<Local>,
}

impl Hoister<'_, '_> {
    /// Returns the levels that the function needs, once those inside it have been dealt with.
    fn function(&mut self, function: &mut Function) -> usize {
        let limits = self.cx.limits;
        let shape = Shape::of_block(&function.body);
        // Each block, and the body too, may be divided into `do` blocks.
        let split = if shape.size > limits.statement_size() { SPLIT_LEVELS } else { 0 };
        let base = 2 + split + 2 * shape.blocks.min(limits.blocks);
        let mut height = base + limits.statement_levels;
        insert_before_each(&mut function.body, &mut |stmt, before| height = height.max(self.stmt(stmt, base, before)));
        height
    }

    fn stmt(&mut self, stmt: &mut Stmt, level: usize, before: &mut Block) -> usize {
        let Stmt::LocalFunction(local, function) = stmt else {
            let level = level + if let Stmt::Assign(targets, _) = stmt { targets.len() } else { 1 };
            let mut height = 0;
            stmt.exps_mut(|exp| height = height.max(self.exp(exp, level, before)));
            return height;
        };
        // It may yet become an assignment.
        let height = level + 1 + self.function(function);
        if height <= self.cx.limits.levels {
            return height;
        }
        self.cx.assigned[*local] = true;
        before.push(Stmt::Local(vec![*local], Vec::new()));
        *stmt = assign(Exp::Local(*local), self.hoist(function, before));
        level
    }

    fn exp(&mut self, exp: &mut Exp, level: usize, before: &mut Block) -> usize {
        if let Exp::Function(function) = exp {
            let height = level + self.function(function);
            if height <= self.cx.limits.levels {
                return height;
            }
            *exp = self.hoist(function, before);
            return level;
        }
        let mut deepest = 1;
        let mut position = 0;
        exp.operands(|operand| {
            deepest = deepest.max(operand_levels(exp, position, operand));
            position += 1;
        });
        let mut height = 0;
        exp.operands_mut(|operand| height = height.max(self.exp(operand, level + deepest, before)));
        height
    }

    fn hoist(&mut self, function: &mut Function, before: &mut Block) -> Exp {
        let cx = &mut *self.cx;
        let mut function = Function { params: mem::take(&mut function.params), body: mem::take(&mut function.body) };
        for mention in cx.mentions.of_function(&function) {
            self.cells.copyable(cx, mention.local);
        }
        self.cells.apply_to_function(&mut function);

        let mut free: Vec<_> = cx.mentions.of_function(&function).iter().map(|mention| mention.local).collect();
        free.retain(|local| !self.is_maker.contains(local));
        let copies: FxHashMap<_, _> = free.iter().map(|&local| (local, cx.fresh_like(local))).collect();
        function.all_exps_mut(&mut substitution(|local| copies.get(&local).copied().map(Exp::Local)));

        let [maker, param, argument] =
            [sym!("nested"), sym!("captured"), sym!("captured")].map(|name| cx.fresh(Some(name)));
        let unpack = free.iter().enumerate().map(|(position, local)| declare(copies[local], item(param, position)));
        let body = unpack.chain([Stmt::Return(vec![Exp::Function(Box::new(function))])]).collect();
        self.makers.push(Stmt::LocalFunction(maker, Box::new(Function { params: vec![param], body })));
        self.is_maker.insert(maker);

        expressions::push(cx, declare(argument, table(free.into_iter().map(Exp::Local).collect())), before);
        call(Exp::Local(maker), vec![Exp::Local(argument)])
    }
}
