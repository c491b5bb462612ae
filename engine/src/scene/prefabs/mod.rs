//! Prefabs: scenes that are placed in other scenes, and go on following their files.
//!
//! An instance's entities are ordinary ones. Each has a [`Link`] to the version of the prefab that
//! it was made from, and whatever differs from that is an override. Only the overrides are saved.
//! When the prefab's file changes, the entities are made again, and the overrides are put back on
//! them.

mod instance;
mod overrides;
mod saving;
mod source;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(super) use instance::Members;
use source::Prefab;
pub(crate) use source::Prefabs;

use super::entities::log::{presence, value};
use super::file::yaml::Node;
use super::{
    Component, EntityId, Field, PrefabComponent, PrefabPartComponent, Result, Scene, Transform,
};
use crate::asset::{Handle, files};

/// The component that says what an entity of an instance is compared with.
#[derive(Clone)]
pub(crate) struct Link {
    baseline: Baseline,
    /// The overrides that the entity came with. They stay overrides even while the prefab agrees
    /// with them.
    pinned: Node,
}

#[derive(Clone)]
enum Baseline {
    Prefab(Handle<Prefab>),
    /// The prefab has not been read, so the entity has only its overrides. This holds the entity as
    /// it was loaded, and the parts that the file lists as deleted.
    Unresolved(Arc<(Node, Vec<u64>)>),
}

/// Reloading a prefab is no edit, so two links are equal whichever versions they have.
impl PartialEq for Link {
    fn eq(&self, other: &Self) -> bool {
        self.pinned == other.pinned
    }
}

impl Link {
    fn prefab(&self) -> Option<&Handle<Prefab>> {
        if let Baseline::Prefab(prefab) = &self.baseline { Some(prefab) } else { None }
    }
}

impl Scene {
    /// Adds an instance of a scene file or a map, which follows that file from now on. What you
    /// change on its entities stays changed. A file with several entities at its top level gets a
    /// new one above them. A camera or a sun that stands there alone is left out.
    ///
    /// For a copy that does not follow its file, see [`add_copy_of`](Self::add_copy_of).
    pub fn place_prefab(
        &mut self,
        path: impl AsRef<Path>,
        position: impl Into<nalgebra_glm::Vec3>,
    ) -> Result<EntityId> {
        let path = files::real_or_builtin(path.as_ref());
        self.prefab(&path)?;
        let root = self.spawn("", Transform::default());
        self.make_instance(root, path)?;
        if let Some(transform) = self.get_mut::<Transform>(root) {
            transform.translation = position.into();
        }
        self.pin_translation(root);
        Ok(root)
    }

    /// Makes an entity and its descendants an instance of a file that they have just been saved to,
    /// with the ids that they have here. They keep those ids, and their position.
    pub fn adopt_prefab(&mut self, root: EntityId, path: impl AsRef<Path>) -> Result<()> {
        let path = files::real_or_builtin(path.as_ref());
        self.prefab(&path)?;
        for (entity, _) in self.tree(Some(root)) {
            self.forget_prefab_of(entity);
            match entity == root {
                true => self.insert(root, PrefabComponent { path: Some(path.clone()), root: None }),
                false => self
                    .insert(entity, PrefabPartComponent { instance: Some(root), source: entity.0 }),
            }
        }
        self.refresh_prefabs();
        self.pin_translation(root);
        Ok(())
    }

    /// Makes a bare entity the root of a new instance.
    pub(in crate::scene) fn make_instance(&mut self, root: EntityId, path: PathBuf) -> Result<()> {
        let (prefab, parent) = (self.prefab(&path)?, self.parent(root));
        self.insert(root, PrefabComponent { path: Some(path), root: None });
        self.mark_unresolved(root, Node::default(), Vec::new());
        self.remake_instance(root, &prefab, &Members::default());
        self.entities.link(root, parent);
        Ok(())
    }

    /// The root of the instance that an entity is, or is a part of.
    pub fn prefab_root(&self, entity: EntityId) -> Option<EntityId> {
        let root =
            self.get::<PrefabPartComponent>(entity).map_or(Some(entity), |part| part.instance)?;
        self.entities.has::<&PrefabComponent>(root).then_some(root)
    }

