//! The program on the drivers that `.ci/driver` imitates, and installed away from its checkout.

use std::process::Command;

use filbert::Image;

use crate::support::*;

/// Returns what it wrote to standard error too.
fn render_on(desk: &Desk, driver: &str, arguments: &str) -> (Image, String) {
    let arguments = format!("render {arguments} --size 160x90 --time 1.5 -o out.png");
    let output = desk.command_on(driver, &arguments).output().unwrap();
    let messages = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(output.status.success(), "{arguments} on {driver}: {messages}");
    (Image::load(desk.path("out.png")).unwrap(), messages)
}

/// How many levels the showcase changes by without its probes, screen-space reflections and TAA, which
/// need float targets.
const WITHOUT_INDIRECT_LIGHT: f64 = 8.0;

#[test]
#[ignore = "needs a C compiler, GL headers and lavapipe, for .ci/driver"]
fn every_demo_draws_the_same_picture_on_every_driver() {
    let desk = Desk::new();
    for name in desk.run("list").lines().map(|line| line.split(' ').next().unwrap()) {
        // Integers have one sample on some of these, so that demos with ids get no more.
        let arguments = format!("{name} --samples 1");
        let (expected, _) = render_on(&desk, "llvmpipe", &arguments);
        for (driver, within) in [("macos", 0.05), ("es", 0.05), ("bare-es", 1.5), ("zink", 1.5)] {
            let (found, messages) = render_on(&desk, driver, &arguments);
            let lacks = match (name, driver) {
                ("compute", "macos" | "es" | "bare-es") => "compute shaders",
                ("normals", "es" | "bare-es") => "geometry shaders",
                ("per-sample", "es" | "bare-es") => "multisample textures",
                ("terrain", "es" | "bare-es") => "tessellation shaders",
                _ => "",
            };
            if !lacks.is_empty() {
                let has_words = found.pixels().chunks(4).any(|pixel| pixel[0] > 60);
                assert!(messages.contains(lacks) && has_words, "{name} on {driver}: {messages}");
                continue;
            }
            let within = match (name, driver) {
                // Its captions say which formats were decoded.
                ("compressed", _) => 1.5,
                ("showcase" | "post-effect", "bare-es") => WITHOUT_INDIRECT_LIGHT,
                _ => within,
            };
            let difference = mean_difference(&expected, &found);
            assert!(difference <= within, "{name} on {driver} is {difference} levels off");
        }
    }
}

#[test]
#[ignore = "needs a C compiler and GL headers, for .ci/driver"]
fn the_multisampled_showcase_is_the_same_and_a_fallback_is_mentioned() {
    let desk = Desk::new();
    let (expected, _) = render_on(&desk, "llvmpipe", "showcase");
    let bare = ("bare-es", WITHOUT_INDIRECT_LIGHT);
    for (driver, within) in [("macos", 0.05), ("es", 0.05), ("es32", 0.05), bare] {
        let (found, messages) = render_on(&desk, driver, "showcase");
        assert!(mean_difference(&expected, &found) <= within, "{driver}");
        assert_eq!(messages.contains("cannot draw to RGBA16F"), driver == "bare-es", "{messages}");
    }
}

#[test]
#[ignore = "needs a C compiler and GL headers, for .ci/driver"]
fn a_driver_that_gives_only_what_is_asked_is_asked_for_its_newest() {
    let desk = Desk::new();
    for name in ["compute", "terrain"] {
        let (expected, _) = render_on(&desk, "llvmpipe", name);
        let (found, messages) = render_on(&desk, "exact", name);
        assert!(mean_difference(&expected, &found) <= 0.05, "{name}: {messages}");
    }
    let on_es = succeed(desk.command_on("exact", "formats").env("FILBERT_GL", "es"));
    assert!(on_es.contains("OpenGL ES 3.2"), "{on_es}");
}

#[test]
fn es_is_tried_when_the_desktops_opengl_is_too_old() {
    let desk = Desk::new();
    let mut formats = desk.command("formats");
    formats.env("MESA_GL_VERSION_OVERRIDE", "2.1").env("LIBGL_ALWAYS_SOFTWARE", "1");
    let text = succeed(&mut formats);
    assert!(text.contains("OpenGL ES 3.") || !text.contains("pipe"), "{text}");
}

#[test]
fn only_a_program_that_runs_from_the_checkout_reads_its_shaders() {
    let desk = Desk::new();
    let installed = desk.path("sandbox");
    succeed(Command::new("cp").arg(env!("CARGO_BIN_EXE_sandbox")).arg(&installed));
    // The built-in name of a file that is in the checkout, but not inside the program.
    let mut info = Command::new(installed);
    info.args(["info", "filbert:/engine/tests/data/ordinary/utf8_bom.obj"]);
    info.current_dir(checkout()).env_remove("FILBERT_ROOT");
    assert!(succeed(info.env("CARGO_MANIFEST_DIR", checkout())).contains("triangles"));
    assert_fails(info.env_remove("CARGO_MANIFEST_DIR"), 1, &["utf8_bom.obj", "cannot be read"]);
    assert!(succeed(info.env("FILBERT_ROOT", checkout())).contains("triangles"));
}
