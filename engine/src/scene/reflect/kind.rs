//! The `Component` trait, and a table of functions for code that handles every type of component
//! alike.

use std::any::TypeId;

use crate::asset::animation::Animator;
use crate::scene::*;

/// Data that an entity can have. Once a type of your own is [registered](Scene::register), it is
/// loaded, saved, duplicated, undone and shown in the editor as the engine's are.
pub trait Component: Clone + Default + Send + Sync + 'static {
    /// The component's key in a scene file.
    const KEY: &'static str;

    /// The keys, separated by spaces, of the fields that are not saved while they are false, zero,
    /// empty or the first choice. Those must be the fields' default values.
    const SAVED_ONLY_IF_SET: &'static str = "";

    /// Calls `fields` with the key and the value of each of the component's fields.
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

/// One type of component, as a value, for code that handles every type alike.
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
    /// Visits the fields of a copy of the component.
    show: fn(&Scene, EntityId, &mut Fields),
    /// Visits the fields without a copy or a new revision, for a visitor that changes none.
    #[cfg_attr(not(feature = "scripts"), expect(dead_code, reason = "only scripts read so often"))]
    pub(crate) peek: fn(&mut Scene, EntityId, &mut Fields),
    /// Visits the fields of a default component, and adds that to a builder.
    pub(in crate::scene) build: fn(&mut hecs::EntityBuilder, &mut Fields),
    pub(super) copy: Copier,
}

debug_as!(ComponentKind, |kind| { key: kind.key });

impl ComponentKind {
    /// The engine's own kinds, in the order of a scene file. All entities have the first two.
    /// [`Scene::kinds`] has yours too.
    pub const ALL: &[Self] = &[
        Self::of::<Tag>(),
        Self::of::<Transform>(),
        Self::of::<PrefabComponent>(),
        Self::of::<PrefabPartComponent>(),
        Self::of::<StatusComponent>(),
        Self::of::<GroupsComponent>(),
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
        Self::of::<BillboardComponent>(),
        Self::of::<UiElementComponent>(),
        Self::of::<UiImageComponent>(),
        Self::of::<UiLabelComponent>(),
        Self::of::<UiButtonComponent>(),
        Self::of::<UiSliderComponent>(),
        Self::of::<Rigidbody2DComponent>(),
        Self::of::<BoxCollider2DComponent>(),
        Self::of::<CircleCollider2DComponent>(),
        Self::of::<PolygonCollider2DComponent>(),
        Self::of::<CollisionLayerComponent>(),
        Self::of::<Joint2DComponent>(),
        Self::of::<RigidbodyComponent>(),
        Self::of::<BoxColliderComponent>(),
        Self::of::<SphereColliderComponent>(),
        Self::of::<CapsuleColliderComponent>(),
        Self::of::<ConvexColliderComponent>(),
        Self::of::<MeshColliderComponent>(),
        Self::of::<JointComponent>(),
        Self::of::<CharacterControllerComponent>(),
        Self::of::<PlayerControlsComponent>(),
        Self::of::<FollowCameraComponent>(),
        Self::of::<PropertiesComponent>(),
        Self::of::<ScriptComponent>(),
        Self::of::<NativeScriptComponent>(),
        Self::of::<AudioSourceComponent>(),
        Self::of::<AudioListenerComponent>(),
        Self::of::<Animator>(),
        Self::of::<SpeedBlendComponent>(),
        Self::of::<ClipEventsComponent>(),
        Self::of::<JointAttachmentComponent>(),
    ];

    /// The kind of the component type `C`.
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
                if let Some(component) = scene.get_mut::<C>(entity) {
                    component.fields(fields);
                }
            },
            show: |scene, entity, fields| {
                if let Some(component) = scene.get::<C>(entity) {
                    component.clone().fields(fields);
                }
            },
            peek: |scene, entity, fields| {
                if let Some(keys) = scene.entities.keys_of(entity)
                    && let Ok(component) = scene.entities.world.query_one_mut::<&mut C>(keys.handle)
                {
                    component.fields(fields);
                }
            },
            build: |builder, fields| {
                let mut component = C::default();
                component.fields(fields);
                builder.add(component);
            },
            copy: copy::<C>,
        }
    }

    /// The key of this kind of component in a scene file.
    pub fn key(&self) -> &'static str {
        self.key
    }

    /// Whether every entity has a component of this kind, which cannot be removed.
    pub fn is_required(&self) -> bool {
        [Tag::KEY, Transform::KEY].contains(&self.key)
    }

    /// Whether an entity has a component of this kind.
    pub fn is_on(&self, scene: &Scene, entity: EntityId) -> bool {
        (self.has)(scene, entity)
    }

    /// Gives an entity a component of this kind, with default values.
    pub fn add_to(&self, scene: &mut Scene, entity: EntityId) {
        (self.add)(scene, entity);
    }

    /// Removes an entity's component of this kind.
    pub fn remove_from(&self, scene: &mut Scene, entity: EntityId) {
        (self.remove)(scene, entity);
    }

    /// Calls `fields` with each field of a copy of an entity's component, if it has one. Any change
    /// is discarded.
    pub fn show(&self, scene: &Scene, entity: EntityId, fields: &mut Fields) {
        (self.show)(scene, entity, fields);
    }

    /// Calls `fields` with each field of an entity's component, if it has one, so that they can be
    /// changed.
    pub fn edit(&self, scene: &mut Scene, entity: EntityId, fields: &mut Fields) {
        (self.edit)(scene, entity, fields);
    }
}
