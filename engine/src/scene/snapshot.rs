//! An entity as the YAML that a scene file holds: for saving, for loading, and for undo.

use rustc_hash::FxHashMap;

use super::entities::Record;
use super::values::{self, Paths};
use super::yaml::{Fault, Node};
use super::{ComponentKind, EntityId, Scene, Tag, Transform};

/// All of one entity at one moment, its place in the order included. Components of your own
/// types are not part of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    id: EntityId,
    order: u64,
    node: Node,
}

impl Scene {
    /// Remembers an entity.
    pub fn snapshot(&self, entity: EntityId) -> Option<Snapshot> {
        let order = self.get::<Record>(entity)?.order;
        Some(Snapshot {
            id: entity,
            order,
            node: self.entity_to_node(entity, &mut Paths::verbatim())?,
        })
    }

    /// Makes an entity as it was, or as not existing. Its children are left as they are.
    pub fn restore(&mut self, entity: EntityId, snapshot: Option<&Snapshot>) {
        let Some(snapshot) = snapshot else { return self.forget(entity) };
        if let Err((_, cause)) = self.entity_from_node(
            snapshot.node.clone(),
            entity,
            snapshot.order,
            &mut Paths::verbatim(),
        ) {
            self.assets
                .warnings
                .push(format!("entity {} cannot be restored: {cause}", snapshot.id));
        }
    }

    /// The keys of an entity's file that we do not know, such as the series' physics components.
    /// They are kept, and saved with it.
    pub fn unknown_keys(&self, entity: EntityId) -> Vec<String> {
        let Some(record) = self.get::<Record>(entity) else { return Vec::new() };
        let is_known = |key: &str| ComponentKind::ALL.iter().any(|kind| kind.key() == key);
        record.unknown.keys().filter(|key| !is_known(key)).map(String::from).collect()
    }

    /// Copies an entity and all that is under it, and returns the copy.
    pub fn duplicate(&mut self, entity: EntityId) -> Option<EntityId> {
        let mut copies = FxHashMap::default();
        for (original, _) in self.tree(Some(entity)) {
            let (copy, parent) = (self.fresh_id(), self.parent(original));
            let snapshot = Snapshot { order: self.take_order(), ..self.snapshot(original)? };
            self.restore(copy, Some(&snapshot));
            self.link(copy, parent.map(|parent| copies.get(&parent).copied().unwrap_or(parent)));
            copies.insert(original, copy);
        }
        copies.get(&entity).copied()
    }

    pub(super) fn entity_to_node(&self, entity: EntityId, paths: &mut Paths) -> Option<Node> {
        let record = self.get::<Record>(entity)?;
        let (mut node, mut unknown) = (Node::default(), record.unknown.clone());
        node.set("Entity", Node::plain(entity));
        record.parent.into_iter().for_each(|parent| node.set("Parent", Node::plain(parent)));
        for kind in ComponentKind::ALL {
            let left_over = unknown.take(kind.key());
            if kind.is_on(self, entity) {
                let mut component = Node::default();
                (kind.read)(self, entity, &mut |key, field| {
                    values::write(&mut component, key, &field, paths)
                });
                component.merge(left_over.unwrap_or_default());
                node.set(kind.key(), component);
            }
        }
        node.merge(unknown);
        Some(node)
    }

    /// Takes what we know out of `node`, and keeps the rest with the entity.
    pub(super) fn entity_from_node(
        &mut self,
        mut node: Node,
        id: EntityId,
        order: u64,
        paths: &mut Paths,
    ) -> Result<(), Fault> {
        node.expect_map("an entity")?;
        node.take("Entity");
        let parent = node.take("Parent").map(|parent| values::entity_id(&parent)).transpose()?;
        let mut components = hecs::EntityBuilder::new();
        components.add(Tag::default()).add(Transform::default());

        for kind in ComponentKind::ALL {
            let Some(mut component) = node.take(kind.key()) else { continue };
            values::read_all(&mut component, kind.key(), paths, |fields| {
                (kind.build)(&mut components, fields)
            })?;
            if !component.is_empty() {
                node.set(kind.key(), component);
            }
        }
        self.place(Record { id, order, parent, unknown: node }, &mut components);
        Ok(())
    }
}
