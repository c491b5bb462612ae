//! The functions that a script can call: the series' `ScriptGlue`.

mod components;
mod entity;
mod game;
mod input;
#[cfg(feature = "physics")]
mod physics;
#[cfg(feature = "physics3d")]
mod physics_3d;
mod saves;
mod status;
mod tiles;
mod time;
mod ui;
mod vectors;
mod velocity;

use std::ops::Deref;

use rhai::{Dynamic, Engine, Map};

use super::host::{ScriptContext, SharedContext};
use super::values::{Entity, ScriptResult, Vector};
use crate::runtime::Contact;
use crate::scene::{Component, EntityId, Has3DPhysics, Scene};

/// Registers each closure with Rhai under its name. A closure's first parameter is the
/// [`ScriptContext`], which scripts do not see. `get` and `set` define properties of an entity.
macro_rules! functions {
    ($engine:ident, $shared:ident; $($how:ident $name:literal |$context:pat_param $(, $parameter:ident: $type:ty)*| $body:expr;)*) => {$({
        let shared = $shared.clone();
        let function = move |$($parameter: $type),*| -> $crate::runtime::scripts::values::ScriptResult<_> {
            let $context = &mut *shared.borrow_mut();
            let result = $body;
            Ok(result)
        };
        functions!(@$how $engine, $name, function);
    })*};
    (@call $engine:ident, $name:literal, $function:ident) => { $engine.register_fn($name, $function) };
    (@get $engine:ident, $name:literal, $function:ident) => { $engine.register_get($name, $function) };
    (@set $engine:ident, $name:literal, $function:ident) => { $engine.register_fn(concat!("set$", $name), $function) };
}
use functions;

pub(super) fn register(engine: &mut Engine, shared: &SharedContext) {
    vectors::register(engine);
    entity::register(engine, shared);
    components::register(engine, shared);
    input::register(engine, shared);
    game::register(engine, shared);
    saves::register(engine, shared);
    status::register(engine, shared);
    tiles::register(engine, shared);
    time::register(engine, shared);
    ui::register(engine, shared);
    velocity::register(engine, shared);
    #[cfg(feature = "physics")]
    physics::register(engine, shared);
    #[cfg(feature = "physics3d")]
    physics_3d::register(engine, shared);
}

pub(super) fn contact(contact: &Contact, scene: &Scene) -> Dynamic {
    let is_3d =
        scene.lineage(contact.entity).any(|above| scene.entities.has::<Has3DPhysics>(above));
    let normal = if is_3d { Vector::from(contact.normal_3d) } else { Vector::from(contact.normal) };
    let entity = |id| Dynamic::from(Entity(Some(id)));
    Dynamic::from_map(Map::from([
        ("other".into(), entity(contact.other_body)),
        ("collider".into(), entity(contact.entity)),
        ("other_collider".into(), entity(contact.other)),
        ("normal".into(), Dynamic::from(normal)),
        ("sensor".into(), contact.is_sensor.into()),
    ]))
}

fn array(entities: impl IntoIterator<Item = EntityId>) -> rhai::Array {
    entities.into_iter().map(|id| Dynamic::from(Entity(Some(id)))).collect()
}

fn to_integer<T: TryFrom<i64>>(value: i64) -> ScriptResult<T> {
    T::try_from(value)
        .map_err(|_| format!("{value} is negative, or too large for this argument").into())
}

impl ScriptContext {
    fn id(&self, entity: &Entity) -> ScriptResult<EntityId> {
        let id = entity.0.filter(|id| self.world.scene.contains(*id));
        id.ok_or_else(|| {
            "there is no such entity, or it has been destroyed: check `.exists` first".into()
        })
    }

    fn read<C: Component>(
        &self,
        entity: &Entity,
    ) -> ScriptResult<impl Deref<Target = C> + use<'_, C>> {
        let (id, scene) = (self.id(entity)?, &self.world.scene);
        scene.get::<C>(id).ok_or_else(|| format!("`{}` has no {}", scene.tag(id), C::KEY).into())
    }

    fn write<C: Component>(&mut self, entity: &Entity) -> ScriptResult<&mut C> {
        let id = self.read::<C>(entity).and(self.id(entity))?;
        self.world.scene.write(id).map_err(|error| error.to_string().into())
    }
}
