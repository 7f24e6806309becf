//! Statements, packages and functors.

use super::{Checked, Checker, ensure, same_count};
use crate::system_f::subst::Subst;
use crate::system_f::{ExpKind, Functor, Generic, Package, Stmt, Ty, TyFn, TyKind, TyVar, Var};

impl<'f> Checker<'_, 'f> {
    pub(super) fn stmts(&mut self, stmts: &[Stmt<'f>]) -> Checked {
        stmts.iter().try_for_each(|&stmt| self.stmt(stmt))
    }

    fn stmt(&mut self, stmt: Stmt<'f>) -> Checked {
        match stmt {
            Stmt::Let { var, value } => {
                self.within(var, |this| this.operand(value).map(drop))?;
                self.bind_at(var, value.ty)
            }
            Stmt::Do(exp) => self.operand(exp).map(drop),
            Stmt::Fix(functions) => {
                functions.iter().try_for_each(|&(var, value)| self.bind_at(var, value.ty))?;
                functions.iter().try_for_each(|&(var, value)| {
                    self.within(var, |this| {
                        ensure(matches!(value.kind, ExpKind::Lambda { .. }), "a recursive value is not a function")?;
                        this.operand(value).map(drop)
                    })
                })
            }
            Stmt::Generic(generic) => self.generic(generic),
            Stmt::Datatypes(datatypes) => {
                datatypes.iter().try_for_each(|&(ty_var, _)| self.bind_ty_vars(&[ty_var]))?;
                datatypes.iter().try_for_each(|&(ty_var, evidence)| self.datatype(ty_var, evidence))
            }
            Stmt::Dicts(defs) => self.dict_defs(defs),
            Stmt::Exception { var, builtin, .. } => {
                let ty = self.bind(var)?;
                match self.kind(ty) {
                    TyKind::ExnTag(arg) => {
                        let fits =
                            builtin.is_none_or(|builtin| arg.is_some() == (builtin == crate::base::BuiltinExn::Lua));
                        ensure(fits, "of the built-in exceptions, only Lua's takes an argument")
                    }
                    _ => self.wrong_form("an exception constructor", ty),
                }
            }
            Stmt::Functor(functor) => self.functor(functor),
            Stmt::Unpack { hidden, vars, package } => self.unpack(hidden, vars, package),
        }
    }

    fn generic(&mut self, generic: &Generic<'f>) -> Checked {
        let check_body = |this: &mut Self| {
            let dicts = this.bind_parameters(generic.ty_params, generic.dict_params)?;
            this.stmts(generic.body)?;
            generic.exports.iter().try_for_each(|export| this.lookup(export.inner).map(drop))?;
            Ok(dicts)
        };
        let dicts = self.scoped(check_body)?;
        generic.exports.iter().try_for_each(|export| {
            let ty = self.quantify(generic.ty_params, dicts, self.declared(export.inner));
            self.bind_at(export.outer, ty)
        })
    }

    /// Binds the parameters of a `Generic` or a `DictDef`, and gives the types that its dictionaries compare.
    pub(super) fn bind_parameters(&mut self, ty_params: &[TyVar], dict_params: &[Var]) -> Checked<&'f [Ty]> {
        self.nullary(ty_params)?;
        self.bind_ty_vars(ty_params)?;
        self.types
            .arena()
            .alloc_slice_try_fill_iter(dict_params.iter().map(|&param| {
                let ty = self.bind(param)?;
                self.compared_by(ty)
            }))
            .map(|dicts| &*dicts)
    }

    pub(super) fn quantify(&mut self, params: &'f [TyVar], dicts: &'f [Ty], body: Ty) -> Ty {
        if params.is_empty() && dicts.is_empty() {
            return body;
        }
        self.types.intern(TyKind::Forall { params, dicts, body })
    }

    fn datatype(&mut self, ty_var: TyVar, evidence: Var) -> Checked {
        let ty = self.bind(evidence)?;
        let TyKind::Datatype { params, result, .. } = self.kind(ty) else {
            return self.wrong_form("evidence of a datatype", ty);
        };
        let arena = self.types.arena();
        let args = arena.alloc_slice_fill_iter(params.iter().map(|&param| self.types.intern(TyKind::Var(param, &[]))));
        let declared = self.types.intern(TyKind::Var(ty_var, args));
        self.expect("a constructor's result", declared, result)
    }

    fn functor(&mut self, functor: &Functor<'f>) -> Checked {
        let Functor { var, ty_params, params, ref body } = *functor;
        let result = self.scoped(|this| {
            this.bind_ty_vars(ty_params)?;
            params.iter().try_for_each(|&param| this.bind(param).map(drop))?;
            this.package(body)
        })?;
        let params = self.types.arena().alloc_slice_fill_iter(params.iter().map(|&param| self.declared(param)));
        let ty = self.types.intern(TyKind::Functor { ty_params, params, result });
        self.bind_at(var, ty)
    }

    fn unpack(&mut self, opened: &[TyVar], vars: &[Var], package: &Package<'f>) -> Checked {
        let ty = self.package(package)?;
        let (hidden, components) = self.existential(ty)?;
        ensure(self.same_arities(hidden, opened), "a package is opened with the wrong number or kinds of types")?;
        same_count("components", components.len(), vars.len())?;
        self.bind_ty_vars(opened)?;
        let mut renaming = Subst::renaming(hidden, opened);
        vars.iter().zip(components).try_for_each(|(&var, &component)| {
            let component = renaming.apply(&mut self.types, component);
            self.bind_at(var, component)
        })
    }

    fn existential(&self, ty: Ty) -> Checked<(&'f [TyVar], &'f [Ty])> {
        match self.kind(ty) {
            TyKind::Exists { hidden, components } => Ok((hidden, components)),
            _ => self.wrong_form("a package", ty),
        }
    }

    fn package(&mut self, package: &Package<'f>) -> Checked<Ty> {
        match *package {
            Package::Pack { body, witnesses, components, ty } => {
                self.classifier(ty)?;
                let (hidden, expected) = self.existential(ty)?;
                self.scoped(|this| {
                    this.stmts(body)?;
                    this.supply(hidden, witnesses, expected, components)
                })?;
                Ok(ty)
            }
            Package::Apply { functor, ty_args, args, .. } => {
                let ty = self.lookup(functor)?;
                let TyKind::Functor { ty_params, params, result } = self.kind(ty) else {
                    return self.wrong_form("a functor", ty);
                };
                Ok(self.supply(ty_params, ty_args, params, args)?.apply(&mut self.types, result))
            }
        }
    }

    /// Checks that `vars` have the `expected` types once `ty_fns` replace the `abstracted` ones.
    fn supply(
        &mut self,
        abstracted: &[TyVar],
        ty_fns: &[TyFn<'f>],
        expected: &[Ty],
        vars: &[Var],
    ) -> Checked<Subst<'f>> {
        same_count("types", abstracted.len(), ty_fns.len())?;
        same_count("components", expected.len(), vars.len())?;
        abstracted.iter().zip(ty_fns).try_for_each(|(&ty_var, &ty_fn)| self.ty_fn(ty_var, ty_fn))?;
        let mut subst = Subst::of_functions(abstracted, ty_fns);
        for (&var, &expected) in vars.iter().zip(expected) {
            let (expected, found) = (subst.apply(&mut self.types, expected), self.lookup(var)?);
            self.within(var, |this| this.expect("the component", expected, found))?;
        }
        Ok(subst)
    }
}
