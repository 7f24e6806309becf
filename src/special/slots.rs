//! Places in the output that are filled later, when a use shows what is needed there.

use super::Specialiser;
use super::binding::Function;
use crate::base::{IdVec, define_id};
use crate::mid::{Block, Emit, Exit, Fun, Stmt};

define_id!(pub Slot);

enum Item<'m> {
    Stmt(Stmt<'m>),
    Slot(Slot),
}

struct Contents<'m> {
    items: Vec<Item<'m>>,
    /// One recursive group, after the items.
    funs: Vec<Fun<'m>>,
    /// A position in `waiting`.
    block: usize,
}

#[derive(Default)]
pub struct Slots<'m> {
    contents: IdVec<Slot, Contents<'m>>,
    /// Each slot of the open blocks, with the number of statements before it.
    marks: Vec<(usize, Slot)>,
    /// For each open block, the functions whose bodies must be translated before it closes.
    waiting: Vec<Vec<Function>>,
    current_block: usize,
    prologue: Option<Slot>,
}

impl<'m> Slots<'m> {
    /// The start of the program, for what is closed.
    pub fn prologue(&self) -> Slot {
        self.prologue.expect("the program has begun")
    }

    /// Makes `stmt` all that a slot holds.
    pub fn set(&mut self, slot: Slot, stmt: Stmt<'m>) {
        self.contents[slot].items = vec![Item::Stmt(stmt)];
    }

    pub fn functions(&self, slot: Slot) -> &[Fun<'m>] {
        &self.contents[slot].funs
    }

    pub fn add_function(&mut self, slot: Slot, fun: Fun<'m>) {
        self.contents[slot].funs.push(fun);
    }

    /// Bodies wait, so that a long chain of calls does not make a deep recursion here.
    pub fn await_body(&mut self, slot: Slot, function: Function) {
        self.waiting[self.contents[slot].block].push(function);
    }
}

impl<'m> Specialiser<'_, 'm> {
    pub(super) fn open_prologue(&mut self) {
        self.slots.prologue = Some(self.reserve_slot());
    }

    pub(super) fn reserve_slot(&mut self) -> Slot {
        let slot = self.slots.contents.push(Contents { items: vec![], funs: vec![], block: self.slots.current_block });
        self.slots.marks.push((self.out.stmts.len(), slot));
        slot
    }

    /// Appends to `slot` whatever `fill` emits.
    pub(super) fn in_slot<T>(&mut self, slot: Slot, fill: impl FnOnce(&mut Self) -> T) -> T {
        let (start, first_mark) = (self.out.stmts.len(), self.slots.marks.len());
        let outer = std::mem::replace(&mut self.slots.current_block, self.slots.contents[slot].block);
        let result = fill(self);
        self.slots.current_block = outer;
        let items = self.take_items(start, first_mark);
        self.slots.contents[slot].items.extend(items);
        result
    }

    pub(super) fn block_with_slots(&mut self, fill: impl FnOnce(&mut Self) -> Exit<'m>) -> Block<'m> {
        let (start, first_mark) = (self.out.stmts.len(), self.slots.marks.len());
        let block = self.slots.waiting.len();
        let outer = std::mem::replace(&mut self.slots.current_block, block);
        self.slots.waiting.push(Vec::new());
        let exit = fill(self);
        self.translate_waiting();
        self.slots.waiting.pop();
        self.slots.current_block = outer;
        if self.slots.marks.len() > first_mark {
            let mut items = self.take_items(start, first_mark);
            self.emit_items(&mut items);
        }
        self.out.finish(start, exit)
    }

    /// Translates the functions that the innermost block is waiting for.
    pub(super) fn translate_waiting(&mut self) {
        while let Some(function) = self.slots.waiting.last_mut().and_then(Vec::pop) {
            self.translate_body(function);
        }
    }

    /// A slot that is in no block, for all the entries of a session.
    pub(super) fn open_root(&mut self) -> Slot {
        let root = self.reserve_slot();
        self.slots.marks.pop();
        self.in_slot(root, Self::open_prologue);
        root
    }

    /// Emits what a slot holds so far. It and the slots in it can be filled again.
    pub(super) fn drain(&mut self, slot: Slot) {
        let mut items = std::mem::take(&mut self.slots.contents[slot].items);
        self.emit_items(&mut items);
        let contents = &mut self.slots.contents[slot];
        contents.items = items;
        let funs = std::mem::take(&mut contents.funs);
        if !funs.is_empty() {
            let funs = self.store().slice(&funs);
            self.push(Stmt::Funs(funs));
        }
    }

    /// Leaves only the slots.
    fn emit_items(&mut self, items: &mut Vec<Item<'m>>) {
        items.retain(|item| {
            match *item {
                Item::Stmt(stmt) => self.push(stmt),
                Item::Slot(slot) => self.drain(slot),
            }
            matches!(item, Item::Slot(_))
        });
        items.shrink_to_fit();
    }

    fn take_items(&mut self, start: usize, first_mark: usize) -> Vec<Item<'m>> {
        let mut items = Vec::new();
        let mut next = start;
        for (position, slot) in self.slots.marks.drain(first_mark..) {
            items.extend(self.out.stmts[next..position].iter().copied().map(Item::Stmt));
            items.push(Item::Slot(slot));
            next = position;
        }
        items.extend(self.out.stmts[next..].iter().copied().map(Item::Stmt));
        self.out.stmts.truncate(start);
        items
    }
}
