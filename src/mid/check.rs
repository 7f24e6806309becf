//! Checks that a program is well formed: unique binders, scopes, and the counts of operands, arguments and results.

use super::{Atom, Block, CallKind, Exit, Fun, Label, Program, Stmt, Var, Visit};
use crate::base::IdVec;

pub fn check(program: &Program<'_>) -> Result<(), String> {
    let mut checker = Checker {
        vars: IdVec::filled(Status::Unbound, program.store.vars.len()),
        labels: IdVec::filled(Status::Unbound, program.store.labels.len()),
        signatures: IdVec::filled(None, program.store.vars.len()),
        scope: Vec::new(),
        function: 0,
        fault: None,
    };
    checker.function(&program.main);
    checker.fault.map_or(Ok(()), Err)
}

#[derive(Clone, Copy, PartialEq)]
enum Status<T> {
    Unbound,
    InScope(T),
    Closed,
}

struct Checker {
    vars: IdVec<Var, Status<()>>,
    /// A label's function, by depth, and its number of parameters.
    labels: IdVec<Label, Status<(usize, usize)>>,
    /// A known function's numbers of parameters and results.
    signatures: IdVec<Var, Option<(usize, usize)>>,
    scope: Vec<Var>,
    function: usize,
    fault: Option<String>,
}

impl Checker {
    fn require(&mut self, holds: bool, fault: impl FnOnce() -> String) {
        if !holds && self.fault.is_none() {
            self.fault = Some(fault());
        }
    }

    fn scoped(&mut self, inside: impl FnOnce(&mut Self)) {
        let start = self.scope.len();
        inside(self);
        for var in self.scope.drain(start..) {
            self.vars[var] = Status::Closed;
        }
    }

    fn with_label(&mut self, label: Label, params: usize, inside: impl FnOnce(&mut Self)) {
        self.require(self.labels[label] == Status::Unbound, || format!("{label:?} is bound twice"));
        self.labels[label] = Status::InScope((self.function, params));
        self.scoped(inside);
        self.labels[label] = Status::Closed;
    }

    fn function(&mut self, fun: &Fun<'_>) {
        self.function += 1;
        self.with_label(fun.ret, fun.results as usize, |this| this.walk_fun(fun));
        self.function -= 1;
    }
}

impl<'m> Visit<'m> for Checker {
    fn bind(&mut self, var: Var) {
        self.require(self.vars[var] == Status::Unbound, || format!("{var:?} is bound twice"));
        self.vars[var] = Status::InScope(());
        self.scope.push(var);
    }

    fn read(&mut self, var: Var) {
        self.require(self.vars[var] == Status::InScope(()), || format!("{var:?} is not in scope"));
    }

    fn fun(&mut self, fun: &'m Fun<'m>) {
        self.function(fun);
    }

    fn block(&mut self, block: &Block<'m>) {
        self.scoped(|this| this.walk_block(block));
    }

    fn stmt(&mut self, stmt: &'m Stmt<'m>) {
        match *stmt {
            Stmt::Let(binding) => {
                let fits = binding.op.arity().is_none_or(|arity| arity == binding.args.len());
                self.require(fits, || format!("wrong number of operands in {binding:?}"));
            }
            Stmt::Call(call) => {
                if let Some((params, results)) = call.callee.var().and_then(|callee| self.signatures[callee]) {
                    let results = match call.kind {
                        CallKind::Protected => results.max(1) + 1,
                        CallKind::Fallible => results + 1,
                        _ => results,
                    };
                    let fits = (call.args.len(), call.results.len()) == (params, results);
                    self.require(fits, || format!("wrong number of arguments or results in {call:?}"));
                }
                let fits = matches!(call.kind, CallKind::Foreign(_))
                    || matches!(call.kind, CallKind::Runtime { .. }) == matches!(call.callee, Atom::Runtime(_));
                self.require(fits, || format!("wrong kind of callee in {call:?}"));
            }
            Stmt::Funs(funs) => {
                for fun in funs {
                    self.signatures[fun.var] = Some((fun.params.len(), fun.results as usize));
                }
            }
            Stmt::Join { label, params, body } => {
                self.with_label(label, params.len(), |this| this.block(body));
                return self.bind_all(params);
            }
        }
        self.walk_stmt(stmt);
    }

    fn exit(&mut self, exit: &Exit<'m>) {
        match *exit {
            Exit::Jump(label, args) => {
                let fits = self.labels[label] == Status::InScope((self.function, args.len()));
                self.require(fits, || format!("{label:?} is not in scope with {} parameters", args.len()));
            }
            Exit::Switch(switch) => {
                let fits = switch.blocks.len() == switch.cases.len() + 1;
                self.require(fits, || format!("the switch on {:?} needs a block for each case", switch.scrutinee));
            }
            Exit::Loop(looped) => {
                let fits = looped.args.len() == looped.params.len();
                self.require(fits, || format!("{:?} starts with the wrong number of values", looped.label));
                return self.with_label(looped.label, looped.params.len(), |this| this.walk_exit(exit));
            }
            Exit::If(..) | Exit::Raise(..) => {}
        }
        self.walk_exit(exit);
    }
}
