//! The commands that need no window.

use std::collections::HashSet;

use filbert::{Image, TextureFormat};
use serde_json::json;

use crate::support::*;

fn colors(image: &Image) -> HashSet<[u8; 4]> {
    image.pixels().as_chunks().0.iter().copied().collect()
}

#[test]
fn every_demo_draws_the_same_picture_twice_from_its_embedded_assets() {
    let desk = Desk::new();
    let list = desk.run("list");
    assert!(list.lines().count() >= 16);
    for name in list.lines().map(|line| line.split(' ').next().unwrap()) {
        let [first, second] =
            [(); 2].map(|()| desk.render(&format!("{name} --size 161x91 --time 1.5")));
        assert!(first.size() == [161, 91] && colors(&first).len() > 8, "{name}");
        assert!(first.pixels() == second.pixels(), "{name}");
    }
}

#[test]
fn the_triangles_middle_is_the_mean_of_its_corners() {
    let picture = Desk::new().render("triangle --size 301x301");
    // The centroid is a sixth of the way below the middle: (0.6, 13/30, 0.6).
    let centroid = picture.pixel(150, 175);
    assert!(
        centroid.iter().zip([153, 110, 153, 255]).all(|(a, b)| a.abs_diff(b) <= 1),
        "{centroid:?}"
    );
}

#[test]
fn the_picking_cube_is_one_draw_call_with_three_ids() {
    let desk = Desk::new();
    let report =
        desk.json("render picking --pick 560,400 --pick 760,400 --pick 640,220 --pick 5,5 --trace");
    let picked: Vec<_> =
        report["picks"].as_array().unwrap().iter().map(|pick| &pick["entity"]).collect();
    assert_eq!(picked, [&json!("Front"), &json!("Right"), &json!("Top"), &json!(null)]);
    // Three quads are 18 indices on a software driver, and three instances on a GPU.
    let three_quads = [(18, 1), (6, 3)].map(|(indices, instances)| {
        format!("glDrawElementsInstanced(GL_TRIANGLES, {indices}, GL_UNSIGNED_INT, 0, {instances})")
    });
    assert!(three_quads.iter().any(|call| report["trace"].to_string().contains(call)));
}

#[test]
fn a_scene_is_seen_through_its_camera_and_each_attachment_can_be_written() {
    let desk = Desk::new();
    let picture = desk.render("squares.hazel --size 80x40");
    assert_eq!([picture.pixel(20, 20), picture.pixel(60, 20)], [RED, BLUE]);
    let report =
        desk.json("render squares.hazel --size 80x40 --pick 29,10 --pick 30,10 --pick 29,9");
    let picks = json!([
        {"x": 29, "y": 10, "entity": "Red"},
        {"x": 30, "y": 10, "entity": null},
        {"x": 29, "y": 9, "entity": null},
    ]);
    assert_eq!((&report["picks"], &report["warnings"]), (&picks, &json!([])));

    let ids = desk.render("squares.hazel --size 80x40 --attachment id");
    assert_eq!((colors(&ids).len(), ids.pixel(0, 0)), (3, [0, 0, 0, 255]));
    // 127.5 may be rounded either way.
    let normal = desk.render("squares.hazel --size 80x40 --attachment normal").pixel(20, 20);
    assert!(matches!(normal, [127 | 128, 127 | 128, 255, 255]), "{normal:?}");
    for attachment in ["depth", "shadow"] {
        assert!(
            colors(&desk.render(&format!("model --size 80x40 --attachment {attachment}"))).len()
                > 20
        );
    }
}

#[test]
fn a_trace_has_no_framebuffer_that_its_reader_did_not_ask_for() {
    let desk = Desk::new();
    let trace = desk.run("render triangle --trace");
    assert!(trace.lines().count() < 60 && !trace.contains("glGenFramebuffers"), "{trace}");
    let trace = desk.run("render picking --trace --size 64x64");
    assert!(trace.contains("calls to try what the driver") && !trace.contains("trial"), "{trace}");
}

#[test]
fn a_demos_sliders_are_set_by_name_and_within_their_ranges() {
    let desk = Desk::new();
    assert_eq!(desk.render("clear --size 32x32 --set red=1 --set blue=0.2").pixel(0, 0)[2], 51);
    for setting in ["red=2", "red=NaN", "purple=1"] {
        let mut refused = desk.command(&format!("render clear -o out.png --set {setting}"));
        assert_fails(&mut refused, 1, &["`red` (0 to 1)"]);
    }
    assert_fails(&mut desk.command("render indices -o out.png --set count=1.5"), 1, &["whole"]);
    assert_fails(&mut desk.command("render clear -o out.png --set red"), 2, &["zoom=2"]);
}

