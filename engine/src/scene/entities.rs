//! The scene: entities in order, each with a stable id and any components.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::fmt;

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::assets::Assets;
use super::own_components::OwnComponents;
use super::paths::Names;
use super::retained::{Retained, Staleness};
use super::submit::Scratch;
use super::yaml::Node;
use super::{Component, SceneSettings, Tag, Transform};
use crate::asset::{Handle, Image, files};

/// Names an entity for good: it is saved with the scene. The series' `UUID`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[doc(alias("UUID", "Entity", "IDComponent"))]
pub struct EntityId(pub u64);

impl fmt::Display for EntityId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// What the scene itself keeps for each entity.
#[derive(Clone)]
pub(crate) struct Record {
    pub id: EntityId,
    /// Its place among the others. Deleting one does not renumber the rest.
    pub order: u64,
    pub parent: Option<EntityId>,
    /// The comments of its file, and the keys that we do not know, to be written back.
    pub(super) unknown: Node,
    /// Each snapshot of it shares this.
    pub snapshots: Arc<()>,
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
    pub(super) names: Names,
    /// Of several primary cameras, as in the series.
    pub(super) last_camera_wins: bool,
    pub(crate) repeatable_ids: bool,
    pub(super) own: OwnComponents,
    pub(super) assets: Assets,
    pub(super) scratch: Scratch,
    pub(super) retained: Retained,
    /// It goes up when an entity or a component comes or goes, or gets another parent.
    pub(crate) structure: u64,
    /// Those that the editor does not show. It is never saved or copied.
    pub(super) hidden: FxHashSet<EntityId>,
    pub(crate) world: hecs::World,
    pub(super) by_id: FxHashMap<EntityId, hecs::Entity>,
    pub(super) in_order: BTreeMap<u64, (EntityId, hecs::Entity)>,
    pub(super) next_order: u64,
    pub(super) ids_tried: u64,
    /// While it is drawn between two steps: how far that is from the earlier to the later.
    pub(super) between_steps: Option<super::motion::BetweenSteps>,
}

