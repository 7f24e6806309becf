//! Which types admit equality (section 4.4).

use super::{Builtin, Kind, Ty, TyFn, TyVar, Types};

impl Types<'_> {
    /// Constrains the unknowns in `ty` so that it admits equality, or gives the part of it that cannot.
    pub(super) fn require_equality(&mut self, ty: Ty) -> Result<(), Ty> {
        self.start_traversal();
        self.equality(ty, &[])
    }

    /// Whether a type function admits equality when its arguments do. If not, the part of it that is to blame.
    pub(in crate::elab) fn admits_equality(&mut self, tyfn: TyFn) -> Result<(), Ty> {
        self.start_traversal();
        self.equality(tyfn.body, self.params(tyfn.params))
    }

    fn equality(&mut self, part: Ty, assumed: &[TyVar]) -> Result<(), Ty> {
        let ty = self.expand_definitions(part);
        if !self.first_visit(ty) {
            return Ok(());
        }
        match self.kind(ty) {
            Kind::Unknown { class, .. } => {
                self.nodes[ty].kind = Kind::Unknown { equality: true, class: class.with_equality().ok_or(part)? };
            }
            Kind::Flexible(id) => self.flexibles[id].equality = true,
            Kind::Var(var) if !self.vars[var].equality && !assumed.contains(&var) => return Err(part),
            Kind::Arrow(..) => return Err(part),
            Kind::Con(tycon, _) if !self.cons[tycon].equality => return Err(part),
            Kind::Con(tycon, _) if matches!(self.cons[tycon].builtin, Some(Builtin::Ref | Builtin::Array)) => {
                return Ok(());
            }
            _ => {}
        }
        self.try_parts(ty, |types, part| types.equality(part, assumed))
    }
}
