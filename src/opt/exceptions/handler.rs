//! Reading a handler, to see which exceptions it catches.

use crate::mid::{Atom, Block, Call, Exit, Label, Let, Op, Stmt, Var};

/// A handler that does nothing but pass on an exception whose constructor is none of `constructors`.
pub struct Selective {
    pub constructors: Vec<Atom>,
    /// The uses of the exception as a whole: each is a `raise` of it.
    pub reraises: usize,
}

pub fn selective(handler: &Block<'_>, exn: Var) -> Option<Selective> {
    let mut constructors = Vec::new();
    // The constructor of the exception, and the latest comparison of that with another.
    let (mut constructor, mut comparison) = (None, None);
    let mut continuations: Vec<(Label, Block<'_>)> = Vec::new();
    let mut block = *handler;
    loop {
        block = match block.stmts.first() {
            Some(&Stmt::Let(Let { var, op: Op::Field(0), args: &[of], .. })) if of == Atom::Var(exn) => {
                constructor = Some(Atom::Var(var));
                block.from(1)
            }
            Some(&Stmt::Let(Let { var, op: Op::Equal, args: &[left, right], .. })) if Some(left) == constructor => {
                comparison = Some((Atom::Var(var), right));
                block.from(1)
            }
            Some(&Stmt::Join { label, body, .. }) => {
                continuations.push((label, block.from(1)));
                *body
            }
            Some(_) => return None,
            None => match block.exit {
                Exit::If(test, [_, otherwise]) => {
                    constructors.push(comparison.filter(|compared| compared.0 == test)?.1);
                    *otherwise
                }
                Exit::Jump(label, []) => continuations.iter().find(|next| next.0 == label)?.1,
                Exit::Raise(raised, _) if raised == Atom::Var(exn) => break,
                _ => return None,
            },
        }
    }
    // With a shared way out, a rule that fails after its constructor matches takes it too.
    Some(Selective { constructors, reraises: reraises(handler, exn) + continuations.len() })
}

/// Whether a handler is too short to hide a use of the exception, and has none.
pub fn is_ignored(handler: &Block<'_>, exn: Var) -> bool {
    let is_unused = |atoms: &[Atom]| !atoms.contains(&exn.into());
    let is_plain = |stmt: &Stmt<'_>| match stmt {
        Stmt::Let(Let { args, .. }) | Stmt::Call(Call { args, .. }) => is_unused(args),
        _ => false,
    };
    handler.stmts.iter().all(is_plain) && handler.exit.blocks().is_empty() && is_unused(handler.exit.atoms())
}

fn reraises(handler: &Block<'_>, exn: Var) -> usize {
    let mut count = 0;
    handler.for_each_block(&mut |block| {
        count += usize::from(matches!(block.exit, Exit::Raise(Atom::Var(var), _) if var == exn))
    });
    count
}
