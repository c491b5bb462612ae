//! An instance in a scene file: its overrides, and nothing that its prefab has already.

use super::Members;
use super::instance::{OWN_KEYS, usual_id};
use super::overrides::{self, with_lists_as_maps, with_maps_as_lists};
use crate::scene::file::paths::Paths;
use crate::scene::file::values::{self, ReadContext};
use crate::scene::file::yaml::Node;
use crate::scene::*;

/// The key that lists an instance's deleted parts, by their ids in the prefab.
const DELETED: &str = "PrefabComponent/Deleted";

impl Scene {
    /// The YAML that an entity is saved as. A part with no overrides has none.
    pub(in crate::scene) fn node_to_save(
        &self,
        entity: EntityId,
        members: &Members,
        paths: &mut Paths,
    ) -> Option<Node> {
        let (mut node, part) =
            (self.entity_to_node(entity, paths)?, self.read::<PrefabPartComponent>(entity).ok());
        let is_member = |root: &EntityId| {
            part.is_none_or(|part| members.get(*root, part.source) == Some(entity))
        };
        let Some(root) = self.prefab_root(entity).filter(is_member) else {
            node.remove(PrefabPartComponent::KEY);
            return Some(node);
        };
        let mut keys = self.overridden_keys((root, entity), members, None);
        if keys.is_empty() && part.is_some_and(|part| usual_id(root, part.source) == entity) {
            return None;
        }
        for key in OWN_KEYS.into_iter().filter(|key| node.get(key).is_some()) {
            keys.set(key, Node::plain("~"));
        }
        node = with_lists_as_maps(node);
        overrides::keep_only(&mut node, &keys);
        let deleted =
            if entity == root { self.deleted_parts(root, members, None) } else { Vec::new() };
        if !deleted.is_empty() {
            node.replace_nested(
                DELETED,
                Node::list(deleted.into_iter().map(Node::plain).collect()),
            );
        }
        Some(with_maps_as_lists(node))
    }

    /// Adds an entity of a scene file. One of an instance gets the rest of its values later, from
    /// [`refresh_prefabs`](Self::refresh_prefabs).
    pub(in crate::scene) fn add_from_saved_node(
        &mut self,
        (entity, order): (EntityId, u64),
        mut node: Node,
        components: &mut hecs::EntityBuilder,
        context: &mut ReadContext,
    ) {
        if node.get(PrefabComponent::KEY).or(node.get(PrefabPartComponent::KEY)).is_none() {
            return self.add_from_node((entity, order), node, components, context);
        }
        let deleted = node.remove_nested(DELETED).unwrap_or_default();
        let mut given = with_lists_as_maps(node.without_comments());
        for key in OWN_KEYS {
            given.remove(key);
        }
        overrides::drop_unset_keys(&mut node, 0);
        self.add_from_node((entity, order), node, components, context);
        self.mark_unresolved(
            entity,
            given,
            deleted.items().iter().filter_map(values::parse).collect(),
        );
        // This leaves room in the scene's order for the instance's parts.
        let count = self.prefab_of(entity).map_or(0, |prefab| prefab.scene.entities().len());
        self.entities.skip_orders(count as u64);
    }
}
