//! What each type is in Lua, if it can be anything.

use super::Lowerer;
use super::refusal::{Outcome, Refusal};
use crate::base::{Label, Scalar};
use crate::system_f::{Constructor, Subst, Ty, TyKind, Var};

/// Past this many instances of one datatype inside each other, it is taken to have infinitely many.
const MOST_INSTANCES: usize = 40;
/// The most arguments or results of one function.
pub const MOST_VALUES: usize = 48;

#[derive(Clone)]
pub enum Crossing<'f> {
    /// `LuaGlue` has a reader and a writer whose names end in this.
    Simple(&'static str),
    /// An integer, word or wide character that is not a whole Lua integer.
    Narrow(Scalar),
    /// A Lua value of this Lua type, untouched.
    Untouched(&'static str),
    Unit,
    Record(&'f [(Label, Ty)]),
    /// `LuaGlue` converts it, given a converter for its elements.
    Container(&'static str, Ty),
    /// Strings, unless a constructor has an argument.
    Datatype {
        evidence: Var,
        constructors: Vec<Constructor>,
        tagged: bool,
    },
    Function,
    Handle,
}

impl<'f> Lowerer<'_, 'f> {
    pub(super) fn crossing(&mut self, ty: Ty) -> Outcome<Crossing<'f>> {
        let unsupported = |reason| Err(Refusal::Unsupported(ty, reason));
        Ok(match self.types.out.kind(ty) {
            TyKind::Scalar(scalar) => match scalar {
                _ if scalar == self.program.defaults.native => Crossing::Simple("Int"),
                Scalar::Int(64) => Crossing::Simple("Int64"),
                Scalar::Word(64) => Crossing::Simple("Word64"),
                Scalar::IntInf => Crossing::Simple("IntInf"),
                Scalar::Real(64) => Crossing::Simple("Real"),
                Scalar::Real(_) => Crossing::Simple("Real32"),
                Scalar::Char => Crossing::Simple("Char"),
                Scalar::String => Crossing::Simple("String"),
                Scalar::WideString => return unsupported("Lua's strings hold bytes, so encode it as a `string`"),
                _ => Crossing::Narrow(scalar),
            },
            TyKind::Exn => Crossing::Simple("Exn"),
            TyKind::Record([]) => Crossing::Unit,
            TyKind::Record(fields) => Crossing::Record(fields),
            TyKind::Vector(element) => self.container("Vector", ty, element)?,
            TyKind::Arrow(..) => Crossing::Function,
            TyKind::Var(name, args) => match self.glue_type_name(name) {
                Some("bool") => Crossing::Simple("Bool"),
                Some("value") => Crossing::Simple("Value"),
                Some("any") => Crossing::Simple("Any"),
                Some("table") => Crossing::Untouched("table"),
                Some("option") => self.container("Option", ty, args[0])?,
                Some("list") => self.container("List", ty, args[0])?,
                Some("varargs") => return unsupported("it can only be a function's last argument, or last result"),
                Some("result") => return unsupported("it can only be a function's whole result"),
                _ => match self.constructors(ty) {
                    Some(_) if self.open_instances(ty) > MOST_INSTANCES => {
                        let outermost = self.interop.open.iter().find(|&&open| self.same_head(open, ty));
                        let reason = "it holds ever larger instances of itself; make it abstract, to cross as a handle";
                        return Err(Refusal::Unsupported(*outermost.unwrap_or(&ty), reason));
                    }
                    Some((evidence, constructors)) => {
                        let tagged = constructors.iter().any(|constructor| constructor.arg.is_some());
                        Crossing::Datatype { evidence, constructors, tagged }
                    }
                    None => Crossing::Handle,
                },
            },
            _ => Crossing::Handle,
        })
    }

    /// The evidence for a datatype that is not abstract, and its constructors at this instance.
    pub(super) fn constructors(&mut self, ty: Ty) -> Option<(Var, Vec<Constructor>)> {
        let TyKind::Var(name, args) = self.types.out.kind(ty) else { return None };
        let evidence = self.interop.kinds.evidence(name)?;
        let TyKind::Datatype { params, constructors, .. } = self.types.out.kind(self.vars[evidence].ty) else {
            unreachable!("evidence has a datatype's type")
        };
        let mut subst = Subst::of_types(params, args);
        let instance =
            |it: &Constructor| Constructor { arg: it.arg.map(|arg| subst.apply(&mut self.types.out, arg)), ..*it };
        Some((evidence, constructors.iter().map(instance).collect()))
    }

    fn same_head(&self, a: Ty, b: Ty) -> bool {
        matches!([a, b].map(|ty| self.types.out.kind(ty)), [TyKind::Var(a, _), TyKind::Var(b, _)] if a == b)
    }

    fn open_instances(&self, ty: Ty) -> usize {
        self.interop.open.iter().filter(|&&open| self.same_head(open, ty)).count()
    }

    /// A `Lua.value` in an array is checked when it is written, since it is seldom `nil`.
    fn container(&mut self, name: &'static str, ty: Ty, element: Ty) -> Outcome<Crossing<'f>> {
        if self.may_be_nil(element) && (name == "Option" || self.glue_instance(element, "value").is_none()) {
            return Err(Refusal::Ambiguous(ty, element));
        }
        Ok(Crossing::Container(name, element))
    }

    /// The arguments of a type of `LuaGlue`.
    pub(super) fn glue_instance(&mut self, ty: Ty, wanted: &str) -> Option<&'f [Ty]> {
        let TyKind::Var(name, args) = self.types.out.kind(ty) else { return None };
        (self.glue_type_name(name) == Some(wanted)).then_some(args)
    }

    pub(super) fn may_be_nil(&mut self, ty: Ty) -> bool {
        self.types.out.kind(ty) == TyKind::Record(&[])
            || ["option", "value"].iter().any(|name| self.glue_instance(ty, name).is_some())
    }
}
