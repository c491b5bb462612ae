//! Bodies and colliders, against mechanics and against what Box2D does.

use filbert::prelude::*;
use filbert::runtime::{Game, Runtime, STEP, World};
use filbert::scene::Rigidbody2DComponent;

use crate::support::*;

const G: f32 = 9.8;
const GROUND: &str = "Static Box 0 -0.5 60 1 0";

/// Starts a scene with one body for each line. A line has the body's type, its collider, its x, y,
/// width, height and angle, and then any keys of the collider. Ids count from 1.
fn start(bodies: &[&str]) -> Runtime {
    let entities = bodies.iter().zip(1..).map(|(line, id)| {
        let words: Vec<&str> = line.splitn(8, ' ').chain([""]).collect();
        let [kind, shape, x, y, width, height, angle, keys, ..] = words[..] else { panic!("{line}") };
        format!(
            "{{Entity: {id}, Rigidbody2DComponent: {{BodyType: {kind}}}, {shape}Collider2DComponent: {{{keys}}}, \
             TransformComponent: {{Translation: [{x}, {y}, 0], Scale: [{width}, {height}, 1], Rotation: [0, 0, {angle}]}}}}"
        )
    });
    start_entities(&entities.collect::<Vec<_>>().join(", "))
}

fn start_entities(entities: &str) -> Runtime {
    let folder = Folder::new();
    let path = folder.write("a.hazel", format!("Scene: S\nEntities: [{entities}]"));
    Runtime::new(&Game::new(), Scene::load(path).unwrap())
}

fn after(bodies: &[&str], seconds: f32) -> Runtime {
    let mut runtime = start(bodies);
    runtime.run_for(seconds);
    runtime
}

fn place(runtime: &Runtime, id: u64) -> Vec2 {
    runtime.world().scene.pose_2d(EntityId(id)).0
}

#[track_caller]
fn assert_near(found: Vec2, expected: [f32; 2], tolerance: f32) {
    assert!((found - Vec2::from(expected)).norm() < tolerance, "{found:?} is not {expected:?}");
}

/// How far a steady acceleration takes a body when each step adds to the speed and then moves.
fn distance(acceleration: f32, seconds: f32) -> f32 {
    0.5 * acceleration * seconds * (seconds + STEP)
}

#[test]
fn a_body_falls_even_with_no_density() {
    let runtime = after(&["Dynamic Box 0 0 1 1 0", "Dynamic Circle 5 0 1 1 0 Density: 0"], 2.0);
    assert_near(place(&runtime, 1), [0.0, -distance(G, 2.0)], 0.002);
    assert_near(place(&runtime, 2), [5.0, -distance(G, 2.0)], 0.002);
}

#[test]
fn sizes_are_scaled_and_offsets_are_not() {
    let bodies = [
        GROUND,
        "Dynamic Box -5 3 2 4 0 Size: [0.5, 0.25]",
        "Dynamic Circle 0 3 3 1 0 Radius: 0.25",
        "Dynamic Box 5 3 2 2 0 Offset: [0, 0.4]",
    ];
    let runtime = after(&bodies, 2.0);
    for (id, rest) in [(2, [-5.0, 1.0]), (3, [0.0, 0.75]), (4, [5.0, 0.6])] {
        assert_near(place(&runtime, id), rest, 0.025);
    }
}

#[test]
fn a_box_slides_by_the_geometric_mean_of_the_frictions_and_a_disc_rolls() {
    let (sin, cos) = 0.5_f32.sin_cos();
    let (slope, start) = ("Static Box 0 0 60 1 0.5 Friction: 0.9", vec2(-sin, cos) * 1.012);
    let sliding = format!("Dynamic Box {} {} 1 1 0.5 Friction: 0.1", start.x, start.y);
    let rolling = format!("Dynamic Circle {} {} 1 1 0", start.x, start.y);
    for (body, acceleration) in [(sliding, G * (sin - 0.3 * cos)), (rolling, G * sin * 2.0 / 3.0)] {
        let end = start - vec2(cos, sin) * distance(acceleration, 2.0);
        assert_near(place(&after(&[slope, &body], 2.0), 2), end.into(), 0.05);
    }
}

