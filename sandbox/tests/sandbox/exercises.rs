//! `sandbox check`

use std::fs;

use filbert::Image;
use serde_json::Value;

use crate::support::*;

fn exercises(desk: &Desk) -> Vec<Value> {
    serde_json::from_value(desk.json("check --list")).unwrap()
}

/// The report, after seeing that the exit status agrees with it.
fn check(desk: &Desk, name: &str) -> Value {
    let output = desk.command(&format!("check {name} --json")).output().unwrap();
    let messages = String::from_utf8_lossy(&output.stderr);
    let report: Value =
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{messages}"));
    assert_eq!(
        output.status.code(),
        Some(if report["passed"] == true { 0 } else { 1 }),
        "{report}"
    );
    report
}

/// Checks the starter with one edit made, as someone would who has only an installed program.
fn answer(name: &str, old: &str, new: &str) -> Value {
    let desk = Desk::new();
    let file = desk.run(&format!("check {name} --start"));
    let starter = fs::read_to_string(desk.path(file.trim())).unwrap();
    assert!(starter.contains(old), "{name} has no `{old}`");
    desk.write(file.trim(), &starter.replace(old, new));
    check(&desk, name)
}

#[test]
#[ignore = "fails once a reader has solved an exercise"]
fn every_starter_fails_with_a_reason_and_every_solution_passes() {
    let desk = Desk::new();
    assert!(exercises(&desk).len() >= 25);
    for exercise in exercises(&desk) {
        let name = exercise["name"].as_str().unwrap();
        let report = check(&desk, name);
        assert!(report["passed"] == false && report["problems"][0].is_string(), "{report}");
        let report = check(&desk, &format!("{name} --solution"));
        assert!(report["passed"] == true && report["warnings"][0].is_null(), "{report}");
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs .ci/driver, and fails once a reader has solved an exercise"]
fn the_verdicts_are_the_same_on_other_drivers() {
    let desk = Desk::new();
    for (exercise, driver) in exercises(&desk).iter().zip(["es", "macos", "zink"].iter().cycle()) {
        let name = exercise["name"].as_str().unwrap();
        succeed(&mut desk.command_on(driver, &format!("check {name} --solution")));
        let starter = desk.command_on(driver, &format!("check {name}")).output().unwrap();
        assert!(
            String::from_utf8_lossy(&starter.stderr).contains("not right yet"),
            "{name} on {driver}"
        );
    }
}

/// A check's goal is what the solution draws, so the solutions are held to their tasks here.
#[test]
fn solutions_draw_what_their_tasks_ask_for() {
    let (orange, gray) = ([230, 153, 51], [26, 26, 26]);
    // In a picture of 480x270.
    let spots = [
        ("clear-color", [9, 9], [255, 128, 0]),
        ("clip-space", [470, 135], orange),
        ("clip-space", [470, 120], gray),
        ("varying", [180, 135], [191, 0, 64]),
        ("house", [240, 18], orange),
        ("house", [240, 10], gray),
        ("wrong-layout", [240, 157], [153, 110, 153]),
        ("packed-colors", [240, 157], [153, 110, 153]),
        // After 0.4 s it is at -2.8, and a unit is 45 pixels.
        ("timestep", [94, 135], orange),
        ("timestep", [89, 135], gray),
        // Blue over green over red, each at 0.6.
        ("back-to-front", [240, 135], [48, 111, 163]),
        ("ring", [240 + 90, 135], orange),
        ("ring", [240 + 60, 135], gray),
        // It rests with its top at -0.5, and a unit is 45 pixels.
        ("falling-crate", [240, 161], orange),
        ("falling-crate", [240, 154], gray),
        // In the middle the light is (2.2, 1.6, 2.2).
        ("tone-map", [240, 135], [215, 204, 215]),
    ];
    let desk = Desk::new();
    for (name, [x, y], color) in spots {
        let file = format!("{name}.png");
        if !desk.path(&file).exists() {
            desk.run(&format!("check {name} --solution -o {file}"));
        }
        let found = Image::load(desk.path(&file)).unwrap().pixel(x, y);
        assert!(is_near(found, color, 2), "{name}: {found:?}");
    }
}

#[test]
#[ignore = "fails once a reader has solved an exercise"]
fn answers_unlike_ours_are_right_too() {
    let answers = [
        (
            "varying",
            "vec4(1.0, 0.0, 0.0, 1.0)",
            "vec4(1.5 - gl_FragCoord.x / 240.0, 0, gl_FragCoord.x / 240.0 - 0.5, 1)",
        ),
        (
            "ring",
            "0.2, 1.0);",
            "0.2, smoothstep(0.595, 0.605, fromMiddle) - smoothstep(0.995, 1.005, fromMiddle));",
        ),
        ("shadow-acne", "inMap.z <=", "inMap.z - 0.001 <="),
        ("shadow-acne", "inMap.z <=", "inMap.z - 0.002 <="),
        ("shadow-acne", "sunlight(v_Position)", "sunlight(v_Position + N * 0.01)"),
        ("shadow-acne", "sunlight(v_Position)", "sunlight(v_Position + N * 0.03)"),
        ("tex-coords", "u_Texture, v_TexCoord)", "u_Texture, v_TexCoord * vec2(3, -1))"),
        ("diffuse", "diffuse = 1.0", "diffuse = clamp(dot(u_ToLight, v_Normal), 0.0, 1.0)"),
        ("pyramid", "f 2 3 5\n", "f 2 3 5\r\nf 5 3 4\r\nf -1 -2 -5"),
        (
            "tex-coords",
            "u_Texture, v_TexCoord)",
            "u_Texture, vec2(fract(v_TexCoord.x * 3.0), 1.0 - v_TexCoord.y))",
        ),
        (
            "mover",
            "(dt) {",
            "(dt) { if key_down(\"D\") { this.entity.translation.x += this.Speed / 60 } if key_down(\"A\") { this.entity.translation.x -= this.Speed / 60 }",
        ),
    ];
    for (name, old, new) in answers {
        let report = answer(name, old, new);
        assert!(report["passed"] == true, "{new}: {report}");
    }
}

#[test]
#[ignore = "fails once a reader has solved an exercise"]
fn a_near_miss_is_told_what_differs() {
    let answers = [
        (
            "tex-coords",
            "u_Texture, v_TexCoord)",
            "u_Texture, v_TexCoord * vec2(3, 1))",
            "upside down",
        ),
        (
            "varying",
            "vec4(1.0, 0.0, 0.0, 1.0)",
            "vec4(gl_FragCoord.x / 240.0 - 0.5, 0, 1.5 - gl_FragCoord.x / 240.0, 1)",
            "mirrored",
        ),
        (
            "ring",
            "    o_Color = vec4",
            "    if (fromMiddle > 1.0) discard; o_Color = vec4",
            "only the background",
        ),
        ("ring", "0.2, 1.0);", "0.2, 0.0);", "nothing was drawn"),
        ("ring", "- 1.0);", "- 1.0)", "ring.glsl:"),
        ("shadow-acne", "inMap.z <=", "inMap.z - 0.05 <=", "too bright"),
        ("diffuse", "diffuse = 1.0", "diffuse = abs(dot(u_ToLight, v_Normal))", "too bright"),
        (
            "sheet-cell",
            "u_Texture, v_TexCoord)",
            "u_Texture, vec2(v_TexCoord.x + 1.0, 4.0 * v_TexCoord.y) / 4.0)",
            "frame 2 of 2",
        ),
        ("pyramid", "f 2 3 5\n", "f 2 3 5\nf 4 3 5\nf 1 4 5", "nothing was drawn"),
        (
            "mover",
            "(dt) {",
            "(dt) { this.entity.translation.x += axis(\"A\", \"D\") * 0.1;",
            "place",
        ),
        ("falling-crate", "Static}\n    Box", "Dynamic}\n    Box", "Something is missing"),
        (
            "mover",
            "(dt) {",
            "(dt) { if key_down(\"D\") { this.entity.translation.x += this.Speed / 60 }",
            "A is pressed",
        ),
    ];
    for (name, old, new, words) in answers {
        let report = answer(name, old, new);
        assert!(report["problems"].to_string().contains(words), "{new}: {report}");
    }
}

#[test]
#[ignore = "fails once a reader has solved an exercise"]
fn a_failure_has_words_a_hint_and_a_picture_of_the_difference() {
    let desk = Desk::new();
    let said = String::from_utf8(desk.command("check house").output().unwrap().stdout).unwrap();
    for part in
        ["towards the top", "should be orange", "Hint: ", "house.rs", "house-difference.png"]
    {
        assert!(said.contains(part), "{said}");
    }
    // The roof: yours, the goal, and their difference.
    let picture = Image::load(desk.path("house-difference.png")).unwrap();
    let roofs = [0, 484, 968].map(|left| picture.pixel(left + 240, 60)[0]);
    assert!(roofs[0] < 30 && roofs[1].abs_diff(230) < 2 && roofs[2] == 255, "{roofs:?}");
    assert!(
        check(&desk, "fewer-draws")["problems"].to_string().contains("glDraw in one frame: 200")
    );
}

#[test]
fn a_readers_work_is_neither_overwritten_nor_judged_by_an_older_build() {
    let desk = Desk::new();
    let file = desk.run("check ring --start");
    desk.write(file.trim(), "mine");
    assert_fails(&mut desk.command("check ring --start"), 1, &["there already"]);
    assert_eq!(fs::read_to_string(desk.path(file.trim())).unwrap(), "mine");

    fs::create_dir_all(desk.path("sandbox/src/exercises/starters")).unwrap();
    desk.write("sandbox/src/exercises/starters/house.rs", "// Changed since the build.");
    assert_fails(&mut desk.command("check house"), 1, &["cargo run -- check house"]);
    assert_fails(&mut desk.command("check hose"), 2, &["`house`"]);
}

#[test]
fn each_chapter_on_the_series_has_an_exercise_that_it_and_the_list_name() {
    let (desk, docs) = (Desk::new(), checkout().join("docs"));
    let all = exercises(&desk);
    assert!((1..=26).all(|chapter| all.iter().any(|exercise| exercise["chapter"] == chapter)));

    let list = fs::read_to_string(docs.join("exercises.md")).unwrap();
    for exercise in all {
        let number = format!("{:02}-", exercise["chapter"].as_u64().unwrap());
        let (_, chapter) =
            crate::course::chapters().find(|(page, _)| page.starts_with(&number)).unwrap();
        let [name, file] = ["name", "file"].map(|key| exercise[key].as_str().unwrap());
        assert!(chapter.contains(&format!("check {name}`")) && chapter.contains(file), "{name}");
        assert!(list.contains(&format!("`{name}`")) && list.contains(file), "{name}");
    }
}
