//! Makes an instance's entities from its prefab and its overrides.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::overrides::{self, with_lists_as_maps, with_maps_as_lists};
use super::source::MAX_ENTITIES;
use super::{Baseline, Link, Prefab};
use crate::asset::Handle;
use crate::scene::file::UnreadYaml;
use crate::scene::file::paths::Paths;
use crate::scene::file::yaml::Node;
use crate::scene::*;

/// The keys that say where an entity belongs. A prefab has no say in them.
pub(super) const OWN_KEYS: [&str; 3] = ["Entity", PrefabComponent::KEY, PrefabPartComponent::KEY];

/// The parts of each instance in a scene, by their ids in the prefab.
#[derive(Default)]
pub(in crate::scene) struct Members(FxHashMap<EntityId, FxHashMap<u64, EntityId>>);

impl Members {
    pub(super) fn of(&self, root: EntityId) -> impl Iterator<Item = EntityId> {
        self.0.get(&root).into_iter().flat_map(|parts| parts.values().copied())
    }

    pub(super) fn get(&self, root: EntityId, source: u64) -> Option<EntityId> {
        self.0.get(&root)?.get(&source).copied()
    }

    /// The id that one of a prefab's entities has, or will have, in an instance.
    fn id_in(&self, root: EntityId, prefab: &Prefab, source: EntityId) -> EntityId {
        match source == prefab.root {
            true => root,
            false => self.get(root, source.0).unwrap_or_else(|| usual_id(root, source.0)),
        }
    }
}

/// The id that a part gets unless it is a copy. It is the same whenever the scene is opened, so
/// other entities can refer to a part that is not in the file.
pub(super) fn usual_id(root: EntityId, source: u64) -> EntityId {
    let bits = crate::random::scrambled(crate::random::scrambled(root.0) ^ source);
    EntityId(bits >> 11)
}

impl Scene {
    /// Finds the parts of every instance. A later copy of a part is an ordinary entity.
    pub(in crate::scene) fn members(&self) -> Members {
        let mut members = Members::default();
        for entity in self.entities_with::<&PrefabPartComponent>() {
            if let Some((root, part)) =
                self.prefab_root(entity).zip(self.get::<PrefabPartComponent>(entity))
            {
                members.0.entry(root).or_default().entry(part.source).or_insert(entity);
            }
        }
        members
    }

    /// An entity's YAML with whole paths, ready to be compared.
    fn comparable_node(&self, entity: EntityId, new_id: &dyn Fn(EntityId) -> EntityId) -> Node {
        let mut node =
            self.entity_to_node_with_ids(entity, &mut Paths::default(), new_id).unwrap_or_default();
        for key in OWN_KEYS {
            node.remove(key);
        }
        with_lists_as_maps(node)
    }

    /// Takes an entity as it is now for one that has only the overrides in `given`.
    pub(super) fn mark_unresolved(&mut self, entity: EntityId, given: Node, deleted: Vec<u64>) {
        let as_it_is = self.comparable_node(entity, &|id| id);
        self.insert(
            entity,
            Link { baseline: Baseline::Unresolved(Arc::new((as_it_is, deleted))), pinned: given },
        );
    }

    /// An instance stays where it was placed, even if that is where its prefab happens to be.
    pub(super) fn pin_translation(&mut self, root: EntityId) {
        if let Some(link) = self.get_mut::<Link>(root) {
            link.pinned.replace_nested("TransformComponent/Translation", Node::plain("~"));
        }
    }

    /// The keys that an entity of an instance overrides. One that was pasted has no link yet, and
    /// is compared with `latest`.
    pub(super) fn overridden_keys(
        &self,
        (root, entity): (EntityId, EntityId),
        members: &Members,
        latest: Option<&Handle<Prefab>>,
    ) -> Node {
        let (link, now) = (self.get::<Link>(entity), self.comparable_node(entity, &|id| id));
        let base = match (link.as_ref().map(|link| &link.baseline), latest) {
            (Some(Baseline::Unresolved(loaded)), _) => loaded.0.clone(),
            (Some(Baseline::Prefab(prefab)), _) | (None, Some(prefab)) => {
                let source = self.get::<PrefabPartComponent>(entity).filter(|_| entity != root);
                let source = source.map_or(prefab.root, |part| EntityId(part.source));
                prefab.scene.comparable_node(source, &|id| members.id_in(root, prefab, id))
            }
            (None, None) => Node::default(),
        };
        let mut keys = overrides::differing_keys(&base, &now);
        if let Some(link) = link {
            // A component that was added and has been taken off again is no override any more.
            let (mut pinned, is_resolved) = (link.pinned.clone(), link.prefab().is_some());
            for (key, _) in link
                .pinned
                .pairs()
                .filter(|(key, _)| is_resolved && base.get(key).or(now.get(key)).is_none())
            {
                pinned.remove(key);
            }
            keys.merge(pinned);
        }
        if entity == root && self.parent(root).is_some() && keys.get("Parent").is_none() {
            keys.set("Parent", Node::plain("~"));
        }
        keys
    }

