//! 3D bodies, colliders, joints and queries, against values worked out by hand.

use std::f32::consts::{FRAC_PI_2, PI};

use filbert::asset::DynamicMesh;
use filbert::prelude::*;
use filbert::runtime::{CastShape, Game, Runtime, STEP};
use filbert::scene::*;
use proptest::prelude::*;

use crate::support::*;

const DYNAMIC: &str = "RigidbodyComponent: {BodyType: Dynamic}";
/// A floor whose top is at y = 0.
pub const FLOOR: &str = "at: [0, -0.5, 0], Scale: [200, 1, 200]; BoxColliderComponent: {}";

pub fn start(entities: &[impl AsRef<str>]) -> Runtime {
    Runtime::new(&Game::new(), scene_of("", entities))
}

fn weightless(entities: &[impl AsRef<str>]) -> Runtime {
    Runtime::new(&Game::new(), scene_of("Gravity: [0, 0, 0]", entities))
}

/// Plays on, and returns where the first entity is.
#[track_caller]
pub fn after(runtime: &mut Runtime, seconds: f32) -> Vec3 {
    runtime.run_for(seconds);
    assert_eq!(runtime.world_mut().scene.take_warnings(), [""; 0]);
    place(runtime, 1)
}

pub fn place(runtime: &Runtime, id: u64) -> Vec3 {
    runtime.world().scene.world_transform(EntityId(id)).column(3).xyz()
}

pub fn component<C: Component>(runtime: &mut Runtime, id: u64) -> &mut C {
    runtime.world_mut().scene.get_mut(EntityId(id)).unwrap()
}

fn body(runtime: &mut Runtime) -> &mut RigidbodyComponent {
    component(runtime, 1)
}

/// A dynamic body with one collider.
fn falling(transform: &str, keys: &str, collider: &str) -> String {
    let (shape, material) = collider.split_once(' ').unwrap_or((collider, ""));
    format!(
        "{transform}; RigidbodyComponent: {{BodyType: Dynamic, {keys}}}, \
         {shape}ColliderComponent: {{{material}}}"
    )
}

#[test]
fn a_body_falls_as_half_g_t_squared() {
    let mut runtime = start(&[falling("at: [0, 10, 0]", "Velocity: [1, 0, -2]", "Sphere")]);
    assert_near(after(&mut runtime, 1.0), [1.0, 5.1, -2.0], 0.025);
    assert_near(body(&mut runtime).velocity, [1.0, -9.8, -2.0], 1e-3);

    let scene = scene_of(
        "Gravity: [0, 0, 4]",
        &[format!("; {}", DYNAMIC.replace('}', ", GravityScale: 0.5}"))],
    );
    assert_near(after(&mut Runtime::new(&Game::new(), scene), 1.0), [0.0, 0.0, 1.0], 0.01);
}

#[test]
fn each_collider_rests_on_each_floor_at_its_own_height() {
    let floors = [
        FLOOR,
        "at: [0, -0.5, 0], Scale: [9, 1, 9]; RigidbodyComponent: {}, MeshComponent: {}, \
         MeshColliderComponent: {}",
        "Scale: [9, 1, -9]; MeshComponent: {Shape: Plane}, MeshColliderComponent: {}",
        "Scale: [9, 1, 9], Rotation: [3.14159265, 0, 0]; MeshComponent: {Shape: Plane}, \
         MeshColliderComponent: {}",
    ];
    let bodies = [
        ("Scale: [1, 1, 1]; BoxColliderComponent: {}", 0.5),
        ("Scale: [3, -2, 1]; BoxColliderComponent: {Offset: [0, 0.25, 0]}", 1.5),
        ("Scale: [3, 3, -3]; SphereColliderComponent: {}", 1.5),
        ("Scale: [3, 1, 3]; SphereColliderComponent: {}", 0.5),
        ("Rotation: [0, 0, 1.5708]; CapsuleColliderComponent: {Radius: 0.3}", 0.3),
        ("Scale: [2, 1, 2]; MeshComponent: {Shape: Cone}, ConvexColliderComponent: {}", 0.5),
        ("Scale: [2, 2, 2]; MeshComponent: {Shape: Torus}, MeshColliderComponent: {}", 0.3),
        ("Scale: [1, 1, 1]; MeshComponent: {Shape: Plane}, ConvexColliderComponent: {}", 0.0),
        (
            "Scale: [1, 1, 1]; ConvexColliderComponent: {Points: [[0, 1, 0], [1, -1, 1], \
             [-1, -1, 1], [0, -1, -1]]}",
            1.0,
        ),
    ];
    for floor in floors {
        for (body, height) in bodies {
            let mut runtime = start(&[&format!("at: [0.3, 2, 0.1], {body}, {DYNAMIC}")[..], floor]);
            let y = after(&mut runtime, 3.0).y;
            assert!((y - height).abs() < 0.012, "{body} on {floor}: {y}");
        }
    }
}

