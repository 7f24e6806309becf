//! The explicitly typed intermediate language, after Rossberg, Russo and Dreyer, *F-ing Modules*.

mod check;
mod ir;
mod print;
mod types;

pub use check::check;
pub use check::subst::Subst;
pub use ir::*;
pub use print::print;
pub use types::*;
