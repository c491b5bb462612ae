//! `sandbox play`, `render --play` and `--profile`.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::*;

fn tagged<'a>(report: &'a Value, tag: &str) -> Vec<&'a Value> {
    report["entities"].as_array().unwrap().iter().filter(|entity| entity["tag"] == tag).collect()
}

#[test]
fn the_platformer_is_played_from_its_menu_to_its_goal() {
    let desk = Desk::new();
    let play = |presses: &str, seconds: f32| {
        let report = desk.json(&format!("play platformer --headless --time {seconds} {presses}"));
        assert_eq!(report["warnings"], json!([]));
        report
    };
    assert_eq!(tagged(&play("", 1.0), "Menu").len(), 1);

    // With no jump, it takes two coins and then falls into the first pit again and again.
    let running = "--press Enter@0-0.1 --press D@0.1-20";
    let stuck = play(running, 11.0);
    assert_eq!(tagged(&stuck, "Coin").len(), 8);
    assert!(tagged(&stuck, "Player")[0]["translation"][0].as_f64().unwrap() < 18.0);

    let jumps = [1.9, 2.9, 3.6, 4.7, 5.7, 6.4, 7.1]
        .map(|time| format!(" --press Space@{time}-{time}"))
        .concat();
    assert_eq!(tagged(&play(&format!("{running}{jumps}"), 11.0), "Result").len(), 1);
}

#[test]
fn a_run_reports_places_in_the_world_and_repeats() {
    let desk = Desk::new();
    let child = "  - {Entity: 3, Parent: 2, TagComponent: {Tag: Child}, TransformComponent: {Translation: [1, 0, 0]}}";
    desk.write("a.hazel", &format!("{SQUARES}{child}"));
    let report = desk.json("play a.hazel --headless --time 0.5");
    let (child, fallen) = (tagged(&report, "Child")[0], 4.9 * 0.5 * (0.5 + 1.0 / 60.0));
    assert_eq!((&child["id"], &child["scale"]), (&json!(3), &json!([2.0, 2.0, 1.0])));
    assert!(
        (child["translation"][1].as_f64().unwrap() + fallen).abs() < 1e-3
            && child["translation"][0] == 0.0
    );
    assert_eq!(report, desk.json("play a.hazel --headless --time 0.5"));

    assert_fails(
        &mut desk.command("play a.hazel --headless --press Spcae@0-1"),
        2,
        &["no key `Spcae`"],
    );
    assert_fails(&mut desk.command("play a.hazel --headless --press W@2-1"), 2, &["ends before"]);
}

#[test]
fn render_shows_a_scene_as_played_only_when_asked() {
    let desk = Desk::new();
    let has_red = |more: &str| {
        let image = desk.render(&format!("squares.hazel --size 64x32 --time 1 {more}"));
        image.pixels().as_chunks().0.contains(&RED)
    };
    assert_eq!(["", "--play"].map(has_red), [true, false]);
    assert_fails(&mut desk.command("render triangle --play -o a.png"), 1, &["is a demo"]);
}

#[test]
fn a_profile_has_the_systems_inside_their_steps_and_the_passes() {
    let desk = Desk::new();
    desk.render("squares.hazel --size 64x32 --play --time 0.1 --profile trace.json");
    let trace: Value =
        serde_json::from_slice(&std::fs::read(desk.path("trace.json")).unwrap()).unwrap();
    let events = trace["traceEvents"].as_array().unwrap();
    let spans = |name: &str| -> Vec<_> {
        let named = events.iter().filter(|event| event["name"] == name && event["ph"] == "X");
        named.map(|event| ["ts", "dur"].map(|key| event[key].as_f64().unwrap())).collect()
    };
    assert_eq!(spans("step").len(), 6);
    for ([start, length], [inner_start, inner_length]) in
        spans("step").into_iter().zip(spans("physics"))
    {
        assert!(start <= inner_start && inner_start + inner_length <= start + length + 0.01);
    }
    let names: BTreeSet<_> = events.iter().filter_map(|event| event["name"].as_str()).collect();
    assert!(
        ["physics", "scripts", "frame", "geometry"].iter().all(|name| names.contains(name)),
        "{names:?}"
    );
}

#[test]
fn render_puts_a_game_that_keeps_its_shape_between_bars() {
    let picture = Desk::new().render("filbert:/assets/windfall/Windfall.hproj --size 160x130");
    let is_bar = [19, 20, 109, 110].map(|y| picture.pixel(2, y) == [0, 0, 0, 255]);
    assert_eq!(is_bar, [true, false, false, true]);
}

#[test]
fn any_scene_can_be_walked_in_from_under_its_camera_and_any_model_from_its_middle() {
    let desk = Desk::new();
    let place = |file: &str, presses: &str| {
        let report = desk.json(&format!("play {file} --walk --headless --time 3 {presses}"));
        assert_eq!(report["warnings"], json!([]));
        let player = &tagged(&report, "Player")[0]["translation"];
        [0, 1, 2].map(|axis| (player[axis].as_f64().unwrap() * 10.0).round() / 10.0)
    };
    // The camera looks along +x, at a wall whose face is at x = 4.05.
    desk.write(
        "a.hazel",
        "Scene: A
Version: 1
Entities:
  - {Entity: 1, TransformComponent: {Translation: [1, 6, 2], Rotation: [0, -1.5708, 0]}, CameraComponent: {}}
  - {Entity: 2, TransformComponent: {Scale: [20, 1, 20]}, MeshComponent: {}}
  - {Entity: 3, TransformComponent: {Translation: [5.05, 0, 0], Scale: [2, 9, 20]}, MeshComponent: {}}",
    );
    assert_eq!(place("a.hazel", ""), [1.0, 0.5, 2.0]);
    assert_eq!(place("a.hazel", "--press W@0-3"), [3.7, 0.5, 2.0]);
    desk.write("a.obj", "v 2 1 0\nv 8 1 0\nv 8 1 -4\nv 2 1 -4\nf 1 2 3 4\n");
    assert_eq!(place("a.obj", ""), [5.0, 1.0, -2.0]);
}
