//! The real window, driven as a user would. These find things by their colours, so they do not
//! depend on where the panels are.

mod platforms;
mod playing;
mod screen;
mod steps;

use std::path::PathBuf;
use std::process::Command;

use filbert::{EntityId, Scene, Transform};
use screen::{Patch, Process, Screen, wait_for};

use crate::support::*;

const OUTLINE: [u8; 4] = [255, 161, 51, 255];

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_demo_is_resized_picks_what_the_mouse_is_on_and_closes() {
    let (front, hovered) = ([0xd9, 0x48, 0x7f, 255], [0xff, 0xd2, 0x57, 255]);
    let screen = Screen::new(1.25);
    let mut demo = screen.open("demo picking");
    screen.act("mousemove 0 0");
    let large = screen.wait_for_patch(front, |_| true);

    screen.act("search --name Filbert windowsize 800 450");
    let small = screen.wait_for_patch(front, |patch| patch.height() < large.height() * 6 / 10);
    let [x, y] = small.middle();
    screen.act(&format!("mousemove {x} {y} click 1"));
    screen.wait_for_patch(hovered, |patch| patch == small);

    screen.act("key Escape");
    assert!(wait_for("the demo to end", || demo.0.try_wait().unwrap()).success());
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn window_commands_draw_their_frames_and_exit() {
    let screen = Screen::new(1.0);
    for arguments in ["--frames 2", "squares.hazel --frames 2", "demo submission --frames 3"] {
        succeed(&mut screen.command(arguments));
    }
    // The window and a framebuffer hold the same pixels.
    let shots =
        ["", "--headless"].map(|place| {
            succeed(&mut screen.command(&format!(
                "bench sprites-large --count 20 --frames 1 --shot a.png {place}"
            )));
            filbert::Image::load(screen.desk.path("a.png")).unwrap()
        });
    assert!(shots[0].pixels().iter().zip(&*shots[1].pixels()).all(|(a, b)| a.abs_diff(*b) <= 2));
}

#[test]
#[ignore = "needs weston"]
fn the_editor_runs_on_wayland() {
    let desk = Desk::new();
    let mut weston = Command::new("weston");
    weston
        .args(["--backend=headless-backend.so", "--socket=wayland-test", "--no-config"])
        .arg("--log=/dev/null");
    let _weston =
        Process(weston.env("XDG_RUNTIME_DIR", desk.path("")).spawn().expect("weston is installed"));
    wait_for("weston", || desk.path("wayland-test").exists().then_some(()));
    succeed(
        desk.command("squares.hazel --frames 3").env("WAYLAND_DISPLAY", desk.path("wayland-test")),
    );
}

/// Opens the squares, selects the red one and drags it up by its own height.
fn lift_the_red_square(screen: &Screen, scale: f32) -> (Process, Patch) {
    (screen.open("squares.hazel"), lift_in_open_editor(screen, scale))
}

fn lift_in_open_editor(screen: &Screen, scale: f32) -> Patch {
    let red = screen.wait_for_patch(RED, |_| true);
    let [x, y] = red.middle();
    screen.act(&format!("mousemove {} {} sleep 0.3 click 1", red.0[0] + 3, red.0[3] - 3));
    screen.wait_for_patch(OUTLINE, |outline| (outline.middle()[0] - x).abs() < 4);

    // On the shaft of the green arrow. Ctrl snaps to half a unit.
    let (from, height) = (y - (45.0 * scale) as i32, red.height());
    screen.act(&format!("mousemove {x} {from} sleep 0.5 keydown ctrl mousedown 1 sleep 1"));
    for lift in [height / 2, height] {
        screen.act(&format!("mousemove {x} {}", from - lift));
        screen.wait_for_patch(RED, |patch| (patch.0[3] + lift - red.0[3]).abs() < 4);
    }
    screen.act("mouseup 1 sleep 1 keyup ctrl");
    screen.wait_for_title(r"squares.hazel\*");
    red
}

/// The finished autosave in which the red square is lifted. Its draft has the same text sooner.
fn autosave_of_the_lift(screen: &Screen) -> Option<PathBuf> {
    let is_lifted = |text: String| text.contains("Translation: [-2, 2, 0]");
    let copies = screen.desk.path("filbert/autosave").read_dir().ok()?;
    copies
        .filter_map(|file| Some(file.ok()?.path()))
        .filter(|path| filbert::files::extension(path) == "hazel")
        .find(|path| std::fs::read_to_string(path).is_ok_and(is_lifted))
}

fn assert_saved_lifted(screen: &Screen) {
    screen.act("key ctrl+s");
    screen.wait_for_title("squares.hazel - ");
    let (scene, red) = (Scene::load(screen.desk.path("squares.hazel")).unwrap(), EntityId(2));
    assert_eq!(
        *scene.get::<Transform>(red).unwrap(),
        Transform::at([-2.0, 2.0, 0.0]).scale([2.0, 2.0, 1.0])
    );
    assert_eq!((scene.unknown_keys(red), scene.entities().len()), (vec!["Mystery".into()], 3));
}

fn edit_and_save(scale: f32) {
    let screen = Screen::new(scale);
    let (mut editor, red) = lift_the_red_square(&screen, scale);

    // The whole drag is one step.
    screen.act("key ctrl+z");
    screen.wait_for_title("squares.hazel - ");
    screen.wait_for_patch(RED, |patch| patch == red);
    screen.act("key ctrl+y");
    screen.wait_for_title(r"squares.hazel\*");

    screen.act(&format!("search --name Filbert windowsize {} {}", 900.0 * scale, 600.0 * scale));
    screen.wait_for_patch(BLUE, |blue| blue.height() < red.height() * 9 / 10);
    assert_saved_lifted(&screen);
    screen.act("key ctrl+q");
    assert!(wait_for("the editor to end", || editor.0.try_wait().unwrap()).success());
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_editor_picks_drags_undoes_and_saves() {
    edit_and_save(1.0);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_editor_does_the_same_at_twice_the_scale() {
    edit_and_save(2.0);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn quitting_asks_first_and_a_kill_loses_nothing() {
    let screen = Screen::new(1.0);
    let (mut editor, _) = lift_the_red_square(&screen, 1.0);
    // The question dims all that is behind it.
    screen.act("key ctrl+q");
    wait_for("the question", || screen.find(BLUE).is_none().then_some(()));
    assert!(editor.0.try_wait().unwrap().is_none());

    wait_for("the autosave", || autosave_of_the_lift(&screen));
    drop(editor);
    wait_for("the window to go", || {
        screen.find([0, 0, 0, 255]).filter(|black| black.height() == 720)
    });

    let _editor = screen.open("");
    screen.wait_for_title("Showcase");
    screen.act("key Return");
    screen.wait_for_title(r"squares.hazel\*");
    assert_saved_lifted(&screen);
    let folder = screen.desk.path("filbert/autosave");
    wait_for("the autosave to go", || (folder.read_dir().unwrap().count() == 0).then_some(()));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn escape_cancels_a_drag_and_saving_takes_a_name_that_is_still_being_typed() {
    let screen = Screen::new(1.0);
    let (editor, red) = lift_the_red_square(&screen, 1.0);
    let [x, y] = red.middle();
    // On the shaft of the red arrow.
    let (x, y, to) = (x + 45, y - red.height(), x + 145);
    screen.act(&format!("mousemove {x} {y} sleep 0.5 mousedown 1 sleep 1 mousemove {to} {y}"));
    screen.wait_for_patch(RED, |patch| patch.0[0] > red.0[0] + 50);
    screen.act("key Escape sleep 1 mouseup 1");

    // F2 needs the selection, which Escape must have left.
    screen.act("key F2 sleep 1 key x sleep 1 key Escape sleep 1 key F2 sleep 1");
    editor.in_one_frame(|| screen.act("key End y ctrl+s"));
    assert_saved_lifted(&screen);
    assert!(Scene::load(screen.desk.path("squares.hazel")).unwrap().find("Redy").is_some());

    screen.desk.write("squares.hazel", &SQUARES.replace("0.8, 0.2, 0.2", "0.2, 0.8, 0.2"));
    screen.wait_for_patch([51, 204, 51, 255], |_| true);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_colliders_side_is_dragged_and_the_opposite_one_stays() {
    let screen = Screen::new(1.0);
    let scene = SQUARES.replace("Mystery: {Answer: 42}", "BoxColliderComponent: {}");
    screen.desk.write("squares.hazel", &scene);
    let _editor = screen.open("squares.hazel");
    let red = screen.wait_for_patch(RED, |_| true);
    let ([x, y], half) = (red.middle(), red.height() / 2);
    screen.act(&format!("mousemove {x} {y} sleep 0.5 click 1"));
    // The selection's outline and handles cover some of it.
    screen.wait_for_patch(RED, |patch| patch != red);
    let (from, to) = (x + half, x + 2 * half);
    screen.act(&format!(
        "key c mousemove {from} {y} sleep 1 mousedown 1 sleep 0.5 mousemove {to} {y} sleep 1 \
         mouseup 1 sleep 0.5 key ctrl+s"
    ));
    let path = screen.desk.path("squares.hazel");
    wait_for("the save", || std::fs::read_to_string(&path).ok().filter(|text| *text != scene));
    let saved = Scene::load(path).unwrap();
    let collider = saved.read::<filbert::scene::BoxColliderComponent>(EntityId(2)).unwrap();
    assert!(
        (collider.half_size - filbert::glm::vec3(0.75, 0.5, 0.5)).norm() < 0.03,
        "{collider:?}"
    );
    assert!((collider.offset - filbert::glm::vec3(0.25, 0.0, 0.0)).norm() < 0.03, "{collider:?}");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_box_selects_two_and_they_are_cut_and_pasted_twice() {
    let screen = Screen::new(1.0);
    let _editor = screen.open("squares.hazel");
    let both = [RED, BLUE].map(|color| screen.wait_for_patch(color, |_| true).0);
    let [left, top] = [0, 1].map(|side| both[0][side].min(both[1][side]) - 8);
    let [right, bottom] = [2, 3].map(|side| both[0][side].max(both[1][side]) + 8);
    screen.act(&format!(
        "mousemove {left} {top} sleep 0.5 mousedown 1 sleep 0.5 mousemove {right} {top}"
    ));
    screen.act(&format!("sleep 0.5 mousemove {right} {bottom} sleep 0.5 mouseup 1"));
    screen.wait_for_patch(OUTLINE, |outline| outline.0[0] < left + 10 && outline.0[2] > right - 10);

    screen.act("key ctrl+x");
    wait_for("the cut", || screen.find(RED).is_none().then_some(()));
    screen.act("key ctrl+v");
    screen.wait_for_patch(RED, |_| true);
    screen.act("key ctrl+v sleep 2 key ctrl+s");
    screen.wait_for_title("squares.hazel - ");
    let scene = Scene::load(screen.desk.path("squares.hazel")).unwrap();
    let unknown: Vec<_> = scene.find_all("Red").map(|red| scene.unknown_keys(red)).collect();
    assert_eq!(unknown, [["Mystery"]; 2]);
    assert_eq!(scene.entities_with::<&filbert::SpriteComponent>().len(), 4);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_captured_frame_marks_its_draw_and_escape_resumes() {
    const MARK: [u8; 4] = [0xff, 0x40, 0xd0, 255];
    let screen = Screen::new(1.0);
    let _editor = screen.open("squares.hazel");
    screen.wait_for_patch(RED, |_| true);
    screen.act("key F9");
    let whole = screen.wait_for_patch(MARK, |_| true);
    // Back past the grid and the composite, to the squares.
    screen.act("key Up sleep 2 key Up");
    screen.wait_for_patch(MARK, |squares| squares.height() < whole.height() * 3 / 4);
    screen.act("key Escape");
    wait_for("the scene", || screen.find(MARK).is_none().then_some(()));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn discarding_on_the_way_out_leaves_no_autosave() {
    let screen = Screen::new(1.0);
    let (mut editor, _) = lift_the_red_square(&screen, 1.0);
    screen.act("key ctrl+q");
    wait_for("the question", || screen.find(BLUE).is_none().then_some(()));
    // Long enough for another autosave to be due. The second button is Discard.
    screen.act("sleep 3 key Tab sleep 1 key Tab sleep 1 key space");
    assert!(wait_for("the editor to end", || editor.0.try_wait().unwrap()).success());
    assert_eq!(screen.desk.path("filbert/autosave").read_dir().unwrap().count(), 0);
    assert_eq!(std::fs::read_to_string(screen.desk.path("squares.hazel")).unwrap(), SQUARES);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn an_exercise_runs_in_the_editors_viewport() {
    let screen = Screen::new(1.0);
    let _editor = screen.open("check clear-color --solution --debug");
    screen.wait_for_patch([255, 128, 0, 255], |patch| patch.height() > 300);
}
