//! A match as tests on *places*: the parts of its subjects, named by their paths.
//!
//! ```text
//! (SOME 0, y)     Test(subject.1 is SOME, then Test(subject.1.SOME is 0)); y is subject.2
//! ```
//!
//! Wildcards and records leave no step, and two rules that look at the same part name the same place.

use std::ops::Index;

use rustc_hash::FxHashMap;

use crate::base::{Id, IdVec, Label, Lit, Span, define_id};
use crate::elab::typed::{Exp, Var};
use crate::elab::types::Ty;

define_id!(pub Place);
define_id!(pub StepId);
define_id!(pub ActionId);
define_id!(
    /// One alternative of an or-pattern.
    pub Alternative
);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Path<'t> {
    // These are stored in variables, by the node that defines them.
    Subject(u32),
    Argument(Place, Head<'t>),
    /// A variable whose place depends on the way that its pattern matched.
    Variable(Var),
    Temporary(u32),

    // These are computed from their parents wherever they are needed.
    Field(Place, Label),
    /// A record of those fields that the type has.
    Rest(Place, Ty),
    /// What a `ref` holds after so many guards, any of which may have changed it.
    Contents(Place, u32),
    Length(Place),
    Element(Place, u32),
}

impl Path<'_> {
    pub fn computed_from(self) -> Option<Place> {
        match self {
            Path::Subject(_) | Path::Argument(..) | Path::Variable(_) | Path::Temporary(_) => None,
            Path::Field(parent, _)
            | Path::Rest(parent, _)
            | Path::Contents(parent, _)
            | Path::Length(parent)
            | Path::Element(parent, _) => Some(parent),
        }
    }
}

#[derive(Clone, Copy)]
pub enum PlaceTy {
    Of(Ty),
    /// The argument of `::`.
    Cell {
        element: Ty,
        list: Ty,
    },
    Int,
}

#[derive(Clone, Copy)]
pub struct PlaceInfo<'t> {
    pub path: Path<'t>,
    pub ty: PlaceTy,
    /// The nearest place, from this one up, that is stored.
    pub stored: Place,
    /// Present if a constructor of a datatype is tested here.
    pub evidence: Option<Var>,
}

/// What a test looks for. `of` is how many heads the type has.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Head<'t> {
    Constructor { index: u32, of: u32 },
    Constant { value: Lit<'t>, of: Option<u32> },
    Exception(Var),
}

impl Head<'_> {
    pub fn alternatives(self) -> Option<usize> {
        match self {
            Head::Constructor { of, .. } | Head::Constant { of: Some(of), .. } => Some(of as usize),
            Head::Constant { of: None, .. } | Head::Exception(_) => None,
        }
    }
}

pub enum Step<'t> {
    /// `then` may use the place of the head's argument.
    Test {
        place: Place,
        head: Head<'t>,
        then: Vec<StepId>,
    },
    /// The first alternative can fail.
    Or(Vec<Vec<StepId>>),
    /// May be put off until the next effect.
    Bind {
        place: Place,
        from: Place,
    },
    /// Notes, for coverage, that an alternative was taken.
    Mark(Alternative),

    // These keep their order among all steps.
    Read {
        place: Place,
        from: Place,
    },
    Guard(ActionId),
    Evaluate {
        place: Place,
        subject: ActionId,
    },
}

#[derive(Clone, Copy)]
pub struct Facts {
    /// Whether nothing within the step must keep its order.
    pub is_pure: bool,
    /// The number of steps within it, itself included.
    pub weight: usize,
    /// The least place that it can test first.
    pub least: Place,
}

/// An expression, with the place of each variable of the pattern that it sees.
pub struct Action<'t> {
    pub exp: Option<&'t Exp<'t>>,
    pub variables: Vec<(Var, Place)>,
}

pub struct Rule {
    pub steps: Vec<StepId>,
    pub arm: ActionId,
}

#[derive(Default)]
pub struct Steps<'t> {
    pub rules: Vec<Rule>,
    pub subjects: Vec<Place>,
    pub actions: IdVec<ActionId, Action<'t>>,
    pub places: IdVec<Place, PlaceInfo<'t>>,
    /// Each with the position of its rule.
    pub alternatives: IdVec<Alternative, (usize, Span)>,
    by_path: FxHashMap<Path<'t>, Place>,
    steps: IdVec<StepId, (Step<'t>, Facts)>,
}

impl<'t> Index<StepId> for Steps<'t> {
    type Output = Step<'t>;

    fn index(&self, step: StepId) -> &Step<'t> {
        &self.steps[step].0
    }
}

impl<'t> Steps<'t> {
    pub fn size(&self) -> usize {
        self.steps.len() + self.rules.len()
    }

    pub fn facts(&self, step: StepId) -> Facts {
        self.steps[step].1
    }

    /// The place at `path`, if any pattern looks at it.
    pub fn at(&self, path: Path<'t>) -> Option<Place> {
        self.by_path.get(&path).copied()
    }

    pub fn argument(&self, place: Place, head: Head<'t>) -> Option<Place> {
        self.at(Path::Argument(place, head))
    }

    pub(super) fn place(&mut self, path: Path<'t>, ty: PlaceTy) -> Place {
        *self.by_path.entry(path).or_insert_with(|| {
            let stored = path.computed_from().map_or(Place::from_index(self.places.len()), |it| self.places[it].stored);
            self.places.push(PlaceInfo { path, ty, stored, evidence: None })
        })
    }

    pub(super) fn add(&mut self, step: Step<'t>) -> StepId {
        let is_pure = !matches!(step, Step::Read { .. } | Step::Guard(_) | Step::Evaluate { .. });
        let alone = Facts { is_pure, weight: 1, least: Place::from_index(u32::MAX as usize) };
        let including = |facts: Facts, &inner: &StepId| {
            let inner = self.facts(inner);
            let least = facts.least.min(inner.least);
            Facts { is_pure: facts.is_pure && inner.is_pure, weight: facts.weight + inner.weight, least }
        };
        let facts = match &step {
            Step::Test { place, then, .. } => Facts { least: *place, ..then.iter().fold(alone, including) },
            Step::Or(alternatives) => alternatives.iter().flatten().fold(alone, including),
            _ => alone,
        };
        self.steps.push((step, facts))
    }
}
