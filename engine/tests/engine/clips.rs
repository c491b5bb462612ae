//! Clips that are blended by speed, and the events in them.

use filbert::asset::animation::Animator;
use filbert::prelude::*;
use filbert::runtime::{Game, Runtime};
use filbert::scene::*;

use crate::gltf_builder::File;
use crate::support::*;

/// An arm whose clips last two seconds. Each holds the hand at its own x, and lifts it from 0 to 2.
fn start() -> (Runtime, EntityId) {
    let (mut file, mut scene) = (File::arm(), Scene::new());
    for (name, x) in [("Idle", 0.0), ("Walk", 10.0), ("Run", 20.0), ("Jump", 50.0)] {
        file.clip(name, 2, "translation", "LINEAR", &[[x, 0.0, 0.0], [x, 2.0, 0.0]]);
    }
    let arm = scene.import_model("arm.gltf", file.load());
    scene.insert(arm, Animator::default());
    scene.add::<SpeedBlendComponent>(arm, |blend| {
        let clips = [("Run", 6.0), ("Idle", 0.0), ("Walk", 2.0)];
        blend.clips = clips.map(|(clip, speed)| BlendClip::new(clip, speed)).into();
    });
    (Runtime::new(&Game::new(), scene), arm)
}

fn edit<C: Component>(runtime: &mut Runtime, arm: EntityId) -> &mut C {
    runtime.world_mut().scene.get_mut(arm).unwrap()
}

fn hand(runtime: &mut Runtime, arm: EntityId) -> Vec2 {
    runtime.world_mut().scene.pose(arm).unwrap().matrix(2).unwrap().column(3).xy()
}

fn events_in(runtime: &mut Runtime, steps: u32) -> Vec<(u32, String)> {
    let of_step = |step| {
        runtime.step();
        Vec::from_iter(runtime.world().clip_events().iter().map(|(_, name)| (step, name.clone())))
    };
    (0..steps).flat_map(of_step).collect()
}

#[test]
fn a_blend_mixes_the_two_clips_around_its_speed_and_hurries_past_the_last() {
    for (speed, expected) in
        [(0.0, [0.0, 0.5]), (0.5, [2.5, 0.5]), (5.0, [17.5, 0.5]), (12.0, [20.0, 1.0])]
    {
        let (mut runtime, arm) = start();
        edit::<SpeedBlendComponent>(&mut runtime, arm).speed = Some(speed);
        runtime.run_for(0.5);
        assert_near(hand(&mut runtime, arm), expected, 1e-3);
    }
}

#[test]
fn a_blend_loops_once_in_each_stride_so_that_no_foot_slides() {
    // The sprout's walk lasts 0.9 s, and its idle 3. Half of the walk has half of its stride.
    for (speed, loops) in [(0.7, 10), (1.2, 10), (2.4, 20)] {
        let sprout = format!(
            "; MeshComponent: {{ModelPath: 'filbert:/assets/models/sprout.glb'}}, \
             AnimatorComponent: {{}}, \
             SpeedBlendComponent: {{Speed: {speed}, \
             Clips: [{{Clip: Idle}}, {{Clip: Walk, Speed: 1.2}}]}}, \
             ClipEventsComponent: {{Events: [{{Clip: Walk, Time: 0.4, Name: Step}}]}}"
        );
        assert_eq!(
            events_in(&mut Runtime::new(&Game::new(), scene_of("", &[sprout])), 540).len(),
            loops
        );
    }
}

#[test]
fn a_blend_measures_how_fast_its_entity_moves_and_gives_way_to_any_other_clip() {
    let (mut runtime, arm) = start();
    for _ in 0..60 {
        edit::<Transform>(&mut runtime, arm).translation += vec3(0.0, 9.0, 4.0) / 60.0;
        runtime.step();
    }
    assert_near([hand(&mut runtime, arm).x], [15.0], 0.01);

    edit::<Animator>(&mut runtime, arm).play("Jump", 0.2);
    runtime.run_for(0.1);
    assert!((20.0..45.0).contains(&hand(&mut runtime, arm).x), "it is fading");
    runtime.run_for(0.9);
    assert_near(hand(&mut runtime, arm), [50.0, 1.0], 0.01);
    edit::<Animator>(&mut runtime, arm).play("Walk", 0.2);
    runtime.run_for(1.0);
    assert_near([hand(&mut runtime, arm).x], [0.0], 0.01);
}

#[test]
fn an_event_comes_once_in_each_loop_of_the_stronger_clip() {
    let events = [("Walk", 0.0, "first"), ("Walk", 1.51, "late"), ("Run", 0.51, "run")];
    let start_with_events = |speed| {
        let (mut runtime, arm) = start();
        edit::<SpeedBlendComponent>(&mut runtime, arm).speed = Some(speed);
        runtime.world_mut().scene.add::<ClipEventsComponent>(arm, |component| {
            component.events = events.map(|(clip, at, name)| ClipEvent::new(clip, at, name)).into();
        });
        (runtime, arm)
    };
    let (mut runtime, _) = start_with_events(3.0);
    let found = events_in(&mut runtime, 1190);
    let names: Vec<_> = found.iter().map(|(_, name)| name.as_str()).collect();
    assert_eq!(names, ["first", "late"].repeat(10));
    assert_eq!([found[0].0, found[1].0, found[3].0], [0, 90, 210]);
    assert_eq!(events_in(&mut start_with_events(5.0).0, 120), [(30, "run".into())]);

    // A clip that plays alone has its events too, and in the opposite order when it runs backwards.
    let (mut runtime, arm) = start_with_events(0.0);
    runtime.world_mut().scene.remove::<SpeedBlendComponent>(arm);
    let animator = edit::<Animator>(&mut runtime, arm);
    (animator.clip, animator.time, animator.speed) = ("Walk".into(), 1.805, -1.0);
    assert_eq!(events_in(&mut runtime, 120), [(17, "late".into()), (108, "first".into())]);
}

#[test]
fn a_wrong_clip_or_moment_is_a_warning_that_names_its_entity() {
    let (mut runtime, arm) = start();
    edit::<SpeedBlendComponent>(&mut runtime, arm).clips.push(BlendClip::new("Sprint", 9.0));
    runtime.world_mut().scene.add::<ClipEventsComponent>(arm, |component| {
        component.events.push(ClipEvent::new("Walk", 30.0, "Step"));
    });
    runtime.run_for(1.0);
    let warnings = runtime.world_mut().scene.take_warnings();
    assert_eq!(warnings.len(), 2, "{warnings:?}");
    assert!(warnings[0].contains("`arm` has no clip `Sprint`"), "{warnings:?}");
    assert!(warnings[1].contains("`Step` of `arm` never comes"), "{warnings:?}");
}