#[test]
fn a_bounce_reaches_the_height_times_the_square_of_its_restitution_and_then_ends() {
    for (height, restitution) in [(2.0, 0.8_f32), (2.0, 0.5), (3.3, 0.7), (20.0, 0.5), (5.0, 1.0)] {
        let ball = falling(
            &format!("at: [0, {}, 0]", height + 0.5),
            "",
            &format!("Sphere Restitution: {restitution}"),
        );
        let mut runtime = start(&[&ball[..], FLOOR]);
        let fall = (2.0 * height / 9.8_f32).sqrt();
        let top = after(&mut runtime, fall * (1.0 + restitution)).y - 0.5;
        let expected = height * restitution.powi(2);
        assert!((top / expected - 1.0).abs() < 0.06, "{height} and {restitution} give {top}");
        if restitution < 1.0 {
            assert_near(
                [after(&mut runtime, 8.0).y, body(&mut runtime).velocity.y],
                [0.5, 0.0],
                0.005,
            );
        }
    }
}

#[test]
fn a_box_holds_on_a_slope_up_to_the_angle_of_its_friction_and_a_ball_rolls() {
    let slide = |degrees: f32, collider: &str| {
        let (angle, up) =
            (degrees.to_radians(), glm::rotate_z_vec3(&Vec3::y(), degrees.to_radians()));
        let slope =
            format!("Rotation: [0, 0, {angle}], Scale: [60, 1, 9]; BoxColliderComponent: {{}}");
        let transform = format!("at: [{}, {}, 0], Rotation: [0, 0, {angle}]", up.x, up.y);
        (after(&mut start(&[falling(&transform, "", collider), slope]), 2.0) - up).norm()
    };
    // The friction is 0.5, so the angle is 26.6 degrees. In two seconds it goes twice its
    // acceleration.
    let (sin, cos) = 35_f32.to_radians().sin_cos();
    assert_near([slide(24.0, "Box")], [0.0], 0.01);
    assert_near([slide(35.0, "Box")], [2.0 * 9.8 * (sin - 0.5 * cos)], 0.1);
    assert_near([slide(35.0, "Box Friction: 0")], [2.0 * 9.8 * sin], 0.1);
    assert_near([slide(35.0, "Sphere")], [2.0 * 9.8 * sin * 5.0 / 7.0], 0.1);
}

#[test]
fn a_fast_ball_does_not_go_through_a_thin_wall() {
    let walls = [
        "Scale: [0.02, 9, 9]; BoxColliderComponent: {}",
        "Scale: [9, 1, 9], Rotation: [0, 0, 1.5708]; MeshComponent: {Shape: Plane}, \
         MeshColliderComponent: {}",
        "Scale: [0.02, 9, 9]; BoxColliderComponent: {}, RigidbodyComponent: {BodyType: Kinematic}",
        "Scale: [0.02, 9, 9]; BoxColliderComponent: {}, \
         RigidbodyComponent: {BodyType: Dynamic, Mass: 1000}",
    ];
    for wall in walls {
        for speed in [20, 75, 300] {
            let ball = falling(
                "at: [-4.1, 0.3, 0.2]",
                &format!("Velocity: [{speed}, 0, 0]"),
                "Sphere Radius: 0.05",
            );
            let x = after(&mut weightless(&[&ball[..], wall]), 0.5).x;
            assert!((-0.2..0.0).contains(&x), "{speed} against {wall}: {x}");
        }
    }
}

#[test]
fn two_fast_balls_meet_head_on_from_any_distance() {
    for (speed, step) in
        [8, 20, 150].into_iter().flat_map(|speed| (0..8_u8).map(move |it| (speed, it)))
    {
        let ball = |x: f32, speed: i32| {
            falling(
                &format!("at: [{x}, 0, 0]"),
                &format!("Velocity: [{speed}, 0, 0]"),
                "Sphere Radius: 0.1",
            )
        };
        let mut runtime =
            weightless(&[ball(-3.0, speed), ball(3.0 + 0.07 * f32::from(step), -speed)]);
        assert!(after(&mut runtime, 0.6).x < place(&runtime, 2).x, "{speed}, {step}");
        assert_near(body(&mut runtime).velocity, [0.0; 3], 0.5);
    }
}

#[test]
fn a_fast_kinematic_sensor_reports_a_thin_wall_once() {
    for speed in [5, 20, 37, 100] {
        let bullet = format!(
            "; RigidbodyComponent: {{BodyType: Kinematic, Velocity: [{speed}, 0, 0]}}, \
             SphereColliderComponent: {{Radius: 0.05, Sensor: true}}"
        );
        let mut runtime =
            start(&[&bullet, "at: [2.5, 0, 0], Scale: [0.1, 4, 4]; BoxColliderComponent: {}"]);
        let mut heard = Vec::new();
        for _ in 0..60 {
            runtime.step();
            let own = runtime.world().contacts().iter().filter(|it| it.entity == EntityId(1));
            heard.extend(own.map(|contact| contact.began));
        }
        assert_eq!(heard, [true, false], "{speed}");
    }
}

