//! Unification, with the occurs check, the escape check and the lowering of ranks in one traversal.

use rustc_hash::FxHashSet;

use super::{Builtin, Class, Equality, Kind, Rank, Step, Ty, Types, field};
use crate::base::{Label, Scalar};

/// Why two types do not unify, and where inside them.
#[derive(Debug)]
pub struct Clash {
    pub fault: Fault,
    /// The expected and the found type at each depth, from the parts that clash out to the whole.
    pub levels: Vec<(Ty, Ty)>,
    /// The way between consecutive levels, likewise from the inside out.
    pub path: Vec<Part>,
}

#[derive(Clone, Copy, Debug)]
pub enum Fault {
    Different,
    /// One would have to contain itself.
    Circular,
    /// This part does not admit equality.
    Equality(Ty),
    /// This type name or variable would be used outside its scope.
    Escape(Ty),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Arg(usize),
    Field(Label),
    Param,
    Result,
}

type Outcome = Result<(), Box<Clash>>;

impl From<Fault> for Box<Clash> {
    fn from(fault: Fault) -> Self {
        Box::new(Clash { fault, levels: Vec::new(), path: Vec::new() })
    }
}

/// Small types are compared as trees. Past this many steps, each pair of nodes is compared once.
const STEPS_WITHOUT_MEMO: u32 = 64;

struct Unifier<'t, 'e> {
    types: &'t mut Types<'e>,
    step: Option<Step>,
    steps: u32,
    compared: FxHashSet<(Ty, Ty)>,
}

impl Types<'_> {
    /// Makes two types equal, for the reason in `step`. A failure keeps what was solved before it.
    pub(in crate::elab) fn unify(&mut self, expected: Ty, found: Ty, step: Option<Step>) -> Outcome {
        Unifier { types: self, step, steps: 0, compared: FxHashSet::default() }.unify(expected, found)
    }

    /// Makes sure that `ty` holds nothing younger than `rank`, and does not contain `unknown`.
    fn confine(&mut self, ty: Ty, rank: Rank, unknown: Option<Ty>) -> Result<(), Fault> {
        let ty = self.head(ty);
        if Some(ty) == unknown {
            return Err(Fault::Circular);
        }
        if self.nodes[ty].rank < rank || !self.first_visit(ty) {
            return Ok(());
        }
        match self.kind(ty) {
            Kind::Var(_) if self.nodes[ty].rank > rank => return Err(Fault::Escape(ty)),
            Kind::Con(tycon, _) if self.cons[tycon].rank > rank => return Err(Fault::Escape(ty)),
            _ => self.try_parts(ty, |types, part| types.confine(part, rank, unknown))?,
        }
        self.nodes[ty].rank = rank;
        self.tighten(ty);
        Ok(())
    }

    /// Checks that the unknown or flexible record `unknown` may stand for `ty`.
    fn confine_to(&mut self, ty: Ty, unknown: Ty) -> Result<(), Fault> {
        self.start_traversal();
        self.confine(ty, self.nodes[unknown].rank, Some(unknown))
    }

    /// Makes `ty` as old as `rank`, so that no later declaration generalises it. Gives any part that cannot be.
    pub(in crate::elab) fn age(&mut self, ty: Ty, rank: Rank) -> Result<(), Ty> {
        self.start_traversal();
        match self.confine(ty, rank, None) {
            Err(Fault::Escape(part)) => Err(part),
            _ => Ok(()),
        }
    }
}

