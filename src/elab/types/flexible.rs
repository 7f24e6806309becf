//! Flexible records: the types of `#a` and `{a, ...}` while their other fields are unknown.
//!
//! The context must determine the labels, but the fields' types may be polymorphic: after `val f = #a`, both
//! `f {a = 1, b = 2}` and `f {a = "", b = ()}` are right. So each instance of a generalised flexible record has fields
//! of its own, and all share one *spine* of labels. Once the spine is known, the scheme gains a parameter for each
//! field that it did not mention, and each instance gains an argument.

use super::{Class, Equality, Fault, Kind, Ty, TyArgs, TyParams, Types, field};
use crate::base::{Label, Span, define_id};

define_id!(pub FlexibleId);
define_id!(pub SpineId);

pub struct Flexible {
    /// In no order.
    pub fields: Vec<(Label, Ty)>,
    pub equality: Equality,
    pub spine: SpineId,
}

pub enum Spine<'e> {
    /// The labels so far, and the first place that needs to know the rest.
    Open(Vec<Label>, Span),
    /// The fields of a record with all the labels. Their types do not matter.
    Closed(&'e [(Label, Ty)]),
    Same(SpineId),
}

/// What must be decided by the end of the current overloading context.
#[derive(Default)]
pub struct Unsettled {
    pub(super) overloaded: Vec<Ty>,
    pub(super) flexibles: Vec<Ty>,
    pub(super) schemes: Vec<TyParams>,
    /// The instances of those schemes, each with its copies of their flexible records.
    pub(super) instances: Vec<(TyParams, TyArgs, Vec<Ty>)>,
}

fn labels(fields: &[(Label, Ty)]) -> impl Iterator<Item = Label> {
    fields.iter().map(|field| field.0)
}

impl<'e> Types<'e> {
    pub(in crate::elab) fn flexible(&mut self, fields: Vec<(Label, Ty)>, span: Span) -> Ty {
        let spine = self.spines.push(Spine::Open(fields.iter().map(|field| field.0).collect(), span));
        self.add_flexible(Flexible { fields, equality: Equality::None, spine })
    }

    pub(super) fn add_flexible(&mut self, flexible: Flexible) -> Ty {
        let kind = Kind::Flexible(self.flexibles.push(flexible));
        let rank = self.tick();
        let ty = self.node(kind, rank);
        self.unsettled.flexibles.push(ty);
        ty
    }

    pub(super) fn flexible_id(&self, ty: Ty) -> FlexibleId {
        match self.kind(ty) {
            Kind::Flexible(id) => id,
            _ => unreachable!("the caller has seen a flexible record"),
        }
    }

    /// The fields that a record, flexible or not, is known to have, in label order.
    pub(in crate::elab) fn known_fields(&self, ty: Ty) -> Option<Vec<(Label, Ty)>> {
        let mut fields = match self.shape(ty) {
            Kind::Record(fields) => fields.to_vec(),
            Kind::Flexible(id) => self.flexibles[id].fields.clone(),
            _ => return None,
        };
        fields.sort_by_key(|field| field.0);
        Some(fields)
    }

    /// The labels that another instance has settled for a flexible record.
    pub(in crate::elab) fn settled_labels(&self, ty: Ty) -> Option<Vec<Label>> {
        let Kind::Flexible(id) = self.shape(ty) else { return None };
        let mut spine = self.flexibles[id].spine;
        loop {
            match &self.spines[spine] {
                Spine::Same(next) => spine = *next,
                Spine::Closed(fields) => return Some(labels(fields).collect()),
                Spine::Open(..) => return None,
            }
        }
    }

    fn spine_of(&mut self, id: FlexibleId) -> SpineId {
        while let Spine::Same(next) = self.spines[self.flexibles[id].spine] {
            self.flexibles[id].spine = next;
        }
        self.flexibles[id].spine
    }

    pub(super) fn close_spine(&mut self, id: FlexibleId, fields: &'e [(Label, Ty)]) -> Result<(), Fault> {
        let spine = self.spine_of(id);
        match &self.spines[spine] {
            Spine::Open(known, _) if known.iter().all(|&label| field(fields, label).is_some()) => {
                self.spines[spine] = Spine::Closed(fields);
                Ok(())
            }
            Spine::Closed(known) if labels(known).eq(labels(fields)) => Ok(()),
            _ => Err(Fault::Different),
        }
    }