/// The expected positions are Box2D 2.3's after two seconds, with the series' step and iterations.
#[test]
fn bounces_and_stacks_end_where_box2d_has_them() {
    let cases: [(&[&str], [f32; 2]); 6] = [
        (&[GROUND, "Dynamic Circle 0 3 1 1 0 Restitution: 0.8"], [0.0, 1.047]),
        (&["Static Box 0 -0.5 60 1 0 Restitution: 1", "Dynamic Circle 0 2.5 1 1 0"], [0.0, 1.150]),
        // The box must not start to spin.
        (&[GROUND, "Dynamic Box 0 4 1 1 0 Restitution: 0.6"], [0.0, 0.851]),
        // The ball is fast for its size.
        (&[GROUND, "Dynamic Circle 0 4 0.3 0.3 0 Restitution: 0.8"], [0.0, 1.719]),
        // The box is asleep by then.
        (
            &[GROUND, "Dynamic Box 0 0.5 3 1 0", "Dynamic Circle 0 4 1 1 0 Restitution: 0.7"],
            [0.0, 2.035],
        ),
        (
            &[
                GROUND,
                "Dynamic Box 0 0.55 1 1 0",
                "Dynamic Box 0 1.65 1 1 0",
                "Dynamic Box 0 2.75 1 1 0",
            ],
            [0.0, 2.542],
        ),
    ];
    for (bodies, expected) in cases {
        assert_near(place(&after(bodies, 2.0), bodies.len() as u64), expected, 0.1);
    }
}

#[test]
fn nothing_bounces_below_the_threshold() {
    // The ball lands at 4.4 units a second, after 0.45 s.
    let height = |threshold| {
        let keys = format!("Restitution: 1, RestitutionThreshold: {threshold}");
        let [ground, ball] =
            [GROUND, "Dynamic Circle 0 1.5 1 1 0"].map(|body| format!("{body} {keys}"));
        place(&after(&[&ground, &ball], 0.9), 2)
    };
    assert_near(height(4), [0.0, 1.5], 0.1);
    assert_near(height(5), [0.0, 0.5], 0.02);
}

#[test]
fn a_sensor_reports_what_passes_and_the_ground_what_lands() {
    let mut runtime =
        start(&[GROUND, "Static Box 0 3 1 1 0 Sensor: true", "Dynamic Circle 0 5 1 1 0"]);
    let mut seen = Vec::new();
    for _ in 0..120 {
        runtime.step();
        let of_ball =
            runtime.world().contacts().iter().filter(|contact| contact.entity == EntityId(3));
        seen.extend(of_ball.map(|contact| {
            (contact.other.0, contact.began, contact.is_sensor, contact.normal.y.round())
        }));
    }
    assert_eq!(seen, [(2, true, true, 0.0), (2, false, true, 0.0), (1, true, false, 1.0)]);
    assert_eq!(runtime.world().touching(EntityId(3)).len(), 1);
}

#[test]
fn an_impulse_is_divided_by_the_mass_and_a_ray_finds_the_first_surface() {
    let mut runtime = start(&[GROUND, "Dynamic Box 0 5 2 3 0 Density: 0.5"]);
    let world = runtime.world_mut();
    world.apply_impulse(EntityId(2), [6.0, 0.0]);
    assert_near(
        world.scene.get::<Rigidbody2DComponent>(EntityId(2)).unwrap().velocity,
        [2.0, 0.0],
        1e-4,
    );

    let hits = [10.0, 5.0].map(|y| world.cast_ray([0.0, y], [0.0, -5.0]).unwrap());
    assert_eq!(hits.map(|hit| (hit.entity.0, hit.normal)), [(2, Vec2::y()), (1, Vec2::y())]);
    assert_near(hits[0].point, [0.0, 6.5], 1e-4);
    assert_eq!(world.cast_ray([9.0, 9.0], [9.0, 1.0]), None);
}

