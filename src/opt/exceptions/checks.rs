//! The checks that can be written as a plain test, so that their failure can be a jump.

use crate::base::{BuiltinExn, sym};
use crate::mid::{Atom, Emit, Exit, Failure, Let, Op, Stmt};

/// What the operation raises, if it is one of them.
pub fn failure(op: Op) -> Option<BuiltinExn> {
    Some(match op {
        Op::Check(Failure::Overflow) => BuiltinExn::Overflow,
        Op::Check(Failure::Chr) => BuiltinExn::Chr,
        Op::Check(Failure::Size) => BuiltinExn::Size,
        Op::Check(Failure::Subscript)
        | Op::VectorGetChecked(_)
        | Op::ArrayGetChecked(_)
        | Op::CheckIndex(_)
        | Op::ByteChecked => BuiltinExn::Subscript,
        _ => return None,
    })
}

/// Emits such an operation with `fail` in place of its raise.
pub fn expand<'m, E: Emit<'m>>(out: &mut E, binding: Let<'m>, fail: impl Fn(&mut E) -> Exit<'m>) {
    let fail_if = |out: &mut E, op, operands: [Atom; 2]| {
        let failed = out.op(op, &operands);
        out.join(0, |out, next| out.branch(failed, &fail, |_| Exit::Jump(next, &[])));
    };
    if let (Op::Check(_), &[value, low, high]) = (binding.op, binding.args) {
        if low != Atom::Int(i64::MIN) {
            fail_if(out, Op::Less, [value, low]);
        }
        if high != Atom::Int(i64::MAX) {
            fail_if(out, Op::Less, [high, value]);
        }
        return;
    }
    let op = if binding.op == Op::ByteChecked { Op::Byte } else { Op::ArrayGet };
    out.push(Stmt::Let(Let { op, site: None, ..binding }));
    fail_if(out, Op::Equal, [binding.var.into(), Atom::Runtime(sym!("nil"))]);
}
