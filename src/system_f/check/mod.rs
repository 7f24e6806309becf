//! The type checker behind `--check-ir`. It shares no code with inference, and trusts no annotation.
//!
//! It checks that every binder is unique, that variables and type variables are in scope, that types are well
//! kinded, that each node has the type it claims, and that jumps keep to the discipline of join points. A failure
//! is a fault of the compiler, so it stops at the first.

mod dict;
mod equivalence;
mod exp;
mod scope;
mod stmt;
#[cfg(test)]
mod tests;

use std::fmt;

use rustc_hash::FxHashMap;

use super::print::Names;
use super::{Program, Ty, TyKind, Types, Var};
use crate::base::{IdVec, Symbol};
use exp::Joins;
use scope::Scope;

#[derive(Debug)]
pub struct IllTyped {
    message: String,
    /// The named bindings around the fault, innermost first.
    within: Vec<Symbol>,
}

impl fmt::Display for IllTyped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.within.iter().take(4).try_for_each(|name| write!(f, ", in {name}"))
    }
}

impl std::error::Error for IllTyped {}

type Checked<T = ()> = Result<T, IllTyped>;

pub fn check(program: &Program<'_>) -> Checked {
    let mut checker = Checker {
        program,
        types: program.types.clone(),
        scope: Scope::new(program.vars.len()),
        joins: Joins::default(),
        newest_binding: IdVec::default(),
        instances: FxHashMap::default(),
    };
    checker.stmts(&program.stmts)
}

struct Checker<'p, 'f> {
    program: &'p Program<'f>,
    /// A copy, so that checking cannot change what later stages produce.
    types: Types<'f>,
    scope: Scope,
    joins: Joins<'f>,
    /// For each type found well formed, the innermost binding that it depends on.
    newest_binding: IdVec<Ty, Option<scope::Binding>>,
    /// Types that a quantified type's parameters have been replaced in, by quantified type, part and arguments.
    instances: FxHashMap<(Ty, Ty, &'f [Ty]), Ty>,
}

fn fail<T>(message: impl Into<String>) -> Checked<T> {
    Err(IllTyped { message: message.into(), within: Vec::new() })
}

fn ensure(holds: bool, message: &str) -> Checked {
    if holds { Ok(()) } else { fail(message) }
}

fn same_count(what: &str, expected: usize, found: usize) -> Checked {
    if expected == found { Ok(()) } else { fail(format!("expected {expected} {what}, found {found}")) }
}

impl<'f> Checker<'_, 'f> {
    fn kind(&self, ty: Ty) -> TyKind<'f> {
        self.types.kind(ty)
    }

    fn declared(&self, var: Var) -> Ty {
        self.program.vars[var].ty
    }

    fn describe(&self, var: Var) -> String {
        self.program.vars[var].name.map_or_else(|| format!("{var:?}"), |name| format!("`{name}`"))
    }

    fn expect(&mut self, what: &str, expected: Ty, found: Ty) -> Checked {
        if self.equivalent(expected, found) {
            return Ok(());
        }
        let mut names = Names::default();
        let (expected, found) = (names.ty(&self.types, expected), names.ty(&self.types, found));
        fail(format!("{what} should have type {expected}, but has {found}"))
    }

    fn wrong_form<T>(&self, expected: &str, found: Ty) -> Checked<T> {
        fail(format!("expected {expected}, found {}", Names::default().ty(&self.types, found)))
    }

    fn within(&mut self, var: Var, check: impl FnOnce(&mut Self) -> Checked) -> Checked {
        check(self).map_err(|mut error| {
            error.within.extend(self.program.vars[var].name);
            error
        })
    }
}
