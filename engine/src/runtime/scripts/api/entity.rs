//! Entities in scripts: finding, placing, making and destroying them, and speaking to their scripts.

use rhai::{Array, Dynamic, Engine, ImmutableString};

use super::functions;
use crate::asset::Progress;
use crate::runtime::scripts::host::{Reach, Shared};
use crate::runtime::scripts::limits;
use crate::runtime::scripts::values::{self, Entity, Outcome, Vector, to_number};
use crate::scene::{EntityId, Scene, ScriptComponent, ScriptValue, Tag, Transform};

pub(super) fn register(engine: &mut Engine, shared: &Shared) {
    engine
        .register_type_with_name::<Entity>("Entity")
        .register_fn("no_entity", || Entity(None))
        .register_fn("==", |a: Entity, b: Entity| a == b)
        .register_fn("!=", |a: Entity, b: Entity| a != b);

    functions! { engine, shared;
        call "find" |reach, tag: &str| Entity(reach.world.scene.find(tag));
        call "find_all" |reach, tag: &str| array(reach.world.scene.find_all(tag));
        call "to_string" |reach, entity: Entity| entity.0.map(|id| reach.world.scene.tag(id)).unwrap_or_default();
        get "exists" |reach, entity: &mut Entity| reach.id(entity).is_ok();
        get "tag" |reach, entity: &mut Entity| entity.0.map(|id| reach.world.scene.tag(id)).unwrap_or_default();
        set "tag" |reach, entity: &mut Entity, tag: &str| reach.write::<Tag>(entity)?.0 = values::text(tag)?.into();
        get "parent" |reach, entity: &mut Entity| Entity(reach.world.scene.parent(reach.id(entity)?));
        set "parent" |reach, entity: &mut Entity, parent: Entity| reach.set_parent(entity, &parent)?;
        get "children" |reach, entity: &mut Entity| array(reach.world.scene.children(reach.id(entity)?));

        get "translation" |reach, entity: &mut Entity| Vector::from(reach.read::<Transform>(entity)?.translation);
        set "translation" |reach, entity: &mut Entity, to: Vector| to.write_to(reach.write::<Transform>(entity)?.translation.as_mut_slice())?;
        get "rotation" |reach, entity: &mut Entity| Vector::from(reach.read::<Transform>(entity)?.rotation);
        set "rotation" |reach, entity: &mut Entity, to: Vector| to.write_to(reach.write::<Transform>(entity)?.rotation.as_mut_slice())?;
        get "scale" |reach, entity: &mut Entity| Vector::from(reach.read::<Transform>(entity)?.scale);
        set "scale" |reach, entity: &mut Entity, to: Vector| to.write_to(reach.write::<Transform>(entity)?.scale.as_mut_slice())?;
        get "angle" |reach, entity: &mut Entity| f64::from(reach.read::<Transform>(entity)?.rotation.z);
        set "angle" |reach, entity: &mut Entity, to: Dynamic| reach.write::<Transform>(entity)?.rotation.z = to_number(&to)?;
        get "position" |reach, entity: &mut Entity| Vector::from(reach.world.scene.world_transform(reach.id(entity)?).column(3).xyz());
        set "position" |reach, entity: &mut Entity, to: Vector| reach.place(entity, to, false)?;
        call "teleport" |reach, entity: Entity, to: Vector| reach.place(&entity, to, true)?;

        call "create" |reach, tag: &str| {
            reach.check_room(1)?;
            Entity(Some(reach.world.scene.spawn(values::text(tag)?, Transform::default())))
        };
        call "duplicate" |reach, entity: Entity| {
            let id = reach.id(&entity)?;
            reach.check_room(reach.world.scene.tree(Some(id)).len())?;
            Entity(reach.world.scene.duplicate(id))
        };
        call "instantiate" |reach, file: ImmutableString, at: Vector| reach.instantiate(&file, at)?;
        call "destroy" |reach, entity: Entity| {
            if let Ok(id) = reach.id(&entity) {
                reach.world.destroy(id);
            }
        };

        call "send" |reach, entity: Entity, name: ImmutableString| reach.send(&entity, name, None)?;
        call "send" |reach, entity: Entity, name: ImmutableString, value: Dynamic| reach.send(&entity, name, Some(values::to_simple(&value)?))?;
        call "field" |reach, entity: Entity, name: &str| reach.field(&entity, name)?;
        call "set_field" |reach, entity: Entity, name: &str, value: Dynamic| reach.set_field(&entity, name, values::to_simple(&value)?)?;
    }
}

