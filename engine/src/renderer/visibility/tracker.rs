//! Follows a frame's meshes from one frame to the next, and keeps the static ones in a spatial index.
//!
//! A frame says only what is there now. Comparing it with a copy of the last one takes little
//! time, and tells the renderer what it need not work out again.

use rustc_hash::FxHashMap;

use super::batch::{Batch, LOOSE, Update};
use super::changes::Changes;
use crate::asset::Bounds;
use crate::renderer::Frame;
use crate::renderer::bvh::Bvh;
use crate::renderer::frustum::{Aabb, Frustum};
use crate::renderer::instances::{Group, Kind};

const LEAF_SIZE: usize = 4;
/// The index is built again when more than this share of the static instances is outside it.
const MAX_LOOSE_SHARE: usize = 16;

/// What a group is known by: its mesh's address, its kind, its source and its effect's address.
type Key = (usize, Kind, u64, Option<usize>);

#[derive(Default)]
pub(in crate::renderer) struct Tracker {
    /// The number of the current frame, counting from 1.
    pub number: u64,
    /// One for each of the frame's groups, in their order.
    pub batches: Vec<Batch>,
    keys: Vec<Key>,
    /// The batches that have instances outside the index.
    loose_batches: Vec<usize>,
    next_id: u64,
    pub bounds: Bounds,
    pub instance_count: usize,
    pub changes: Changes,
    /// The number of the last frame in which any mesh changed, and in which a rigid one did.
    pub changed_at: u64,
    pub rigid_changed_at: u64,
    /// The spatial index: a tree of `items`.
    pub index: Bvh,
    pub items: Vec<Item>,
    /// The greatest `reach` of any item.
    pub largest_item: f32,
    /// Goes up whenever the index gains or loses an item.
    pub index_revision: u64,
    /// About how many static instances are not in the index, and how many of its items are empty.
    out_of_date: usize,
    pose_texels: Vec<[f32; 4]>,
    pub earlier_pose_texels: Vec<[f32; 4]>,
}

/// One instance in the spatial index.
pub(in crate::renderer) struct Item {
    pub aabb: Aabb,
    /// Its group, and its place there. An instance that moves leaves an empty item behind.
    pub place: Option<(u32, u32)>,
}

impl Tracker {
    pub fn update(&mut self, frame: &Frame) {
        self.number += 1;
        self.changes.clear();
        std::mem::swap(&mut self.pose_texels, &mut self.earlier_pose_texels);
        self.pose_texels.clone_from(&frame.pose_texels);
        let is_regrouped = !frame.groups.iter().map(key_of).eq(self.keys.iter().copied());
        if is_regrouped {
            self.regroup(frame);
        }

        let known: usize = self.batches.iter().map(|batch| batch.boxes.len()).sum();
        let count: usize = frame.groups.iter().map(|group| group.instances().len()).sum();
        let mut update = Update {
            number: self.number,
            pose_texels: [&self.pose_texels, &self.earlier_pose_texels],
            is_loading: 2 * known < count,
            changes: &mut self.changes,
        };
        (self.bounds, self.instance_count) = (Bounds::EMPTY, 0);
        for (index, (batch, group)) in self.batches.iter_mut().zip(&frame.groups).enumerate() {
            (batch.group, batch.first) = (index, self.instance_count);
            if batch.update(group, &mut update) || is_regrouped {
                for (place, &item) in (0..).zip(&batch.items).filter(|(_, item)| **item != LOOSE) {
                    self.items[item as usize].place = Some((index as u32, place));
                }
            }
            self.bounds = self.bounds.union(batch.bounds);
            self.instance_count += batch.boxes.len();
        }
        if self.changes.any_moved {
            self.changed_at = self.number;
        }
        if !self.changes.rigid_boxes.is_empty() {
            self.rigid_changed_at = self.number;
        }
        self.update_index();
        self.loose_batches.clear();
        self.loose_batches.extend(
            self.batches.iter().filter(|batch| !batch.loose.is_empty()).map(|batch| batch.group),
        );
    }

    /// Finds each group's batch: one with the same effect if there is one, and else one of its mesh.
    fn regroup(&mut self, frame: &Frame) {
        let mut earlier: Vec<Option<Batch>> = self.batches.drain(..).map(Some).collect();
        let mut by_key = FxHashMap::<Key, Vec<usize>>::default();
        let any_effect = |(mesh, kind, source, _): Key| (mesh, kind, source, None);
        for (index, &key) in self.keys.iter().enumerate().rev() {
            by_key.entry(key).or_default().push(index);
            by_key.entry(any_effect(key)).or_default().push(index);
        }
        let mut take = |key: Key| {
            let candidates = by_key.get_mut(&key)?;
            std::iter::from_fn(|| candidates.pop()).find_map(|index| earlier[index].take())
        };

        self.keys = frame.groups.iter().map(key_of).collect();
        let exact: Vec<Option<Batch>> = self.keys.iter().map(|key| take(*key)).collect();
        for (batch, group) in exact.into_iter().zip(&frame.groups) {
            self.next_id += 1;
            let batch = batch.or_else(|| take(any_effect(key_of(group))));
            self.batches.push(batch.unwrap_or_else(|| Batch::new(self.next_id, group)));
        }
        for batch in earlier.iter().flatten() {
            batch.remove_all(&mut self.changes);
        }
    }

