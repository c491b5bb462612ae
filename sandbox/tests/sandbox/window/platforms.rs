//! Windows on other drivers, on small screens, under other windows and under Wine.

use std::io::Read;
use std::process::{Command, Stdio};

use super::screen::{Process, Screen, wait_for};
use super::{assert_saved_lifted, autosave_of_the_lift, lift_in_open_editor, lift_the_red_square};
use crate::support::*;

#[test]
#[ignore = "needs Xvfb, xdotool and .ci/driver"]
fn the_editor_works_on_macos_s_opengl_and_on_es() {
    for driver in ["macos", "es", "bare-es"] {
        let mut screen = Screen::new(1.0);
        screen.driver = Some(driver);
        succeed(&mut screen.command("--frames 3"));
        succeed(&mut screen.command("demo sprites --frames 2"));
        let _editor = lift_the_red_square(&screen, 1.0);
        assert_saved_lifted(&screen);
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, and in FILBERT_WINDOWS_PROGRAM the program built for Wine"]
fn the_editor_works_under_wine() {
    let screen = Screen::new(1.0);
    let program =
        std::env::var_os("FILBERT_WINDOWS_PROGRAM").expect("FILBERT_WINDOWS_PROGRAM is set");
    let mut wine = Command::new("wine");
    wine.arg(program).arg("squares.hazel").current_dir(screen.desk.path(""));
    let mut editor = screen.start(screen.showing(&mut wine));
    lift_in_open_editor(&screen, 1.0);
    assert_saved_lifted(&screen);
    screen.act("key ctrl+q");
    assert!(wait_for("the editor to end", || editor.0.try_wait().unwrap()).success());
}

#[test]
#[ignore = "needs Xvfb, xdotool and .ci/driver"]
fn a_gpu_reset_is_an_error_that_leaves_an_autosave() {
    let mut screen = Screen::new(1.0);
    screen.driver = Some("llvmpipe");
    let mut command = screen.command("squares.hazel");
    command.env("PRETEND_RESET", screen.desk.path("reset")).stderr(Stdio::piped());
    let mut editor = screen.start(&mut command);
    lift_in_open_editor(&screen, 1.0);

    // Only an autosave on the way out can bring the copy back.
    screen.act("sleep 3");
    std::fs::remove_file(wait_for("the autosave", || autosave_of_the_lift(&screen))).unwrap();
    screen.desk.write("reset", "");
    screen.act("mousemove 5 5");
    assert_eq!(wait_for("the editor to end", || editor.0.try_wait().unwrap()).code(), Some(1));
    let mut messages = String::new();
    editor.0.stderr.take().unwrap().read_to_string(&mut messages).unwrap();
    assert!(messages.contains("context was lost, because the GPU was reset"), "{messages}");
    assert!(autosave_of_the_lift(&screen).is_some());
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_window_is_never_larger_than_the_screen() {
    for scale in [1.25, 2.0] {
        let screen = Screen::with_size([1366.0, 768.0], scale);
        let _demo = screen.open("demo triangle");
        let geometry = screen.act("search --name Filbert getwindowgeometry --shell");
        let side =
            |key| geometry.lines().find_map(|line| line.strip_prefix(key)?.parse::<u32>().ok());
        assert!((1000..1366).contains(&side("WIDTH=").unwrap()), "{geometry}");
        assert!((600..768).contains(&side("HEIGHT=").unwrap()), "{geometry}");
    }
}

/// The hundredths of a second that a process has spent on a CPU.
fn cpu_time(process: &Process) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{}/stat", process.0.id())).unwrap();
    status.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_covered_window_rests() {
    let screen = Screen::new(1.0);
    let demo = screen.open("demo triangle");
    let spent_in_two_seconds = || {
        let before = cpu_time(&demo);
        screen.act("sleep 2");
        cpu_time(&demo) - before
    };
    let in_view = spent_in_two_seconds();
    let _cover = screen.open("squares.hazel");
    screen.wait_for_patch(RED, |_| true);
    let covered = spent_in_two_seconds();
    assert!(3 * covered < in_view, "{covered} against {in_view}");
}
