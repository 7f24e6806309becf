//! What a piece of one function asks of the machine. The functions inside it are measured separately.

use rustc_hash::FxHashMap;

use super::limits::{FOR_BLOCKS, FOR_LOCALS};
use crate::lua::ast::{Exp, Label, Stmt};

#[derive(Clone, Copy, Debug, Default)]
pub struct Shape {
    /// The most locals in scope at once. For a statement, those that outlast it are left out.
    pub locals: usize,
    /// Whether a `goto` enters the scope of a local, which Lua refuses.
    pub enters_scope: bool,
    pub blocks: usize,
    pub size: usize,
    pub makes_closures: bool,
}

impl Shape {
    pub fn of_block(block: &[Stmt]) -> Self {
        Measurer::default().block(block)
    }

    pub fn of_stmt(stmt: &Stmt) -> Self {
        Measurer::default().stmt(stmt)
    }

    pub fn has_room(&self, locals: usize) -> bool {
        self.locals <= locals && !self.enters_scope
    }

    fn include(&mut self, part: Self, locals: usize, blocks: usize) {
        self.locals = self.locals.max(locals + part.locals);
        self.enters_scope |= part.enters_scope;
        self.blocks = self.blocks.max(blocks + part.blocks);
        self.size += part.size;
        self.makes_closures |= part.makes_closures;
    }
}

/// The locals that a statement holds while its blocks run.
pub fn held_locals(stmt: &Stmt) -> usize {
    if matches!(stmt, Stmt::For(_)) { FOR_LOCALS } else { 0 }
}

/// How much deeper than a statement its blocks count.
pub fn nesting(stmt: &Stmt) -> usize {
    if matches!(stmt, Stmt::For(_)) { FOR_BLOCKS } else { 1 }
}

/// A statement without its blocks.
pub fn own_shape(stmt: &Stmt) -> Shape {
    fn add(shape: &mut Shape, exp: &Exp) {
        shape.size += 1;
        shape.makes_closures |= matches!(exp, Exp::Function(_));
        exp.operands(|operand| add(shape, operand));
    }
    // Splitting a function turns a label into a test and a `goto` into a call.
    let size = if matches!(stmt, Stmt::Label(_) | Stmt::Goto(_)) { 3 } else { 1 + stmt.declared().len() };
    let mut shape = Shape { size, makes_closures: matches!(stmt, Stmt::LocalFunction(..)), ..Shape::default() };
    stmt.exps(|exp| add(&mut shape, exp));
    shape
}

#[derive(Default)]
struct Measurer {
    declarations: usize,
    /// For each label, the number of declarations before its first `goto`.
    first_goto: FxHashMap<Label, usize>,
}

impl Measurer {
    fn block(&mut self, block: &[Stmt]) -> Shape {
        let is_label = |stmt: &Stmt| matches!(stmt, Stmt::Label(_));
        let trailing_labels = block.iter().rposition(|stmt| !is_label(stmt)).map_or(0, |last| last + 1);
        let (mut shape, mut locals, mut last_declaration, mut adjacent_labels) = (Shape::default(), 0, 0, 0);
        for (at, stmt) in block.iter().enumerate() {
            if let Stmt::Label(label) = stmt {
                let is_passed = |&before: &usize| before < last_declaration;
                shape.enters_scope |= at < trailing_labels && self.first_goto.get(label).is_some_and(is_passed);
            } else if !stmt.declared().is_empty() {
                locals += stmt.declared().len();
                self.declarations += 1;
                last_declaration = self.declarations;
            }
            // Lua's parser recurses over adjacent labels.
            adjacent_labels = if is_label(stmt) { adjacent_labels + 1 } else { 0 };
            shape.include(self.stmt(stmt), locals, adjacent_labels.max(1) - 1);
        }
        shape
    }

    fn stmt(&mut self, stmt: &Stmt) -> Shape {
        if let Stmt::Goto(label) = stmt {
            self.first_goto.entry(*label).or_insert(self.declarations);
        }
        let mut shape = own_shape(stmt);
        stmt.blocks(|block| shape.include(self.block(block), held_locals(stmt), nesting(stmt)));
        shape
    }
}
