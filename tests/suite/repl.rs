//! `smlua repl`, through a pipe and through a terminal. Whole conversations are files in `tests/repl`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::FromRawFd;
use std::os::unix::process::CommandExt;
use std::ptr::{null, null_mut};
use std::sync::{Arc, Mutex};

use libtest_mimic::Trial;

use crate::sandbox::{Ended, Running, SMLUA, Sandbox, finish, text_of, wait_until};

pub fn trials() -> Vec<Trial> {
    crate::trials![
        loads_a_file_first,
        loads_a_project_first,
        use_stops_at_the_first_error,
        a_file_that_uses_itself_is_refused,
        entries_share_standard_input,
        exit_ends_the_session,
        another_target_is_refused,
        a_thousand_entries,
        terminal_prompts_and_continues,
        terminal_edits_and_remembers,
        terminal_completes,
        terminal_interrupts,
    ]
}

fn piped(sandbox: &Sandbox, args: &[&str], input: &str) -> Ended {
    finish(sandbox.command(SMLUA, &["repl", "--check-ir"]).args(args), input.as_bytes())
}

fn loads_a_file_first() {
    let sandbox = Sandbox::new(&[
        ("my ops.sml", "\u{FEFF}infix 6 ++\r\nfun a ++ b = a + b\r\n"),
        ("main.sml", "#!/usr/bin/env smlua\nuse \"my ops.sml\";\nval x = 1 ++ 2"),
    ]);
    piped(&sandbox, &["main.sml"], "x ++ 1;")
        .prints("val ++ = fn : int * int -> int\nval it = () : unit\nval x = 3 : int\nval it = 4 : int\n");
}

fn loads_a_project_first() {
    let sandbox = Sandbox::new(&[
        ("app.mlb", "local $(SML_LIB)/basis/basis.mlb hidden.sml in shown.sml end"),
        ("hidden.sml", "val count = ref 0 val () = print \"loaded\\n\""),
        ("shown.sml", "infix 5 ++ fun a ++ b = (count := !count + a + b; !count)"),
    ]);
    let ended = piped(&sandbox, &["app.mlb"], "1 ++ 2;\ncount;\nInt.toString (3 ++ 4);");
    ended.refuses("`count`");
    assert_eq!(ended.stdout, "loaded\nval it = 3 : int\nval it = \"10\" : string\n");
}

fn use_stops_at_the_first_error() {
    let sandbox = Sandbox::new(&[("a.sml", "val a = 1;\nval b = a + \"\";\nval a = 3;")]);
    let ended = piped(&sandbox, &[], "use \"a.sml\";\na;");
    ended.refuses("a.sml:2:");
    assert_eq!(ended.stdout, "val a = 1 : int\nval it = 1 : int\n");
}

fn a_file_that_uses_itself_is_refused() {
    let ended = piped(&Sandbox::new(&[("a.sml", "use \"a.sml\";")]), &["a.sml"], "1;");
    assert!(ended.exits(1).stderr.contains("does a.sml use itself?"), "{}", ended.stderr);
    assert_eq!(ended.stdout, "val it = 1 : int\n");
}

fn entries_share_standard_input() {
    piped(&Sandbox::new(&[]), &[], "TextIO.inputLine TextIO.stdIn;\nsome data\n1;\n")
        .prints("val it = SOME \"some data\\n\" : string option\nval it = 1 : int\n");
}

fn exit_ends_the_session() {
    let ended = piped(&Sandbox::new(&[]), &[], "val () = OS.Process.exit OS.Process.failure;\n1;\n");
    assert_eq!(ended, Ended { status: Some(1), stdout: String::new(), stderr: String::new() });
}

fn another_target_is_refused() {
    assert!(piped(&Sandbox::new(&[]), &["--target", "luajit"], "1;").exits(2).stderr.contains("lua53"));
}

fn a_thousand_entries() {
    let entries: String = (1..=500).map(|n| format!("fun f{n} x = f{} x + 1;\nf{n} 0;\n", n - 1)).collect();
    let ended = finish(&mut Sandbox::new(&[]).command(SMLUA, &["repl"]), format!("fun f0 x = x;{entries}").as_bytes());
    assert!(ended.exits(0).stdout.ends_with("val f500 = fn : int -> int\nval it = 500 : int\n"));
}

struct Terminal {
    keyboard: File,
    screen: Arc<Mutex<Vec<u8>>>,
    repl: Running,
}

