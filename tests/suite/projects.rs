//! How the command line and the environment decide a project's files.

use std::os::unix::fs::symlink;

use libtest_mimic::Trial;

use crate::sandbox::{SMLUA, Sandbox, finish};
use crate::trials;

pub fn trials() -> Vec<Trial> {
    trials![
        path_variables_come_from_maps_then_options,
        path_variables_cannot_recur,
        path_map_lines_are_checked,
        lib_path_supplies_libraries_outside_the_basis,
        linked_project_file_is_evaluated_once,
        chain_of_projects_keeps_each_name,
        deps_lists_each_file_once,
    ]
}

const BASIS: &str = "$(SML_LIB)/basis/basis.mlb\n";

fn says(word: &str) -> String {
    format!("val () = print \"{word}\"")
}

fn chain_of_projects_keeps_each_name() {
    let sandbox = Sandbox::new(&[
        ("a.mlb", &format!("{BASIS} a.sml")),
        ("b.mlb", "a.mlb b.sml"),
        ("c.mlb", "b.mlb c.sml"),
        ("main.mlb", "a.mlb b.mlb own.sml c.mlb main.sml"),
        ("a.sml", "val a = \"a\" val last = a"),
        ("b.sml", "val b = \"b\" val last = b"),
        ("own.sml", "val own = last"),
        ("c.sml", "val c = \"c\" val last = c val more = ()"),
        ("main.sml", "val () = print (a ^ b ^ c ^ own ^ last)"),
    ]);
    sandbox.smlua(&["run", "main.mlb"]).prints("abcbc");
}

fn path_variables_come_from_maps_then_options() {
    let sandbox = Sandbox::new(&[
        ("main.mlb", &format!("{BASIS} $(LIB)/say.sml")),
        ("map", "LIB $(ROOT)/$(VERSION)\r\n\r\nROOT my libs\r\nVERSION 1\r\n"),
        ("my libs/1/say.sml", &says("one")),
        ("my libs/2/say.sml", &says("two")),
    ]);
    sandbox.smlua(&["run", "main.mlb", "--mlb-path-map", "map"]).prints("one");
    sandbox.smlua(&["run", "main.mlb", "--mlb-path-map", "map", "--mlb-path-var", "VERSION 2"]).prints("two");
    sandbox.smlua(&["run", "main.mlb"]).refuses("`LIB` is not defined");
}

fn path_variables_cannot_recur() {
    let sandbox = Sandbox::new(&[("main.mlb", "$(A)/a.sml")]);
    let args = ["check", "main.mlb", "--mlb-path-var", "A $(B)$(B)", "--mlb-path-var", "B x/$(A)"];
    sandbox.smlua(&args).refuses("in terms of itself");
}

fn path_map_lines_are_checked() {
    let sandbox = Sandbox::new(&[("main.mlb", ""), ("map", "A a\nB\n")]);
    sandbox.smlua(&["check", "main.mlb", "--mlb-path-map", "map"]).refuses("map:2:1");
    sandbox.smlua(&["check", "main.mlb", "--mlb-path-map", "none"]).refuses("there is no file `none`");
}

fn lib_path_supplies_libraries_outside_the_basis() {
    let sandbox = Sandbox::new(&[
        ("main.mlb", "$(SML_LIB)/smlnj-lib/Util/smlnj-lib.mlb $(MLTON_ROOT)/extra/extra.mlb"),
        ("lib/basis/basis.mlb", "not ours"),
        ("lib/smlnj-lib/Util/smlnj-lib.mlb", &format!("{BASIS} say.sml")),
        ("lib/smlnj-lib/Util/say.sml", &says("theirs")),
        ("lib/extra/extra.mlb", ""),
    ]);
    sandbox.smlua(&["run", "main.mlb", "--lib-path", "lib"]).prints("theirs");
    sandbox.smlua(&["run", "main.mlb", "--mlb-path-var", "SML_LIB lib"]).prints("theirs");
    finish(sandbox.command(SMLUA, &["run", "main.mlb"]).env("SMLUA_PATH", "none:lib"), b"").prints("theirs");
    assert!(sandbox.smlua(&["run", "main.mlb"]).exits(1).stderr.contains("--lib-path or SMLUA_PATH"));
}

fn linked_project_file_is_evaluated_once() {
    let sandbox = Sandbox::new(&[
        ("main.mlb", "lib/lib.mlb alias/lib.mlb ./lib/../lib/lib.mlb"),
        ("lib/lib.mlb", &format!("{BASIS} say.sml")),
        ("lib/say.sml", &says("once")),
    ]);
    symlink("lib", sandbox.path("alias")).unwrap();
    sandbox.smlua(&["run", "main.mlb"]).prints("once");
}

fn deps_lists_each_file_once() {
    let sandbox = Sandbox::new(&[
        ("app/main.mlb", &format!("{BASIS} ../lib/lib.mlb main.sml ./main.sml")),
        ("app/main.sml", "val wrong : int = \"only types are wrong\""),
        ("lib/lib.mlb", "lib.sml"),
        ("lib/lib.sml", ""),
    ]);
    sandbox.smlua(&["deps", "app/main.mlb"]).prints("app/main.mlb\nlib/lib.mlb\nlib/lib.sml\napp/main.sml\n");
}
