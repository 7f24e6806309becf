//! Signature matching (section 5.12): first a realisation for the signature's abstract types, then enrichment.
//!
//! A value keeps its variable if its scheme is the specified one. Otherwise a new variable holds the instance.

use std::mem::discriminant;

use super::template::Renaming;
use crate::base::{Span, Symbol};
use crate::elab::context::Context;
use crate::elab::env::{
    Binding, Constructors, EnvId, Meaning, Name, Namespace, Template, TypeStructure, Value, ValueKind,
};
use crate::elab::typed::{Constructor, Contents, ExpKind};
use crate::elab::types::{Kind, TyArgs, TyCon, TyFn};
use crate::syntax::ast::Ident;

#[derive(Clone, Copy)]
pub enum Purpose {
    Ascription {
        name: Option<Ident>,
        sig: Span,
    },
    /// The argument of this functor.
    Argument(Ident),
}

/// A specification, and where it is being looked for.
pub struct Member<'m> {
    pub name: Name,
    pub spec: Binding,
    /// What the structure binds to the name.
    pub actual: Option<Binding>,
    /// The substructures that lead to it.
    pub path: &'m [Symbol],
    pub spec_env: EnvId,
    pub actual_env: EnvId,
    /// The structure as a whole.
    pub span: Span,
    pub purpose: Purpose,
}

impl Member<'_> {
    /// The specified and the actual type, if it is one that both sides have.
    fn types(&self) -> Option<(TypeStructure, TypeStructure)> {
        match (self.spec.meaning, self.actual?.meaning) {
            (Meaning::Type(spec), Meaning::Type(actual)) => Some((spec, actual)),
            _ => None,
        }
    }
}

struct Matcher<'m, 'c, 'e> {
    context: &'m mut Context<'c, 'e>,
    renaming: &'m mut Renaming,
    own: &'e [TyCon],
    /// The types that have failed to match, and so explain why values do.
    failed_types: Vec<Symbol>,
    datatype_lacks_equality: bool,
    span: Span,
    purpose: Purpose,
}

impl<'e> Context<'_, 'e> {
    /// Adds to `renaming` what each of the template's own types and variables is in `actual`, and lists them.
    pub(super) fn match_signature(
        &mut self,
        actual: EnvId,
        template: Template<'e>,
        renaming: &mut Renaming,
        span: Span,
        purpose: Purpose,
    ) -> &'e Contents<'e> {
        let (own, faults) = (template.own, self.faults);
        let error = TyFn::constant(self.types.error);
        let mut matcher = Matcher {
            context: self,
            renaming,
            own: own.types,
            failed_types: Vec::new(),
            datatype_lacks_equality: false,
            span,
            purpose,
        };
        matcher.members(template.env, actual, &mut Vec::new(), Matcher::realise);
        for &tycon in own.types {
            if matcher.renaming.types.get(tycon).is_none() {
                matcher.renaming.types.insert(matcher.context.types, tycon, error);
            }
        }
        matcher.members(template.env, actual, &mut Vec::new(), Matcher::enrich);
        // A datatype that lacks equality mostly differs in its constructors too, which says more.
        if matcher.datatype_lacks_equality && matcher.context.faults == faults {
            matcher.members(template.env, actual, &mut Vec::new(), Matcher::check_equality);
        }
        let types = own.types.iter().map(|&tycon| renaming.types.get(tycon).unwrap_or(error));
        let vars = own.vars.iter().map(|var| *renaming.vars.get(var).unwrap_or(var));
        let arena = self.arena;
        arena.alloc(Contents { types: arena.alloc_slice_fill_iter(types), vars: arena.alloc_slice_fill_iter(vars) })
    }
}

