//! The rows of a matrix: arrays that a loop loads from other arrays.
//!
//! No array holds both numbers and arrays, so storing a number cannot change which row a load gives.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::mid::{Atom, Block, Builder, CallKind, Emit, Exit, Label, Let, Op, Rewrite, Stmt, Var, Visit};

/// The loads of rows that nothing in a loop's body can affect.
pub fn steady(body: &Block<'_>) -> Vec<Var> {
    let mut survey = Survey::default();
    survey.block(body);
    // Only an element is judged by its uses. Any other variable may be the shared slot of a union.
    survey.numbers.extend(survey.loaded.iter().filter(|load| survey.counted.contains(load)));
    for (param, values) in std::mem::take(&mut survey.joined) {
        if values.iter().all(|&value| survey.is_number(value)) {
            survey.numbers.insert(param);
        }
    }
    if survey.calls || !survey.stored.iter().all(|&value| survey.is_number(value)) {
        return Vec::new();
    }
    survey.loaded.into_iter().filter(|load| survey.indexed.contains(load)).collect()
}

#[derive(Default)]
struct Survey {
    loaded: Vec<Var>,
    stored: Vec<Atom>,
    /// What is used as an array, and what as a number.
    indexed: FxHashSet<Var>,
    counted: FxHashSet<Var>,
    numbers: FxHashSet<Var>,
    /// The arguments of each jump to a label.
    jumps: FxHashMap<Label, Vec<Vec<Atom>>>,
    /// Each parameter of a join point with its values, after any that flow into it.
    joined: Vec<(Var, Vec<Atom>)>,
    calls: bool,
}

impl Survey {
    fn is_number(&self, atom: Atom) -> bool {
        atom.var().map_or(matches!(atom, Atom::Int(_) | Atom::Real(_)), |var| self.numbers.contains(&var))
    }

    fn binding(&mut self, Let { var, op, args, .. }: Let<'_>) {
        match op {
            Op::ArrayGet | Op::ArrayGetChecked(_) => self.loaded.push(var),
            Op::ArraySet => self.stored.push(args[2]),
            _ => {
                if op.is_arithmetic() || op == Op::IntToReal {
                    self.numbers.insert(var);
                }
                if op.is_arithmetic() || matches!(op, Op::Less | Op::LessEq) {
                    self.counted.extend(args.iter().filter_map(|arg| arg.var()));
                }
                return;
            }
        }
        self.indexed.extend(args[0].var());
    }
}

impl<'m> Visit<'m> for Survey {
    fn stmt(&mut self, stmt: &'m Stmt<'m>) {
        self.walk_stmt(stmt);
        match *stmt {
            Stmt::Let(binding) => self.binding(binding),
            Stmt::Call(call) => self.calls |= call.kind != CallKind::Runtime { pure: true },
            Stmt::Join { label, params, .. } => {
                let jumps = self.jumps.remove(&label).unwrap_or_default();
                let values = |position: usize| jumps.iter().map(|args| args[position]).collect();
                self.joined.extend(params.iter().enumerate().map(|(position, &param)| (param, values(position))));
            }
            Stmt::Funs(_) => {}
        }
    }

    fn exit(&mut self, exit: &Exit<'m>) {
        if let Exit::Jump(label, args) = *exit {
            self.jumps.entry(label).or_default().push(args.to_vec());
        }
        self.walk_exit(exit);
    }
}

/// The body without the loads of these rows, each of which is at hand in the atom beside it.
pub fn reuse<'m>(body: &Block<'m>, loaded: &[(Var, Atom)], out: &mut Builder<'m>) -> Block<'m> {
    Reuser { loaded, out }.rewrite(body)
}

struct Reuser<'a, 'm> {
    loaded: &'a [(Var, Atom)],
    out: &'a mut Builder<'m>,
}

impl<'m> Emit<'m> for Reuser<'_, 'm> {
    fn builder(&mut self) -> &mut Builder<'m> {
        self.out
    }
}

impl<'m> Rewrite<'m> for Reuser<'_, 'm> {
    fn rewrite_atom(&mut self, atom: Atom) -> Atom {
        self.loaded.iter().find(|row| atom == row.0.into()).map_or(atom, |row| row.1)
    }

    fn rewrite_stmt(&mut self, stmt: &'m Stmt<'m>) {
        if !matches!(stmt, Stmt::Let(binding) if self.loaded.iter().any(|row| row.0 == binding.var)) {
            self.copy_stmt(stmt);
        }
    }
}