#[test]
fn a_teleport_takes_along_the_dynamic_bodies_that_are_joined_on() {
    let link = |x: u8, joint: &str| {
        format!("at: [{x}, 0, 0]; BoxColliderComponent: {{}}, {DYNAMIC}, {joint}")
    };
    let mut runtime = weightless(&[
        link(0, "JointComponent: {Other: 2}"),
        link(2, ""),
        link(4, "JointComponent: {Other: 2}"),
        link(6, ""),
    ]);
    runtime.run_for(0.1);
    runtime.world_mut().teleport(EntityId(1), [0.0, 0.0, 30.0]);
    assert_near(after(&mut runtime, 1.0), [0.0, 0.0, 30.0], 0.01);
    assert_near(place(&runtime, 3), [4.0, 0.0, 30.0], 0.01);
    assert_near(place(&runtime, 4), [6.0, 0.0, 0.0], 0.01);
}

#[test]
fn a_ball_joint_keeps_to_its_limits() {
    let joint = "JointComponent: {JointType: Ball, Anchor: [-2, 0, 0], Limits: [-0.3, 0.3]}";
    let mut runtime =
        start(&[format!("at: [2, 0, 0]; BoxColliderComponent: {{}}, {DYNAMIC}, {joint}")]);
    assert_near(after(&mut runtime, 2.0), [2.0 * 0.3_f32.cos(), -2.0 * 0.3_f32.sin(), 0.0], 0.03);
}

#[test]
fn a_slip_that_would_do_nothing_is_one_warning_that_names_its_entity() {
    let flat_floor = "; Rigidbody2DComponent: {}, BoxCollider2DComponent: {}";
    let flat_body = "Rigidbody2DComponent: {BodyType: Dynamic}";
    let cases = [
        (format!("MeshComponent: {{}}, {DYNAMIC}"), FLOOR, "no 3D collider"),
        (format!("BoxColliderComponent: {{}}, {flat_body}"), FLOOR, "needs a RigidbodyComponent"),
        (format!("BoxCollider2DComponent: {{}}, {flat_body}"), FLOOR, "the ground is 3D"),
        (format!("BoxColliderComponent: {{}}, {DYNAMIC}"), flat_floor, "the ground is 2D"),
        (format!("BoxCollider2DComponent: {{}}, {DYNAMIC}"), FLOOR, "its body is 3D"),
        ("RigidbodyComponent: {Velocity: [1, 0, 0]}".into(), FLOOR, "is Static"),
        (format!("JointComponent: {{Other: 99}}, {DYNAMIC}"), FLOOR, "its Other"),
        (format!("JointComponent: {{Limits: [-90, 90]}}, {DYNAMIC}"), FLOOR, "radians"),
        (
            "CharacterControllerComponent: {}, PlayerControlsComponent: {}".into(),
            "; MeshComponent: {}",
            "make the level solid",
        ),
    ];
    for (components, other, expected) in cases {
        let mut runtime = start(&[&format!("at: [0, 5, 0]; {components}"), other]);
        runtime.run_for(0.1);
        let warnings = runtime.world_mut().scene.take_warnings();
        let is_right = |warning: &String| warning.contains("`E1`") && warning.contains(expected);
        assert!(
            matches!(&warnings[..], [warning] if is_right(warning)),
            "{expected}: {warnings:?}"
        );
    }
}

#[test]
fn no_small_or_thin_thing_that_tumbles_falls_through_a_wide_floor() {
    let hull = |shape| format!("MeshComponent: {{Shape: {shape}}}, ConvexColliderComponent: {{}}");
    let [stick, plank] = [
        "CapsuleColliderComponent: {Radius: 0.1}",
        "BoxColliderComponent: {HalfSize: [0.5, 0.03, 0.2]}",
    ];
    for shape in [&hull("Cone")[..], &hull("Torus"), stick, plank] {
        let thing = |index: u8| {
            let (number, scale) = (f32::from(index), [1.0, 0.15, 0.3][usize::from(index % 3)]);
            format!(
                "at: [{}, {}, 0], Rotation: [{}, 1, 0], Scale: [{scale}, {scale}, {scale}]; \
                 {shape}, {DYNAMIC}",
                4.0 * number - 90.0,
                2.0 + number / 3.0,
                number / 15.0
            )
        };
        let plane =
            "Scale: [400, 1, 400]; MeshComponent: {Shape: Plane}, MeshColliderComponent: {}";
        for floor in [plane, &FLOOR.replace("200", "400")] {
            let mut runtime = start(&(0..45).map(thing).chain([floor.into()]).collect::<Vec<_>>());
            runtime.run_for(3.0);
            let fallen = (1..=45).filter(|id| place(&runtime, *id).y < 0.0);
            assert_eq!(fallen.count(), 0, "{shape} on {floor}");
        }
    }
}

