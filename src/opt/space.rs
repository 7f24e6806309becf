//! Keeps a waiting frame from holding dead data.
//!
//! A Lua local stays alive to the end of its scope. Before a call that may recurse deeply, this pass empties the dead
//! locals that may hold much, and before any loop or long call those that an earlier one has built. A lazy stream is
//! worse: its head keeps every cell that a callee or a loop goes on to force. So a dead stream is emptied before any
//! loop, or long call that could force it, even one that it is passed to.

use rustc_hash::FxHashMap;

use crate::base::IdVec;
use crate::mid::{
    Atom, Block, Builder, Call, CallGraph, Emit, Exit, Fun, Holds, Label, Loop, Op, Program, Rewrite, Stmt, Var,
    VarInfo, Visit,
};

/// Only so many of the latest variables are considered at each call, which keeps the pass linear.
const MOST_CONSIDERED: usize = 24;
const MOST_BRANCHES_SKIPPED: usize = 8;

pub fn run(mut program: Program<'_>) -> Program<'_> {
    let mut timeline = Timeline {
        vars: &mut program.store.vars,
        reads: Vec::new(),
        branch_ends: Vec::new(),
        time: 0,
        streams: FxHashMap::default(),
        oldest_stream: u32::MAX,
    };
    timeline.block(&program.main.body);
    let Timeline { mut reads, branch_ends, .. } = timeline;
    reads.sort_unstable();
    let mut releaser = Releaser {
        graph: CallGraph::of(&program),
        reads,
        branch_ends,
        branches: 0,
        time: 0,
        skipped: Vec::new(),
        held: Vec::new(),
        first_local: 0,
        long_runs: 0,
        released: IdVec::filled(false, program.store.vars.len()),
        release_log: Vec::new(),
        function: (program.main.var, program.main.ret),
        out: Builder::new(program.store),
    };
    let main = Fun { body: releaser.rewrite(&program.main.body), ..program.main };
    Program { store: releaser.out.store, main }
}

/// Numbers statements and exits in order.
struct Timeline<'a> {
    vars: &'a mut IdVec<Var, VarInfo>,
    /// When each growing variable was bound, and the earliest such time of those that the open function reads.
    streams: FxHashMap<Var, u32>,
    oldest_stream: u32,
    reads: Vec<(Var, u32)>,
    /// For each choice, in order, the time at which each block ends.
    branch_ends: Vec<u32>,
    time: u32,
}

impl<'m> Visit<'m> for Timeline<'_> {
    fn bind(&mut self, var: Var) {
        if self.vars[var].holds == Holds::Growing {
            self.streams.insert(var, self.time);
        }
    }

    fn read(&mut self, var: Var) {
        if self.vars[var].holds != Holds::Little {
            self.reads.push((var, self.time));
            self.oldest_stream = self.oldest_stream.min(self.streams.get(&var).copied().unwrap_or(u32::MAX));
        }
    }

    /// A closure holds what it captures.
    fn fun(&mut self, fun: &'m Fun<'m>) {
        let (start, outer) = (self.time, std::mem::replace(&mut self.oldest_stream, u32::MAX));
        self.walk_fun(fun);
        if self.oldest_stream < start {
            self.vars[fun.var].holds = Holds::Growing;
            self.bind(fun.var);
        }
        self.oldest_stream = self.oldest_stream.min(outer);
    }

    fn stmt(&mut self, stmt: &'m Stmt<'m>) {
        self.time += 1;
        self.walk_stmt(stmt);
    }

    fn exit(&mut self, exit: &Exit<'m>) {
        self.time += 1;
        self.read_all(exit.atoms());
        if matches!(exit, Exit::If(..) | Exit::Switch(_)) {
            let first = self.branch_ends.len();
            self.branch_ends.resize(first + exit.blocks().len(), 0);
            for (position, block) in exit.blocks().iter().enumerate() {
                self.block(block);
                self.branch_ends[first + position] = self.time;
            }
        } else {
            exit.blocks().iter().for_each(|block| self.block(block));
        }
    }
}

