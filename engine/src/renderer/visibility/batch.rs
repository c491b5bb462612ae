//! What the renderer remembers of one group of instances, and how it finds which have changed.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::changes::Changes;
use crate::asset::{Bounds, Effect, Mesh, WeakHandle};
use crate::renderer::frustum::Aabb;
use crate::renderer::instances::{Group, Instance, Posed};

/// An instance counts as static again once it has not changed for this many frames.
const FRAMES_TO_REST: u64 = 120;
/// How many loose instances share a box.
const RUN: usize = 16;
/// The item of an instance that is not in the spatial index.
pub(super) const LOOSE: u32 = u32::MAX;
/// The `moved_at` of a static instance.
const STATIC: u64 = 0;

pub(in crate::renderer) struct Batch {
    /// A number that no other batch has had.
    pub id: u64,
    /// The index of its group in this frame, and how many instances the groups before that have.
    pub group: usize,
    pub first: usize,
    /// While these are held, no other asset can have their addresses.
    pub(super) assets: (WeakHandle<Mesh>, WeakHandle<Effect>),
    /// The effect's address, and the revisions of the mesh and the effect.
    look: (usize, u64, u64),
    /// The box around each instance, in the world.
    pub boxes: Vec<Aabb>,
    pub bounds: Bounds,
    /// No box has a greater `reach` than this.
    pub largest: f32,
    /// For each instance, the number of the frame in which it last changed, unless it is static.
    moved_at: Vec<u64>,
    changed_at: u64,
    /// The first frame in which an instance may come to rest.
    next_rest: u64,
    /// For each instance, its item in the spatial index.
    pub(super) items: Vec<u32>,
    /// The instances that are not in the index: all that move, and any that have only lately stopped.
    pub loose: Vec<u32>,
    /// The box around each `RUN` of `loose`, unless some of it is not finite.
    run_boxes: Vec<Option<Aabb>>,
    now: Snapshot,
    /// The instances as they were before the last change.
    before: Snapshot,
}

#[derive(Default)]
struct Snapshot {
    instances: Vec<Instance>,
    poses: Vec<Posed>,
}

/// The frame that a batch is brought up to.
pub(super) struct Update<'a> {
    pub number: u64,
    /// The pose texels of this frame and of the last.
    pub pose_texels: [&'a [[f32; 4]]; 2],
    /// Whether new instances are static. So they are when most of a scene arrives at once.
    pub is_loading: bool,
    pub changes: &'a mut Changes,
}

impl Batch {
    pub(super) fn new(id: u64, group: &Group) -> Self {
        Self {
            id,
            group: 0,
            first: 0,
            assets: (group.mesh.downgrade(), group.effect.downgrade()),
            look: look_of(group),
            boxes: Vec::new(),
            bounds: Bounds::EMPTY,
            largest: 0.0,
            moved_at: Vec::new(),
            changed_at: 0,
            next_rest: u64::MAX,
            items: Vec::new(),
            loose: Vec::new(),
            run_boxes: Vec::new(),
            now: Snapshot::default(),
            before: Snapshot::default(),
        }
    }

    pub fn is_static(&self, instance: usize) -> bool {
        self.moved_at[instance] == STATIC
    }

    /// The number of the frame in which an instance last changed, or 0 if it is static.
    pub fn moved_at(&self, instance: usize) -> u64 {
        self.moved_at[instance]
    }

    /// An instance as it was in the frame before this `number`, and where its pose started.
    pub fn earlier(&self, instance: usize, number: u64) -> (&Instance, Option<i32>) {
        let Snapshot { instances, poses } =
            if self.changed_at == number { &self.before } else { &self.now };
        (&instances[instance], poses.get(instance).map(|pose| pose.first_texel))
    }

    /// The loose instances, a few at a time, with the box around them.
    pub(super) fn loose_runs(&self) -> impl Iterator<Item = (&[u32], &Option<Aabb>)> {
        self.loose.chunks(RUN).zip(&self.run_boxes)
    }

    /// Compares the group with what it was, and logs what has changed. Returns whether its instances
    /// have new places in their list.
    pub(super) fn update(&mut self, group: &Group, update: &mut Update) -> bool {
        let (instances, look) = (group.instances(), look_of(group));
        let has_new_look = std::mem::replace(&mut self.look, look) != look;
        if has_new_look {
            self.assets.1 = group.effect.downgrade();
        }
        update.changes.may_have_moved |= !group.effect.is_material;
        let is_same = bytes(instances) == bytes(&self.now.instances);
        if is_same && !has_new_look && group.poses.is_empty() {
            self.bring_to_rest(group, update);
            return false;
        }

        std::mem::swap(&mut self.now, &mut self.before);
        instances.clone_into(&mut self.now.instances);
        self.now.poses.clone_from(&group.poses);
        self.changed_at = update.number;
        let earlier = &self.before.instances;
        let is_reordered = earlier.len() != instances.len()
            || earlier.iter().zip(instances).any(|(old, new)| old.entity != new.entity);
        if is_reordered {
            self.match_by_entity(group, update);
        }
        self.find_changes(group, has_new_look, update);
        self.bring_to_rest(group, update);
        self.measure();
        is_reordered
    }

