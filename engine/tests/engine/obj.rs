//! OBJ and MTL: the descriptions of the ordinary files, and the forms that they do not cover.

use std::f32::consts::TAU;
use std::fmt::Write;

use filbert::prelude::*;

use crate::support::*;

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\n";

fn ordinary(name: &str) -> Model {
    Model::load(data(&format!("ordinary/{name}.obj"))).unwrap()
}

fn load(text: impl AsRef<[u8]>) -> Result<Model, AssetError> {
    Model::load(Folder::new().write("model.obj", text))
}

/// Loads a triangle whose material `m` has these MTL statements.
fn load_material(folder: &Folder, statements: &str) -> Model {
    folder.write("m.mtl", format!("newmtl m\n{statements}"));
    Model::load(folder.write("m.obj", format!("mtllib m.mtl\n{TRIANGLE}usemtl m\nf 1/1 2/2 3/3")))
        .unwrap()
}

fn part_colors(model: &Model) -> Vec<Color> {
    model.parts.iter().map(|part| model.materials[part.material.unwrap()].base_color).collect()
}

#[test]
fn faces_find_their_colours() {
    for name in ["inline_comments", "latin1_names", "mtllib_several_files"] {
        assert_eq!(part_colors(&ordinary(name)), [Color::RED, Color::BLUE], "{name}");
    }
    assert_eq!(part_colors(&ordinary("crlf_and_tabs")), [Color::RED]);
    assert_eq!(part_colors(&ordinary("mtl_single_value_colour")), [Color::rgb(0.5, 0.5, 0.5)]);
    assert_eq!(part_colors(&ordinary("mtllib_name_with_spaces")), [Color::rgb(0.0, 0.5, 0.0)]);
    assert!(ordinary("usemtl_without_name").parts.iter().all(|part| part.material.is_none()));

    let colors: Vec<_> = vertices(&ordinary("vertex_colours_on_some"))
        .map(|vertex| Color::from(vertex.color))
        .collect();
    assert_eq!(
        colors,
        [Color::WHITE, Color::WHITE, Color::WHITE, Color::RED, Color::GREEN, Color::BLUE]
    );
}

#[test]
fn errors_give_the_line_and_warnings_name_the_file() {
    let load_ordinary = |name: &str| Model::load(data("ordinary").join(name));
    assert_fails(load_ordinary("empty.obj"), &["nothing to draw"]);
    assert_fails(load_ordinary("index_out_of_range.obj"), &[".obj:6:", "vertex 5", "has 4"]);
    assert_fails(load_ordinary("index_zero.obj"), &[".obj:5:", "start at 1"]);
    assert!(
        matches!(&ordinary("mtl_missing").warnings[..], [only] if only.contains("not_shipped.mtl"))
    );

    assert_fails(load("v 0 \\\n0 0\r\nv 1 0 0\rv 0 1"), &["model.obj:4:", "too few numbers"]);
    assert_fails(
        load(format!("{TRIANGLE}f 1/-99999999999 2/1 3/1")),
        &["model.obj:7:", "-99999999999"],
    );
    assert_fails(load("v 0 nan 0\n"), &["model.obj:1:", "finite"]);
    assert_fails(load("\n<!DOCTYPE html>\n<html>"), &["web page"]);
    assert_fails(load("version https://git-lfs.github.com/spec/v1\n"), &["git lfs pull"]);
}

#[test]
fn only_regular_files_within_the_limit_are_read() {
    let folder = Folder::new();
    folder.write("folder.obj/inside", "");
    assert_fails(Model::load(folder.path("folder.obj")), &["not a regular file"]);
    std::fs::File::create(folder.path("huge.obj")).unwrap().set_len((2 << 30) + 1).unwrap();
    assert_fails(Model::load(folder.path("huge.obj")), &["huge.obj", "2048 MiB"]);
}

#[test]
fn each_face_keeps_its_own_attributes() {
    for vertex in vertices(&ordinary("mixed_face_formats")) {
        let z = vertex.position.z;
        assert_near(vertex.normal, if z == 0.0 { [0.0, 0.0, 1.0] } else { [0.0, 0.6, 0.8] }, 1e-6);
        assert_eq!(vertex.tex_coord.min() >= 0.25, z == 1.0);
    }
    for vertex in vertices(&ordinary("nan_normals")) {
        assert_near(vertex.normal, [0.0, 0.0, 1.0], 0.0);
    }
}

