//! Damages valid programs at random. The compiler may accept or refuse the result, but must not panic.
//!
//! `MUTANTS` and `SEED` in the environment make a longer or a different run.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use codespan_reporting::term::termcolor::NoColor;
use fastrand::Rng;
use libtest_mimic::Trial;
use smlua::base::{render, to_json};
use smlua::driver::{Goal, Options, compile};
use smlua::project::Files;

use crate::golden::cases;
use crate::trials;

const INSERTIONS: &str = "( ) [ ] { } , ; | = => -> : :> ... _ # \" \\ (* *) ' . ~ 0w 0x 1e #\" $( \u{0} é let in end fn case of \
    val fun and rec op as if then else with withtype where type sharing include open local infix struct sig datatype ref";

pub fn trials() -> Vec<Trial> {
    trials![source_files, project_files]
}

fn source_files() {
    survives_mutants(false);
}

fn project_files() {
    survives_mutants(true);
}

/// The real files, with one replaced.
struct Mutant<'p> {
    path: &'p Path,
    bytes: Vec<u8>,
}

impl Files for Mutant<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        if path == self.path { Ok(self.bytes.clone()) } else { std::fs::read(path) }
    }

    fn identity(&self, path: &Path) -> io::Result<PathBuf> {
        path.canonicalize()
    }
}

fn survives_mutants(projects: bool) {
    let setting = |name, default| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let seeds: Vec<_> = cases("tests/run").filter(|case| case.is_project() == projects).collect();
    let options = Options { check_ir: true, ..Options::default() };
    let (first, count) = (setting("SEED", 0), setting("MUTANTS", 200));
    for seed in first..first + count {
        let mut rng = Rng::with_seed(seed);
        let path = &rng.choice(&seeds).unwrap().0;
        let mutant = Mutant { path, bytes: mutate(&std::fs::read(path).unwrap(), &mut rng) };
        let survived = catch_unwind(AssertUnwindSafe(|| {
            let compilation = compile(path, &mutant, &options, Goal::Lua);
            assert_eq!(compilation.failed(), compilation.output.is_empty());
            render(&compilation.diagnostics, &compilation.sources, &mut NoColor::new(io::sink())).unwrap();
            compilation.diagnostics.iter().for_each(|diagnostic| drop(to_json(diagnostic, &compilation.sources)));
        }));
        assert!(survived.is_ok(), "SEED={seed}, from {}:\n{}", path.display(), String::from_utf8_lossy(&mutant.bytes));
    }
}

fn mutate(source: &[u8], rng: &mut Rng) -> Vec<u8> {
    let insertions: Vec<_> = INSERTIONS.split(' ').collect();
    let mut words: Vec<_> = source.chunk_by(|a, b| a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric()).collect();
    for _ in 0..rng.usize(1..=3) {
        let (here, there) = (rng.usize(..words.len()), rng.usize(..words.len()));
        match rng.u8(..10) {
            0 => words.truncate(here + 1),
            1 => drop(words.drain(here + 1..words.len().min(here + rng.usize(1..30)))),
            2 | 3 => words[here] = b"",
            4 | 5 => drop(words.splice(here..here, [b" ", rng.choice(&insertions).unwrap().as_bytes(), b" "])),
            6 => words.insert(here, rng.choice(&insertions).unwrap().as_bytes()),
            _ => words[here] = words[there],
        }
    }
    words.concat()
}
