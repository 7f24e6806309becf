//! Which exceptions can leave each function, and so which handlers can do without `pcall`.

use rustc_hash::{FxHashMap, FxHashSet};

use super::handler;
use crate::mid::{Atom, Block, Call, CallKind, Exit, Fun, Op, Program, Stmt, Var, Visit};

pub struct Plan {
    /// The functions of protected calls that become plain code.
    pub direct: FxHashSet<Var>,
    /// The functions that return their exceptions.
    pub fallible: FxHashSet<Var>,
}

/// A bit for each constructor that some selective handler catches, up to this many.
type Set = u128;
const UNKNOWN: usize = 0;

pub fn plan(program: &Program<'_>) -> Plan {
    let mut survey = Survey { nodes: vec![Node::default(), Node::default()], current: 1, ..Survey::default() };
    survey.nodes[UNKNOWN].raises_unknown = program.store.open;
    survey.block(&program.main.body);
    if !survey.bits.is_empty() {
        survey.solve();
    }
    let nodes = &survey.nodes;
    let with = |wanted: &dyn Fn(&Node) -> bool| {
        survey.positions.iter().filter(|(_, position)| wanted(&nodes[**position])).map(|(&var, _)| var).collect()
    };
    Plan { direct: with(&Node::is_direct), fallible: with(&|node| node.wanted != 0 && !node.is_direct()) }
}

#[derive(Default)]
struct Node {
    /// The constructors that it raises itself, and whether it raises one that is not known.
    raised: Vec<Var>,
    raises_unknown: bool,
    callees: Vec<usize>,
    callers: Vec<usize>,
    uses: u32,
    escapes: bool,
    /// For the function of a protected call.
    handler: Option<Handler>,
    /// What can leave it, and which of those can come by unwinding.
    leaving: Set,
    unwinding: Set,
    /// What it must return rather than unwind with.
    wanted: Set,
}

#[derive(Clone, Copy, Default)]
struct Handler {
    selective: bool,
    catches: Set,
    /// What it never passes on.
    stops: Set,
}

impl Node {
    fn is_direct(&self) -> bool {
        self.uses == 1 && self.handler.is_some_and(|handler| handler.selective && handler.catches & self.unwinding == 0)
    }

    /// What reaches a caller, and which of that by unwinding.
    fn passed_on(&self) -> (Set, Set) {
        let leaving = self.leaving & !self.handler.filter(|_| self.uses == 1).map_or(0, |handler| handler.stops);
        let unwinds = self.escapes || self.handler.is_some() && !self.is_direct();
        (leaving, if unwinds { leaving } else { leaving & self.unwinding })
    }
}

#[derive(Default)]
struct Survey {
    nodes: Vec<Node>,
    positions: FxHashMap<Var, usize>,
    current: usize,
    repetitions: u32,
    /// Each exception constructor, and whether it is made only once.
    constructors: FxHashMap<Var, bool>,
    /// The constructor of each exception that is made with an argument.
    made_by: FxHashMap<Var, Atom>,
    /// The exceptions that the open handlers have caught, and the function that has caught each.
    caught: FxHashMap<Var, usize>,
    bits: FxHashMap<Var, Set>,
}

impl Survey {
    fn add_call(&mut self, caller: usize, callee: usize) {
        self.nodes[caller].callees.push(callee);
        self.nodes[callee].callers.push(caller);
    }

    fn read_handler(&mut self, call: &Call<'_>, rest: Block<'_>) -> Handler {
        let (exn, mut handler) = (call.results[1], Handler::default());
        let ([], Exit::If(test, [_, failed])) = (rest.stmts, rest.exit) else { return handler };
        let Some(selective) = handler::selective(failed, exn).filter(|_| test == call.results[0].into()) else {
            return handler;
        };
        for constructor in selective.constructors {
            let (Some(&unique), count) = (self.constructors.get(&constructor), self.bits.len() as u32) else {
                return Handler::default();
            };
            if count == Set::BITS && !self.bits.contains_key(&constructor) {
                return Handler::default();
            }
            let bit = *self.bits.entry(constructor).or_insert_with(|| 1 << count);
            handler.catches |= bit;
            // Another instance of a local exception is not caught.
            handler.stops |= if unique && selective.reraises == 1 { bit } else { 0 };
        }
        Handler { selective: true, ..handler }
    }