#[derive(Clone, Copy)]
struct Held {
    var: Var,
    source: Source,
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    /// Passed in, or loaded from something else.
    Given,
    Made,
    /// By a loop or a long call, beside which it costs nothing to empty.
    Built,
}

struct Releaser<'m> {
    out: Builder<'m>,
    graph: CallGraph,
    reads: Vec<(Var, u32)>,
    branch_ends: Vec<u32>,
    /// How many of them belong to the choices so far.
    branches: usize,
    time: u32,
    /// The times of the branches that follow the open ones, and so will not run: after the first, up to the second.
    skipped: Vec<(u32, u32)>,
    held: Vec<Held>,
    /// Earlier entries of `held` belong to an outer function, or outlive the turns of a loop.
    first_local: usize,
    /// Counts loops and long calls.
    long_runs: u32,
    released: IdVec<Var, bool>,
    release_log: Vec<Var>,
    function: (Var, Label),
}

impl<'m> Emit<'m> for Releaser<'m> {
    fn builder(&mut self) -> &mut Builder<'m> {
        &mut self.out
    }
}

impl<'m> Releaser<'m> {
    fn holds(&self, var: Var) -> Holds {
        self.out.store.vars[var].holds
    }

    fn hold(&mut self, vars: &[Var], source: Source) {
        let holding = vars.iter().filter(|&&var| self.out.store.vars[var].holds != Holds::Little);
        self.held.extend(holding.map(|&var| Held { var, source }));
    }

    fn is_dead(&self, var: Var) -> bool {
        let mut after = self.time;
        for _ in 0..MOST_BRANCHES_SKIPPED {
            let next = self.reads.get(self.reads.partition_point(|&read| read <= (var, after)));
            let Some(&(_, time)) = next.filter(|read| read.0 == var) else { return true };
            // Inner branches come later in `skipped`, and earlier in time.
            match self.skipped.get(self.skipped.partition_point(|&(start, _)| start >= time)) {
                Some(&(_, end)) if time <= end => after = end,
                _ => return false,
            }
        }
        false
    }

    /// Releases the dead variables that are `wanted`, and gives `args` with such ones passed through `passing`.
    fn release(&mut self, args: &'m [Atom], passing: Option<Op>, wanted: impl Fn(&Self, Held) -> bool) -> &'m [Atom] {
        let mut args = args;
        for position in self.first_local.max(self.held.len().saturating_sub(MOST_CONSIDERED))..self.held.len() {
            let held @ Held { var, .. } = self.held[position];
            if self.released[var] || !wanted(self, held) || !self.is_dead(var) {
                continue;
            }
            let mut positions = (0..args.len()).filter(|&position| args[position] == Atom::Var(var));
            match (positions.next(), positions.next(), passing) {
                (None, ..) => drop(self.op(Op::Release, &[var.into()])),
                (Some(position), None, Some(op)) if op == Op::Move || self.holds(var) == Holds::Growing => {
                    let passed = self.out.store.arena.alloc_slice_copy(args);
                    passed[position] = self.op(op, &[var.into()]);
                    args = passed;
                }
                _ => continue,
            }
            self.released[var] = true;
            self.release_log.push(var);
        }
        args
    }

    fn call(&mut self, call: Call<'m>) {
        let (deep, recursive) =
            (self.graph.is_deep(call.callee), self.graph.is_recursive_call(self.function.0, call.callee));
        if !self.graph.may_run_long(call.callee) {
            return self.push(Stmt::Call(call));
        }
        self.long_runs += 1;
        // A recursion that is handed a stream at each level would pay for it at each level.
        let grows = self.graph.may_link_data(call.callee);
        let passing = (grows && !self.graph.is_known_recursion(self.function.0, call.callee)).then_some(Op::HandOver);
        // The operands of an inner call are still needed when the outer one is written.
        let is_outer = match self.out.stmts.last() {
            Some(&Stmt::Call(Call { results: &[inner], .. })) => call.args.contains(&inner.into()),
            _ => false,
        };
        let args = self.release(call.args, passing, |this, held| {
            // The callee's own frame holds it.
            call.callee != held.var.into()
                && (grows && this.holds(held.var) == Holds::Growing
                    || held.source == Source::Built && (deep || !is_outer)
                    || deep && (recursive || held.source == Source::Made))
        });
        self.push(Stmt::Call(Call { args, ..call }));
    }

    fn repeated<T>(&mut self, params: &[Var], inside: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.first_local, self.held.len());
        self.hold(params, Source::Given);
        let result = inside(self);
        self.held.truncate(self.first_local);
        self.first_local = outer;
        result
    }
}