#[test]
fn smoothing_groups_decide_the_normals() {
    let model = ordinary("smoothing_groups_no_normals");
    let ridge = |z: f32| {
        let on_ridge = vertices(&model).filter(|vertex| vertex.position == vec3(3.0, 4.0, z));
        on_ridge.map(|vertex| vertex.normal).collect::<Vec<_>>()
    };
    assert_eq!((ridge(0.0).len(), ridge(2.0).len()), (1, 2));
    assert_near(ridge(0.0)[0], [0.0, 1.0, 0.0], 1e-6);
    assert_near(ridge(2.0)[0], [-0.8, 0.6, 0.0], 1e-6);
    assert_near(ridge(2.0)[1], [0.8, 0.6, 0.0], 1e-6);
}

#[test]
fn mtl_values_and_map_options_reach_the_material() {
    let model = ordinary("mtl_tr_emission_pbr");
    let [glass, both, metal] = &model.materials[..] else { panic!("three materials") };
    assert_eq!((glass.base_color.a, glass.alpha_mode), (0.75, AlphaMode::Blend));
    assert_eq!((both.base_color.a, both.alpha_mode), (1.0, AlphaMode::Opaque));
    assert_eq!(
        (metal.emissive, metal.roughness, metal.metallic),
        (Color::rgb(1.0, 0.5, 0.0), 0.25, 1.0)
    );
    assert!(metal.normal_map.is_some());
    assert_near(model.parts[2].mesh.vertices()[0].tangent, [1.0, 0.0, 0.0, 1.0], 1e-6);

    let tiles = &ordinary("texture_map_options").materials[0];
    let map = tiles.base_color_map.as_ref().unwrap();
    assert_near((map.transform * vec3(1.0, 1.0, 1.0)).xy(), [2.5, 2.0], 0.0);
    assert_eq!(map.image.sampler().wrap, [Wrap::ClampToEdge; 2]);
    assert_eq!(
        (tiles.normal_map.as_ref().unwrap().image.name(), tiles.normal_scale),
        ("flat normal.png", 0.5)
    );
}

#[test]
fn a_texture_behind_a_windows_path_is_found_and_drawn_upright() {
    let gl = Gl::new();
    let (model, target) = (ordinary("texture_windows_path"), gl.screen(20, 30));
    let (mut frame, mut material) =
        (plain_frame(Camera::orthographic([1.0, 1.5], 3.0)), model.materials[0].clone());
    material.unlit = true;
    let sharp = Image::clone(&material.base_color_map.unwrap().image).filter(Filter::Nearest);
    material.base_color_map = Some(TextureMap::new(&Handle::new(sharp)));
    frame.submit(&model.parts[0].mesh, &material.effect(), Mat4::identity());
    SceneRenderer::new(&gl, RenderSettings::default()).unwrap().render(&frame, &target).unwrap();
    let corners =
        [(5, 7), (15, 7), (5, 22), (15, 22)].map(|(x, y)| Color::from_rgba8(pixel(&target, x, y)));
    assert_eq!(corners, [Color::RED, Color::GREEN, Color::BLUE, Color::WHITE]);
}

#[test]
fn a_texture_is_tried_by_its_bare_name_and_a_faulty_line_costs_only_itself() {
    let folder = Folder::new();
    folder.write_png("old wood.png", Color::RED);
    let statements = "Ke 0\nillum 2.0\nmap_Ks\nd -halo 0.5\nNs many\nkd 0,5 1 1\n\
                      map_Kd C:\\Users\\me\\Old Wood.PNG\nmap_Ke http://example.com/glow.png";
    let model = load_material(&folder, statements);
    assert_eq!(model.materials[0].base_color, Color::rgba(0.5, 1.0, 1.0, 0.5));
    // Windows and macOS open the file by either spelling.
    let found = &model.materials[0].base_color_map.as_ref().unwrap().image;
    assert_eq!(found.name().to_lowercase(), "old wood.png");
    assert!(
        matches!(&model.warnings[..], [ns, glow] if ns.contains("m.mtl:6") && glow.contains("glow.png"))
    );
}

#[test]
fn a_grey_bump_map_becomes_a_normal_map_that_leans_downhill() {
    let folder = Folder::new();
    let ramp = Image::from_fn(8, 8, |x, _| Color::hsv(0.0, 0.0, x as f32 / 8.0));
    ramp.save_png(folder.path("height.png")).unwrap();
    let model = load_material(&folder, "bump height.png");
    let [r, g, b, _] = model.materials[0].normal_map.as_ref().unwrap().image.pixel(4, 4);
    assert!(r < 100 && g.abs_diff(128) <= 1 && b > 200, "{r} {g} {b}");
}

