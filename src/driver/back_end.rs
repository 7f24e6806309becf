//! The stages after type checking: from the typed tree to Lua.

use bumpalo::Bump;

use super::{Compilation, Goal, Options};
use crate::elab::typed;

impl Compilation {
    /// The program has no errors.
    pub(super) fn back_end<'a>(
        &mut self,
        _typed: &typed::Program<'a>,
        _arena: &'a Bump,
        _options: &Options,
        _goal: Goal,
    ) -> Option<Vec<u8>> {
        todo!("lower, specialise, optimise, generate")
    }
}
