//! Decision trees, after Maranget, *Compiling Pattern Matching to Good Decision Trees*, with equal subtrees shared.
//!
//! A tree tests nothing twice, but it copies the rows that ignore a column into every branch, and even with sharing
//! it can grow exponentially. So copying has a budget in proportion to the size of the patterns. Once that is spent,
//! the remaining rows are tried in blocks, one after another, as in a backtracking automaton, which copies nothing.
//!
//! A rule with a guard also ends a block. Its guard then has one continuation for failure, so it is never copied,
//! and the rules after it read each `ref` afresh.

use rustc_hash::FxHashMap;

use super::matrix::{Column, Matrices, Row, Split};
use super::steps::{ActionId, Head, Place, Step, StepId, Steps};
use crate::base::{IdVec, define_id};

const BUDGET_FOR_ANY_MATCH: usize = 2000;
const BUDGET_PER_STEP: usize = 32;

define_id!(
    /// A node has a greater id than its successors.
    pub NodeId
);

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Node<'t> {
    /// No rule matches.
    Fail,
    Arm(ActionId),
    /// Each case defines the place of its head's argument. An exception has a switch to itself.
    Switch {
        place: Place,
        cases: Box<[(Head<'t>, NodeId)]>,
        default: Option<NodeId>,
    },
    Bind {
        place: Place,
        from: Place,
        next: NodeId,
    },
    Evaluate {
        place: Place,
        subject: ActionId,
        next: NodeId,
    },
    Guard {
        condition: ActionId,
        then: NodeId,
        otherwise: NodeId,
    },
}

impl Node<'_> {
    pub fn successors(&self) -> impl Iterator<Item = NodeId> {
        let (cases, others) = match *self {
            Node::Fail | Node::Arm(_) => (&[][..], [None, None]),
            Node::Switch { ref cases, default, .. } => (&cases[..], [default, None]),
            Node::Bind { next, .. } | Node::Evaluate { next, .. } => (&[][..], [Some(next), None]),
            Node::Guard { then, otherwise, .. } => (&[][..], [Some(then), Some(otherwise)]),
        };
        cases.iter().map(|case| case.1).chain(others.into_iter().flatten())
    }
}

pub struct Decision<'t> {
    pub nodes: IdVec<NodeId, Node<'t>>,
    pub root: NodeId,
}

pub fn decide<'t>(steps: &Steps<'t>) -> Decision<'t> {
    let mut builder = Builder {
        matrices: Matrices::new(steps, false),
        budget: BUDGET_FOR_ANY_MATCH + BUDGET_PER_STEP * steps.size(),
        nodes: IdVec::default(),
        interned: FxHashMap::default(),
        compiled: FxHashMap::default(),
    };
    let is_pure = |&step: &StepId| steps.facts(step).is_pure;
    let mut root = builder.node(Node::Fail);
    for block in steps.rules.split_inclusive(|rule| !rule.steps.iter().all(is_pure)).rev() {
        let rows = block.iter().map(|rule| {
            let (pure, rest) = rule.steps.split_at(rule.steps.iter().take_while(|step| is_pure(step)).count());
            let arm = builder.node(Node::Arm(rule.arm));
            let action = builder.in_sequence(rest, arm, root);
            builder.matrices.row(pure, action)
        });
        let rows = rows.collect();
        root = builder.matrix(rows, root);
    }
    Decision { nodes: builder.nodes, root }
}

struct Builder<'s, 't> {
    matrices: Matrices<'s, 't>,
    budget: usize,
    nodes: IdVec<NodeId, Node<'t>>,
    interned: FxHashMap<Node<'t>, NodeId>,
    compiled: FxHashMap<(Vec<Row<NodeId>>, NodeId), NodeId>,
}

