//! Copying a program with changes.

use super::{Atom, Block, Call, Emit, Exit, Fun, Let, Stmt};

/// Each `rewrite` method copies by default; one that is overridden can fall back on its `copy` twin.
pub trait Rewrite<'m>: Emit<'m> {
    fn rewrite_atom(&mut self, atom: Atom) -> Atom {
        atom
    }

    fn rewrite_fun(&mut self, fun: &'m Fun<'m>) -> Fun<'m> {
        Fun { body: self.rewrite(&fun.body), ..*fun }
    }

    /// Emits a block's statements into the one being built, and gives its exit.
    fn rewrite_contents(&mut self, block: &Block<'m>) -> Exit<'m> {
        self.copy_contents(block)
    }

    fn rewrite_stmt(&mut self, stmt: &'m Stmt<'m>) {
        self.copy_stmt(stmt);
    }

    fn rewrite_exit(&mut self, exit: Exit<'m>) -> Exit<'m> {
        self.copy_exit(exit)
    }

    fn rewrite(&mut self, block: &Block<'m>) -> Block<'m> {
        self.block(|this| this.rewrite_contents(block))
    }

    fn rewrite_atoms(&mut self, atoms: &'m [Atom]) -> &'m [Atom] {
        let mut changed: Option<&'m mut [Atom]> = None;
        for (position, &atom) in atoms.iter().enumerate() {
            let new = self.rewrite_atom(atom);
            if new != atom {
                changed.get_or_insert_with(|| self.store().arena.alloc_slice_copy(atoms))[position] = new;
            }
        }
        changed.map_or(atoms, |changed| changed)
    }

    fn copy_contents(&mut self, block: &Block<'m>) -> Exit<'m> {
        block.stmts.iter().for_each(|stmt| self.rewrite_stmt(stmt));
        self.rewrite_exit(block.exit)
    }

    fn copy_stmt(&mut self, stmt: &Stmt<'m>) {
        match *stmt {
            Stmt::Let(binding) => {
                let args = self.rewrite_atoms(binding.args);
                self.push(Stmt::Let(Let { args, ..binding }));
            }
            Stmt::Call(call) => {
                let (callee, args) = (self.rewrite_atom(call.callee), self.rewrite_atoms(call.args));
                self.push(Stmt::Call(Call { callee, args, ..call }));
            }
            Stmt::Funs(funs) => {
                let arena = self.store().arena;
                let funs = arena.alloc_slice_fill_iter(funs.iter().map(|fun| self.rewrite_fun(fun)));
                self.push(Stmt::Funs(funs));
            }
            Stmt::Join { label, params, body } => {
                let body = self.rewrite(body);
                self.push_join(label, params, body);
            }
        }
    }

    fn copy_exit(&mut self, exit: Exit<'m>) -> Exit<'m> {
        if let Exit::Jump(label, args) = exit {
            return Exit::Jump(label, self.rewrite_atoms(args));
        }
        let atoms: smallvec::SmallVec<[Atom; 4]> = exit.atoms().iter().map(|&atom| self.rewrite_atom(atom)).collect();
        let blocks: smallvec::SmallVec<[Block<'m>; 4]> =
            exit.blocks().iter().map(|block| self.rewrite(block)).collect();
        exit.with(self.store(), &atoms, &blocks)
    }
}
