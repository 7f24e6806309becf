//! To Lua.

use super::crossing::Crossing;
use super::refusal::Outcome;
use super::{Direction, Lowerer};
use crate::base::{Label, Prim, sym};
use crate::system_f::{Arm, Constructor, Exp, ExpKind, Ty, Var};

impl<'f> Lowerer<'_, 'f> {
    pub(super) fn write_value(&mut self, value: Exp<'f>) -> Outcome<Exp<'f>> {
        let (writer, raw) = (self.converter(Direction::ToLua, value.ty)?, self.raw());
        Ok(self.apply(writer, value, raw))
    }

    pub(super) fn writer_body(&mut self, ty: Ty, crossing: Crossing<'f>, param: Var) -> Outcome<Exp<'f>> {
        let (value, raw) = (self.read(param), self.raw());
        Ok(match crossing {
            Crossing::Simple(_) => unreachable!("the library has its writer"),
            Crossing::Narrow(_) => {
                let native = self.scalar(self.program.defaults.native);
                self.cast(self.transform(Prim::Convert, value, native), raw)
            }
            Crossing::Untouched(_) => self.cast(value, raw),
            Crossing::Unit => self.raw_nil(),
            Crossing::Container(name, element) => {
                let writer = self.converter(Direction::ToLua, element)?;
                self.call_glue(&format!("write{name}"), &[element], &[writer, value], raw)
            }
            Crossing::Record(fields) => {
                let fields = fields.iter().enumerate();
                let fields =
                    fields.map(|(position, field)| Ok((field.0, self.write_value(self.select(value, position))?)));
                let fields = fields.collect::<Outcome<Vec<_>>>()?;
                self.raw_table(&fields)
            }
            Crossing::Datatype { evidence, constructors, tagged } => {
                self.by_constructor(param, evidence, &constructors, |this, constructor, arg| {
                    let name = this.raw_text(constructor.name.as_str());
                    let mut fields = vec![(Label::Name(sym!("tag")), name)];
                    if let Some(arg) = arg {
                        fields.push((Label::Name(sym!("value")), this.write_value(arg)?));
                    }
                    Ok(if tagged { this.raw_table(&fields) } else { name })
                })?
            }
            Crossing::Function => self.entry(value, "SML function")?,
            Crossing::Handle => {
                let kind = self.kind_of(ty, Direction::ToLua)?;
                self.call_glue("writeHandle", &[ty], &[kind, value], raw)
            }
        })
    }

    /// A `Case` with an arm for each constructor, which is given its argument.
    pub(super) fn by_constructor(
        &mut self,
        scrutinee: Var,
        evidence: Var,
        constructors: &[Constructor],
        mut arm: impl FnMut(&mut Self, Constructor, Option<Exp<'f>>) -> Outcome<Exp<'f>>,
    ) -> Outcome<Exp<'f>> {
        let mut arms = Vec::new();
        for (position, &constructor) in (0..).zip(constructors) {
            let arg = constructor.arg.map(|ty| self.temporary(ty));
            arms.push(Arm { constructor: position, arg, body: arm(self, constructor, arg.map(|arg| self.read(arg)))? });
        }
        Ok(Exp {
            kind: ExpKind::Case { scrutinee, evidence, arms: self.slice(&arms), default: None },
            ty: arms[0].body.ty,
        })
    }
}
