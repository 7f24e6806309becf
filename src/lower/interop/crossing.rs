//! What each type is in Lua, or why it can be nothing.

use super::Lowerer;
use crate::base::{Diagnostic, Label, Scalar, Span};
use crate::elab::scalar_name;
use crate::system_f::{Constructor, Subst, Ty, TyKind, Var};

/// Past this many instances of one datatype inside each other, it is taken to have infinitely many.
const MOST_INSTANCES: usize = 40;
/// The most arguments or results of one function.
pub const MOST_VALUES: usize = 48;
/// A message shows a type to this depth, and this many fields of a record.
const DEEPEST_SHOWN: usize = 4;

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

pub enum Refusal {
    /// The first type holds the second, which can be `nil`, where `nil` means something else.
    Ambiguous(Ty, Ty),
    Unsupported(Ty, &'static str),
    NotAFunction(Ty),
    TooManyValues(Ty),
    /// A type variable that no function around the use binds.
    Unbound(Ty),
    OnlyReceived(Ty),
}

pub type Outcome<T> = Result<T, Refusal>;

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

    pub(super) fn refusal(&mut self, refusal: Refusal, span: Span) -> Diagnostic {
        let (ty, reason) = match refusal {
            Refusal::Ambiguous(ty, part) if self.glue_instance(ty, "option").is_some() => (
                ty,
                format!(
                    "`NONE` is `nil`, and a value of type `{}` can be too; use a datatype of your own",
                    self.shown(part)
                ),
            ),
            Refusal::Ambiguous(ty, part) if self.glue_instance(ty, "result").is_some() => (
                ty,
                format!(
                    "`nil` and then a value means an error, and a value of type `{}` can be `nil`",
                    self.shown(part)
                ),
            ),
            Refusal::Ambiguous(ty, part) => (
                ty,
                format!(
                    "`nil` ends an array, and a value of type `{}` can be `nil`; put it in a record",
                    self.shown(part)
                ),
            ),
            Refusal::Unsupported(ty, reason) => (ty, reason.into()),
            Refusal::NotAFunction(ty) => (ty, "a method is a function, whose first argument is the object".into()),
            Refusal::TooManyValues(ty) => (ty, format!("a function has at most {MOST_VALUES} arguments or results")),
            Refusal::Unbound(ty) => (ty, "a type variable crosses only inside the `fun` or `fn` that binds it".into()),
            Refusal::OnlyReceived(ty) => {
                (ty, "a type variable crosses as a handle, and this function sends none that could come back".into())
            }
        };
        let message = format!("the type `{}` cannot cross between SML and Lua", self.shown(ty));
        Diagnostic::error("E0702", message).at(span, "it would have to here").note(reason)
    }

    pub(super) fn shown(&mut self, ty: Ty) -> String {
        self.show(ty, 0)
    }

    fn show(&mut self, ty: Ty, depth: usize) -> String {
        let part = |this: &mut Self, ty| this.show(ty, depth + 1);
        let enclosed = |text: String| if depth == 0 { text } else { format!("({text})") };
        let (name, args) = match self.types.out.kind(ty) {
            TyKind::Scalar(scalar) => return scalar_name(scalar, self.program.defaults),
            TyKind::Record([]) => return "unit".into(),
            _ if depth > DEEPEST_SHOWN => return "...".into(),
            TyKind::Record(fields) => {
                let is_tuple = Label::form_tuple(fields.iter().map(|field| field.0));
                let field = |&(label, ty): &(Label, Ty)| {
                    if is_tuple { part(self, ty) } else { format!("{label} : {}", part(self, ty)) }
                };
                let mut parts: Vec<_> = fields.iter().take(DEEPEST_SHOWN).map(field).collect();
                parts.extend((fields.len() > DEEPEST_SHOWN).then(|| "...".into()));
                return if is_tuple { enclosed(parts.join(" * ")) } else { format!("{{{}}}", parts.join(", ")) };
            }
            TyKind::Arrow(from, to) => return enclosed(format!("{} -> {}", part(self, from), part(self, to))),
            TyKind::Ref(content) => ("ref".into(), vec![content]),
            TyKind::Array(element) => ("array".into(), vec![element]),
            TyKind::Vector(element) => ("vector".into(), vec![element]),
            TyKind::Var(name, args) => match self.glue_type_name(name) {
                Some("any") => return "'a".into(),
                Some(own @ ("value" | "table" | "varargs" | "result")) => (format!("Lua.{own}"), args.to_vec()),
                _ => (
                    self.exported_name(name).unwrap_or_else(|| self.types.out.vars[name].name.to_string()),
                    args.to_vec(),
                ),
            },
            _ => return "exn".into(),
        };
        match &args.into_iter().map(|arg| part(self, arg)).collect::<Vec<_>>()[..] {
            [] => name,
            [only] => format!("{only} {name}"),
            args => format!("({}) {name}", args.join(", ")),
        }
    }
}