impl Terminal {
    fn open(sandbox: &Sandbox) -> Self {
        let (mut master, mut slave) = (0, 0);
        // SAFETY: the call fills in two new descriptors, which the files then own.
        let (keyboard, device) = unsafe {
            assert_eq!(libc::openpty(&mut master, &mut slave, null_mut(), null(), null()), 0);
            (File::from_raw_fd(master), File::from_raw_fd(slave))
        };
        let mut command = sandbox.command(SMLUA, &["repl"]);
        command.env("TERM", "xterm").env("SMLUA_HISTORY", sandbox.path("history"));
        command.stdin(device.try_clone().unwrap()).stdout(device.try_clone().unwrap()).stderr(device);
        // SAFETY: both calls are safe after a fork. They make this the terminal from which Ctrl-C reaches the child.
        unsafe {
            command.pre_exec(|| match libc::setsid() >= 0 && libc::ioctl(0, libc::TIOCSCTTY as _, 0) == 0 {
                true => Ok(()),
                false => Err(io::Error::last_os_error()),
            })
        };
        let screen = Arc::new(Mutex::new(Vec::new()));
        let (mut output, written) = (keyboard.try_clone().unwrap(), Arc::clone(&screen));
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = output.read(&mut buffer) {
                written.lock().unwrap().extend(&buffer[..count]);
            }
        });
        let mut terminal = Self { keyboard, screen, repl: Running(command.spawn().unwrap()) };
        terminal.types("", &[":help", "- "]);
        terminal
    }

    /// Presses the keys, and waits for each text to appear in turn.
    fn types(&mut self, keys: &str, texts: &[&str]) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        for text in texts {
            wait_until(|| {
                let mut screen = self.screen.lock().unwrap();
                let found = screen.windows(text.len()).position(|window| window == text.as_bytes());
                let ended = self.repl.0.try_wait().unwrap().is_some();
                assert!(found.is_some() || !ended, "expected {text:?} in {:?}", text_of(&screen));
                found.map(|start| drop(screen.drain(..start + text.len())))
            });
        }
    }

    fn leaves_by(mut self, keys: &str) {
        self.types(keys, &[]);
        assert!(wait_until(|| self.repl.0.try_wait().unwrap()).success());
    }
}

fn terminal_prompts_and_continues() {
    let sandbox = Sandbox::new(&[]);
    let mut terminal = Terminal::open(&sandbox);
    terminal.types("fun size []\r", &["\n", "= "]);
    terminal.types("= 0 | size (_ :: rest) = 1 + size rest;\r", &["val size = fn : 'a list -> int", "- "]);
    terminal.types("val dropped = (\r", &["\n", "= "]);
    terminal.types("\x03", &["- "]);
    terminal.types("size 1;\r", &["error", "\n\r\n", "- "]);
    terminal.types("size [1, 2];\r", &["val it = 2 : int", "- "]);
    terminal.leaves_by("\x04");
}

fn terminal_edits_and_remembers() {
    let sandbox = Sandbox::new(&[]);
    let mut terminal = Terminal::open(&sandbox);
    terminal.types("2 * 3;\x1b[D0\x011\r", &["val it = 360 : int", "- "]);
    terminal.leaves_by(":quit\r");
    let mut terminal = Terminal::open(&sandbox);
    terminal.types("\x1b[A\x1b[A\r", &["val it = 360 : int", "- "]);
    terminal.leaves_by("\x04");
}

fn terminal_completes() {
    let sandbox = Sandbox::new(&[("library.sml", "val extraordinary = 7")]);
    let mut terminal = Terminal::open(&sandbox);
    terminal.types("use \"lib\t\";\r", &["val extraordinary = 7 : int", "- "]);
    terminal.types("OS.Path.isAbs\t (Int.toS\t extraord\t);\r", &["val it = false : bool", "- "]);
    terminal.leaves_by("\x04");
}

fn terminal_interrupts() {
    let sandbox = Sandbox::new(&[]);
    let mut terminal = Terminal::open(&sandbox);
    terminal.types(
        "val runs = ref 0 fun start () = (runs := !runs + 1; print (\"sta\" ^ \"rted\\n\"));\r",
        &["fn :", "- "],
    );
    terminal.types("fun spin () = ((while true do ()) handle _ => (); spin ());\r", &["fn :", "- "]);
    terminal.types("fun deep 0 = (start (); spin ()) | deep n = 1 + deep (n - 1);\r", &["fn :", "- "]);
    let waits = ["deep 0", "deep 20000", "(start (); OS.Process.sleep (Time.fromSeconds 1000))"];
    for exp in waits {
        terminal.types(&format!("val runs = {exp};\r"), &["started"]);
        terminal.types("\x03", &["interrupted", "- "]);
    }
    terminal.types("(!runs, foldr op + 0 (List.tabulate (20000, fn _ => 1)));\r", &["val it = (3, 20000)", "- "]);
    terminal.leaves_by("\x04");
}
