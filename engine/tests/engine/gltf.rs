//! glTF, on one small file that each test changes.

use filbert::bytemuck::cast_slice;
use filbert::prelude::*;

use crate::support::*;

/// A unit square as a strip. Its positions and texture coordinates are interleaved.
pub const SQUARE: &str = r#"{
  "asset": {"version": "2.0"},
  "scenes": [{"nodes": [0]}],
  "nodes": [{"translation": [10, 0, 0], "children": [1]}, {"name": "Tile", "scale": [2, 3, 1], "mesh": 0}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2, "mode": 5, "material": 0}]}],
  "materials": [{
    "name": "Paint", "alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true, "normalTexture": {"index": 0},
    "pbrMetallicRoughness": {"baseColorFactor": [0.5, 0, 0, 1], "metallicFactor": 0.75, "baseColorTexture": {"index": 0}}
  }],
  "textures": [{"source": 0, "sampler": 0}],
  "samplers": [{"magFilter": 9728, "wrapS": 33071, "wrapT": 33648}],
  "images": [{"uri": "red%20paint.png"}],
  "accessors": [
    {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]},
    {"bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": 4, "type": "VEC2"},
    {"bufferView": 1, "componentType": 5121, "count": 4, "type": "SCALAR"}
  ],
  "bufferViews": [
    {"buffer": 0, "byteLength": 80, "byteStride": 20},
    {"buffer": 0, "byteOffset": 80, "byteLength": 4},
    {"buffer": 0, "byteOffset": 84, "byteLength": 12}
  ],
  "buffers": [{"byteLength": 96, "uri": "square.bin"}]
}"#;

fn buffer() -> Vec<u8> {
    let corners =
        [[0.0_f32, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]].map(|[x, y]| [x, y, 0.0, x, 1.0 - y]);
    [cast_slice(&corners), &[0, 1, 2, 3][..], cast_slice(&[-1.0_f32, 0.0, 0.0])].concat()
}

/// A folder with the files that `SQUARE` names.
pub fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("square.bin", buffer());
    folder.write_png("red paint.png", Color::RED);
    folder
}