fn array(entities: impl Iterator<Item = EntityId>) -> Array {
    entities.map(|id| Dynamic::from(Entity(Some(id)))).collect()
}

impl Reach {
    fn set_parent(&mut self, entity: &Entity, parent: &Entity) -> Outcome<()> {
        let (id, parent) = (self.id(entity)?, parent.0.map(|_| self.id(parent)).transpose()?);
        self.world.scene.set_parent(id, parent).map_err(|cause| cause.to_string().into())
    }

    fn place(&mut self, entity: &Entity, to: Vector, at_once: bool) -> Outcome<()> {
        let id = self.id(entity)?;
        let mut place = self.world.scene.world_transform(id).column(3).xyz();
        to.write_to(place.as_mut_slice())?;
        if at_once {
            self.world.teleport(id, place)
        } else {
            self.world.set_position(id, place)
        }
        Ok(())
    }

    fn check_room(&self, more: usize) -> Outcome<()> {
        match self.world.scene.entities().len() + more <= self.max_entities {
            true => Ok(()),
            false => {
                Err(format!("scripts may add up to {} entities to a scene", limits::MAX_SPAWNED)
                    .into())
            }
        }
    }

    /// Adds all of a scene file, moved by `offset`, and returns its first entity.
    fn instantiate(&mut self, file: &ImmutableString, offset: Vector) -> Outcome<Entity> {
        let path = self.file(file)?;
        if !self.prefabs.contains_key(&path) {
            let store = self.world.scene.assets.store.for_next_scene();
            let prefab = Scene::open(&path, &self.kinds, store, &Progress::default());
            let mut prefab = prefab.map_err(|error| error.to_string())?;
            for warning in prefab.take_warnings() {
                self.world.scene.warn(warning);
            }
            self.prefabs.insert(path.clone(), prefab);
        }
        let (prefab, mut moved) = (&self.prefabs[&path], nalgebra_glm::Vec3::zeros());
        offset.write_to(moved.as_mut_slice())?;
        self.check_room(prefab.entities().len())?;
        let roots = self.world.scene.add_copy_of(prefab);
        for root in &roots {
            self.write::<Transform>(&Entity(Some(*root)))?.translation += moved;
        }
        Ok(Entity(roots.first().copied()))
    }

    fn send(
        &mut self,
        to: &Entity,
        name: ImmutableString,
        value: Option<ScriptValue>,
    ) -> Outcome<()> {
        let too_many = || {
            format!("scripts may send up to {} messages in a step", limits::MAX_MESSAGES_IN_A_STEP)
        };
        self.messages_left = self.messages_left.checked_sub(1).ok_or_else(too_many)?;
        values::text(&name)?;
        self.messages.push_back((self.id(to)?, name, value));
        Ok(())
    }

    fn field(&self, entity: &Entity, name: &str) -> Outcome<Dynamic> {
        let value = self.read::<ScriptComponent>(entity)?.get(name).map(values::from_field);
        value.ok_or_else(|| format!("that entity's script has no field `{name}`").into())
    }

    fn set_field(&mut self, entity: &Entity, name: &str, value: ScriptValue) -> Outcome<()> {
        // One that has just been spawned has yet to show its fields, so any name is taken.
        let script = self.write::<ScriptComponent>(entity)?;
        if script.get(name).is_none() && (script.fields.len() >= 64 || name.len() > 64) {
            return Err("a script has up to 64 fields, with names of up to 64 letters".into());
        }
        script.set(name, value);
        Ok(())
    }
}
