//! Impulses, rays and touching in scripts.

use rhai::{Array, Dynamic, Engine, ImmutableString, Map};

use super::{array, contact, functions};
use crate::runtime::RayHit;
use crate::runtime::scripts::host::{ScriptContext, SharedContext};
use crate::runtime::scripts::values::{Entity, ScriptResult, Vector, number, to_number};
use crate::scene::{
    CharacterControllerComponent, CollisionLayerComponent, EntityId, RigidbodyComponent, Scene,
};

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
        call "cast_ray" |context, from: Vector, to: Vector, filter: Dynamic|
            context.cast_ray(from, to, Some(filter))?;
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
        set "layer" |context, entity: &mut Entity, layer: ImmutableString| {
            let (id, scene) = (context.id(entity)?, &mut context.world.scene);
            let before = scene.read::<CollisionLayerComponent>(id).unwrap_or_default();
            scene.insert(id, CollisionLayerComponent { layer: layer.into(), ..before });
        };
        call "gravity" |context| Vector::from(context.world.scene.settings.gravity);
        call "set_gravity" |context, to: Vector| {
            to.write_to(context.world.scene.settings.gravity.as_mut_slice())?
        };
    }
}

/// A cast's last argument: the only layers that it hits, and entities that it passes through.
#[derive(Default)]
pub(super) struct CastFilter {
    layers: Option<Vec<String>>,
    ignored: Vec<EntityId>,
}

impl CastFilter {
    /// Takes a layer's name, an entity, or a list of those.
    pub fn new(given: Option<Dynamic>) -> ScriptResult<Self> {
        let Some(given) = given else { return Ok(Self::default()) };
        let all: Array = if given.is_array() { given.cast() } else { vec![given] };
        let mut filter = Self { layers: all.is_empty().then(Vec::new), ignored: Vec::new() };
        for item in all {
            match item.try_cast_result::<Entity>().map_err(Dynamic::into_string) {
                Ok(Entity(entity)) => filter.ignored.extend(entity),
                Err(Ok(name)) => filter.layers.get_or_insert_default().push(name),
                Err(Err(_)) => {
                    return Err("a layer's name is text, and what to leave out is an entity".into());
                }
            }
        }
        Ok(filter)
    }

    pub fn can_hit(&self, scene: &Scene, entity: EntityId) -> bool {
        self.layers.as_ref().is_none_or(|layers| layers.contains(&scene.collision_layer(entity)))
            && (self.ignored.is_empty()
                || !scene.lineage(entity).any(|above| self.ignored.contains(&above)))
    }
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
        filter: Option<Dynamic>,
    ) -> ScriptResult<Dynamic> {
        let filter = CastFilter::new(filter)?;
        let can_hit = |entity| filter.can_hit(&self.world.scene, entity);
        let found = self.world.cast_ray_at(from.numbers.xy(), to.numbers.xy(), can_hit);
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
