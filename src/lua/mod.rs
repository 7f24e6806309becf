//! The back end: from the middle language to the text of a Lua file, by `generate`, `link`, `legalise` and `print`.

pub mod ast;
mod build;
mod codegen;
mod legalise;
mod link;
mod print;
#[cfg(test)]
mod testing;
mod walk;

pub use codegen::{Linkage, generate};
pub use legalise::legalise;
pub use link::link;
pub use link::session::{SHARED_RUNTIME, link_entry, shared_runtime};
pub use print::print;
