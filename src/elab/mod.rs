//! Elaboration: the static semantics of the Core and of Modules. It turns syntax trees into one typed tree.

mod basis;
mod env;
pub mod typed;
pub mod types;

use bumpalo::Bump;

pub use basis::{Basis, Library, LibraryName};
pub use env::Namespace;

use crate::base::{Annotations, Defaults, Diagnostic};
use crate::syntax::ast;

/// Elaborates the files of one program, in order.
pub struct Elaborator<'e> {
    _arena: &'e Bump,
}

impl<'e> Elaborator<'e> {
    pub fn new(_arena: &'e Bump, _defaults: Defaults, _library: &[LibraryName]) -> Self {
        Self { _arena }
    }

    /// What library code sees: the built-in names, `Primitive` among them, and every name of the library.
    pub fn library_basis(&self) -> Basis {
        todo!()
    }

    /// Elaborates a user's file in `basis`, and returns what it declares.
    pub fn file(
        &mut self,
        _program: &ast::Program<'e>,
        _annotations: Annotations,
        _basis: &Basis,
        _library: &mut dyn Library<'e>,
        _diagnostics: &mut Vec<Diagnostic>,
    ) -> Basis {
        todo!()
    }

    /// Counts all that `basis` holds as used, for `forceUsed`.
    pub fn force_used(&mut self, _basis: &Basis) {
        todo!()
    }

    /// Settles what no file did, and reports what is unused.
    pub fn finish(self, _diagnostics: &mut Vec<Diagnostic>) -> typed::Program<'e> {
        todo!()
    }
}
