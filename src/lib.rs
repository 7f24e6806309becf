//! An optimising Standard ML compiler that targets Lua. `docs/architecture.md` shows the stages.

pub mod base;
pub mod cli;
pub mod driver;
pub mod elab;
pub mod host;
pub mod lower;
pub mod lua;
pub mod matching;
pub mod mid;
pub mod opt;
pub mod project;
pub mod special;
pub mod syntax;
pub mod system_f;
