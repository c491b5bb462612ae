//! The engine's build script, as cargo runs it.

use std::fs;
use std::process::Command;

use crate::support::*;

#[test]
fn a_checkout_that_was_moved_after_a_build_embeds_its_own_files() {
    let desk = Desk::new();
    let mut compile = Command::new("rustc");
    compile.args(["--edition=2024", "engine/build.rs", "-o"]).arg(desk.path("script"));
    succeed(compile.env("CARGO_MANIFEST_DIR", checkout().join("engine")).current_dir(checkout()));

    for folder in ["engine", "shaders", "assets"] {
        fs::create_dir(desk.path(folder)).unwrap();
    }
    desk.write("shaders/moved.glsl", "");
    fs::create_dir(desk.path("shaders/course")).unwrap();
    desk.write("shaders/course/edited.glsl", "");
    let mut script = Command::new(desk.path("script"));
    script.env("CARGO_MANIFEST_DIR", desk.path("engine")).env("OUT_DIR", desk.path(""));
    let watched = succeed(&mut script);
    let table = fs::read_to_string(desk.path("embedded.rs")).unwrap();
    assert!(table.contains("moved.glsl") && !table.contains("lit.glsl"), "{table}");

    // Neither cargo nor the compiler watches what a reader of the course edits.
    assert!(watched.contains("moved.glsl") && !watched.contains("course"), "{watched}");
    assert!(table.contains("edited.glsl") && !table.contains("/shaders/course"), "{table}");
}
