//! The Lua machines that code can be generated for.

use super::Scalar;

/// A Lua to compile for.
#[non_exhaustive]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Target {
    /// Lua 5.3, and later versions.
    #[default]
    Lua53,
    /// LuaJIT 2.1, whose only numbers are doubles.
    LuaJit,
}

impl Target {
    pub(crate) const ALL: [Target; 2] = [Target::Lua53, Target::LuaJit];

    /// As `--target` and `$(TARGET)` spell it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Target::Lua53 => "lua53",
            Target::LuaJit => "luajit",
        }
    }

    /// The widest integer type that Lua's own numbers hold.
    pub(crate) fn native_int(self) -> Scalar {
        match self {
            Target::Lua53 => Scalar::Int(64),
            Target::LuaJit => Scalar::Int(54),
        }
    }

    /// The least and greatest value of `native_int`.
    pub(crate) fn native_bounds(self) -> (i64, i64) {
        let (low, high) = self.native_int().bounds().expect("a bounded type");
        (low as i64, high as i64)
    }
}