#[test]
fn a_crate_and_a_ball_slide_over_the_seams_of_a_tiled_floor() {
    let tiles = [
        ("-0.5", "BoxColliderComponent: {Friction: 0}"),
        ("-0.5", "MeshComponent: {}, MeshColliderComponent: {Friction: 0}"),
        ("0", "MeshComponent: {Shape: Plane}, MeshColliderComponent: {Friction: 0}"),
    ];
    for (y, tile) in tiles {
        for (collider, speed) in [("Box", 0.7), ("Box", 4.0), ("Sphere", 4.0), ("Box", 11.0)] {
            let mut entities = vec![falling("at: [0, 0.5, 0.3]", "", collider)];
            entities.extend(
                (0..30).map(|index| format!("at: [{}, {y}, {}]; {tile}", index / 2, index % 2)),
            );
            let mut runtime = start(&entities);
            runtime.run_for(0.3);
            body(&mut runtime).velocity.x = speed;
            let (seconds, mut highest) = (10.0 / speed, 0.0_f32);
            for _ in 0..(seconds / STEP) as usize {
                highest = highest.max(after(&mut runtime, STEP).y);
            }
            let velocity = body(&mut runtime).velocity;
            assert!(
                (velocity.x / speed - 1.0).abs() < 0.01 && highest < 0.505,
                "{collider} at {speed} on {tile}: {velocity} {highest}"
            );
        }
    }
}

#[test]
fn mass_is_volume_times_density_unless_it_is_set() {
    let pushed = |line: &str| {
        let mut runtime =
            weightless(&[line, "at: [5, 0, 0]; Parent: 1, BoxColliderComponent: {Sensor: true}"]);
        runtime.world_mut().apply_impulse_3d(EntityId(1), [0.0, 0.0, 12.0]);
        [runtime.world().mass(EntityId(1)).unwrap(), after(&mut runtime, 1.0).z]
    };
    assert_near(pushed(&falling("Scale: [1, 2, -3]", "", "Box Density: 2")), [12.0, 1.0], 1e-3);
    assert_near(
        pushed(&falling("Scale: [2, 2, 2]", "", "Sphere")),
        [4.0 / 3.0 * PI, 9.0 / PI],
        1e-3,
    );
    assert_near(pushed(&falling("Scale: [1, 2, 3]", "Mass: 4", "Box")), [4.0, 3.0], 1e-3);
    assert_near(pushed(&format!("; {DYNAMIC}")), [1.0, 12.0], 1e-3);

    // A unit cube's moment of inertia is a sixth of its mass.
    let mut runtime = weightless(&[falling("", "Mass: 3", "Box")]);
    runtime.world_mut().apply_impulse_at_3d(EntityId(1), [0.0, 0.0, 1.0], [0.5, 0.0, 0.0]);
    assert_near(body(&mut runtime).angular_velocity, [0.0, -1.0, 0.0], 1e-4);
    // It turns past gimbal lock, and its other two angles stay 0.
    runtime.run_for(2.5);
    assert_near(component::<Transform>(&mut runtime, 1).rotation, [0.0, -2.5, 0.0], 1e-3);
}

#[test]
fn a_body_under_a_scaled_or_mirrored_parent_moves_in_the_world_as_it_is_drawn() {
    for (scale, half) in [("2, 2, 2", 1.0), ("-1, 1, 1", 0.5), ("3, -3, -3", 1.5), ("1, 4, 2", 2.0)]
    {
        let parent = format!("at: [1, 5, 2], Rotation: [0, 0.7, 0], Scale: [{scale}];");
        let mut runtime =
            start(&[&format!("{}, Parent: 2", falling("", "", "Box")), &parent, FLOOR]);
        assert_near([after(&mut runtime, 3.0).y], [half], 0.005);
        // The solver stops one corner after another, so a landing shifts a box a little.
        assert_near(place(&runtime, 1).xz(), [1.0, 2.0], 0.03 * 2.0 * half);
    }
    // A quarter turn about the world's z takes a point from x to y, in a mirror too.
    for scale in ["2, 2, 2", "-2, 2, 2", "2, 2, -2", "-2, -2, -2"] {
        let spinner = falling("", &format!("AngularVelocity: [0, 0, {FRAC_PI_2}]"), "Sphere");
        let mut runtime = weightless(&[
            format!("{spinner}, Parent: 2"),
            format!("Rotation: [0.3, 0.7, 1], Scale: [{scale}];"),
        ]);
        let before = runtime.world().scene.world_transform(EntityId(1));
        runtime.run_for(1.0);
        let turn =
            runtime.world().scene.world_transform(EntityId(1)) * before.try_inverse().unwrap();
        assert_near(turn.column(0).xyz(), [0.0, 1.0, 0.0], 2e-3);
    }
}

