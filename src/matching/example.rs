//! A pattern for values that a match misses.

use rustc_hash::{FxHashMap, FxHashSet};

use super::coverage::{Fact, Missing};
use super::steps::{Head, Path, Place, PlaceTy, Steps};
use crate::base::{Label, Lit, Scalar};
use crate::elab::typed::{Program, VarTy};
use crate::elab::types::TyView;

/// An example shows at most so many constructors and constants, and then `...`.
const MOST_HEADS: usize = 24;

/// How tightly a pattern's form binds.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Level {
    Any,
    Applied,
    Atomic,
}

/// A pattern for each subject, fit to stand where `level` is needed.
pub fn example<'t>(program: &Program<'t>, steps: &Steps<'t>, missing: &Missing<'t>, level: Level) -> Vec<String> {
    let mut writer = Writer { program, steps, facts: missing.facts.iter().map(|it| (it.0, &it.1)).collect(), heads: 0 };
    steps.subjects.iter().map(|&subject| writer.pattern(Some(subject), level)).collect()
}

struct Writer<'a, 't> {
    program: &'a Program<'t>,
    steps: &'a Steps<'t>,
    facts: FxHashMap<Place, &'a Fact<'t>>,
    heads: usize,
}

type Written = (Level, String);

impl<'t> Writer<'_, 't> {
    fn pattern(&mut self, place: Option<Place>, context: Level) -> String {
        match place.and_then(|place| self.informative(place)) {
            Some((level, text)) if level < context => format!("({text})"),
            Some((_, text)) => text,
            None => "_".into(),
        }
    }

    fn view(&self, place: Place) -> Option<TyView<'t>> {
        match self.steps.places[place].ty {
            PlaceTy::Of(ty) => Some(self.program.types.view(ty)),
            PlaceTy::Cell { .. } | PlaceTy::Int => None,
        }
    }

    /// None if any value will do.
    fn informative(&mut self, place: Place) -> Option<Written> {
        match self.view(place)? {
            TyView::Record(fields) => self.record(place, fields.iter().map(|field| field.0).collect()),
            TyView::Ref(_) => {
                let contents = self.pattern(self.steps.at(Path::Contents(place, 0)), Level::Atomic);
                (contents != "_").then(|| (Level::Applied, format!("ref {contents}")))
            }
            TyView::Vector(_) => {
                let Head::Constant { value: Lit::Int(length), .. } = self.head(self.steps.at(Path::Length(place))?)?
                else {
                    return None;
                };
                let elements =
                    (0..length as u32).map(|at| self.pattern(self.steps.at(Path::Element(place, at)), Level::Any));
                Some((Level::Atomic, format!("#[{}]", elements.collect::<Vec<_>>().join(", "))))
            }
            view => {
                let head = self.head(place)?;
                self.heads += 1;
                Some(match (head, view) {
                    _ if self.heads > MOST_HEADS => (Level::Atomic, "...".into()),
                    (Head::Constant { value, .. }, TyView::Scalar(scalar)) => (Level::Atomic, constant(value, scalar)),
                    _ => self.constructor(place, head)?,
                })
            }
        }
    }

    /// A head that the value at `place` may have. None if nothing is known, or for an exception that has no name here.
    fn head(&self, place: Place) -> Option<Head<'t>> {
        let heads = match self.facts.get(&place)? {
            Fact::Is(head) => return Some(*head),
            Fact::NoneOf(heads) => heads,
        };
        let taken: FxHashSet<_> = heads.iter().collect();
        let is_free = |head: &Head<'t>| !taken.contains(head);
        match *heads.first()? {
            Head::Constructor { of, .. } => (0..of).map(|index| Head::Constructor { index, of }).find(is_free),
            Head::Constant { value: Lit::String(_), of } => {
                let wide = matches!(self.view(place), Some(TyView::Scalar(Scalar::WideString)));
                let unit: &[u8] = if wide { b"\0\0\0a" } else { b"a" };
                let texts = (0..).map(|count| &*self.program.types.arena.alloc_slice_copy(&unit.repeat(count)));
                texts.map(|text| Head::Constant { value: Lit::String(text), of }).find(is_free)
            }
            Head::Constant { of, .. } => {
                let scalar = if let Some(TyView::Scalar(scalar)) = self.view(place) { scalar } else { Scalar::IntInf };
                let start = if matches!(scalar, Scalar::Char | Scalar::WideChar) { b'a'.into() } else { 0 };
                let (least, greatest) = scalar.bounds().unwrap_or((0, i64::MAX.into()));
                let values = (start..=greatest).chain(least..start);
                values.map(|value| Head::Constant { value: Lit::Int(value as i64), of }).find(is_free)
            }
            Head::Exception(_) => None,
        }
    }

    fn constructor(&mut self, place: Place, head: Head<'t>) -> Option<Written> {
        let (name, takes_argument) = match head {
            Head::Constructor { index, .. } => {
                let (name, arg) =
                    self.program.datatype(self.steps.places[place].evidence?).constructors[index as usize];
                (name, arg.is_some())
            }
            Head::Exception(tag) => {
                let info = self.program.vars[tag];
                (info.name, matches!(info.ty, VarTy::ExnTag(Some(_))))
            }
            Head::Constant { .. } => return None,
        };
        let argument = self.steps.argument(place, head);
        Some(match name.as_str() {
            "nil" => (Level::Atomic, "[]".into()),
            "::" => self.list(argument),
            _ if takes_argument => (Level::Applied, format!("{name} {}", self.pattern(argument, Level::Atomic))),
            _ => (Level::Atomic, name.to_string()),
        })
    }

    fn list(&mut self, cell: Option<Place>) -> Written {
        let [first, rest] = [1, 2].map(|label| self.steps.at(Path::Field(cell?, Label::Number(label))));
        let (first, rest) = (self.pattern(first, Level::Applied), self.pattern(rest, Level::Any));
        match rest.strip_prefix('[').filter(|_| rest.ends_with(']')) {
            Some("]") => (Level::Atomic, format!("[{first}]")),
            Some(others) => (Level::Atomic, format!("[{first}, {others}")),
            None => (Level::Any, format!("{first} :: {rest}")),
        }
    }

    fn record(&mut self, place: Place, labels: Vec<Label>) -> Option<Written> {
        let parts: Vec<_> =
            labels.iter().map(|&it| self.pattern(self.steps.at(Path::Field(place, it)), Level::Any)).collect();
        let known = labels.iter().zip(&parts).filter(|field| field.1 != "_");
        let mut fields: Vec<_> = known.map(|(label, part)| format!("{label} = {part}")).collect();
        if fields.is_empty() {
            return None;
        } else if Label::form_tuple(labels.iter().copied()) && labels.len() <= MOST_HEADS {
            return Some((Level::Atomic, format!("({})", parts.join(", "))));
        } else if fields.len() < labels.len() {
            fields.push("...".into());
        }
        Some((Level::Atomic, format!("{{{}}}", fields.join(", "))))
    }
}