    /// The values that an entity of an instance overrides, as in `SpriteRendererComponent/Color`.
    /// For a component that has been taken off, there is only its key.
    pub fn prefab_overrides(&self, entity: EntityId) -> Vec<String> {
        fn list(keys: &Node, above: &str, to: &mut Vec<String>) {
            for (key, inner) in keys.pairs() {
                match inner.is_map() && !inner.is_empty() {
                    true => list(inner, &format!("{above}{key}/"), to),
                    false => to.push(format!("{above}{key}")),
                }
            }
        }
        let mut all = Vec::new();
        if let Some(root) = self.prefab_root(entity) {
            list(&self.overridden_keys((root, entity), &self.members(), None), "", &mut all);
        }
        all
    }

    /// Calls `change` with each field that the scene's own file holds, and the key of its
    /// component. What an instance has from its prefab is left out. A setting's component is
    /// `Settings`.
    pub fn edit_own_fields(&mut self, mut change: impl FnMut(&'static str, &'static str, Field)) {
        self.settings.fields(&mut |key, field| change("Settings", key, field));
        let (members, kinds) = (self.members(), self.kinds());
        for entity in self.entities().collect::<Vec<_>>() {
            let overridden = self
                .prefab_root(entity)
                .map(|root| self.overridden_keys((root, entity), &members, None));
            for kind in &kinds {
                let own = overridden
                    .as_ref()
                    .filter(|_| kind.key() != PrefabComponent::KEY)
                    .map(|keys| keys.get(kind.key()));
                kind.edit(self, entity, &mut |key, field| {
                    if own
                        .is_none_or(|keys| keys.is_some_and(|keys| keys.get_nested(key).is_some()))
                    {
                        change(kind.key(), key, field);
                    }
                });
            }
        }
    }

    /// Takes back an instance's overrides, and brings back its deleted parts. It keeps its
    /// position.
    pub fn revert_prefab(&mut self, root: EntityId) {
        let (Some(prefab), Ok(placed)) = (self.prefab_of(root), self.read::<Transform>(root))
        else {
            return;
        };
        let (members, parent) = (self.members(), self.parent(root));
        for entity in members.of(root).chain([root]) {
            self.mark_unresolved(entity, Node::default(), Vec::new());
        }
        self.remake_instance(root, &prefab, &members);
        self.entities.link(root, parent);
        if let Some(transform) = self.get_mut::<Transform>(root) {
            transform.translation = placed.translation;
        }
        self.pin_translation(root);
    }

    /// Turns an instance into ordinary entities, which no longer follow the file.
    pub fn unpack_prefab(&mut self, root: EntityId) {
        for entity in self.members().of(root).chain([root]) {
            self.forget_prefab_of(entity);
        }
    }

    fn forget_prefab_of(&mut self, entity: EntityId) {
        self.remove::<PrefabComponent>(entity);
        self.remove::<PrefabPartComponent>(entity);
        self.remove::<Link>(entity);
    }

    /// Remakes the instances that are behind their files. Returns whether there were any.
    pub(crate) fn refresh_prefabs(&mut self) -> bool {
        let (log, seen) = (&self.entities.log, self.prefabs.seen);
        let has_changed =
            |topic| log.since(seen, topic).is_none_or(|mut changes| changes.next().is_some());
        // Undo may bring back a part as an earlier version of its prefab had it.
        let checks_parts = has_changed(presence::<Link>());
        let has_new_roots = has_changed(value::<PrefabComponent>());
        let (mut members, mut has_remade) = (None, false);
        if self.prefabs.forget_saved() || checks_parts || has_new_roots {
            for root in self.entities_with::<&PrefabComponent>() {
                let Some(prefab) = self.prefab_of(root) else { continue };
                let is_behind = |entity| {
                    self.get::<Link>(entity).is_none_or(|link| link.prefab() != Some(&prefab))
                };
                if !is_behind(root) && !checks_parts {
                    continue;
                }
                let members = members.get_or_insert_with(|| self.members());
                if members.of(root).chain([root]).any(is_behind) {
                    self.remake_instance(root, &prefab, members);
                    has_remade = true;
                }
            }
        }
        self.prefabs.seen = self.entities.log.revision();
        has_remade
    }

    /// The prefab that an instance names. One that cannot be read is a warning.
    fn prefab_of(&mut self, root: EntityId) -> Option<Handle<Prefab>> {
        let path: PathBuf = self.get::<PrefabComponent>(root)?.path.clone()?;
        self.prefab(&path).map_err(|error| self.assets.warn_once(error.to_string())).ok()
    }
}
