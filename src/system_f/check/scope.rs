//! What is in scope, and which types are well formed there.

use super::{Checked, Checker, ensure, fail, same_count};
use crate::base::{IdVec, define_id};
use crate::system_f::{Ty, TyFn, TyKind, TyVar, Var};

define_id!(
    /// One occasion on which a type variable was bound. A later binding lies within any earlier one that still holds.
    pub Binding
);

#[derive(Clone, Copy, PartialEq)]
enum Life {
    Unbound,
    InScope,
    Ended,
}

pub struct Scope {
    vars: IdVec<Var, Life>,
    var_stack: Vec<Var>,
    ty_vars: IdVec<TyVar, Option<Binding>>,
    /// Each binding in force, with the one that it hides.
    ty_stack: Vec<(TyVar, Option<Binding>)>,
    holds: IdVec<Binding, bool>,
    /// Stands in for the binding of a type that needs none.
    outermost: Binding,
}

impl Scope {
    pub fn new(var_count: usize) -> Self {
        let mut holds = IdVec::default();
        let outermost = holds.push(true);
        let vars = IdVec::filled(Life::Unbound, var_count);
        Self { vars, var_stack: Vec::new(), ty_vars: IdVec::default(), ty_stack: Vec::new(), holds, outermost }
    }

    fn push_ty_var(&mut self, ty_var: TyVar) -> Option<Binding> {
        let hidden = self.ty_vars.grow_to(ty_var).replace(self.holds.push(true));
        self.ty_stack.push((ty_var, hidden));
        hidden
    }
}

