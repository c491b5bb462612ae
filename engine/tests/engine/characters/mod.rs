//! The character controller.

mod players;

use filbert::app::Touch;
use filbert::prelude::*;
use filbert::runtime::{Game, Runtime, STEP};
use filbert::scene::*;
use proptest::prelude::*;

use crate::physics_3d::{FLOOR, after, component, place, start};
use crate::support::*;

const HERO: &str = "; CharacterControllerComponent: {}";
const PLAYER: &str = "; CharacterControllerComponent: {}, PlayerControlsComponent: {}";
/// The two ways of making a cube solid.
const SOLIDS: [&str; 2] =
    ["BoxColliderComponent: {}", "MeshComponent: {}, MeshColliderComponent: {}"];

fn hero(runtime: &mut Runtime) -> &mut CharacterControllerComponent {
    component(runtime, 1)
}

/// Walks for some time. Returns where that ends, and for how many steps it was in the air.
fn walk(runtime: &mut Runtime, [x, z]: [f32; 2], seconds: f32) -> (Vec3, usize) {
    let mut in_the_air = 0;
    for _ in 0..(seconds / STEP).round() as usize {
        (hero(runtime).velocity.x, hero(runtime).velocity.z) = (x, z);
        after(runtime, STEP);
        in_the_air += usize::from(!hero(runtime).on_ground());
    }
    (place(runtime, 1), in_the_air)
}

/// A character at the origin of a floor, among other things.
fn among(things: &[impl AsRef<str>]) -> Runtime {
    let mut runtime = start(
        &[&[HERO, FLOOR][..], &things.iter().map(AsRef::as_ref).collect::<Vec<_>>()].concat(),
    );
    runtime.run_for(0.1);
    runtime
}

/// A block that stands on the floor, from `x` onwards.
fn block(x: f32, height: f32, solid: &str) -> String {
    format!("at: [{}, {}, 0], Scale: [20, {height}, 20]; {solid}", x + 10.0, height / 2.0)
}

/// A ramp that rises from x = 1 onwards.
fn ramp(degrees: f32, solid: &str) -> String {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let [x, y] = [1.0 + 10.0 * cos + 0.5 * sin, 10.0 * sin - 0.5 * cos];
    format!(
        "at: [{x}, {y}, 0], Rotation: [0, 0, {}], Scale: [20, 1, 40]; {solid}",
        degrees.to_radians()
    )
}

#[test]
fn a_character_falls_lands_and_jumps_as_gravity_says() {
    let mut runtime = start(&[&format!("at: [0, 6, 0]{HERO}")[..], FLOOR]);
    assert_near(after(&mut runtime, 1.0), [0.0, 1.1, 0.0], 1e-3);
    assert!(!hero(&mut runtime).on_ground());
    assert_near(after(&mut runtime, 1.0), [0.0; 3], 1e-3);
    assert!(hero(&mut runtime).on_ground() && hero(&mut runtime).velocity.y == 0.0);
    hero(&mut runtime).velocity.y = 4.9;
    assert_near(after(&mut runtime, 0.5), [0.0, 1.225, 0.0], 1e-3);

    let mut runtime = among(&["at: [0, 2.5, 0]; BoxColliderComponent: {}"]);
    hero(&mut runtime).velocity.y = 9.0;
    assert_near(
        [after(&mut runtime, 2.0 * STEP).y, hero(&mut runtime).velocity.y],
        [0.2, 0.0],
        0.01,
    );
}

