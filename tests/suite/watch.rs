//! `--watch`, with real changes to files.

use std::fs::{self, File};
use std::process::Stdio;

use libtest_mimic::Trial;

use crate::sandbox::{Running, SMLUA, Sandbox, wait_until};
use crate::trials;

pub fn trials() -> Vec<Trial> {
    trials![build_follows_the_project, run_stops_the_earlier_program]
}

/// Starts a command whose output and messages go to the file `log`.
fn start(sandbox: &Sandbox, args: &[&str]) -> Running {
    let log = File::create(sandbox.path("log")).unwrap();
    let mut command = sandbox.command(SMLUA, args);
    Running(command.stdin(Stdio::null()).stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap())
}

fn await_log(sandbox: &Sandbox, text: &str, times: usize) {
    wait_until(|| (sandbox.read("log").matches(text).count() >= times).then_some(()));
}

fn build_follows_the_project() {
    let project = "$(SML_LIB)/basis/basis.mlb a.sml";
    let sandbox = Sandbox::new(&[("main.mlb", project), ("a.sml", "val () = print \"first\"")]);
    let _watcher = start(&sandbox, &["build", "main.mlb", "--watch"]);
    await_log(&sandbox, "[watch] done", 1);
    assert!(sandbox.read("main.lua").contains("first"));

    sandbox.write("a.sml.new", "val () = print \"renamed\"");
    fs::rename(sandbox.path("a.sml.new"), sandbox.path("a.sml")).unwrap();
    await_log(&sandbox, "[watch] done", 2);
    assert!(sandbox.read("main.lua").contains("renamed"));

    sandbox.write("main.mlb", format!("{project} b.sml"));
    await_log(&sandbox, "there is no file `b.sml`", 1);
    sandbox.write("b.sml", "val () = print \"added\"");
    wait_until(|| sandbox.read("main.lua").contains("added").then_some(()));
}

fn run_stops_the_earlier_program() {
    let sandbox = Sandbox::new(&[("main.sml", "val () = (print \"asleep\"; OS.Process.sleep (Time.fromSeconds 600))")]);
    let _watcher = start(&sandbox, &["run", "--watch", "main.sml", "--", "--watch"]);
    await_log(&sandbox, "asleep", 1);
    sandbox.write("main.sml", "val () = app print (\"argument \" :: CommandLine.arguments ())");
    await_log(&sandbox, "argument --watch", 1);
    await_log(&sandbox, "[watch] done", 1);
}
