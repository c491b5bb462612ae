//! Adding entities, and reading and changing their components.

use std::any::{TypeId, type_name};
use std::ops::Deref;

use crate::scene::{Component, EntityId, Scene, SceneError, Tag, TileMapComponent, Transform};

type Result<T> = std::result::Result<T, SceneError>;

impl Scene {
    /// Adds an entity after all the others.
    pub fn spawn(&mut self, tag: impl Into<String>, transform: Transform) -> EntityId {
        let place = (self.entities.fresh_id(), self.entities.next_order());
        let mut components = hecs::EntityBuilder::new();
        self.entities.add(place, None, components.add(Tag(tag.into())).add(transform))
    }

    /// Every entity, in order.
    pub fn entities(&self) -> impl ExactSizeIterator<Item = EntityId> {
        self.entities.in_order.values().map(|entity| entity.id)
    }

    /// Whether the entity exists.
    pub fn contains(&self, entity: EntityId) -> bool {
        self.entities.listed(entity).is_some()
    }

    /// The id that the renderer is given for an entity.
    pub fn pick_id(&self, entity: EntityId) -> Option<i32> {
        self.entities.listed(entity).map(|entity| entity.order as i32)
    }

    /// The entity that a picked id stands for.
    pub fn picked(&self, pick_id: i32) -> Option<EntityId> {
        self.entities.in_order.get(&u64::try_from(pick_id).ok()?).map(|entity| entity.id)
    }

    /// An entity's component.
    pub fn get<C: Send + Sync + 'static>(
        &self,
        entity: EntityId,
    ) -> Option<impl Deref<Target = C> + use<'_, C>> {
        self.entities.get::<C>(entity)
    }

    /// An entity's component, to be changed.
    pub fn get_mut<C: Send + Sync + 'static>(&mut self, entity: EntityId) -> Option<&mut C> {
        self.entities.get_mut(entity)
    }

    /// A copy of a component that the entity ought to have. It leaves the scene free to be changed.
    pub fn read<C: Clone + Send + Sync + 'static>(&self, entity: EntityId) -> Result<C> {
        self.get::<C>(entity).as_deref().cloned().ok_or_else(|| self.lacks::<C>(entity))
    }

    /// A component that the entity ought to have, to be changed.
    pub fn write<C: Send + Sync + 'static>(&mut self, entity: EntityId) -> Result<&mut C> {
        self.get::<C>(entity).map(drop).ok_or_else(|| self.lacks::<C>(entity))?;
        self.get_mut(entity).ok_or(SceneError::NoSuchEntity { entity, component: type_name::<C>() })
    }

    fn lacks<C>(&self, entity: EntityId) -> SceneError {
        let component = type_name::<C>();
        match self.contains(entity) {
            true => SceneError::NoSuchComponent { tag: self.tag(entity), component },
            false => SceneError::NoSuchEntity { entity, component },
        }
    }

    /// [Changes one letter](TileMapComponent::set_letter) of an entity's tile map, at the same cost
    /// in a map of any size. After [`get_mut`](Self::get_mut), all of the rows must be compared.
    pub fn set_tile(
        &mut self,
        entity: EntityId,
        column: u16,
        row: u16,
        letter: char,
    ) -> Result<()> {
        let (listed, tile) = (self.entities.listed(entity), Some([column, row]));
        let map = listed.and_then(|own| self.entities.lend::<TileMapComponent>(own, tile));
        let done = map.map(|map| map.set_letter(column, row, letter));
        done.ok_or_else(|| self.lacks::<TileMapComponent>(entity))
    }

    /// Gives an entity a component, in place of any that it had of that type. Any type of your
    /// own works too, but is saved only if it is [registered](Self::register).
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

    /// Takes a component off an entity. Its tag and its transform stay.
    pub fn remove<C: Send + Sync + 'static>(&mut self, entity: EntityId) -> Option<C> {
        let is_required =
            [TypeId::of::<Tag>(), TypeId::of::<Transform>()].contains(&TypeId::of::<C>());
        if is_required { None } else { self.entities.remove(entity) }
    }
}