#[test]
fn a_body_under_a_turned_and_scaled_parent_falls_straight_down_and_a_child_collides_for_it() {
    let mut runtime = start_entities(
        "{Entity: 1, Rigidbody2DComponent: {}, BoxCollider2DComponent: {Size: [30, 1]}, TransformComponent: {Translation: [0, -1, 0]}}, \
         {Entity: 2, TransformComponent: {Translation: [4, 2, 0], Rotation: [0, 0, 1.5707964], Scale: [2, 2, 2]}}, \
         {Entity: 3, Parent: 2, TransformComponent: {Translation: [1, 0, 0]}, Rigidbody2DComponent: {BodyType: Dynamic}}, \
         {Entity: 4, Parent: 3, BoxCollider2DComponent: {}}",
    );
    runtime.run_for(2.0);
    assert_near(place(&runtime, 3), [4.0, 1.0], 0.025);
}

#[test]
fn a_platform_that_is_moved_by_its_transform_carries_what_stands_on_it() {
    let mut runtime =
        start(&["Kinematic Box 0 -0.5 6 1 0 Friction: 1", "Dynamic Box 0 0.51 1 1 0 Friction: 1"]);
    for _ in 0..120 {
        runtime.world_mut().scene.get_mut::<Transform>(EntityId(1)).unwrap().translation.x += STEP;
        runtime.step();
    }

    assert_near(place(&runtime, 1), [2.0, -0.5], 0.01);
    assert_near(place(&runtime, 2), [2.0, 0.51], 0.1);
}

#[test]
fn a_size_that_is_zero_or_not_finite_is_one_warning_and_the_rest_plays() {
    for broken in [
        "Dynamic Box 9 9 0 1 0",
        "Dynamic Circle 9 9 1 1 0 Radius: 0",
        "Dynamic Box 9 9 1e30 1 0 Size: [1e30, 1]",
    ] {
        let mut runtime = after(&[GROUND, broken, "Dynamic Box 0 2 1 1 0"], 1.5);
        assert_near(place(&runtime, 3), [0.0, 0.5], 0.025);
        let warnings = runtime.world_mut().scene.take_warnings();
        assert!(matches!(&warnings[..], [only] if only.contains("size")), "{warnings:?}");
    }
}

#[test]
fn a_tumbling_heap_ends_alike_every_time() {
    let heap = (0..20_u8).map(|n| {
        format!("Dynamic Box {} {} 1 1 {n} Restitution: 0.3", f32::from(n % 3) * 0.4, 2 * n + 1)
    });
    let heap: Vec<String> = heap.chain([GROUND.into()]).collect();
    let run = || {
        after(&heap.iter().map(String::as_str).collect::<Vec<_>>(), 3.0)
            .world()
            .scene
            .to_yaml("a.hazel")
    };
    assert_eq!(run(), run());
}

#[test]
fn nothing_catches_on_the_joints_of_a_row_of_boxes() {
    let floor = (-2..30).map(|x| format!("Static Box {x} -0.5 1 1 0 Friction: 0"));
    for shape in ["Box", "Circle"] {
        let slider = format!("Dynamic {shape} 0 0.5 1 1 0 Friction: 0");
        let bodies: Vec<String> = [slider].into_iter().chain(floor.clone()).collect();
        let mut runtime = after(&bodies.iter().map(String::as_str).collect::<Vec<_>>(), 0.2);
        set_velocity(&mut runtime, 1, [8.0, 0.0]);
        runtime.run_for(2.0);
        assert_near(place(&runtime, 1), [16.0, 0.5], 0.03);
    }
}