#[test]
fn a_character_climbs_a_step_up_to_its_step_height_at_any_speed_and_angle() {
    for solid in SOLIDS {
        for (radius, step_height) in [(0.35, 0.35), (0.2, 0.45), (0.5, 0.25)] {
            for velocity in [[0.3, 0.0], [3.0, 0.0], [1.0, 2.0], [9.0, -3.0]] {
                for height in [0.04, 0.2, step_height - 0.01, step_height + 0.02, 0.9] {
                    let mut runtime = among(&[block(1.0, height, solid)]);
                    (hero(&mut runtime).radius, hero(&mut runtime).step_height) =
                        (radius, step_height);
                    let (end, in_the_air) = walk(&mut runtime, velocity, 1.5 / velocity[0]);
                    let case =
                        format!("{solid} {radius} {velocity:?} {height}: {end} {in_the_air}");
                    match height < step_height {
                        true => assert!((end.y - height).abs() < 1e-3 && end.x > 1.45, "{case}"),
                        false => {
                            assert!(end.y.abs() < 1e-3 && end.x < 1.0 - 0.8 * radius, "{case}")
                        }
                    }
                    assert!(
                        in_the_air == 0 && (end.z - 1.5 * velocity[1] / velocity[0]).abs() < 0.03,
                        "{case}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_character_keeps_its_feet_and_its_pace_up_and_down_a_stair() {
    for solid in SOLIDS {
        for (rise, tread, speed) in [(0.18, 0.28, 1.5), (0.25, 0.25, 6.0), (0.33, 0.5, 3.0)] {
            let steps: Vec<_> = (1..=8_u8)
                .map(f32::from)
                .map(|index| block(1.0 + index * tread, index * rise, solid))
                .collect();
            let mut runtime = among(&steps);
            let (top, going_up) = walk(&mut runtime, [speed, 0.0], 6.0 / speed);
            assert_near(top, [6.0, 8.0 * rise, 0.0], 0.05);
            let (bottom, going_down) = walk(&mut runtime, [-speed, 0.0], 6.0 / speed);
            assert_near(bottom, [0.0; 3], 0.1);
            assert_eq!([going_up, going_down], [0; 2], "{solid} {rise}");
        }
    }
}

#[test]
fn a_character_walks_and_stands_on_a_slope_up_to_its_limit_and_slides_off_a_steeper_one() {
    for solid in SOLIDS {
        for degrees in [10.0, 30.0, 49.0_f32] {
            let mut runtime = among(&[ramp(degrees, solid)]);
            let (top, going_up) = walk(&mut runtime, [3.0, 0.0], 2.0);
            let (sin, cos) = degrees.to_radians().sin_cos();
            assert_near(top, [6.0, 5.0 * sin / cos + 0.357 * (1.0 / cos - 1.0), 0.0], 0.01);
            assert_near(walk(&mut runtime, [0.0; 2], 2.0).0, top.into(), 1e-3);
            let (bottom, going_down) = walk(&mut runtime, [-6.0, 0.0], 1.0);
            assert_near(bottom, [0.0; 3], 0.01);
            assert_eq!([going_up, going_down], [0; 2]);
        }
        for degrees in [53.0, 65.0, 80.0] {
            let mut runtime = among(&[ramp(degrees, solid)]);
            let (end, in_the_air) = walk(&mut runtime, [4.0, 1.0], 2.0);
            assert!(
                end.y < 0.01 && (end.z - 2.0).abs() < 0.02 && in_the_air == 0,
                "{solid} {degrees}: {end} {in_the_air}"
            );
            for _ in 0..4 {
                hero(&mut runtime).velocity.y = 4.0;
                assert!(walk(&mut runtime, [4.0, 0.0], 1.5).0.y < 0.01, "jumps gain no height");
            }
        }
    }
}

#[test]
fn a_character_slides_along_a_wall_and_rests_in_a_corner() {
    for solid in SOLIDS {
        let panels: Vec<_> =
            (0..12).map(|z| format!("at: [1.5, 1, {z}], Scale: [1, 2, 1]; {solid}")).collect();
        let mut runtime = among(&panels);
        assert_near(walk(&mut runtime, [3.0, 3.0], 3.0).0, [1.0 - 0.357, 0.0, 9.0], 0.01);
        assert_near([hero(&mut runtime).speed()], [3.0], 0.01);

        let wall =
            |turn| format!("at: [3, 1, 0], Rotation: [0, {turn}, 0], Scale: [12, 2, 0.1]; {solid}");
        let mut runtime = among(&[wall(0.4), wall(-0.4)]);
        let wedged = walk(&mut runtime, [5.0, 0.5], 2.0).0;
        assert_near(wedged, [3.0 - 0.407 / 0.4_f32.sin(), 0.0, 0.0], 0.01);
        assert_near(walk(&mut runtime, [5.0, 0.5], STEP).0, wedged.into(), 1e-3);
        assert_near([walk(&mut runtime, [-2.0, 0.0], 1.0).0.x], [wedged.x - 2.0], 1e-3);
    }
}

#[test]
fn a_character_leaves_a_cliff_as_a_thrown_thing_does_and_can_jump_out_of_a_gully() {
    let mut runtime =
        start(&[HERO, "at: [-4, -0.5, 0], Scale: [10, 1, 10]; BoxColliderComponent: {}"]);
    assert_near(walk(&mut runtime, [6.0, 0.0], 1.0 / 6.0 + 1.0).0, [7.0, -4.9, 0.0], 0.3);

    let side = |turn| {
        format!(
            "at: [0, -2, 0], Rotation: [0, 0, {turn}], Scale: [9, 0.1, 9]; \
             BoxColliderComponent: {{}}"
        )
    };
    let mut runtime = start(&[format!("at: [0.3, 0, 0]{HERO}"), side(1.1), side(-1.1)]);
    walk(&mut runtime, [0.0; 2], 2.0);
    assert!(hero(&mut runtime).on_ground() && hero(&mut runtime).velocity.y == 0.0);
}

#[test]
fn a_character_rides_a_platform_that_moves_or_turns() {
    let platform = |keys: &str| {
        format!(
            "at: [0, -0.5, 0], Scale: [9, 1, 9]; BoxColliderComponent: {{}}, \
             RigidbodyComponent: {{BodyType: Kinematic, {keys}}}"
        )
    };
    let rider = format!("at: [2, 0, 0]{HERO}");
    for velocity in [vec3(3.0, 0.0, 1.0), vec3(0.0, 4.0, 0.0), vec3(-1.0, -6.0, 0.0)] {
        let mut runtime = start(&[&rider, &platform("")]);
        runtime.run_for(0.5);
        component::<RigidbodyComponent>(&mut runtime, 2).velocity = velocity;
        let (end, in_the_air) = walk(&mut runtime, [0.0, 1.0], 2.0);
        assert_near(end, (vec3(2.0, 0.0, 2.0) + 2.0 * velocity).into(), 0.01);
        assert_eq!((in_the_air, hero(&mut runtime).speed().round()), (0, 1.0));
    }

    // A jump lands where it began, on the platform.
    let mut runtime = start(&[&rider, &platform("Velocity: [3, 0, 0]")]);
    let before = after(&mut runtime, 0.5) - place(&runtime, 2);
    hero(&mut runtime).velocity.y = 4.0;
    assert_near(after(&mut runtime, 1.5) - place(&runtime, 2), before.into(), 0.06);

    let mut runtime = start(&[&rider, &platform("AngularVelocity: [0, 1, 0]")]);
    assert_near(
        after(&mut runtime, 1.0 + STEP),
        [2.0 * 1_f32.cos(), 0.0, -2.0 * 1_f32.sin()],
        0.01,
    );
    assert_near([component::<Transform>(&mut runtime, 1).rotation.y], [1.0], 0.01);

    // A plain collider that a script moves carries too, and a wall pushes.
    let mut runtime = among(&["at: [0, 1, -2], Scale: [4, 2, 1]; BoxColliderComponent: {}"]);
    for _ in 0..60 {
        component::<Transform>(&mut runtime, 2).translation.x += STEP;
        component::<Transform>(&mut runtime, 3).translation.z += 3.0 * STEP;
        runtime.step();
    }
    assert_near(place(&runtime, 1), [1.0, 0.0, 1.857], 0.01);
}

#[test]
fn a_character_pushes_a_crate_that_it_has_the_strength_for() {
    // With a friction of 0.5, a strength of 500 moves up to 102.
    for (mass, size, moves) in [(1, 1.0, true), (40, 1.0, true), (1, 0.3, true), (130, 1.0, false)]
    {
        let thing = format!(
            "at: [2, {}, 0], Scale: [{size}, {size}, {size}]; BoxColliderComponent: {{}}, \
             RigidbodyComponent: {{BodyType: Dynamic, Mass: {mass}}}",
            size / 2.0
        );
        let mut runtime = among(&[thing]);
        runtime.run_for(3.0);
        let (end, pushed) = (walk(&mut runtime, [2.0, 0.0], 3.0).0, place(&runtime, 3));
        assert!(
            end.y.abs() < 0.01 && (pushed.y - size / 2.0).abs() < 0.01 && pushed.z.abs() < 0.05,
            "{mass}: {end} {pushed}"
        );
        assert!((pushed.x - end.x - size / 2.0 - 0.357).abs() < 0.06, "{mass}: {end} {pushed}");
        assert!(if moves { end.x > 4.8 } else { pushed.x < 2.02 }, "{mass}: {end} {pushed}");
    }
}

#[test]
fn a_character_meets_sensors_and_other_characters_but_not_the_layers_that_it_ignores() {
    let coin = "at: [1, 1, 0]; SphereColliderComponent: {Sensor: true}";
    let curtain = "at: [3, 1, 0]; BoxColliderComponent: {}, \
        CollisionLayerComponent: {Layer: Cloth, Ignores: [Default]}";
    let mut runtime = among(&[coin, curtain, &format!("at: [6, 0, 0]{HERO}")]);
    let mut met = Vec::new();
    for _ in 0..150 {
        walk(&mut runtime, [3.0, 0.0], STEP);
        let own = runtime.world().contacts().iter().filter(|contact| contact.entity == EntityId(1));
        met.extend(own.map(|contact| (contact.other.0, contact.began)));
    }
    assert_eq!(met, [(3, true), (3, false), (5, true)]);
    assert_near([place(&runtime, 1).x, place(&runtime, 5).x], [6.0 - 0.707, 6.0], 0.01);
}

#[test]
fn a_character_of_any_scale_walks_under_a_mirrored_parent_and_after_a_teleport() {
    let tiny = "at: [0, 1, 0]; Parent: 2, CharacterControllerComponent: {Offset: [0, -0.9, 0]}";
    let mut runtime = start(&[
        tiny,
        "Rotation: [0, 1, 0], Scale: [-0.1, 0.1, 0.1];",
        FLOOR,
        &block(1.0, 0.1, SOLIDS[0]),
    ]);
    assert_near(walk(&mut runtime, [1.0, 0.5], 2.0).0, [1.0 - 0.0357, 0.09, 1.0], 2e-3);
    runtime.world_mut().teleport(EntityId(1), [5.0, 0.15, 0.0]);
    assert_near(walk(&mut runtime, [0.0; 2], 0.5).0, [5.0, 0.19, 0.0], 2e-3);
}

fn moving(keys: &str, velocity: &str) -> String {
    format!(
        "{keys}; BoxColliderComponent: {{}}, \
         RigidbodyComponent: {{BodyType: Kinematic, Velocity: {velocity}}}"
    )
}

#[test]
fn a_crushed_character_says_so_and_is_never_pushed_through_the_level() {
    for solid in SOLIDS {
        let ceiling = format!("at: [0, 3, 0], Scale: [40, 0.2, 40]; {solid}");
        let wall = format!("at: [1.1, 2, 0], Scale: [0.2, 9, 40]; {solid}");
        let crushers = [
            moving("at: [0, 4, 0], Scale: [4, 4, 4]", "[0, -1.5, 0]"),
            moving("at: [0, -0.8, 0], Scale: [4, 1, 4]", "[0, 1, 0]"),
            moving("at: [-3, 1, 0], Scale: [4, 4, 4]", "[1, 0, 0]"),
        ];
        for crusher in crushers {
            let (mut runtime, mut was_crushed) = (among(&[&crusher, &ceiling, &wall]), false);
            assert!(!hero(&mut runtime).is_crushed());
            for _ in 0..240 {
                let at = after(&mut runtime, STEP);
                assert!((-0.01..1.11).contains(&at.y) && at.x < 0.66, "{crusher}: {at:?}");
                was_crushed |= hero(&mut runtime).is_crushed();
            }
            assert!(was_crushed, "{crusher}");
        }
    }
    let mut runtime = among(&["at: [0, 1, 0], Scale: [3, 2, 3]; BoxColliderComponent: {}"]);
    let (end, _) = walk(&mut runtime, [2.0, 0.0], 2.0);
    assert!(end.x > 2.0 && end.y > -0.01, "it walks out of the box that it was put in: {end:?}");
}

#[test]
fn a_jump_from_a_rising_lift_is_as_high_above_the_lift() {
    let mut runtime = start(&[HERO, &moving("at: [0, -0.5, 0], Scale: [4, 1, 4]", "[0, 2, 0]")]);
    runtime.run_for(1.0);
    hero(&mut runtime).velocity.y = 4.9;
    let height = after(&mut runtime, 0.5).y - place(&runtime, 2).y - 0.5;
    assert_near([height], [4.9 * 4.9 / 19.6], 0.05);
}

#[test]
fn a_boulder_shoves_a_character_aside_and_a_ball_bounces_off() {
    for (mass, is_shoved) in [(2000, true), (1, false)] {
        let mut runtime = among(&[format!(
            "at: [-4, 1, 0], Scale: [2, 2, 2]; SphereColliderComponent: {{Friction: 0}}, \
             RigidbodyComponent: {{BodyType: Dynamic, Mass: {mass}, Velocity: [6, 0, 0]}}"
        )]);
        let mut has_met = false;
        for _ in 0..60 {
            runtime.step();
            has_met |= runtime
                .world()
                .contacts()
                .iter()
                .any(|it| it.other == EntityId(3) && it.entity == EntityId(1));
        }
        let (hero, boulder) = (place(&runtime, 1), place(&runtime, 3));
        assert!(has_met, "{mass}");
        assert_eq!([hero.x > 2.5, boulder.x > 1.5], [is_shoved; 2], "{hero:?} {boulder:?}");
    }
}

#[test]
fn a_see_saw_tips_under_a_character_and_a_crate_stays_put() {
    let plank = "at: [-2, 0.6, 0], Scale: [6, 0.2, 2]; BoxColliderComponent: {}, \
        RigidbodyComponent: {BodyType: Dynamic, Mass: 40}, JointComponent: {Axis: [0, 0, 1]}";
    let standing = "at: [0, 0.71, 0]; CharacterControllerComponent: {}";
    let end = after(&mut start(&[standing, plank, FLOOR]), 3.0);
    assert!((0.3..0.45).contains(&end.y), "{end:?}");

    for mass in [0.2, 30.0] {
        let chest = format!(
            "at: [0.3, 0.35, 0], Scale: [1, 0.7, 1]; BoxColliderComponent: {{}}, \
             RigidbodyComponent: {{BodyType: Dynamic, Mass: {mass}}}"
        );
        assert_near(after(&mut start(&[standing, &chest, FLOOR]), 3.0), [0.0, 0.7, 0.0], 0.02);
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_character_never_catches_on_the_joints_of_a_floor(
        angle in 0.0..6.3_f32,
        speed in 0.5..12.0_f32,
        kind in 0..3_usize,
        far in prop::sample::select(&[0.0, 500.0_f32][..]),
    ) {
        let (y, solid) = [
            (-0.5, SOLIDS[0]),
            (-0.5, SOLIDS[1]),
            (0.0, "MeshComponent: {Shape: Plane}, MeshColliderComponent: {}"),
        ][kind];
        let tile = |index: i16| {
            let [x, z] = [index / 9, index % 9].map(|place| far + f32::from(place - 4));
            format!(
                "at: [{x}, {}, {z}], Rotation: [0, {}, 0]; {solid}",
                y + f32::from(index % 3) * 1e-3,
                f32::from(index % 4) * std::f32::consts::FRAC_PI_2
            )
        };
        let entities: Vec<_> =
            [format!("at: [{far}, 0, {far}]{HERO}")].into_iter().chain((0..81).map(tile)).collect();
        let (mut runtime, velocity) = (start(&entities), vec2(angle.cos(), angle.sin()) * speed);
        runtime.run_for(0.1);
        for _ in 0..(4.0 / speed / STEP) as usize {
            let before = place(&runtime, 1);
            let (end, in_the_air) = walk(&mut runtime, velocity.into(), STEP);
            prop_assert!(in_the_air == 0 && end.y.abs() < 0.004, "{end}");
            prop_assert!(
                ((end - before).xz() - velocity * STEP).norm() < 2e-4,
                "{before} to {end}"
            );
        }
    }

    #[test]
    fn neither_the_player_nor_the_camera_ever_leaves_a_cluttered_room(
        keys in prop::collection::vec((0..9_usize, 0.0..8.0_f32, 0.1..2.0_f32), 24),
        clutter in prop::collection::vec((prop::array::uniform3(-3.0..3.0_f32), 0..4_usize), 8),
    ) {
        let room =
            "at: [0, 1.5, 0], Scale: [8, 3, 8]; MeshComponent: {}, MeshColliderComponent: {}";
        let mut entities = vec![
            PLAYER.to_owned(),
            room.into(),
            "; CameraComponent: {}, FollowCameraComponent: {}".into(),
        ];
        entities.extend(clutter.iter().filter(|([x, _, z], _)| x.hypot(*z) > 1.5).map(
            |([x, turn, z], kind)| {
                let solid = [
                    SOLIDS[0],
                    SOLIDS[1],
                    "SphereColliderComponent: {}",
                    "BoxColliderComponent: {}, RigidbodyComponent: {BodyType: Dynamic}",
                ][*kind];
                format!(
                    "at: [{x}, {}, {z}], Rotation: [{turn}, {x}, {z}]; {solid}",
                    if *kind == 3 { 1.0 } else { 0.1 }
                )
            },
        ));
        let mut runtime = Runtime::new(&Game::new(), scene_of("", &entities));
        for (key, from, seconds) in keys {
            let key = [
                Key::KeyW,
                Key::KeyA,
                Key::KeyS,
                Key::KeyD,
                Key::Space,
                Key::ShiftLeft,
                Key::ArrowLeft,
                Key::ArrowUp,
                Key::ArrowDown,
            ][key];
            runtime.schedule(from, Event::KeyPressed(key));
            runtime.schedule(from + seconds, Event::KeyReleased(key));
        }
        for _ in 0..500 {
            let (feet, eye) = (after(&mut runtime, STEP), place(&runtime, 3));
            prop_assert!(feet.xz().abs().max() < 3.66 && (-0.01..1.21).contains(&feet.y), "{feet}");
            prop_assert!(eye.xz().abs().max() < 3.85 && (0.15..2.85).contains(&eye.y), "{eye}");
        }
    }
}
