//! The trait of all components, and a table for code that treats them alike.

use std::any::TypeId;

use super::components::*;
use super::{EntityId, Fields, Scene, Transform};
use crate::asset::animation::Animator;

/// Data that an entity can have. Once a type of your own is [registered](Scene::register), it is
/// loaded, saved, duplicated, undone and shown in the editor as the engine's are.
pub trait Component: Clone + Default + Send + Sync + 'static {
    /// Its key in a scene file.
    const KEY: &'static str;

    /// Shows `fields` each of its fields.
    fn fields(&mut self, fields: &mut Fields);
}

/// Adds a clone of one of an entity's components to a builder, if it has one.
pub(super) type Copier = fn(hecs::EntityRef, &mut hecs::EntityBuilder);

pub(super) fn copy<C: Clone + Send + Sync + 'static>(
    from: hecs::EntityRef,
    to: &mut hecs::EntityBuilder,
) {
    if let Some(component) = from.get::<&C>() {
        to.add(C::clone(&component));
    }
}

/// A type of component, for code that treats them all alike.
#[derive(Clone, Copy)]
pub struct ComponentKind {
    key: &'static str,
    has: fn(&Scene, EntityId) -> bool,
    add: fn(&mut Scene, EntityId),
    remove: fn(&mut Scene, EntityId),
    edit: fn(&mut Scene, EntityId, &mut Fields),
    /// Shows the fields of a copy.
    pub(super) read: fn(&Scene, EntityId, &mut Fields),
    pub(super) build: fn(&mut hecs::EntityBuilder, &mut Fields),
    pub(super) copy: Copier,
    pub(super) type_id: fn() -> TypeId,
}

debug_as!(ComponentKind, |it| { key: it.key });

impl ComponentKind {
    /// The engine's own kinds, in the order of a scene file. All entities have the first two.
    /// [`Scene::kinds`] has yours too.
    pub const ALL: &[Self] = &[
        Self::of::<Tag>(),
        Self::of::<Transform>(),
        Self::of::<CameraComponent>(),
        Self::of::<SpriteComponent>(),
        Self::of::<CircleComponent>(),
        Self::of::<TextComponent>(),
        Self::of::<MeshComponent>(),
        Self::of::<DirectionalLightComponent>(),
        Self::of::<PointLightComponent>(),
        Self::of::<SpotLightComponent>(),
        Self::of::<FlipbookComponent>(),
        Self::of::<TileMapComponent>(),
        Self::of::<ParticleEmitterComponent>(),
        Self::of::<Rigidbody2DComponent>(),
        Self::of::<BoxCollider2DComponent>(),
        Self::of::<CircleCollider2DComponent>(),
        Self::of::<ScriptComponent>(),
        Self::of::<NativeScriptComponent>(),
        Self::of::<AudioSourceComponent>(),
        Self::of::<AudioListenerComponent>(),
        Self::of::<Animator>(),
        Self::of::<JointAttachmentComponent>(),
    ];

    /// The kind of a type.
    pub const fn of<C: Component>() -> Self {
        Self {
            key: C::KEY,
            has: |scene, entity| scene.get::<C>(entity).is_some(),
            add: |scene, entity| scene.insert(entity, C::default()),
            remove: |scene, entity| drop(scene.remove::<C>(entity)),
            edit: |scene, entity, fields| {
                if let Some(own) = scene.get_mut::<C>(entity) {
                    own.fields(fields);
                }
            },
            read: |scene, entity, fields| {
                if let Some(own) = scene.get::<C>(entity) {
                    C::clone(&own).fields(fields);
                }
            },
            build: |builder, fields| {
                let mut component = C::default();
                component.fields(fields);
                builder.add(component);
            },
            copy: copy::<C>,
            type_id: TypeId::of::<C>,
        }
    }

    /// Its key in a scene file.
    pub fn key(&self) -> &'static str {
        self.key
    }

    /// Whether every entity has one, which cannot be removed.
    pub fn is_required(&self) -> bool {
        [Tag::KEY, Transform::KEY].contains(&self.key)
    }

    /// Whether an entity has one.
    pub fn is_on(&self, scene: &Scene, entity: EntityId) -> bool {
        (self.has)(scene, entity)
    }

    /// Gives an entity one with default values.
    pub fn add_to(&self, scene: &mut Scene, entity: EntityId) {
        (self.add)(scene, entity);
    }

    /// Takes it off an entity.
    pub fn remove_from(&self, scene: &mut Scene, entity: EntityId) {
        (self.remove)(scene, entity);
    }

    /// Shows `fields` the fields of a copy of an entity's component, if it has one.
    pub fn show(&self, scene: &Scene, entity: EntityId, fields: &mut Fields) {
        (self.read)(scene, entity, fields);
    }

    /// Shows `fields` the fields of an entity's component, if it has one.
    pub fn edit(&self, scene: &mut Scene, entity: EntityId, fields: &mut Fields) {
        (self.edit)(scene, entity, fields);
    }
}