#[test]
fn a_step_in_a_floor_still_stops_a_box() {
    let mut runtime =
        after(&["Dynamic Box 0 0.5 1 1 0 Friction: 0", GROUND, "Static Box 5 -0.3 2 1 0"], 0.2);
    set_velocity(&mut runtime, 1, [3.0, 0.0]);
    runtime.run_for(1.2);
    assert_near(place(&runtime, 1), [3.5, 0.5], 0.1);
}

fn set_velocity(runtime: &mut Runtime, id: u64, velocity: [f32; 2]) {
    let body = runtime.world_mut().scene.get_mut::<Rigidbody2DComponent>(EntityId(id));
    body.unwrap().velocity = velocity.into();
}

#[test]
fn a_fast_body_passes_through_no_kind_of_body_and_is_noticed_by_a_sensor() {
    for (kind, speed) in
        [("Static", 0.0), ("Kinematic", 0.0), ("Dynamic", 0.0), ("Dynamic", -150.0)]
    {
        let wall = format!("{kind} Box 0 0 0.1 8 0");
        let mut runtime = start(&["Dynamic Circle -9.3 0 0.2 0.2 0", &wall]);
        set_velocity(&mut runtime, 1, [200.0, 0.0]);
        set_velocity(&mut runtime, 2, [speed, 0.0]);
        runtime.run_for(0.2);
        assert!(place(&runtime, 1).x < place(&runtime, 2).x, "{kind} at {speed}");
    }

    let mut runtime =
        start(&["Dynamic Circle -9.3 0 0.2 0.2 0", "Static Box 0 0 0.1 8 0 Sensor: true"]);
    set_velocity(&mut runtime, 1, [200.0, 0.0]);
    let mut began = Vec::new();
    for _ in 0..12 {
        runtime.step();
        let contacts = runtime.world().contacts().iter();
        began.extend(contacts.filter(|contact| contact.entity.0 == 1).map(|contact| contact.began));
    }
    assert_eq!(began, [true, false]);
    assert!((place(&runtime, 1).x - 30.7).abs() < 0.01);
}

#[test]
fn a_kinematic_child_goes_where_its_parent_body_goes() {
    let mut runtime = start_entities(
        "{Entity: 1, Rigidbody2DComponent: {BodyType: Dynamic, Velocity: [3, 0]}, CircleCollider2DComponent: {}}, \
         {Entity: 2, Parent: 1, TransformComponent: {Translation: [2, 0, 0]}, \
          Rigidbody2DComponent: {BodyType: Kinematic}, BoxCollider2DComponent: {Sensor: true}}",
    );
    runtime.run_for(1.0);
    assert_near(place(&runtime, 2), [5.0, -distance(G, 1.0)], 0.01);
}

#[test]
fn a_ray_sees_what_was_spawned_moved_or_destroyed_since_the_last_step() {
    let mut runtime = after(&["Static Box 9 0 1 1 0"], 0.1);
    let world = runtime.world_mut();
    let distance =
        |world: &mut World| world.cast_ray([0.0, 0.0], [20.0, 0.0]).map(|hit| hit.point.x);
    world.teleport(EntityId(1), [6.0, 0.0, 0.0]);
    assert_eq!(distance(world), Some(5.5));
    let copy = world.scene.duplicate(EntityId(1)).unwrap();
    world.teleport(copy, [3.0, 0.0, 0.0]);
    assert_eq!(distance(world), Some(2.5));
    world.scene.despawn(copy);
    assert_eq!(distance(world), Some(5.5));
}

#[test]
fn what_a_bullet_knocks_away_passes_through_nothing_either() {
    for speed in [40.0, 60.0] {
        let [first, second] = ["Dynamic Box 0 0 0.2 1 0", "Dynamic Box 0.5 0 0.2 1 0"];
        let mut runtime = start(&["Dynamic Circle -5.5 0 0.2 0.2 0 Density: 50", first, second]);
        set_velocity(&mut runtime, 1, [speed, 0.0]);
        runtime.run_for(0.3);
        let places = [1, 2, 3].map(|id| place(&runtime, id).x);
        assert!(places.is_sorted() && places[0] > 0.5, "{places:?} at {speed}");
    }
}

