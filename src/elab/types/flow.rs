//! Why a type is what it is. Links remember the places that a type has passed, for messages to retell.

use super::{Kind, Rank, Ty, Types};
use crate::base::{Span, Symbol};

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub span: Span,
    pub why: Why,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Why {
    Literal,
    /// A type that is written out.
    Written,
    /// A tuple, record, list or `fn`.
    Built,
    Use(Symbol),
    /// An overloaded operator, or `=`.
    Operator(Symbol),
    Result(Option<Symbol>),
    /// The value of a conditional, with the type of its last branch.
    Branches(Ty),
    /// The rest are reasons to solve an unknown.
    Passed(Option<Symbol>),
    Called,
    Selected,
    Matched,
    Required,
}

impl Types<'_> {
    /// The same type, remembering that it passed here.
    pub(in crate::elab) fn note(&mut self, ty: Ty, step: Option<Step>) -> Ty {
        if step.is_none() {
            return ty;
        }
        let to = self.find(ty);
        self.node(Kind::Link { to, via: ty, step }, Rank::BUILTIN)
    }

    /// Solves an unknown or a flexible record.
    pub(super) fn link(&mut self, unknown: Ty, via: Ty, step: Option<Step>) {
        let to = self.find(via);
        self.nodes[unknown].kind = Kind::Link { to, via, step };
    }

    /// The places by which `ty` came to be what it is, latest first.
    pub(in crate::elab) fn history(&self, ty: Ty) -> impl Iterator<Item = Step> {
        let earlier = |&ty: &Ty| match self.kind(ty) {
            Kind::Link { via, .. } => Some(via),
            Kind::Alias(alias) => Some(alias.expansion),
            _ => None,
        };
        std::iter::successors(Some(ty), earlier).filter_map(|ty| match self.kind(ty) {
            Kind::Link { step, .. } => step,
            _ => None,
        })
    }
}
