//! Visiting each node of a type once. A node holds the number of the last traversal that reached it.

use super::{Kind, Rank, Ty, Types};

impl Types<'_> {
    pub(super) fn start_traversal(&mut self) {
        self.visit += 1;
    }

    /// Whether the current traversal comes to this node for the first time.
    pub(super) fn first_visit(&mut self, ty: Ty) -> bool {
        std::mem::replace(&mut self.nodes[ty].visit, self.visit) != self.visit
    }

    /// Calls `visit` on each immediate part of a canonical node, until it fails.
    pub(super) fn try_parts<E>(
        &mut self,
        ty: Ty,
        mut visit: impl FnMut(&mut Self, Ty) -> Result<(), E>,
    ) -> Result<(), E> {
        match self.kind(ty) {
            Kind::Con(_, args) => args.iter().try_for_each(|&arg| visit(self, arg)),
            Kind::Record(fields) => fields.iter().try_for_each(|&(_, field)| visit(self, field)),
            Kind::Arrow(param, result) => visit(self, param).and_then(|()| visit(self, result)),
            Kind::Flexible(id) => {
                (0..self.flexibles[id].fields.len()).try_for_each(|at| visit(self, self.flexibles[id].fields[at].1))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn for_parts(&mut self, ty: Ty, mut visit: impl FnMut(&mut Self, Ty)) {
        let Ok(()) = self.try_parts::<std::convert::Infallible>(ty, |types, part| {
            visit(types, part);
            Ok(())
        });
    }

    /// Calls `visit` once on each canonical node that the `roots` reach and that may hold something of rank `floor`
    /// or more, parents first.
    pub(super) fn walk(
        &mut self,
        roots: impl IntoIterator<Item = Ty>,
        floor: Rank,
        visit: &mut impl FnMut(&mut Self, Ty),
    ) {
        self.start_traversal();
        roots.into_iter().for_each(|root| self.walk_from(root, floor, visit));
    }

    fn walk_from(&mut self, ty: Ty, floor: Rank, visit: &mut impl FnMut(&mut Self, Ty)) {
        let ty = self.head(ty);
        if self.nodes[ty].rank >= floor && self.first_visit(ty) {
            visit(self, ty);
            self.for_parts(ty, |types, part| types.walk_from(part, floor, visit));
            self.tighten(ty);
        }
    }
}
