//! The scene: entities in order, each with a stable id and any components.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::assets::Assets;
use super::submit::Scratch;
use super::yaml::Node;
use super::{Component, MeshComponent, SceneSettings, Tag, Transform};
use crate::asset::Model;

/// Names an entity for good: it is saved with the scene. The series' `UUID`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct EntityId(pub u64);

impl fmt::Display for EntityId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// What the scene itself keeps for each entity.
pub(super) struct Record {
    pub id: EntityId,
    /// Its place among the others. Deleting one does not renumber the rest.
    pub order: u64,
    pub parent: Option<EntityId>,
    /// The keys of its file that we do not know, to be written back.
    pub unknown: Node,
}

/// Entities, their components, and the assets that those name.
///
/// ```
/// use filbert::prelude::*;
///
/// let mut scene = Scene::new();
/// let cube = scene.spawn("Cube", Transform::at([0.0, 0.5, 0.0]));
/// scene.add::<MeshComponent>(cube, |mesh| mesh.color = Some(Color::RED));
///
/// let mut frame = Frame::new();
/// scene.submit(&mut frame);
/// ```
#[derive(Default)]
pub struct Scene {
    /// The `Scene` key of its file.
    pub name: String,
    /// Sky, exposure and bloom.
    pub settings: SceneSettings,
    pub(super) path: Option<PathBuf>,
    pub(super) unknown: Node,
    pub(super) assets: Assets,
    pub(super) scratch: Scratch,
    pub(super) world: hecs::World,
    pub(super) by_id: FxHashMap<EntityId, hecs::Entity>,
    pub(super) in_order: BTreeMap<u64, (EntityId, hecs::Entity)>,
    next_order: u64,
    ids_tried: u64,
}

impl Scene {
    /// An empty scene.
    pub fn new() -> Self {
        Self { name: "Untitled".into(), ..Self::default() }
    }

    /// The scene file that it was loaded from, if any.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Adds an entity after all the others.
    pub fn spawn(&mut self, tag: impl Into<String>, transform: Transform) -> EntityId {
        let record = Record {
            id: self.fresh_id(),
            order: self.take_order(),
            parent: None,
            unknown: Node::default(),
        };
        self.place(record, hecs::EntityBuilder::new().add(Tag(tag.into())).add(transform))
    }

    /// Adds a loaded model: one entity, with a child for each part if there are several.
    pub fn spawn_model(&mut self, path: impl AsRef<Path>, model: Model) -> EntityId {
        let path = std::path::absolute(&path)
            .ok()
            .filter(|path| path.exists())
            .unwrap_or(path.as_ref().into());
        let whole = (model.parts.len() != 1).then(|| {
            self.spawn(path.file_stem().unwrap_or_default().to_string_lossy(), Transform::default())
        });
        let mut first = whole;
        let mut namesakes = FxHashMap::<&str, usize>::default();
        for part in &model.parts {
            let earlier = namesakes.entry(&part.name).or_default();
            let entity = self.spawn(&part.name, Transform::default());
            self.insert(
                entity,
                MeshComponent {
                    model: Some(path.clone()),
                    part_name: whole.map(|_| part.name.clone()).unwrap_or_default(),
                    part: whole.map(|_| *earlier),
                    ..Default::default()
                },
            );
            *earlier += 1;
            self.link(entity, whole);
            first.get_or_insert(entity);
        }
        self.assets.add_model(path, model);
        first.expect("there is one part, or else an entity for the whole")
    }

    /// Ids look random, as the series' do, but the same edits always give the same ones.
    pub(super) fn fresh_id(&mut self) -> EntityId {
        loop {
            self.ids_tried += 1;
            let id = EntityId(self.ids_tried.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 11);
            if !self.contains(id) {
                return id;
            }
        }
    }

    pub(super) fn take_order(&mut self) -> u64 {
        self.next_order += 1;
        self.next_order
    }

    /// Puts an entity in its place, instead of any that has its id.
    pub(super) fn place(
        &mut self,
        mut record: Record,
        components: &mut hecs::EntityBuilder,
    ) -> EntityId {
        self.forget(record.id);
        if record.order > self.next_order || self.in_order.contains_key(&record.order) {
            record.order = self.take_order();
        }
        let (id, order) = (record.id, record.order);
        let entity = self.world.spawn(components.add(record).build());
        self.by_id.insert(id, entity);
        self.in_order.insert(order, (id, entity));
        id
    }

    /// Deletes one entity, and not its children.
    pub(super) fn forget(&mut self, id: EntityId) {
        if let Some(order) = self.get::<Record>(id).map(|record| record.order) {
            self.in_order.remove(&order);
        }
        if let Some(entity) = self.by_id.remove(&id) {
            self.world.despawn(entity).ok();
        }
    }

    /// Every entity, in order.
    pub fn entities(&self) -> impl ExactSizeIterator<Item = EntityId> {
        self.in_order.values().map(|(id, _)| *id)
    }

    /// Whether the entity exists.
    pub fn contains(&self, entity: EntityId) -> bool {
        self.by_id.contains_key(&entity)
    }

    /// The first entity with this tag.
    pub fn find(&self, tag: &str) -> Option<EntityId> {
        self.entities().find(|&entity| self.get::<Tag>(entity).is_some_and(|own| own.0 == tag))
    }

    /// An entity's name, or nothing if there is no such entity.
    pub fn tag(&self, entity: EntityId) -> String {
        self.get::<Tag>(entity).map(|tag| tag.0.clone()).unwrap_or_default()
    }

    /// The id that the renderer is given for an entity.
    pub fn pick_id(&self, entity: EntityId) -> Option<i32> {
        self.get::<Record>(entity).map(|record| record.order as i32)
    }

    /// The entity that a picked id stands for.
    pub fn picked(&self, pick_id: i32) -> Option<EntityId> {
        self.in_order.get(&u64::try_from(pick_id).ok()?).map(|(id, _)| *id)
    }

    /// An entity's component.
    pub fn get<C: Send + Sync + 'static>(
        &self,
        entity: EntityId,
    ) -> Option<impl Deref<Target = C> + use<'_, C>> {
        self.world.get::<&C>(*self.by_id.get(&entity)?).ok()
    }

    /// An entity's component, to be changed.
    pub fn get_mut<C: Send + Sync + 'static>(&mut self, entity: EntityId) -> Option<&mut C> {
        self.world.query_one_mut::<&mut C>(*self.by_id.get(&entity)?).ok()
    }

    /// Gives an entity a component, in place of any that it had of that type. A type of your own
    /// works too, but is not saved.
    pub fn insert<C: Send + Sync + 'static>(&mut self, entity: EntityId, component: C) {
        if let Some(&entity) = self.by_id.get(&entity) {
            self.world.insert_one(entity, component).ok();
        }
    }

    /// Gives an entity a component with default values, which `set` may change.
    pub fn add<C: Component>(&mut self, entity: EntityId, set: impl FnOnce(&mut C)) {
        let mut component = C::default();
        set(&mut component);
        self.insert(entity, component);
    }

    /// Takes a component off an entity. Its tag and its transform stay.
    pub fn remove<C: Send + Sync + 'static>(&mut self, entity: EntityId) -> Option<C> {
        use std::any::TypeId;
        let required =
            [TypeId::of::<Tag>(), TypeId::of::<Transform>()].contains(&TypeId::of::<C>());
        self.world.remove_one(*self.by_id.get(&entity).filter(|_| !required)?).ok()
    }

    /// What could not be loaded since this was last called. Placeholders are shown for it.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.assets.warnings)
    }
}
