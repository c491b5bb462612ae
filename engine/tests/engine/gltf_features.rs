//! Cameras, lights, scenes, variants, instances, and points and lines.

use filbert::prelude::*;
use filbert::runtime::Game;
use filbert::spec::Primitive;
use serde_json::json;

use crate::gltf_builder::{File, push};
use crate::support::*;

/// A file with a camera, a light, two variants, two scenes and instancing.
pub fn furnished() -> File {
    let mut file = File::rectangle();
    file.json["cameras"] = json!([{"type": "orthographic", "orthographic": {"xmag": 4, "ymag": 4, "znear": 1, "zfar": 9}}]);
    file.json["extensions"] = json!({
        "KHR_lights_punctual": {"lights": [{"name": "Lamp", "type": "spot", "intensity": 7, "spot": {"outerConeAngle": 0.5}}]},
        "KHR_materials_variants": {"variants": [{"name": "Plain"}, {"name": "Sea"}]},
    });
    let blue = json!({"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 1, 1]}, "extensions": {"KHR_materials_unlit": {}}});
    let blue = push(&mut file.json["materials"], blue);
    file.primitive()["extensions"] =
        json!({"KHR_materials_variants": {"mappings": [{"material": blue, "variants": [1]}]}});
    let moves = file.floats(&[[-4.0, 3.0, 0.0], [-4.0, -3.0, 0.0]]);
    file.json["nodes"] = json!([
        {"mesh": 0},
        {"name": "Eye", "camera": 0, "translation": [0, 0, 5], "extensions": {"KHR_lights_punctual": {"light": 0}}},
        {"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": moves}}}},
    ]);
    file.json["scenes"] = json!([{"nodes": [0, 1]}, {"name": "Pair", "nodes": [2]}]);
    file
}

fn drawn(gl: &Gl, scene: &mut Scene) -> Framebuffer {
    let (screen, mut frame) = (gl.screen(8, 8), front_view());
    scene.settings.look.tone_mapping = ToneMapping::None;
    scene.submit(&mut frame);
    gl.scene_renderer().render(&frame, &screen).unwrap();
    screen
}

#[test]
fn a_models_cameras_and_lights_become_entities_however_it_is_opened() {
    let file = furnished();
    assert_eq!(
        Scene::load(file.save()).unwrap().to_yaml("a.hazel"),
        Game::new().load(file.save()).unwrap().to_yaml("a.hazel")
    );

    let mut scene = Game::new().load(file.save()).unwrap();
    let (eye, lamp) = (scene.find("Eye").unwrap(), scene.find("Lamp").unwrap());
    let spot = SpotLightComponent::clone(&scene.get(lamp).unwrap());
    assert_eq!(
        (spot.intensity, spot.inner_angle, spot.outer_angle, spot.range),
        (7.0, 0.0, 0.5, None)
    );
    assert!(scene.primary_camera().is_none());
    scene.get_mut::<CameraComponent>(eye).unwrap().primary = true;
    let camera = scene.primary_camera().unwrap();
    assert_eq!(camera.projection, Projection::Orthographic { height: 8.0, near: 1.0, far: 9.0 });
    assert_eq!(camera.position(), vec3(0.0, 0.0, 5.0));
}

#[test]
fn lights_in_lux_and_candela_are_all_dimmed_alike() {
    let mut file = File::rectangle();
    let lights =
        json!([{"type": "directional", "intensity": 683}, {"type": "point", "intensity": 68.3}]);
    file.json["extensions"] = json!({"KHR_lights_punctual": {"lights": lights}});
    let lamp = |index: u32| json!({"translation": [0, 0, 3], "extensions": {"KHR_lights_punctual": {"light": index}}});
    file.json["nodes"] = json!([{"mesh": 0}, lamp(0), lamp(1)]);
    file.json["scenes"] = json!([{"nodes": [0, 1, 2]}]);

    let mut frame = Frame::new();
    Scene::load(file.save()).unwrap().submit(&mut frame);
    let mut intensities: Vec<f32> = frame.lights().iter().map(|light| light.intensity).collect();
    intensities.sort_by(f32::total_cmp);
    let white = std::f32::consts::PI;
    assert_near(<[f32; 2]>::try_from(intensities).unwrap(), [0.1 * white, white], 1e-4);
}

