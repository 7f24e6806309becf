//! Pattern matrices, stored sparsely: a row lists only the tests that it has left, and rows share their tails.
//!
//! Lists are interned, so two paths that leave the same work to do leave equal matrices, which a memo table finds.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::steps::{Head, Place, Step, StepId, Steps};
use crate::base::{IdVec, define_id};

/// How many of the first row's tests, and how many rows, the choice of a column looks at.
const CANDIDATES: usize = 8;
const ROWS_CONSULTED: usize = 16;

define_id!(pub CellId);
pub type List = Option<CellId>;

#[derive(Clone, Copy)]
struct Cell {
    step: StepId,
    tail: List,
    /// Of this cell and its tail, the number of steps at any depth and the least place tested.
    weight: usize,
    least: Place,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Row<A> {
    /// Each is a `Test` or an `Or`.
    pub tests: List,
    /// The other steps that the row has passed, which take effect if its tests all succeed.
    pub deferred: List,
    pub action: A,
}

/// What one switch examines. Two exception constructors may be the same one, so a test for one says nothing about
/// another, and each has a column of its own.
#[derive(Clone, Copy, PartialEq)]
pub struct Column<'t> {
    pub place: Place,
    pub only: Option<Head<'t>>,
}

/// The rows of a matrix without their tests of one column, each with the position in `heads` of the head it needs.
pub struct Split<'t, A> {
    pub heads: Vec<Head<'t>>,
    rows: Vec<(Option<usize>, Row<A>)>,
}

impl<A: Copy> Split<'_, A> {
    /// Whether no value has any other head.
    pub fn is_complete(&self) -> bool {
        self.heads.first().and_then(|head| head.alternatives()) == Some(self.heads.len())
    }

    /// The rows that accept any head.
    pub fn default(&self) -> impl Iterator<Item = Row<A>> {
        self.rows.iter().filter(|row| row.0.is_none()).map(|row| row.1)
    }

    /// The rows for each head.
    pub fn branches(&self) -> Vec<Vec<Row<A>>> {
        let mut branches = vec![Vec::new(); self.heads.len()];
        for &(head, row) in &self.rows {
            match head {
                Some(head) => branches[head].push(row),
                None => branches.iter_mut().for_each(|branch| branch.push(row)),
            }
        }
        branches
    }
}

pub struct Matrices<'s, 't> {
    pub steps: &'s Steps<'t>,
    cells: IdVec<CellId, Cell>,
    interned: FxHashMap<(StepId, List), CellId>,
    /// Whether exception constructors may be taken to differ.
    distinct_exceptions: bool,
    /// Cells and rows visited so far.
    pub work: usize,
}

impl<'s, 't> Matrices<'s, 't> {
    pub fn new(steps: &'s Steps<'t>, distinct_exceptions: bool) -> Self {
        Self { steps, cells: IdVec::default(), interned: FxHashMap::default(), distinct_exceptions, work: 0 }
    }

    pub fn row<A>(&mut self, steps: &[StepId], action: A) -> Row<A> {
        self.prepend(steps, Row { tests: None, deferred: None, action })
    }

    pub fn prepend<A>(&mut self, steps: &[StepId], mut row: Row<A>) -> Row<A> {
        for &step in steps.iter().rev() {
            match self.steps[step] {
                Step::Test { .. } | Step::Or(_) => row.tests = self.cons(step, row.tests),
                _ => row.deferred = self.cons(step, row.deferred),
            }
        }
        row
    }

    fn cons(&mut self, step: StepId, tail: List) -> List {
        Some(*self.interned.entry((step, tail)).or_insert_with(|| {
            let facts = self.steps.facts(step);
            let (weight, least) =
                tail.map_or((0, facts.least), |tail| (self.cells[tail].weight, self.cells[tail].least));
            self.cells.push(Cell { step, tail, weight: weight + facts.weight, least: least.min(facts.least) })
        }))
    }

    pub fn uncons(&self, list: List) -> Option<(StepId, List)> {
        list.map(|cell| (self.cells[cell].step, self.cells[cell].tail))
    }

    pub fn iter(&self, list: List) -> impl Iterator<Item = StepId> {
        std::iter::successors(self.uncons(list), |&(_, tail)| self.uncons(tail)).map(|(step, _)| step)
    }

    pub fn weight<A>(&self, row: Row<A>) -> usize {
        1 + row.tests.map_or(0, |cell| self.cells[cell].weight)
    }

