//! Clips, skins and morph targets: on the CPU, on the GPU and in scenes.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_8};

use filbert::asset::animation::{Animator, Pose};
use filbert::prelude::*;
use filbert::runtime::{Game, Runtime};
use filbert::scene::JointAttachmentComponent;
use serde_json::json;

use crate::gltf_builder::File;
use crate::support::*;

fn posed(model: &Model, clip: &str, time: f32) -> Pose {
    let mut pose = Pose::new(model);
    pose.set(pose.find_clip(clip).unwrap(), time);
    pose
}

/// The top right corner of the arm.
fn corner(model: &Model, pose: &Pose) -> Vec3 {
    Bounds::around(pose.positions(&model.parts[0])).max
}

#[test]
fn keys_are_stepped_blended_and_splined_and_held_past_the_ends() {
    let mut file = File::arm();
    file.clip("Step", 2, "translation", "STEP", &[[2.0, 0.0, 0.0], [4.0, 0.0, 0.0]]);
    let spline = [9.0, 2.0, 3.0, -1.0, 4.0, 9.0].map(|x| [x, 0.0, 0.0]);
    file.clip("Spline", 2, "translation", "CUBICSPLINE", &spline);
    // A quarter turn, written the long way round.
    file.clip(
        "Turn",
        1,
        "rotation",
        "LINEAR",
        &[[0.0, 0.0, 0.0, 1.0], [0.0, 0.0, -FRAC_1_SQRT_2, -FRAC_1_SQRT_2]],
    );
    let model = file.load();
    let hand = |clip, time| posed(&model, clip, time).matrix(2).unwrap().column(3).xyz();

    assert_eq!([-1.0, 0.5, 7.0].map(|time| hand("Reach", time).x), [2.0, 2.5, 4.0]);
    assert_eq!([1.9, 2.0].map(|time| hand("Step", time).x), [2.0, 4.0]);
    // Hermite's four polynomials at a quarter, with the tangents scaled by the two seconds.
    let expected = 0.84375 * 2.0 + 0.140625 * 2.0 * 3.0 + 0.15625 * 4.0 + 0.046875 * 2.0;
    assert_near(hand("Spline", 0.5), [expected, 0.0, 0.0], 1e-6);
    assert_near(hand("Turn", 0.5), [2.0 * FRAC_PI_8.cos(), 2.0 * FRAC_PI_8.sin(), 0.0], 1e-6);
}

#[test]
fn a_skin_ignores_its_own_node_and_a_node_overrides_its_meshs_weights() {
    let mut file = File::arm();
    file.json["meshes"][0]["weights"] = json!([0.25]);
    assert_eq!(file.load().bounds().max, vec3(2.0, 1.5, 0.0));
    file.json["nodes"][0]["weights"] = json!([0.5]);
    let model = file.load();
    assert_eq!(corner(&model, &Pose::new(&model)), vec3(2.0, 2.0, 0.0));
    assert_eq!(model.parts[0].transform, Mat4::identity());
}

#[test]
fn an_animator_loops_seeks_reverses_and_cross_fades() {
    let model = File::arm().load();
    let (mut animator, mut pose) = (Animator::new("Reach"), Pose::new(&model));
    let mut after = |animator: &mut Animator, seconds| {
        animator.advance(seconds);
        assert!(animator.apply(&mut pose));
        corner(&model, &pose)
    };
    assert_eq!(after(&mut animator, 2.5).x, 2.5);
    animator.speed = -2.0;
    assert_eq!(after(&mut animator, 1.5).x, 3.5);
    (animator.speed, animator.time, animator.looping) = (1.0, 1.0, false);
    assert_eq!(after(&mut animator, 5.0).x, 4.0);

    animator.play("Grow", 4.0);
    // A quarter of the way from a reach of 4 to one of 2, and to half of the growth.
    assert_eq!(after(&mut animator, 1.0), vec3(3.5, 1.25, 0.0));
    animator.play("Grow", 0.0);
    assert_eq!(after(&mut animator, 3.0), vec3(2.0, 3.0, 0.0));
    assert!(!Animator::new("Dance").apply(&mut pose));
}

