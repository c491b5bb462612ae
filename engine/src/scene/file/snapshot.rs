//! An entity at one moment, for undo.

use std::sync::{Arc, Mutex, PoisonError};

use super::Leftovers;
use super::paths::Paths;
use super::values::Reading;
use super::yaml::Node;
use crate::scene::entities::Record;
use crate::scene::{EntityId, Scene};

/// Where a deleted entity's unregistered components wait, for as long as a snapshot of it exists.
pub(crate) type Remains = Arc<Mutex<hecs::EntityBuilder>>;

/// All of one entity at one moment, its place in the order included. Components that are not
/// registered are not part of it: restoring leaves them as they are, or as they were when it was
/// deleted.
#[derive(Clone)]
pub struct Snapshot {
    pub(crate) order: u64,
    pub(crate) node: Node,
    remains: Remains,
}

debug_as!(Snapshot, |snapshot| { node: snapshot.node });

impl PartialEq for Snapshot {
    fn eq(&self, other: &Self) -> bool {
        (self.order, &self.node) == (other.order, &other.node)
    }
}

impl Scene {
    /// Remembers an entity.
    pub fn snapshot(&self, entity: EntityId) -> Option<Snapshot> {
        let record = self.get::<Record>(entity)?;
        let remains = record.remains.get_or_init(Remains::default).clone();
        let node = self.entity_to_node(entity, &mut Paths::default())?;
        Some(Snapshot { order: record.listed.order, node, remains })
    }

    /// Makes an entity as it was, or as not existing. Its children are left as they are.
    pub fn restore(&mut self, entity: EntityId, snapshot: Option<&Snapshot>) {
        let own = self.get::<Record>(entity).and_then(|record| record.remains.get().cloned());
        let Some(remains) = own.or(snapshot.map(|snapshot| snapshot.remains.clone())) else {
            return drop(self.entities.take(entity));
        };
        let mut components = remains.lock().unwrap_or_else(PoisonError::into_inner);
        self.kinds().iter().for_each(|kind| kind.remove_from(self, entity));
        self.entities.remove::<Leftovers>(entity);
        self.entities.forget_motion(entity);
        if let Some(taken) = self.entities.take(entity) {
            components.add_bundle(taken);
        }
        // The record would keep its own remains alive.
        components.get_mut::<&mut Record>().map(|record| record.remains.take());

        if let Some(Snapshot { order, node, .. }) = snapshot {
            self.add_from_node(
                (entity, *order),
                node.clone(),
                &mut components,
                &mut Reading::default(),
            );
            self.get::<Record>(entity).map(|record| record.remains.set(remains.clone()));
        }
    }
}