debug_as!(Scene, |it| { name: it.name, entities: it.by_id.len() });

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
            snapshots: Arc::default(),
        };
        self.place(record, hecs::EntityBuilder::new().add(Tag(tag.into())).add(transform))
    }

    /// Ids are random, as the series' are, so that two people's new entities can be merged. They
    /// have 53 bits, which any reader of JSON keeps.
    pub(super) fn fresh_id(&mut self) -> EntityId {
        loop {
            self.ids_tried += 1;
            let bits = match self.repeatable_ids {
                true => self.ids_tried.wrapping_mul(0x9e37_79b9_7f4a_7c15),
                false => crate::random::unpredictable(),
            };
            let id = EntityId(bits >> 11);
            if !self.contains(id) {
                return id;
            }
        }
    }

    pub(super) fn take_order(&mut self) -> u64 {
        self.next_order += 1;
        self.next_order
    }

    /// Puts an entity in its place. Of any that has or had its id, the user's own components stay.
    pub(super) fn place(
        &mut self,
        mut record: Record,
        components: &mut hecs::EntityBuilder,
    ) -> EntityId {
        self.note_structure();
        let earlier = self.unlist(record.id).and_then(|entity| {
            Some((entity, self.world.get::<&Record>(entity).ok()?.snapshots.clone()))
        });
        let earlier = earlier.or_else(|| self.own.undelete(&mut self.world, record.id));
        if record.order > self.next_order || self.in_order.contains_key(&record.order) {
            record.order = self.take_order();
        }

        let (id, order) = (record.id, record.order);
        let entity = match earlier {
            Some((entity, snapshots)) => {
                self.by_id.insert(id, entity);
                for kind in self.kinds() {
                    kind.remove_from(self, id);
                }
                let components = components.add(Record { snapshots, ..record });
                self.world.insert(entity, components.build()).ok();
                entity
            }
            None => self.world.spawn(components.add(record).build()),
        };
        self.by_id.insert(id, entity);
        self.in_order.insert(order, (id, entity));
        id
    }

    /// Deletes one entity, and not its children.
    pub(crate) fn forget(&mut self, id: EntityId) {
        if let Some(entity) = self.unlist(id) {
            self.own.delete(&mut self.world, id, entity);
        }
    }

    fn unlist(&mut self, id: EntityId) -> Option<hecs::Entity> {
        let order = self.get::<Record>(id)?.order;
        self.note_structure();
        // Another may have been restored to its place already.
        if self.in_order.get(&order).is_some_and(|(listed, _)| *listed == id) {
            self.in_order.remove(&order);
        }
        self.by_id.remove(&id)
    }

    pub(super) fn note_structure(&mut self) {
        self.structure += 1;
        self.retained.staleness = Staleness::Changed;
    }

    /// Where an entity was in its file.
    pub(super) fn line_of(&self, entity: EntityId) -> u32 {
        self.get::<Record>(entity).map_or(1, |record| record.unknown.line)
    }

    /// Every entity, in order.
    pub fn entities(&self) -> impl ExactSizeIterator<Item = EntityId> {
        self.in_order.values().map(|(id, _)| *id)
    }

    /// Whether the entity exists.
    pub fn contains(&self, entity: EntityId) -> bool {
        self.by_id.contains_key(&entity)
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
        let component = self.world.query_one_mut::<&mut C>(*self.by_id.get(&entity)?).ok()?;
        self.retained.note(TypeId::of::<C>());
        Some(component)
    }

    /// Gives an entity a component, in place of any that it had of that type. Any type of your
    /// own works too, but is saved only if it is [registered](Self::register).
    pub fn insert<C: Send + Sync + 'static>(&mut self, entity: EntityId, component: C) {
        if let Some(old) = self.get_mut(entity) {
            *old = component;
        } else if let Some(&entity) = self.by_id.get(&entity) {
            self.note_structure();
            self.own.note_type::<C>();
            self.world.insert_one(entity, component).ok();
        }
    }

    /// For what a system keeps with an entity. It is never copied.
    #[cfg(feature = "physics")]
    pub(crate) fn insert_hidden<C: Send + Sync + 'static>(&mut self, entity: EntityId, state: C) {
        if let Some(&entity) = self.by_id.get(&entity) {
            self.world.insert_one(entity, state).ok();
        }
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
        let required =
            [TypeId::of::<Tag>(), TypeId::of::<Transform>()].contains(&TypeId::of::<C>());
        let removed =
            self.world.remove_one(*self.by_id.get(&entity).filter(|_| !required)?).ok()?;
        self.note_structure();
        Some(removed)
    }

    /// The image that its sprites and meshes show for this file, to be [written](Image::write) to or
    /// to [show a texture](crate::Texture::show_as). If there is no such file, the image is blank.
    pub fn image(&mut self, path: impl AsRef<Path>) -> Handle<Image> {
        let path = path.as_ref();
        if !self.assets.has_image(path) && !files::exists(path) {
            self.set_image(path, &Handle::new(Image::blank([1, 1])));
        }
        self.assets.image(path)
    }

    /// Makes its sprites and meshes show an image of yours in place of this file.
    pub fn set_image(&mut self, path: impl AsRef<Path>, image: &Handle<Image>) {
        self.assets.set_image(path.as_ref().into(), image.clone());
        self.retained.staleness = Staleness::Changed;
    }

    /// Adds to the warnings, unless it is waiting there already.
    pub(crate) fn warn(&mut self, warning: String) {
        if !self.assets.warnings.contains(&warning) {
            self.assets.warnings.push(warning);
        }
    }

    /// What could not be loaded, or looks like a mistake in the file, since this was last called.
    /// Placeholders are shown for what is missing.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.assets.warnings)
    }
}
