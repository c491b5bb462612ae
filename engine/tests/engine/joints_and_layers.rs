//! Joints, collision layers, damping, one-way platforms, polygons and overlap queries.

use filbert::prelude::*;
use filbert::runtime::{Game, Runtime};
use filbert::scene::Rigidbody2DComponent;

use crate::support::*;

const BALL: &str = "Rigidbody2DComponent: {BodyType: Dynamic}, CircleCollider2DComponent: {}";
const FLOOR: &str = "Rigidbody2DComponent: {}, BoxCollider2DComponent: {Size: [20, 0.5]}";

/// Starts a scene with an entity for each place and its components. Ids count from 1.
fn start(gravity: f32, entities: &[([f32; 2], &str)]) -> Runtime {
    let mut text = format!("Scene: S\nSettings: {{Gravity: [0, -{gravity}]}}\nEntities:\n");
    for (([x, y], components), id) in entities.iter().zip(1..) {
        let transform = format!("TransformComponent: {{Translation: [{x}, {y}, 0]}}");
        text += &format!("  - {{Entity: {id}, {transform}, {components}}}\n");
    }
    let mut scene = Scene::load(Folder::new().write("a.hazel", text)).unwrap();
    assert_eq!(scene.take_warnings(), [""; 0]);
    Runtime::new(&Game::new(), scene)
}

fn place(runtime: &Runtime, id: u64) -> Vec2 {
    runtime.world().scene.pose_2d(EntityId(id)).0
}

fn body(runtime: &mut Runtime) -> &mut Rigidbody2DComponent {
    runtime.world_mut().scene.get_mut(EntityId(1)).unwrap()
}

/// Where a ball of radius 0.5 that is joined to the world is after some time.
fn joined(at: [f32; 2], keys: &str, seconds: f32) -> Vec2 {
    let mut runtime = start(10.0, &[(at, &format!("{BALL}, Joint2DComponent: {{{keys}}}"))]);
    runtime.run_for(seconds);
    place(&runtime, 1)
}

#[test]
fn each_joint_lets_its_body_move_only_as_it_should() {
    // A quarter of the period of a pendulum that starts level is 1.854 times the root of I / mgd.
    let quarter = 1.854 * ((4.0 + 0.125) / 20.0_f32).sqrt();
    assert_near(joined([2.0, 0.0], "Anchor: [-2, 0]", quarter), [0.0, -2.0], 0.15);
    let stopped = joined([2.0, 0.0], "Anchor: [-2, 0], Limits: [-0.5, 0.5]", 3.0);
    assert_near(stopped, [2.0 * 0.5_f32.cos(), -2.0 * 0.5_f32.sin()], 0.03);
    assert_near(joined([2.0, 0.0], "JointType: Weld, Anchor: [-2, 0]", 1.0), [2.0, 0.0], 0.02);
    let motor = "JointType: Slider, MotorSpeed: 2, MotorForce: 1000";
    assert_near(joined([0.0, 0.0], motor, 1.0), [2.0, 0.0], 0.06);
    assert_near(
        joined([0.0, -1.0], "JointType: Rope, OtherAnchor: [0, 1], Length: 3", 2.0),
        [0.0, -3.0],
        0.02,
    );
    assert_near(
        [joined([3.0, 4.0], "JointType: Distance, OtherAnchor: [-3, -4]", 0.5).norm()],
        [5.0],
        0.02,
    );
    // The ball's mass is a quarter of pi, and the spring stretches by its weight over 10.
    let spring = joined(
        [0.0, -1.0],
        "JointType: Spring, OtherAnchor: [0, 1], Stiffness: 10, Damping: 5",
        5.0,
    );
    assert_near(spring, [0.0, -1.0 - std::f32::consts::FRAC_PI_4], 0.02);
}

#[test]
fn damping_slows_a_body_exponentially_where_there_is_no_gravity() {
    let mut runtime = start(0.0, &[([0.0, 0.0], &BALL.replace("mic", "mic, LinearDamping: 1"))]);
    body(&mut runtime).velocity = vec2(4.0, 0.0);
    runtime.run_for(1.0);
    assert_near(body(&mut runtime).velocity, [4.0 / std::f32::consts::E, 0.0], 0.02);
}

