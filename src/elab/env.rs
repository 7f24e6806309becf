//! Environments: what names mean.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::typed::{Constructor, Interface, Var};
use super::types::{Class, TyFn};
use super::unused::UsageId;
use crate::base::{Prim, Span, Symbol, define_id, sym};

define_id!(pub EnvId);
define_id!(pub SignatureId);
define_id!(pub FunctorId);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Namespace {
    Value,
    Type,
    Structure,
    Signature,
    Functor,
}

impl Namespace {
    pub fn noun(self) -> &'static str {
        match self {
            Namespace::Value => "value",
            Namespace::Type => "type",
            Namespace::Structure => "structure",
            Namespace::Signature => "signature",
            Namespace::Functor => "functor",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name(pub Namespace, pub Symbol);

impl Name {
    /// Bound in an environment that may lack names because of an error, so that their absence is not another.
    pub fn damage() -> Name {
        Name(Namespace::Signature, sym!(""))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Binding {
    pub meaning: Meaning,
    /// Absent in the library.
    pub declared: Option<Span>,
    /// Present under `warnUnused`.
    pub usage: Option<UsageId>,
}

impl From<Meaning> for Binding {
    fn from(meaning: Meaning) -> Self {
        Self { meaning, declared: None, usage: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    Value(Value),
    Type(TypeStructure),
    Structure(EnvId),
    Signature(SignatureId),
    Functor(FunctorId),
    /// Whatever this library file binds to `name`.
    Library {
        file: u32,
        name: Symbol,
        is_constructor: bool,
    },
    Damage,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Value {
    pub kind: ValueKind,
    /// That of the variable, though a signature may have given it other abbreviations.
    pub scheme: TyFn,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ValueKind {
    Var(Var),
    Constructor(Constructor),
    /// The scheme's one parameter ranges over the class.
    Overloaded(Prim, Class),
    Equal {
        negated: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TypeStructure {
    pub tyfn: TyFn,
    pub constructors: Constructors,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constructors {
    None,
    /// Those that this evidence lists.
    Datatype(Var),
    Ref,
}

/// A structure's members, in order of declaration.
pub type Env = IndexMap<Name, Binding, FxBuildHasher>;

/// A signature, or the result of a functor: an environment whose own types and variables each use replaces.
#[derive(Clone, Copy)]
pub struct Template<'e> {
    pub own: Interface<'e>,
    pub env: EnvId,
}

#[derive(Clone, Copy)]
pub struct Functor<'e> {
    pub var: Var,
    pub param: Template<'e>,
    pub result: Template<'e>,
    /// The environments before this one cannot depend on the parameter.
    pub first_env: EnvId,
}
