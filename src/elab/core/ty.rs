//! Type expressions (rules 44 to 49).

use smallvec::SmallVec;

use crate::base::{Diagnostic, Span};
use crate::elab::context::Context;
use crate::elab::types::{Kind, Ty, TyFn, TyParams, TyVar, Why};
use crate::syntax::ast::{self, Field, Ident, LongId};

impl<'e> Context<'_, 'e> {
    pub(in crate::elab) fn ty(&mut self, written: &ast::Ty<'e>) -> Ty {
        let ty = match written.kind {
            ast::TyKind::Var(ident) => self.ty_var(ident),
            ast::TyKind::Record { fields, rest } => self.record_ty(fields, rest, written.span),
            ast::TyKind::Tuple(components) => {
                let components = self.tys(components);
                self.types.tuple(components.into_iter())
            }
            ast::TyKind::Con { args, name } => self.constructed_ty(args, name, written.span),
            ast::TyKind::Arrow(param, result) => {
                let (param, result) = (self.ty(param), self.ty(result));
                self.types.arrow(param, result)
            }
            ast::TyKind::Error => self.failed(),
        };
        self.note(ty, written.span, Why::Written)
    }

    fn tys(&mut self, written: &[ast::Ty<'e>]) -> SmallVec<[Ty; 4]> {
        written.iter().map(|ty| self.ty(ty)).collect()
    }

    fn ty_var(&mut self, ident: Ident) -> Ty {
        if let Some(&(_, ty)) = self.ty_vars.iter().rfind(|(bound, _)| bound.name == ident.name) {
            return ty;
        }
        let name = ident.name;
        let diagnostic = Diagnostic::error("E0313", format!("the type variable `{name}` is not in scope"));
        let advice =
            format!("a type must list it as a parameter, as in `{name} t`; an exception cannot be polymorphic");
        self.report(diagnostic.at(ident.span, "").help(advice));
        // Its other occurrences in the declaration are the same mistake.
        self.ty_vars.push((ident, self.types.error));
        self.types.error
    }

    fn record_ty(&mut self, fields: &[Field<ast::Ty<'e>>], rest: Option<&ast::Ty<'e>>, span: Span) -> Ty {
        let tys: Vec<_> = fields.iter().map(|field| (field.label, self.ty(&field.value))).collect();
        if !self.check_labels(fields) {
            return self.types.error;
        }
        let Some(rest) = rest else { return self.types.record(tys.into_iter()) };
        let others = self.ty(rest);
        let others = self.types.expand_definitions(others);
        match self.types.kind(others) {
            Kind::Record(others) => return self.extended(&tys, others, span),
            Kind::Error => {}
            _ => self.report(
                Diagnostic::error("E0320", "only a record type can be extended").at(rest.span, "not a record type"),
            ),
        }
        self.types.error
    }

    /// Rule 46.
    fn constructed_ty(&mut self, args: &[ast::Ty<'e>], name: &LongId<'_>, span: Span) -> Ty {
        let args = self.tys(args);
        let Some(structure) = self.lookup_type(name) else { return self.types.error };
        let arity = self.types.params(structure.tyfn.params).len();
        if arity == args.len() || self.types.is_error(structure.tyfn.body) {
            return self.types.apply(structure.tyfn, &args);
        }
        self.report_type_arity(name, arity, args.len(), span);
        self.types.error
    }

    /// Brings fresh type variables into scope.
    pub(super) fn bind_ty_vars(&mut self, idents: &[Ident]) -> SmallVec<[TyVar; 4]> {
        let bind = |ident: &Ident| {
            let var = self.types.new_var(Some(ident.name), ident.name.as_str().starts_with("''"));
            self.ty_vars.push((*ident, self.types.vars[var].ty));
            var
        };
        idents.iter().map(bind).collect()
    }

    /// Elaborates something in the scope of the parameters of a type.
    pub(in crate::elab) fn with_params<T>(
        &mut self,
        params: &[Ident],
        body: impl FnOnce(&mut Self, TyParams) -> T,
    ) -> T {
        self.check_distinct_idents(params.iter().copied(), "type variable", "one list");
        let outer = self.ty_vars.len();
        let vars = self.bind_ty_vars(params);
        let params = self.types.new_params(&vars);
        let result = body(self, params);
        self.ty_vars.truncate(outer);
        result
    }

    /// Rule 79: a type, for all the type variables in it.
    pub(in crate::elab) fn closed_ty(&mut self, written: &ast::Ty<'e>) -> TyFn {
        let params = super::ty_var_scope::in_ty(written);
        self.with_params(&params, |this, params| TyFn { params, body: this.ty(written) })
    }
}