#[test]
fn names_that_decode_alike_get_a_warning_that_says_what_to_do() {
    let folder = Folder::new();
    folder.write("m.mtl", b"newmtl caf\xe9\nKd 1 0 0\nnewmtl caf\xe8\nKd 0 0 1\n");
    let text =
        [b"mtllib m.mtl\n# \x95\x5c\nusemtl caf\xe9\n", TRIANGLE.as_bytes(), b"f 1 2 3"].concat();
    let model = Model::load(folder.write("m.obj", text)).unwrap();
    assert!(matches!(&model.warnings[..], [only] if only.contains("as UTF-8")));
}

#[test]
fn odd_forms_give_the_same_triangle_as_a_clean_file() {
    let clean = load("v 0 0 0\nv 2 0 0\nv 0 2 0\nf 1 2 3\n").unwrap();
    let forms = [
        "f 1 2 3\nv 0 0 0\nv 2 0 0\nv 0 2 0\n",
        "v 0 0 0 2\nv 2 0 0 2\nv 0 2 0 2\nf 1 2 3\n\x1a",
        "v 0 0 0 1 1 1 1\nv +2. 0 0 1 1 1 1\n  v 0 2e0 0\nf  1/ 2/ 3/ \n",
        "v 0 0 0\nv 2 0 0\nv 0 2 0\nvt 0\nvn 1.#QNAN -1.#IND 0\nf 1/1/1 2/1/1 3/1/1\n",
    ];
    for form in forms {
        assert_eq!(*load(form).unwrap().parts[0].mesh, *clean.parts[0].mesh, "{form}");
    }
}

#[test]
fn objects_and_groups_become_named_parts() {
    let model =
        load(format!("{TRIANGLE}f 1 2 3\no Car\nf 1 2 3\ng wheel\nf 1 2 3\no Car\nf 3 2 1"))
            .unwrap();
    let parts: Vec<_> =
        model.parts.iter().map(|part| (&*part.name, part.mesh.indices().len() / 3)).collect();
    assert_eq!(parts, [("model", 1), ("Car", 2), ("Car wheel", 1)]);
}

#[test]
fn a_clockwise_star_with_many_corners_keeps_its_area_and_winding() {
    let (corners, mut text) = (100_000, String::new());
    for corner in 0..corners {
        let (sin, cos) = (TAU * corner as f32 / corners as f32).sin_cos();
        let radius = [100.0, 50.0][corner % 2];
        writeln!(text, "v {} {} 0", radius * sin, radius * cos).unwrap();
    }
    text += "f";
    for corner in 1..=corners {
        write!(text, " {corner}").unwrap();
    }
    let model = load(text).unwrap();
    let expected = corners as f32 * 100.0 * 50.0 * (TAU / corners as f32).sin() / 2.0;
    assert_near([area_and_bounds(&model).0 as f32], [expected], 1.0);
    let facing =
        |[a, b, c]: [&MeshVertex; 3]| (b.position - a.position).cross(&(c.position - a.position)).z;
    assert!(model.parts[0].mesh.triangles().map(facing).all(|z| z <= 1e-4));
}

#[test]
fn a_face_of_too_many_corners_is_refused_with_the_limit() {
    assert_fails(
        load(format!("{TRIANGLE}f{}\n", " 1 2 3".repeat(40_000))),
        &["120000 corners", "100000"],
    );
}

#[test]
fn ten_thousand_materials_each_find_their_faces() {
    let (folder, mut library, mut text) =
        (Folder::new(), String::new(), format!("{TRIANGLE}mtllib m.mtl\n"));
    for index in 0..10_000 {
        writeln!(library, "newmtl m{index}\nKd {index} 0 0").unwrap();
        writeln!(text, "usemtl m{index}\nf 1 2 3").unwrap();
    }
    folder.write("m.mtl", library);
    let model = Model::load(folder.write("m.obj", text)).unwrap();
    assert!(part_colors(&model).iter().map(|color| color.r as u32).eq(0..10_000));
}

#[test]
fn what_would_come_out_blank_says_why() {
    assert!(load_material(&Folder::new(), "Tr 1").warnings[0].contains("`m` cannot be seen"));
    let surveyed = load("v 0 4500000 0\nv 1 4500000 0\nv 0 4500000.1 0\nf 1 2 3").unwrap();
    assert!(surveyed.warnings[0].contains("far from the origin"));
    assert_fails(load(crate::gltf::glb()), &["binary data"]);
}
