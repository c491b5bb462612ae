//! The log of changes.
//!
//! Every write to a scene raises its revision, and is noted here. Whatever keeps a value that it has
//! worked out from the scene notes the revision too, and later asks what has changed since. So a
//! writer need not know who reads, and a reader's work follows the changes, not the size of the scene.

use std::any::TypeId;
use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Entities, Listed};

/// A moment in one scene's life. The default is before any, so everything has changed since.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Revision(pub u64);

/// What a change is about. The value of a `Record` is its entity's life, order and parent.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Topic {
    /// A component of this type was lent out to be changed, or has come or gone.
    Value(TypeId),
    /// One was given to an entity that exists, or taken off.
    Presence(TypeId),
}

pub(crate) const fn value<C: 'static>() -> Topic {
    Topic::Value(TypeId::of::<C>())
}

pub(crate) const fn presence<C: 'static>() -> Topic {
    Topic::Presence(TypeId::of::<C>())
}

pub(crate) struct Change {
    revision: Revision,
    pub entity: Listed,
    /// The column and the row, if no more than one tile of a map has changed.
    pub tile: Option<[u16; 2]>,
}

pub(crate) struct ChangeLog {
    first: Revision,
    latest: Revision,
    trails: FxHashMap<Topic, Trail>,
}

/// The latest changes of one topic.
#[derive(Default)]
struct Trail {
    changes: VecDeque<Change>,
    /// Changes up to this one are no longer listed.
    forgotten: Revision,
}

impl Default for ChangeLog {
    /// Each counts from a random number, so one scene's revision is never taken for another's.
    fn default() -> Self {
        let first = Revision(1 + (crate::random::unpredictable() >> 1));
        Self { first, latest: first, trails: FxHashMap::default() }
    }
}

impl ChangeLog {
    pub fn revision(&self) -> Revision {
        self.latest
    }

    /// About `room` changes of each topic are kept.
    pub(super) fn note(
        &mut self,
        topic: Topic,
        entity: Listed,
        tile: Option<[u16; 2]>,
        room: usize,
    ) {
        self.latest.0 += 1;
        let Trail { changes, forgotten } = self.trails.entry(topic).or_default();
        changes.pop_back_if(|last| last.entity == entity && last.tile == tile);
        if changes.len() >= room
            && let Some(oldest) = changes.pop_front()
        {
            *forgotten = oldest.revision;
        }
        changes.reserve(room.saturating_sub(changes.len()));
        changes.push_back(Change { revision: self.latest, entity, tile });
    }

    /// Any entity's may have changed.
    pub(super) fn note_all(&mut self, topic: Topic) {
        self.latest.0 += 1;
        let trail = self.trails.entry(topic).or_default();
        trail.changes.clear();
        trail.forgotten = self.latest;
    }

    /// The changes after a revision. `None` means too many to list, so look at everything.
    pub fn since(&self, seen: Revision, topic: Topic) -> Option<impl Iterator<Item = &Change>> {
        let trail = if seen == self.latest { None } else { self.trails.get(&topic) };
        let oldest = trail.map_or(self.first, |trail| trail.forgotten.max(self.first));
        let newest_first = trail.into_iter().flat_map(|trail| trail.changes.iter().rev());
        let is_listed = (oldest..=self.latest).contains(&seen);
        is_listed.then(|| newest_first.take_while(move |change| change.revision > seen))
    }
}

/// Asks the log which entities have changed, and keeps its memory for the next time.
#[derive(Default)]
pub(crate) struct Changed {
    found: Vec<Listed>,
    known: FxHashSet<Listed>,
}

impl Changed {
    /// The entities whose `own` topics have changed, and those at or under one whose `inherited`
    /// topics have, in order. Some may have gone since. `None` means look at all.
    pub fn since(
        &mut self,
        entities: &Entities,
        seen: Revision,
        inherited: &[Topic],
        own: &[Topic],
    ) -> Option<&[Listed]> {
        self.found.clear();
        self.known.clear();
        for topic in inherited {
            entities.log.since(seen, *topic)?.for_each(|change| self.add(change.entity));
        }
        let mut next = 0;
        while let Some(&parent) = self.found.get(next) {
            entities.children(parent.id).for_each(|child| self.add(child));
            next += 1;
        }
        for topic in own {
            entities.log.since(seen, *topic)?.for_each(|change| self.add(change.entity));
        }
        self.found.sort_unstable_by_key(|entity| entity.order);
        Some(&self.found)
    }

    fn add(&mut self, entity: Listed) {
        if self.known.insert(entity) {
            self.found.push(entity);
        }
    }
}
