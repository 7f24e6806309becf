//! Structure expressions and functors (rules 50 to 55, 61, 85 and 86).

use super::Purpose;
use super::template::Renaming;
use crate::base::{Id, ResolveScope, Span};
use crate::elab::context::Context;
use crate::elab::env::{EnvId, Functor, FunctorId, Meaning, Namespace};
use crate::elab::typed::{Dec, VarTy};
use crate::syntax::ast::{FunctorBind, Ident, SigExp, StrBind, StrExp, StrExpKind};

impl<'e> Context<'_, 'e> {
    /// Rules 57 and 61.
    pub(in crate::elab) fn structure_dec(&mut self, binds: &[StrBind<'e>]) {
        self.check_distinct_idents(binds.iter().map(|bind| bind.name), "structure", "one declaration");
        let envs: Vec<EnvId> = binds.iter().map(|bind| self.str_exp(&bind.body, Some(bind.name))).collect();
        for (bind, env) in binds.iter().zip(envs) {
            self.report_declared_late(Namespace::Structure, bind.name);
            self.declare(Namespace::Structure, bind.name, Meaning::Structure(env));
        }
    }

    /// `name` is that of the structure or functor that the expression defines, for messages.
    fn str_exp(&mut self, exp: &StrExp<'e>, name: Option<Ident>) -> EnvId {
        let mark = self.scope.mark();
        match exp.kind {
            StrExpKind::Struct(decs) => {
                self.decs(decs);
                self.resolve_at(ResolveScope::StrDec);
                let env = self.scope.take(mark);
                self.new_env(env)
            }
            StrExpKind::Var(id) => self.lookup_structure(&id),
            StrExpKind::Ascription { body, sig, opaque } => self.ascription(body, sig, opaque, name),
            StrExpKind::App { functor, argument } => self.functor_application(functor, argument, exp.span),
            StrExpKind::Let { decs, body } => {
                self.decs(decs);
                self.resolve_at(ResolveScope::StrDec);
                let env = self.str_exp(body, name);
                self.scope.leave(mark);
                env
            }
            StrExpKind::Error => self.damaged_env(),
        }
    }

    /// Rules 52 and 53.
    fn ascription(&mut self, body: &StrExp<'e>, sig: &SigExp<'e>, opaque: bool, name: Option<Ident>) -> EnvId {
        let first_dec = self.decs.len();
        let actual = self.str_exp(body, name);
        let template = self.signature(sig);
        let purpose = Purpose::Ascription { name, sig: sig.span };
        let mut renaming = Renaming::default();
        let contents =
            self.match_signature(actual, template, &mut renaming, name.map_or(body.span, |name| name.span), purpose);
        let env = if opaque {
            let body = self.take_decs(first_dec);
            self.decs.push(Dec::Seal { body, contents, result: self.arena.alloc(template.own) });
            template.env
        } else {
            self.rename_env(template.env, &mut renaming)
        };
        self.tables.ascribed.insert(env, actual);
        env
    }

    /// Rule 54.
    fn functor_application(&mut self, name: Ident, argument: &StrExp<'e>, span: Span) -> EnvId {
        let actual = self.str_exp(argument, None);
        let Some(Meaning::Functor(id)) = self.lookup(Namespace::Functor, &name.into()).map(|binding| binding.meaning)
        else {
            return self.damaged_env();
        };
        let functor = self.tables.functors[id];
        let mut renaming = Renaming::from_env(functor.first_env);
        let argument =
            self.match_signature(actual, functor.param, &mut renaming, argument.span, Purpose::Argument(name));
        let result = self.instantiate(functor.result, renaming);
        self.decs.push(Dec::Apply { functor: functor.var, argument, result: self.arena.alloc(result.own), span });
        result.env
    }

    /// Rule 85.
    pub(in crate::elab) fn functor_dec(&mut self, binds: &[FunctorBind<'e>]) {
        self.check_distinct_idents(binds.iter().map(|bind| bind.name), "functor", "one declaration");
        let functors: Vec<FunctorId> = binds.iter().map(|bind| self.functor(bind)).collect();
        for (bind, functor) in binds.iter().zip(functors) {
            self.declare(Namespace::Functor, bind.name, Meaning::Functor(functor));
        }
    }

    /// Rule 86.
    fn functor(&mut self, bind: &FunctorBind<'e>) -> FunctorId {
        let (mark, first_dec) = (self.scope.mark(), self.decs.len());
        let first_env = EnvId::from_index(self.tables.envs.len());
        let param = self.signature(&bind.param_sig);
        match bind.param {
            Some(name) => self.declare(Namespace::Structure, name, Meaning::Structure(param.env)),
            None => self.open(param.env),
        }
        let start = self.start();
        let env = self.str_exp(&bind.body, Some(bind.name));
        self.resolve_at(ResolveScope::Program);
        self.scope.leave(mark);
        let result = self.result_template(env, start, first_env);
        let var = self.new_var(bind.name.name, VarTy::Functor);
        let body = self.take_decs(first_dec);
        self.decs.push(Dec::Functor {
            var,
            param: self.arena.alloc(param.own),
            body,
            result: self.arena.alloc(result.own),
        });
        self.tables.functors.push(Functor { var, param, result, first_env })
    }
}
