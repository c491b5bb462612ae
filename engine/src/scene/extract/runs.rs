//! Lists of quads or instances that a frame can share without copying them.

use std::ops::{Range, RangeInclusive};

use super::world_transforms::DrawableId;
use crate::asset::Handle;

pub(super) type PickIds = RangeInclusive<i32>;

/// Items sorted by a key, so that those which are drawn together are adjacent. Each group of equal
/// keys is a run.
pub(super) struct Runs<K, T> {
    /// An entry for each item, in the scene's order.
    entries: Vec<RunEntry<K>>,
    pub items: Handle<Vec<T>>,
    /// Each key, with the range of `items` that has it.
    pub runs: Vec<(K, Range<usize>)>,
}

/// Links an entity to one of its items.
pub(super) struct RunEntry<K> {
    pub drawable: DrawableId,
    pub key: K,
    /// The item's index in `items`.
    slot: u32,
}

impl<K, T> Default for Runs<K, T> {
    fn default() -> Self {
        Self { entries: Vec::new(), items: Handle::new(Vec::new()), runs: Vec::new() }
    }
}

impl<K: Copy + Ord, T: Clone> Runs<K, T> {
    /// Replaces the contents with all of `new`, which must be in the scene's order.
    pub fn fill(&mut self, new: &mut Vec<(RunEntry<K>, T)>) {
        self.entries.clear();
        self.runs.clear();
        let items = self.items.make_mut();
        items.clear();
        self.entries.extend(new.iter().map(|(entry, _)| RunEntry { ..*entry }));
        // Until the items are sorted, `slot` holds each one's index in the scene's order.
        for (index, (entry, _)) in (0..).zip(new.iter_mut()) {
            entry.slot = index;
        }
        new.sort_unstable_by_key(|(entry, _)| (entry.key, entry.slot));
        for (RunEntry { key, slot: index, .. }, item) in new.drain(..) {
            self.entries[index as usize].slot = items.len() as u32;
            match self.runs.last_mut() {
                Some((last, run)) if *last == key => run.end += 1,
                _ => self.runs.push((key, items.len()..items.len() + 1)),
            }
            items.push(item);
        }
    }

    /// Lets `change` rewrite the items of the entities with these pick ids, and stops if it returns
    /// `false`. `change` is also given each item's index in the scene's order.
    #[inline]
    pub fn rewrite(
        &mut self,
        ids: &PickIds,
        mut change: impl FnMut(usize, &RunEntry<K>, &mut T) -> bool,
    ) -> bool {
        let first = self.entries.partition_point(|entry| entry.drawable.pick_id < *ids.start());
        let entries = (first..).zip(&self.entries[first..]);
        let mut entries = entries.take_while(|(_, entry)| entry.drawable.pick_id <= *ids.end());
        let items = self.items.make_mut();
        entries.all(|(number, entry)| change(number, entry, &mut items[entry.slot as usize]))
    }
}

impl<K> RunEntry<K> {
    pub fn new(drawable: DrawableId, key: K) -> Self {
        Self { drawable, key, slot: 0 }
    }
}
