//! Fast, small and thin bodies, which must not pass through anything.

use super::*;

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
