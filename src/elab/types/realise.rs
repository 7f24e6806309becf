//! Realisations (section 5.2): maps from type names to type functions.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Kind, Rank, Ty, TyCon, TyFn, Types};

/// It also replaces each name that has a definition. It remembers its results, so a name is added before any type that
/// mentions it is realised.
pub struct Realisation {
    map: FxHashMap<TyCon, TyFn>,
    /// The rank of the oldest name that it replaces.
    floor: Rank,
    images: FxHashMap<Ty, Ty>,
}

impl Default for Realisation {
    fn default() -> Self {
        Self { map: FxHashMap::default(), floor: Rank(u32::MAX), images: FxHashMap::default() }
    }
}

impl Realisation {
    pub fn get(&self, tycon: TyCon) -> Option<TyFn> {
        self.map.get(&tycon).copied()
    }

    pub fn insert(&mut self, types: &Types<'_>, tycon: TyCon, tyfn: TyFn) {
        self.include(types, tycon);
        self.map.insert(tycon, tyfn);
    }

    /// Makes sure that the definition of this name is expanded.
    pub fn include(&mut self, types: &Types<'_>, tycon: TyCon) {
        self.floor = self.floor.min(types.cons[tycon].rank);
    }
}

impl Types<'_> {
    pub(in crate::elab) fn realise_fn(&mut self, tyfn: TyFn, realisation: &mut Realisation) -> TyFn {
        TyFn { params: tyfn.params, body: self.realise(tyfn.body, realisation) }
    }

    pub(in crate::elab) fn realise(&mut self, ty: Ty, realisation: &mut Realisation) -> Ty {
        let node = self.find(ty);
        if self.rank(node) < realisation.floor {
            return ty;
        }
        let image = realisation.images.get(&node).copied().unwrap_or_else(|| {
            // An abbreviation's unused argument may contain the abbreviation.
            if let Kind::Alias(_) = self.kind(node) {
                realisation.images.insert(node, node);
            }
            let image = if self.is_exhausted() { self.error } else { self.realise_node(node, realisation) };
            realisation.images.insert(node, image);
            image
        });
        if image == node { ty } else { image }
    }

    fn realise_node(&mut self, node: Ty, realisation: &mut Realisation) -> Ty {
        if let Kind::Con(tycon, args) = self.kind(node) {
            let defined = self.cons[tycon].definition.map(|definition| self.realise_fn(definition, realisation));
            if let Some(tyfn) = defined.or_else(|| realisation.get(tycon)) {
                let args: SmallVec<[Ty; 4]> = args.iter().map(|&arg| self.realise(arg, realisation)).collect();
                return self.apply(tyfn, &args);
            }
        }
        self.map_parts(node, |types, part| types.realise(part, realisation))
    }

    /// As `head`, also looking through the definitions made so far in an unfinished signature.
    pub(in crate::elab) fn expand_definitions(&mut self, mut ty: Ty) -> Ty {
        loop {
            ty = self.head(ty);
            let Kind::Con(tycon, args) = self.kind(ty) else { return ty };
            let Some(definition) = self.cons[tycon].definition else { return ty };
            ty = self.apply(definition, args);
        }
    }

    /// Those of the `candidates` that occur in the `roots`. Both lists are in order of creation.
    pub(in crate::elab) fn mentioned(&mut self, roots: Vec<Ty>, candidates: &[TyCon]) -> Vec<TyCon> {
        let Some(&oldest) = candidates.first() else { return Vec::new() };
        let mut found = Vec::new();
        self.walk(roots, self.cons[oldest].rank, &mut |types, ty| match types.kind(ty) {
            Kind::Con(tycon, _) if candidates.binary_search(&tycon).is_ok() => found.push(tycon),
            _ => {}
        });
        found.sort_unstable();
        found.dedup();
        found
    }
}
