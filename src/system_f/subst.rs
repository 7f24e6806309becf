//! Substitution in types. It visits each node of the interned graph once, however large the type would be as a tree.

use rustc_hash::FxHashMap;

use super::{Constructor, Ty, TyFn, TyKind, TyVar, Types};

/// Replaces any number of type variables at once.
pub struct Subst<'f> {
    images: FxHashMap<TyVar, Image<'f>>,
    done: FxHashMap<Ty, Ty>,
}

#[derive(Clone, Copy)]
enum Image<'f> {
    Function(TyFn<'f>),
    Renamed(TyVar),
}

impl<'f> Subst<'f> {
    fn new(vars: &[TyVar], images: impl Iterator<Item = Image<'f>>) -> Self {
        Self { images: vars.iter().copied().zip(images).collect(), done: FxHashMap::default() }
    }

    pub fn of_types(vars: &[TyVar], tys: &[Ty]) -> Self {
        Self::new(vars, tys.iter().map(|&body| Image::Function(TyFn { params: &[], body })))
    }

    pub fn of_functions(vars: &[TyVar], functions: &[TyFn<'f>]) -> Self {
        Self::new(vars, functions.iter().copied().map(Image::Function))
    }

    pub fn renaming(vars: &[TyVar], to: &[TyVar]) -> Self {
        Self::new(vars, to.iter().copied().map(Image::Renamed))
    }

    pub fn apply(&mut self, types: &mut Types<'f>, ty: Ty) -> Ty {
        if let Some(&done) = self.done.get(&ty) {
            return done;
        }
        let result = self.rebuild(types, ty);
        self.done.insert(ty, result);
        result
    }

    fn rebuild(&mut self, types: &mut Types<'f>, ty: Ty) -> Ty {
        let arena = types.arena();
        let kind = match types.kind(ty) {
            TyKind::Var(var, args) => {
                let args = self.all(types, args);
                match self.images.get(&var) {
                    None => TyKind::Var(var, args),
                    Some(&Image::Renamed(to)) => TyKind::Var(to, args),
                    Some(Image::Function(function)) if args.is_empty() => return function.body,
                    Some(Image::Function(function)) => {
                        return Subst::of_types(function.params, args).apply(types, function.body);
                    }
                }
            }
            TyKind::Scalar(_) | TyKind::Exn => return ty,
            TyKind::Ref(part) => TyKind::Ref(self.apply(types, part)),
            TyKind::Array(part) => TyKind::Array(self.apply(types, part)),
            TyKind::Vector(part) => TyKind::Vector(self.apply(types, part)),
            TyKind::Dict(part) => TyKind::Dict(self.apply(types, part)),
            TyKind::ExnTag(arg) => TyKind::ExnTag(arg.map(|arg| self.apply(types, arg))),
            TyKind::Arrow(from, to) => TyKind::Arrow(self.apply(types, from), self.apply(types, to)),
            TyKind::Record(fields) => TyKind::Record(
                arena.alloc_slice_fill_iter(fields.iter().map(|&(label, ty)| (label, self.apply(types, ty)))),
            ),
            TyKind::Forall { params, dicts, body } => self.under(types, params, |this, types, params| TyKind::Forall {
                params,
                dicts: this.all(types, dicts),
                body: this.apply(types, body),
            }),
            TyKind::Datatype { params, result, constructors } => self.under(types, params, |this, types, params| {
                let constructors = arena.alloc_slice_fill_iter(
                    constructors.iter().map(|it| Constructor { arg: it.arg.map(|arg| this.apply(types, arg)), ..*it }),
                );
                TyKind::Datatype { params, result: this.apply(types, result), constructors }
            }),
            TyKind::Exists { hidden, components } => self.under(types, hidden, |this, types, hidden| TyKind::Exists {
                hidden,
                components: this.all(types, components),
            }),
            TyKind::Functor { ty_params, params, result } => self.under(types, ty_params, |this, types, ty_params| {
                TyKind::Functor { ty_params, params: this.all(types, params), result: this.apply(types, result) }
            }),
        };
        types.intern(kind)
    }

    fn all(&mut self, types: &mut Types<'f>, tys: &[Ty]) -> &'f [Ty] {
        types.arena().alloc_slice_fill_iter(tys.iter().map(|&ty| self.apply(types, ty)))
    }

    /// Goes under a binder, which takes fresh names so that it captures nothing.
    fn under(
        &mut self,
        types: &mut Types<'f>,
        binders: &[TyVar],
        rebuild: impl FnOnce(&mut Self, &mut Types<'f>, &'f [TyVar]) -> TyKind<'f>,
    ) -> TyKind<'f> {
        let fresh = fresh_like(types, binders);
        let hidden: Vec<_> =
            binders.iter().zip(fresh).map(|(&old, &new)| self.images.insert(old, Image::Renamed(new))).collect();
        let done = std::mem::take(&mut self.done);
        let kind = rebuild(self, types, fresh);
        self.done = done;
        for (binder, image) in binders.iter().zip(hidden) {
            match image {
                Some(image) => self.images.insert(*binder, image),
                None => self.images.remove(binder),
            };
        }
        kind
    }
}

pub(super) fn fresh_like<'f>(types: &mut Types<'f>, binders: &[TyVar]) -> &'f [TyVar] {
    types.arena().alloc_slice_fill_iter(binders.iter().map(|&binder| types.vars.push(types.vars[binder])))
}
