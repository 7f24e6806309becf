//! Environments: what names mean.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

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

#[derive(Clone, Copy, Debug)]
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

#[derive(Clone, Copy, Debug)]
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

#[derive(Clone, Copy, Debug)]
pub struct Value {
    pub kind: ValueKind,
    /// That of the variable, though a signature may have given it other abbreviations.
    pub scheme: TyFn,
}

#[derive(Clone, Copy, Debug)]
pub enum ValueKind {
    Var(Var),
    Constructor(Constructor),
    /// The scheme's one parameter ranges over the class.
    Overloaded(Prim, Class),
    Equal {
        negated: bool,
    },
}

#[derive(Clone, Copy, Debug)]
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

/// The bindings of one file that are in scope: a stack with an index, so that entering a scope copies nothing.
#[derive(Default)]
pub struct Scope {
    entries: Vec<Entry>,
    visible: FxHashMap<Name, u32>,
}

struct Entry {
    name: Name,
    binding: Binding,
    hides: Option<u32>,
}

/// A height of the stack.
#[derive(Clone, Copy, Default)]
pub struct Mark(usize);

impl Scope {
    pub fn get(&self, name: Name) -> Option<Binding> {
        self.visible.get(&name).map(|&at| self.entries[at as usize].binding)
    }

    /// The binding of `name`, if it was made after `mark`.
    pub fn get_since(&self, name: Name, mark: Mark) -> Option<Binding> {
        self.visible.get(&name).filter(|&&at| at as usize >= mark.0).map(|&at| self.entries[at as usize].binding)
    }

    pub fn insert(&mut self, name: Name, binding: Binding) {
        let hides = self.visible.insert(name, self.entries.len() as u32);
        self.entries.push(Entry { name, binding, hides });
    }

    pub fn mark(&self) -> Mark {
        Mark(self.entries.len())
    }

    /// The bindings made after `mark`, oldest first, hidden ones too.
    pub fn since(&self, mark: Mark) -> impl DoubleEndedIterator<Item = (Name, Binding)> + ExactSizeIterator {
        self.entries[mark.0..].iter().map(|entry| (entry.name, entry.binding))
    }

    /// The names bound twice after `mark`, each with its earlier and its later binding.
    pub fn rebound_since(&self, mark: Mark) -> Vec<(Name, Binding, Binding)> {
        let rebound = |entry: &Entry| {
            let hidden = entry.hides.map(|at| at as usize).filter(|&at| at >= mark.0)?;
            Some((entry.name, self.entries[hidden].binding, entry.binding))
        };
        self.entries[mark.0..].iter().filter_map(rebound).collect()
    }

    pub fn leave(&mut self, mark: Mark) {
        for entry in self.entries.drain(mark.0..).rev() {
            match entry.hides {
                Some(hidden) => self.visible.insert(entry.name, hidden),
                None => self.visible.remove(&entry.name),
            };
        }
    }

    /// Leaves a scope, and gives what it bound.
    pub fn take(&mut self, mark: Mark) -> Env {
        let env = self.since(mark).collect();
        self.leave(mark);
        env
    }

    /// Forgets the bindings between two marks, and keeps the later ones.
    pub fn hide(&mut self, from: Mark, to: Mark) {
        let kept: Vec<_> = self.since(to).collect();
        self.leave(from);
        kept.into_iter().for_each(|(name, binding)| self.insert(name, binding));
    }
}
