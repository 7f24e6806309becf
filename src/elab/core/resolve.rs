//! The end of an overloading context (Appendix E and section 4.11).
//!
//! As in MLton, the context is a whole run of Core declarations: it ends at a declaration of a module, at the end of a
//! structure, and at a top-level semicolon. The `resolveScope` annotation chooses another.

use super::literal::Literal;
use super::record::Extension;
use crate::base::{Diagnostic, Label, ResolveScope, Span};
use crate::elab::context::Context;
use crate::elab::report::listing;

/// The checks that wait for types to be known.
#[derive(Default)]
pub struct Pending<'e> {
    pub(super) literals: Vec<Literal<'e>>,
    pub(super) extensions: Vec<Extension<'e>>,
    /// The number of faults when the context began.
    faults: usize,
}

impl Context<'_, '_> {
    /// Ends the context, if the annotations ask for one no larger than the phrase that has just ended.
    pub(in crate::elab) fn resolve_at(&mut self, phrase: ResolveScope) {
        if self.annotations.resolve_scope as u8 > phrase as u8 {
            return;
        }
        self.solve_extensions();
        self.types.complete_flexibles();
        self.solve_extensions();
        self.pending.extensions.clear();
        let abandoned = self.types.abandon_flexibles();
        // After an error, it is most likely the error that left a record unknown.
        if self.faults == self.pending.faults {
            abandoned.into_iter().for_each(|(span, labels)| self.report(unresolved_record(span, labels)));
        }
        self.types.default_overloading();
        for literal in std::mem::take(&mut self.pending.literals) {
            self.settle_literal(literal);
        }
        self.pending.faults = self.faults;
    }
}

fn unresolved_record(span: Span, mut labels: Vec<Label>) -> Diagnostic {
    labels.sort();
    let is_tuple = matches!(labels.last(), Some(Label::Number(_)));
    let known = match &labels[..] {
        [] => "nothing says which fields it has".to_string(),
        _ => format!("it has {}, but nothing says what else", listing(&labels)),
    };
    let (noun, advice) = match labels.first() {
        _ if is_tuple => ("tuple", "take it apart with a pattern such as `(x, y)`, or give it a type".to_string()),
        Some(label) => ("record", format!("give it a type that lists every field, as in `(r : {{{label} : ...}})`")),
        None => ("record", "give it a type that lists every field".to_string()),
    };
    Diagnostic::error("E0308", format!("the full type of this {noun} is not known"))
        .at(span, known)
        .note(format!("a function works on {noun}s of one shape only, which the declarations around it must settle"))
        .help(advice)
}
