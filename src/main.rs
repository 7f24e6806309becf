//! The `smlua` binary.

/// Both the compiler and the embedded Lua spend much of their time allocating.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    smlua::main()
}
