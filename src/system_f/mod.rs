//! The explicitly typed intermediate language, after Rossberg, Russo and Dreyer, *F-ing Modules*.

mod check;
mod ir;
mod print;
mod subst;
mod types;

pub use check::check;
pub use ir::*;
pub use print::print;
pub use subst::Subst;
pub use types::*;
