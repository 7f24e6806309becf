//! The types of a module, as LuaCATS comments for the Lua language server.

use std::fmt::Write;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Lowerer;
use super::crossing::Crossing;
use crate::base::Label;
use crate::elab::typed::Exported;
use crate::system_f::Ty;

/// A type whose text is longer than this is given a name, so that using it twice does not double it.
const LONGEST_TYPE: usize = 200;

pub struct Annotations {
    /// The class of the module itself.
    module: String,
    declarations: String,
    texts: FxHashMap<Ty, String>,
    names: FxHashSet<String>,
}

impl Annotations {
    /// `lua` has a line of heading, and ends with the expression that it returns.
    pub fn add_to(&self, lua: &mut Vec<u8>) {
        let heading = lua.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        lua.splice(heading..heading, self.declarations.bytes().chain([b'\n']));
        lua.pop_if(|last| *last == b'\n');
        lua.extend(format!(" --[[@as {}]]\n", self.module).bytes());
    }

    fn declare(&mut self, line: std::fmt::Arguments<'_>) {
        writeln!(self.declarations, "{line}").expect("a string accepts any text");
    }

    /// A new name for a type.
    fn name(&mut self, wanted: &str) -> String {
        let base = format!("{}.{}", self.module, identifier(&wanted.replace("'a", "")));
        let mut candidates = (1..).map(|count| if count == 1 { base.clone() } else { format!("{base}_{count}") });
        candidates.find(|name| self.names.insert(name.clone())).expect("there is no end of candidates")
    }
}

fn identifier(text: &str) -> String {
    let words = text.split(|it: char| !it.is_ascii_alphanumeric() && it != '.' && it != '_');
    let joined = words.filter(|word| !word.trim_matches('.').is_empty()).collect::<Vec<_>>().join("_");
    if joined.starts_with(|first: char| first.is_ascii_alphabetic()) { joined } else { format!("_{joined}") }
}

fn key(label: Label) -> String {
    match label {
        Label::Name(name) if name.as_str().bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') => {
            name.to_string()
        }
        Label::Name(name) => format!("[{:?}]", name.as_str()),
        Label::Number(number) => format!("[{number}]"),
    }
}

/// A type before `[]` or `?`, or in a list.
fn enclosed(text: String) -> String {
    if text.starts_with("fun(") || text.ends_with('?') { format!("({text})") } else { text }
}

