//! Many-way choices: a few tests in turn, or a binary search. Many strings are first numbered by a table.

use super::{Generator, binary, index};
use crate::base::sym;
use crate::lua::ast::{BinaryOp, Exp, Stmt};
use crate::lua::build::keyed_table;
use crate::mid::{Atom, Block, Label, Switch};

const MOST_INTEGERS_IN_TURN: usize = 4;
const MOST_STRINGS_IN_TURN: usize = 6;

/// An integer, and the block to run for it.
type Case<'a, 'm> = (i64, &'a Block<'m>);

impl<'m> Generator<'_, 'm> {
    pub(super) fn switch(&mut self, switch: &Switch<'m>, next: Option<Label>) -> bool {
        let (default, blocks) = switch.blocks.split_last().expect("a default");
        let on_strings = matches!(switch.cases.first(), Some(Atom::Text(_)));
        let mut value =
            if blocks.len() == 1 { self.operand(switch.scrutinee).exp } else { self.repeatable(switch.scrutinee) };
        if blocks.len() <= if on_strings { MOST_STRINGS_IN_TURN } else { MOST_INTEGERS_IN_TURN } {
            return self.test_in_turn(value, switch.cases, switch.blocks, next);
        }
        let number =
            |(position, &case): (usize, &Atom)| if let Atom::Int(value) = case { value } else { position as i64 };
        let mut cases: Vec<Case<'_, 'm>> = switch.cases.iter().enumerate().map(number).zip(blocks).collect();
        if on_strings {
            let keyed =
                switch.cases.iter().zip(&cases).map(|(&text, case)| (self.settled(text), Exp::Int(case.0))).collect();
            let (table, local) = (self.new_local(Some(sym!("cases"))), self.new_local(Some(sym!("case"))));
            self.tables.push(Stmt::Local(vec![table], vec![keyed_table(keyed, Vec::new())]));
            self.emit(Stmt::Local(
                vec![local],
                vec![binary(BinaryOp::Or, index(Exp::Local(table), value), Exp::Int(-1))],
            ));
            value = Exp::Local(local);
        }
        cases.sort_by_key(|case| case.0);
        self.flush();
        self.search(&value, &cases, i64::MIN, i64::MAX);
        self.block(default, next)
    }

    fn test_in_turn(&mut self, value: Exp, cases: &[Atom], blocks: &[Block<'m>], next: Option<Label>) -> bool {
        let Some((&case, later)) = cases.split_first() else { return self.block(&blocks[0], next) };
        let again = if later.is_empty() { Exp::Nil } else { value.clone() };
        self.conditional(
            binary(BinaryOp::Eq, value, self.settled(case)),
            |this| this.block(&blocks[0], next),
            |this| this.test_in_turn(again, later, &blocks[1..], next),
        )
    }

    /// Runs the block for a value from `low` to `high`. If there is none it runs off its end, as the result says.
    fn search(&mut self, value: &Exp, cases: &[Case<'_, 'm>], low: i64, high: i64) -> bool {
        match *cases {
            [] => true,
            [(_, block)] if low == high => self.block(block, None),
            [(case, block), ref later @ ..] if cases.len() <= 3 => self.conditional(
                binary(BinaryOp::Eq, value.clone(), Exp::Int(case)),
                |this| this.block(block, None),
                |this| this.search(value, later, if case == low { low + 1 } else { low }, high),
            ),
            _ => {
                let (lower, upper) = cases.split_at(cases.len() / 2);
                let pivot = upper[0].0;
                self.conditional(
                    binary(BinaryOp::Less, value.clone(), Exp::Int(pivot)),
                    |this| this.search(value, lower, low, pivot - 1),
                    |this| this.search(value, upper, pivot, high),
                )
            }
        }
    }
}
