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
    let hunks: Vec<&str> = page.split("\n--- ").skip(1).collect();
    assert_eq!(hunks.len(), 6);
    for hunk in hunks {
        // A hunk is a path, one line that the file has, and the lines to add after that one.
        let mut lines = hunk.lines();
        let path = desk.path(lines.next().unwrap());
        let anchor = format!("\n{}\n", &lines.next().unwrap()[1..]);
        let added: Vec<&str> = lines.map_while(|line| line.strip_prefix('+')).collect();

        let text = fs::read_to_string(&path).unwrap();
        assert_eq!(text.matches(&anchor).count(), 1, "{anchor}");
        assert!(!added.is_empty() && !added.iter().any(|line| text.contains(line)), "{added:?}");
        fs::write(path, text.replace(&anchor, &format!("{anchor}{}\n", added.join("\n")))).unwrap();
    }

    let mut test = Command::new(env!("CARGO"));
    test.args(["test", "--locked", "-p", "filbert", "--test", "engine", "every_"]);
    // The checkout's dependencies are reused. Another profile keeps the copy's own files apart.
    test.env("CARGO_TARGET_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/.."));
    test.env("CARGO_PROFILE_DEV_DEBUG", "false");
    let report = succeed(test.current_dir(desk.path("")));
    for name in [
        "every_colour_format",
        "every_format",
        "every_compressed_format",
        "every_data_type",
        "every_scalar",
    ] {
        assert!(report.lines().any(|line| line.contains(name) && line.ends_with("ok")), "{report}");
    }
}
