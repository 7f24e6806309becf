//! Type schemes and type functions: generalising, instantiating and applying them. All keep the sharing in a type.

use smallvec::SmallVec;

use super::{Alias, Class, Equality, Flexible, Kind, ParamList, Rank, Ty, TyArgs, TyFn, TyParams, TyVar, Types};

impl<'e> Types<'e> {
    /// Section 4.8: turns the unknowns in `roots` that are younger than `start` into type variables, and lists them
    /// in order of appearance, along with the `explicit` ones. An overloaded unknown stays as it is.
    pub(in crate::elab) fn generalise(
        &mut self,
        roots: impl IntoIterator<Item = Ty>,
        start: Rank,
        explicit: &[TyVar],
    ) -> TyParams {
        let (mut vars, mut rows) = (SmallVec::<[TyVar; 8]>::new(), Vec::new());
        self.walk(roots, Rank(start.0 + 1), &mut |types, ty| match types.kind(ty) {
            Kind::Unknown { equality, class: Class::ANY } => {
                vars.push(types.make_var(ty, None, equality != Equality::None))
            }
            Kind::Var(var) => vars.push(var),
            Kind::Flexible(_) => rows.push(ty),
            _ => {}
        });
        vars.extend(explicit.iter().copied().filter(|&var| self.first_visit(self.vars[var].ty)));
        if rows.is_empty() {
            return self.new_params(&vars);
        }
        let list = ParamList { vars: self.arena.alloc_slice_copy(&vars), rows: self.arena.alloc_slice_copy(&rows) };
        let params = self.params.push(list);
        self.unsettled.schemes.push(params);
        params
    }

    /// The unknowns, other than overloaded ones, and the type variables in `roots` that are younger than `start`.
    pub(in crate::elab) fn variables(&mut self, roots: impl IntoIterator<Item = Ty>, start: Rank) -> Vec<Ty> {
        let mut found = Vec::new();
        self.walk(roots, Rank(start.0 + 1), &mut |types, ty| {
            if matches!(types.kind(ty), Kind::Var(_) | Kind::Unknown { class: Class::ANY, .. }) {
                found.push(ty);
            }
        });
        found
    }

    /// Replaces, everywhere, an unknown or a type variable that nothing binds.
    pub(in crate::elab) fn replace(&mut self, variable: Ty, ty: Ty) {
        self.link(variable, ty, None);
    }

    pub(in crate::elab) fn is_monomorphic(&self, params: TyParams) -> bool {
        self.params[params].vars.is_empty() && !self.may_gain_params(params)
    }

    pub(in crate::elab) fn may_gain_params(&self, params: TyParams) -> bool {
        !self.params[params].rows.is_empty()
    }

    pub(in crate::elab) fn instantiate(&mut self, scheme: TyFn) -> (Ty, TyArgs) {
        if self.is_monomorphic(scheme.params) || self.is_exhausted() {
            return (if self.is_exhausted() { self.error } else { scheme.body }, self.new_args(&[]));
        }
        let ParamList { vars, rows } = self.params[scheme.params];
        let arena = self.arena;
        let unknowns = vars.iter().map(|&var| self.unknown_with(self.equality_of(var), Class::ANY));
        let unknowns = &*arena.alloc_slice_fill_iter(unknowns);
        let args = self.args.push(unknowns);
        let floor = self.start_substitution(scheme.params, unknowns);
        if !rows.is_empty() {
            let copies = rows.iter().map(|&row| self.substitute(row, floor)).collect();
            self.unsettled.instances.push((scheme.params, args, copies));
        }
        (self.substitute(scheme.body, floor), args)
    }

    pub(in crate::elab) fn apply(&mut self, tyfn: TyFn, args: &[Ty]) -> Ty {
        if args.is_empty() {
            return tyfn.body;
        }
        let floor = self.start_substitution(tyfn.params, args);
        self.substitute(tyfn.body, floor)
    }

    /// The same scheme, with parameters that are younger than anything else.
    pub(in crate::elab) fn refresh(&mut self, scheme: TyFn) -> TyFn {
        let old = self.params(scheme.params).iter();
        let vars: SmallVec<[TyVar; 4]> =
            old.map(|&var| self.new_var(self.vars[var].name, self.vars[var].equality)).collect();
        let params = self.new_params(&vars);
        TyFn { params, body: self.apply(scheme, self.param_tys(params)) }
    }

    /// Returns the least rank that a type must have to mention a parameter.
    fn start_substitution(&mut self, params: TyParams, args: &[Ty]) -> Rank {
        self.start_traversal();
        let ParamList { vars, rows } = self.params[params];
        for (&var, &arg) in vars.iter().zip(args) {
            let ty = self.vars[var].ty;
            self.first_visit(ty);
            self.nodes[ty].image = arg;
        }
        let bound = vars.iter().map(|&var| self.vars[var].ty).chain(rows.iter().copied());
        bound.map(|ty| self.nodes[ty].rank).min().unwrap_or(Rank(u32::MAX))
    }

    fn substitute(&mut self, ty: Ty, floor: Rank) -> Ty {
        let node = self.find(ty);
        if self.rank(node) < floor {
            return ty;
        }
        if self.is_exhausted() {
            return self.error;
        }
        if self.first_visit(node) {
            // An abbreviation's unused argument may contain the abbreviation.
            self.nodes[node].image = node;
            self.nodes[node].image = match self.kind(node) {
                // Only the scheme's own flexible records are this young.
                Kind::Flexible(id) => {
                    let Flexible { ref fields, equality, spine } = self.flexibles[id];
                    let fields = fields.clone().into_iter().map(|(label, ty)| (label, self.substitute(ty, floor)));
                    let fields = fields.collect();
                    self.add_flexible(Flexible { fields, equality, spine })
                }
                _ => self.map_parts(node, |types, part| types.substitute(part, floor)),
            };
        }
        // What does not change keeps its history.
        let image = self.nodes[node].image;
        if image == node { ty } else { image }
    }

    /// A node like `ty` with each part mapped, or `ty` itself if none changes.
    pub(super) fn map_parts(&mut self, ty: Ty, mut map: impl FnMut(&mut Self, Ty) -> Ty) -> Ty {
        match self.kind(ty) {
            Kind::Con(tycon, args) => {
                let mapped: SmallVec<[Ty; 4]> = args.iter().map(|&arg| map(self, arg)).collect();
                if *mapped == *args { ty } else { self.con(tycon, &mapped) }
            }
            Kind::Record(fields) => {
                let mapped: SmallVec<[_; 6]> = fields.iter().map(|&(label, field)| (label, map(self, field))).collect();
                if *mapped == *fields { ty } else { self.compound(Kind::Record(self.arena.alloc_slice_copy(&mapped))) }
            }
            Kind::Arrow(param, result) => {
                let mapped = (map(self, param), map(self, result));
                if mapped == (param, result) { ty } else { self.arrow(mapped.0, mapped.1) }
            }
            Kind::Alias(alias) => {
                let expansion = map(self, alias.expansion);
                if expansion == alias.expansion {
                    return ty;
                }
                let arena = self.arena;
                let args = arena.alloc_slice_fill_iter(alias.args.iter().map(|&arg| map(self, arg)));
                self.alias(Alias { args, expansion, ..*alias })
            }
            _ => ty,
        }
    }
}
