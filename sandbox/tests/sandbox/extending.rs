//! The steps of `docs/extending.md`, taken in a copy of the checkout.

use std::fs;
use std::process::Command;

use crate::support::*;

#[test]
#[ignore = "builds the engine again, which takes minutes"]
fn the_rows_in_the_docs_are_absent_and_adding_them_is_enough() {
    let desk = Desk::new();
    let parts = ["Cargo.toml", "Cargo.lock", "README.md", "engine", "sandbox", "shaders", "assets"];
    succeed(Command::new("cp").arg("-r").args(parts).arg(desk.path("")).current_dir(checkout()));

    let page = fs::read_to_string(checkout().join("docs/extending.md")).unwrap();
    let hunks: Vec<Vec<&str>> =
        page.split("\n--- ").skip(1).map(|it| it.lines().collect()).collect();
    assert_eq!(hunks.len(), 5);
    for hunk in hunks {
        let (path, after, added) = (desk.path(hunk[0]), &hunk[1][1..], &hunk[2][1..]);
        let (text, after) = (fs::read_to_string(&path).unwrap(), format!("\n{after}\n"));
        assert!(text.matches(&after).count() == 1 && !text.contains(added), "{added}");
        fs::write(path, text.replace(&after, &format!("{after}{added}\n"))).unwrap();
    }

    let mut test = Command::new(env!("CARGO"));
    test.args(["test", "--locked", "-p", "filbert", "--test", "engine", "every_"]);
    // The checkout's dependencies are reused. Another profile keeps the copy's own files apart.
    test.env("CARGO_TARGET_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/.."));
    test.env("CARGO_PROFILE_DEV_DEBUG", "false");
    let report = succeed(test.current_dir(desk.path("")));
    for name in
        ["every_colour_format", "every_format", "every_compressed_format", "every_data_type"]
    {
        assert!(report.lines().any(|line| line.contains(name) && line.ends_with("ok")), "{report}");
    }
}
