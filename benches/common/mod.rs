//! Timing whole processes, for the benchmarks.

#![allow(dead_code, reason = "each benchmark uses a part")]

use std::fs::File;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

pub fn smlua() -> Command {
    Command::new(env!("CARGO_BIN_EXE_smlua"))
}

/// The `.sml` files in a folder of `benches/`, in order of name.
pub fn programs(folder: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches").join(folder);
    let entries = std::fs::read_dir(folder).expect("a folder of programs");
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.expect("a file").path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "sml"));
    paths.sort();
    paths
}

pub fn name(path: &Path) -> String {
    path.file_stem().expect("a file").to_string_lossy().into_owned()
}

/// Another compiler's shell command, which compiles "$1" to "$2".
pub fn shell(script: &str, source: &Path, output: &Path) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", script, "sh"]).args([source, output]);
    command
}

pub struct Run {
    pub seconds: f64,
    pub cpu_seconds: f64,
    /// The peak resident size.
    pub megabytes: f64,
    pub output: Vec<u8>,
}

/// Runs a command, which must succeed.
pub fn timed(command: &mut Command) -> Run {
    let [output, errors] = [(); 2].map(|()| tempfile::tempfile().expect("a temporary file"));
    let [stdout, stderr] = [&output, &errors].map(|file| file.try_clone().expect("a file descriptor"));
    command.stdin(Stdio::null()).stdout(stdout).stderr(stderr);
    let start = Instant::now();
    let ended = command.spawn().and_then(|child| child.wait4()).unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let seconds = start.elapsed().as_secs_f64();
    assert!(ended.status.success(), "{command:?} failed:\n{}", String::from_utf8_lossy(&contents(errors)));
    let cpu_seconds = (ended.rusage.utime + ended.rusage.stime).as_secs_f64();
    Run { seconds, cpu_seconds, megabytes: ended.rusage.maxrss as f64 / 1e6, output: contents(output) }
}

fn contents(mut file: File) -> Vec<u8> {
    let mut bytes = Vec::new();
    file.rewind().and_then(|()| file.read_to_end(&mut bytes)).expect("a readable file");
    bytes
}

pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}