#[test]
fn the_colliders_of_children_belong_to_the_body_above_them() {
    let leg = |x, z| {
        format!("at: [{x}, -1, {z}], Scale: [0.1, 2, 0.1]; Parent: 1, BoxColliderComponent: {{}}")
    };
    let table = format!("at: [0, 5, 0], Scale: [-2, 0.5, 2]; {DYNAMIC}");
    let mut runtime = start(&[table, leg(1, 1), leg(-1, 1), leg(1, -1), leg(-1, -1), FLOOR.into()]);
    assert_near(after(&mut runtime, 3.0), [0.0, 1.0, 0.0], 0.01);
    let contacts = runtime.world().touching(EntityId(1));
    assert_eq!(contacts.len(), 4);
    assert!(
        contacts.iter().all(|contact| contact.body == EntityId(1) && contact.normal_3d.y > 0.99)
    );
}

#[test]
fn a_kinematic_body_carries_what_lies_on_it_whether_a_velocity_or_a_script_moves_it() {
    let lift = "at: [0, -0.5, 0], Scale: [9, 1, 9]; BoxColliderComponent: {}, \
        RigidbodyComponent: {BodyType: Kinematic}";
    for by_script in [false, true] {
        let mut runtime = start(&[&falling("at: [0, 0.5, 0]", "", "Box")[..], lift]);
        runtime.run_for(3.0);
        for _ in 0..120 {
            match by_script {
                true => {
                    component::<Transform>(&mut runtime, 2).translation +=
                        vec3(0.0, 0.5, 1.0) * STEP
                }
                false => {
                    component::<RigidbodyComponent>(&mut runtime, 2).velocity = vec3(0.0, 0.5, 1.0)
                }
            }
            runtime.step();
        }
        assert_near(place(&runtime, 2), [0.0, 0.5, 2.0], 1e-3);
        assert_near(place(&runtime, 1), [0.0, 1.5, 1.95], 0.06);
    }
}

#[test]
fn a_sleeping_body_falls_when_its_floor_goes() {
    let edits: [fn(&mut Scene); 4] = [
        |scene| scene.despawn(EntityId(2)),
        |scene| scene.set_status(EntityId(2), |status| status.enabled = false),
        |scene| scene.write::<Transform>(EntityId(2)).unwrap().translation.y = -50.0,
        |scene| scene.write::<BoxColliderComponent>(EntityId(2)).unwrap().material.sensor = true,
    ];
    for floor in [FLOOR, &format!("{FLOOR}, RigidbodyComponent: {{}}")] {
        for edit in edits {
            let mut runtime = start(&[&falling("at: [0, 0.5, 0]", "", "Box")[..], floor]);
            runtime.run_for(4.0);
            edit(&mut runtime.world_mut().scene);
            assert_near([after(&mut runtime, 1.0).y], [0.5 - 4.9], 0.2);
        }
    }
}

#[test]
fn sensors_report_and_layers_let_through() {
    let sensor = "at: [0, 6, 0]; BoxColliderComponent: {Sensor: true}";
    let net = "at: [0, 3, 0]; BoxColliderComponent: {}, \
        CollisionLayerComponent: {Layer: Net, Ignores: [Default]}";
    let mut runtime = start(&[&falling("at: [0, 9, 0]", "", "Sphere")[..], sensor, net, FLOOR]);
    let mut seen = Vec::new();
    for _ in 0..180 {
        runtime.step();
        let own = runtime.world().contacts().iter().filter(|contact| contact.entity == EntityId(1));
        seen.extend(own.map(|contact| {
            (contact.other.0, contact.began, contact.is_sensor, contact.normal_3d.y.round())
        }));
    }
    assert_eq!(seen, [(2, true, true, 0.0), (2, false, true, 0.0), (4, true, false, 1.0)]);

    runtime.world_mut().destroy(EntityId(4));
    runtime.step();
    assert!(runtime.world().contacts().iter().map(|contact| contact.began).eq([false; 2]));
}

#[test]
fn each_joint_lets_its_body_move_only_as_it_should() {
    let joined = |transform: &str, keys: &str, seconds| {
        after(
            &mut start(&[format!(
                "{}, JointComponent: {{{keys}}}",
                falling(transform, "Mass: 2", "Sphere")
            )]),
            seconds,
        )
    };
    // A quarter of the period of a pendulum that starts level is 1.854 times the root of I / mgd.
    let quarter = 1.854 * ((4.0 + 0.1) / (9.8 * 2.0_f32)).sqrt();
    assert_near(
        joined("at: [2, 0, 0]", "Anchor: [-2, 0, 0], Axis: [0, 0, 1]", quarter),
        [0.0, -2.0, 0.0],
        0.12,
    );
    assert_near(
        joined("at: [0, 0, 2]", "JointType: Ball, Anchor: [0, 0, -2]", quarter),
        [0.0, -2.0, 0.0],
        0.12,
    );
    assert_near(
        joined("at: [2, 0, 0]", "JointType: Weld, Anchor: [-2, 0, 0]", 1.0),
        [2.0, 0.0, 0.0],
        0.02,
    );
    // A door's motor turns it about y until its limit, and a mirrored door the other way.
    let door = "Anchor: [-2, 0, 0], Limits: [0, 0.5], MotorSpeed: 1, MotorForce: 100";
    let (sin, cos) = 0.5_f32.sin_cos();
    assert_near(joined("at: [2, 0, 0]", door, 2.0), [2.0 * cos, 0.0, -2.0 * sin], 0.02);
    assert_near(
        joined("at: [-2, 0, 0], Scale: [-1, 1, 1]", door, 2.0),
        [-2.0 * cos, 0.0, -2.0 * sin],
        0.02,
    );
    assert_near(
        joined("", "JointType: Slider, MotorSpeed: 2, MotorForce: 1000", 1.0),
        [0.0, 2.0, 0.0],
        0.05,
    );
    assert_near(
        joined("", "JointType: Rope, OtherAnchor: [0, 1, 0], Length: 3", 2.0),
        [0.0, -2.0, 0.0],
        0.02,
    );
    assert_near(
        [joined("at: [3, 0, 4]", "JointType: Distance, OtherAnchor: [-3, 0, -4]", 0.7).norm()],
        [5.0],
        0.02,
    );
    let spring = "JointType: Spring, OtherAnchor: [0, 1, 0], Stiffness: 49, Damping: 10";
    assert_near(joined("", spring, 5.0), [0.0, -0.4, 0.0], 0.02);
}