#[test]
fn no_demo_fails_at_either_end_of_its_sliders() {
    let desk = Desk::new();
    for name in desk.run("list").lines().map(|line| line.split(' ').next().unwrap()) {
        let listed = desk.sliders(name).replace("whole, ", "");
        let parts: Vec<&str> =
            listed.split_once("the demo has").unwrap().1.split('`').skip(1).collect();
        for end in [0, 2].into_iter().filter(|_| !parts.is_empty()) {
            let setting = |slider: &[&str]| {
                let range: Vec<&str> =
                    slider[1].split(['(', ')']).nth(1).unwrap().split(' ').collect();
                format!(" --set {}={}", slider[0], range[end])
            };
            let settings: String = parts.chunks(2).map(setting).collect();
            desk.render(&format!("{name} --size 33x19 --time 0.3{settings}"));
        }
    }
}

#[test]
fn a_trace_shows_the_specification_turn_into_calls() {
    let trace = Desk::new().run("render render-targets --trace --size 64x64");
    let expected = [
        "set-up:\n",
        "glDrawBuffers([GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_COLOR_ATTACHMENT2])",
        "glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, 64, 12)  // a_Normal",
        "frame:\n",
        "\"scene depth attachment\"",
    ];
    expected.into_iter().for_each(|text| assert!(trace.contains(text), "{text}"));
    assert!(!trace.contains("0x"), "a constant has no name");
}

#[test]
fn info_describes_a_model_and_a_scene_and_convert_saves_both() {
    let desk = Desk::new();
    desk.write(
        "roof.obj",
        "mtllib lost.mtl\nv 0 0 0\nv 3 4 0\nv 6 0 0\nv 0 0 2\nv 3 4 2\nv 6 0 2\n\
         f 1 4 5 2\nf 2 5 6 3\n",
    );
    let model = desk.json("info roof.obj");
    let counts = ["triangles", "positions", "vertices", "indices", "area"]
        .map(|key| model[key].as_f64().unwrap());
    assert_eq!(counts, [4.0, 6.0, 8.0, 12.0, 20.0]);
    assert_eq!(model["bounds"], json!({"min": [0.0, 0.0, 0.0], "max": [6.0, 4.0, 2.0]}));
    assert!(model["warnings"][0].as_str().unwrap().contains("lost.mtl"));

    desk.run("convert squares.hazel copy.hazel");
    let entities = &desk.json("info copy.hazel")["entities"];
    let components = [
        "TagComponent",
        "TransformComponent",
        "SpriteRendererComponent",
        "Rigidbody2DComponent",
        "Mystery",
    ];
    assert_eq!(entities[1], json!({"id": 2, "tag": "Red", "components": components}));
    assert_eq!(entities[2]["id"], u64::MAX);

    desk.run("convert roof.obj roof.hazel");
    assert!(
        desk.render("roof.obj --size 64x64").pixels()
            == desk.render("roof.hazel --size 64x64").pixels()
    );
}

#[test]
fn formats_lists_every_format_with_a_round_trip() {
    let (desk, formats) = (Desk::new(), Desk::new().json("formats"));
    let rows = formats.as_array().unwrap();
    assert_eq!(rows.len(), TextureFormat::ALL.len() + filbert::spec::CompressedFormat::ALL.len());
    assert!(rows.iter().all(|row| row["round_trip"] == row["supported"]));
    let row = |name: &str| rows.iter().find(|row| row["name"] == name).unwrap();
    assert!(row("RGB9_E5")["round_trip"] == true && row("RGB9_E5")["renderable"] == false);
    assert!(
        row("RGBA8")["renderable"] == true && row("COMPRESSED_RED_RGTC1")["compressed"] == true
    );

    let table = desk.run("formats");
    let supported = rows.iter().filter(|row| row["supported"] == true).count();
    assert!(supported >= if table.contains("llvmpipe") { 70 } else { 50 });
    let last_column = table.lines().nth(1).unwrap().find("round trip").unwrap();
    assert!(table.lines().skip(2).all(|line| ["yes", "no"].contains(&&line[last_column..])));
}

#[test]
fn each_workload_takes_the_draw_calls_that_it_should() {
    let desk = Desk::new();
    let workloads = [
        ("sprites-mixed", 20_000, 1),
        ("sprites-static", 100, 1),
        ("meshes", 100, 4),
        ("meshes-shadow", 100, 8),
    ];
    for (workload, count, draw_calls) in workloads {
        let report = desk.json(&format!(
            "bench {workload} --headless --frames 1 --count {count} --shot shot.png"
        ));
        assert_eq!(
            (&report["workload"], &report["draw_calls"]),
            (&json!(workload), &json!(draw_calls))
        );
        assert_eq!(report["uploaded_bytes"] == 0, workload == "sprites-static");
        assert_eq!(Image::load(desk.path("shot.png")).unwrap().pixel(0, 0), [25, 25, 38, 255]);
    }
}

