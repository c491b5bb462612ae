//! Play mode in the editor, a game in its own window, and an editor that is built outside the checkout.

use std::fs;
use std::process::Command;

use super::screen::{Screen, wait_for};
use crate::support::*;

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_editor_plays_a_copy_and_saves_only_what_was_authored() {
    let screen = Screen::new(1.0);
    let _editor = screen.open("squares.hazel");
    let red = screen.wait_for_patch(RED, |_| true);
    screen.act("key ctrl+p");
    wait_for("the red square to fall", || screen.find(RED).is_none().then_some(()));

    screen.act("key ctrl+s");
    let saved = wait_for("the save", || {
        fs::read_to_string(screen.desk.path("squares.hazel")).ok().filter(|text| text != SQUARES)
    });
    assert!(saved.contains("Translation: [-2, 0, 0]") && !saved.contains("Velocity"), "{saved}");
    screen.act("key ctrl+p");
    screen.wait_for_patch(RED, |patch| patch == red);
    screen.wait_for_title("squares.hazel - ");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_game_takes_keys_in_its_window_and_says_once_that_it_is_silent() {
    let screen = Screen::new(1.0);
    let mut command = screen.command("play platformer");
    command.env("PULSE_SERVER", screen.desk.path("no server"));
    let mut game = screen.start(command.stderr(fs::File::create(screen.desk.path("log")).unwrap()));
    let log = || fs::read_to_string(screen.desk.path("log")).unwrap();

    screen.wait_for_title("Filbert Hops");
    screen.act("sleep 1 key Return");
    wait_for("the level's music", || log().contains("no sound").then_some(()));
    screen.act("key space sleep 1 key Escape sleep 2 key Down sleep 1 key Return");
    assert!(wait_for("Quit", || game.0.try_wait().unwrap()).success());
    assert_eq!(log().lines().count(), 1, "{}", log());
}

#[test]
#[ignore = "needs Xvfb and xdotool, and builds a crate"]
fn the_editor_of_the_guide_is_built_in_a_crate_of_its_own_and_plays_its_component() {
    let screen = Screen::new(1.0);
    let page = fs::read_to_string(checkout().join("docs/your-own-editor.md")).unwrap();
    let block = |language| page.split(language).nth(1).unwrap().split("```").next().unwrap();
    let needs = block("```toml\n").replace("path/to/filbert", checkout().to_str().unwrap());
    // With the checkout's profiles and target folder, most of the dependencies are built already.
    let workspace = fs::read_to_string(checkout().join("Cargo.toml")).unwrap();
    let profiles = &workspace[workspace.find("[profile.").unwrap()..];
    let package = "[package]\nname = 'own-editor'\nedition = '2024'\n";
    screen.desk.write("Cargo.toml", &format!("{package}{needs}{profiles}"));
    fs::copy(checkout().join("Cargo.lock"), screen.desk.path("Cargo.lock")).unwrap();
    fs::create_dir(screen.desk.path("src")).unwrap();
    screen.desk.write("src/main.rs", block("```rust,no_run\n"));

    let built = std::path::Path::new(env!("CARGO_BIN_EXE_sandbox")).parent().unwrap();
    let mut build = Command::new(env!("CARGO"));
    succeed(
        build
            .args(["build", "--target-dir"])
            .arg(built.join(".."))
            .current_dir(screen.desk.path("")),
    );

    screen.desk.write("level.hazel", &format!("{SQUARES}    SpinComponent: {{Speed: 0.5}}\n"));
    let mut editor = Command::new(built.join("own-editor"));
    editor.current_dir(screen.desk.path("")).env("XDG_DATA_HOME", screen.desk.path(""));
    let _editor = screen.start(screen.showing(&mut editor));
    screen.wait_for_patch(BLUE, |_| true);
    screen.act("key ctrl+p");
    wait_for("Play", || screen.find(RED).is_none().then_some(()));
    // A square that turns changes its height.
    let first = screen.find(BLUE).unwrap().height();
    wait_for("the spin", || screen.find(BLUE).filter(|now| (now.height() - first).abs() > 10));
}