impl<'t> Lowerer<'t, '_> {
    /// Every exported type has been found to cross.
    pub(super) fn annotations(&mut self, module: &str, exports: &[Exported<'t>]) -> Annotations {
        let (declarations, texts, names) = Default::default();
        let mut out = Annotations { module: identifier(module), declarations, texts, names };
        out.declare(format_args!("---@diagnostic disable"));
        self.annotate_structure(&out.module.clone(), "", exports, &mut out);
        out
    }

    fn annotate_structure(&mut self, class: &str, path: &str, exports: &[Exported<'t>], out: &mut Annotations) {
        let mut fields = String::new();
        for export in exports {
            let (name, ty) = match export {
                Exported::Value(name, exp) => {
                    let ty = self.types.ty(exp.ty);
                    (name, self.annotate(ty, out))
                }
                Exported::Structure(name, inner) => {
                    let class = out.name(&format!("{path}{name}"));
                    self.annotate_structure(&class, &format!("{path}{name}."), inner, out);
                    (name, class)
                }
            };
            fields += &format!("\n---@field {} {ty}", key(Label::Name(*name)));
        }
        out.declare(format_args!("\n---@class {class}{fields}"));
    }

    fn annotate(&mut self, ty: Ty, out: &mut Annotations) -> String {
        if let Some(text) = out.texts.get(&ty) {
            return text.clone();
        }
        let mut text = self.annotate_anew(ty, out);
        if text.len() > LONGEST_TYPE {
            let name = out.name("type");
            out.declare(format_args!("\n---@alias {name} {text}"));
            text = name;
        }
        out.texts.insert(ty, text.clone());
        text
    }

    fn annotate_anew(&mut self, ty: Ty, out: &mut Annotations) -> String {
        // The arguments of a typed table are not converted with it, and so may not cross.
        let Ok(crossing) = self.crossing(ty) else { return "any".into() };
        match crossing {
            Crossing::Simple("Int" | "Int64" | "Word64" | "IntInf") | Crossing::Narrow(_) => "integer".into(),
            Crossing::Simple("Real" | "Real32") => "number".into(),
            Crossing::Simple("Char" | "String") => "string".into(),
            Crossing::Simple("Bool") => "boolean".into(),
            Crossing::Simple(_) => "any".into(),
            Crossing::Unit => "nil".into(),
            Crossing::Untouched(_) => {
                let args = self.glue_instance(ty, "table").expect("only tables are untouched");
                let args: Vec<_> = args.iter().map(|&arg| enclosed(self.annotate(arg, out))).collect();
                format!("table<{}>", args.join(", "))
            }
            Crossing::Container(name, element) => {
                enclosed(self.annotate(element, out)) + if name == "Option" { "?" } else { "[]" }
            }
            Crossing::Record(fields) => {
                let fields: Vec<_> =
                    fields.iter().map(|&(label, ty)| self.annotate_slot(&key(label), ty, out)).collect();
                format!("{{ {} }}", fields.join(", "))
            }
            Crossing::Function => self.annotate_function(ty, out),
            Crossing::Handle => {
                let (shown, name) = (self.shown(ty), out.name(&self.shown(ty)));
                out.declare(format_args!("\n---A handle to an SML `{shown}`.\n---@class {name}"));
                name
            }
            Crossing::Datatype { constructors, tagged, .. } => {
                let (name, mut forms) = (out.name(&self.shown(ty)), String::new());
                out.texts.insert(ty, name.clone());
                self.interop.open.push(ty);
                for constructor in constructors {
                    let tag = format!("{:?}", constructor.name.as_str());
                    let value = constructor.arg.map(|arg| format!(", {}", self.annotate_slot("value", arg, out)));
                    let form = if tagged { format!("{{ tag: {tag}{} }}", value.unwrap_or_default()) } else { tag };
                    forms += &format!("\n---| {form}");
                }
                self.interop.open.pop();
                out.declare(format_args!("\n---@alias {name}{forms}"));
                name
            }
        }
    }

    /// A field or a parameter, which may be left out if it is an option.
    fn annotate_slot(&mut self, name: &str, ty: Ty, out: &mut Annotations) -> String {
        match self.glue_instance(ty, "option") {
            Some(args) => format!("{name}?: {}", enclosed(self.annotate(args[0], out))),
            None => format!("{name}: {}", enclosed(self.annotate(ty, out))),
        }
    }

    fn annotate_function(&mut self, ty: Ty, out: &mut Annotations) -> String {
        let Ok(signature) = self.signature(ty) else { return "function".into() };
        let param = |(position, &ty): (usize, &Ty)| match self.varargs(&[ty]) {
            Some(element) => format!("...: {}", enclosed(self.annotate(element, out))),
            None => self.annotate_slot(&format!("arg{}", position + 1), ty, out),
        };
        let params: Vec<_> = signature.params.iter().enumerate().map(param).collect();
        let result = |&ty: &Ty| match self.varargs(&[ty]) {
            Some(element) => format!("...: {}", enclosed(self.annotate(element, out))),
            None if self.is_function(ty) => enclosed(self.annotate(ty, out)),
            None => self.annotate(ty, out),
        };
        let mut results: Vec<_> = signature.results.iter().map(result).collect();
        if signature.reports_errors() {
            results.extend(results.is_empty().then(|| "true".into()));
            match results.get_mut(1) {
                Some(second) => *second = format!("{}|string", enclosed(second.clone())),
                None => results.push("string".into()),
            }
            results.iter_mut().filter(|result| !result.ends_with('?')).for_each(|result| result.push('?'));
        }
        let colon = if results.is_empty() { "" } else { ": " };
        format!("fun({}){colon}{}", params.join(", "), results.join(", "))
    }
}