#[test]
fn a_larger_level_takes_few_more_draw_calls() {
    let desk = Desk::new();
    for (workload, most) in [("level-still", 200), ("level", 400)] {
        let [small, large] = [9, 100].map(|rooms| {
            let mut command =
                desk.command(&format!("bench {workload} --frames 3 --count {rooms} --json"));
            serde_json::from_str::<serde_json::Value>(&succeed(command.env("GALLIUM_NOOP", "1")))
                .unwrap()
        });
        let figure = |name: &str| [&small, &large].map(|report| report[name].as_u64().unwrap());
        let ([few, many], [draws, more_draws]) = (figure("meshes"), figure("draw_calls"));
        assert!(many > 8 * few && more_draws <= most.min(2 * draws), "{small}\n{large}");
    }
}

#[test]
fn each_comparison_plays_without_a_warning() {
    let desk = Desk::new();
    let walk = desk.json("bench level-walk --count 4 --frames 1");
    assert!(walk["entities"].as_u64() > Some(100) && walk["walking_step_ms"].as_f64() > Some(0.0));
    for workload in
        "find children set-tile scroll-tiles labels edit game physics physics-3d".split(' ')
    {
        let mut command = desk.command(&format!("bench {workload} --frames 1 --count 20 --json"));
        let report: serde_json::Value =
            serde_json::from_str(&succeed(command.env("GALLIUM_NOOP", "1"))).unwrap();
        assert!(report["workload"] == workload && report["ratio"].as_f64() > Some(0.0), "{report}");
    }
}

#[test]
fn a_failure_exits_with_1_and_leaves_no_file() {
    let desk = Desk::new();
    desk.write("cut.obj", "v 0 0 0\nv 1 0");
    for command in
        ["render cut.obj -o out.png --json", "convert cut.obj out.hazel", "info cut.obj", "cut.obj"]
    {
        assert_fails(&mut desk.command(command), 1, &["cut.obj:2:"]);
    }
    assert_fails(&mut desk.command("render showcase --size 16000x16000 -o out.png"), 1, &["4 GiB"]);
    assert_fails(
        &mut desk.command("render triangle --attachment shadow -o out.png"),
        1,
        &["shadow"],
    );
    assert!(!desk.path("out.png").exists() && !desk.path("out.hazel").exists());
}

#[test]
fn wrong_usage_exits_with_2_and_says_what_was_meant() {
    let desk = Desk::new();
    assert_fails(&mut desk.command("demo brekout"), 2, &["`breakout`"]);
    assert_fails(&mut desk.command("rendr"), 2, &["`sandbox render`"]);
    assert_fails(&mut desk.command("render triangle -o a.png --size 0x9"), 2, &["1280x720"]);
    assert!(desk.run("completions bash").contains("render-targets"));
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_or_no_driver_one_message_says_what_to_do() {
    let desk = Desk::new();
    assert_eq!(Image::load(desk.run("").trim()).unwrap().size(), [1280, 720]);
    assert_fails(&mut desk.command("demo triangle"), 1, &["no window", "render"]);
    assert_fails(
        desk.command("formats").env("__EGL_VENDOR_LIBRARY_DIRS", desk.path("")),
        1,
        &["libegl-mesa0"],
    );
}

#[test]
fn a_model_is_posed_by_name_or_number_and_a_wrong_choice_lists_the_right_ones() {
    let desk = Desk::new();
    std::fs::copy(checkout().join("assets/models/sprout.glb"), desk.path("a.glb")).unwrap();
    let [rest, named, numbered] = ["", " --animation Wave --time 0.4", " --animation 1 --time 0.4"]
        .map(|options| desk.json(&format!("info a.glb{options}")));
    assert_eq!(rest["animations"], serde_json::json!(["Walk", "Wave", "Idle"]));
    assert!(named == numbered && named["bounds"] != rest["bounds"]);

    let render = |options| desk.render(&format!("a.glb --size 48x48{options}")).pixels().to_vec();
    assert!(render("") == render(" --time 0.3"));
    assert!(render(" --animation Walk --time 0.3") != render(" --animation Walk"));
    assert_fails(&mut desk.command("info a.glb --animation Run"), 1, &["`Run`", "`Walk`, `Wave`"]);
    assert_fails(
        &mut desk.command("render a.glb -o a.png --camera 0"),
        1,
        &["no camera `0`", "none"],
    );
    assert_fails(
        &mut desk.command("render triangle -o a.png --variant x"),
        1,
        &["--variant", "model"],
    );
}

#[test]
fn a_translucent_layer_of_a_map_keeps_its_colour_over_nothing() {
    let desk = Desk::new();
    Image::from_fn(2, 2, |_, _| filbert::prelude::Color::RED)
        .save_png(desk.path("red.png"))
        .unwrap();
    desk.write(
        "a.tmx",
        r#"<map version="1.10" orientation="orthogonal" width="1" height="1" tilewidth="2" tileheight="2">
        <imagelayer id="1" opacity="0.2"><image source="red.png"/></imagelayer></map>"#,
    );
    assert_eq!(desk.render("a.tmx --size 2x2").pixel(0, 0), [255, 0, 0, 51]);
}
