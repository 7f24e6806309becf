//! Specialisation: from System F to the middle language.
//!
//! This pass runs the static part of a program. It applies functors, opens packages, resolves dictionaries, and copies
//! each polymorphic value once for each combination of *shapes* at which it is used (`rep`). A function or a generic
//! value is translated when its first use is met (`slots`), so unused code costs nothing from here on.

mod binding;
mod call;
mod data;
mod equality;
mod exp;
mod frame;
mod layout;
mod numeric;
mod prim;
mod rep;
mod slots;
mod view;

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use bumpalo::Bump;

use crate::base::{Diagnostic, IdVec, Span};
use crate::mid::{self, Builder, Emit, Exit, Fun, Store};
use crate::system_f as f;

/// The most variables and instances that a program may expand to.
const GROWTH_LIMIT: usize = 5_000_000;

pub fn specialise<'m>(program: &f::Program<'m>, arena: &'m Bump) -> Result<mid::Program<'m>, Box<Diagnostic>> {
    let mut specialiser = Specialiser {
        program,
        out: Builder::new(Store::new(arena)),
        frames: frame::Frames::new(),
        slots: slots::Slots::default(),
        statics: binding::Statics::default(),
        layouts: layout::Layouts::default(),
        dicts: equality::Dicts::default(),
        views: view::Views::default(),
        join_labels: IdVec::default(),
        latest_span: None,
    };
    let main = catch_unwind(AssertUnwindSafe(|| specialiser.main()));
    match main {
        Ok(main) => Ok(mid::Program { store: specialiser.out.store, main }),
        Err(payload) if payload.is::<TooLarge>() => Err(Box::new(too_large(specialiser.latest_span))),
        Err(payload) => resume_unwind(payload),
    }
}

/// Abandons the translation. It unwinds, so that the one way to fail need not be threaded through every step.
struct TooLarge;

fn too_large(span: Option<Span>) -> Diagnostic {
    let message = format!("the program grows past the limit of {GROWTH_LIMIT} values when it is specialised");
    let diagnostic = Diagnostic::error("E0610", message)
        .note("each application of a functor, and each layout at which a polymorphic function is used, makes a copy");
    match span {
        Some(span) => diagnostic.at(span, "the limit was reached near here"),
        None => diagnostic,
    }
}

struct Specialiser<'p, 'm> {
    program: &'p f::Program<'m>,
    out: Builder<'m>,
    frames: frame::Frames<'m>,
    slots: slots::Slots<'m>,
    statics: binding::Statics<'m>,
    layouts: layout::Layouts<'m>,
    dicts: equality::Dicts<'m>,
    views: view::Views,
    join_labels: IdVec<f::JoinId, Option<mid::Label>>,
    latest_span: Option<Span>,
}

impl<'m> Specialiser<'_, 'm> {
    fn main(&mut self) -> Fun<'m> {
        let var = self.store().temp();
        self.function(var, &[], 0, |this, ret| {
            this.open_prologue();
            this.stmts(&this.program.stmts);
            Exit::Jump(ret, &[])
        })
    }

    fn function(
        &mut self,
        var: mid::Var,
        params: &'m [mid::Var],
        results: usize,
        fill: impl FnOnce(&mut Self, mid::Label) -> Exit<'m>,
    ) -> Fun<'m> {
        let (ret, sites) = (self.store().label(), self.store().sites.len());
        let body = self.block(|this| fill(this, ret));
        Fun {
            var,
            params,
            ret,
            results: results as u32,
            library: self.store().sites.len() == sites,
            fallible: false,
            body,
        }
    }

    /// Defines a function here, and gives it as a value.
    fn closure(
        &mut self,
        params: &'m [mid::Var],
        results: usize,
        fill: impl FnOnce(&mut Self, mid::Label) -> Exit<'m>,
    ) -> mid::Atom {
        let var = self.store().temp();
        let fun = self.function(var, params, results, fill);
        let funs = self.store().slice(&[fun]);
        self.push(mid::Stmt::Funs(funs));
        var.into()
    }

    fn site(&mut self, span: Option<Span>) -> Option<mid::Site> {
        self.latest_span = span.or(self.latest_span);
        span.map(|span| self.store().sites.push(span))
    }

    fn check_growth(&self) {
        if self.out.store.vars.len() + self.frames.count() > GROWTH_LIMIT {
            resume_unwind(Box::new(TooLarge));
        }
    }
}

impl<'m> Emit<'m> for Specialiser<'_, 'm> {
    fn builder(&mut self) -> &mut Builder<'m> {
        &mut self.out
    }

    fn block(&mut self, fill: impl FnOnce(&mut Self) -> Exit<'m>) -> mid::Block<'m> {
        self.block_with_slots(fill)
    }
}
