//! Semantic types, as a graph of shared nodes in one store.
//!
//! Later stages need only [`Types::view`], [`Types::canonical`], the lists of parameters and arguments, and the two
//! tables of names.
//!
//! One counter gives every unknown, type variable and type name a *rank*: its date of birth. It serves both as the
//! level for generalisation (a declaration generalises the unknowns younger than itself) and as the stamp against
//! escape (an unknown may stand only for types older than itself). Every node caches an upper bound on the ranks below
//! it, so that each traversal skips whatever is too old to concern it.

use bumpalo::Bump;

use crate::base::{IdVec, Label, Scalar, Symbol, define_id};

define_id!(pub Ty);
define_id!(
    /// A bound type variable, such as `'a`.
    pub TyVar
);
define_id!(
    /// A type name: built in, a datatype, or abstract.
    pub TyCon
);
define_id!(
    /// A list of type variables. It is named by an index because resolving a flexible record can lengthen it.
    pub TyParams
);
define_id!(
    /// A list of types, one for each of some `TyParams`.
    pub TyArgs
);

/// A type function, or a type scheme. Several may share their parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TyFn {
    pub params: TyParams,
    pub body: Ty,
}

#[derive(Clone, Copy, Debug)]
pub struct TyVarInfo {
    /// Present if the user wrote it.
    pub name: Option<Symbol>,
    pub equality: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct TyConInfo {
    pub name: Symbol,
    pub arity: u32,
    /// Whether it admits equality when its arguments do.
    pub equality: bool,
}

/// A type of a finished program, with abbreviations expanded. One that nothing determined is `unit`.
#[derive(Clone, Copy, Debug)]
pub enum TyView<'e> {
    Var(TyVar),
    /// A datatype or an abstract type.
    Con(TyCon, &'e [Ty]),
    Scalar(Scalar),
    Exn,
    Ref(Ty),
    Array(Ty),
    Vector(Ty),
    /// Fields are in label order.
    Record(&'e [(Label, Ty)]),
    Arrow(Ty, Ty),
}

pub struct Types<'e> {
    pub arena: &'e Bump,
    views: IdVec<Ty, TyView<'e>>,
    pub vars: IdVec<TyVar, TyVarInfo>,
    pub cons: IdVec<TyCon, TyConInfo>,
    params: IdVec<TyParams, &'e [TyVar]>,
    args: IdVec<TyArgs, &'e [Ty]>,
}

impl<'e> Types<'e> {
    pub fn view(&self, ty: Ty) -> TyView<'e> {
        self.views[ty]
    }

    /// The node that `ty` stands for. Types are graphs that can be exponentially large as trees, so a traversal must
    /// remember its results under this key.
    pub fn canonical(&self, ty: Ty) -> Ty {
        ty
    }

    pub fn params(&self, params: TyParams) -> &'e [TyVar] {
        self.params[params]
    }

    pub fn args(&self, args: TyArgs) -> &'e [Ty] {
        self.args[args]
    }
}