    /// The column that `step` tests, unless it is an `Or`.
    pub fn column_of(&self, step: StepId) -> Option<Column<'t>> {
        let Step::Test { place, head, .. } = self.steps[step] else { return None };
        let apart = matches!(head, Head::Exception(_)) && !self.distinct_exceptions;
        Some(Column { place, only: apart.then_some(head) })
    }

    fn tests_column(&self, step: StepId, column: Column<'t>) -> bool {
        match &self.steps[step] {
            Step::Or(alternatives) => alternatives.iter().flatten().any(|&step| self.tests_column(step, column)),
            _ => self.column_of(step) == Some(column),
        }
    }

    /// The position in `list` of its first test of `column`.
    fn find(&mut self, mut list: List, column: Column<'t>) -> Option<usize> {
        for position in 0.. {
            let cell = self.cells[list?];
            self.work += 1;
            if cell.least > column.place {
                break;
            } else if self.tests_column(cell.step, column) {
                return Some(position);
            }
            list = cell.tail;
        }
        None
    }

    /// Of the columns that the first row tests, the one that the longest run of rows from the top tests too. This is
    /// the heuristic of the needed prefix, which Maranget found best. There is none if the first row has only
    /// alternatives of guards left.
    pub fn choose<A: Copy>(&mut self, rows: &[Row<A>]) -> Option<Column<'t>> {
        let leading = self.iter(rows[0].tests).take(CANDIDATES);
        let candidates: SmallVec<[_; CANDIDATES]> = leading.filter_map(|step| self.first_column(step)).collect();
        if let [only] = candidates[..] {
            return Some(only);
        }
        let mut needed_by =
            |column| rows.iter().take(ROWS_CONSULTED).take_while(|row| self.find(row.tests, column).is_some()).count();
        candidates.into_iter().rev().max_by_key(|&column| needed_by(column))
    }

    fn first_column(&self, step: StepId) -> Option<Column<'t>> {
        match &self.steps[step] {
            Step::Or(alternatives) => alternatives.iter().flatten().find_map(|&step| self.first_column(step)),
            _ => self.column_of(step),
        }
    }

    /// The matrix with a row for each alternative of the `Or` that it starts with.
    pub fn expand_first<A: Copy>(&mut self, rows: &[Row<A>]) -> Vec<Row<A>> {
        let steps = self.steps;
        let Some((Step::Or(alternatives), tests)) =
            self.uncons(rows[0].tests).map(|(step, tests)| (&steps[step], tests))
        else {
            unreachable!("the matrix starts with an `Or`")
        };
        let expanded = alternatives.iter().map(|alternative| self.prepend(alternative, Row { tests, ..rows[0] }));
        expanded.chain(rows[1..].iter().copied()).collect()
    }

    pub fn split<A: Copy>(&mut self, rows: &[Row<A>], column: Column<'t>) -> Split<'t, A> {
        let mut isolated = Vec::with_capacity(rows.len());
        for &row in rows {
            self.isolate(row, column, None, &mut isolated);
        }
        Self::group(isolated)
    }

    /// As `split`, for rows whose first steps all test one column. It looks no further, so it copies no row.
    pub fn split_first<A: Copy>(&mut self, rows: &[Row<A>]) -> Split<'t, A> {
        let steps = self.steps;
        let opened = rows.iter().map(|&row| match self.uncons(row.tests).map(|(step, tests)| (&steps[step], tests)) {
            Some((Step::Test { head, then, .. }, tests)) => (Some(*head), self.prepend(then, Row { tests, ..row })),
            _ => (None, row),
        });
        Self::group(opened.collect())
    }

    fn group<A>(rows: Vec<(Option<Head<'t>>, Row<A>)>) -> Split<'t, A> {
        let (mut heads, mut positions) = (Vec::new(), FxHashMap::default());
        let mut position = |head| {
            *positions.entry(head).or_insert_with(|| {
                heads.push(head);
                heads.len() - 1
            })
        };
        let rows = rows.into_iter().map(|(head, row)| (head.map(&mut position), row)).collect();
        Split { heads, rows }
    }

    /// Takes every test of `column` out of a row that so far needs the head `needed`. An `Or` makes several rows of
    /// it, and two tests that disagree make none.
    fn isolate<A: Copy>(
        &mut self,
        row: Row<A>,
        column: Column<'t>,
        needed: Option<Head<'t>>,
        out: &mut Vec<(Option<Head<'t>>, Row<A>)>,
    ) {
        self.work += 1;
        let Some(position) = self.find(row.tests, column) else { return out.push((needed, row)) };
        let mut passed: SmallVec<[_; CANDIDATES]> = self.iter(row.tests).take(position + 1).collect();
        let tests = passed.iter().fold(row.tests, |list, _| list.and_then(|cell| self.cells[cell].tail));
        let steps = self.steps;
        let (found, passed) = (passed.pop().map(|step| &steps[step]), passed);
        let mut go_on = |inner: &[StepId], needed| {
            let row = self.prepend(inner, Row { tests, ..row });
            let row = self.prepend(&passed, row);
            self.isolate(row, column, needed, out);
        };
        match found {
            Some(Step::Or(alternatives)) => alternatives.iter().for_each(|alternative| go_on(alternative, needed)),
            Some(Step::Test { head, then, .. }) if needed.is_none_or(|it| it == *head) => go_on(then, Some(*head)),
            _ => {}
        }
    }
}
