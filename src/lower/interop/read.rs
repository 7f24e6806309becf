//! From Lua: every value is checked, and a failure names its place.

use super::crossing::Crossing;
use super::function::Callee;
use super::refusal::Outcome;
use super::terms::Place;
use super::{Direction, Lowerer};
use crate::base::{Label, Prim, Scalar, sym};
use crate::system_f::{Constructor, Exp, ExpKind, Ty, Var};

/// A message lists this many constructors.
const LONGEST_CHOICE: usize = 8;

impl<'f> Lowerer<'_, 'f> {
    pub(super) fn read_value(&mut self, ty: Ty, value: Exp<'f>, [trail, step]: Place<'f>) -> Outcome<Exp<'f>> {
        let (reader, arg) = (self.converter(Direction::FromLua, ty)?, self.tuple(&[value, trail, step]));
        Ok(self.apply(reader, arg, ty))
    }

    /// `incoming` is a variable that holds a raw value and its place.
    pub(super) fn reader_body(&mut self, ty: Ty, crossing: Crossing<'f>, incoming: Exp<'f>) -> Outcome<Exp<'f>> {
        let (value, raw, mut stmts) = (self.select(incoming, 0), self.raw(), Vec::new());
        let result = match crossing {
            Crossing::Simple(_) => unreachable!("the library has its reader"),
            Crossing::Narrow(scalar) => {
                let (least, greatest) = scalar.bounds().expect("a narrow type is bounded");
                let args = [incoming, self.number(least as i64), self.number(greatest as i64)];
                let checked = self.call_glue("readBetween", &[], &args, args[1].ty);
                // LuaJIT holds a word of 32 bits with a sign.
                self.transform(if matches!(scalar, Scalar::Word(_)) { Prim::Convert } else { Prim::Cast }, checked, ty)
            }
            Crossing::Untouched(lua_type) => {
                let args = [incoming, self.text(lua_type)];
                let checked = self.call_glue("expect", &[], &args, raw);
                self.cast(checked, ty)
            }
            Crossing::Unit => self.call_glue("readUnit", &[], &[incoming], ty),
            Crossing::Container(name, element) => {
                let reader = self.converter(Direction::FromLua, element)?;
                self.call_glue(&format!("read{name}"), &[element], &[reader, incoming], ty)
            }
            Crossing::Record(fields) => {
                let here = self.call_glue("enter", &[], &[incoming], raw);
                let here = self.keep(here, &mut stmts);
                let fields = fields.iter().map(|&(label, ty)| self.read_field(ty, value, label, here));
                let fields = fields.collect::<Outcome<Vec<_>>>()?;
                Exp { kind: ExpKind::Record(self.slice(&fields)), ty }
            }
            Crossing::Datatype { evidence, constructors, tagged: false } => {
                self.read_constructor(ty, evidence, &constructors, incoming, |_, _| unreachable!("no arguments"))?
            }
            Crossing::Datatype { evidence, constructors, tagged: true } => {
                let here = self.call_glue("enter", &[], &[incoming], raw);
                let (here, key) = (self.keep(here, &mut stmts), self.raw_text("tag"));
                let tag = self.tuple(&[self.prim(Prim::ForeignGet, raw, &[value, key], raw), here, key]);
                let tag = self.keep(tag, &mut stmts);
                self.read_constructor(ty, evidence, &constructors, tag, |this, arg| {
                    this.read_field(arg, value, Label::Name(sym!("value")), here)
                })?
            }
            Crossing::Function => {
                let here = self.call_glue("enterFunction", &[], &[incoming], raw);
                let here = self.keep(here, &mut stmts);
                self.caller(ty, Callee::Value(value, here))?
            }
            Crossing::Handle => {
                let kind = self.kind_of(ty, Direction::FromLua)?;
                self.call_glue("readHandle", &[ty], &[kind, incoming], ty)
            }
        };
        Ok(self.block(&stmts, result))
    }

    fn read_field(&mut self, ty: Ty, table: Exp<'f>, label: Label, here: Exp<'f>) -> Outcome<Exp<'f>> {
        let key = self.key(label);
        self.read_value(ty, self.prim(Prim::ForeignGet, key.ty, &[table, key], key.ty), [here, key])
    }

    /// Chooses a constructor by its incoming name.
    fn read_constructor(
        &mut self,
        ty: Ty,
        evidence: Var,
        constructors: &[Constructor],
        incoming: Exp<'f>,
        mut read_arg: impl FnMut(&mut Self, Ty) -> Outcome<Exp<'f>>,
    ) -> Outcome<Exp<'f>> {
        let (string, mut stmts, mut arms) = (self.scalar(Scalar::String), Vec::new(), Vec::new());
        let name = self.call_glue("textOf", &[], &[self.select(incoming, 0)], string);
        let scrutinee = self.store(name, &mut stmts);
        for (constructor, &Constructor { name, arg }) in (0..).zip(constructors) {
            let arg = arg.map(|arg| read_arg(self, arg)).transpose()?.map(|arg| self.alloc(arg));
            arms.push((
                self.text_lit(name.as_str()),
                Exp { kind: ExpKind::Construct { evidence, constructor, arg }, ty },
            ));
        }
        let mut names: Vec<_> = constructors.iter().take(LONGEST_CHOICE).map(|it| format!("\"{}\"", it.name)).collect();
        names.extend((constructors.len() > LONGEST_CHOICE).then(|| "...".into()));
        let expected = self.text(&names.join(" or "));
        let default = self.call_glue("unknownName", &[ty], &[incoming, expected], ty);
        let switch = ExpKind::Switch { scrutinee, arms: self.slice(&arms), default: self.alloc(default) };
        Ok(self.block(&stmts, Exp { kind: switch, ty }))
    }
}
