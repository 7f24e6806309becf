//! What every stage shares: names, places in source files, diagnostics, scalar types and primitives.

mod id;
mod label;
mod prim;
mod scalar;
mod span;
mod symbol;
mod target;

pub(crate) use id::define_id;
pub use id::{Id, IdVec};
pub use label::Label;
pub use prim::{BuiltinExn, Prim, PrimTy, Signature};
pub use scalar::{Defaults, Lit, Scalar};
pub use span::{FileId, Span};
pub use symbol::Symbol;
pub(crate) use symbol::sym;
pub use target::Target;