#[test]
fn a_lamps_shadows_start_outside_its_lantern_and_at_once_beside_a_wall() {
    let mut file = File::rectangle();
    file.json["extensions"] = json!({"KHR_lights_punctual": {"lights": [{"type": "point"}]}});
    let pane = |z: f32| json!({"mesh": 0, "translation": [-0.1, 0, z], "scale": [0.1, 0.1, 0.1]});
    let lamp = |z: f32| json!({"translation": [0, 0, z], "extensions": {"KHR_lights_punctual": {"light": 0}}});
    file.json["nodes"] = json!([pane(-0.1), pane(0.1), lamp(0.0), lamp(0.2), lamp(3.0)]);
    file.json["scenes"] = json!([{"nodes": [0, 1, 2, 3, 4]}]);

    let mut frame = Frame::new();
    Scene::load(file.save()).unwrap().submit(&mut frame);
    assert!(frame.lights().iter().all(|light| light.casts_shadows));
    let near: Vec<f32> = frame.lights().iter().map(|light| light.shadow_near_plane).collect();
    let to_corner = Vec3::repeat(0.1).norm();
    assert_near(<[f32; 3]>::try_from(near).unwrap(), [1.02 * to_corner, 0.0, 0.0], 1e-4);
}

#[test]
fn a_component_chooses_a_scene_and_a_variant() {
    let (gl, file) = (Gl::new(), furnished());
    assert_eq!(file.load().scenes, ["scene 0", "Pair"]);
    assert_fails(Model::load_scene(file.save(), 2), &["no scene 2"]);
    let text = "Scene: S\nEntities:\n- {Entity: 1, MeshComponent: {ModelPath: model.gltf, Variant: Plain}}\n\
                - {Entity: 2, MeshComponent: {ModelPath: model.gltf, Scene: 1, Variant: Sea}}";
    let screen = drawn(&gl, &mut Scene::load(file.folder.write("a.hazel", text)).unwrap());
    assert_eq!(
        [[4, 4], [0, 0], [0, 4], [0, 7]].map(|[x, y]| pixel(&screen, x, y) == BLUE),
        [false, true, false, true]
    );
    assert_pixel(pixel(&screen, 4, 4), RED);
}

#[test]
fn every_mode_of_points_and_lines_is_read() {
    let modes = [
        (0, Primitive::Points, &[0, 1, 2, 3][..]),
        (1, Primitive::Lines, &[0, 1, 2, 3]),
        (2, Primitive::Lines, &[0, 1, 1, 2, 2, 3, 3, 0]),
        (3, Primitive::Lines, &[0, 1, 1, 2, 2, 3]),
    ];
    for (mode, primitive, elements) in modes {
        let mut file = File::rectangle();
        file.primitive()["mode"] = mode.into();
        let mesh = file.load().parts.remove(0).mesh;
        assert_eq!(
            (mesh.primitive(), mesh.elements(), mesh.indices()),
            (primitive, elements, &[][..])
        );
    }
}

#[test]
fn an_objs_lines_and_points_are_drawn_unlit_after_its_faces() {
    let (gl, folder) = (Gl::new(), Folder::new());
    folder.write("a.mtl", "newmtl green\nKd 0 1 0");
    let text = "mtllib a.mtl\nusemtl green\nv -4 0.5 0\nv 0 0.5 0\nv 4 0.5 0\nv 2.5 2.5 0\nl 1 2 -2\np 4\nl 1 9\nf 1 2 3\n";
    let model = Model::load(folder.write("a.obj", text)).unwrap();
    let kinds: Vec<_> = model
        .parts
        .iter()
        .map(|part| (part.mesh.primitive(), part.mesh.elements().len()))
        .collect();
    assert_eq!(kinds, [(Primitive::Triangles, 3), (Primitive::Lines, 4), (Primitive::Points, 1)]);
    assert!(model.warnings[0].contains("a.obj:9"), "{:?}", model.warnings);

    let mut scene = Scene::new();
    scene.spawn_model(folder.path("a.obj"), model);
    let screen = drawn(&gl, &mut scene);
    assert_eq!(
        [[1, 3], [6, 3], [6, 1], [1, 1]].map(|[x, y]| pixel(&screen, x, y) == GREEN),
        [true, true, true, false]
    );
}