    fn find_changes(&mut self, group: &Group, has_new_look: bool, update: &mut Update) {
        let (local, [texels, earlier_texels]) = (group.mesh.bounds().into(), update.pose_texels);
        let mut changed: Option<Range<usize>> = None;
        for (index, (new, old)) in self.now.instances.iter().zip(&self.before.instances).enumerate()
        {
            let pose = group.poses.get(index);
            let has_new_pose = |pose: &Posed| {
                texels.get(pose.texels()) != earlier_texels.get(self.before.poses[index].texels())
            };
            let has_changed = has_new_look
                || new.rows != old.rows
                || new.tint != old.tint
                || pose.is_some_and(has_new_pose);
            if !has_changed {
                continue;
            }
            if std::mem::replace(&mut self.moved_at[index], update.number) == STATIC {
                update.changes.add_static(&self.boxes[index]);
                if self.items[index] != LOOSE {
                    update.changes.evicted.push(std::mem::replace(&mut self.items[index], LOOSE));
                    self.loose.push(index as u32);
                }
            }
            self.boxes[index] = pose.map_or(&local, |pose| &pose.aabb).transformed(&new.rows);
            changed.get_or_insert(index..index).end = index;
        }
        if let Some(Range { start, end }) = changed {
            self.next_rest = self.next_rest.min(update.number + FRAMES_TO_REST);
            update.changes.add_moving(group, &self.boxes[start]);
            update.changes.add_moving(group, &self.boxes[end]);
        }
    }

    /// Lines up what was known with the new list, after instances have come, gone or changed places.
    /// Each is known by its entity id, and by its order among those that share that.
    fn match_by_entity(&mut self, group: &Group, update: &mut Update) {
        let earlier = std::mem::take(&mut self.before);
        let boxes = std::mem::take(&mut self.boxes);
        let (moved_at, items) =
            (std::mem::take(&mut self.moved_at), std::mem::take(&mut self.items));
        let mut unmatched = FxHashMap::<i32, Vec<usize>>::default();
        for (index, instance) in earlier.instances.iter().enumerate().rev() {
            unmatched.entry(instance.entity).or_default().push(index);
        }

        let local = Aabb::from(group.mesh.bounds());
        for (index, new) in group.instances().iter().enumerate() {
            if let Some(old) = unmatched.get_mut(&new.entity).and_then(Vec::pop) {
                self.before.instances.push(earlier.instances[old]);
                self.before.poses.extend(earlier.poses.get(old));
                self.boxes.push(boxes[old]);
                self.moved_at.push(moved_at[old]);
                self.items.push(items[old]);
                continue;
            }
            let pose = group.poses.get(index);
            let aabb = pose.map_or(&local, |pose| &pose.aabb).transformed(&new.rows);
            let is_static = update.is_loading && !group.is_restless();
            self.before.instances.push(*new);
            self.before.poses.extend(pose.map(|pose| Posed { first_texel: -1, ..*pose }));
            self.boxes.push(aabb);
            self.moved_at.push(if is_static { STATIC } else { update.number });
            self.items.push(LOOSE);
            if is_static {
                update.changes.add_static(&aabb);
            } else {
                update.changes.add_moving(group, &aabb);
                self.next_rest = self.next_rest.min(update.number + FRAMES_TO_REST);
            }
        }
        for old in unmatched.into_values().flatten() {
            update.changes.remove(
                group.poses.is_empty(),
                &boxes[old],
                moved_at[old] == STATIC,
                items[old],
            );
        }
        self.list_loose();
    }

    /// Logs that all of the instances have gone.
    pub(super) fn remove_all(&self, changes: &mut Changes) {
        for (index, (aabb, item)) in self.boxes.iter().zip(&self.items).enumerate() {
            changes.remove(self.now.poses.is_empty(), aabb, self.is_static(index), *item);
        }
    }

    fn bring_to_rest(&mut self, group: &Group, update: &mut Update) {
        if update.number < self.next_rest || group.is_restless() {
            return;
        }
        self.next_rest = u64::MAX;
        for index in self.loose.iter().map(|index| *index as usize) {
            match self.moved_at[index] {
                STATIC => {}
                at if at + FRAMES_TO_REST <= update.number => {
                    self.moved_at[index] = STATIC;
                    update.changes.add_rested(&self.boxes[index]);
                }
                // Looking again only after a while lets instances that stop close in time come to rest together.
                _ => self.next_rest = update.number + FRAMES_TO_REST / 2,
            }
        }
    }

    pub(super) fn list_loose(&mut self) {
        self.loose.clear();
        self.loose.extend(
            (0..).zip(&self.items).filter(|(_, item)| **item == LOOSE).map(|(index, _)| index),
        );
    }

    /// Works out `run_boxes`, `bounds` and `largest`.
    pub(super) fn measure(&mut self) {
        self.run_boxes.clear();
        (self.bounds, self.largest) = (Bounds::EMPTY, 0.0);
        let mut add = |(bounds, largest): (Bounds, Option<f32>)| {
            self.bounds = self.bounds.union(bounds);
            self.largest = self.largest.max(largest.unwrap_or(f32::INFINITY));
            largest.map(|_| Aabb::from(bounds))
        };
        for run in self.loose.chunks(RUN) {
            self.run_boxes
                .push(add(Aabb::around(run.iter().map(|index| &self.boxes[*index as usize]))));
        }
        if self.loose.len() < self.boxes.len() {
            add(Aabb::around(self.boxes.iter()));
        }
    }
}

fn look_of(Group { mesh, effect, .. }: &Group) -> (usize, u64, u64) {
    (effect.address(), mesh.revision(), effect.revision())
}

fn bytes(instances: &[Instance]) -> &[u8] {
    bytemuck::cast_slice(instances)
}
