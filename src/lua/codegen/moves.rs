//! Assigning a jump's arguments to its target's locals.

use super::control::Target;
use super::pending::Operand;
use super::{Generator, assign, mentions};
use crate::lua::ast::{Exp, Local, Stmt};
use crate::mid::Atom;

impl<'m> Generator<'_, 'm> {
    /// Lua's multiple assignment goes through temporaries, so as many as can be are made one at a time.
    pub(super) fn pass_arguments(&mut self, target: Target<'m>, args: &[Atom]) {
        let args = &args[args.len() - target.locals.len()..];
        let operands = self.operands(args);
        self.flush();
        let is_needed = |position: usize, local: Local, value: &Operand| {
            target.initial.get(position) != Some(&args[position])
                && !matches!(value.exp, Exp::Local(same) if same == local)
        };
        let mut moves: Vec<(Local, Operand)> = (target.locals.iter().copied().zip(operands).enumerate())
            .filter_map(|(position, (local, value))| is_needed(position, local, &value).then_some((local, value)))
            .collect();
        while let Some(position) = (0..moves.len()).find(|&position| can_go_first(&moves, position)) {
            let (local, value) = moves.remove(position);
            self.out.push(assign(Exp::Local(local), value.exp));
        }
        if !moves.is_empty() {
            let (targets, values) = moves.into_iter().map(|(local, value)| (Exp::Local(local), value.exp)).unzip();
            self.out.push(Stmt::Assign(targets, values));
        }
    }
}

fn can_go_first(moves: &[(Local, Operand)], position: usize) -> bool {
    let (local, value) = &moves[position];
    let others = || moves.iter().enumerate().filter(|&(other, _)| other != position).map(|(_, (_, value))| value);
    let keeps_order = value.traits.is_free() || moves[..position].iter().all(|earlier| earlier.1.traits.is_free());
    keeps_order && !others().any(|other| mentions(&other.exp, *local))
}
