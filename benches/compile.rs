//! Times the compiler as a whole process, on small programs and on generated projects of two sizes.

mod common;
mod shapes;

use std::path::PathBuf;
use std::process::Command;

use clap::Parser;
use common::{Run, geometric_mean, name, programs, shell, smlua, timed};
use shapes::SHAPES;

#[derive(Parser)]
struct Args {
    /// Run only the inputs with these names
    names: Vec<String>,
    /// Also compile this .sml or .mlb file
    #[arg(long, value_name = "FILE")]
    extra: Vec<PathBuf>,
    /// Give this argument to smlua
    #[arg(long, allow_hyphen_values = true)]
    flag: Vec<String>,
    /// The sizes of the generated projects
    #[arg(long, num_args = 2, default_values_t = [10_000, 100_000])]
    lines: Vec<usize>,
    /// Report the best of this many runs
    #[arg(long, default_value_t = 5)]
    runs: usize,
    /// Report processor time, which a busy machine disturbs less than elapsed time
    #[arg(long)]
    cpu: bool,
    /// Also time another compiler, once for each input: a shell command that compiles "$1" to "$2"
    #[arg(long)]
    peer: Vec<String>,
    /// Write the generated projects to this folder, and keep them
    #[arg(long, value_name = "FOLDER")]
    keep: Option<PathBuf>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

struct Bench {
    args: Args,
    scratch: PathBuf,
    /// For each peer, its time over ours on each input.
    peer_ratios: Vec<Vec<f64>>,
}

struct Input {
    label: String,
    source: PathBuf,
    /// One measurement is the mean of this many runs in a row.
    repeats: usize,
}

/// The best seconds of `check`, `build -O0` and `build`, and then the megabytes of `build`.
type Figures = [f64; 4];

fn main() {
    let args = Args::parse();
    let temporary = tempfile::tempdir().expect("a temporary folder");
    let scratch = args.keep.clone().unwrap_or_else(|| temporary.path().into());
    std::fs::create_dir_all(&scratch).expect("a folder for the projects");
    let hello = scratch.join("hello.sml");
    std::fs::write(&hello, "val () = print \"hello\\n\"\n").expect("a writable folder");
    let files = [vec![hello], programs("programs"), args.extra.clone()].concat();

    let peer_headings = "    peer s   peer MB  peer/build".repeat(args.peer.len());
    println!("{:22}  check ms    -O0 ms  build ms  build MB{peer_headings}", "input");
    let mut bench = Bench { peer_ratios: vec![Vec::new(); args.peer.len()], args, scratch };
    for file in &files {
        if bench.is_chosen(&name(file)) {
            bench.measure(&[Input { label: name(file), source: file.clone(), repeats: 1 }]);
        }
    }
    for shape in SHAPES {
        if bench.is_chosen(shape.name) {
            bench.measure_growth(shape);
        }
    }
    for (peer, ratios) in bench.args.peer.iter().zip(&bench.peer_ratios) {
        println!("peer/build, geometric mean: {:.0} for {peer}", geometric_mean(ratios));
    }
}

impl Bench {
    fn is_chosen(&self, name: &str) -> bool {
        self.args.names.is_empty() || self.args.names.iter().any(|chosen| chosen == name)
    }

    fn measure_growth(&mut self, shape: &shapes::Shape) {
        let inputs = [self.args.lines[0], self.args.lines[1]].map(|lines| {
            let label = format!("{}-{lines}", shape.name);
            let source = shape.write(&self.scratch.join(&label), lines).expect("a writable folder");
            // The best of short runs would be luckier than the best of long ones, on a machine whose speed varies.
            Input { label, source, repeats: self.args.lines[1] / lines }
        });
        let [small, large] = self.measure(&inputs);
        for Input { label, .. } in &inputs {
            let [plain, optimised] =
                ["plain", "optimised"].map(|kind| timed(Command::new("lua5.3").arg(self.output(label, kind))).output);
            assert!(!plain.is_empty() && plain == optimised, "optimisation changed the output of {label}");
        }
        let growth = large.iter().zip(small).map(|(large, small)| format!(" {:8.1}x", large / small));
        println!("{:22}{}", "  growth", growth.collect::<String>());
    }

    fn output(&self, label: &str, kind: &str) -> PathBuf {
        self.scratch.join(format!("{label}.{kind}.lua"))
    }

    fn measured(&self, command: &mut Command) -> Run {
        let run = timed(command);
        if self.args.cpu { Run { seconds: run.cpu_seconds, ..run } } else { run }
    }

    /// The best seconds and megabytes for each input. They take turns.
    fn best<const N: usize>(&self, inputs: &[Input; N], words: &[&str], output: Option<&str>) -> [(f64, f64); N] {
        let mut best = [(f64::MAX, f64::MAX); N];
        for _ in 0..self.args.runs {
            for (input, best) in inputs.iter().zip(&mut best) {
                let mut command = smlua();
                command.args(words).arg(&input.source).args(&self.args.flag);
                command.args(output.into_iter().flat_map(|kind| ["-o".into(), self.output(&input.label, kind)]));
                let runs: Vec<Run> = (0..input.repeats).map(|_| self.measured(&mut command)).collect();
                let seconds = runs.iter().map(|run| run.seconds).sum::<f64>() / runs.len() as f64;
                *best = (best.0.min(seconds), best.1.min(runs[0].megabytes));
            }
        }
        best
    }

    /// Prints a row for each input.
    fn measure<const N: usize>(&mut self, inputs: &[Input; N]) -> [Figures; N] {
        let checks = self.best(inputs, &["check"], None);
        let plains = self.best(inputs, &["build", "-O0"], Some("plain"));
        let builds = self.best(inputs, &["build"], Some("optimised"));
        std::array::from_fn(|index| {
            let Input { label, source, .. } = &inputs[index];
            let ((check, _), (plain, _), (build, megabytes)) = (checks[index], plains[index], builds[index]);
            print!("{label:22}{:10.1}{:10.1}{:10.1}{megabytes:10.0}", 1e3 * check, 1e3 * plain, 1e3 * build);
            for (position, peer) in self.args.peer.iter().enumerate() {
                let Run { seconds, megabytes, .. } =
                    self.measured(&mut shell(peer, source, &self.output(label, "peer")));
                print!("{seconds:10.2}{megabytes:10.0}{:12.0}", self.peer_ratios[position].push_mut(seconds / build));
            }
            println!();
            [check, plain, build, megabytes]
        })
    }
}