impl<'e> Matcher<'_, '_, 'e> {
    /// Visits every specification, descending into the structures that both sides have.
    fn members(
        &mut self,
        spec_env: EnvId,
        actual_env: EnvId,
        path: &mut Vec<Symbol>,
        visit: fn(&mut Self, &Member<'_>),
    ) {
        let members = self.context.env(actual_env);
        // A signature without stand-ins may share its substructures, and be exponentially large as a tree.
        self.context.types.spend(1);
        if self.context.types.is_exhausted() {
            return;
        }
        for (&name, &spec) in self.context.env(spec_env).iter() {
            let actual = members.get(&name).copied();
            let (span, purpose) = (self.span, self.purpose);
            visit(self, &Member { name, spec, actual, path, spec_env, actual_env, span, purpose });
            if let (Meaning::Structure(spec), Some(Meaning::Structure(actual))) =
                (spec.meaning, actual.map(|actual| actual.meaning))
            {
                path.push(name.1);
                self.members(spec, actual, path, visit);
                path.pop();
            }
        }
    }

    fn arity(&self, structure: TypeStructure) -> usize {
        self.context.types.params(structure.tyfn.params).len()
    }

    /// An abstract type is whatever the structure has at the first place that specifies it.
    fn realise(&mut self, member: &Member<'_>) {
        let Some((spec, actual)) = member.types() else { return };
        let Some(tycon) = self.context.types.as_tycon(spec.tyfn) else { return };
        if self.own.binary_search(&tycon).is_err()
            || self.renaming.types.get(tycon).is_some()
            || self.arity(spec) != self.arity(actual)
        {
            return;
        }
        self.renaming.types.insert(self.context.types, tycon, actual.tyfn);
        if spec.constructors == Constructors::None {
            self.check_equality(member);
        } else if self.context.types.cons[tycon].equality {
            self.datatype_lacks_equality |= self.context.types.admits_equality(actual.tyfn).is_err();
        }
    }

    fn check_equality(&mut self, member: &Member<'_>) {
        if let Some((spec, actual)) = member.types()
            && let Some(tycon) = self.context.types.as_tycon(spec.tyfn)
            && self.context.types.cons[tycon].equality
            && let Err(part) = self.context.types.admits_equality(actual.tyfn)
        {
            self.context.report_not_an_eqtype(member, part);
        }
    }

    fn enrich(&mut self, member: &Member<'_>) {
        let Some(actual) = member.actual else { return self.missing(member) };
        self.context.tables.usages.mark(actual);
        match (member.spec.meaning, actual.meaning) {
            (Meaning::Type(spec), Meaning::Type(actual)) => {
                let matches = self.enrich_type(member, spec, actual);
                self.failed_types.extend((!matches).then_some(member.name.1));
            }
            (Meaning::Value(spec), Meaning::Value(actual)) if !self.is_of_failed_datatype(spec) => {
                self.enrich_value(member, spec, actual)
            }
            _ => {}
        }
    }

    fn missing(&mut self, member: &Member<'_>) {
        let damaged =
            member.name == Name::damage() || self.context.tables.envs[member.actual_env].contains_key(&Name::damage());
        if member.name.0 == Namespace::Type {
            self.failed_types.push(member.name.1);
        }
        if !damaged && !matches!(member.spec.meaning, Meaning::Value(spec) if self.is_of_failed_datatype(spec)) {
            self.context.report_missing_member(member);
        }
    }

    fn is_of_failed_datatype(&self, spec: Value) -> bool {
        matches!(spec.kind, ValueKind::Constructor(Constructor::Data { evidence, .. })
            if self.failed_types.contains(&self.context.tables.vars[evidence].name))
    }

    fn enrich_type(&mut self, member: &Member<'_>, spec: TypeStructure, actual: TypeStructure) -> bool {
        if self.context.types.is_error(spec.tyfn.body) || self.context.types.is_error(actual.tyfn.body) {
            return false;
        }
        if self.arity(spec) != self.arity(actual) {
            self.context.report_member_arity(member, self.arity(spec), self.arity(actual));
            return false;
        }
        let types = &mut *self.context.types;
        let expected = types.realise(spec.tyfn.body, &mut self.renaming.types);
        let found = types.apply(actual.tyfn, types.param_tys(spec.tyfn.params));
        if let Err(clash) = types.unify(expected, found, None) {
            self.context.report_member_type(member, &clash);
            return false;
        }
        let Constructors::Datatype(stand_in) = spec.constructors else { return true };
        let names = |evidence| self.context.tables.datatype(evidence).constructors.iter().map(|&(name, _)| name);
        match actual.constructors {
            Constructors::Datatype(evidence) if names(evidence).eq(names(stand_in)) => {
                self.renaming.vars.insert(stand_in, evidence);
                true
            }
            _ => {
                self.context.report_constructors_differ(member, stand_in, actual.constructors);
                false
            }
        }
    }

    fn enrich_value(&mut self, member: &Member<'_>, spec: Value, actual: Value) {
        if let ValueKind::Constructor(wanted) = spec.kind
            && !matches!(actual.kind, ValueKind::Constructor(own) if discriminant(&own) == discriminant(&wanted))
        {
            return self.context.report_member_status(member, wanted);
        }
        let context = &mut *self.context;
        let realised = context.types.realise_fn(spec.scheme, &mut self.renaming.types);
        // Being the youngest, these variables cannot be what an unknown of the structure stands for.
        let scheme = context.types.refresh(realised);
        let ident = Ident {
            name: member.name.1,
            span: member.actual.and_then(|actual| actual.declared).unwrap_or(member.span),
        };
        let (exp, ty) = context.instance(actual, ident);
        if let Err(clash) = context.types.unify(scheme.body, ty, None) {
            let failed = |&(expected, _)| {
                let expected = context.types.find(expected);
                matches!(context.types.kind(expected), Kind::Alias(alias) if self.failed_types.contains(&alias.name))
            };
            if !clash.levels.iter().any(failed) {
                context.report_member_value(member, &clash, actual.scheme);
            }
            return;
        }
        let (stand_in, var) = match (spec.kind, exp) {
            (ValueKind::Var(stand_in), ExpKind::Var(var, args)) if self.is_identity(actual.scheme, args, scheme) => {
                (stand_in, var)
            }
            (ValueKind::Var(stand_in), _) => (stand_in, self.context.name_value(ident, scheme, exp)),
            (
                ValueKind::Constructor(Constructor::Exception(stand_in)),
                ExpKind::Constructor(Constructor::Exception(tag)),
            ) => (stand_in, tag),
            _ => return,
        };
        self.renaming.vars.insert(stand_in, var);
    }

    /// Whether the instance of `actual` at `args` abstracts to `actual` again.
    fn is_identity(&self, actual: TyFn, args: TyArgs, spec: TyFn) -> bool {
        let types = &*self.context.types;
        let (own, wanted) = (types.params(actual.params), types.params(spec.params));
        !types.may_gain_params(actual.params)
            && own.len() == wanted.len()
            && own.iter().zip(wanted).zip(types.args(args)).all(|((&own, &wanted), &arg)| {
                types.canonical(arg) == types.vars[wanted].ty && types.vars[own].equality == types.vars[wanted].equality
            })
    }
}
