//! Rebuilds the binary when a file that it embeds is added, changed or removed, and exports its Lua API.

fn main() {
    for folder in ["basis", "mlb", "lua-runtime"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    // A C module that `smlua run` loads calls the Lua API in the binary.
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "linux") {
        println!("cargo::rustc-link-arg=-Wl,--export-dynamic-symbol=lua*");
    }
}
