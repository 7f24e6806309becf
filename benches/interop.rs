//! Times calls between SML and Lua, on `lua5.3`, beside plain Lua calls that make the same checks.

mod common;

use std::path::Path;
use std::process::Command;

fn main() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/calls");
    let scratch = tempfile::tempdir().expect("a temporary folder");
    let module = scratch.path().join("calls.lua");
    common::timed(common::smlua().args(["build", "--lib"]).arg(folder.join("calls.sml")).arg("-o").arg(&module));
    let table = common::timed(Command::new("lua5.3").arg(folder.join("compare.lua")).arg(&module)).output;
    print!("{}", String::from_utf8_lossy(&table));
}
