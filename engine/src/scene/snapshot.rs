//! An entity as the YAML that a scene file holds: for saving, for loading, and for undo.

use std::path::Path;
use std::sync::Arc;

use super::entities::Record;
use super::paths::Paths;
use super::values::{self, Reading};
use super::yaml::{Fault, Node};
use super::{
    CameraComponent, Component, ComponentKind, EntityId, Field, Scene, Tag, Transform,
    released_keys,
};

/// All of one entity at one moment, its place in the order included. Components that are not
/// registered are not part of it: restoring leaves them as they are, or as they were when it was
/// deleted.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    id: EntityId,
    order: u64,
    pub(super) node: Node,
    /// Keeps the user's own components of a deleted entity.
    claim: Arc<()>,
}

impl Scene {
    /// Remembers an entity.
    pub fn snapshot(&self, entity: EntityId) -> Option<Snapshot> {
        let record = self.get::<Record>(entity)?;
        let node = self.entity_to_node(entity, &mut Paths::default())?;
        Some(Snapshot { id: entity, order: record.order, node, claim: record.snapshots.clone() })
    }

    /// Makes an entity as it was, or as not existing. Its children are left as they are.
    pub fn restore(&mut self, entity: EntityId, snapshot: Option<&Snapshot>) {
        let Some(snapshot) = snapshot else { return self.forget(entity) };
        if let Err((_, cause)) = self.entity_from_node(
            snapshot.node.clone(),
            entity,
            snapshot.order,
            &mut Reading::default(),
        ) {
            self.assets
                .warnings
                .push(format!("entity {} cannot be restored: {cause}", snapshot.id));
        }
    }

    /// The keys of an entity's file that we do not know, such as another program's components.
    /// They are kept, and saved with it.
    pub fn unknown_keys(&self, entity: EntityId) -> Vec<String> {
        let Some(record) = self.get::<Record>(entity) else { return Vec::new() };
        let is_known =
            |key: &str| self.own.kinds().any(|kind| kind.key() == key && kind.is_on(self, entity));
        let keys = record.unknown.pairs().map(|(key, _)| key);
        let keys = keys.filter(|key| !is_known(key) && !self.is_left_over(&record.unknown, key));
        keys.map(String::from).collect()
    }

    /// Whether it is what remains of a component that we know, and that has been removed.
    fn is_left_over(&self, unknown: &Node, key: &str) -> bool {
        self.own.kinds().any(|kind| kind.key() == key) && unknown.get(key).is_some_and(Node::is_map)
    }

    pub(super) fn entity_to_node(&self, entity: EntityId, paths: &mut Paths) -> Option<Node> {
        let record = self.get::<Record>(entity)?;
        let (mut node, mut unknown) = (Node::default(), record.unknown.clone());
        node.set("Entity", Node::plain(entity));
        if let Some(parent) = record.parent {
            node.set("Parent", Node::plain(parent));
        }
        for kind in self.own.kinds() {
            if !kind.is_on(self, entity) {
                if self.is_left_over(&unknown, kind.key()) {
                    unknown.remove(kind.key());
                }
                continue;
            }
            let name_of = &mut |path: &Path| paths.name(path, &self.names);
            let mut component =
                values::write_all(kind.key(), name_of, |fields| (kind.read)(self, entity, fields));
            if let Some(kept) = unknown.get_mut(kind.key()).filter(|it| it.pairs().next().is_some())
            {
                use_kept_values(kind, &mut component, kept);
            }
            node.set(kind.key(), component);
        }
        node.merge(unknown);
        // We have no use for this key, but the series cannot open a camera without it.
        if let Some(camera) = node.get_mut(CameraComponent::KEY)
            && camera.get("FixedAspectRatio").is_none()
        {
            camera.set("FixedAspectRatio", Node::plain(false));
        }
        Some(node)
    }

    /// Takes what we know out of `node`, and keeps the rest with the entity.
    pub(super) fn entity_from_node(
        &mut self,
        mut node: Node,
        id: EntityId,
        order: u64,
        reading: &mut Reading,
    ) -> Result<(), Fault> {
        node.expect_map("an entity")?;
        node.take("Entity");
        let parent = node.take("Parent").map(|parent| values::entity_id(&parent)).transpose()?;
        let mut components = hecs::EntityBuilder::new();
        components.add(Tag::default()).add(Transform::default());

        for kind in self.own.kinds() {
            reading.read_component(kind, &mut node, &mut components)?;
        }
        reading.advice.check_entity(&node, &self.own);
        let record = Record { id, order, parent, unknown: node, snapshots: Arc::default() };
        self.place(record, &mut components);
        Ok(())
    }
}

impl Reading {
    /// Takes one kind of component out of an entity's node, if that has it.
    pub(super) fn read_component(
        &mut self,
        kind: &ComponentKind,
        entity: &mut Node,
        components: &mut hecs::EntityBuilder,
    ) -> Result<(), Fault> {
        let Some(node) = entity.get_mut(kind.key()) else { return Ok(()) };
        match self.read_all(node, kind.key(), |fields| (kind.build)(components, fields)) {
            Err((line, cause)) if !released_keys::is_released_component(kind.key()) => {
                self.advice.add(line, cause);
            }
            result => result?,
        }
        entity.prune(kind.key());
        Ok(())
    }
}

/// A value that was bad, or held more than we read, was kept as its file had it. It goes back into
/// `written` if its field still has what reading it gave.
fn use_kept_values(kind: &ComponentKind, written: &mut Node, kept: &mut Node) {
    let (mut reading, mut keys, mut as_read) = (Reading::default(), Vec::new(), Node::default());
    let name_of = &mut |path: &Path| path.to_string_lossy().into_owned();
    let result = reading.read_all(&mut kept.clone(), kind.key(), |read| {
        as_read = values::write_all(kind.key(), name_of, |write| {
            (kind.build)(&mut hecs::EntityBuilder::new(), &mut |key, mut field| {
                keys.push((key, matches!(field, Field::Parameters(_))));
                read(key, field.reborrow());
                write(key, field);
            });
        });
    });
    for (key, is_parameters) in keys {
        if is_parameters && kept.get_nested(key).is_some_and(Node::is_map) {
            // Each stands alone: those that were read are written from the field, and the rest stay.
            for (name, _) in as_read.get_nested(key).into_iter().flat_map(Node::pairs) {
                kept.get_nested_mut(key).and_then(|parameters| parameters.take(name));
            }
        } else if result.is_err() || as_read.get_nested(key) != written.get_nested(key) {
            kept.take_nested(key);
        } else if kept.get_nested(key).is_some()
            && let Some(value) = kept.remove_nested(key)
        {
            written.replace_nested(key, value);
        }
    }
}
