//! The steps of the course's small engine, in real windows. `cargo test` builds them.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use filbert::{Color, Image};

use super::screen::{Process, Screen};
use crate::support::*;

const GRAY: [u8; 3] = [26, 26, 26];
const ORANGE: [u8; 3] = [230, 153, 51];
const BLUE: [u8; 3] = [26, 77, 128];

type Spot = ([u32; 2], [u8; 3]);

/// Each step, the demo that draws the same on the full engine, and pixels worked out by hand. The
/// window is 960x540.
const STEPS: [(&str, &str, &[Spot]); 17] = [
    ("01_window", "clear", &[([0, 0], BLUE), ([959, 539], BLUE)]),
    ("02_events", "events", &[([480, 459], BLUE), ([480, 460], ORANGE)]),
    // The tip is a quarter of the way down, and the base three quarters.
    (
        "03_triangle",
        "pipeline",
        &[([480, 133], GRAY), ([480, 137], ORANGE), ([245, 404], ORANGE), ([480, 405], GRAY)],
    ),
    // Red and green are the position plus a half: (0.25, -0.25) is at (0.3, -0.3) of clip space.
    ("04_shader", "uniforms", &[([480, 270], [128, 127, 153]), ([624, 351], [191, 64, 153])]),
    (
        "05_buffers",
        "indices",
        &[([336, 189], [64, 191, 153]), ([624, 351], [191, 64, 153]), ([190, 270], GRAY)],
    ),
    // The centroid has the mean of the corners' colours.
    ("06_layouts", "triangle", &[([480, 315], [153, 110, 153])]),
    ("07_vertex_arrays", "", &[([480, 315], [153, 110, 153]), ([200, 270], [26, 76, 115])]),
    // A unit is 90 pixels.
    ("08_camera", "camera", &[([480, 270], BLUE), ([525, 270], GRAY), ([660, 180], ORANGE)]),
    // The left square starts at (34.5, 486), and each of its 8x8 cells is 54 pixels.
    (
        "09_textures",
        "",
        &[([60, 460], [90, 94, 110]), ([114, 460], [150, 154, 170]), ([114, 406], [90, 94, 110])],
    ),
    // 0.6 of the red pane and 0.4 of the background.
    ("10_blending", "blending", &[([120, 100], [163, 26, 26])]),
    // Column 0 of row 0, and column 47 of row 24, which is in the second batch.
    ("11_batch", "", &[([27, 501], [0, 102, 0]), ([933, 38], [250, 102, 245])]),
    // The framebuffer's clear colour, as it is and times (1, 0.5, 0.5).
    ("14_framebuffer", "framebuffer", &[([60, 70], BLUE), ([685, 192], [26, 38, 64])]),
    ("17_cubes", "cubes", &[([5, 5], GRAY), ([420, 520], LIGHT_TILE)]),
    ("18_picking", "entity-ids", &[([420, 520], LIGHT_TILE)]),
    // N.L is 0.9 / sqrt(1.81), so the tile's light is scaled by 0.15 + 0.669.
    ("19_light", "lighting", &[([420, 520], [137, 141, 155])]),
    ("20_shadow", "shadow-map", &[([420, 520], [137, 141, 155]), (IN_SHADOW, SHADED)]),
    ("21_model", "", &[([420, 520], [137, 141, 155])]),
];
const LIGHT_TILE: [u8; 3] = [150, 154, 170];
const IN_SHADOW: [u32; 2] = [660, 372];
/// A tile under the ambient light alone: 0.15 to the power of 1 / 2.2.
const SHADED: [u8; 3] = [63, 65, 72];

fn step(screen: &Screen, name: &str) -> Command {
    let program = Path::new(env!("CARGO_BIN_EXE_sandbox")).with_file_name("examples").join(name);
    let mut command = Command::new(checkout().join(".ci/driver"));
    command.arg(screen.driver.unwrap_or("llvmpipe")).arg(program).current_dir(checkout());
    screen.showing(&mut command);
    command
}

fn first_frame(screen: &Screen, step: &mut Command) -> Image {
    succeed(step.arg("--screenshot").arg(screen.desk.path("step.png")));
    Image::load(screen.desk.path("step.png")).unwrap()
}

#[track_caller]
fn assert_near(picture: &Image, ([x, y], color): Spot, what: &str) {
    let found = picture.pixel(x, y);
    assert!(is_near(found, color, 2), "{what} has {found:?} at {x},{y}, and not {color:?}");
}

#[test]
#[ignore = "needs Xvfb, .ci/driver and the built examples"]
fn every_step_draws_its_picture_on_every_desktop_driver() {
    let files = fs::read_dir(checkout().join("engine/examples")).unwrap();
    let is_step = |name: String| name.ends_with(".rs");
    assert_eq!(
        files
            .filter(|file| is_step(file.as_ref().unwrap().file_name().into_string().unwrap()))
            .count(),
        STEPS.len()
    );

    let mut screen = Screen::new(1.0);
    for driver in ["llvmpipe", "softpipe", "exact", "macos"] {
        screen.driver = Some(driver);
        for (name, _, spots) in STEPS {
            let picture = first_frame(&screen, &mut step(&screen, name));
            for spot in spots {
                assert_near(&picture, *spot, &format!("{name} on {driver}"));
            }
        }
    }
}