#[test]
fn casts_and_overlaps_see_the_scene_as_it_is_now() {
    for kind in ["", "RigidbodyComponent: {}", "RigidbodyComponent: {BodyType: Kinematic}", DYNAMIC]
    {
        let sensor = "at: [-3, 0, 0]; SphereColliderComponent: {Sensor: true}";
        let mut runtime = weightless(&[
            &format!("Scale: [2, 2, 2]; BoxColliderComponent: {{}}, {kind}")[..],
            sensor,
        ]);
        for x in [0.0, 3.0, 40.0] {
            component::<Transform>(&mut runtime, 1).translation.x = x;
            for _ in 0..2 {
                let (world, ends) = (runtime.world_mut(), [[-9.0, 0.2, 0.0], [90.0, 0.2, 0.0]]);
                let capsule = CastShape::Capsule { radius: 0.3, height: 2.0 };
                for (shape, reach) in [
                    (CastShape::Point, 0.0),
                    (CastShape::Sphere(0.5), 0.5),
                    (CastShape::Box(vec3(4.0, 1.0, 1.0)), 2.0),
                    (capsule, 0.3),
                ] {
                    let hit = world.cast_shape(shape, ends[0], ends[1], |_, _| true).unwrap();
                    assert_near(
                        [hit.distance, hit.point.x, hit.normal.x],
                        [x + 8.0 - reach, x - 1.0, -1.0],
                        2e-3,
                    );
                }
                assert!(
                    world
                        .cast_shape(CastShape::Point, ends[0], ends[1], |scene, hit| scene.tag(hit)
                            != "E1")
                        .is_none()
                );
                assert!(
                    world.cast_ray_3d([x, 0.0, 0.0], [x, 9.0, 0.0]).is_none(),
                    "it starts inside"
                );
                assert_eq!(
                    world.overlap_shape(CastShape::Point, [x + 0.9, 0.9, 0.9]),
                    [EntityId(1)]
                );
                assert_eq!(
                    world.overlap_shape(CastShape::Sphere(0.6), [-4.0, 0.0, 0.0]),
                    [EntityId(2)]
                );
                assert_eq!(world.overlap_shape(CastShape::Sphere(0.6), [x + 1.5, 1.5, 0.0]), []);
                runtime.step();
            }
        }
    }
}

fn height_at(runtime: &mut Runtime, x: f32) -> Option<f32> {
    let hit = runtime.world_mut().cast_ray_3d([x, 9.0, 0.01], [x, -9.0, 0.01]);
    hit.map(|hit| (hit.point.y * 100.0).round() / 100.0)
}

#[test]
fn one_mesh_collider_makes_all_under_it_solid_and_make_solid_does_so_for_any_scene() {
    let mut scene = scene_of(
        "",
        &[
            "at: [0, 1, 0];",
            "at: [0, 0, 0]; Parent: 1, MeshComponent: {}",
            "at: [3, 1, 0]; Parent: 2, MeshComponent: {}",
            "at: [6, 0, 0]; Parent: 1, MeshComponent: {}, SphereColliderComponent: {Sensor: true}",
            "at: [9, 0, 0]; MeshComponent: {}",
            "at: [3, 1, 0]; Parent: 5, MeshComponent: {}",
            "at: [15, 0, 0]; MeshComponent: {ModelPath: 'filbert:/assets/models/sprout.glb'}, \
             AnimatorComponent: {}",
            "at: [18, 0, 0]; PointLightComponent: {}",
        ],
    );
    for root in [1, 5, 7, 8, 1] {
        scene.make_solid(EntityId(root));
    }
    assert_eq!(scene.entities_with::<&MeshColliderComponent>(), [1, 5, 6].map(EntityId));
    assert_eq!(scene.entities_with::<&CapsuleColliderComponent>(), [EntityId(7)]);
    let mut runtime = Runtime::new(&Game::new(), scene);
    let heights = [0.0, 3.0, 6.0, 9.0, 12.0].map(|x| height_at(&mut runtime, x));
    assert_eq!(heights, [Some(1.5), Some(2.5), None, Some(0.5), Some(1.5)]);
    assert!(height_at(&mut runtime, 15.0).is_some_and(|y| y > 1.3));
}

