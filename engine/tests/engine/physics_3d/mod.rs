//! 3D bodies and colliders, against values worked out by hand.

mod faults;
mod joints;
mod queries;
mod tunneling;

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

proptest! {
    #![proptest_config(seeded(80))]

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