#[test]
#[ignore = "needs Xvfb, .ci/driver and the built examples"]
fn a_chapters_demo_draws_what_its_step_does() {
    let screen = Screen::new(1.0);
    for (name, demo, _) in STEPS.into_iter().filter(|(_, demo, _)| !demo.is_empty()) {
        let small = first_frame(&screen, &mut step(&screen, name));
        let full = screen.desk.render(&format!("{demo} --size 960x540 --samples 1"));
        // A demo may add a caption at the bottom, or an inset at the left.
        let [small, full] = [small, full].map(|picture| {
            Image::from_fn(780, 440, |x, y| Color::from_rgba8(picture.pixel(x + 180, y)))
        });
        let difference = mean_difference(&small, &full);
        assert!(difference < 0.5, "{name} and {demo} are {difference} levels apart");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, .ci/driver and the built examples"]
fn the_last_step_shadows_and_picks_a_readers_own_model() {
    // Two slabs, in millimetres and far from the origin, as Notepad might save them. They have no
    // normals and no materials.
    let screen = Screen::new(1.0);
    screen.desk.write(
        "mine.obj",
        "\u{feff}o Wall\r\nv 5000 0 0\nv 8000 0 0\nv 8000 1000 0\nv 5000 1000 0\nf 1 2 3 4 # the front\n\
         o Banner\nv 5000 1500 0\nv 8000 1500 0\nv 8000 2400 0\nv 5000 2400 0\nf -4 -3 -2 -1\n",
    );
    let command = || {
        let mut command = step(&screen, "21_model");
        command.arg(screen.desk.path("mine.obj"));
        command
    };
    // The wall faces +z, so N.L is cos(0.9) / sqrt(1.81), and its grey is 0.8.
    let picture = first_frame(&screen, &mut command());
    assert_near(&picture, ([480, 280], [184; 3]), "the wall");
    let is_shaded = |pixel: &&[u8; 4]| is_near(**pixel, SHADED, 1);
    assert!(picture.pixels().as_chunks().0.iter().filter(is_shaded).count() > 1000);

    let mut viewer = Process(command().stdout(Stdio::piped()).spawn().unwrap());
    let mut said = BufReader::new(viewer.0.stdout.take().unwrap()).lines();
    screen.wait_for_patch([184, 184, 184, 255], |_| true);
    for (place, name) in
        [("480 280", "Wall"), ("480 120", "Banner"), ("420 520", "Floor"), ("5 5", "nothing")]
    {
        screen.act(&format!("mousemove {place} sleep 0.2 click 1"));
        assert_eq!(said.next().unwrap().unwrap(), format!("Selected: {name}"));
    }
}

#[test]
#[ignore = "needs Xvfb, .ci/driver and the built examples"]
fn a_frame_that_resizes_its_framebuffer_keeps_its_shadows() {
    let screen = Screen::new(2.0);
    let picture = first_frame(&screen, &mut step(&screen, "20_shadow"));
    assert_near(&picture, (IN_SHADOW.map(|side| 2 * side), SHADED), "the shadow");
}

#[test]
#[ignore = "needs Xvfb, xdotool, .ci/driver and the built examples"]
fn the_top_layer_keeps_its_clicks() {
    let screen = Screen::new(1.0);
    let _step = Process(step(&screen, "02_events").spawn().unwrap());
    screen.wait_for_patch([230, 153, 51, 255], |_| true);
    // If the bar let its click through, the background would go on to green.
    screen.act("mousemove 400 500 sleep 0.2 click 1 mousemove 400 200 sleep 0.2 click 1");
    screen.wait_for_patch([128, 51, 77, 255], |_| true);
}

#[test]
#[ignore = "needs Xvfb, .ci/driver and the built examples"]
fn a_steps_error_names_the_file_and_the_line() {
    let screen = Screen::new(1.0);
    assert_fails(step(&screen, "21_model").arg("absent.obj"), 1, &["absent.obj"]);
    assert_fails(step(&screen, "21_model").arg("LICENSE"), 1, &["LICENSE", "no faces"]);
    screen.desk.write("short.mtl", "newmtl Paint\nKd 0.5\n");
    screen.desk.write("short.obj", "mtllib short.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    first_frame(&screen, step(&screen, "21_model").arg(screen.desk.path("short.obj")));

    let file = "shaders/course/gradient.glsl";
    let text = fs::read_to_string(checkout().join(file)).unwrap();
    let line = 1 + text.lines().position(|line| line.contains("o_Color = ")).unwrap();
    fs::create_dir_all(screen.desk.path("shaders/course")).unwrap();
    screen.desk.write(file, &text.replace("o_Color = ", "o_Colour = "));
    let mut broken = step(&screen, "04_shader");
    assert_fails(
        broken.current_dir(screen.desk.path("")),
        1,
        &[file, &format!("0:{line}("), "o_Colour"],
    );
}

#[test]
fn the_last_step_is_at_most_1500_lines_and_no_step_uses_filbert() {
    let read = |path: &str| fs::read_to_string(checkout().join(path)).unwrap();
    let with_modules = |name: &str| {
        let step = read(&format!("engine/examples/{name}.rs"));
        let modules =
            step.lines().filter_map(|line| line.trim().strip_prefix("pub mod ")?.strip_suffix(';'));
        let modules: String =
            modules.map(|module| read(&format!("engine/examples/mini/{module}.rs"))).collect();
        modules + step.as_str()
    };
    assert!(STEPS.iter().all(|(name, ..)| !with_modules(name).contains("filbert::")));

    let rust = with_modules("21_model");
    let shaders: String =
        rust.split('"').filter(|text| text.ends_with(".glsl")).map(read).collect();
    let lines = rust.lines().count() + shaders.lines().count();
    assert!(lines <= 1500, "{lines}");
}
