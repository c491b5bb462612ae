//! 3D joints.

use super::*;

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