    fn solve(&mut self) {
        for node in &mut self.nodes {
            node.unwinding = if node.raises_unknown { Set::MAX } else { 0 };
            node.leaving = node
                .raised
                .iter()
                .filter_map(|raised| self.bits.get(raised))
                .fold(node.unwinding, |set, bit| set | bit);
        }
        let mut changed: Vec<usize> = (0..self.nodes.len()).collect();
        while let Some(callee) = changed.pop() {
            let (leaving, unwinding) = self.nodes[callee].passed_on();
            for index in 0..self.nodes[callee].callers.len() {
                let position = self.nodes[callee].callers[index];
                let caller = &mut self.nodes[position];
                if leaving & !caller.leaving != 0 || unwinding & !caller.unwinding != 0 {
                    (caller.leaving, caller.unwinding) = (caller.leaving | leaving, caller.unwinding | unwinding);
                    changed.push(position);
                }
            }
        }
        let mut demands: Vec<(usize, Set)> = (self.nodes.iter().enumerate().filter(|(_, node)| node.is_direct()))
            .filter_map(|(position, node)| Some((position, node.handler?.catches & node.leaving)))
            .collect();
        while let Some((position, wanted)) = demands.pop() {
            let new = wanted & !self.nodes[position].wanted;
            self.nodes[position].wanted |= new;
            if new != 0 {
                demands.extend(
                    self.nodes[position].callees.iter().map(|&callee| (callee, new & self.nodes[callee].passed_on().0)),
                );
            }
        }
    }
}

impl<'m> Visit<'m> for Survey {
    fn read(&mut self, var: Var) {
        if let Some(&position) = self.positions.get(&var) {
            self.nodes[position].uses += 1;
            if !std::mem::replace(&mut self.nodes[position].escapes, true) {
                self.add_call(UNKNOWN, position);
            }
        }
    }

    fn fun(&mut self, fun: &'m Fun<'m>) {
        let outer = std::mem::replace(&mut self.current, self.positions[&fun.var]);
        self.repetitions += 1;
        self.block(&fun.body);
        self.repetitions -= 1;
        self.current = outer;
    }

    fn block(&mut self, block: &Block<'m>) {
        for (index, stmt) in block.stmts.iter().enumerate() {
            match stmt {
                // Lua may hold any exception, and raise it again.
                Stmt::Call(Call { kind: CallKind::Foreign(_), .. }) => self.nodes[self.current].raises_unknown = true,
                Stmt::Call(call @ Call { callee: Atom::Var(callee), .. }) => {
                    let callee = self.positions.get(callee).copied().unwrap_or(UNKNOWN);
                    self.add_call(self.current, callee);
                    self.nodes[callee].uses += 1;
                    if call.kind == CallKind::Protected && callee != UNKNOWN {
                        self.nodes[callee].handler = Some(self.read_handler(call, block.from(index + 1)));
                    }
                    self.read_all(call.args);
                    continue;
                }
                Stmt::Let(binding) if binding.op == Op::NewException => {
                    self.constructors.insert(binding.var, self.repetitions == 0);
                }
                Stmt::Let(binding) if binding.op == Op::Record && matches!(block.exit, Exit::Raise(..)) => {
                    self.made_by.extend(binding.args.first().map(|&first| (binding.var, first)));
                }
                Stmt::Funs(funs) => {
                    for fun in *funs {
                        self.positions.insert(fun.var, self.nodes.len());
                        // One of a group could not move to its call by itself.
                        self.nodes.push(Node { uses: u32::from(funs.len() > 1), ..Node::default() });
                    }
                }
                _ => {}
            }
            self.walk_stmt(stmt);
        }
        if let (Some(Stmt::Call(call)), Exit::If(test, [succeeded, failed])) = (block.stmts.last(), block.exit)
            && call.kind == CallKind::Protected
            && test == call.results[0].into()
        {
            self.block(succeeded);
            self.caught.insert(call.results[1], self.current);
            self.block(failed);
            self.caught.remove(&call.results[1]);
            return;
        }
        if let Exit::Raise(Atom::Var(exn), _) = block.exit {
            let node = &mut self.nodes[self.current];
            match self.made_by.get(&exn).copied().unwrap_or(exn.into()) {
                Atom::Var(constructor) if self.constructors.contains_key(&constructor) => node.raised.push(constructor),
                // What a handler passes on is accounted for with the call that it protects.
                Atom::Var(_) => node.raises_unknown |= self.caught.get(&exn) != Some(&self.current),
                _ => {}
            }
        }
        let is_loop = u32::from(matches!(block.exit, Exit::Loop(_)));
        self.repetitions += is_loop;
        self.walk_exit(&block.exit);
        self.repetitions -= is_loop;
    }
}
