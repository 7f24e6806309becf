//! Rebuilds the binary when a file that it embeds is added, changed or removed.

fn main() {
    for folder in ["basis", "mlb", "lua-runtime"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
