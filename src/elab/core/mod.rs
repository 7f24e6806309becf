//! The static semantics of the Core (section 4).

mod application;
mod dec;
mod exp;
mod literal;
mod pat;
mod record;
mod resolve;
mod ty;
mod ty_var_scope;
mod type_dec;
mod value_dec;

pub(super) use resolve::Pending;
pub(super) use type_dec::Role;
pub(super) use value_dec::{Obstacle, Ungeneralised};
