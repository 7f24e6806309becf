//! Random matches, run on every value of a small type, against a matcher that tries each rule in turn.

use std::fs;
use std::process::Command;

use fastrand::Rng;

use crate::types::join;

#[derive(Clone)]
enum Shape {
    Bool,
    /// Patterns name only 0 and 1, so 2 stands for every other integer.
    Int,
    Exn,
    Option(Box<Shape>),
    Ref(Box<Shape>),
    Tuple(Vec<Shape>),
    /// Of booleans. Patterns have at most two, so three stand for any more.
    List,
    Vector,
}

/// A pattern, or, if it is all `Node`s, a value.
#[derive(Clone)]
enum Pat {
    Wild,
    /// A constructor or constant, with the text around its parts.
    Node(&'static str, &'static str, Vec<Pat>),
    /// `x as p`, for an integer.
    Named(Box<Pat>),
    /// `p with x = n`
    Given(Box<Pat>, u32),
    /// A guard that prints its number, and holds if that is even.
    Guard(Box<Pat>, u32),
    Both(Box<Pat>, Box<Pat>),
    Either(Box<Pat>, Box<Pat>),
}

fn atom(text: &'static str) -> Pat {
    Pat::Node(text, "", vec![])
}

fn cons(head: Pat, tail: Pat) -> Pat {
    Pat::Node("(op :: (", "))", vec![head, tail])
}

fn product(shapes: &[Shape]) -> Vec<Vec<Pat>> {
    shapes.iter().fold(vec![vec![]], |rows, shape| {
        rows.iter().flat_map(|row| shape.values().into_iter().map(|value| [&row[..], &[value]].concat())).collect()
    })
}

impl Shape {
    fn random(rng: &mut Rng, depth: u32) -> Shape {
        match rng.u32(..if depth == 0 { 4 } else { 12 }) {
            0 | 1 => Shape::Bool,
            2 => Shape::Int,
            3 => Shape::Exn,
            4 => Shape::List,
            5 => Shape::Vector,
            6 | 7 => Shape::Option(Shape::random(rng, depth - 1).into()),
            8 => Shape::Ref(Shape::random(rng, depth - 1).into()),
            _ => Shape::Tuple(vec![Shape::random(rng, depth - 1), Shape::random(rng, depth - 1)]),
        }
    }

    fn values(&self) -> Vec<Pat> {
        let sequences = || (0..=3).flat_map(|length| product(&vec![Shape::Bool; length]));
        let around = |open, inner: &Shape| inner.values().into_iter().map(move |it| Pat::Node(open, ")", vec![it]));
        match self {
            Shape::Bool => ["false", "true"].map(atom).into(),
            Shape::Int => ["0", "1", "2"].map(atom).into(),
            Shape::Exn => around("(Flag ", &Shape::Bool).chain(["Div", "Size"].map(atom)).collect(),
            Shape::Option(inner) => around("(SOME ", inner).chain([atom("NONE")]).collect(),
            Shape::Ref(inner) => around("(ref ", inner).collect(),
            Shape::Tuple(parts) => product(parts).into_iter().map(|parts| Pat::Node("(", ")", parts)).collect(),
            Shape::List => {
                sequences().map(|it| it.into_iter().rfold(atom("[]"), |tail, head| cons(head, tail))).collect()
            }
            Shape::Vector => sequences().map(|parts| Pat::Node("#[", "]", parts)).collect(),
        }
    }
}

struct Patterns {
    rng: Rng,
    guards: bool,
}

impl Patterns {
    /// A pattern that binds `x` if it must, and otherwise nothing. A list in it has at most `room` elements.
    fn pat(&mut self, shape: &Shape, binds: bool, room: u32) -> Pat {
        let roll = self.rng.u32(..100);
        let mut again = |binds| Box::new(self.pat(shape, binds, room));
        match (roll, shape) {
            (0..10, _) => Pat::Either(again(binds), again(binds)),
            (10..13, _) => Pat::Both(again(binds), again(false)),
            (13..21, _) if self.guards => Pat::Guard(self.pat(shape, binds, room).into(), self.rng.u32(..100)),
            (_, Shape::Int) if binds => Pat::Named(self.pat(shape, false, room).into()),
            (_, Shape::Tuple(parts)) => {
                let binder = self.rng.usize(..parts.len());
                let part = |(index, part)| match binds && index == binder {
                    false if self.rng.usize(..parts.len()) >= 3 => Pat::Wild,
                    binds => self.pat(part, binds, 2),
                };
                Pat::Node("(", ")", parts.iter().enumerate().map(part).collect())
            }
            (_, Shape::Ref(inner)) => Pat::Node("(ref ", ")", vec![self.pat(inner, binds, 2)]),
            (55.., Shape::Option(inner)) => Pat::Node("(SOME ", ")", vec![self.pat(inner, binds, 2)]),
            _ if binds => Pat::Given(self.pat(shape, false, room).into(), self.rng.u32(3..10)),
            (..40, _) => Pat::Wild,
            (_, Shape::Bool) => atom(["false", "true"][self.rng.usize(..2)]),
            (_, Shape::Int) => atom(["0", "1"][self.rng.usize(..2)]),
            (_, Shape::Option(_)) => atom("NONE"),
            (..60, Shape::Exn) => atom("Div"),
            (_, Shape::Exn) => Pat::Node("(Flag ", ")", vec![self.pat(&Shape::Bool, false, 0)]),
            (55.., Shape::List) if room > 0 => cons(self.pat(&Shape::Bool, false, 0), self.pat(shape, false, room - 1)),
            (_, Shape::List) => atom("[]"),
            (_, Shape::Vector) => {
                Pat::Node("#[", "]", (0..roll % 3).map(|_| self.pat(&Shape::Bool, false, 0)).collect())
            }
        }
    }
}