#[test]
fn bodies_pass_if_either_ignores_the_others_layer() {
    let on = |shape, layer| format!("{shape}, CollisionLayerComponent: {{{layer}}}");
    let mut runtime = start(
        10.0,
        &[
            ([0.0, 0.0], &on(FLOOR, "Layer: Floor, Ignores: [Ghost]")),
            ([-3.0, 2.0], &on(BALL, "Layer: Ghost")),
            ([0.0, 2.0], &on(BALL, "Layer: Mole, Ignores: [Floor]")),
            ([3.0, 2.0], BALL),
        ],
    );
    runtime.run_for(2.0);
    assert_near([2, 3, 4].map(|id| place(&runtime, id).y), [-18.17, -18.17, 1.0], 0.03);
}

#[test]
fn a_one_way_platform_lets_a_ball_up_and_then_holds_it() {
    let platform = FLOOR.replace("Size", "OneWay: true, Size");
    let mut runtime = start(10.0, &[([0.0, -2.0], BALL), ([0.0, 0.0], &platform)]);
    body(&mut runtime).velocity = vec2(0.0, 10.0);
    runtime.run_for(3.0);
    assert_near(place(&runtime, 1), [0.0, 1.0], 0.03);
}

#[test]
fn a_one_way_platform_holds_what_falls_from_any_height() {
    let platform = FLOOR.replace("Size", "OneWay: true, Size");
    for shape in [BALL, &BALL.replace("Circle", "Box")] {
        for height in (0..60).map(|step| 1.5 + 0.01 * (step * step) as f32) {
            let mut runtime = start(10.0, &[([0.0, height], shape), ([0.0, 0.0], &platform)]);
            runtime.run_for(3.5);
            assert_near([height, place(&runtime, 1).y], [height, 1.0], 0.03);
        }
    }
}

#[test]
fn a_mirrored_hinge_has_mirrored_limits() {
    let door = format!("{BALL}, Joint2DComponent: {{Anchor: [-2, 0], Limits: [-0.5, 0]}}");
    let mut scene = start(10.0, &[([0.0, 0.0], &door)]).world().scene.copy();
    scene.get_mut::<Transform>(EntityId(1)).unwrap().scale.x = -1.0;
    let mut runtime = Runtime::new(&Game::new(), scene);
    runtime.run_for(3.0);
    assert_near([place(&runtime, 1).y], [-2.0 * 0.5_f32.sin()], 0.03);
}

#[test]
fn a_concave_polygon_holds_a_ball_in_its_notch_and_queries_see_its_true_shape() {
    let cup = "Rigidbody2DComponent: {}, PolygonCollider2DComponent: \
               {Points: [[-2, -1], [2, -1], [2, 2], [0, 0], [-2, 2]]}";
    let mut runtime = start(10.0, &[([0.0, 3.0], BALL), ([0.0, 0.0], cup)]);
    runtime.run_for(3.0);
    assert_near(place(&runtime, 1), [0.0, 0.5 * 2_f32.sqrt()], 0.03);

    let world = runtime.world();
    assert_eq!(world.overlap_circle([0.0, 1.8], 0.3), []);
    assert_eq!(world.overlap_circle([0.0, 1.8], 0.7), [EntityId(1)]);
    assert_eq!(world.overlap_box([0.0, -0.5], [9.0, 0.5]), [EntityId(2)]);
}

#[test]
fn a_disabled_body_neither_moves_nor_holds_another() {
    let mut runtime = start(10.0, &[([0.0, 1.0], BALL), ([0.0, 0.0], FLOOR), ([5.0, 5.0], BALL)]);
    for id in [2, 3] {
        runtime.world_mut().scene.set_status(EntityId(id), |status| status.enabled = false);
    }
    runtime.run_for(1.0);
    assert_near([1, 3].map(|id| place(&runtime, id).y), [1.0 - 5.083, 5.0], 0.01);
}

#[test]
fn a_joints_limits_stay_where_they_were_while_its_body_is_disabled() {
    let lift = "Joint2DComponent: {JointType: Slider, Axis: [0, 1], Limits: [-2, 0]}";
    let mut runtime = start(10.0, &[([0.0, 0.0], &format!("{BALL}, {lift}"))]);
    for is_on in [true, false, true] {
        runtime.world_mut().scene.set_status(EntityId(1), |status| status.enabled = is_on);
        runtime.run_for(1.0);
    }
    assert_near(place(&runtime, 1), [0.0, -2.0], 0.02);
}
