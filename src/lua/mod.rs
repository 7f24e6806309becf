//! The back end: from the middle language to the text of a Lua file.

pub mod ast;
