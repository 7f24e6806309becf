//! Runs the `smlua` binary in a temporary folder.

use std::fs::{self, File};
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use tempfile::TempDir;
use walkdir::WalkDir;

pub const SMLUA: &str = env!("CARGO_BIN_EXE_smlua");

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(300);

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The files under `folder`, at any depth, in order.
pub fn files_under(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path())
}

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| sandbox.write(name, text));
        sandbox
    }

    pub fn copy_of(folder: &Path) -> Self {
        let sandbox = Self::new(&[]);
        for file in files_under(folder) {
            sandbox.write(file.strip_prefix(folder).unwrap(), fs::read(&file).unwrap());
        }
        sandbox
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, program: &str, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(args).current_dir(self.0.path()).env_remove("SMLUA_PATH");
        command
    }

    pub fn smlua(&self, args: &[&str]) -> Ended {
        finish(&mut self.command(SMLUA, args), b"")
    }
}

/// Kills the process if a test ends first.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[track_caller]
pub fn wait_until<T>(mut ready: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(result) = ready() {
            return result;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting");
        std::thread::sleep(Duration::from_millis(5));
    }
}

pub fn finish(command: &mut Command, input: &[u8]) -> Ended {
    let [mut stdin, stdout, stderr] = [(); 3].map(|()| tempfile::tempfile().unwrap());
    stdin.write_all(input).and_then(|()| stdin.rewind()).unwrap();
    command.stdin(stdin).stdout(stdout.try_clone().unwrap()).stderr(stderr.try_clone().unwrap());
    let mut child = Running(command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}")));
    let status = wait_until(|| child.0.try_wait().unwrap()).code();
    let contents = |mut file: File| {
        let mut bytes = Vec::new();
        file.rewind().and_then(|()| file.read_to_end(&mut bytes)).unwrap();
        text_of(&bytes)
    };
    Ended { status, stdout: contents(stdout), stderr: contents(stderr) }
}

/// Keeps bytes that are not UTF-8 apart, as escapes.
pub fn text_of(bytes: &[u8]) -> String {
    bytes.utf8_chunks().map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii())).collect()
}

#[derive(Debug, PartialEq)]
pub struct Ended {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ended {
    #[track_caller]
    pub fn exits(&self, status: i32) -> &Self {
        assert_eq!(self.status, Some(status), "wrong exit status, with:\n{}", self.stderr);
        self
    }

    /// Asserts success with this output, and no messages.
    #[track_caller]
    pub fn prints(&self, stdout: &str) {
        assert_eq!((self.exits(0).stdout.as_str(), self.stderr.as_str()), (stdout, ""));
    }

    /// Asserts exit status 1, with one message that holds `text`.
    #[track_caller]
    pub fn refuses(&self, text: &str) {
        let messages = self.exits(1).stderr.lines().filter(|line| line.starts_with("error[")).count();
        assert!(messages == 1 && self.stderr.contains(text), "expected one error with {text:?}, got:\n{}", self.stderr);
    }
}