    /// The ids, in its prefab, of the parts that an instance has lost.
    pub(super) fn deleted_parts(
        &self,
        root: EntityId,
        members: &Members,
        latest: Option<&Handle<Prefab>>,
    ) -> Vec<u64> {
        let link = self.get::<Link>(root);
        let prefab = match link.as_ref().map(|link| &link.baseline) {
            Some(Baseline::Unresolved(loaded)) => return loaded.1.clone(),
            Some(Baseline::Prefab(prefab)) => Some(prefab),
            None => latest.filter(|_| members.of(root).next().is_some()),
        };
        let parts = prefab
            .into_iter()
            .flat_map(|prefab| prefab.scene.entities().filter(|id| *id != prefab.root));
        parts.map(|id| id.0).filter(|source| members.get(root, *source).is_none()).collect()
    }

    /// Makes an instance's entities again from this version of its prefab. They keep their ids.
    pub(super) fn remake_instance(
        &mut self,
        root: EntityId,
        prefab: &Handle<Prefab>,
        members: &Members,
    ) {
        if self.entities().len() + prefab.scene.entities().len() > MAX_ENTITIES {
            self.assets.warn_once(format!(
                "a prefab is left out, since the scene would pass {MAX_ENTITIES} entities"
            ));
            return;
        }
        self.assets.store.adopt(&prefab.scene.assets.store);
        let deleted: FxHashSet<_> =
            self.deleted_parts(root, members, Some(prefab)).into_iter().collect();
        let (mut old, blank) =
            (FxHashMap::default(), || (Snapshot::blank(), Node::default(), None));
        for entity in members.of(root).chain([root]) {
            let (keys, mut patch) = (
                self.overridden_keys((root, entity), members, Some(prefab)),
                self.comparable_node(entity, &|id| id),
            );
            overrides::keep_only(&mut patch, &keys);
            old.extend(
                self.snapshot(entity).map(|snapshot| {
                    (entity, (snapshot, patch, self.read::<UnreadYaml>(entity).ok()))
                }),
            );
        }
        let (Some(first), Ok(mut instance)) =
            (self.entities.keys_of(root), self.read::<PrefabComponent>(root))
        else {
            return;
        };
        // The file may have got another root. Overrides stay with the entity that they were for.
        let earlier_root = instance.root.map(EntityId).filter(|id| prefab.scene.contains(*id));
        let moves = [
            earlier_root.map(|earlier| (root, members.id_in(root, prefab, earlier))),
            members.get(root, prefab.root.0).map(|part| (part, root)),
        ];
        for (from, to) in moves.into_iter().flatten().filter(|(from, to)| from != to) {
            let moved =
                old.get_mut(&from).map(|(_, patch, _)| overrides::take_all_but_place(patch));
            let (_, patch, _) = old.entry(to).or_insert_with(blank);
            patch.merge(moved.unwrap_or_default());
        }
        instance.root = (!prefab.has_added_root).then_some(prefab.root.0);
        for entity in old.keys() {
            self.restore(*entity, None);
        }

        let (mut order, mut left_out) = (first.order, FxHashSet::default());
        for (source, _) in prefab.scene.tree(None) {
            let entity = members.id_in(root, prefab, source);
            let lost_its_parent =
                prefab.scene.parent(source).is_some_and(|parent| left_out.contains(&parent));
            if deleted.contains(&source.0)
                || lost_its_parent && !old.contains_key(&entity)
                || self.contains(entity)
            {
                left_out.insert(source);
                continue;
            }
            let (mut snapshot, patch, comments) = old.remove(&entity).unwrap_or_else(blank);
            let mut node = prefab
                .scene
                .comparable_node(source, &|id| members.id_in(root, prefab, id))
                .without_comments();
            overrides::apply(&mut node, &patch);
            (snapshot.order, snapshot.node) = (order, with_maps_as_lists(node));
            snapshot.link =
                Some(Link { baseline: Baseline::Prefab(prefab.clone()), pinned: patch });
            self.restore(entity, Some(&snapshot));
            // The parts follow their root in the scene's order. If there is no room, the rest go
            // last.
            order = self.entities.keys_of(entity).map_or(order, |keys| keys.order) + 1;
            match entity == root {
                true => self.insert(root, instance.clone()),
                false => self
                    .insert(entity, PrefabPartComponent { instance: Some(root), source: source.0 }),
            }
            if let Some((UnreadYaml(before), UnreadYaml(now))) = comments.zip(self.get_mut(entity))
            {
                now.line = before.line;
                now.take_comments_of(before);
            }
        }
        // What the user has put under a part that the prefab no longer has must not be lost.
        for gone in old.keys() {
            for child in self.entities.children(*gone).collect::<Vec<_>>() {
                self.entities.link(child.id, Some(root));
            }
        }
    }
}