#[test]
fn a_fast_flipper_throws_a_ball_and_does_not_pass_it() {
    for spin in [10.0, 12.0, 15.0, 30.0] {
        let mut runtime =
            start(&["Kinematic Box 0 0 6 0.2 0", "Dynamic Circle 1.73 2.07 0.3 0.3 0"]);
        let flipper = runtime.world_mut().scene.get_mut::<Rigidbody2DComponent>(EntityId(1));
        flipper.unwrap().angular_velocity = spin;
        runtime.run_for(1.5 / spin);
        let ball = runtime.world().scene.get::<Rigidbody2DComponent>(EntityId(2)).unwrap().velocity;
        // The flipper's own speed there is 2.7 times its spin.
        assert!(ball.norm() > 2.0 * spin && ball.x < 0.0, "{ball:?} at {spin}");
    }
}

#[test]
fn a_kinematic_body_keeps_the_transform_that_it_is_given_however_far_off() {
    let mut runtime = start(&["Kinematic Box 0 0 4 1 0"]);
    for transform in
        [Transform::default().rotation([0.0, 0.0, 2.5]), Transform::at([500.0, 0.0, 0.0])]
    {
        runtime.world_mut().scene.insert(EntityId(1), transform);
        runtime.step();
        assert_eq!(runtime.world().scene.read(EntityId(1)), Ok(transform));
    }
    assert_eq!(runtime.world().cast_ray([490.0, 0.0], [510.0, 0.0]).unwrap().point.x, 499.5);
}

#[test]
fn a_body_can_be_removed_before_the_first_step() {
    let mut runtime = start(&["Dynamic Box 0 0 1 1 0", "Dynamic Box 5 0 1 1 0"]);
    runtime.world_mut().scene.despawn(EntityId(1));
    runtime.run_for(1.0);
    assert_near(place(&runtime, 2), [5.0, -distance(G, 1.0)], 0.002);
}

#[test]
fn contacts_go_on_after_a_collider_is_made_twice_in_one_step() {
    let (mut runtime, mut heard) = (after(&[GROUND, "Dynamic Box 0 0.5 1 1 0"], 0.5), Vec::new());
    let world = runtime.world_mut();
    for width in [1.1, 1.2] {
        world.scene.write::<Transform>(EntityId(2)).unwrap().scale.x = width;
        world.apply_impulse(EntityId(2), [0.0, 2.0]);
    }
    for _ in 0..90 {
        runtime.step();
        heard.extend(runtime.world().contacts().first().map(|contact| contact.began));
    }
    assert_eq!(heard, [false, true]);
}

#[test]
fn a_sleeping_body_wakes_when_its_gravity_changes_or_a_wall_lands_on_it() {
    let bodies =
        [GROUND, "Dynamic Box 0 0.5 1 1 0", "Dynamic Box 9 0.5 1 1 0", "Static Box 20 1 1 2 0"];
    let mut runtime = after(&bodies, 5.0);
    let world = runtime.world_mut();
    world.scene.write::<Rigidbody2DComponent>(EntityId(2)).unwrap().gravity_scale = Some(-1.0);
    world.teleport(EntityId(4), [8.3, 1.0, 0.0]);
    runtime.run_for(1.0);
    assert_near(place(&runtime, 2), [0.0, 0.5 + distance(G, 1.0)], 0.05);
    assert_near(place(&runtime, 3), [9.3, 0.5], 0.05);
}

#[test]
fn a_body_falls_under_a_parent_that_has_no_depth() {
    let mut runtime = start_entities(
        "{Entity: 1, TransformComponent: {Scale: [1, 1, 0]}}, {Entity: 2, Parent: 1, Rigidbody2DComponent: {BodyType: Dynamic}}",
    );
    runtime.run_for(1.0);
    assert_near(place(&runtime, 2), [0.0, -distance(G, 1.0)], 0.002);
}
