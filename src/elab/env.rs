//! Environments: what names mean.

use crate::base::Symbol;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Namespace {
    Value,
    Type,
    Structure,
    Signature,
    Functor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name(pub Namespace, pub Symbol);

#[derive(Clone, Copy, Debug)]
pub enum Binding {}
