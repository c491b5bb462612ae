//! Adds entities to a scene, and reads and changes their components.

use std::any::{TypeId, type_name};
use std::ops::Deref;

use crate::scene::{Component, EntityId, Scene, SceneError, Tag, TileMapComponent, Transform};

type Result<T> = std::result::Result<T, SceneError>;

impl Scene {
    /// Adds an entity after all the others.
    pub fn spawn(&mut self, tag: impl Into<String>, transform: Transform) -> EntityId {
        let id_and_order = (self.entities.fresh_id(), self.entities.next_order());
        let mut components = hecs::EntityBuilder::new();
        self.entities.add(id_and_order, None, components.add(Tag(tag.into())).add(transform))
    }

    /// Every entity, in the scene's order.
    pub fn entities(&self) -> impl ExactSizeIterator<Item = EntityId> {
        self.entities.in_order.values().map(|entity| entity.id)
    }

    /// Whether the entity exists.
    pub fn contains(&self, entity: EntityId) -> bool {
        self.entities.keys_of(entity).is_some()
    }

    /// The id that the renderer writes to its entity-id attachment for an entity, for mouse
    /// picking.
    pub fn pick_id(&self, entity: EntityId) -> Option<i32> {
        self.entities.keys_of(entity).map(|entity| entity.order as i32)
    }

    /// The entity that has this [`pick_id`](Self::pick_id).
    pub fn picked(&self, pick_id: i32) -> Option<EntityId> {
        self.entities.in_order.get(&u64::try_from(pick_id).ok()?).map(|entity| entity.id)
    }

    /// Borrows one of an entity's components, if the entity has it.
    pub fn get<C: Send + Sync + 'static>(
        &self,
        entity: EntityId,
    ) -> Option<impl Deref<Target = C> + use<'_, C>> {
        self.entities.get::<C>(entity)
    }

    /// Borrows one of an entity's components mutably, if the entity has it.
    pub fn get_mut<C: Send + Sync + 'static>(&mut self, entity: EntityId) -> Option<&mut C> {
        self.entities.get_mut(entity)
    }

    /// Clones a component that the entity should have, so the scene is not left borrowed. A missing
    /// component is an error.
    pub fn read<C: Clone + Send + Sync + 'static>(&self, entity: EntityId) -> Result<C> {
        self.get::<C>(entity).as_deref().cloned().ok_or_else(|| self.missing_component::<C>(entity))
    }

    /// Mutably borrows a component that the entity should have. A missing component is an error.
    pub fn write<C: Send + Sync + 'static>(&mut self, entity: EntityId) -> Result<&mut C> {
        self.get::<C>(entity).map(drop).ok_or_else(|| self.missing_component::<C>(entity))?;
        self.get_mut(entity).ok_or(SceneError::NoSuchEntity { entity, component: type_name::<C>() })
    }

    fn missing_component<C>(&self, entity: EntityId) -> SceneError {
        let component = type_name::<C>();
        match self.contains(entity) {
            true => SceneError::NoSuchComponent { tag: self.tag(entity), component },
            false => SceneError::NoSuchEntity { entity, component },
        }
    }

    /// [Changes one letter](TileMapComponent::set_letter) of an entity's tile map, at the same cost
    /// in a map of any size. A change through [`get_mut`](Self::get_mut) costs more, since every
    /// row must then be compared.
    pub fn set_tile(
        &mut self,
        entity: EntityId,
        column: u16,
        row: u16,
        letter: char,
    ) -> Result<()> {
        let (keys, tile) = (self.entities.keys_of(entity), Some([column, row]));
        let map = keys.and_then(|keys| self.entities.lend::<TileMapComponent>(keys, tile));
        let done = map.map(|map| map.set_letter(column, row, letter));
        done.ok_or_else(|| self.missing_component::<TileMapComponent>(entity))
    }

    /// Gives an entity a component, and replaces any that it had of that type. Any type of your own
    /// works too, but is saved only if it is [registered](Self::register).
    pub fn insert<C: Send + Sync + 'static>(&mut self, entity: EntityId, component: C) {
        self.registry.note_type::<C>();
        self.entities.insert(entity, component);
    }

    /// Gives an entity a component with default values, which `set` may change.
    pub fn add<C: Component>(&mut self, entity: EntityId, set: impl FnOnce(&mut C)) {
        let mut component = C::default();
        set(&mut component);
        self.allow_cloning::<C>();
        self.insert(entity, component);
    }

    /// Removes a component from an entity and returns it. The tag and the transform cannot be
    /// removed.
    pub fn remove<C: Send + Sync + 'static>(&mut self, entity: EntityId) -> Option<C> {
        let is_required =
            [TypeId::of::<Tag>(), TypeId::of::<Transform>()].contains(&TypeId::of::<C>());
        if is_required { None } else { self.entities.remove(entity) }
    }
}
