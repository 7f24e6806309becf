//! Reading a program in order of evaluation.

use super::{Atom, Block, Call, Exit, Fun, Label, Let, Stmt, Var};
use crate::base::prefetch;

/// Where a walk will be soon, in bytes. An arena is filled downwards.
const AHEAD: isize = -2048;

/// Each method's default goes on into the parts; one that is overridden can do so with its `walk_` twin.
pub trait Visit<'m> {
    fn bind(&mut self, _var: Var) {}

    fn read(&mut self, _var: Var) {}

    fn fun(&mut self, fun: &'m Fun<'m>) {
        self.walk_fun(fun);
    }

    fn block(&mut self, block: &Block<'m>) {
        self.walk_block(block);
    }

    fn stmt(&mut self, stmt: &'m Stmt<'m>) {
        self.walk_stmt(stmt);
    }

    fn exit(&mut self, exit: &Exit<'m>) {
        self.walk_exit(exit);
    }

    fn read_all(&mut self, atoms: &[Atom]) {
        for atom in atoms {
            if let Atom::Var(var) = *atom {
                self.read(var);
            }
        }
    }

    fn bind_all(&mut self, vars: &[Var]) {
        vars.iter().for_each(|&var| self.bind(var));
    }

    fn walk_fun(&mut self, fun: &Fun<'m>) {
        self.bind_all(fun.params);
        self.block(&fun.body);
    }

    fn walk_block(&mut self, block: &Block<'m>) {
        block.in_order().for_each(|stmt| self.stmt(stmt));
        self.exit(&block.exit);
    }

    fn walk_stmt(&mut self, stmt: &Stmt<'m>) {
        match *stmt {
            Stmt::Let(binding) => {
                self.read_all(binding.args);
                self.bind(binding.var);
            }
            Stmt::Call(call) => {
                self.read_all(&[call.callee]);
                self.read_all(call.args);
                self.bind_all(call.results);
            }
            Stmt::Funs(funs) => {
                funs.iter().for_each(|fun| self.bind(fun.var));
                funs.iter().for_each(|fun| self.fun(fun));
            }
            Stmt::Join { params, body, .. } => {
                self.block(body);
                self.bind_all(params);
            }
        }
    }

    fn walk_exit(&mut self, exit: &Exit<'m>) {
        self.read_all(exit.atoms());
        if let Exit::Loop(looped) = exit {
            self.bind_all(looped.params);
        }
        exit.blocks().iter().for_each(|block| self.block(block));
    }
}

impl<'m> Block<'m> {
    /// The statements, for a walk of the whole program.
    pub fn in_order(&self) -> impl ExactSizeIterator<Item = &'m Stmt<'m>> + use<'m> {
        self.prefetched(AHEAD)
    }

    /// The statements with their positions, for a walk of the whole program from its end.
    pub fn in_reverse(&self) -> impl Iterator<Item = (usize, &'m Stmt<'m>)> + use<'m> {
        (0..self.stmts.len()).rev().zip(self.prefetched(-AHEAD).rev())
    }

    fn prefetched(&self, offset: isize) -> impl DoubleEndedIterator<Item = &'m Stmt<'m>> + ExactSizeIterator + use<'m> {
        match self.exit {
            Exit::Jump(_, args) => prefetch(args, offset, 2),
            Exit::If(_, blocks) => prefetch(blocks, offset, 3),
            _ => {}
        }
        self.stmts.iter().inspect(move |&stmt| {
            prefetch(stmt, offset, 3);
            // Operands may be shared with an earlier version of the program, and so lie elsewhere.
            if let Stmt::Let(Let { args, .. }) | Stmt::Call(Call { args, .. }) = *stmt {
                prefetch(args, offset, 4);
            }
        })
    }

    /// Calls `action` for each use of a variable, in inner functions too.
    pub fn for_each_read(&self, action: impl FnMut(Var)) {
        struct Reads<F>(F);
        impl<F: FnMut(Var)> Visit<'_> for Reads<F> {
            fn read(&mut self, var: Var) {
                self.0(var);
            }
        }
        Reads(action).block(self);
    }

    pub fn jumps_to(&self, label: Label) -> bool {
        let mut found = false;
        self.for_each_block(&mut |block| found |= matches!(block.exit, Exit::Jump(to, _) if to == label));
        found
    }

    /// Calls `action` for this block and each one inside it, except in inner functions.
    pub fn for_each_block(&self, action: &mut impl FnMut(&Block<'m>)) {
        action(self);
        for stmt in self.stmts {
            if let Stmt::Join { body, .. } = stmt {
                body.for_each_block(action);
            }
        }
        self.exit.blocks().iter().for_each(|block| block.for_each_block(action));
    }
}
