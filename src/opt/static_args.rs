//! The static argument transformation (Santos, 1995), by which a recursive function is specialised.
//!
//! ```text
//! fun fold (f, a, t) = ... fold (f, b, l) ...   =>   fun fold (f, a, t) = let fun go (a, t) = ... go (b, l) ...
//!                                                                         in go (a, t) end
//! ```
//!
//! The wrapper is not recursive, so it can be inlined where `f` is known.

use crate::mid::{Atom, Builder, Call, CallKind, Emit, Exit, Fun, Rewrite, Stmt, Var, Visit};

/// A wrapper that keeps the `wanted` parameters that never change, if there are any. It shares the binders of `fun`.
pub fn wrapper<'m>(fun: &Fun<'m>, wanted: &[bool], out: &mut Builder<'m>) -> Option<&'m Fun<'m>> {
    let mut survey = Survey { fun, fixed: wanted.to_vec(), other_uses: 0 };
    survey.block(&fun.body);
    if survey.other_uses > 0 || !survey.fixed.contains(&true) {
        return None;
    }
    let mut rewriter = Rewriter { old: fun.var, new: out.store.copy_of(fun.var), fixed: &survey.fixed, out };
    let body = rewriter.rewrite(&fun.body);
    let inner = Fun { var: rewriter.new, params: rewriter.changing(fun.params), body, ..*fun };
    let own_param = |(&param, &fixed): (&Var, &bool)| if fixed { param } else { rewriter.store().copy_of(param) };
    let params: Vec<Var> = fun.params.iter().zip(&survey.fixed).map(own_param).collect();
    let args = rewriter.out.store.atoms(rewriter.changing(&params));
    let ret = out.store.label();
    let body = out.block(|out| {
        out.push(Stmt::Funs(out.store.slice(&[inner])));
        Exit::Jump(ret, out.call(CallKind::Plain, inner.var.into(), args, fun.results as usize, None))
    });
    let var = out.store.copy_of(fun.var);
    Some(out.store.arena.alloc(Fun { var, params: out.store.slice(&params), ret, body, ..*fun }))
}

struct Survey<'a, 'm> {
    fun: &'a Fun<'m>,
    fixed: Vec<bool>,
    /// The uses of the function other than as a callee.
    other_uses: i32,
}

impl<'m> Visit<'m> for Survey<'_, 'm> {
    fn read(&mut self, var: Var) {
        self.other_uses += i32::from(var == self.fun.var);
    }

    fn stmt(&mut self, stmt: &'m Stmt<'m>) {
        if let Stmt::Call(call) = stmt
            && call.callee == Atom::Var(self.fun.var)
        {
            self.other_uses -= 1;
            for ((fixed, &param), &arg) in self.fixed.iter_mut().zip(self.fun.params).zip(call.args) {
                *fixed &= arg == Atom::Var(param);
            }
        }
        self.walk_stmt(stmt);
    }
}

struct Rewriter<'a, 'm> {
    old: Var,
    new: Var,
    fixed: &'a [bool],
    out: &'a mut Builder<'m>,
}

impl<'m> Emit<'m> for Rewriter<'_, 'm> {
    fn builder(&mut self) -> &mut Builder<'m> {
        self.out
    }
}

impl<'m> Rewrite<'m> for Rewriter<'_, 'm> {
    fn rewrite_stmt(&mut self, stmt: &'m Stmt<'m>) {
        match *stmt {
            Stmt::Call(call) if call.callee == Atom::Var(self.old) => {
                self.push(Stmt::Call(Call { callee: self.new.into(), args: self.changing(call.args), ..call }));
            }
            _ => self.copy_stmt(stmt),
        }
    }
}

impl<'m> Rewriter<'_, 'm> {
    fn changing<T: Copy>(&self, items: &[T]) -> &'m [T] {
        let kept = items.iter().zip(self.fixed).filter(|(_, fixed)| !**fixed).map(|(&item, _)| item);
        self.out.store.slice(&kept.collect::<Vec<T>>())
    }
}
