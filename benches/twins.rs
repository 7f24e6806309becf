//! Runs each program of `benches/programs` beside its twin, the same job written directly in tuned Lua.

mod common;

use std::path::Path;
use std::process::Command;

use clap::Parser;
use common::{Run, geometric_mean, name, programs, shell, smlua, timed};

#[derive(Parser)]
struct Args {
    /// Run only these programs
    names: Vec<String>,
    /// Report the best of this many runs
    #[arg(long, default_value_t = 5)]
    runs: usize,
    /// The interpreter
    #[arg(long, default_value = "lua5.3")]
    lua: String,
    /// With luajit, the compilers' output runs on the `luajit` command. The twins are Lua 5.3, and still run on --lua
    #[arg(long, default_value = "lua53")]
    target: String,
    /// Also time the output of another compiler: a shell command that compiles "$1" to "$2"
    #[arg(long)]
    peer: Option<String>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let args = Args::parse();
    let scratch = tempfile::tempdir().expect("a temporary folder");
    let (ours, theirs) = (scratch.path().join("smlua.lua"), scratch.path().join("peer.lua"));
    let peer_heading = if args.peer.is_some() { "  peer/twin" } else { "" };
    println!("program      compile ms    twin s   smlua s  smlua/twin{peer_heading}");
    let mut ratios = [Vec::new(), Vec::new()];
    for source in programs("programs").iter().filter(|path| args.names.is_empty() || args.names.contains(&name(path))) {
        let compile =
            |_| timed(smlua().args(["build", "--target", &args.target]).arg(source).arg("-o").arg(&ours)).seconds;
        let compile_seconds = (0..args.runs).map(compile).fold(f64::INFINITY, f64::min);
        let twin = source.with_extension("lua");
        let mut scripts: Vec<&Path> = vec![&twin, &ours];
        if let Some(peer) = &args.peer {
            timed(&mut shell(peer, source, &theirs));
            scripts.push(&theirs);
        }
        let seconds = best_times(&args, &scripts, &std::fs::read(source.with_extension("out")).expect("an output"));
        print!("{:12} {:10.1} {:9.3} {:9.3}", name(source), 1000.0 * compile_seconds, seconds[0], seconds[1]);
        for (ratios, taken) in ratios.iter_mut().zip(&seconds[1..]) {
            print!(" {:11.2}", ratios.push_mut(taken / seconds[0]));
        }
        println!();
    }
    let means =
        ratios.iter().filter(|ratios| !ratios.is_empty()).map(|ratios| format!(" {:11.2}", geometric_mean(ratios)));
    println!("{:43}{}", "geometric mean", means.collect::<String>());
    if args.peer.is_some() {
        println!("peer/smlua: {:.1}", geometric_mean(&ratios[1]) / geometric_mean(&ratios[0]));
    }
}

/// The twin comes first. The scripts take turns, so that a change in the machine's speed affects them alike.
fn best_times(args: &Args, scripts: &[&Path], expected: &[u8]) -> Vec<f64> {
    let mut best = vec![f64::INFINITY; scripts.len()];
    for _ in 0..args.runs {
        for (position, (best, script)) in best.iter_mut().zip(scripts).enumerate() {
            let lua = if position > 0 && args.target == "luajit" { "luajit" } else { &args.lua };
            let Run { seconds, output, .. } = timed(Command::new(lua).arg(script));
            assert!(
                output == expected,
                "wrong output from {}:\n{}",
                script.display(),
                String::from_utf8_lossy(&output)
            );
            *best = best.min(seconds);
        }
    }
    best
}
