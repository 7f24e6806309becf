//! Loops, as `while` or as a numeric `for`.

use super::control::{Target, opposite};
use super::{Generator, Place, binary};
use crate::lua::ast::{self, BinaryOp, Exp, For, Local, Stmt};
use crate::mid::{self, Atom, Block, Exit, Label, Loop, Var};

impl<'m> Generator<'_, 'm> {
    pub(super) fn repeat(&mut self, looped: &Loop<'m>, next: Option<Label>) -> bool {
        if looped.step != 0 {
            return self.count(looped, next);
        }
        let locals = self.start_loop(looped.label, looped.params, looped.args);
        let outer_broken = next.map(|next| std::mem::take(&mut self.targets[next].broken_to));
        let mut body = self.loop_body(looped.label, looped.params, locals, &looped.body, next);
        let broken = next
            .zip(outer_broken)
            .is_some_and(|(next, outer)| std::mem::replace(&mut self.targets[next].broken_to, outer));
        let mut condition = Exp::Bool(true);
        if let Some(Stmt::If(arms, otherwise)) = body.first_mut()
            && let ([(_, leaving)], []) = (&arms[..], &otherwise[..])
            && let [Stmt::Break] = leaving[..]
        {
            condition = opposite(arms.remove(0).0);
            body.remove(0);
        }
        self.out.push(Stmt::While(condition, body));
        broken
    }

    /// Gives each parameter a local: that of its first value, if nothing else uses it.
    fn start_loop(&mut self, label: Label, params: &[Var], args: &[Atom]) -> &'m [Local] {
        let reusable = |arg: Atom| match arg.var().map(|var| (self.places[var], self.uses.is_single(var))) {
            Some((Place::Local(local), true)) => Some(local),
            _ => None,
        };
        let reused: Vec<Option<Local>> = args.iter().map(|&arg| reusable(arg)).collect();
        let own: Vec<Atom> =
            args.iter().zip(&reused).filter(|(_, local)| local.is_none()).map(|(&arg, _)| arg).collect();
        let (values, _) = self.exps(&own);
        self.flush();
        let mut declared = Vec::new();
        let locals = self.store.arena.alloc_slice_fill_iter(params.iter().zip(reused).map(|(&param, reused)| {
            let local = reused.unwrap_or_else(|| *declared.push_mut(self.new_local(self.store.vars[param].name)));
            self.places[param] = Place::Local(local);
            local
        }));
        if !declared.is_empty() {
            self.emit(Stmt::Local(declared, values));
        }
        self.targets[label] = Target { locals, is_loop: true, ..Target::default() };
        locals
    }

    fn loop_body(
        &mut self,
        label: Label,
        params: &[Var],
        locals: &[Local],
        body: &Block<'m>,
        after: Option<Label>,
    ) -> ast::Block {
        let outer = std::mem::replace(&mut self.frame.breaks_to, after);
        let (block, _) = self.nested(|this| {
            for (&param, &local) in params.iter().zip(locals) {
                // A closure must keep the value of its own turn.
                if this.uses.is_captured(param) {
                    let copy = this.declare(param);
                    this.emit(Stmt::Local(vec![copy], vec![Exp::Local(local)]));
                }
            }
            this.block(body, Some(label));
            this.flush();
            this.place_label(label);
        });
        self.frame.breaks_to = outer;
        block
    }

    fn count(&mut self, looped: &Loop<'m>, next: Option<Label>) -> bool {
        let (&[mid::Stmt::Let(test)], Exit::If(_, [body, done])) = (looped.body.stmts, looped.body.exit) else {
            unreachable!("the form of a counted loop")
        };
        let (counter, params, step) = (looped.params[0], &looped.params[1..], i64::from(looped.step));
        let (first, last) = (self.repeatable(looped.args[0]), self.settled(test.args[usize::from(step > 0)]));
        let locals = self.start_loop(looped.label, params, &looped.args[1..]);
        let local = self.declare(counter);
        let body = self.loop_body(looped.label, params, locals, body, None);
        self.out.push(Stmt::For(Box::new(For {
            counter: local,
            first: first.clone(),
            last: last.clone(),
            step,
            body,
        })));
        for (&param, &local) in params.iter().zip(locals) {
            self.places[param] = Place::Local(local);
        }
        let mut counter_is_read = false;
        done.for_each_read(|var| counter_is_read |= var == counter);
        if counter_is_read {
            let never_ran =
                binary(if step > 0 { BinaryOp::Greater } else { BinaryOp::Less }, first.clone(), last.clone());
            let past = binary(BinaryOp::Add, last, Exp::Int(step));
            let local = self.declare(counter);
            self.emit(Stmt::Local(
                vec![local],
                vec![binary(BinaryOp::Or, binary(BinaryOp::And, never_ran, first), past)],
            ));
        }
        self.block(done, next)
    }
}
