//! A compiled program as a process: its pipes, its full disks and its ways of ending.

use std::io::{Read, Write};
use std::process::Stdio;

use libtest_mimic::Trial;

use crate::sandbox::{Ended, Running, SMLUA, Sandbox, finish, wait_until};
use crate::{needing, trials};

pub fn trials() -> Vec<Trial> {
    let mut trials = trials![
        pipes_and_files_read_alike,
        prompts_appear_and_reads_wait_for_no_more_than_they_need,
        open_files_are_flushed_at_every_exit,
        closed_pipe_ends_the_program_quietly,
        streams_are_carried_only_when_used,
    ];
    if cfg!(target_os = "linux") {
        trials.extend(trials![failed_writes_are_reported]);
    }
    trials.extend(needing("lua5.3", trials![stock_lua_names_the_missing_package]));
    trials
}

/// Runs a shell command in which `run` runs the program.
fn shell(sandbox: &Sandbox, command: &str) -> Ended {
    let script = format!("run() {{ \"$0\" run main.sml; }}; {command}");
    finish(&mut sandbox.command("sh", &["-c", &script, SMLUA]), b"")
}

fn program(source: &str) -> Sandbox {
    Sandbox::new(&[("main.sml", source)])
}

fn pipes_and_files_read_alike() {
    let sandbox = program(
        r#"open TextIO
           val first = [str (valOf (input1 stdIn)), inputN (stdIn, 2), valOf (inputLine stdIn)]
           val number = valOf (scanStream (Int.scan StringCvt.DEC) stdIn)
           val () = print (String.concatWith "|" (first @ [Int.toString number, valOf (inputLine stdIn), inputAll stdIn]))"#,
    );
    sandbox.write("input", "abcde\n\n 42x\nrest\nof it");
    for command in ["run < input", "cat input | run"] {
        shell(&sandbox, command).prints("a|bc|de\n|42|x\n|rest\nof it");
    }
}

fn prompts_appear_and_reads_wait_for_no_more_than_they_need() {
    let sandbox = program(
        r#"open TextIO
           val name = (output (stdOut, "name? "); valOf (inputLine stdIn))
           val key = (output (stdOut, "key? "); valOf (input1 stdIn))
           val () = print (str key ^ inputN (stdIn, 2) ^ name)"#,
    );
    let mut command = sandbox.command(SMLUA, &["run", "main.sml"]);
    let mut child = Running(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
    let (mut input, mut output) = (child.0.stdin.take().unwrap(), child.0.stdout.take().unwrap());
    let talk = std::thread::spawn(move || {
        for (expected, answer) in [("name? ", "Ada\n"), ("key? ", "xyz"), ("xyzAda\n", "")] {
            let mut shown = vec![0; expected.len()];
            output.read_exact(&mut shown).unwrap();
            assert_eq!(shown, expected.as_bytes());
            input.write_all(answer.as_bytes()).unwrap();
        }
    });
    wait_until(|| talk.is_finished().then_some(()));
    talk.join().unwrap();
}

fn open_files_are_flushed_at_every_exit() {
    for (ending, status) in [("()", 0), ("OS.Process.exit OS.Process.failure", 1), ("raise Div", 1)] {
        let sandbox = program(&format!(r#"val () = TextIO.output (TextIO.openOut "log", "kept") val () = {ending}"#));
        shell(&sandbox, "run").exits(status);
        assert_eq!(sandbox.read("log"), "kept");
    }
}

fn closed_pipe_ends_the_program_quietly() {
    let sandbox = program(r#"val () = while true do print "y\n""#);
    shell(&sandbox, "run | head -n 1").prints("y\n");
}

fn failed_writes_are_reported() {
    let handled = program(r#"val () = print "x" handle IO.Io {name, ...} => TextIO.output (TextIO.stdErr, name)"#);
    assert_eq!(shell(&handled, "run > /dev/full").exits(0).stderr, "<stdout>");
    let buffered = program(r#"val () = TextIO.output (TextIO.stdOut, "x")"#);
    let message = "cannot write to <stdout>: No space left on device\n";
    assert_eq!(shell(&buffered, "run > /dev/full").exits(1).stderr, message);
}

fn streams_are_carried_only_when_used() {
    let carries_streams =
        |source| program(source).smlua(&["build", "main.sml", "-o", "-"]).exits(0).stdout.contains("readVec");
    assert!(!carries_streams("open TextIO val () = output (stdOut, valOf (inputLine stdIn) ^ inputAll stdIn)"));
    assert!(carries_streams("val _ = TextIO.scanStream (Int.scan StringCvt.DEC) TextIO.stdIn"));
}

fn stock_lua_names_the_missing_package() {
    let sandbox = program(r#"val () = OS.FileSys.mkDir "new" handle OS.SysErr (message, _) => print message"#);
    sandbox.smlua(&["build", "main.sml"]).prints("");
    let ended = finish(&mut sandbox.command("lua5.3", &["-e", "package.cpath = ''", "main.lua"]), b"");
    assert!(ended.exits(0).stdout.contains("LuaFileSystem"), "{ended:?}");
}