impl<'t> Builder<'_, 't> {
    fn node(&mut self, node: Node<'t>) -> NodeId {
        *self.interned.entry(node).or_insert_with_key(|node| self.nodes.push(node.clone()))
    }

    /// Takes `steps` from left to right, reordering tests only between one effect and the next.
    fn in_sequence(&mut self, steps: &[StepId], success: NodeId, fail: NodeId) -> NodeId {
        let all = self.matrices.steps;
        let runs = steps.chunk_by(|&a, &b| all.facts(a).is_pure && all.facts(b).is_pure);
        runs.rev().fold(success, |next, run| match all[run[0]] {
            Step::Guard(condition) => self.node(Node::Guard { condition, then: next, otherwise: fail }),
            Step::Evaluate { place, subject } => self.node(Node::Evaluate { place, subject, next }),
            Step::Read { place, from } => self.node(Node::Bind { place, from, next }),
            Step::Test { place, head, ref then } if !all.facts(run[0]).is_pure => {
                let cases = vec![(head, self.in_sequence(then, next, fail))];
                self.switch(place, cases, (head.alternatives() != Some(1)).then_some(fail))
            }
            Step::Or(ref alternatives) if !all.facts(run[0]).is_pure => {
                alternatives.iter().rfold(fail, |fail, alternative| self.in_sequence(alternative, next, fail))
            }
            _ => {
                let row = self.matrices.row(run, next);
                self.matrix(vec![row], fail)
            }
        })
    }

    fn matrix(&mut self, mut rows: Vec<Row<NodeId>>, mut fail: NodeId) -> NodeId {
        if let Some(position) = rows.iter().position(|row| row.tests.is_none()) {
            fail = self.leaf(rows[position]);
            rows.truncate(position);
        }
        if rows.is_empty() {
            return fail;
        }
        let key = (rows, fail);
        if let Some(&node) = self.compiled.get(&key) {
            return node;
        }
        let node = self.tree(&key.0, fail).unwrap_or_else(|| self.blocks(&key.0, fail));
        self.compiled.insert(key, node);
        node
    }

    fn leaf(&mut self, row: Row<NodeId>) -> NodeId {
        let deferred: Vec<_> = self.matrices.iter(row.deferred).collect();
        self.matrices.work += deferred.len();
        deferred.into_iter().fold(row.action, |next, step| match self.matrices.steps[step] {
            Step::Bind { place, from } => self.node(Node::Bind { place, from, next }),
            _ => unreachable!("a row holds only pure steps"),
        })
    }

    /// One switch for all the rows, if the budget allows.
    fn tree(&mut self, rows: &[Row<NodeId>], fail: NodeId) -> Option<NodeId> {
        // The alternatives of a row on its own are better joined at once than each given a copy of the rest.
        let is_lone_choice = matches!(rows, [row] if self.first_column(row).is_none());
        if is_lone_choice || self.matrices.work > self.budget {
            return None;
        }
        let column = self.matrices.choose(rows)?;
        let split = self.matrices.split(rows, column);
        let copies = split.heads.len() - usize::from(split.is_complete());
        let work = self.matrices.work + copies * split.default().map(|row| self.matrices.weight(row)).sum::<usize>();
        if work > self.budget {
            return None;
        }
        self.matrices.work = work;
        Some(self.branch(column.place, &split, fail))
    }

    /// A switch for each run of rows that start with the same column, each falling through to the next.
    fn blocks(&mut self, rows: &[Row<NodeId>], fail: NodeId) -> NodeId {
        let together = |a: &_, b: &_| self.first_column(a).is_some_and(|column| self.first_column(b) == Some(column));
        let blocks: Vec<_> = rows.chunk_by(together).collect();
        blocks.into_iter().rfold(fail, |fail, block| {
            let (step, tests) = self.matrices.uncons(block[0].tests).expect("every row has a test");
            match &self.matrices.steps[step] {
                Step::Or(alternatives) => {
                    let rest = self.matrix(vec![Row { tests, ..block[0] }], fail);
                    let rows = alternatives.iter().map(|alternative| self.matrices.row(alternative, rest)).collect();
                    self.matrix(rows, fail)
                }
                _ => {
                    let (place, split) = (self.matrices.steps.facts(step).least, self.matrices.split_first(block));
                    self.branch(place, &split, fail)
                }
            }
        })
    }

    /// None if the row starts with an `Or`.
    fn first_column(&self, row: &Row<NodeId>) -> Option<Column<'t>> {
        self.matrices.column_of(self.matrices.uncons(row.tests)?.0)
    }

    fn branch(&mut self, place: Place, split: &Split<'t, NodeId>, fail: NodeId) -> NodeId {
        let cases = split.heads.iter().zip(split.branches()).map(|(&head, rows)| (head, self.matrix(rows, fail)));
        let cases = cases.collect();
        let default = (!split.is_complete()).then(|| self.matrix(split.default().collect(), fail));
        self.switch(place, cases, default)
    }

    /// A successor that two heads share uses the argument of neither, so it can serve as the default.
    fn switch(&mut self, place: Place, mut cases: Vec<(Head<'t>, NodeId)>, default: Option<NodeId>) -> NodeId {
        let default = default.or_else(|| {
            let mut successors: Vec<_> = cases.iter().map(|case| case.1).collect();
            successors.sort_unstable();
            successors.chunk_by(|a, b| a == b).filter(|run| run.len() > 1).max_by_key(|run| run.len()).map(|run| run[0])
        });
        cases.retain(|case| Some(case.1) != default);
        match default {
            Some(default) if cases.is_empty() => default,
            _ => self.node(Node::Switch { place, cases: cases.into(), default }),
        }
    }
}