    fn update_index(&mut self) {
        for &item in &self.changes.evicted {
            self.items[item as usize].place = None;
            self.index_revision += 1;
        }
        self.out_of_date += self.changes.evicted.len() + self.changes.new_static;
        if self.out_of_date * MAX_LOOSE_SHARE <= self.items.len() {
            return;
        }

        self.items.clear();
        for (group, batch) in (0..).zip(&mut self.batches) {
            for (index, aabb) in batch.boxes.iter().enumerate() {
                batch.items[index] = LOOSE;
                if batch.is_static(index) && aabb.is_finite() {
                    batch.items[index] = self.items.len() as u32;
                    self.items.push(Item { aabb: *aabb, place: Some((group, index as u32)) });
                }
            }
            batch.list_loose();
            batch.measure();
        }
        self.index.build((0..).zip(self.items.iter().map(|item| item.aabb)), LEAF_SIZE);
        self.largest_item = self.items.iter().map(|item| item.aabb.reach()).fold(0.0, f32::max);
        self.index_revision += 1;
        self.out_of_date = 0;
    }

    /// The box around the instances of some batches, without any wide flat ground that passes a test.
    pub fn bounds_without_ground<'a>(
        batches: impl Iterator<Item = &'a Batch> + Clone,
        is_left_out: impl Fn(&Batch, &Aabb) -> bool,
    ) -> Bounds {
        let whole = batches.clone().fold(Bounds::EMPTY, |all, batch| all.union(batch.bounds));
        let wide = 0.5 * whole.half_size().xz().max();
        let mut bounds = Bounds::EMPTY;
        for batch in batches {
            if batch.largest <= wide {
                bounds = bounds.union(batch.bounds);
                continue;
            }
            for aabb @ Aabb { half_size: [x, y, z], .. } in &batch.boxes {
                let is_ground = x.max(*z) > wide && *y < 0.05 * x.min(*z);
                if !(is_ground && is_left_out(batch, aabb)) {
                    aabb.add_to(&mut bounds);
                }
            }
        }
        if bounds.radius().is_normal() { bounds } else { whole }
    }

    /// The box around all that can cast a shadow on something. A plain slab under all the rest cannot.
    pub fn casters(&self, frame: &Frame) -> Bounds {
        Self::bounds_without_ground(self.batches.iter(), |batch, aabb| {
            let group = &frame.groups[batch.group];
            let is_plain = group.mesh.triangle_count() <= 12 && group.effect.is_material;
            is_plain && aabb.bounds().min.y <= self.bounds.min.y
        })
    }

    /// Whether `bounds` holds every instance. It leaves out those that are not finite.
    pub fn all_finite(&self) -> bool {
        self.batches.iter().flat_map(Batch::loose_runs).all(|(_, aabb)| aabb.is_some())
    }

    /// Visits each instance whose box passes a test. The test must also pass for any box around one.
    #[inline]
    pub fn query(&self, test: impl Fn(&Aabb) -> Overlap, mut visit: impl FnMut(&Batch, usize)) {
        self.query_index(&test, &mut visit);
        self.query_loose(&test, &mut visit);
    }

    #[inline]
    pub fn query_index(
        &self,
        test: impl Fn(&Aabb) -> Overlap,
        mut visit: impl FnMut(&Batch, usize),
    ) {
        self.index.walk(|node| {
            let overlap = test(&node.aabb);
            if overlap == Overlap::Whole || overlap == Overlap::Part && node.is_leaf {
                for &item in self.index.items_of(node) {
                    if let Item { aabb, place: Some((group, index)) } = &self.items[item as usize]
                        && (overlap == Overlap::Whole || test(aabb) != Overlap::None)
                    {
                        visit(&self.batches[*group as usize], *index as usize);
                    }
                }
            }
            overlap == Overlap::Part
        });
    }

    /// Like [`query`](Self::query), for the instances outside the index, which include all that move.
    #[inline]
    pub fn query_loose(
        &self,
        test: impl Fn(&Aabb) -> Overlap,
        mut visit: impl FnMut(&Batch, usize),
    ) {
        self.query_loose_runs(test, |batch, run, _| {
            for &index in run {
                visit(batch, index as usize);
            }
        });
    }

    /// Like [`query_loose`](Self::query_loose), but gives several instances at once where it can, with
    /// the box around them.
    #[inline]
    pub fn query_loose_runs(
        &self,
        test: impl Fn(&Aabb) -> Overlap,
        mut visit: impl FnMut(&Batch, &[u32], &Aabb),
    ) {
        for batch in self.loose_batches.iter().map(|index| &self.batches[*index]) {
            for (run, aabb) in batch.loose_runs() {
                match aabb.as_ref().map(|aabb| (test(aabb), aabb)) {
                    Some((Overlap::None, _)) => {}
                    Some((Overlap::Whole, aabb)) => visit(batch, run, aabb),
                    _ => {
                        for one in run.chunks(1) {
                            let aabb = &batch.boxes[one[0] as usize];
                            if test(aabb) != Overlap::None {
                                visit(batch, one, aabb);
                            }
                        }
                    }
                }
            }
        }
    }
}

/// How much of a box a query wants.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::renderer) enum Overlap {
    None,
    Part,
    /// All that is inside the box passes, with no further test.
    Whole,
}

impl Overlap {
    #[inline]
    pub fn of(frustum: &Frustum, aabb: &Aabb) -> Self {
        match frustum.sees(aabb) {
            true if frustum.sees_all_of(aabb) => Self::Whole,
            sees => Self::part_if(sees),
        }
    }

    pub fn part_if(passes: bool) -> Self {
        if passes { Self::Part } else { Self::None }
    }
}

fn key_of(group: &Group) -> Key {
    (group.mesh.address(), group.kind, group.source, Some(group.effect.address()))
}
