//! Keeps `docs/errors.md` and the library's export lists true.

use std::collections::BTreeSet;
use std::fs;

use libtest_mimic::Trial;

use crate::sandbox::{Ended, Sandbox, files_under, in_repository};
use crate::{trial, trials};

const ERRORS: &str = include_str!("../../docs/errors.md");

pub fn trials() -> Vec<Trial> {
    let mut trials =
        trials![the_language_page_shows_real_messages, every_code_has_one_section, every_exported_module_compiles];
    for section in sections().filter(|section| !examples(section).is_empty()) {
        trials.push(trial(format!("docs/{}", code(section)), || example_and_fix(section)));
    }
    trials
}

fn sections() -> impl Iterator<Item = &'static str> {
    ERRORS.split("\n### ").skip(1)
}

fn code(section: &str) -> &str {
    &section[..5]
}

/// Each block of code, with its language.
fn examples(section: &str) -> Vec<(&str, &str)> {
    let blocks = section.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    blocks.filter(|(language, _)| ["sml", "mlb"].contains(language)).collect()
}

fn check((language, text): (&str, &str), flags: &[&str]) -> Ended {
    let file = format!("main.{language}");
    Sandbox::new(&[("main.sml", ""), (&file, text)]).smlua(&[&["check", &file], flags].concat())
}

fn example_and_fix(section: &str) {
    let examples = examples(section);
    // A warning that is off by default says how to switch it on.
    let annotation = section.split_once("--default-ann '").and_then(|(_, rest)| rest.split('\'').next());
    let flags = annotation.map_or(vec![], |annotation| vec!["--default-ann", annotation]);
    let messages = check(examples[0], &flags).stderr;
    assert!(messages.contains(&format!("[{}]", code(section))), "the example gives:\n{messages}");
    check(examples[examples.len() - 1], &flags).prints("");
}

/// On that page, each block of text is what the block of code before it draws.
fn the_language_page_shows_real_messages() {
    let page = include_str!("../../docs/language.md");
    let blocks: Vec<_> = page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')).collect();
    let shown: Vec<_> = blocks.windows(2).filter(|pair| pair[1].0 == "text").collect();
    assert_eq!(shown.len(), 3);
    let lines = |text: &str| text.trim_end().lines().map(|line| line.trim_end().to_string()).collect::<Vec<_>>();
    for pair in shown {
        assert_eq!(lines(&check(pair[0], &[]).stderr), lines(pair[1].1));
    }
}

fn every_code_has_one_section() {
    let is_code = |text: &&str| text.len() == 5 && text.starts_with(['E', 'W']) && text[1..].parse::<u16>().is_ok();
    let mut used = BTreeSet::new();
    for file in files_under(&in_repository("src")) {
        used.extend(fs::read_to_string(file).unwrap().split('"').filter(is_code).map(String::from));
    }
    let mut documented: Vec<_> = sections().map(code).collect();
    documented.sort_unstable();
    assert_eq!(documented, Vec::from_iter(&used));
}

/// Files are elaborated on demand, so only this reaches them all.
fn every_exported_module_compiles() {
    let root = in_repository("mlb");
    for list in files_under(&root) {
        let mut uses = String::new();
        for line in fs::read_to_string(&list).unwrap().lines() {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["structure", name, ..] => uses += &format!("structure Used = struct open {name} end\n"),
                ["signature", name, ..] => uses += &format!("signature USED = sig include {name} end\n"),
                _ => {}
            }
        }
        let project = format!("$(SML_LIB)/{}\nuses.sml", list.strip_prefix(&root).unwrap().display());
        let sandbox = Sandbox::new(&[("main.mlb", &project), ("uses.sml", &uses)]);
        sandbox.smlua(&["check", "main.mlb", "--check-ir"]).prints("");
    }
}
