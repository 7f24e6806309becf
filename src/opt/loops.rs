//! Turns a function's tail calls of itself into a loop, and also those that only a constructor follows.
//!
//! For `f x :: map f xs`, the loop makes the cell at once with a hole for its tail, which the next turn fills in
//! (tail recursion modulo cons: Friedman and Wise, 1975).

use crate::mid::{Atom, Block, Builder, Call, CallKind, Effect, Emit, Exit, Fun, Label, Loop, Op, Rewrite, Stmt, Var};

const HOLE: Atom = Atom::Bool(false);

/// The function with a loop for its body, unless it has no such call.
pub fn introduce<'m>(fun: &Fun<'m>, out: &mut Builder<'m>) -> Option<Fun<'m>> {
    let (mut has_tail_call, mut hole) = (false, None);
    fun.body.for_each_block(&mut |block| {
        has_tail_call |= self_tail_call(fun, block).is_some();
        hole = hole.max(constructor_call(fun, block).map(|site| site.hole));
    });
    if !has_tail_call && hole.is_none() {
        return None;
    }
    let (label, params) = (out.store.label(), out.store.copies_of(fun.params));
    let body = out.block(|out| {
        let filling = hole.map(|hole| Filling { hole, first: out.op(Op::Cell, &[HOLE]), last: out.store.temp() });
        let looped_params = out.store.slice(&[fun.params, filling.map(|filling| filling.last).as_slice()].concat());
        let args = out.store.slice(&[out.store.atoms(params), filling.map(|_| HOLE).as_slice()].concat());
        let body = Looper { fun, label, filling, out }.rewrite(&fun.body);
        Exit::Loop(out.store.arena.alloc(Loop { label, params: looped_params, args, body, step: 0 }))
    });
    Some(Fun { params, body, ..*fun })
}

fn is_self_call(fun: &Fun<'_>, call: &Call<'_>) -> bool {
    call.callee == Atom::Var(fun.var) && call.kind == CallKind::Plain
}

fn self_tail_call<'m>(fun: &Fun<'m>, block: &Block<'m>) -> Option<&'m Call<'m>> {
    block.tail_call(fun.ret).filter(|call| is_self_call(fun, call))
}

/// A block that ends by calling the function and returning the result inside new records.
struct ConstructorCall<'m> {
    /// The call's position in the block.
    index: usize,
    call: Call<'m>,
    /// The record that holds the result, and where.
    holder: Var,
    hole: u32,
    returned: Atom,
}

fn constructor_call<'m>(fun: &Fun<'m>, block: &Block<'m>) -> Option<ConstructorCall<'m>> {
    let Exit::Jump(label, &[returned]) = block.exit else { return None };
    let is_pure = |stmt: &Stmt<'_>| matches!(stmt, Stmt::Let(binding) if binding.op.effect() == Effect::Pure);
    let index = block.stmts.iter().rposition(|stmt| !is_pure(stmt)).filter(|_| label == fun.ret)?;
    let Stmt::Call(call @ Call { results: &[result], .. }) = block.stmts[index] else { return None };
    let (mut unfinished, mut holder) = (vec![Atom::Var(result)], None);
    for stmt in &block.stmts[index + 1..] {
        let Stmt::Let(binding) = stmt else { return None };
        let mut uses = binding.args.iter().enumerate().filter(|(_, arg)| unfinished.contains(arg));
        match (uses.next(), uses.next()) {
            (None, _) => continue,
            (Some((position, arg)), None) if binding.op == Op::Record && Some(arg) == unfinished.last() => {
                holder.get_or_insert((binding.var, position as u32));
            }
            _ => return None,
        }
        unfinished.push(binding.var.into());
    }
    let (holder, hole) = holder.filter(|_| is_self_call(fun, &call) && unfinished.last() == Some(&returned))?;
    Some(ConstructorCall { index, call, holder, hole, returned })
}

#[derive(Clone, Copy)]
struct Filling {
    hole: u32,
    /// A cell for the function's result.
    first: Atom,
    /// The record with the hole, or `false` before there is one.
    last: Var,
}

struct Looper<'a, 'm> {
    fun: &'a Fun<'m>,
    label: Label,
    filling: Option<Filling>,
    out: &'a mut Builder<'m>,
}

impl<'m> Emit<'m> for Looper<'_, 'm> {
    fn builder(&mut self) -> &mut Builder<'m> {
        self.out
    }
}

impl<'m> Rewrite<'m> for Looper<'_, 'm> {
    fn rewrite_fun(&mut self, fun: &'m Fun<'m>) -> Fun<'m> {
        *fun
    }

    fn rewrite_contents(&mut self, block: &Block<'m>) -> Exit<'m> {
        let ret = self.fun.ret;
        let tail_call = block.tail_call(ret);
        let before_call = || &block.stmts[..block.stmts.len() - 1];
        if let Some(call) = self_tail_call(self.fun, block) {
            before_call().iter().for_each(|stmt| self.rewrite_stmt(stmt));
            let last = self.filling.map(|filling| Atom::Var(filling.last));
            return self.jump(self.label, &[call.args, last.as_slice()].concat());
        }
        let (Some(filling), Exit::Jump(label, &[value])) = (self.filling, block.exit) else {
            return self.copy_contents(block);
        };
        if label != ret {
            return self.copy_contents(block);
        }
        if let Some(site) = constructor_call(self.fun, block).filter(|site| site.hole == filling.hole) {
            return self.extend(block, &site, filling);
        }
        let stmts = if tail_call.is_some() { before_call() } else { block.stmts };
        stmts.iter().for_each(|stmt| self.rewrite_stmt(stmt));
        let finish = |this: &mut Self| {
            let first = this.op(Op::Load(0), &[filling.first]);
            this.jump(ret, &[first])
        };
        if value == HOLE {
            return finish(self);
        }
        // A tail call stays one until there is a hole to fill.
        let result = |this: &mut Self| match tail_call {
            Some(call) => this.call(call.kind, call.callee, call.args, 1, call.site)[0],
            None => value,
        };
        let fill_and_finish = |this: &mut Self| {
            let result = result(this);
            this.op(Op::Store(filling.hole), &[filling.last.into(), result]);
            finish(this)
        };
        self.branch(filling.last.into(), fill_and_finish, |this| {
            let result = result(this);
            this.jump(ret, &[result])
        })
    }
}

impl<'m> Looper<'_, 'm> {
    fn extend(&mut self, block: &Block<'m>, site: &ConstructorCall<'m>, filling: Filling) -> Exit<'m> {
        for (index, stmt) in block.stmts.iter().enumerate() {
            match *stmt {
                _ if index == site.index => {}
                Stmt::Let(mut binding) if binding.var == site.holder => {
                    let args = self.out.store.arena.alloc_slice_copy(binding.args);
                    args[site.hole as usize] = HOLE;
                    (binding.op, binding.args) = (Op::Cell, args);
                    self.push(Stmt::Let(binding));
                }
                _ => self.rewrite_stmt(stmt),
            }
        }
        self.join(0, |this, next| {
            let store = |op, cell| {
                move |this: &mut Self| {
                    this.op(op, &[cell, site.returned]);
                    Exit::Jump(next, &[])
                }
            };
            this.branch(
                filling.last.into(),
                store(Op::Store(site.hole), filling.last.into()),
                store(Op::Store(0), filling.first),
            )
        });
        self.jump(self.label, &[site.call.args, &[site.holder.into()]].concat())
    }
}
