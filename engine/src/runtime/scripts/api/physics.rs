//! Impulses, rays and touching in scripts.

use rhai::{Array, Dynamic, Engine, Map};

use super::{contact, functions};
use crate::runtime::RayHit;
use crate::runtime::scripts::host::{ScriptContext, SharedContext};
use crate::runtime::scripts::values::{Entity, ScriptResult, Vector, number};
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
        call "cast_ray" |context, from: Vector, to: Vector| {
            context.world.cast_ray(from.numbers.xy(), to.numbers.xy()).map_or(Dynamic::UNIT, hit)
        };
    }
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