#[test]
fn instances_in_one_draw_have_their_own_poses_in_any_shader_and_are_culled_by_them() {
    let (gl, file) = (Gl::new(), File::arm());
    let (model, screen, mut renderer) = (file.load(), gl.screen(8, 8), gl.scene_renderer());
    let own = "void main() { writeTargets(vec4(1.0, 0.0, 0.0, 1.0), v_Normal, v_EntityID); }";
    let own = Handle::new(Effect::new(file.folder.mesh_shader("own.glsl", own)));
    let plain = unlit(Color::BLUE).effect();
    for effect in [model.materials[0].effect(), own] {
        let mut frame = front_view();
        frame.submit(&cube(), &plain, placed([3.5, -3.5, 0.0], [1.0; 3]));
        // At rest, the first two would be out of view.
        let all = [
            ("Reach", 0.0, [-7.0, 3.0]),
            ("Reach", 2.0, [-7.0, 3.0]),
            ("Reach", 1.0, [-3.0, -2.0]),
            ("Grow", 1.0, [1.0, 1.0]),
        ];
        for (id, (clip, time, [x, y])) in (0..).zip(all) {
            frame.submit_posed(
                &model.parts[0],
                &posed(&model, clip, time),
                &effect,
                placed([x, y, 0.0], [1.0; 3]),
                id,
            );
        }
        renderer.render(&frame, &screen).unwrap();

        let row = |y| {
            (0..8)
                .map(|x| renderer.pick(x, y).unwrap().map_or(".".into(), |id| id.to_string()))
                .collect::<String>()
        };
        let expected = [
            "1.......", "1....33.", ".....33.", ".....33.", "........", ".222....", ".222....",
            "........",
        ];
        assert_eq!((0..8).map(row).collect::<Vec<_>>(), expected);
        assert_pixel(pixel(&screen, 3, 5), RED);
        let statistics = renderer.statistics();
        let geometry = statistics.passes.iter().find(|pass| pass.name == "geometry").unwrap();
        assert_eq!((geometry.draw_calls, statistics.visible_meshes), (2, 4));
    }
}

#[test]
fn a_shadow_follows_the_pose() {
    let (gl, model) = (Gl::new(), File::arm().load());
    let (screen, mut renderer) = (gl.screen(16, 16), gl.scene_renderer());
    let (wall, red) = (Material::new(Color::WHITE).effect(), model.materials[0].effect());
    let mut light_below_the_hand = |time| {
        let mut frame = front_view();
        frame.submit_light(Light::directional([0.0, -1.0, -1.0], 3.0));
        frame.submit(&cube(), &wall, placed([0.0, 0.0, -3.5], [8.0, 8.0, 1.0]));
        frame.submit_posed(
            &model.parts[0],
            &posed(&model, "Reach", time),
            &red,
            Mat4::identity(),
            1,
        );
        renderer.render(&frame, &screen).unwrap();
        pixel(&screen, 14, 14)[1]
    };
    assert!(light_below_the_hand(0.0) > 150 && light_below_the_hand(2.0) < 5);
}

#[test]
fn thousands_of_joints_and_hundreds_of_targets_work_and_more_is_an_error() {
    let (gl, mut file) = (Gl::new(), File::arm());
    let joints = [0_u16, 0, 0, 0, 2999, 0, 0, 0].repeat(2);
    file.primitive()["attributes"]["JOINTS_0"] =
        file.accessor(filbert::bytemuck::cast_slice(&joints), 5123, 4, "VEC4").into();
    file.json["skins"] = json!([{"joints": ([vec![1; 2999], vec![2]].concat())}]);
    let target = file.primitive()["targets"][0].clone();
    file.primitive()["targets"] = vec![target.clone(); 400].into();
    file.json["meshes"][0]["weights"] = vec![0.0025; 400].into();
    file.json["animations"] = json!([]);

    let (model, screen, mut frame) = (file.load(), gl.screen(8, 8), front_view());
    frame.submit_posed(
        &model.parts[0],
        &Pose::new(&model),
        &model.materials[0].effect(),
        Mat4::identity(),
        0,
    );
    gl.scene_renderer().render(&frame, &screen).unwrap();
    assert_eq!([pixel(&screen, 7, 1), pixel(&screen, 7, 0)], [RED, BLACK]);

    file.json["skins"][0]["joints"] = vec![1; 70_000].into();
    assert_fails(Model::load(file.save()), &["70000 joints", "65536"]);
    file.primitive()["targets"] = vec![target; 5000].into();
    assert_fails(Model::load(file.save()), &["5000 morph targets", "4096"]);
}

#[test]
fn a_vertex_follows_eight_joints() {
    let (gl, mut file) = (Gl::new(), File::arm());
    // Half of each weight is in the second set, where it names the hand.
    let (hand, halves) = (file.accessor(&[1; 16], 5121, 4, "VEC4"), file.floats(&[[0.125; 4]; 4]));
    let shoulder = file.accessor(&[0; 16], 5121, 4, "VEC4");
    for (name, accessor) in
        [("JOINTS_0", shoulder), ("WEIGHTS_0", halves), ("JOINTS_1", hand), ("WEIGHTS_1", halves)]
    {
        file.primitive()["attributes"][name] = accessor.into();
    }
    let (model, screen, mut frame) = (file.load(), gl.screen(8, 8), front_view());
    let pose = posed(&model, "Reach", 2.0);
    assert_eq!(corner(&model, &pose).x, 3.0);
    frame.submit_posed(&model.parts[0], &pose, &model.materials[0].effect(), Mat4::identity(), 0);
    gl.scene_renderer().render(&frame, &screen).unwrap();
    assert_eq!([4, 5, 6, 7].map(|x| pixel(&screen, x, 4)), [BLACK, RED, RED, BLACK]);
}

