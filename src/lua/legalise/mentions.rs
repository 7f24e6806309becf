//! Which outer locals a piece of code uses, how, and how often it is likely to.

use rustc_hash::FxHashSet;

use crate::base::IdVec;
use crate::lua::ast::{Exp, Function, Label, Local, Stmt};

/// How many times a loop is guessed to turn, and a function to be called.
pub const TURNS: u32 = 8;
const CALLS: u32 = 4;

#[derive(Clone, Copy)]
pub struct Mention {
    pub local: Local,
    pub heat: u32,
    /// Used in a loop, or by a closure, so that it should be a local there and not a field of a table.
    pub wants_local: bool,
    pub captured: bool,
    pub assigned: bool,
    pub assigned_by_closure: bool,
}

/// Keeps its tables between searches, so that each costs only the size of the code searched.
#[derive(Default)]
pub struct Mentions {
    search: u32,
    /// The last search that met each local, and its place in `found`, unless the code declares it.
    met: IdVec<Local, (u32, Option<u32>)>,
    jumped_to: FxHashSet<Label>,
    found: Vec<Mention>,
}

#[derive(Clone, Copy)]
struct Place {
    heat: u32,
    in_closure: bool,
}

impl Place {
    const START: Self = Self { heat: 1, in_closure: false };

    fn in_loop(self) -> Self {
        Self { heat: self.heat.saturating_mul(TURNS), ..self }
    }

    fn in_closure(self) -> Self {
        Self { heat: self.heat.saturating_mul(CALLS), in_closure: true }
    }
}

impl Mentions {
    pub fn of_function(&mut self, function: &Function) -> Vec<Mention> {
        self.search(|this| this.function(function, Place::START))
    }

    pub fn of_block(&mut self, block: &[Stmt]) -> Vec<Mention> {
        self.search(|this| this.block(block, Place::START))
    }

    /// A recursive function counts as mentioning itself.
    pub fn of_stmt(&mut self, stmt: &Stmt) -> Vec<Mention> {
        self.search(|this| this.stmt(stmt, Place::START))
    }

    fn search(&mut self, visit: impl FnOnce(&mut Self)) -> Vec<Mention> {
        self.search += 1;
        visit(self);
        std::mem::take(&mut self.found)
    }

    fn declare(&mut self, locals: &[Local]) {
        locals.iter().for_each(|&local| *self.met.grow_to(local) = (self.search, None));
    }

    fn function(&mut self, function: &Function, place: Place) {
        self.declare(&function.params);
        self.block(&function.body, place.in_closure());
    }

    fn block(&mut self, block: &[Stmt], outside: Place) {
        let mut place = outside;
        for stmt in block {
            // A label that nothing before it jumps to is the head of a loop.
            if matches!(stmt, Stmt::Label(label) if !self.jumped_to.remove(label)) {
                place = outside.in_loop();
            }
            self.declare(stmt.declared());
            self.stmt(stmt, place);
        }
        for stmt in block {
            if let Stmt::Label(label) = stmt {
                self.jumped_to.remove(label);
            }
        }
    }

    fn stmt(&mut self, stmt: &Stmt, place: Place) {
        let inside = if matches!(stmt, Stmt::While(..) | Stmt::For(_)) { place.in_loop() } else { place };
        match stmt {
            Stmt::LocalFunction(_, function) => self.function(function, place),
            Stmt::Assign(targets, _) => targets.iter().for_each(|target| self.target(target, place)),
            Stmt::For(counted) => self.declare(&[counted.counter]),
            Stmt::Goto(label) => drop(self.jumped_to.insert(*label)),
            _ => {}
        }
        stmt.exps(|exp| self.exp(exp, inside));
        stmt.blocks(|block| self.block(block, inside));
    }

    fn exp(&mut self, exp: &Exp, place: Place) {
        match exp {
            Exp::Local(local) => drop(self.mention(*local, place)),
            Exp::Function(function) => self.function(function, place),
            Exp::Verbatim(verbatim) => {
                verbatim.holes.iter().for_each(|hole| self.exp(hole, place.in_closure()));
                verbatim.assigned.iter().for_each(|&hole| self.target(&verbatim.holes[hole], place.in_closure()));
            }
            _ => exp.operands(|operand| self.exp(operand, place)),
        }
    }

    fn target(&mut self, target: &Exp, place: Place) {
        if let Exp::Local(local) = target
            && let Some(mention) = self.mention(*local, place)
        {
            mention.assigned = true;
            mention.assigned_by_closure |= place.in_closure;
        }
    }

    fn mention(&mut self, local: Local, place: Place) -> Option<&mut Mention> {
        let met = self.met.grow_to(local);
        if met.0 != self.search {
            *met = (self.search, Some(self.found.len() as u32));
            let (wants_local, captured, assigned, assigned_by_closure) = Default::default();
            self.found.push(Mention { local, heat: 0, wants_local, captured, assigned, assigned_by_closure });
        }
        let mention = &mut self.found[met.1? as usize];
        mention.heat = mention.heat.saturating_add(place.heat);
        mention.wants_local |= place.heat > 1;
        mention.captured |= place.in_closure;
        Some(mention)
    }
}
