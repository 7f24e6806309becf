//! The back end: from the middle language to the text of a Lua file.

pub mod ast;
mod codegen;
mod legalise;
mod link;
mod print;
#[cfg(test)]
mod testing;
mod walk;

pub use codegen::generate;
pub use legalise::legalise;
pub use link::link;
pub use print::print;

use crate::base::Target;

/// The whole file for a chunk: linked with the runtime, brought inside the target's limits, and printed.
pub fn emit(mut chunk: ast::Chunk, target: Target) -> Vec<u8> {
    link(&mut chunk);
    legalise(&mut chunk, target);
    print(&chunk, target)
}
