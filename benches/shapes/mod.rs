//! Generated projects, each of which grows in one direction.
//!
//! A project computes a number from a seed that is known only at run time, through every function that it declares, so
//! the compiler can neither drop the code nor evaluate it.

use std::path::{Path, PathBuf};
use std::{fs, io};

pub struct Shape {
    pub name: &'static str,
    /// The source files, in order, for about this many lines. They define `result`.
    sources: fn(usize) -> Vec<String>,
}

pub const SHAPES: &[Shape] = &[
    Shape { name: "many-files", sources: many_files },
    Shape { name: "one-file", sources: one_file },
    Shape { name: "functor-tower", sources: functor_tower },
    Shape { name: "wide-signature", sources: wide_signature },
    Shape { name: "large-matches", sources: large_matches },
];

const PRELUDE: &str = "val seed = length (CommandLine.arguments ()) + 7\nfun mix (a, b) = (a * 31 + b) mod 1000003\n";
const ENDING: &str = "val () = print (Int.toString result ^ \"\\n\")\n";

impl Shape {
    /// Returns the project's `.mlb` file.
    pub fn write(&self, folder: &Path, lines: usize) -> io::Result<PathBuf> {
        fs::create_dir_all(folder)?;
        let mut listing = String::from("$(SML_LIB)/basis/basis.mlb\n");
        let sources = [PRELUDE.into()].into_iter().chain((self.sources)(lines)).chain([ENDING.into()]);
        for (index, source) in sources.enumerate() {
            let name = format!("part{index}.sml");
            fs::write(folder.join(&name), source)?;
            listing += &format!("{name}\n");
        }
        let project = folder.join("main.mlb");
        fs::write(&project, listing)?;
        Ok(project)
    }
}

/// Copies of the template, numbered from 1: in each, `$this` is its number and `$last` the one before.
fn copies(template: &str, count: usize) -> impl Iterator<Item = String> {
    (1..=count).map(move |this| template.replace("$this", &this.to_string()).replace("$last", &(this - 1).to_string()))
}

fn repeated(template: &str, count: usize) -> String {
    copies(template, count).collect()
}

/// Everyday code, from `$input` to `result$this`.
const EVERYDAY: &str = include_str!("everyday.sml");

fn many_files(lines: usize) -> Vec<String> {
    let body = EVERYDAY.replace("$input", "M$last.result");
    let module =
        format!("structure M$this :> sig val result : int end =\nstruct\n{body}val result = result$this\nend\n");
    let count = lines / module.lines().count();
    let (first, last) =
        ("structure M0 = struct val result = seed end\n".into(), format!("val result = M{count}.result\n"));
    [first].into_iter().chain(copies(&module, count)).chain([last]).collect()
}

fn one_file(lines: usize) -> Vec<String> {
    let count = lines / EVERYDAY.lines().count();
    let body = repeated(&EVERYDAY.replace("$input", "result$last"), count);
    vec![format!("val result0 = seed\n{body}val result = result{count}\n")]
}

/// Each functor applies the one before, and builds an abstract type on that of its result.
fn functor_tower(lines: usize) -> Vec<String> {
    let storey = include_str!("storey.sml");
    let count = lines / storey.lines().count();
    vec![format!(
        "signature STATE = sig eqtype t val make : int -> t val step : t -> t val value : t -> int end
functor Storey0 (Ground : STATE) = Ground
{}structure Top = Storey{count} (type t = int fun make n = n fun step n = n + 1 fun value n = n)
val result = Top.value (Top.step (Top.make seed))\n",
        repeated(storey, count)
    )]
}

/// One signature, which seals a structure and is then the parameter of a functor.
fn wide_signature(lines: usize) -> Vec<String> {
    let count = lines / 10;
    let specs = "  eqtype t$this
  val make$this : int -> t$this
  val next$this : t$last -> t$this
  val value$this : t$this -> int\n";
    let decs = "  datatype t$this = Empty$this | Full$this of int * string
  fun make$this n = if n mod 5 = 0 then Empty$this else Full$this (n, \"$this\")
  fun next$this t = make$this (value$last t + 1)
  fun value$this Empty$this = $this
    | value$this (Full$this (n, text)) = n + size text\n";
    let uses = "  val n$this = let val t = W.next$this (W.make$last n$last) in \
        if t = W.make$this seed then 0 else mix (W.value$this t, $this) end\n";
    let first = "eqtype t0 val make0 : int -> t0";
    vec![
        format!("signature WIDE = sig {first}\n{}end\n", repeated(specs, count)),
        format!(
            "structure Wide :> WIDE = struct type t0 = int fun make0 n = n fun value0 n = n\n{}end\n",
            repeated(decs, count)
        ),
        format!("functor Use (W : WIDE) = struct val n0 = seed\n{}end\n", repeated(uses, count)),
        format!("structure Used = Use (Wide)\nval result = Used.n{count}\n"),
    ]
}

/// One datatype, and matches as wide as it: on integers, constructors, pairs of constructors and strings.
fn large_matches(lines: usize) -> Vec<String> {
    let count = lines / 5;
    let arms = |template| repeated(template, count);
    vec![
        format!("datatype token = T0\n{}", arms("  | T$this of int\n")),
        format!("fun make (0, _) = T0\n{}  | make _ = T0\n", arms("  | make ($this, n) = T$this n\n")),
        format!("fun name T0 = \"\"\n{}", arms("  | name (T$this n) = if n < 0 then \"\" else \"t$this\"\n")),
        format!("fun gap (T0, T0) = 0\n{}  | gap _ = 1\n", arms("  | gap (T$this a, T$this b) = a - b + $this\n")),
        format!("fun code \"\" = 0\n{}  | code _ = 1\n", arms("  | code \"t$this\" = $this\n")),
        format!(
            "val tokens = List.tabulate (100, fn i => make ((seed * i * 997) mod {count}, i))
val result = foldl (fn (t, sum) => mix (sum, code (name t) + gap (t, hd (rev tokens)))) seed tokens\n"
        ),
    ]
}
