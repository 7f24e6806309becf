//! The Lua machines that code can be generated for.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Target {
    /// Lua 5.3, and later versions.
    #[default]
    Lua53,
}
