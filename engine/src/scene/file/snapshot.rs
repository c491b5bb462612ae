//! Snapshots of entities, for undo.

use std::sync::{Arc, Mutex, PoisonError};

use super::UnreadYaml;
use super::paths::Paths;
use super::values::ReadContext;
use super::yaml::Node;
use crate::scene::entities::Record;
use crate::scene::prefabs::Link;
use crate::scene::{EntityId, Scene};

/// Holds a deleted entity's unregistered components for as long as a snapshot of it exists.
pub(crate) type DetachedComponents = Arc<Mutex<hecs::EntityBuilder>>;

/// The state of one entity at one moment, including its position in the scene's order.
///
/// Components that are not registered are not part of a snapshot. Restoring leaves them as they
/// are, or as they were when the entity was deleted.
#[derive(Clone)]
pub struct Snapshot {
    pub(crate) order: u64,
    pub(crate) node: Node,
    pub(in crate::scene) link: Option<Link>,
    detached: DetachedComponents,
}

debug_as!(Snapshot, |snapshot| { node: snapshot.node });

impl Snapshot {
    /// A snapshot of an entity that has no components yet.
    pub(in crate::scene) fn blank() -> Self {
        Self {
            order: 0,
            node: Node::default(),
            link: None,
            detached: DetachedComponents::default(),
        }
    }
}

impl PartialEq for Snapshot {
    fn eq(&self, other: &Self) -> bool {
        (self.order, &self.node, &self.link) == (other.order, &other.node, &other.link)
    }
}

impl Scene {
    /// Takes a snapshot of an entity, which [`restore`](Self::restore) can bring back.
    pub fn snapshot(&self, entity: EntityId) -> Option<Snapshot> {
        let record = self.get::<Record>(entity)?;
        let detached = record.detached.get_or_init(DetachedComponents::default).clone();
        let node = self.entity_to_node(entity, &mut Paths::default())?;
        Some(Snapshot { order: record.keys.order, node, link: self.read(entity).ok(), detached })
    }

    /// Restores an entity to a snapshot or, with `None`, deletes it. Its children are left as they
    /// are.
    pub fn restore(&mut self, entity: EntityId, snapshot: Option<&Snapshot>) {
        let existing = self.get::<Record>(entity).and_then(|record| record.detached.get().cloned());
        let Some(detached) = existing.or(snapshot.map(|snapshot| snapshot.detached.clone())) else {
            return drop(self.entities.take(entity));
        };
        let mut components = detached.lock().unwrap_or_else(PoisonError::into_inner);
        for kind in self.kinds() {
            kind.remove_from(self, entity);
        }
        self.entities.remove::<UnreadYaml>(entity);
        self.entities.remove::<Link>(entity);
        self.entities.forget_motion(entity);
        if let Some(taken) = self.entities.take(entity) {
            components.add_bundle(taken);
        }
        // The record must not keep the list that now holds it, or neither would ever be freed.
        if let Some(record) = components.get_mut::<&mut Record>() {
            record.detached.take();
        }

        if let Some(Snapshot { order, node, link, .. }) = snapshot {
            self.add_from_node(
                (entity, *order),
                node.clone(),
                &mut components,
                &mut ReadContext::default(),
            );
            if let Some(link) = link {
                self.entities.insert(entity, link.clone());
            }
            if let Some(record) = self.get::<Record>(entity) {
                record.detached.set(detached.clone()).ok();
            }
        }
    }
}
