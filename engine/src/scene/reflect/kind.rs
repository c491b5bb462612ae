//! The trait of all components, and a table for code that treats them alike.

use std::any::TypeId;

use crate::asset::animation::Animator;
use crate::scene::*;

/// Data that an entity can have. Once a type of your own is [registered](Scene::register), it is
/// loaded, saved, duplicated, undone and shown in the editor as the engine's are.
pub trait Component: Clone + Default + Send + Sync + 'static {
    /// Its key in a scene file.
    const KEY: &'static str;

    /// The keys of the fields that a file leaves out while they are off, zero, empty or the first
    /// choice, with spaces between them. Those must be their default values.
    const SAVED_ONLY_IF_SET: &'static str = "";

    /// Shows `fields` each of its fields.
    fn fields(&mut self, fields: &mut Fields);
}

/// Adds a clone of one of an entity's components to a builder, if it has one.
pub(in crate::scene) type Copier = fn(hecs::EntityRef, &mut hecs::EntityBuilder);

pub(in crate::scene) fn copy<C: Clone + Send + Sync + 'static>(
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
    pub(crate) type_id: TypeId,
    pub(super) type_name: fn() -> &'static str,
    pub(in crate::scene) saved_only_if_set: &'static str,
    has: fn(&Scene, EntityId) -> bool,
    add: fn(&mut Scene, EntityId),
    remove: fn(&mut Scene, EntityId),
    edit: fn(&mut Scene, EntityId, &mut Fields),
    /// Shows the fields of a copy.
    show: fn(&Scene, EntityId, &mut Fields),
    /// Shows the fields without a copy or a new revision, to a reader that changes none.
    #[cfg_attr(not(feature = "scripts"), expect(dead_code, reason = "only scripts use it"))]
    pub(crate) peek: fn(&mut Scene, EntityId, &mut Fields),
    /// Shows the fields of a new one, and adds that.
    pub(in crate::scene) build: fn(&mut hecs::EntityBuilder, &mut Fields),
    pub(super) copy: Copier,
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
            type_id: TypeId::of::<C>(),
            type_name: std::any::type_name::<C>,
            saved_only_if_set: C::SAVED_ONLY_IF_SET,
            has: |scene, entity| scene.get::<C>(entity).is_some(),
            add: |scene, entity| scene.insert(entity, C::default()),
            remove: |scene, entity| drop(scene.remove::<C>(entity)),
            edit: |scene, entity, fields| {
                _ = scene.get_mut::<C>(entity).map(|own| own.fields(fields))
            },
            show: |scene, entity, fields| {
                _ = scene.get::<C>(entity).map(|own| own.clone().fields(fields))
            },
            peek: |scene, entity, fields| {
                let handle =
                    scene.entities.listed(entity).map_or(hecs::Entity::DANGLING, |own| own.handle);
                _ = scene
                    .entities
                    .world
                    .query_one_mut::<&mut C>(handle)
                    .map(|own| own.fields(fields));
            },
            build: |builder, fields| {
                let mut component = C::default();
                component.fields(fields);
                builder.add(component);
            },
            copy: copy::<C>,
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
        (self.show)(scene, entity, fields);
    }

    /// Shows `fields` the fields of an entity's component, if it has one.
    pub fn edit(&self, scene: &mut Scene, entity: EntityId, fields: &mut Fields) {
        (self.edit)(scene, entity, fields);
    }
}
