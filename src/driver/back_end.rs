//! The stages after type checking: from the typed tree to Lua.

use bumpalo::Bump;

use super::{Compilation, Goal, Options};
use crate::elab::typed;
use crate::lower::lower;
use crate::system_f;

impl Compilation {
    /// The program has no errors.
    pub(super) fn back_end<'a>(
        &mut self,
        typed: &typed::Program<'a>,
        arena: &'a Bump,
        options: &Options,
        goal: Goal,
    ) -> Option<Vec<u8>> {
        let program = self.timed("lower", |_| lower(typed, arena));
        if options.check_ir
            && let Err(fault) = self.timed("check-f", |_| system_f::check(&program))
        {
            panic!("lowering made an ill-typed program: {fault}");
        }
        match goal {
            Goal::Check => None,
            Goal::SystemF => Some(system_f::print(&program).into_bytes()),
            _ => todo!("specialise, optimise, generate"),
        }
    }
}
