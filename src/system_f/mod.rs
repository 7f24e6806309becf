//! The explicitly typed intermediate language, after Rossberg, Russo and Dreyer, *F-ing Modules*.

mod ir;
mod types;

pub use ir::*;
pub use types::*;
