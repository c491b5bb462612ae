//! Impulses, rays and touching in scripts.

use rhai::{Array, Dynamic, Engine, Map};

use super::{array, contact, functions};
use crate::runtime::RayHit;
use crate::runtime::scripts::host::{ScriptContext, SharedContext};
use crate::runtime::scripts::values::{Entity, ScriptResult, Vector, number, to_number};
use crate::scene::{CharacterControllerComponent, EntityId, RigidbodyComponent};

/// A slope of up to about 45 degrees is ground.
const GROUND_NORMAL_Y: f32 = 0.7;

pub(super) fn register(engine: &mut Engine, shared: &SharedContext) {
    functions! { engine, shared;
        call "apply_impulse" |context, entity: Entity, impulse: Vector|
            context.apply_impulse(&entity, impulse, None)?;
        call "apply_impulse" |context, entity: Entity, impulse: Vector, point: Vector|
            context.apply_impulse(&entity, impulse, Some(point))?;
        get "mass" |context, entity: &mut Entity| {
            let is_3d = context.has::<RigidbodyComponent>(entity);
            let body = if is_3d { context.id(entity)? } else { context.body(entity)? };
            number(context.world.mass(body).unwrap_or(0.0))
        };
        get "contacts" |context, entity: &mut Entity| {
            let contacts = context.world.touching(context.id(entity)?);
            contacts.iter().map(|each| contact(each, &context.world.scene)).collect::<Array>()
        };
        get "on_ground" |context, entity: &mut Entity| context.is_on_ground(entity)?;
        call "cast_ray" |context, from: Vector, to: Vector| context.cast_ray(from, to, None)?;
        call "cast_ray" |context, from: Vector, to: Vector, layers: Dynamic|
            context.cast_ray(from, to, Some(layers))?;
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
    }
}

/// Takes the name of one layer, or a list of names.
pub(super) fn layer_names(layers: Dynamic) -> ScriptResult<Vec<String>> {
    let all = if layers.is_array() { layers.cast() } else { vec![layers] };
    all.into_iter()
        .map(|name: Dynamic| name.into_string().map_err(|_| "a layer's name is text".into()))
        .collect()
}

pub(super) fn hit(
    RayHit { entity, point, normal, distance }: RayHit<impl Into<Vector>>,
) -> Dynamic {
    Dynamic::from_map(Map::from([
        ("entity".into(), Dynamic::from(Entity(Some(entity)))),
        ("point".into(), Dynamic::from::<Vector>(point.into())),
        ("normal".into(), Dynamic::from::<Vector>(normal.into())),
        ("distance".into(), number(distance)),
    ]))
}

impl ScriptContext {
    fn body(&mut self, entity: &Entity) -> ScriptResult<EntityId> {
        self.read_body(entity)?;
        self.id(entity)
    }

    pub(super) fn apply_impulse(
        &mut self,
        entity: &Entity,
        impulse: Vector,
        point: Option<Vector>,
    ) -> ScriptResult<()> {
        let (body, impulse) = (self.body(entity)?, impulse.numbers.xy());
        match point {
            Some(point) => self.world.apply_impulse_at(body, impulse, point.numbers.xy()),
            None => self.world.apply_impulse(body, impulse),
        }
        Ok(())
    }

    pub(super) fn cast_ray(
        &self,
        from: Vector,
        to: Vector,
        layers: Option<Dynamic>,
    ) -> ScriptResult<Dynamic> {
        let layers = layers.map(layer_names).transpose()?;
        let found = self.world.cast_ray_at(from.numbers.xy(), to.numbers.xy(), |entity| {
            let is_listed =
                |layers: &Vec<String>| layers.contains(&self.world.scene.collision_layer(entity));
            layers.as_ref().is_none_or(is_listed)
        });
        Ok(found.map_or(Dynamic::UNIT, hit))
    }

    fn is_on_ground(&self, entity: &Entity) -> ScriptResult<bool> {
        let id = self.id(entity)?;
        Ok(match self.world.scene.get::<CharacterControllerComponent>(id) {
            Some(character) => character.on_ground(),
            None => {
                self.world.touching(id).iter().any(|contact| contact.normal.y > GROUND_NORMAL_Y)
            }
        })
    }
}
