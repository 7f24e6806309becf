//! An optimising Standard ML compiler that targets Lua. `docs/architecture.md` shows the stages.

pub mod base;
pub mod elab;
pub mod lua;
pub mod syntax;
pub mod system_f;
pub mod host;
