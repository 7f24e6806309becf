//! From the bytes of a source file to its syntax tree.

pub mod ast;
