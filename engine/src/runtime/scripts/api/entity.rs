//! Script functions that find, move, create and destroy entities, and send messages to their
//! scripts.

use rhai::{Dynamic, Engine, ImmutableString};

use super::{array, functions};
use crate::runtime::scripts::host::{ScriptContext, SharedContext};
use crate::runtime::scripts::limits;
use crate::runtime::scripts::values::{self, Entity, ScriptResult, Vector, to_number};
use crate::scene::{
    CharacterControllerComponent, CircleComponent, Rigidbody2DComponent, ScriptComponent,
    ScriptValue, SpriteComponent, Tag, Transform,
};

pub(super) fn register(engine: &mut Engine, shared: &SharedContext) {
    engine
        .register_type_with_name::<Entity>("Entity")
        .register_fn("no_entity", || Entity(None))
        .register_fn("==", |a: Entity, b: Entity| a == b)
        .register_fn("!=", |a: Entity, b: Entity| a != b);

    functions! { engine, shared;
        call "find" |context, tag: &str| Entity(context.world.scene.find(tag));
        call "find_all" |context, tag: &str| array(context.world.scene.find_all(tag));
        call "to_string" |context, entity: Entity|
            entity.0.map(|id| context.world.scene.tag(id)).unwrap_or_default();
        get "exists" |context, entity: &mut Entity| context.id(entity).is_ok();
        get "tag" |context, entity: &mut Entity|
            entity.0.map(|id| context.world.scene.tag(id)).unwrap_or_default();
        set "tag" |context, entity: &mut Entity, tag: &str|
            context.write::<Tag>(entity)?.0 = values::text(tag)?.into();
        get "parent" |context, entity: &mut Entity|
            Entity(context.world.scene.parent(context.id(entity)?));
        set "parent" |context, entity: &mut Entity, parent: Entity|
            context.set_parent(entity, &parent)?;
        get "children" |context, entity: &mut Entity|
            array(context.world.scene.children(context.id(entity)?));

        get "translation" |context, entity: &mut Entity|
            Vector::from(context.read::<Transform>(entity)?.translation);
        set "translation" |context, entity: &mut Entity, to: Vector|
            to.write_to(context.write::<Transform>(entity)?.translation.as_mut_slice())?;
        get "rotation" |context, entity: &mut Entity|
            Vector::from(context.read::<Transform>(entity)?.rotation);
        set "rotation" |context, entity: &mut Entity, to: Vector|
            to.write_to(context.write::<Transform>(entity)?.rotation.as_mut_slice())?;
        get "scale" |context, entity: &mut Entity|
            Vector::from(context.read::<Transform>(entity)?.scale);
        set "scale" |context, entity: &mut Entity, to: Vector|
            to.write_to(context.write::<Transform>(entity)?.scale.as_mut_slice())?;
        get "angle" |context, entity: &mut Entity|
            f64::from(context.read::<Transform>(entity)?.rotation.z);
        set "angle" |context, entity: &mut Entity, to: Dynamic|
            context.write::<Transform>(entity)?.rotation.z = to_number(&to)?;
        get "position" |context, entity: &mut Entity|
            Vector::from(context.world.scene.world_transform(context.id(entity)?).column(3).xyz());
        set "position" |context, entity: &mut Entity, to: Vector| context.place(entity, to, false)?;
        get "forward" |context, entity: &mut Entity| Vector::from(-context.axis(entity, 2)?);
        get "right" |context, entity: &mut Entity| Vector::from(context.axis(entity, 0)?);
        get "up" |context, entity: &mut Entity| Vector::from(context.axis(entity, 1)?);
        call "teleport" |context, entity: Entity, to: Vector| context.place(&entity, to, true)?;

        call "look_at" |context, entity: Entity, target: Vector| context.look_at(&entity, target)?;
        call "look_at" |context, entity: Entity, target: Entity| {
            let target = context.world.scene.world_transform(context.id(&target)?).column(3).xyz();
            context.look_at(&entity, target.into())?;
        };
        call "create" |context, tag: &str| {
            context.check_entity_limit(1)?;
            Entity(Some(context.world.scene.spawn(values::text(tag)?, Transform::default())))
        };
        call "duplicate" |context, entity: Entity| {
            let id = context.id(&entity)?;
            context.check_entity_limit(context.world.scene.tree(Some(id)).len())?;
            Entity(context.world.scene.duplicate(id))
        };
        call "instantiate" |context, file: ImmutableString, at: Vector|
            context.instantiate(&file, at)?;
        call "destroy" |context, entity: Entity| {
            if let Ok(id) = context.id(&entity) {
                context.world.destroy(id);
            }
        };

        call "send" |context, entity: Entity, name: ImmutableString|
            context.send(&entity, name, None)?;
        call "send" |context, entity: Entity, name: ImmutableString, value: Dynamic|
            context.send(&entity, name, Some(values::to_field_or_error(&value)?))?;
        call "field" |context, entity: Entity, name: &str| context.field(&entity, name)?;
        call "set_field" |context, entity: Entity, name: &str, value: Dynamic|
            context.set_field(&entity, name, values::to_field_or_error(&value)?)?;
    }
}

