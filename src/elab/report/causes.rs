//! The usual causes of a clash. Each is recognised from the shapes of the two types, and the first that fits is named.

use super::mismatch::Mismatch;
use super::{Because, Call};
use crate::base::{Diagnostic, Label};
use crate::elab::context::Context;
use crate::elab::typed::{Exp, ExpKind};
use crate::elab::types::{Builtin, Class, Fault, Kind, Part, Ty, Why};

/// "a, b, c", with the given separator.
fn placeholders(count: usize, separator: &str) -> String {
    let letters: Vec<String> = ('a'..='z').take(count).map(String::from).collect();
    letters.join(separator)
}

impl<'e> Context<'_, 'e> {
    pub(super) fn name_cause(&self, mut diagnostic: Diagnostic, mismatch: &Mismatch<'_, 'e>) -> Diagnostic {
        let call = if let Because::Argument(call) = mismatch.because { Some(call) } else { None };
        if let Fault::Equality(part) = mismatch.clash.fault {
            return diagnostic.help(self.equality_advice(part));
        }
        if let Fault::Escape(_) = mismatch.clash.fault {
            return diagnostic;
        }
        let structural = call.and_then(|call| {
            if call.infix { self.operator_cause(call, mismatch) } else { self.call_cause(call, mismatch) }
        });
        let mut levels = mismatch.clash.levels.iter().rev();
        if let Some(advice) =
            structural.or_else(|| levels.find_map(|&(expected, found)| self.currying_advice(expected, found)))
        {
            return diagnostic.help(advice);
        }
        let components = if let Some(Exp { kind: ExpKind::Record(fields), .. }) = mismatch.exp { *fields } else { &[] };
        // An earlier use may have fixed the type of a variable that looks polymorphic.
        let tys = mismatch
            .clash
            .levels
            .iter()
            .flat_map(|&(expected, found)| [expected, found])
            .chain(call.map(|call| call.ty))
            .chain(components.iter().map(|(_, exp)| exp.ty));
        let (expected, found) = mismatch.clash.levels[0];
        for step in tys
            .flat_map(|ty| self.types.history(ty))
            .filter(|_| self.was_inferred(expected) || self.was_inferred(found))
        {
            let Why::Use(name) = step.why else { continue };
            match self.restriction_of(name, diagnostic) {
                Ok(explained) => return explained,
                Err(unchanged) => diagnostic = unchanged,
            }
        }
        if let Some(call) = call.filter(|call| self.types.history(call.ty).any(|step| step.why == Why::Called)) {
            return diagnostic.note(format!("{} is a parameter, so it has one type in all its uses", call.callee()));
        }
        let advice = match mismatch.because {
            _ if diagnostic.code == "E0307" => None,
            Because::NoElse => {
                Some("without one, the branch must be `unit`; add `else` and the other value".to_string())
            }
            Because::Raised if self.types.class_of(found) == Class::STRING => {
                Some("write `raise Fail \"...\"`".to_string())
            }
            _ if matches!(mismatch.clash.fault, Fault::Circular) => {
                Some("look for a missing or swapped argument; data that nests needs a `datatype`".to_string())
            }
            _ => self
                .variable_advice(expected, found)
                .or_else(|| self.abstraction_advice(expected, found))
                .or_else(|| self.conversion_advice(mismatch)),
        };
        advice.into_iter().fold(diagnostic, Diagnostic::help)
    }

    fn was_inferred(&self, ty: Ty) -> bool {
        self.types.history(ty).any(|step| matches!(step.why, Why::Passed(_) | Why::Required))
    }

    fn arrows(&self, ty: Ty) -> usize {
        let result = |&ty: &Ty| if let Kind::Arrow(_, result) = self.types.shape(ty) { Some(result) } else { None };
        std::iter::successors(Some(ty), result).count() - 1
    }

    fn components(&self, ty: Ty) -> Option<usize> {
        match self.types.shape(ty) {
            Kind::Record(fields @ [_, ..]) if Label::form_tuple(fields.iter().map(|field| field.0)) => {
                Some(fields.len())
            }
            _ => None,
        }
    }

    /// The name of a type constructor with one argument, and that argument.
    fn container(&self, ty: Ty) -> Option<(&'static str, Ty)> {
        let Kind::Con(tycon, &[content]) = self.types.shape(ty) else { return None };
        let info = self.types.cons[tycon];
        info.declared.is_none().then(|| (info.name.as_str(), content))
    }

    /// Whether the outermost parts of two types could agree.
    fn look_alike(&self, a: Ty, b: Ty) -> bool {
        let is_unknown = |ty| matches!(self.types.shape(ty), Kind::Unknown { .. });
        match (self.types.shape(a), self.types.shape(b)) {
            (Kind::Unknown { class: Class::ANY, .. }, _) | (_, Kind::Unknown { class: Class::ANY, .. }) => true,
            _ if is_unknown(a) || is_unknown(b) => {
                let (a, b) = (self.types.class_of(a), self.types.class_of(b));
                a != Class::ANY && b != Class::ANY && a.intersect(b).is_some()
            }
            (Kind::Con(a, _), Kind::Con(b, _)) => a == b,
            (Kind::Var(a), Kind::Var(b)) => a == b,
            (Kind::Arrow(..), Kind::Arrow(..))
            | (Kind::Record(_) | Kind::Flexible(_), Kind::Record(_) | Kind::Flexible(_)) => true,
            _ => false,
        }
    }

    fn equality_advice(&self, part: Ty) -> String {
        match self.types.shape(part) {
            _ if self.types.class_of(part) == Class::REAL => "use `Real.== (a, b)`, or test that `abs (a - b)` is small".to_string(),
            Kind::Arrow(..) => "functions cannot be compared; is an argument missing?".to_string(),
            Kind::Var(_) => format!("write `'{}`, with two primes, for a type that admits equality", self.printer().show(part)),
            Kind::Con(tycon, _) if self.types.cons[tycon].builtin == Some(Builtin::Exn) => "match an exception with `case`".to_string(),
            Kind::Con(tycon, _) if !self.types.cons[tycon].constructors.is_empty() && !self.types.cons[tycon].concealed => {
                "a constructor of this datatype carries something that has no equality, such as a real or a function; use `case`".to_string()
            }
            _ => "the type is abstract; specify it with `eqtype`, or use a function that compares it".to_string(),
        }
    }

    fn call_cause(&self, call: Call, mismatch: &Mismatch<'_, 'e>) -> Option<String> {
        let (expected, found) = *mismatch.clash.levels.last()?;
        let name = call.full_name().unwrap_or("f".to_string());
        let following = (call.count - call.position - 1) as usize;
        let takes = self.arrows(call.ty).saturating_sub(call.position as usize);
        match (self.components(expected), self.components(found)) {
            (None, Some(given)) if given <= takes && following + 1 < takes => Some(format!(
                "{} takes its arguments one after another, not as a tuple: write `{name} {}`",
                call.callee(),
                placeholders(takes, " ")
            )),
            (Some(wanted), None) if following + 1 >= wanted && following + 1 > takes => {
                Some(format!("{} takes one tuple: write `{name} ({})`", call.callee(), placeholders(wanted, ", ")))
            }
            _ if following > 0 && self.arrows(found) > 0 && self.arrows(expected) == 0 && following + 1 > takes => {
                Some(format!("`{name} g x` passes two arguments; to pass the result of a call, write `{name} (g x)`"))
            }
            _ if following > 0 && self.arrows(expected) > 0 && self.arrows(found) == 0 => {
                Some("are the arguments in the wrong order?".to_string())
            }
            _ => None,
        }
    }

    fn operator_cause(&self, call: Call, mismatch: &Mismatch<'_, 'e>) -> Option<String> {
        let Some(Exp { kind: ExpKind::Record([(_, left), (_, right)]), .. }) = mismatch.exp else { return None };
        let operator = call.name?.as_str();
        let is_left = mismatch.clash.path.last() == Some(&Part::Field(Label::Number(1)));
        let (_, found) = mismatch.clash.levels[0];
        let class = self.types.class_of(found);
        let is_list = |exp: &Exp<'e>| self.container(exp.ty).is_some_and(|(name, _)| name == "list");
        let is_call = matches!(left.kind, ExpKind::App { .. }) && matches!(self.types.shape(left.ty), Kind::Record([]));
        let advice = match operator {
            "-" if is_left && self.arrows(left.ty) > 0 => {
                "`f -1` subtracts from `f`; a negative number is written `~1`"
            }
            "+" if [left, right].iter().all(|exp| self.types.class_of(exp.ty) == Class::STRING) => {
                "strings are joined with `^`"
            }
            "+" | "^" if is_list(left) && is_list(right) => "lists are joined with `@`",
            "/" if class == Class::INT => "integers are divided with `div`; or convert them with `real`",
            "div" if class == Class::REAL => "reals are divided with `/`",
            "mod" if class == Class::REAL => "the remainder of two reals is `Real.rem (a, b)`",
            "=" if self
                .container(left.ty)
                .is_some_and(|(name, content)| name == "ref" && self.look_alike(content, right.ty)) =>
            {
                "`=` compares; assign with `:=`, or read the reference with `!`"
            }
            ":=" if is_left && self.container(left.ty).is_none() => {
                "only a reference can be assigned; declare it as `val x = ref ...`"
            }
            "::" if is_list(left) && is_list(right) && mismatch.clash.path.len() > 1 => {
                "`::` adds one element; two lists are joined with `@`"
            }
            "::" if is_list(left) && !is_list(right) => {
                "`::` adds an element at the front; to add one at the end, write `xs @ [x]`"
            }
            "@" if is_left && !is_list(left) && is_list(right) => "`@` joins two lists; one element is added with `::`",
            "@" if is_list(left) && !is_list(right) => "`@` joins two lists; write `xs @ [x]`",
            _ if is_left && is_call => {
                return Some(format!("`f a {operator} b` means `(f a) {operator} b`; write `f (a {operator} b)`"));
            }
            _ => return None,
        };
        Some(advice.to_string())
    }

    /// For two functions, of which one is curried and the other takes a tuple.
    pub(super) fn currying_advice(&self, expected: Ty, found: Ty) -> Option<String> {
        let (Kind::Arrow(wanted, _), Kind::Arrow(own, _)) = (self.types.shape(expected), self.types.shape(found))
        else {
            return None;
        };
        let (wanted_arrows, own_arrows) = (self.arrows(expected), self.arrows(found));
        if let Some(count) = self.components(wanted).filter(|count| own_arrows + 1 == wanted_arrows + count) {
            let (tuple, curried) = (placeholders(count, ", "), placeholders(count, " "));
            return Some(format!("the function must take one tuple, as in `f ({tuple})`, not `f {curried}`"));
        }
        let count = self.components(own).filter(|count| wanted_arrows + 1 == own_arrows + count)?;
        let (tuple, curried) = (placeholders(count, ", "), placeholders(count, " "));
        Some(format!("the function must take its arguments one after another, as in `f {curried}`, not `f ({tuple})`"))
    }

    fn variable_advice(&self, expected: Ty, found: Ty) -> Option<String> {
        let variable = [expected, found].into_iter().find(|&ty| matches!(self.types.shape(ty), Kind::Var(_)))?;
        let name = self.printer().show(variable);
        Some(format!("`{name}` promises that any type will do; write the type that is meant, or remove the annotation"))
    }

    fn abstraction_advice(&self, expected: Ty, found: Ty) -> Option<String> {
        let is_abstract = |ty| {
            matches!(self.types.shape(ty), Kind::Con(tycon, _) if self.types.cons[tycon].declared.is_some()
        && (self.types.cons[tycon].constructors.is_empty() || self.types.cons[tycon].concealed))
        };
        let hidden = match (is_abstract(expected), is_abstract(found)) {
            (false, false) => return None,
            (true, true) => return Some(
                "these are different abstract types; a signature can equate them with `sharing type` or `where type`"
                    .to_string(),
            ),
            (true, false) => expected,
            (false, true) => found,
        };
        let name = self.printer().show(hidden);
        Some(format!(
            "`{name}` is abstract here, whatever it is made of; use its own functions, or reveal it with `where type`"
        ))
    }

    /// For a type that is `int` because an operator has joined it to an integer variable.
    fn integer_operand_advice(&self, ty: Ty) -> Option<String> {
        let steps: Vec<Why> = self.types.history(ty).map(|step| step.why).collect();
        steps.windows(3).rev().find_map(|steps| match *steps {
        [Why::Operator(operator), Why::Passed(_), Why::Use(name)] => Some(format!("the operands of `{operator}` have one type, so `{name}` makes them all `int`; convert it, as in `real {name}`")),
        _ => None,
    })
    }

    fn conversion_advice(&self, mismatch: &Mismatch<'_, 'e>) -> Option<String> {
        let (expected, found) = mismatch.clash.levels[0];
        let is_literal = self.types.history(found).next().is_some_and(|step| step.why == Why::Literal);
        let holds = |outer, name, inner| {
            self.container(outer).is_some_and(|(own, content)| own == name && self.look_alike(content, inner))
        };
        let advice = match (self.types.class_of(expected), self.types.class_of(found)) {
            (Class::REAL, Class::INT) if is_literal => "a real constant has a point, as in `1.0`",
            (Class::WORD, Class::INT) if is_literal => "a word constant starts with `0w`, as in `0w1`",
            (Class::CHAR, Class::STRING) if is_literal => "a character is written `#\"a\"`",
            (Class::STRING, Class::ANY) if self.components(found).is_some() => {
                "a comma makes a tuple; to make one string of its parts, join them with `^`"
            }
            _ if mismatch.exp.is_none() || mismatch.level > 0 => return None,
            (Class::INT, Class::REAL) if let Some(advice) = self.integer_operand_advice(expected) => {
                return Some(advice);
            }
            (Class::REAL, Class::INT) | (Class::INT, Class::REAL) => {
                "`int` and `real` never mix; convert the integer with `real n`, or the real with `round x`"
            }
            (Class::STRING, Class::INT) => "convert it with `Int.toString`",
            (Class::STRING, Class::REAL) => "convert it with `Real.toString`",
            (Class::STRING, Class::CHAR) => "convert it with `str`",
            (Class::INT | Class::NUMBER, Class::STRING) if !is_literal => {
                "use a number, or parse the string with `Int.fromString`"
            }
            (Class::INT, Class::INT) => "convert between integer types with `toLarge` and `fromLarge`",
            _ if self.arrows(found) > self.arrows(expected) => "this is still a function; is an argument missing?",
            _ if holds(found, "ref", expected) => "read the reference with `!`",
            _ if holds(found, "option", expected) => "the value may be absent; take it out with `case` or `getOpt`",
            _ if holds(expected, "option", found) => "wrap the value in `SOME`",
            _ if holds(expected, "list", found) => "a list of one element is written `[x]`",

            _ => {
                let (wanted, own) = (self.components(expected)?, self.components(found)?);
                return Some(format!("the tuple has {own} components, and must have {wanted}"));
            }
        };
        Some(advice.to_string())
    }
}