impl<'m> Rewrite<'m> for Releaser<'m> {
    fn rewrite_fun(&mut self, fun: &'m Fun<'m>) -> Fun<'m> {
        let outer = std::mem::replace(&mut self.function, (fun.var, fun.ret));
        let body = self.repeated(fun.params, |this| this.rewrite(&fun.body));
        self.function = outer;
        Fun { body, ..*fun }
    }

    fn rewrite_contents(&mut self, block: &Block<'m>) -> Exit<'m> {
        let (held, logged) = (self.held.len(), self.release_log.len());
        let tail_call = block.tail_call(self.function.1).map(|_| block.stmts.len() - 1);
        for (index, stmt) in block.in_order().enumerate() {
            self.time += 1;
            let long_runs = self.long_runs;
            match *stmt {
                Stmt::Call(call) if call.callee.var().is_some() && Some(index) != tail_call => {
                    self.call(call);
                }
                _ => self.copy_stmt(stmt),
            }
            match *stmt {
                Stmt::Let(binding) => {
                    let made_here =
                        matches!(binding.op, Op::Record | Op::Cell | Op::NewArray | Op::VectorOf | Op::Concat);
                    self.hold(&[binding.var], if made_here { Source::Made } else { Source::Given });
                }
                Stmt::Call(Call { results: vars, .. }) | Stmt::Join { params: vars, .. } => {
                    self.hold(vars, if self.long_runs > long_runs { Source::Built } else { Source::Made });
                }
                // One of a group stays, since the others may call it.
                Stmt::Funs([fun]) => self.hold(&[fun.var], Source::Made),
                Stmt::Funs(_) => {}
            }
        }
        let exit = self.rewrite_exit(block.exit);
        self.held.truncate(held);
        self.release_log.drain(logged..).for_each(|var| self.released[var] = false);
        exit
    }

    fn rewrite_exit(&mut self, exit: Exit<'m>) -> Exit<'m> {
        self.time += 1;
        match exit {
            Exit::Jump(..) | Exit::Raise(..) => exit,
            Exit::Loop(looped) => {
                self.long_runs += 1;
                let is_start = |var: Var| looped.args.contains(&var.into());
                let args = self.release(looped.args, Some(Op::Move), |this, held| {
                    this.holds(held.var) == Holds::Growing || held.source == Source::Built || is_start(held.var)
                });
                // Lua does not let a `for` loop's counter be assigned.
                let params = &looped.params[usize::from(looped.step != 0)..];
                let body = self.repeated(params, |this| this.rewrite(&looped.body));
                Exit::Loop(self.out.store.arena.alloc(Loop { args, body, ..*looped }))
            }
            Exit::If(..) | Exit::Switch(_) => {
                let first = self.branches;
                self.branches += exit.blocks().len();
                let last = self.branch_ends[self.branches - 1];
                self.copy_exit_with(exit, |this, position, block| {
                    this.skipped.push((this.branch_ends[first + position], last));
                    let block = this.rewrite(block);
                    this.skipped.pop();
                    block
                })
            }
        }
    }
}