fn constant(value: Lit<'_>, scalar: Scalar) -> String {
    let text = |codes: &mut dyn Iterator<Item = u32>| format!("\"{}\"", codes.map(escaped).collect::<String>());
    match (value, scalar) {
        (Lit::Int(code), Scalar::Char | Scalar::WideChar) => format!("#{}", text(&mut [code as u32].into_iter())),
        (Lit::Int(bits), Scalar::Word(_)) => format!("0w{}", bits as u64),
        (Lit::Int(number), _) => number.to_string().replace('-', "~"),
        (Lit::BigInt(digits), _) => digits.replace('-', "~"),
        (Lit::String(bytes), Scalar::WideString) => {
            text(&mut bytes.as_chunks().0.iter().copied().map(u32::from_be_bytes))
        }
        (Lit::String(bytes), _) => text(&mut bytes.iter().copied().map(u32::from)),
        (Lit::Real(_), _) => unreachable!("no pattern is a real"),
    }
}

fn escaped(code: u32) -> String {
    match char::from_u32(code) {
        Some(quoted @ ('"' | '\\')) => format!("\\{quoted}"),
        Some(plain @ ' '..='~') => plain.into(),
        _ if code < 256 => format!("\\{code:03}"),
        _ => format!("\\U{code:08X}"),
    }
}