#[test]
fn a_mesh_collider_follows_a_mesh_that_is_built_in_code() {
    let mut runtime = start(&["; MeshComponent: {}, MeshColliderComponent: {}"]);
    let ground = DynamicMesh::<MeshVertex>::new();
    component::<MeshComponent>(&mut runtime, 1).mesh = Some(ground.mesh().clone());
    for y in [1.0, 2.0] {
        let corners = [[-1.0, y, 1.0], [1.0, y, 1.0], [0.0, y, -1.0]]
            .map(|corner| MeshVertex::new(corner, [0.0, 1.0, 0.0], [0.0; 2]));
        ground.set(&corners, &[0, 1, 2]).unwrap();
        runtime.step();
        assert_eq!(height_at(&mut runtime, 0.0), Some(y));
    }
}

#[test]
fn a_fitted_collider_holds_the_meshes_of_its_entity_and_those_under_it() {
    let mut scene = scene_of(
        "",
        &[
            "at: [7, 7, 7], Scale: [3, 3, 3]; BoxColliderComponent: {}, \
             CharacterControllerComponent: {}",
            "at: [0, 2, 0], Scale: [1, 4, 2]; Parent: 1, MeshComponent: {}",
            "; MeshComponent: {Shape: Plane}, BoxColliderComponent: {}",
        ],
    );
    let [cuboid, character] = [
        ComponentKind::of::<BoxColliderComponent>(),
        ComponentKind::of::<CharacterControllerComponent>(),
    ];
    for (id, kind) in [(1, cuboid), (1, character), (3, cuboid)] {
        scene.fit_collider(EntityId(id), kind).unwrap();
    }
    let fitted = |id| scene.read::<BoxColliderComponent>(EntityId(id)).unwrap();
    assert_eq!([fitted(1).offset, fitted(1).half_size], [vec3(0.0, 2.0, 0.0), vec3(0.5, 2.0, 1.0)]);
    assert_near(
        [fitted(3).offset.y + fitted(3).half_size.y, fitted(3).half_size.y],
        [0.0, 0.005],
        1e-6,
    );
    let character = scene.read::<CharacterControllerComponent>(EntityId(1)).unwrap();
    assert_eq!((character.offset, character.height), (Vec3::zeros(), 4.0));
}

#[test]
fn the_surface_under_a_mesh_is_found_without_colliders() {
    let height = |line: &str| {
        let table = "at: [0, 1, 0], Scale: [2, 0.2, 2]; MeshComponent: {}";
        let roof = "at: [0, 6, 0], Scale: [90, 1, 90]; MeshComponent: {}";
        let ramp = "at: [10, 1, 0], Rotation: [0, 0, 0.5], Scale: [4, 1, 4]; \
            MeshComponent: {Shape: Plane}";
        let floor = "Scale: [30, 1, 30]; MeshComponent: {Shape: Plane}";
        scene_of("", &[line, table, roof, ramp, floor]).height_above_surface(EntityId(1))
    };
    let cube = |at: &str| height(&format!("at: [{at}]; MeshComponent: {{}}"));
    for (at, expected) in [
        ("1.3, 4, 0", 2.4),
        ("1.6, 4, 0", 3.5),
        ("1.5, 1, 0", 0.5),
        ("5, 0.2, 0", -0.3),
        ("5, 0.5, 0", 0.0),
    ] {
        assert_near([cube(at).unwrap()], [expected], 1e-3);
    }
    assert_eq!(cube("20, 4, 0"), None);
    assert_near(
        [height("at: [10, 4, 0]; MeshComponent: {Shape: Sphere}").unwrap()],
        [3.0 - 0.5 / 0.5_f32.cos()],
        0.01,
    );
    assert_near([height("at: [0, 4, 0]; PointLightComponent: {}").unwrap()], [2.9], 1e-3);
    assert_near([height("at: [5, 4, 0]; CharacterControllerComponent: {}").unwrap()], [4.0], 0.01);
}