#[test]
fn a_morph_target_turns_tangents() {
    let (gl, mut file) = (Gl::new(), File::arm());
    file.primitive()["attributes"]["NORMAL"] = file.floats(&[[0.0, 0.0, 1.0]; 4]).into();
    file.primitive()["attributes"]["TANGENT"] = file.floats(&[[1.0, 0.0, 0.0, 1.0]; 4]).into();
    file.primitive()["targets"][0]["TANGENT"] = file.floats(&[[-1.0, 1.0, 0.0]; 4]).into();
    let shown = "void main() { Surface s = defaultSurface(); s.color.rgb = v_Tangent.xyz; emitSurface(s); }";
    let effect = Handle::new(Effect::new(file.folder.mesh_shader("a.glsl", shown)).define("UNLIT"));
    let (model, screen) = (file.load(), gl.screen(8, 8));
    for (time, expected) in [(0.0, RED), (2.0, GREEN)] {
        let mut frame = front_view();
        frame.submit_posed(
            &model.parts[0],
            &posed(&model, "Grow", time),
            &effect,
            Mat4::identity(),
            0,
        );
        gl.scene_renderer().render(&frame, &screen).unwrap();
        assert_eq!(pixel(&screen, 4, 4), expected);
    }
}

#[test]
fn a_scene_saves_its_animator_plays_it_and_moves_what_hangs_on_a_joint() {
    let file = File::arm();
    let mut scene = Scene::new();
    let arm = scene.import_model(file.save(), file.load());
    let sword = scene.spawn("Sword", Transform::at([0.0, 1.0, 0.0]));
    scene.set_parent(sword, Some(arm)).unwrap();
    scene.add::<JointAttachmentComponent>(sword, |attachment| attachment.joint = "Hand".into());
    scene.insert(arm, Transform::at([10.0, 0.0, 0.0]));
    scene.get_mut::<Animator>(arm).unwrap().speed = 0.5;
    scene.save(file.folder.path("a.hazel")).unwrap();

    let mut scene = Scene::load(file.folder.path("a.hazel")).unwrap();
    let saved = scene.to_yaml("a.hazel");
    scene.preview_animation(3.0);
    assert_eq!((scene.bounds(Some(arm)).max.x, scene.to_yaml("a.hazel")), (13.5, saved));

    let mut runtime = Runtime::new(&Game::new(), scene.copy());
    runtime.run_for(2.0);
    let played = &mut runtime.world_mut().scene;
    assert_near(played.world_transform(sword).column(3).xyz(), [13.0, 1.0, 0.0], 1e-4);
    played.set_world_transform(sword, &placed([13.0, 5.0, 0.0], [1.0; 3]));
    assert_near(played.get::<Transform>(sword).unwrap().translation, [0.0, 5.0, 0.0], 1e-4);

    played.get_mut::<Animator>(arm).unwrap().clip = "Dance".into();
    played.get_mut::<JointAttachmentComponent>(sword).unwrap().joint = "Foot".into();
    played.animate(0.0);
    let warnings = played.take_warnings().join("\n");
    assert!(
        warnings.contains("no clip `Dance`") && warnings.contains("joint `Foot`"),
        "{warnings}"
    );
}

#[cfg(feature = "scripts")]
#[test]
fn a_script_drives_an_animator() {
    let file = File::arm();
    file.save();
    let script = r#"fn on_create() { this.entity.play_clip("Grow", 0.1); this.entity.set("Animator", "Speed", 0.5); }"#;
    file.folder.write("Scripts/Arm.rhai", script);
    let scene = "Scene: S\nEntities: [{Entity: 1, MeshComponent: {ModelPath: model.gltf}, \
                 AnimatorComponent: {}, ScriptComponent: {ClassName: Arm}}]";
    let mut runtime =
        Runtime::new(&Game::new(), Scene::load(file.folder.write("a.hazel", scene)).unwrap());
    runtime.run_for(2.0);
    assert_near(runtime.world_mut().scene.bounds(None).max, [2.0, 2.0, 0.0], 1e-4);
}

#[test]
#[ignore = "needs other people's models, in the folder that FILBERT_SAMPLE_MODELS names"]
fn public_samples_take_the_poses_that_three_js_gives_them() {
    let folder = std::path::PathBuf::from(std::env::var_os("FILBERT_SAMPLE_MODELS").unwrap());
    let table = std::fs::read_to_string(folder.join("poses.tsv")).unwrap();
    assert!(table.lines().count() > 50);
    for line in table.lines().skip(1) {
        let cells: Vec<&str> = line.split('\t').collect();
        let model = Model::load(folder.join(cells[0])).unwrap();
        let mut pose = Pose::new(&model);
        if let Ok(clip) = cells[1].parse() {
            pose.set(clip, cells[2].parse().unwrap());
        }
        let found = Bounds::around(model.parts.iter().flat_map(|part| pose.positions(part)));
        let [min, max] = [4, 5].map(|at| {
            Vec3::from_iterator(cells[at].split(' ').map(|number| number.parse().unwrap()))
        });
        let error = (found.min - min).norm() + (found.max - max).norm();
        assert!(
            error < 1e-3 * (max - min).norm() && model.warnings.is_empty(),
            "{line}: {found:?}"
        );
    }
}
