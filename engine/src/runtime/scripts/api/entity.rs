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
        call "to_string" |reach, it: Entity| it.0.map(|id| reach.world.scene.tag(id)).unwrap_or_default();
        get "exists" |reach, it: &mut Entity| reach.id(it).is_ok();
        get "tag" |reach, it: &mut Entity| it.0.map(|id| reach.world.scene.tag(id)).unwrap_or_default();
        set "tag" |reach, it: &mut Entity, tag: &str| reach.component::<Tag>(it)?.0 = values::text(tag)?.into();
        get "parent" |reach, it: &mut Entity| Entity(reach.world.scene.parent(reach.id(it)?));
        set "parent" |reach, it: &mut Entity, parent: Entity| reach.set_parent(it, &parent)?;
        get "children" |reach, it: &mut Entity| {
            let tree = reach.world.scene.tree(Some(reach.id(it)?));
            array(tree.into_iter().filter(|(_, depth)| *depth == 1).map(|(child, _)| child))
        };

        get "translation" |reach, it: &mut Entity| Vector::from(reach.component::<Transform>(it)?.translation);
        set "translation" |reach, it: &mut Entity, to: Vector| to.write_to(reach.transform_to_change(it)?.translation.as_mut_slice())?;
        get "rotation" |reach, it: &mut Entity| Vector::from(reach.component::<Transform>(it)?.rotation);
        set "rotation" |reach, it: &mut Entity, to: Vector| to.write_to(reach.transform_to_change(it)?.rotation.as_mut_slice())?;
        get "scale" |reach, it: &mut Entity| Vector::from(reach.component::<Transform>(it)?.scale);
        set "scale" |reach, it: &mut Entity, to: Vector| to.write_to(reach.transform_to_change(it)?.scale.as_mut_slice())?;
        get "angle" |reach, it: &mut Entity| f64::from(reach.component::<Transform>(it)?.rotation.z);
        set "angle" |reach, it: &mut Entity, to: Dynamic| reach.transform_to_change(it)?.rotation.z = to_number(&to)?;
        get "position" |reach, it: &mut Entity| Vector::from(reach.world.scene.world_transform(reach.id(it)?).column(3).xyz());
        set "position" |reach, it: &mut Entity, to: Vector| reach.place(it, to, false)?;
        call "teleport" |reach, it: Entity, to: Vector| reach.place(&it, to, true)?;

        call "create" |reach, tag: &str| {
            reach.check_room(1)?;
            Entity(Some(reach.world.scene.spawn(values::text(tag)?, Transform::default())))
        };
        call "duplicate" |reach, it: Entity| {
            let id = reach.id(&it)?;
            reach.check_room(reach.world.scene.tree(Some(id)).len())?;
            Entity(reach.world.scene.duplicate(id))
        };
        call "instantiate" |reach, file: ImmutableString, at: Vector| reach.instantiate(&file, at)?;
        call "destroy" |reach, it: Entity| {
            if let Some(id) = reach.id(&it).ok().filter(|id| !reach.world.doomed.contains(id)) {
                reach.world.destroy(id);
            }
        };

        call "send" |reach, it: Entity, name: ImmutableString| reach.send(&it, name, None)?;
        call "send" |reach, it: Entity, name: ImmutableString, value: Dynamic| reach.send(&it, name, Some(values::to_simple(&value)?))?;
        call "field" |reach, it: Entity, name: &str| values::from_field(reach.field(&it, name)?);
        call "set_field" |reach, it: Entity, name: &str, value: Dynamic| reach.set_field(&it, name, values::to_simple(&value)?)?;
    }
}

fn array(entities: impl Iterator<Item = EntityId>) -> Array {
    entities.map(|id| Dynamic::from(Entity(Some(id)))).collect()
}

impl Reach {
    fn set_parent(&mut self, entity: &Entity, parent: &Entity) -> Outcome<()> {
        let (id, parent) = (self.id(entity)?, parent.0.map(|_| self.id(parent)).transpose()?);
        if parent != self.world.scene.parent(id) {
            self.world.scene.forget_motion(id);
        }
        self.world.scene.set_parent(id, parent).map_err(|cause| cause.to_string().into())
    }

    fn transform_to_change(&mut self, entity: &Entity) -> Outcome<&mut Transform> {
        self.world.mark_moved(self.id(entity)?);
        self.component(entity)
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
            let prefab = Scene::load_with(&path, &self.kinds, &Progress::default());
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
            self.component::<Transform>(&Entity(Some(*root)))?.translation += moved;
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

    fn field(&mut self, entity: &Entity, name: &str) -> Outcome<&ScriptValue> {
        let value = self.component::<ScriptComponent>(entity)?.get(name);
        value.ok_or_else(|| format!("that entity's script has no field `{name}`").into())
    }

    fn set_field(&mut self, entity: &Entity, name: &str, value: ScriptValue) -> Outcome<()> {
        // One that has just been spawned has yet to show its fields, so any name is taken.
        let script = self.component::<ScriptComponent>(entity)?;
        if script.get(name).is_none() && (script.fields.len() >= 64 || name.len() > 64) {
            return Err("a script has up to 64 fields, with names of up to 64 letters".into());
        }
        script.set(name, value);
        Ok(())
    }
}