    pub(super) fn join_spines(&mut self, from: FlexibleId, into: FlexibleId) -> Result<(), Fault> {
        let (mut from, mut into) = (self.spine_of(from), self.spine_of(into));
        if from == into {
            return Ok(());
        }
        if matches!(self.spines[from], Spine::Closed(_)) {
            std::mem::swap(&mut from, &mut into);
        }
        let joining = std::mem::replace(&mut self.spines[from], Spine::Same(into));
        match (&joining, &mut self.spines[into]) {
            (Spine::Open(labels, _), Spine::Open(known, _)) => {
                let new: Vec<Label> = labels.iter().copied().filter(|label| !known.contains(label)).collect();
                known.extend(new);
            }
            (Spine::Open(known, _), Spine::Closed(all)) if known.iter().all(|&label| field(all, label).is_some()) => {}
            (Spine::Closed(known), Spine::Closed(all)) if labels(known).eq(labels(all)) => {}
            _ => {
                self.spines[from] = joining;
                return Err(Fault::Different);
            }
        }
        Ok(())
    }

    /// Turns a flexible record whose labels are known into a record. Gives the fields that it gains.
    fn complete(&mut self, ty: Ty) -> Vec<(Label, Ty)> {
        let Kind::Flexible(id) = self.kind(ty) else { return Vec::new() };
        let spine = self.spine_of(id);
        let Spine::Closed(all) = self.spines[spine] else { return Vec::new() };
        let known = self.known_fields(ty).unwrap_or_default();
        let missing: Vec<Label> = labels(all).filter(|&label| field(&known, label).is_none()).collect();
        let kind = Kind::Unknown { equality: self.flexibles[id].equality, class: Class::ANY };
        let gained: Vec<_> = missing.into_iter().map(|label| (label, self.node(kind, self.rank(ty)))).collect();
        let record = self.record([known, gained.clone()].concat().into_iter());
        self.link(ty, record, None);
        gained
    }

    /// Completes the flexible records whose labels are known, and the schemes and instances that hold them.
    pub(in crate::elab) fn complete_flexibles(&mut self) {
        let mut gained = rustc_hash::FxHashMap::default();
        for params in std::mem::take(&mut self.unsettled.schemes) {
            let mut vars = self.params(params).to_vec();
            let mut labels = Vec::new();
            for (position, &row) in std::mem::take(&mut self.params[params].rows).iter().enumerate() {
                let Kind::Flexible(id) = self.kind(row) else { continue };
                let equality = self.flexibles[id].equality;
                for (label, ty) in self.complete(row) {
                    vars.push(self.make_var(ty, None, equality != Equality::None));
                    labels.push((position, label));
                }
            }
            self.params[params].vars = self.arena.alloc_slice_copy(&vars);
            gained.insert(params, labels);
        }
        for at in 0..self.unsettled.flexibles.len() {
            self.complete(self.unsettled.flexibles[at]);
        }
        for (params, args, rows) in std::mem::take(&mut self.unsettled.instances) {
            let mut all = self.args(args).to_vec();
            all.extend(gained[&params].iter().map(|&(position, label)| match self.shape(rows[position]) {
                Kind::Record(fields) => field(fields, label).unwrap_or(self.error),
                _ => self.error,
            }));
            self.args[args] = self.arena.alloc_slice_copy(&all);
        }
    }

    /// Gives up on the flexible records that remain. Returns, for each spine, where it arose and its labels so far.
    pub(in crate::elab) fn abandon_flexibles(&mut self) -> Vec<(Span, Vec<Label>)> {
        let mut abandoned = Vec::new();
        for ty in std::mem::take(&mut self.unsettled.flexibles) {
            let Kind::Flexible(id) = self.kind(ty) else { continue };
            self.link(ty, self.error, None);
            let spine = self.spine_of(id);
            if let Spine::Open(labels, span) = std::mem::replace(&mut self.spines[spine], Spine::Closed(&[])) {
                abandoned.push((span, labels));
            }
        }
        abandoned
    }
}
