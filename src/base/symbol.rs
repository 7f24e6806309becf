//! Interned names.

use std::fmt;
use std::sync::LazyLock;

use lasso::{Spur, ThreadedRodeo};
use rustc_hash::FxBuildHasher;

static NAMES: LazyLock<ThreadedRodeo<Spur, FxBuildHasher>> =
    LazyLock::new(|| ThreadedRodeo::with_hasher(FxBuildHasher));

/// A name that compares in constant time.
///
/// Compilations in one process share the interner, so a key depends on what was compiled before. Symbols therefore
/// have no order, and no output may follow the iteration order of a hash map keyed by them: sort by text.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Symbol(Spur);

impl Symbol {
    pub fn new(text: &str) -> Self {
        Self(NAMES.get_or_intern(text))
    }

    pub fn as_str(self) -> &'static str {
        NAMES.resolve(&self.0)
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl fmt::Debug for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The symbol for a string literal, interned once.
macro_rules! sym {
    ($text:literal) => {{
        static SYMBOL: std::sync::OnceLock<$crate::base::Symbol> = std::sync::OnceLock::new();
        *SYMBOL.get_or_init(|| $crate::base::Symbol::new($text))
    }};
}
pub(crate) use sym;
