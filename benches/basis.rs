//! Times each family of Basis functions beside the plain Lua way to do the same, on a small and a large input.
//!
//! `benches/families` holds the jobs as pairs of files, and `benches/harness` the code that times them. Each side prints
//! a line for each job and size: name, size, result and nanoseconds, between tabs.

mod common;

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use clap::Parser;
use common::{geometric_mean, name, programs, smlua, timed};

#[derive(Parser)]
struct Args {
    /// Run only these families
    names: Vec<String>,
    /// Report the best of this many runs
    #[arg(long, default_value_t = 3)]
    runs: usize,
    /// The interpreter
    #[arg(long, default_value = "lua5.3")]
    lua: String,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

const LIBRARIES: &str = "$(SML_LIB)/basis/basis.mlb $(SML_LIB)/basis/mlton.mlb $(SML_LIB)/smlnj-lib/Util/smlnj-lib.mlb";

struct Job {
    family: String,
    name: String,
    size: f64,
    result: String,
    nanoseconds: f64,
}

fn main() {
    let args = Args::parse();
    let scratch = tempfile::tempdir().expect("a temporary folder");
    let harness = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/harness/harness.sml");
    let (project, compiled) = (scratch.path().join("family.mlb"), scratch.path().join("family.lua"));
    let mut pairs: Vec<(Job, Job)> = Vec::new();
    for family in programs("families").iter().filter(|path| args.names.is_empty() || args.names.contains(&name(path))) {
        std::fs::write(&project, format!("{LIBRARIES} {harness:?} {family:?}")).expect("a writable folder");
        timed(smlua().arg("build").arg(&project).arg("-o").arg(&compiled));
        let run = |scripts: &[&Path]| jobs(&name(family), Command::new(&args.lua).args(scripts).current_dir(&scratch));
        let first = pairs.len();
        for _ in 0..args.runs {
            let (twins, ours) =
                (run(&[&harness.with_extension("lua"), &family.with_extension("lua")]), run(&[&compiled]));
            assert_eq!(twins.len(), ours.len(), "the two sides of {} have different jobs", name(family));
            for (index, (twin, ours)) in twins.into_iter().zip(ours).enumerate() {
                assert_eq!((&twin.name, &twin.result), (&ours.name, &ours.result), "for size {}", ours.size);
                match pairs.get_mut(first + index) {
                    Some(best) => {
                        best.0.nanoseconds = best.0.nanoseconds.min(twin.nanoseconds);
                        best.1.nanoseconds = best.1.nanoseconds.min(ours.nanoseconds);
                    }
                    None => pairs.push((twin, ours)),
                }
            }
        }
    }
    report(pairs);
}

fn jobs(family: &str, command: &mut Command) -> Vec<Job> {
    let output = String::from_utf8(timed(command).output).expect("UTF-8");
    let job = |line: &str| {
        let [name, size, result, nanoseconds] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let number = |text: &str| text.parse().expect("a number");
        let (size, nanoseconds) = (number(size), number(nanoseconds));
        Job { family: family.into(), name: name.into(), size, result: result.into(), nanoseconds }
    };
    output.lines().map(job).collect()
}

/// Worst first, in nanoseconds for each element of the input; then each family at each size.
fn report(mut pairs: Vec<(Job, Job)>) {
    let ratio = |(twin, ours): &(Job, Job)| ours.nanoseconds / twin.nanoseconds;
    pairs.sort_by(|a, b| ratio(b).total_cmp(&ratio(a)));
    println!("{:36}    size    Lua ns  smlua ns  smlua/Lua", "job");
    for pair @ (twin, Job { name, size, nanoseconds, .. }) in &pairs {
        println!("{name:36}{size:8}{:10.1}{:10.1}{:11.2}", twin.nanoseconds / size, nanoseconds / size, ratio(pair));
    }
    println!("{:64}{:11.2}", "geometric mean", geometric_mean(&pairs.iter().map(ratio).collect::<Vec<_>>()));

    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for pair in &pairs {
        groups.entry((&pair.1.family, pair.1.size as u64)).or_default().push(pair);
    }
    println!("\n{:14}    size    mean   worst", "family");
    for ((family, size), group) in groups {
        let ratios: Vec<f64> = group.iter().copied().map(ratio).collect();
        println!("{family:14}{size:8}{:8.2}{:8.2}  {}", geometric_mean(&ratios), ratios[0], group[0].1.name);
    }
}
