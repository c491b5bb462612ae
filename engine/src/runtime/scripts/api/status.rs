//! Script access to an entity's switches, its groups and its properties.

use rhai::{Dynamic, Engine};

use super::{array, functions};
use crate::runtime::scripts::host::{ScriptContext, SharedContext};
use crate::runtime::scripts::values::{Entity, ScriptResult, from_field, text};
use crate::scene::{GroupsComponent, PropertiesComponent};

const MAX_GROUPS: usize = 64;

pub(super) fn register(engine: &mut Engine, shared: &SharedContext) {
    functions! { engine, shared;
        get "visible" |context, entity: &mut Entity| {
            context.world.scene.status(context.id(entity)?).visible
        };
        set "visible" |context, entity: &mut Entity, to: bool| {
            let id = context.id(entity)?;
            context.world.scene.set_status(id, |status| status.visible = to);
        };
        get "enabled" |context, entity: &mut Entity| {
            context.world.scene.status(context.id(entity)?).enabled
        };
        set "enabled" |context, entity: &mut Entity, to: bool| {
            let id = context.id(entity)?;
            context.world.scene.set_status(id, |status| status.enabled = to);
        };
        call "find_group" |context, group: &str| array(context.world.scene.find_group(group));
        call "in_group" |context, entity: Entity, group: &str| {
            entity.0.is_some_and(|id| context.world.scene.is_in_group(id, group))
        };
        call "add_to_group" |context, entity: Entity, group: &str| {
            context.add_to_group(&entity, group)?
        };
        call "remove_from_group" |context, entity: Entity, group: &str| {
            let id = context.id(&entity)?;
            context.world.scene.remove_from_group(id, group);
        };
        call "property" |context, entity: Entity, name: &str| {
            context.property(&entity, name)?.unwrap_or_default()
        };
        call "property" |context, entity: Entity, name: &str, otherwise: Dynamic| {
            context.property(&entity, name)?.unwrap_or(otherwise)
        };
        call "child" |context, entity: Entity, tag: &str| {
            let (id, scene) = (context.id(&entity)?, &context.world.scene);
            let is_below = |found: &_| scene.lineage(*found).skip(1).any(|above| above == id);
            Entity(scene.find_all(tag).find(is_below))
        };
    }
}

impl ScriptContext {
    fn add_to_group(&mut self, entity: &Entity, group: &str) -> ScriptResult<()> {
        let id = self.id(entity)?;
        if self.read::<GroupsComponent>(entity).is_ok_and(|groups| groups.names.len() >= MAX_GROUPS)
        {
            return Err(format!("an entity may be in up to {MAX_GROUPS} groups").into());
        }
        self.world.scene.add_to_group(id, text(group)?);
        Ok(())
    }

    fn property(&self, entity: &Entity, name: &str) -> ScriptResult<Option<Dynamic>> {
        let properties = self.world.scene.get::<PropertiesComponent>(self.id(entity)?);
        Ok(properties.and_then(|properties| properties.get(name).map(from_field)))
    }
}
