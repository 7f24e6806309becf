//! What Lua sees of a program as a whole: the table of a module, and the payloads of its exceptions.

use super::refusal::Outcome;
use super::{Annotations, Lowerer};
use crate::base::{Label, Span};
use crate::elab::typed::Exported;
use crate::system_f::{Exp, ExpKind, Stmt, TyKind, TyVar, Var};

impl<'t, 'f> Lowerer<'t, 'f> {
    pub(in crate::lower) fn start_interop(&mut self, out: &mut Vec<Stmt<'f>>) {
        if self.program.interop.is_some() && !std::mem::replace(&mut self.interop.started, true) {
            let unit = self.tuple(&[]).ty;
            let start = self.call_glue("start", &[], &[], unit);
            out.push(Stmt::Do(self.alloc(start)));
        }
    }

    /// Lets Lua read the argument of an exception that is declared once, if that can cross.
    pub(in crate::lower) fn describe_payload(&mut self, tag: Var, out: &mut Vec<Stmt<'f>>) {
        let TyKind::ExnTag(Some(payload)) = self.types.out.kind(self.vars[tag].ty) else { return };
        if self.program.interop.is_none() || self.in_library || self.interop.kinds.repetitions > 0 {
            return;
        }
        let described = self.converting(|this| {
            let (exn, unit) = (this.types.out.intern(TyKind::Exn), this.tuple(&[]).ty);
            let (scrutinee, arg) = (this.temporary(exn), this.temporary(payload));
            let [then, otherwise] = [this.write_value(this.read(arg))?, this.raw_nil()].map(|exp| this.alloc(exp));
            let case = ExpKind::CaseExn { scrutinee, tag, arg: Some(arg), then, otherwise };
            let writer = this.lambda(scrutinee, Exp { kind: case, ty: then.ty });
            Ok(this.call_glue("describePayload", &[], &[writer], unit))
        });
        out.extend(described.ok().map(|exp| Stmt::Do(self.alloc(exp))));
    }

    /// Ends a module with the table that it gives.
    pub(in crate::lower) fn finish_interop(&mut self, module: &str, out: &mut Vec<Stmt<'f>>) -> Option<Annotations> {
        let exports = self.program.interop.as_ref()?.exports.as_ref()?;
        let (mut values, unit) = (Vec::new(), self.tuple(&[]).ty);
        self.exported_values(exports, out, &mut values);
        let table = self.converting(|this| this.export_table(exports, module, &mut values.iter().copied()));
        let Ok(table) = table else {
            // Again one by one, to blame each member that is at fault.
            values.into_iter().for_each(|(span, value)| _ = self.reporting(span, unit, |this| this.write_value(value)));
            return None;
        };
        let export = self.call_glue("export", &[], &[table], unit);
        out.push(Stmt::Do(self.alloc(export)));
        Some(self.annotations(module, exports))
    }

    /// Evaluates each value, in order.
    fn exported_values(&mut self, exports: &[Exported<'t>], out: &mut Vec<Stmt<'f>>, values: &mut Vec<Member<'f>>) {
        for export in exports {
            match export {
                Exported::Value(_, exp) => {
                    let value = self.exp(exp);
                    values.push((exp.span, self.keep(value, out)));
                }
                Exported::Structure(_, inner) => self.exported_values(inner, out, values),
            }
        }
    }

    fn export_table(
        &mut self,
        exports: &[Exported<'t>],
        path: &str,
        values: &mut dyn Iterator<Item = Member<'f>>,
    ) -> Outcome<Exp<'f>> {
        let mut fields: Vec<(Label, Exp<'f>)> = Vec::new();
        for export in exports {
            let (Exported::Value(name, _) | Exported::Structure(name, _)) = export;
            let path = format!("{path}.{name}");
            let field = match export {
                Exported::Structure(_, inner) => self.export_table(inner, &path, values)?,
                Exported::Value(..) => match values.next().expect("each has been evaluated").1 {
                    value if self.is_function(value.ty) => self.entry(value, &path)?,
                    value => self.write_value(value)?,
                },
            };
            fields.push((Label::Name(*name), field));
        }
        Ok(self.raw_table(&fields))
    }

    /// The name of a type within `Export`.
    pub(super) fn exported_name(&mut self, name: TyVar) -> Option<String> {
        let found = self.glue_members().exported_types.iter().find(|(con, _)| self.types.con(*con) == name);
        found.map(|(_, path)| path.clone())
    }
}

type Member<'f> = (Span, Exp<'f>);
