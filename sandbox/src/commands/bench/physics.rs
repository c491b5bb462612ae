//! A pile of boxes, stepped in turn by a `Runtime` and by rapier alone with the same settings.

use filbert::prelude::*;
use filbert::runtime::{Game, Runtime, STEP};
use filbert::scene::{BodyType, BoxCollider2DComponent, Rigidbody2DComponent};
use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, Vector};
use serde_json::json;

use super::{median, milliseconds};
use crate::messages::print;

const COLUMNS: u32 = 50;
/// By then all the boxes have landed, and none is asleep yet.
const WARM_UP_STEPS: u32 = 60;

pub fn run(count: u32, steps: u32, json: bool) -> Result<()> {
    let mut rapier = rapier_alone(count);
    compare(("physics", count), scene(count), || rapier.step(), steps, json)
}

pub fn compare(
    (name, count): (&str, u32),
    scene: Scene,
    mut step_rapier: impl FnMut(),
    steps: u32,
    json: bool,
) -> Result<()> {
    let mut runtime = Runtime::new(&Game::new(), scene);
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..WARM_UP_STEPS + steps {
        ours.push(milliseconds(|| runtime.step()));
        theirs.push(milliseconds(&mut step_rapier));
    }
    let [ours, theirs] = [ours, theirs].map(|times| median(times[WARM_UP_STEPS as usize..].into()));
    let ratio = ours / theirs;
    match json {
        true => print(json!({
            "workload": name,
            "count": count,
            "step_ms": ours,
            "rapier_step_ms": theirs,
            "ratio": ratio,
        })),
        false => print(format!(
            "{name} x {count}: {ours:.3} ms a step, {ratio:.2} times rapier's {theirs:.3} ms"
        )),
    }
}

/// The middle and the size of each: a floor, two walls, and then boxes laid like bricks.
fn boxes(count: u32) -> impl Iterator<Item = (Vec2, Vec2, BodyType)> {
    let bin =
        [([0.0, -0.5], [60.0, 1.0]), ([-29.0, 50.0], [1.0, 100.0]), ([29.0, 50.0], [1.0, 100.0])];
    let brick = |index: u32| {
        let (column, row) = ((index % COLUMNS) as f32, (index / COLUMNS) as f32);
        let middle = vec2(1.1 * column - 27.2 + 0.5 * (row % 2.0), 0.6 + 1.1 * row);
        (middle, vec2(1.0, 1.0), BodyType::Dynamic)
    };
    let bin = bin.map(|(middle, size)| (middle.into(), size.into(), BodyType::Static));
    bin.into_iter().chain((0..count).map(brick))
}

fn scene(count: u32) -> Scene {
    let mut scene = Scene::new();
    for (middle, size, body_type) in boxes(count) {
        let entity = scene.spawn("Box", Transform::at(middle.push(0.0)).scale(size.push(1.0)));
        scene.add::<Rigidbody2DComponent>(entity, |body| body.body_type = body_type);
        scene.insert(entity, BoxCollider2DComponent::default());
    }
    scene
}

fn rapier_alone(count: u32) -> PhysicsWorld {
    let mut world = PhysicsWorld { gravity: Vector::new(0.0, -9.8), ..PhysicsWorld::new() };
    let parameters = &mut world.integration_parameters;
    parameters.dt = STEP;
    parameters.num_solver_iterations = 1;
    parameters.num_internal_pgs_iterations = 6;
    parameters.num_internal_stabilization_iterations = 2;
    parameters.friction_in_bias_pass = true;
    parameters.contact_softness.natural_frequency *= 0.6;
    parameters.static_contact_softness.natural_frequency *= 0.6;
    for (middle, size, body_type) in boxes(count) {
        let body = match body_type {
            BodyType::Static => RigidBodyBuilder::fixed(),
            _ => RigidBodyBuilder::dynamic(),
        };
        let body = world.insert_body(body.translation(Vector::new(middle.x, middle.y)));
        let collider = ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0).contact_skin(0.007);
        world.insert_collider(collider, Some(body));
    }
    world
}
