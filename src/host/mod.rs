//! The embedded Lua 5.3, set up as the `lua5.3` command sets up its own.

mod lfs;
mod system;

use std::ffi::{OsStr, OsString};

use mlua::{Lua, Table, Variadic};

/// Runs a compiled program. It ends the process itself if it exits early or fails.
pub fn run(program: &[u8], name: &OsStr, args: &[OsString]) -> mlua::Result<()> {
    // SAFETY: this only adds the `debug` library and C modules, which the program could use under `lua5.3` too.
    let lua = unsafe { Lua::unsafe_new() };
    add_system_modules(&lua)?;
    system::install(&lua)?;
    let string = |text: &OsStr| lua.create_string(text.as_encoded_bytes());
    let args = args.iter().map(|arg| string(arg)).collect::<mlua::Result<Variadic<_>>>()?;
    let arg = lua.create_sequence_from(args.iter())?;
    arg.set(0, string(name)?)?;
    arg.set(-1, "smlua")?;
    lua.globals().set("arg", arg)?;
    lua.load(program).set_name(format!("={}", name.display())).call(args)
}

/// Lets `require` find the modules that the system's package manager installs. Lua itself looks only in `/usr/local`.
fn add_system_modules(lua: &Lua) -> mlua::Result<()> {
    let package: Table = lua.globals().get("package")?;
    let machine = format!("/usr/lib/{}-linux-gnu/lua/5.3/?.so", std::env::consts::ARCH);
    let lua_modules = ["/usr/share/lua/5.3/?.lua", "/usr/share/lua/5.3/?/init.lua"].join(";");
    let c_modules = [&machine, "/usr/lib/lua/5.3/?.so", "/usr/lib64/lua/5.3/?.so"].join(";");
    for (field, more) in [("path", lua_modules), ("cpath", c_modules)] {
        let path: mlua::LuaString = package.get(field)?;
        package.set(field, lua.create_string([&path.as_bytes()[..], b";", more.as_bytes()].concat())?)?;
    }
    Ok(())
}