impl Pat {
    fn text(&self) -> String {
        match self {
            Pat::Wild => "_".into(),
            Pat::Node(open, close, parts) => format!("{open}{}{close}", join(parts.iter().map(Pat::text), ", ")),
            Pat::Named(pat) => format!("(x as {})", pat.text()),
            Pat::Given(pat, number) => format!("({} with x = {number})", pat.text()),
            Pat::Guard(pat, number) => format!("({} if guard {number})", pat.text()),
            Pat::Both(first, second) => format!("({} as {})", first.text(), second.text()),
            Pat::Either(first, second) => format!("({} | {})", first.text(), second.text()),
        }
    }

    fn matches(&self, value: &Pat, x: &mut String, printed: &mut String) -> bool {
        match (self, value) {
            (Pat::Node(head, _, parts), Pat::Node(actual, _, values)) => {
                head == actual
                    && parts.len() == values.len()
                    && parts.iter().zip(values).all(|(part, value)| part.matches(value, x, printed))
            }
            (Pat::Named(pat), _) => {
                *x = value.text();
                pat.matches(value, x, printed)
            }
            (Pat::Given(pat, number), _) => {
                *x = number.to_string();
                pat.matches(value, x, printed)
            }
            (Pat::Guard(pat, number), _) => {
                pat.matches(value, x, printed) && {
                    *printed += &format!("g{number} ");
                    number % 2 == 0
                }
            }
            (Pat::Both(first, second), _) => first.matches(value, x, printed) && second.matches(value, x, printed),
            (Pat::Either(first, second), _) => first.matches(value, x, printed) || second.matches(value, x, printed),
            _ => true,
        }
    }
}

const HEADER: &str = "exception Flag of bool fun guard n = (print (\"g\" ^ Int.toString n ^ \" \"); n mod 2 = 0) \
    fun run f = app (fn v => print (let val (r, x) = f v in Int.toString r ^ \":\" ^ Int.toString x ^ \"\\n\" end \
    handle Match => \"Match\\n\"))";

#[derive(Default)]
struct Expected {
    lines: Vec<String>,
    printed: String,
    /// The line and code of each warning about a missing value or a redundant rule.
    warnings: Vec<(u64, String)>,
}

impl Expected {
    fn add(&mut self, shape: &Shape, rules: &[Pat]) {
        let (values, first_line) = (shape.values(), self.lines.len() as u64 + 1);
        for (index, rule) in rules.iter().enumerate() {
            let start = if index == 0 { "val () = run (fn" } else { "|" };
            self.lines.push(format!("{start} {} => ({index}, x)", rule.text()));
        }
        self.lines.push(format!(") [{}]", join(values.iter().map(Pat::text), ", ")));
        let mut chosen = Vec::new();
        for value in &values {
            let mut x = String::new();
            let rule = rules.iter().position(|rule| rule.matches(value, &mut x, &mut self.printed));
            self.printed += &rule.map_or("Match\n".into(), |rule| format!("{rule}:{x}\n"));
            chosen.push(rule);
        }
        self.warnings.extend(chosen.contains(&None).then(|| (first_line, "W0501".into())));
        let redundant = (0..rules.len()).filter(|&rule| !chosen.contains(&Some(rule)));
        self.warnings.extend(redundant.map(|rule| (first_line + rule as u64, "W0503".into())));
    }
}

fn check(seed: u64, guards: bool) {
    let mut patterns = Patterns { rng: Rng::with_seed(seed), guards };
    let mut expected = Expected { lines: vec![HEADER.into()], ..Expected::default() };
    // The first match is large enough to exhaust the budget for copying rows.
    let mut cases = vec![(Shape::Tuple([vec![Shape::Bool; 8], vec![Shape::Int]].concat()), 60)];
    cases.extend((0..40).map(|_| (Shape::random(&mut patterns.rng, 2), patterns.rng.u32(1..8))));
    for (shape, count) in cases {
        let rules: Vec<_> = (0..count).map(|_| patterns.pat(&shape, true, 2)).collect();
        expected.add(&shape, &rules);
    }

    let file = crate::kept("matches", seed);
    fs::write(&file, expected.lines.join("\n")).unwrap();
    let mut command = Command::new(crate::compiler());
    let output = command.args(["run", "--check-ir", "--message-format", "json"]).arg(&file).output().unwrap();
    assert!(output.status.success(), "seed {seed}: {}", String::from_utf8_lossy(&output.stderr));
    let stdout = String::from_utf8(output.stdout).unwrap();
    let (messages, printed) = stdout.split_at(stdout.rfind("}\n").map_or(0, |last| last + 2));
    let difference = printed.split('\n').zip(expected.printed.split('\n')).zip(1..).find(|((a, b), _)| a != b);
    assert_eq!(difference, None, "seed {seed}: what was printed, what was expected, and the line");
    // With guards, the compiler cannot know which rules are taken.
    if !guards {
        let warnings = messages.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        let warnings =
            warnings.map(|it| (it["range"]["start"]["line"].as_u64().unwrap(), it["code"].as_str().unwrap().into()));
        let warnings: Vec<(u64, String)> = warnings.filter(|warning| warning.1 != "W0504").collect();
        assert_eq!(warnings, expected.warnings, "seed {seed}");
    }
    fs::remove_file(file).unwrap();
}

#[test]
fn matches_agree_with_trying_each_rule() {
    crate::seeds().for_each(|seed| check(seed, seed % 2 == 1));
}
