//! The change log, from which caches learn what has changed in a scene.
//!
//! Every write to a scene raises its revision, and is recorded here. A cache remembers the revision
//! that it was built from, and later asks what has changed since. So a writer need not know who
//! reads, and a reader's work depends on the number of changes, not on the size of the scene.

use std::any::TypeId;
use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Entities, EntityKeys};

/// A point in one scene's history. The default is before all others, so everything has changed
/// since it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Revision(pub u64);

/// The kind of a change. A change to the value of a `Record` means that its entity was added,
/// removed, reordered or given another parent.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Topic {
    /// A component of this type was mutably borrowed, added or removed.
    Value(TypeId),
    /// A component of this type was added to an existing entity, or removed from it.
    Presence(TypeId),
}

pub(crate) const fn value<C: 'static>() -> Topic {
    Topic::Value(TypeId::of::<C>())
}

pub(crate) const fn presence<C: 'static>() -> Topic {
    Topic::Presence(TypeId::of::<C>())
}

/// One entry in the log.
pub(crate) struct Change {
    revision: Revision,
    pub entity: EntityKeys,
    /// The column and the row, if only one tile of a tile map has changed.
    pub tile: Option<[u16; 2]>,
}

/// The recent changes to a scene, by topic.
pub(crate) struct ChangeLog {
    first: Revision,
    latest: Revision,
    by_topic: FxHashMap<Topic, TopicLog>,
}

/// The latest changes of one topic.
#[derive(Default)]
struct TopicLog {
    changes: VecDeque<Change>,
    /// Changes up to this revision have been dropped from the list.
    dropped_until: Revision,
}

impl Default for ChangeLog {
    /// Each log counts from a random number, so one scene's revision is never mistaken for
    /// another's.
    fn default() -> Self {
        let first = Revision(1 + (crate::random::unpredictable() >> 1));
        Self { first, latest: first, by_topic: FxHashMap::default() }
    }
}

impl ChangeLog {
    pub fn revision(&self) -> Revision {
        self.latest
    }

    /// Records a change to one entity. About `capacity` changes of each topic are kept.
    pub(super) fn note(
        &mut self,
        topic: Topic,
        entity: EntityKeys,
        tile: Option<[u16; 2]>,
        capacity: usize,
    ) {
        self.latest.0 += 1;
        let TopicLog { changes, dropped_until } = self.by_topic.entry(topic).or_default();
        changes.pop_back_if(|last| last.entity == entity && last.tile == tile);
        if changes.len() >= capacity
            && let Some(oldest) = changes.pop_front()
        {
            *dropped_until = oldest.revision;
        }
        changes.reserve(capacity.saturating_sub(changes.len()));
        changes.push_back(Change { revision: self.latest, entity, tile });
    }

    /// Records that the topic may have changed for any entity.
    pub(super) fn note_all(&mut self, topic: Topic) {
        self.latest.0 += 1;
        let topic_log = self.by_topic.entry(topic).or_default();
        topic_log.changes.clear();
        topic_log.dropped_until = self.latest;
    }

    /// The changes after a revision, newest first. `None` means that they are no longer all listed,
    /// so the caller must check every entity.
    pub fn since(&self, seen: Revision, topic: Topic) -> Option<impl Iterator<Item = &Change>> {
        let topic_log = if seen == self.latest { None } else { self.by_topic.get(&topic) };
        let oldest =
            topic_log.map_or(self.first, |topic_log| topic_log.dropped_until.max(self.first));
        let newest_first =
            topic_log.into_iter().flat_map(|topic_log| topic_log.changes.iter().rev());
        let is_listed = (oldest..=self.latest).contains(&seen);
        is_listed.then(|| newest_first.take_while(move |change| change.revision > seen))
    }
}

/// Asks the log which entities have changed, and reuses its memory from one call to the next.
#[derive(Default)]
pub(crate) struct Changed {
    found: Vec<EntityKeys>,
    known: FxHashSet<EntityKeys>,
}

impl Changed {
    /// The entities whose `own` topics have changed, and those whose `inherited` topics have
    /// changed on them or an ancestor. They are in the scene's order, and some may have been
    /// removed since. `None` means that the caller must check every entity.
    pub fn since(
        &mut self,
        entities: &Entities,
        seen: Revision,
        inherited: &[Topic],
        own: &[Topic],
    ) -> Option<&[EntityKeys]> {
        self.found.clear();
        self.known.clear();
        for topic in inherited {
            for change in entities.log.since(seen, *topic)? {
                self.add(change.entity);
            }
        }
        let mut next = 0;
        while let Some(&parent) = self.found.get(next) {
            for child in entities.children(parent.id) {
                self.add(child);
            }
            next += 1;
        }
        for topic in own {
            for change in entities.log.since(seen, *topic)? {
                self.add(change.entity);
            }
        }
        self.found.sort_unstable_by_key(|entity| entity.order);
        Some(&self.found)
    }

    fn add(&mut self, entity: EntityKeys) {
        if self.known.insert(entity) {
            self.found.push(entity);
        }
    }
}
