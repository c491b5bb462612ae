//! Impulses, rays and touching in scripts.

use rhai::{Array, Dynamic, Engine, Map};

use super::{array, contact, functions};
use crate::runtime::RayHit;
use crate::runtime::scripts::host::{ScriptContext, SharedContext};
use crate::runtime::scripts::values::{Entity, ScriptResult, Vector, number, to_number};
use crate::scene::{EntityId, Rigidbody2DComponent};

/// A slope of up to about 45 degrees is ground.
const GROUND_NORMAL_Y: f32 = 0.7;

pub(super) fn register(engine: &mut Engine, shared: &SharedContext) {
    functions! { engine, shared;
        call "apply_impulse" |context, entity: Entity, impulse: Vector| {
            let body = context.body(&entity)?;
            context.world.apply_impulse(body, impulse.numbers.xy());
        };
        call "apply_impulse" |context, entity: Entity, impulse: Vector, point: Vector| {
            let body = context.body(&entity)?;
            context.world.apply_impulse_at(body, impulse.numbers.xy(), point.numbers.xy());
        };
        get "mass" |context, entity: &mut Entity| {
            let body = context.body(entity)?;
            number(context.world.mass(body).unwrap_or(0.0))
        };
        get "contacts" |context, entity: &mut Entity|
            context.world.touching(context.id(entity)?).iter().map(contact).collect::<Array>();
        get "on_ground" |context, entity: &mut Entity| {
            context.world.touching(context.id(entity)?).iter().any(|contact| contact.normal.y > GROUND_NORMAL_Y)
        };
        call "cast_ray" |context, from: Vector, to: Vector, layers: Dynamic| {
            let (layers, world) = (layer_names(layers)?, &context.world);
            let is_on_one = |entity| layers.contains(&world.scene.collision_layer(entity));
            let (from, to) = (from.numbers.xy(), to.numbers.xy());
            world.cast_ray_at(from, to, is_on_one).map_or(Dynamic::UNIT, hit)
        };
        call "overlap_point" |context, point: Vector| {
            array(context.world.overlap_circle(point.numbers.xy(), 0.0))
        };
        call "overlap_circle" |context, center: Vector, radius: Dynamic| {
            array(context.world.overlap_circle(center.numbers.xy(), to_number(&radius)?))
        };
        call "overlap_box" |context, center: Vector, size: Vector| {
            array(context.world.overlap_box(center.numbers.xy(), size.numbers.xy()))
        };
        get "layer" |context, entity: &mut Entity| {
            context.world.scene.collision_layer(context.id(entity)?)
        };
        call "gravity" |context| Vector::from(context.world.scene.settings.gravity);
        call "set_gravity" |context, to: Vector| {
            to.write_to(context.world.scene.settings.gravity.as_mut_slice())?
        };
        call "cast_ray" |context, from: Vector, to: Vector| {
            context.world.cast_ray(from.numbers.xy(), to.numbers.xy()).map_or(Dynamic::UNIT, hit)
        };
    }
}

/// Takes the name of one layer, or a list of names.
fn layer_names(layers: Dynamic) -> ScriptResult<Vec<String>> {
    let all = if layers.is_array() { layers.cast() } else { vec![layers] };
    all.into_iter()
        .map(|name: Dynamic| name.into_string().map_err(|_| "a layer's name is text".into()))
        .collect()
}

fn hit(RayHit { entity, point, normal, distance }: RayHit) -> Dynamic {
    Dynamic::from_map(Map::from([
        ("entity".into(), Dynamic::from(Entity(Some(entity)))),
        ("point".into(), Dynamic::from(Vector::from(point))),
        ("normal".into(), Dynamic::from(Vector::from(normal))),
        ("distance".into(), number(distance)),
    ]))
}

impl ScriptContext {
    fn body(&mut self, entity: &Entity) -> ScriptResult<EntityId> {
        self.read::<Rigidbody2DComponent>(entity)?;
        self.id(entity)
    }
}
