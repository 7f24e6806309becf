//! Where values are passed: the parameters of labels, and the parameters and results of functions.

use crate::base::IdVec;
use crate::mid::{Atom, Call, CallKind, Exit, Fun, Label, Program, Stmt, Store, Var, Visit};

pub struct Ports<'m> {
    /// A function's results have variables here that the program does not bind.
    labels: IdVec<Label, &'m [Var]>,
    /// The functions whose every use is as the callee of a plain call.
    closed: IdVec<Var, Option<&'m Fun<'m>>>,
}

impl<'m> Ports<'m> {
    pub fn of(program: &mut Program<'m>) -> Self {
        let store = &mut program.store;
        let ports =
            Ports { labels: IdVec::filled(&[][..], store.labels.len()), closed: IdVec::filled(None, store.vars.len()) };
        let mut survey = Survey { ports, store };
        survey.ports.labels[program.main.ret] = survey.store.temps(program.main.results as usize);
        survey.block(&program.main.body);
        survey.ports
    }

    pub fn of_label(&self, label: Label) -> &'m [Var] {
        self.labels[label]
    }

    /// The function, if all its callers are known.
    pub fn closed(&self, function: Atom) -> Option<&'m Fun<'m>> {
        *self.closed.get(function.var()?)?
    }
}

struct Survey<'a, 'm> {
    ports: Ports<'m>,
    store: &'a mut Store<'m>,
}

impl<'m> Visit<'m> for Survey<'_, 'm> {
    fn read(&mut self, var: Var) {
        self.ports.closed[var] = None;
    }

    fn stmt(&mut self, stmt: &'m Stmt<'m>) {
        match *stmt {
            Stmt::Call(Call { kind: CallKind::Plain, callee, args, results, .. })
                if let Some(fun) = self.ports.closed(callee)
                    // Code that cannot be reached may pair any callee with any call.
                    && (fun.params.len(), fun.results as usize) == (args.len(), results.len()) =>
            {
                return self.read_all(args);
            }
            Stmt::Funs(funs) => {
                for fun in funs {
                    self.ports.closed[fun.var] = Some(fun);
                    self.ports.labels[fun.ret] = self.store.temps(fun.results as usize);
                }
            }
            Stmt::Join { label, params, .. } => self.ports.labels[label] = params,
            _ => {}
        }
        self.walk_stmt(stmt);
    }

    fn exit(&mut self, exit: &Exit<'m>) {
        if let Exit::Loop(looped) = exit {
            self.ports.labels[looped.label] = looped.params;
        }
        self.walk_exit(exit);
    }
}
