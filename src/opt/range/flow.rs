//! The values that flow into a parameter, a result or a cell.

use super::interval::Interval;

/// A counter that moves by at most this cannot move by `LIFETIME_DISTANCE`: at a step a nanosecond, which is several
/// times faster than Lua runs, that would take 18 years.
const SMALL_STEP: i128 = 2;
const LIFETIME_DISTANCE: i128 = 1 << 60;

#[derive(Clone, Copy, PartialEq)]
pub struct Inflow {
    all: Interval,
    /// The values that are not the place's own, moved by a step.
    starts: Interval,
    steps: Interval,
    may_wrap: bool,
}

impl Default for Inflow {
    fn default() -> Self {
        Self { all: Interval::NONE, starts: Interval::NONE, steps: Interval::exactly(0), may_wrap: false }
    }
}

/// How a value differs from one that it is computed from.
#[derive(Clone, Copy)]
pub struct Step {
    pub by: Interval,
    pub may_wrap: bool,
}

impl Inflow {
    pub fn add(&mut self, value: Interval, step: Option<Step>) {
        self.all = self.all.join(value);
        match step {
            Some(step) => (self.steps, self.may_wrap) = (self.steps.join(step.by), self.may_wrap || step.may_wrap),
            None => self.starts = self.starts.join(value),
        }
    }

    pub fn range(self) -> Interval {
        let reach = |step: i128| match step.abs() {
            0 => 0,
            1..=SMALL_STEP => LIFETIME_DISTANCE,
            _ => u64::MAX.into(),
        };
        let reached = Interval::new(self.starts.low - reach(self.steps.low), self.starts.high + reach(self.steps.high));
        let range = if self.may_wrap && !reached.fits() { self.all } else { self.all.meet(reached) };
        if range.is_empty() || self.starts.is_empty() { Interval::ANY } else { range }
    }
}