#[test]
fn a_bad_value_is_one_warning_that_names_its_entity() {
    type Edit = fn(&mut Runtime);
    let edits: [(Edit, &str); 9] = [
        (|runtime| body(runtime).velocity.x = f32::NAN, "not finite"),
        (|runtime| body(runtime).mass = Some(-1.0), "mass"),
        (|runtime| component::<Transform>(runtime, 1).scale.y = 0.0, "size is zero"),
        (|runtime| component::<Transform>(runtime, 1).translation.y = 1e30, "over a million"),
        (
            |runtime| component::<BoxColliderComponent>(runtime, 1).half_size.x = -1.0,
            "size is zero or less",
        ),
        (
            |runtime| component::<BoxColliderComponent>(runtime, 1).material.friction = f32::NAN,
            "friction",
        ),
        (
            |runtime| runtime.world_mut().scene.add::<MeshColliderComponent>(EntityId(1), |_| {}),
            "no MeshComponent",
        ),
        (
            |runtime| {
                runtime
                    .world_mut()
                    .scene
                    .add::<JointComponent>(EntityId(1), |joint| joint.axis.y = 0.0)
            },
            "axis is zero",
        ),
        (
            |runtime| {
                runtime.world_mut().scene.add::<ConvexColliderComponent>(EntityId(1), |hull| {
                    hull.points = vec![Vec3::x(), Vec3::y()]
                })
            },
            "one line",
        ),
    ];
    for (edit, cause) in edits {
        let mut runtime = start(&[
            falling("at: [0, 1, 0]", "", "Box"),
            falling("at: [5, 1, 0]", "", "Box"),
            FLOOR.into(),
        ]);
        edit(&mut runtime);
        runtime.run_for(1.0);
        let warnings = runtime.world_mut().scene.take_warnings();
        assert!(
            warnings.len() <= 2
                && warnings.iter().all(|warning| warning.contains("`E1` (entity 1)")),
            "{warnings:?}"
        );
        assert!(warnings.iter().any(|warning| warning.contains(cause)), "{cause}: {warnings:?}");
        assert_near(place(&runtime, 2), [5.0, 0.5, 0.0], 0.01);
    }
}

#[test]
fn a_pile_falls_the_same_way_each_time() {
    let pile = |index: usize| {
        falling(
            &format!("at: [0.{index}, {}, 0.0{index}], Rotation: [0.{index}, 1, 0]", 1 + 2 * index),
            "",
            ["Box", "Sphere", "Capsule"][index % 3],
        )
    };
    let entities: Vec<_> = (0..12).map(pile).chain([FLOOR.into()]).collect();
    let [first, second] = [(); 2].map(|()| {
        let mut runtime = start(&entities);
        runtime.run_for(3.0);
        (1..=12).map(|id| runtime.world().scene.world_transform(EntityId(id))).collect::<Vec<_>>()
    });
    assert!(first == second && first.iter().all(|transform| transform.m24 < 4.0));
}

fn odd_number() -> impl Strategy<Value = f32> {
    prop_oneof![
        6 => -3.0..3.0_f32,
        2 => prop::sample::select(
            &[0.0, 1.0, -1.0, 1e-7, 1e-3, 1e5, -1e6, 1e30, f32::NAN, f32::INFINITY][..]
        ),
    ]
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn no_number_in_any_component_makes_a_step_panic(
        edits in prop::collection::vec((0..1000_usize, odd_number()), 1..12),
    ) {
        let mut runtime = start(&[
            "at: [0, 1, 2]; CharacterControllerComponent: {}, PlayerControlsComponent: {}",
            &format!(
                "{}, JointComponent: {{Other: 3}}",
                falling("at: [0, 1, 0]", "Mass: 1", "Box")
            ),
            &format!("{}, CapsuleColliderComponent: {{}}", falling("at: [1, 1, 0]", "", "Sphere")),
            "at: [0, 1, 0]; Parent: 2, MeshComponent: {Shape: Cone}, ConvexColliderComponent: {}",
            "Scale: [9, 1, 9]; MeshComponent: {Shape: Plane}, MeshColliderComponent: {}, \
             RigidbodyComponent: {BodyType: Kinematic}",
            "; CameraComponent: {}, FollowCameraComponent: {}",
        ]);
        for (which, number) in edits {
            let (scene, entity) = (&mut runtime.world_mut().scene, EntityId(1 + which as u64 % 6));
            let (kinds, mut count) = (scene.kinds(), 0);
            for kind in kinds {
                kind.edit(scene, entity, &mut |_, field| {
                    let numbers = match field {
                        Field::Number(value, _)
                        | Field::Angle(value)
                        | Field::OptionalNumber(Some(value), _) => std::slice::from_mut(value),
                        Field::Numbers(values) => values,
                        Field::Angles(values) => values.as_mut_slice(),
                        _ => &mut [],
                    };
                    for value in numbers {
                        count += 1;
                        *value = if count % 29 == which / 6 % 29 { number } else { *value };
                    }
                });
            }
            runtime.run_for(0.05);
            runtime.world_mut().cast_shape(
                CastShape::Sphere(number),
                [0.0, 5.0, 0.0],
                [0.0, number, 0.0],
                |_, _| true,
            );
        }
    }

    #[test]
    fn a_transform_keeps_the_rotation_of_any_quaternion(
        angles in prop::array::uniform3(-4.0..4.0_f32),
        is_locked: bool,
    ) {
        let wanted = Transform::default().rotation([
            angles[0],
            if is_locked { FRAC_PI_2 } else { angles[1] },
            angles[2],
        ]);
        let mut found = Transform::default();
        found.set_quaternion(&wanted.quaternion());
        prop_assert!((found.matrix() - wanted.matrix()).abs().max() < 2e-4);
    }
}