/// `SQUARE` with its buffer inside.
pub fn glb() -> Vec<u8> {
    let mut json = SQUARE.replace(r#", "uri": "square.bin""#, "").into_bytes();
    json.resize(json.len().next_multiple_of(4), b' ');
    let number = |number: usize| (number as u32).to_le_bytes();
    let header = [*b"glTF", number(2), number(28 + json.len() + 96), number(json.len()), *b"JSON"];
    [header.concat(), json, [number(96), *b"BIN\0"].concat(), buffer()].concat()
}

fn load_with(from: &str, to: &str) -> Result<Model, AssetError> {
    assert!(SQUARE.contains(from));
    Model::load(folder().write("square.gltf", SQUARE.replacen(from, to, 1)))
}

#[test]
fn the_two_filters_are_kept_apart() {
    let model =
        load_with(r#""magFilter": 9728"#, r#""magFilter": 9728, "minFilter": 9987"#).unwrap();
    let sampler = model.materials[0].base_color_map.as_ref().unwrap().image.sampler();
    assert_eq!((sampler.filter, sampler.min_filter), (Some(Filter::Nearest), Some(Filter::Linear)));
}

#[test]
fn a_file_with_no_scene_shows_its_meshes_and_says_so() {
    let model = load_with(r#""scenes": [{"nodes": [0]}],"#, "").unwrap();
    assert!(triangle_count(&model) == 2 && model.warnings[0].contains("no scene"));
}

#[test]
fn nodes_strips_materials_and_samplers_load_from_both_forms() {
    for model in
        [load_with("", "").unwrap(), Model::load(folder().write("square.glb", glb())).unwrap()]
    {
        let (area, bounds) = area_and_bounds(&model);
        assert_eq!(
            (area, bounds.min, bounds.max),
            (6.0, vec3(10.0, 0.0, 0.0), vec3(12.0, 3.0, 0.0))
        );
        assert_eq!((&*model.parts[0].name, model.warnings.len()), ("Tile", 0));
        for vertex in vertices(&model) {
            assert_eq!((vertex.normal, vertex.tex_coord), (Vec3::z(), vertex.position.xy()));
            assert_near(vertex.tangent, [1.0, 0.0, 0.0, 1.0], 1e-6);
        }

        let paint = &model.materials[0];
        assert_eq!(
            (paint.alpha_mode, paint.double_sided, paint.metallic),
            (AlphaMode::Mask(0.25), true, 0.75)
        );
        assert_eq!(paint.base_color.to_rgba8(), [srgb(0.5), 0, 0, 255]);
        let [color, normal] =
            [&paint.base_color_map, &paint.normal_map].map(|map| &map.as_ref().unwrap().image);
        assert_eq!(
            (color.format(), normal.format()),
            (TextureFormat::Srgb8Alpha8, TextureFormat::Rgba8)
        );
        assert_eq!(color.sampler().wrap, [Wrap::ClampToEdge, Wrap::MirroredRepeat]);
        assert_eq!(color.sampler().filter, Some(Filter::Nearest));
    }
}

#[test]
fn a_fan_goes_round_its_first_vertex_and_a_sparse_accessor_replaces_one() {
    let fan = load_with(r#""mode": 5"#, r#""mode": 6"#).unwrap();
    assert!(
        fan.parts[0]
            .mesh
            .triangles()
            .all(|corners| corners.iter().any(|corner| corner.position == Vec3::zeros()))
    );
    assert_eq!(triangle_count(&fan), 2);

    let sparse = r#""sparse": {"count": 1, "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 2}}, "min""#;
    assert_eq!(area_and_bounds(&load_with(r#""min""#, sparse).unwrap()).1.min, vec3(8.0, 0.0, 0.0));
}

#[test]
fn what_is_left_out_is_a_warning() {
    let warning = |from, to| load_with(from, to).unwrap().warnings.join("\n");
    assert!(
        warning(r#""mode""#, r#""targets": [{"POSITION": 9}], "mode""#)
            .contains("morphing is left out")
    );
    assert!(
        warning(r#""mesh": 0}]"#, r#""mesh": 0, "skin": 0}], "skins": [{"joints": [9]}]"#)
            .contains("skin 0 is left out")
    );
    assert!(
        warning(r#""scenes""#, r#""extensionsUsed": ["EXT_unheard_of"], "scenes""#)
            .contains("EXT_unheard_of")
    );
    assert!(warning("red%20paint", "lost").contains("lost.png"));
    assert!(warning("red%20paint", "https://example.com/red").contains("never fetched"));
}

#[test]
fn what_cannot_be_right_is_an_error_that_names_it() {
    let required = r#""extensionsRequired": ["EXT_unheard_of"], "scenes""#;
    assert_fails(load_with(r#""scenes""#, required), &["square.gltf", "EXT_unheard_of"]);
    assert_fails(
        load_with(r#""count": 4"#, r#""count": 4000000000"#),
        &["accessor 0", "4000000000"],
    );
    assert_fails(load_with(r#""count": 4"#, r#""count": 3"#), &["vertex 3", "only 3"]);
    assert_fails(load_with(r#""POSITION": 0"#, r#""POSITION": 7"#), &["accessor 7"]);
    assert_fails(load_with(r#""mesh": 0"#, r#""mesh": 0, "children": [0]"#), &["loop"]);
    assert_fails(load_with("square.bin", "http://example.com/square.bin"), &["never fetched"]);
    assert_fails(load_with(r#""images":"#, r#""images""#), &["line 12"]);
    assert_fails(Model::load(folder().write("cut.glb", &glb()[..500])), &["cut.glb", "has 500"]);
}
