//! Records (rules 3 and 6), with the extension and update of Successor ML.
//!
//! An extension relates two record types, and is solved as soon as the fields of either are known. Until then neither
//! is generalised.

use super::exp::Typed;
use crate::base::{Diagnostic, Label, Span};
use crate::elab::context::Context;
use crate::elab::report::Because;
use crate::elab::typed::{Exp, ExpKind};
use crate::elab::types::{Kind, Rank, Ty, Why, field};
use crate::syntax::ast::{self, Field};

type Row<'e, T> = &'e [(Label, T)];

/// `whole` has the `fields`, and those of `rest`.
#[derive(Clone, Copy)]
pub struct Extension<'e> {
    whole: Ty,
    fields: Row<'e, Ty>,
    rest: Ty,
    span: Span,
}

impl<'e> Context<'_, 'e> {
    /// Whether no label stands twice.
    pub(super) fn check_labels<T>(&mut self, fields: &[Field<T>]) -> bool {
        self.check_distinct(fields.iter().map(|field| (field.label, field.label_span)), "field", "one record")
    }

    /// The fields, and their types unless a label stands twice.
    fn fields(&mut self, fields: &[Field<ast::Exp<'e>>]) -> (Row<'e, Exp<'e>>, Option<Row<'e, Ty>>) {
        let arena = self.arena;
        let typed = &*arena.alloc_slice_fill_iter(fields.iter().map(|field| (field.label, self.exp(&field.value))));
        let tys = &*arena.alloc_slice_fill_iter(typed.iter().map(|(label, exp)| (*label, exp.ty)));
        (typed, self.check_labels(fields).then_some(tys))
    }

    pub(super) fn record(
        &mut self,
        fields: &[Field<ast::Exp<'e>>],
        rest: Option<&ast::Exp<'e>>,
        base_position: u32,
        span: Span,
    ) -> Typed<'e> {
        let (fields, Some(tys)) = self.fields(fields) else { return self.failed_exp() };
        let Some(rest) = rest else {
            let ty = self.types.record(tys.iter().copied());
            return (ExpKind::Record(fields), self.note(ty, span, Why::Built));
        };
        let rest_ty = self.types.flexible(Vec::new(), rest.span);
        let base = self.checked(rest, rest_ty, Because::Extended);
        (ExpKind::Extend { base, base_position, fields }, self.extension(tys, rest_ty, span))
    }

    /// `{e where a = x}` means `let val {a = _, ... = rest} = e in {a = x, ... = rest} end`.
    pub(super) fn record_update(
        &mut self,
        record: &ast::Exp<'e>,
        fields: &[Field<ast::Exp<'e>>],
        span: Span,
    ) -> Typed<'e> {
        let base = self.boxed(record);
        let (fields, Some(tys)) = self.fields(fields) else { return self.failed_exp() };
        let arena = self.arena;
        let replaced = &*arena.alloc_slice_fill_iter(tys.iter().map(|&(label, _)| (label, self.types.unknown())));
        let rest = self.types.flexible(Vec::new(), span);
        let old = self.extension(replaced, rest, span);
        if !self.expect(base, old, Because::Extended) {
            return self.failed_exp();
        }
        (ExpKind::Extend { base, base_position: 0, fields }, self.extension(tys, rest, span))
    }

    pub(super) fn selector(&mut self, label: Label, span: Span) -> Typed<'e> {
        let selected = self.types.unknown();
        let record = self.types.flexible(vec![(label, selected)], span);
        let record = self.note(record, span, Why::Selected);
        (ExpKind::Selector(label), self.types.arrow(record, selected))
    }

    /// The type of a record with these `fields` besides those of `rest`.
    pub(super) fn extension(&mut self, fields: Row<'e, Ty>, rest: Ty, span: Span) -> Ty {
        let whole = self.types.flexible(fields.to_vec(), span);
        self.pending.extensions.push(Extension { whole, fields, rest, span });
        self.solve_extensions();
        self.note(whole, span, Why::Built)
    }

    pub(super) fn solve_extensions(&mut self) {
        loop {
            let mut extensions = std::mem::take(&mut self.pending.extensions);
            let before = extensions.len();
            extensions.retain(|extension| !self.solve_extension(extension));
            self.pending.extensions = extensions;
            if self.pending.extensions.len() == before {
                return;
            }
        }
    }

    /// Solves what it can, and keeps the declaration that began at `start` from generalising the rest.
    pub(super) fn hold_extensions(&mut self, start: Rank) {
        self.solve_extensions();
        for Extension { whole, rest, span, .. } in self.pending.extensions.clone() {
            if self.types.age(whole, start).and_then(|()| self.types.age(rest, start)).is_err() {
                let diagnostic = Diagnostic::error("E0308", "the full type of this record is not known")
                    .at(span, "its fields have types that are local to the declaration");
                self.report(diagnostic.help("give the record a type that lists every field"));
                self.pending.extensions.clear();
                return;
            }
        }
    }

    fn solve_extension(&mut self, &Extension { whole, fields, rest, span }: &Extension<'e>) -> bool {
        let (unknown, known) = match (self.types.shape(whole), self.types.shape(rest)) {
            (_, Kind::Record(others)) => (whole, self.extended(fields, others, span)),
            (Kind::Record(all), _) => {
                let is_other = |candidate: &(Label, Ty)| fields.iter().all(|field| field.0 != candidate.0);
                let others: Vec<_> = all.iter().copied().filter(is_other).collect();
                (rest, self.types.record(others.into_iter()))
            }
            (Kind::Flexible(_), Kind::Flexible(_)) => return false,
            _ => return true,
        };
        self.expect_ty(span, known, unknown, Because::Extension);
        true
    }

    /// The record type of both lists of fields. Those of `others` are in label order.
    pub(super) fn extended(&mut self, fields: &[(Label, Ty)], others: &[(Label, Ty)], span: Span) -> Ty {
        let Some((label, _)) = fields.iter().find(|(label, _)| field(others, *label).is_some()) else {
            return self.types.record([fields, others].concat().into_iter());
        };
        let diagnostic = Diagnostic::error("E0309", format!("the field `{label}` appears twice in one record"))
            .at(span, format!("the record after `...` has `{label}` already"));
        self.report(diagnostic.help(format!("to replace a field of a value, write `{{record where {label} = ...}}`")));
        self.types.error
    }
}
