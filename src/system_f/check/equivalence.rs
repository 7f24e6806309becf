//! Instances of quantified types, and the equivalence of types.

use super::Checker;
use crate::system_f::subst::{Subst, fresh_like};
use crate::system_f::{Constructor, Ty, TyKind, TyVar};

impl<'f> Checker<'_, 'f> {
    /// `part` of the type `quantified`, with `args` for its `params`.
    pub(super) fn instantiate(&mut self, quantified: Ty, params: &[TyVar], args: &'f [Ty], part: Ty) -> Ty {
        if params.is_empty() {
            return part;
        }
        let entry = self.instances.entry((quantified, part, args));
        *entry.or_insert_with(|| Subst::of_types(params, args).apply(&mut self.types, part))
    }

    pub(super) fn same_arities(&self, a: &[TyVar], b: &[TyVar]) -> bool {
        let arity = |&var: &TyVar| self.types.vars[var].arity;
        a.iter().map(arity).eq(b.iter().map(arity))
    }

    /// Equality up to the names of binders. No type of a value holds a binder, so for those it is identity.
    pub(super) fn equivalent(&mut self, a: Ty, b: Ty) -> bool {
        if a == b {
            return true;
        }
        let (Some((a_binders, a_parts)), Some((b_binders, b_parts))) = (self.open(a), self.open(b)) else {
            return false;
        };
        let same_shape = match (self.kind(a), self.kind(b)) {
            (TyKind::Datatype { constructors: a, .. }, TyKind::Datatype { constructors: b, .. }) => {
                let outline = |it: &Constructor| (it.name, it.arg.is_some());
                a.iter().map(outline).eq(b.iter().map(outline))
            }
            (a, b) => std::mem::discriminant(&a) == std::mem::discriminant(&b) && a_parts.len() == b_parts.len(),
        };
        if !same_shape || !self.same_arities(a_binders, b_binders) {
            return false;
        }
        let common = fresh_like(&mut self.types, a_binders);
        let (mut in_a, mut in_b) = (Subst::renaming(a_binders, common), Subst::renaming(b_binders, common));
        a_parts.into_iter().zip(b_parts).all(|(a, b)| {
            let (a, b) = (in_a.apply(&mut self.types, a), in_b.apply(&mut self.types, b));
            self.equivalent(a, b)
        })
    }

    /// The binders of a quantified type, and the types under them.
    fn open(&self, ty: Ty) -> Option<(&'f [TyVar], Vec<Ty>)> {
        Some(match self.kind(ty) {
            TyKind::Forall { params, dicts, body } => (params, [dicts, &[body]].concat()),
            TyKind::Datatype { params, result, constructors } => {
                (params, constructors.iter().filter_map(|it| it.arg).chain([result]).collect())
            }
            TyKind::Exists { hidden, components } => (hidden, components.to_vec()),
            TyKind::Functor { ty_params, params, result } => (ty_params, [params, &[result]].concat()),
            _ => return None,
        })
    }
}
