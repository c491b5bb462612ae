//! Quads or instances that a frame can share without copying them.

use std::ops::{Range, RangeInclusive};

use super::placing::Place;
use crate::asset::Handle;

pub(super) type PickIds = RangeInclusive<i32>;

/// Items that are sorted by a key, so that those which are drawn together lie together.
pub(super) struct Runs<K, T> {
    /// In the scene's order.
    members: Vec<Member<K>>,
    pub items: Handle<Vec<T>>,
    /// Each key, and where its items are.
    pub runs: Vec<(K, Range<usize>)>,
}

pub(super) struct Member<K> {
    pub place: Place,
    pub key: K,
    /// Where its item is.
    slot: u32,
}

impl<K, T> Default for Runs<K, T> {
    fn default() -> Self {
        Self { members: Vec::new(), items: Handle::new(Vec::new()), runs: Vec::new() }
    }
}

impl<K: Copy + Ord, T: Clone> Runs<K, T> {
    /// Takes all of `new`, which is in the scene's order.
    pub fn fill(&mut self, new: &mut Vec<(Member<K>, T)>) {
        self.members.clear();
        self.runs.clear();
        let items = self.items.make_mut();
        items.clear();
        self.members.extend(new.iter().map(|(member, _)| Member { ..*member }));
        (0..).zip(new.iter_mut()).for_each(|(index, (member, _))| member.slot = index);
        new.sort_unstable_by_key(|(member, _)| (member.key, member.slot));
        for (Member { key, slot: index, .. }, item) in new.drain(..) {
            self.members[index as usize].slot = items.len() as u32;
            match self.runs.last_mut() {
                Some((last, run)) if *last == key => run.end += 1,
                _ => self.runs.push((key, items.len()..items.len() + 1)),
            }
            items.push(item);
        }
    }

    /// Lets `change` rewrite the items of the entities with these pick ids, until it returns `false`.
    /// It is also told each one's number in the scene's order.
    #[inline]
    pub fn rewrite(
        &mut self,
        ids: &PickIds,
        mut change: impl FnMut(usize, &Member<K>, &mut T) -> bool,
    ) -> bool {
        let first = self.members.partition_point(|member| member.place.pick_id < *ids.start());
        let members = (first..).zip(&self.members[first..]);
        let mut members = members.take_while(|(_, member)| member.place.pick_id <= *ids.end());
        let items = self.items.make_mut();
        members.all(|(number, member)| change(number, member, &mut items[member.slot as usize]))
    }
}

impl<K> Member<K> {
    pub fn new(place: Place, key: K) -> Self {
        Self { place, key, slot: 0 }
    }
}