impl<'f> Checker<'_, 'f> {
    /// Runs `check`, then ends the scope of whatever it bound.
    pub(super) fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        let (vars, ty_vars) = (self.scope.var_stack.len(), self.scope.ty_stack.len());
        let result = check(self)?;
        for var in self.scope.var_stack.drain(vars..) {
            self.scope.vars[var] = Life::Ended;
        }
        for (ty_var, hidden) in self.scope.ty_stack.drain(ty_vars..).rev() {
            if let Some(binding) = std::mem::replace(&mut self.scope.ty_vars[ty_var], hidden) {
                self.scope.holds[binding] = false;
            }
        }
        Ok(result)
    }

    /// Brings `var` into scope at the type that the program declares for it.
    pub(super) fn bind(&mut self, var: Var) -> Checked<Ty> {
        if self.scope.vars[var] != Life::Unbound {
            return fail(format!("{} is bound twice", self.describe(var)));
        }
        self.within(var, |this| this.classifier(this.declared(var)))?;
        self.scope.vars[var] = Life::InScope;
        self.scope.var_stack.push(var);
        Ok(self.declared(var))
    }

    pub(super) fn bind_at(&mut self, var: Var, ty: Ty) -> Checked {
        let declared = self.bind(var)?;
        self.within(var, |this| this.expect("the variable", ty, declared))
    }

    pub(super) fn lookup(&self, var: Var) -> Checked<Ty> {
        match self.scope.vars[var] {
            Life::InScope => Ok(self.declared(var)),
            Life::Unbound | Life::Ended => fail(format!("{} is not in scope", self.describe(var))),
        }
    }

    /// A term may not bind a type variable that is in scope, since that would confuse two types.
    pub(super) fn bind_ty_vars(&mut self, ty_vars: &[TyVar]) -> Checked {
        for &ty_var in ty_vars {
            if self.scope.push_ty_var(ty_var).is_some() {
                return fail(format!("the type {} is bound twice", self.types.vars[ty_var].name));
            }
        }
        Ok(())
    }

    /// Parameters such as `'a` stand for types, never for type constructors.
    pub(super) fn nullary(&self, params: &[TyVar]) -> Checked {
        ensure(params.iter().all(|&param| self.types.vars[param].arity == 0), "a type parameter takes arguments")
    }

    /// Checks that `ty` is a type that an expression may have here.
    pub(super) fn value_ty(&mut self, ty: Ty) -> Checked {
        self.well_formed(ty).map(drop)
    }

    pub(super) fn ty_fn(&mut self, of: TyVar, ty_fn: TyFn<'f>) -> Checked {
        same_count("parameters of a type function", self.types.vars[of].arity as usize, ty_fn.params.len())?;
        self.nullary(ty_fn.params)?;
        self.under(ty_fn.params, |this| this.value_ty(ty_fn.body))
    }

    /// Remembers the innermost binding that the type needs. While that one holds so do the rest, so a type is
    /// visited once for as long as it stays well formed.
    fn well_formed(&mut self, ty: Ty) -> Checked<Binding> {
        if let Some(binding) = *self.newest_binding.grow_to(ty)
            && self.scope.holds[binding]
        {
            return Ok(binding);
        }
        let outermost = self.scope.outermost;
        let newest = match self.kind(ty) {
            TyKind::Var(ty_var, args) => {
                let info = self.types.vars[ty_var];
                let Some(binding) = *self.scope.ty_vars.grow_to(ty_var) else {
                    return fail(format!("the type {} is not in scope", info.name));
                };
                same_count("type arguments", info.arity as usize, args.len())?;
                self.all_well_formed(binding, args.iter().copied())?
            }
            TyKind::Scalar(_) | TyKind::Exn => outermost,
            TyKind::Ref(part) | TyKind::Array(part) | TyKind::Vector(part) => self.well_formed(part)?,
            TyKind::Record(fields) => {
                ensure(fields.is_sorted_by(|a, b| a.0 < b.0), "a record's fields are not in label order")?;
                self.all_well_formed(outermost, fields.iter().map(|field| field.1))?
            }
            TyKind::Arrow(from, to) => self.all_well_formed(outermost, [from, to])?,
            _ => return self.wrong_form("the type of a value", ty),
        };
        self.newest_binding[ty] = Some(newest);
        Ok(newest)
    }

    fn all_well_formed(&mut self, newest: Binding, tys: impl IntoIterator<Item = Ty>) -> Checked<Binding> {
        tys.into_iter().try_fold(newest, |newest, ty| Ok(newest.max(self.well_formed(ty)?)))
    }

    /// Checks that `ty` is a type that a variable may have here.
    pub(super) fn classifier(&mut self, ty: Ty) -> Checked {
        match self.kind(ty) {
            TyKind::ExnTag(arg) => arg.map_or(Ok(()), |arg| self.value_ty(arg)),
            TyKind::Dict(of) => self.value_ty(of),
            TyKind::Forall { params, dicts, body } => self.under(params, |this| {
                this.nullary(params)?;
                dicts.iter().try_for_each(|&of| this.value_ty(of))?;
                this.value_ty(if let TyKind::Dict(of) = this.kind(body) { of } else { body })
            }),
            TyKind::Datatype { params, result, constructors } => self.under(params, |this| {
                this.nullary(params)?;
                let in_order = constructors.is_sorted_by(|a, b| a.name.as_str() < b.name.as_str());
                ensure(in_order, "constructors are not in order of name")?;
                constructors.iter().filter_map(|constructor| constructor.arg).try_for_each(|arg| this.value_ty(arg))?;
                this.value_ty(result)
            }),
            TyKind::Exists { hidden, components } => {
                self.under(hidden, |this| components.iter().try_for_each(|&component| this.classifier(component)))
            }
            TyKind::Functor { ty_params, params, result } => self.under(ty_params, |this| {
                params.iter().try_for_each(|&param| this.classifier(param))?;
                this.classifier(result)
            }),
            _ => self.value_ty(ty),
        }
    }

    /// Enters a binder within a type, which may hide another of the same name.
    fn under(&mut self, binders: &[TyVar], check: impl FnOnce(&mut Self) -> Checked) -> Checked {
        self.scoped(|this| {
            for &binder in binders {
                this.scope.push_ty_var(binder);
            }
            check(this)
        })
    }
}
