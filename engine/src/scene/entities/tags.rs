//! Finds entities by their tags. The index catches up with the change log whenever it is used.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::sync::PoisonError;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::log::{Revision, value};
use super::{Entities, EntityId, EntityKeys};
use crate::scene::{Scene, SceneError, Tag};

#[derive(Default)]
pub(super) struct TagIndex {
    seen: Revision,
    /// Every entity, sorted by the hash of its tag and then by its order.
    sorted: BTreeMap<(u64, u64), EntityId>,
    /// The hash that each entity is listed under, by the entity's order.
    hashes: FxHashMap<u64, u64>,
}

impl TagIndex {
    fn catch_up(&mut self, entities: &Entities) {
        match entities.log.since(self.seen, value::<Tag>()) {
            Some(changes) => {
                for change in changes {
                    self.reindex(entities, change.entity.order);
                }
            }
            None => {
                *self = Self::default();
                for order in entities.in_order.keys() {
                    self.reindex(entities, *order);
                }
            }
        }
        self.seen = entities.log.revision();
    }

    /// Updates the index for the entity at `order`, which may have been removed.
    fn reindex(&mut self, entities: &Entities, order: u64) {
        if let Some(old) = self.hashes.remove(&order) {
            self.sorted.remove(&(old, order));
        }
        if let Some(&EntityKeys { id, .. }) = entities.in_order.get(&order)
            && let Some(tag) = entities.get::<Tag>(id)
        {
            let hash = FxBuildHasher.hash_one(&tag.0);
            self.hashes.insert(order, hash);
            self.sorted.insert((hash, order), id);
        }
    }
}

impl Scene {
    /// An entity's name, or an empty string if there is no such entity.
    pub fn tag(&self, entity: EntityId) -> String {
        self.get::<Tag>(entity).map(|tag| tag.0.clone()).unwrap_or_default()
    }

    /// The first entity with this tag.
    #[doc(alias = "FindEntityByName")]
    pub fn find(&self, tag: &str) -> Option<EntityId> {
        self.find_all(tag).next()
    }

    /// The first entity with this tag. Unlike [`find`](Self::find), this gives an error if there is
    /// none.
    pub fn named(&self, tag: &str) -> Result<EntityId, SceneError> {
        self.find(tag).ok_or_else(|| SceneError::NoSuchTag(tag.into()))
    }

    /// Every entity with this tag, in order.
    pub fn find_all(&self, tag: &str) -> impl Iterator<Item = EntityId> {
        let (hash, mut next_order) = (FxBuildHasher.hash_one(tag), 0);
        let with_its_hash = std::iter::from_fn(move || {
            let mut index = self.entities.tags.lock().unwrap_or_else(PoisonError::into_inner);
            index.catch_up(&self.entities);
            let (&(_, order), &entity) =
                index.sorted.range((hash, next_order)..(hash, u64::MAX)).next()?;
            next_order = order + 1;
            Some(entity)
        });
        with_its_hash
            .filter(move |entity| self.get::<Tag>(*entity).is_some_and(|found| found.0 == tag))
    }
}