impl ScriptContext {
    fn set_parent(&mut self, entity: &Entity, parent: &Entity) -> ScriptResult<()> {
        let (id, parent) = (self.id(entity)?, parent.0.map(|_| self.id(parent)).transpose()?);
        self.world.scene.set_parent(id, parent).map_err(|cause| cause.to_string().into())
    }

    /// The direction of one of an entity's own axes in the world. A character's front is its +z, as
    /// a glTF model's is, so its x and z count the other way.
    fn axis(&self, entity: &Entity, axis: usize) -> ScriptResult<nalgebra_glm::Vec3> {
        let transform = self.world.scene.world_transform(self.id(entity)?);
        let is_turned = axis != 1 && self.has::<CharacterControllerComponent>(entity);
        let way = transform.column(axis).xyz().try_normalize(0.0).unwrap_or_default();
        Ok(if is_turned { -way } else { way })
    }

    fn place(&mut self, entity: &Entity, to: Vector, at_once: bool) -> ScriptResult<()> {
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

    fn check_entity_limit(&self, more: usize) -> ScriptResult<()> {
        match self.world.scene.entities().len() + more <= self.max_entities {
            true => Ok(()),
            false => {
                Err(format!("scripts may add up to {} entities to a scene", limits::MAX_SPAWNED)
                    .into())
            }
        }
    }

    /// Turns an entity towards a point in the world: about z so that its x axis points there if
    /// either is flat, and otherwise so that its -z axis does. A character turns only about y.
    fn look_at(&mut self, entity: &Entity, target: Vector) -> ScriptResult<()> {
        let (id, scene) = (self.id(entity)?, &self.world.scene);
        type IsFlat<'a> =
            hecs::Or<&'a Rigidbody2DComponent, hecs::Or<&'a SpriteComponent, &'a CircleComponent>>;
        let is_flat = target.count == 2
            || scene.children(id).chain([id]).any(|part| scene.entities.has::<IsFlat>(part));
        let mut point = scene.world_transform(id).column(3).into_owned();
        target.write_to(&mut point.as_mut_slice()[..3])?;
        let point =
            scene.space_above(id).try_inverse().map_or(point, |inverse| inverse * point).xyz();
        let is_character = self.has::<CharacterControllerComponent>(entity);
        let transform = self.write::<Transform>(entity)?;
        match point - transform.translation {
            way if is_character && way.xz().norm() > 0.0 => {
                transform.rotation.y = way.x.atan2(way.z)
            }
            _ if is_character => {}
            way if is_flat && way.xy().norm() > 0.0 => transform.rotation.z = way.y.atan2(way.x),
            way if !is_flat && way.norm() > 0.0 => *transform = transform.looking_at(point),
            _ => {}
        }
        Ok(())
    }

    /// Adds a copy of a prefab, moved by `offset`, and returns its first entity.
    fn instantiate(&mut self, file: &ImmutableString, offset: Vector) -> ScriptResult<Entity> {
        let (path, mut moved) = (self.file(file)?, nalgebra_glm::Vec3::zeros());
        offset.write_to(moved.as_mut_slice())?;
        let prefab = self.world.scene.prefab_to_copy(&path).map_err(|error| error.to_string())?;
        self.check_entity_limit(prefab.scene.entities().len())?;
        let scene = &mut self.world.scene;
        let mut roots = scene.add_copy_of(&prefab.scene);
        if let (true, &[above]) = (prefab.has_added_root, &roots[..]) {
            roots = scene.children(above).collect();
            for root in &roots {
                scene.entities.link(*root, None);
            }
            scene.despawn(above);
        }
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
    ) -> ScriptResult<()> {
        let too_many = || {
            format!("scripts may send up to {} messages in a step", limits::MAX_MESSAGES_IN_A_STEP)
        };
        self.messages_left = self.messages_left.checked_sub(1).ok_or_else(too_many)?;
        values::text(&name)?;
        self.messages.push_back((self.id(to)?, name, value));
        Ok(())
    }

    fn field(&self, entity: &Entity, name: &str) -> ScriptResult<Dynamic> {
        let value = self.read::<ScriptComponent>(entity)?.get(name).map(values::from_field);
        value.ok_or_else(|| format!("that entity's script has no field `{name}`").into())
    }

    fn set_field(&mut self, entity: &Entity, name: &str, value: ScriptValue) -> ScriptResult<()> {
        // A script that has just been spawned has not declared its fields yet, so any name is
        // accepted.
        let script = self.write::<ScriptComponent>(entity)?;
        if script.get(name).is_none() && (script.fields.len() >= 64 || name.len() > 64) {
            return Err("a script has up to 64 fields, with names of up to 64 letters".into());
        }
        script.set(name, value);
        Ok(())
    }
}
