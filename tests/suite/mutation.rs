//! Damages valid programs at random. The compiler may accept or refuse the result, but must not panic.
//!
//! `MUTANTS` and `SEED` in the environment make a longer or a different run.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use libtest_mimic::Trial;
use smlua::Compiler;

use crate::golden::cases;
use crate::sandbox::files_under;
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

fn survives_mutants(projects: bool) {
    let setting = |name, default| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let seeds: Vec<_> = cases("tests/run").filter(|case| case.is_project() == projects).collect();
    let (first, count) = (setting("SEED", 0), setting("MUTANTS", 200));
    for seed in first..first + count {
        let mut rng = Rng::with_seed(seed);
        let path = &rng.choice(&seeds).unwrap().0;
        let (mutant, mut compiler) = (mutate(&std::fs::read(path).unwrap(), &mut rng), Compiler::new());
        for file in projects.then(|| files_under(path.parent().unwrap())).into_iter().flatten() {
            compiler.file(&file, std::fs::read(&file).unwrap());
        }
        let survived = catch_unwind(AssertUnwindSafe(|| {
            let messages = match compiler.file(path, &*mutant).check_ir(true).program(path) {
                Ok(compiled) if compiled.lua.is_empty() => panic!("there is neither output nor an error"),
                Ok(compiled) => compiled.warnings,
                Err(errors) => errors,
            };
            assert_eq!(messages.to_string().is_empty(), messages.to_json().is_empty());
        }));
        assert!(survived.is_ok(), "SEED={seed}, from {}:\n{}", path.display(), String::from_utf8_lossy(&mutant));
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
