//! Messages for a structure that does not match its signature. Each points at the specification and the definition.

use super::{arguments, listing};
use crate::base::{Diagnostic, Span, Symbol, closest_name};
use crate::elab::context::Context;
use crate::elab::env::{Constructors, Name};
use crate::elab::modules::{Member, Purpose};
use crate::elab::typed::{Constructor, Var};
use crate::elab::types::{Clash, Ty, TyFn};

impl Member<'_> {
    /// The member's name, from the top of the structure.
    fn title(&self) -> String {
        let path: Vec<&str> = self.path.iter().chain([&self.name.1]).map(|name| name.as_str()).collect();
        format!("`{}`", path.join("."))
    }

    fn owner(&self) -> String {
        match self.purpose {
            Purpose::Ascription { name: Some(name), .. } => format!("`{}`", name.name),
            Purpose::Ascription { name: None, .. } => "this structure".to_string(),
            Purpose::Argument(functor) => format!("the argument of `{}`", functor.name),
        }
    }

    /// The specification, or for one in the library, the place that asks for it.
    fn required(&self) -> Span {
        self.spec.declared.unwrap_or(match self.purpose {
            Purpose::Ascription { sig, .. } => sig,
            Purpose::Argument(functor) => functor.span,
        })
    }

    /// A message with the `defined` text at the definition, and the `required` text at the specification.
    fn error(&self, code: &'static str, fault: &str, defined: String, required: String) -> Diagnostic {
        let definition = self.actual.and_then(|actual| actual.declared).unwrap_or(self.span);
        let diagnostic = Diagnostic::error(code, format!("{} in {} {fault}", self.title(), self.owner()))
            .at(definition, defined)
            .also(self.required(), required);
        match self.purpose {
            Purpose::Argument(functor) if functor.span != self.required() => {
                diagnostic.also(functor.span, "the functor is applied here")
            }
            _ => diagnostic,
        }
    }
}

impl<'e> Context<'_, 'e> {
    pub(in crate::elab) fn report_missing_member(&mut self, member: &Member<'_>) {
        let Name(namespace, name) = member.name;
        let message = format!("{} lacks the {} {}", member.owner(), namespace.noun(), member.title());
        let mut unspecified = self.names(Some(member.actual_env), namespace);
        unspecified.retain(|&name| !self.tables.envs[member.spec_env].contains_key(&Name(namespace, name)));
        let closest = closest_name(name.as_str(), unspecified.iter().map(|name| name.as_str()));
        let declared = |closest| self.tables.envs[member.actual_env][&Name(namespace, Symbol::new(closest))].declared;
        let diagnostic = Diagnostic::error("E0401", message);
        let diagnostic = match closest.and_then(declared) {
            Some(span) => diagnostic.at(span, format!("did you mean `{name}`?")),
            None => diagnostic.at(member.span, format!("it must declare `{name}`")),
        };
        self.report(diagnostic.also(member.required(), "the signature requires it"));
    }

    pub(in crate::elab) fn report_member_arity(&mut self, member: &Member<'_>, specified: usize, actual: usize) {
        let (defined, required) =
            (format!("it takes {}", arguments(actual)), format!("the signature gives it {}", arguments(specified)));
        self.report(member.error("E0403", "has the wrong number of type parameters", defined, required));
    }

    pub(in crate::elab) fn report_not_an_eqtype(&mut self, member: &Member<'_>, part: Ty, is_datatype: bool) {
        // A datatype that lacks equality also differs in its constructors, which says more.
        if is_datatype {
            return;
        }
        let part = self.printer().inside(member.actual_env).show(part);
        let defined = format!("`{part}` does not admit equality");
        let diagnostic =
            member.error("E0403", "is not an equality type", defined, "the signature requires one".to_string());
        self.report(diagnostic.help("specify it with `type`, and export a function that compares"));
    }

    pub(in crate::elab) fn report_constructors_differ(
        &mut self,
        member: &Member<'_>,
        specified: Var,
        actual: Constructors,
    ) {
        let names = |evidence| -> Vec<Symbol> {
            self.tables.datatype(evidence).constructors.iter().map(|&(name, _)| name).collect()
        };
        let Constructors::Datatype(actual) = actual else {
            let required = format!("the signature gives it {}", listing(names(specified)));
            let diagnostic =
                member.error("E0404", "is not a datatype", "this has no constructors".to_string(), required);
            return self.report(
                diagnostic.help("to repeat a datatype with its constructors, write `datatype t = datatype u`"),
            );
        };
        let describe = |own: Vec<Symbol>, other: Vec<Symbol>| {
            let only = |these: &[Symbol], those: &[Symbol]| -> Vec<Symbol> {
                these.iter().copied().filter(|name| !those.contains(name)).collect()
            };
            match (only(&own, &other), only(&other, &own)) {
                (extra, lacking) if extra.is_empty() => format!("lacks {}", listing(lacking)),
                (extra, _) => format!("has {}", listing(extra)),
            }
        };
        let defined = format!("this {}", describe(names(actual), names(specified)));
        let required = format!("the signature {}", describe(names(specified), names(actual)));
        self.report(member.error("E0404", "has other constructors than the signature lists", defined, required));
    }

    pub(in crate::elab) fn report_member_status(&mut self, member: &Member<'_>, wanted: Constructor) {
        let kind = if matches!(wanted, Constructor::Exception(_)) { "an exception" } else { "a constructor" };
        let fault = format!("is not {kind}");
        self.report(member.error(
            "E0404",
            &fault,
            "this is its last declaration".to_string(),
            format!("the signature requires {kind}"),
        ));
    }

    pub(in crate::elab) fn report_member_type(&mut self, member: &Member<'_>, clash: &Clash) {
        self.report_member_value(member, clash, TyFn::constant(self.types.error));
    }

    pub(in crate::elab) fn report_member_value(&mut self, member: &Member<'_>, clash: &Clash, _actual: TyFn) {
        let (expected, found) = clash.levels[clash.levels.len() - 1];
        let mut printer = self.printer();
        let diagnostic = member.error("E0402", "has the wrong type", printer.show(found), printer.show(expected));
        self.report(diagnostic);
    }
}
