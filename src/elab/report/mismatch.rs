use crate::base::{Diagnostic, Span, Symbol};
use crate::elab::context::Context;
use crate::elab::typed::Exp;
use crate::elab::types::{Ty, Why};

/// Why a phrase must have a certain type.
#[derive(Clone, Copy)]
pub enum Because {
    Argument(Call),
    Annotation(Span),
    /// It is the right side of a `val`, with this pattern.
    Binding(Span),
    Do,
    /// Of `if` or `while`.
    Condition(&'static str),
    /// Of `andalso` or `orelse`.
    Operand(&'static str),
    Guard,
    Raised,
    /// Each of these has the place of the phrase that it must agree with.
    Element(Span),
    Else(Span),
    Rule(Span),
    Handler(Span),
    /// It is the branch of this `if`, which has no other.
    NoElse(Span),
    /// It is the result of this function.
    Clause(Symbol),
    Extended,
    Extension,
    /// The rest are for patterns.
    Subject(Span),
    Parameter,
    Caught,
    Payload(Symbol),
    Alternative(Span),
}

/// An argument's place in a curried application.
#[derive(Clone, Copy)]
pub struct Call {
    pub name: Option<Symbol>,
    /// The function before any argument, and its type.
    pub head: Span,
    pub ty: Ty,
    pub position: u32,
    pub count: u32,
    pub infix: bool,
}

impl<'e> Context<'_, 'e> {
    pub(in crate::elab) fn expect(&mut self, exp: &Exp<'e>, expected: Ty, because: Because) -> bool {
        self.expect_ty(exp.span, exp.ty, expected, because)
    }

    pub(in crate::elab) fn expect_ty(&mut self, span: Span, found: Ty, expected: Ty, _because: Because) -> bool {
        let Err(clash) = self.types.unify(expected, found, self.step(span, Why::Required)) else { return true };
        let mut printer = self.printer();
        let note = format!("expected {}\n   found {}", printer.show(expected), printer.show(found));
        self.report(Diagnostic::error("E0302", format!("type mismatch ({:?})", clash.fault)).at(span, "").note(note));
        false
    }
}
