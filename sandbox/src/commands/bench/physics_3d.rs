//! A 3D pile of boxes against rapier alone, and the steps of a whole solid level.

use filbert::prelude::*;
use filbert::runtime::{Game, Runtime, STEP};
use filbert::scene::{BodyType, BoxColliderComponent, RigidbodyComponent};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, Vector};
use serde_json::json;

use super::{median, milliseconds, physics};
use crate::cli::BenchOptions;
use crate::commands::walk::add_walker;
use crate::demos::common::dungeon;
use crate::messages::print;

/// The boxes along each side of a layer.
const SIDE: u32 = 10;

pub fn pile(count: u32, steps: u32, json: bool) -> Result<()> {
    let mut scene = Scene::new();
    let mut rapier = PhysicsWorld { gravity: Vector::new(0.0, -9.8, 0.0), ..PhysicsWorld::new() };
    let parameters = &mut rapier.integration_parameters;
    (parameters.dt, parameters.contact_softness) = (STEP, parameters.static_contact_softness);

    for (middle, size, body_type) in boxes(count) {
        let entity = scene.spawn("Box", Transform::at(middle).scale(size));
        scene.add::<RigidbodyComponent>(entity, |body| body.body_type = body_type);
        scene.insert(entity, BoxColliderComponent::default());

        let body = match body_type {
            BodyType::Static => RigidBodyBuilder::fixed(),
            _ => RigidBodyBuilder::dynamic(),
        };
        let body = rapier.insert_body(body.translation(Vector::from_array(middle.into())));
        let collider = ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0);
        rapier.insert_collider(collider, Some(body));
    }
    physics::compare(("physics-3d", count), scene, || rapier.step(), steps, json)
}

/// The middle and the size of each: a floor, and then layers of boxes laid like bricks.
fn boxes(count: u32) -> impl Iterator<Item = (Vec3, Vec3, BodyType)> {
    let brick = |index: u32| {
        let [x, y, z] =
            [index % SIDE, index / SIDE.pow(2), index / SIDE % SIDE].map(|it| it as f32);
        let shift = 0.5 * (y % 2.0);
        let middle = vec3(1.1 * x + shift, 0.6 + 1.1 * y, 1.1 * z + shift);
        (middle, Vec3::repeat(1.0), BodyType::Dynamic)
    };
    let floor = (vec3(0.0, -0.5, 0.0), vec3(200.0, 1.0, 200.0), BodyType::Static);
    [floor].into_iter().chain((0..count).map(brick))
}

/// Times the steps of a solid level while its player stands, and then while the player walks.
pub fn level(rooms: u32, options: &BenchOptions, json: bool) -> Result<()> {
    let mut scene =
        options.scene.as_ref().map_or_else(|| Ok(dungeon::scene(rooms)), Scene::load)?;
    let solid_ms = milliseconds(|| add_walker(&mut scene));
    let (entities, started) = (scene.entities().count(), std::time::Instant::now());
    let mut runtime = Runtime::new(&Game::new(), scene);
    runtime.step();
    let start_ms = solid_ms + started.elapsed().as_secs_f64() * 1e3;

    let [standing, walking] = [None, Some(Key::KeyW)].map(|key| {
        if let Some(key) = key {
            runtime.schedule(0.0, Event::KeyPressed(key));
        }
        runtime.run_for(1.0);
        median((0..options.frames).map(|_| milliseconds(|| runtime.step())).collect())
    });
    match json {
        true => print(json!({
            "workload": "level-walk",
            "entities": entities,
            "start_ms": start_ms,
            "standing_step_ms": standing,
            "walking_step_ms": walking,
        })),
        false => print(format!(
            "level-walk of {entities} entities: {start_ms:.0} ms to start, {standing:.3} ms a step \
             while standing, {walking:.3} ms while walking"
        )),
    }
}
