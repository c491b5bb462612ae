//! Small files that name much. Each must be read within 1 GiB.

use std::fmt::Write;
use std::process::Command;

use filbert::{Color, Image};
use serde_json::{Value, json};

use crate::support::*;

/// Only Linux has `prlimit`. Elsewhere the results are checked, but not the memory.
fn within_a_gibibyte(desk: &Desk, arguments: &str) -> Command {
    if !cfg!(target_os = "linux") {
        return desk.command(arguments);
    }
    let mut command = Command::new("prlimit");
    command.args([&format!("--data={}", 1 << 30), env!("CARGO_BIN_EXE_sandbox")]);
    desk.at_desk(command, arguments)
}

fn info(desk: &Desk, file: &str) -> Value {
    let output = succeed(&mut within_a_gibibyte(desk, &format!("info {file} --json")));
    serde_json::from_str(&output).unwrap()
}

#[test]
fn sprites_of_a_million_tiles_each_are_read_and_drawn() {
    let desk = Desk::new();
    Image::from_fn(2, 2, |_, _| Color::GREEN).save_png(desk.path("tile.png")).unwrap();
    let sprite = "  - TransformComponent: {Scale: [1024, 1024, 1]}
    SpriteRendererComponent: {TexturePath: tile.png, Mode: Tiled, TileSize: [1, 1]}\n";
    desk.write("tiles.hazel", &format!("Entities:\n{}", sprite.repeat(50)));
    assert_eq!(info(&desk, "tiles.hazel")["entities"].as_array().unwrap().len(), 50);
    succeed(&mut within_a_gibibyte(&desk, "render tiles.hazel --size 32x32 -o out.png"));
    assert_eq!(Image::load(desk.path("out.png")).unwrap().pixel(16, 16), [0, 255, 0, 255]);
}

#[test]
fn a_long_tag_counts_towards_what_aliases_may_copy() {
    let desk = Desk::new();
    let (tag, aliases) = ("t".repeat(200_000), "*a,".repeat(60_000));
    desk.write("tag.hazel", &format!("Scene: A\nFirst: &a !{tag} x\nRest: [{aliases}]"));
    assert_fails(&mut within_a_gibibyte(&desk, "info tag.hazel"), 1, &["aliases"]);
}

/// A mesh of `triangles` in one place, whose buffer is `zeros.bin`.
fn gltf(desk: &Desk, triangles: usize) -> Value {
    let corners = [[0.0_f32, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]].repeat(triangles);
    std::fs::write(desk.path("corners.bin"), filbert::bytemuck::cast_slice(&corners)).unwrap();
    json!({
        "asset": {"version": "2.0"},
        "buffers": [{"uri": "corners.bin", "byteLength": 36 * triangles}],
        "bufferViews": [{"buffer": 0, "byteLength": 36 * triangles}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3 * triangles, "type": "VEC3"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    })
}

#[test]
fn gltf_entries_that_name_one_image_share_it() {
    let desk = Desk::new();
    Image::from_fn(2048, 2048, |_, _| Color::RED).save_png(desk.path("large.png")).unwrap();
    let mut model = gltf(&desk, 1);
    let each = |entry: fn(usize) -> Value| (0..200).map(entry).collect::<Value>();
    model["images"] = each(|_| json!({"uri": "large.png"}));
    model["textures"] = each(|index| json!({"source": index}));
    model["materials"] = each(|index| json!({"emissiveTexture": {"index": index}}));
    model["meshes"][0]["primitives"] =
        each(|index| json!({"attributes": {"POSITION": 0}, "material": index}));
    (model["nodes"], model["scenes"]) = (json!([{"mesh": 0}]), json!([{"nodes": [0]}]));
    desk.write("images.gltf", &model.to_string());
    assert_eq!(info(&desk, "images.gltf")["triangles"], 200);
}

#[test]
fn the_instances_of_a_mesh_are_counted_without_being_expanded() {
    let desk = Desk::new();
    let mut model = gltf(&desk, 10_000);
    model["nodes"] = (0..5000).map(|x| json!({"mesh": 0, "translation": [x, 0, 0]})).collect();
    model["scenes"] = json!([{"nodes": (0..5000).collect::<Vec<_>>()}]);
    desk.write("forest.gltf", &model.to_string());
    let info = info(&desk, "forest.gltf");
    assert_eq!((&info["triangles"], &info["area"]), (&json!(50_000_000), &json!(25e6)));
    assert_eq!(info["bounds"]["max"], json!([5000.0, 1.0, 0.0]));
}

#[test]
fn a_long_face_whose_last_corner_repeats_its_first_has_its_area() {
    // A comb: a bar of height 1, with teeth that add half as much again.
    let (desk, teeth, mut text) = (Desk::new(), 30_000, String::new());
    for x in 0..=2 * teeth {
        writeln!(text, "v {x} {} 0", 1 + x % 2).unwrap();
    }
    let corners: Vec<_> = (1..=2 * teeth + 3).map(|corner| corner.to_string()).collect();
    writeln!(text, "v {} 0 0\nv 0 0 0\nf {} 1", 2 * teeth, corners.join(" ")).unwrap();
    desk.write("comb.obj", &text);
    assert_eq!(info(&desk, "comb.obj")["area"], 3.0 * f64::from(teeth));
}

#[test]
fn picking_on_a_driver_that_draws_nothing_does_not_panic() {
    let desk = Desk::new();
    let mut render = desk.command("render submission --size 64x64 --pick 30,30 -o out.png");
    assert!(!succeed(render.env("GALLIUM_NOOP", "1")).is_empty());
}