impl<'e> Unifier<'_, 'e> {
    fn unify(&mut self, expected: Ty, found: Ty) -> Outcome {
        self.unify_heads(expected, found).map_err(|mut clash| {
            clash.levels.push((expected, found));
            clash
        })
    }

    fn part(&mut self, part: Part, expected: Ty, found: Ty) -> Outcome {
        self.unify(expected, found).map_err(|mut clash| {
            clash.path.push(part);
            clash
        })
    }

    fn unify_heads(&mut self, expected: Ty, found: Ty) -> Outcome {
        let (left, right) = (self.types.head(expected), self.types.head(found));
        if left == right {
            return Ok(());
        }
        self.steps += 1;
        if self.steps > STEPS_WITHOUT_MEMO && !self.compared.insert((left, right)) {
            return Ok(());
        }
        match (self.types.kind(left), self.types.kind(right)) {
            // The unknown that says more survives, so that a chain of links ends where a constraint arose.
            // Among equals the older does, so that chains stay short.
            (Kind::Unknown { class, equality }, Kind::Unknown { class: other, equality: other_equality })
                if class.is_narrower_than(other)
                    || (class == other
                        && (equality, self.types.rank(right)) > (other_equality, self.types.rank(left))) =>
            {
                Ok(self.solve(right, expected)?)
            }
            (Kind::Unknown { .. }, _) => Ok(self.solve(left, found)?),
            (_, Kind::Unknown { .. }) => Ok(self.solve(right, expected)?),
            (Kind::Error, _) | (_, Kind::Error) => Ok(()),
            (Kind::Con(a, expected), Kind::Con(b, found)) if a == b => {
                expected.iter().zip(found).enumerate().try_for_each(|(at, (&a, &b))| self.part(Part::Arg(at), a, b))
            }
            (Kind::Arrow(a, b), Kind::Arrow(c, d)) => {
                self.part(Part::Param, a, c)?;
                self.part(Part::Result, b, d)
            }
            (Kind::Record(a), Kind::Record(b)) if a.iter().map(|f| f.0).eq(b.iter().map(|f| f.0)) => {
                a.iter().zip(b).try_for_each(|(a, b)| self.part(Part::Field(a.0), a.1, b.1))
            }
            (Kind::Flexible(_), Kind::Record(fields)) => self.close(left, found, fields, false),
            (Kind::Record(fields), Kind::Flexible(_)) => self.close(right, expected, fields, true),
            (Kind::Flexible(_), Kind::Flexible(_)) if self.types.rank(left) < self.types.rank(right) => {
                self.merge(right, expected, true)
            }
            (Kind::Flexible(_), Kind::Flexible(_)) => self.merge(left, found, false),
            _ => Err(Fault::Different.into()),
        }
    }

    fn solve(&mut self, unknown: Ty, ty: Ty) -> Result<(), Fault> {
        let types = &mut *self.types;
        let Kind::Unknown { equality, class } = types.kind(unknown) else { unreachable!("only unknowns are solved") };
        let head = types.head(ty);
        if class != Class::ANY {
            match types.kind(head) {
                Kind::Unknown { equality, class: other } => {
                    let class = class.intersect(other).ok_or(Fault::Different)?;
                    let class = if equality != Equality::None {
                        class.with_equality().ok_or(Fault::Equality(unknown))?
                    } else {
                        class
                    };
                    types.nodes[head].kind = Kind::Unknown { equality, class };
                }
                Kind::Con(tycon, _) => match types.cons[tycon].builtin {
                    Some(Builtin::Scalar(scalar)) if class.intersect(Class::of(scalar)).is_some() => {}
                    Some(Builtin::Scalar(Scalar::Real(_))) if equality != Equality::None => {
                        return Err(Fault::Equality(ty));
                    }
                    _ => return Err(Fault::Different),
                },
                Kind::Error => {}
                _ => return Err(Fault::Different),
            }
        }
        types.confine_to(head, unknown)?;
        types.require_equality(ty, equality).map_err(Fault::Equality)?;
        types.link(unknown, ty, self.step);
        Ok(())
    }

    fn fields(&mut self, label: Label, own: Ty, other: Ty, own_is_found: bool) -> Outcome {
        let (expected, found) = if own_is_found { (other, own) } else { (own, other) };
        self.part(Part::Field(label), expected, found)
    }

    /// A flexible record meets one whose fields are all known.
    fn close(&mut self, flexible: Ty, record: Ty, fields: &'e [(Label, Ty)], flexible_is_found: bool) -> Outcome {
        let id = self.types.flexible_id(flexible);
        self.types.close_spine(id, fields)?;
        self.types.confine_to(record, flexible)?;
        for (label, own) in self.types.flexibles[id].fields.clone() {
            let other = field(fields, label).expect("a spine has the labels of its records");
            self.fields(label, own, other, flexible_is_found)?;
        }
        self.finish_flexible(flexible, record)
    }

    /// Two flexible records meet. The older takes in the fields of the younger.
    fn merge(&mut self, younger: Ty, other: Ty, younger_is_found: bool) -> Outcome {
        let older = self.types.head(other);
        let (from, into) = (self.types.flexible_id(younger), self.types.flexible_id(older));
        self.types.confine_to(older, younger)?;
        self.types.confine_to(younger, older)?;
        self.types.join_spines(from, into)?;
        for (label, own) in self.types.flexibles[from].fields.clone() {
            match self.types.flexibles[into].fields.iter().find(|field| field.0 == label) {
                Some(&(_, other)) => self.fields(label, own, other, younger_is_found)?,
                None => {
                    self.types.require_equality(own, self.types.flexibles[into].equality).map_err(Fault::Equality)?;
                    self.types.flexibles[into].fields.push((label, own));
                }
            }
        }
        self.finish_flexible(younger, other)
    }

    fn finish_flexible(&mut self, flexible: Ty, ty: Ty) -> Outcome {
        let equality = self.types.flexibles[self.types.flexible_id(flexible)].equality;
        self.types.require_equality(ty, equality).map_err(Fault::Equality)?;
        self.types.link(flexible, ty, self.step);
        Ok(())
    }
}
