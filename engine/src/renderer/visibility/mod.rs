//! Which instances each view can see, laid out in the one buffer that all passes draw from.
//!
//! `tracker.rs` keeps the spatial index that a view's frustum is tested against. `occlusion.rs` finds
//! what walls hide from the camera, `lod.rs` chooses levels of detail, and `blended.rs` sorts what
//! must be drawn back to front.

mod back_to_front;
mod batch;
mod blended;
mod changes;
mod coverage_buffer;
mod lod;
mod marks;
mod occlusion;
mod tracker;

use std::ops::Range;

use back_to_front::BackToFront;
pub(super) use back_to_front::Placement;
pub(super) use batch::Batch;
pub(super) use blended::Blended;
use lod::{Lods, Magnification};
use marks::Marks;
use nalgebra_glm::Mat4;
use occlusion::Occlusion;
pub(super) use tracker::{Overlap, Tracker};

use super::frustum::{Aabb, Frustum, rows_of};
use super::instances::{Group, Instance};
use super::{Frame, Statistics};
use crate::asset::{Handle, Mesh};

/// One instanced draw call.
#[derive(Clone)]
pub(super) struct Draw {
    pub group: usize,
    /// The group's mesh, or one of its levels of detail.
    pub mesh: Handle<Mesh>,
    pub instances: Range<u32>,
}

/// A view, as culling needs it.
#[derive(Clone, Copy)]
pub(super) struct Culling<'a> {
    pub view_projection: Mat4,
    /// In pixels.
    pub height: u32,
    pub filter: Filter<'a>,
    /// Whether to leave out what the camera's occluders hide.
    pub by_occlusion: bool,
}

/// What a view leaves out.
#[derive(Clone, Copy, Default)]
pub(super) struct Filter<'a> {
    /// Which entity ids it shows, if not all.
    pub entities: Option<&'a dyn Fn(i32) -> bool>,
    /// The position of a probe, which sees no posed mesh, and not the mesh whose middle it is at.
    pub probe: Option<[f32; 3]>,
    /// Whether it shows only the static meshes, or only the others.
    pub is_static: Option<bool>,
    pub hides_sprites: bool,
}

impl Filter<'_> {
    pub fn shows_all(&self) -> bool {
        self.entities.is_none() && self.probe.is_none() && self.is_static.is_none()
    }

    fn shows_entity(&self, entity: i32) -> bool {
        self.entities.is_none_or(|shows| shows(entity))
    }

    fn shows(&self, group: &Group, batch: &Batch, index: usize) -> bool {
        let is_seen_by =
            |probe| group.poses.is_empty() && !is_middle_of(probe, &batch.boxes[index]);
        self.is_static.is_none_or(|wanted| batch.is_static(index) == wanted)
            && self.probe.is_none_or(is_seen_by)
            && self.entities.is_none_or(|shows| shows(group.instances()[index].entity))
    }
}

/// Whether a point is the middle of a box, give or take rounding.
fn is_middle_of(point: [f32; 3], Aabb { center, half_size }: &Aabb) -> bool {
    (0..3).all(|axis| {
        (point[axis] - center[axis]).abs() <= 1e-6 * (center[axis].abs() + half_size[axis])
    })
}

/// How long each list was, so that the views added since can be dropped.
pub(super) struct Checkpoint {
    instances: usize,
    draws: usize,
    blended: usize,
}

/// The instances of all views, as they go to the GPU.
#[derive(Default)]
pub(super) struct InstanceList {
    pub instances: Vec<Instance>,
    /// Beside each instance, where its pose starts. It ends with the last one that has a pose.
    pose_starts: Vec<i32>,
    /// Where each run of instances came from: its start in this list, its group and its range there.
    pub origins: Vec<(usize, usize, Range<usize>)>,
    /// The part of the list that the GPU has.
    pub uploaded: Range<u32>,
}

impl InstanceList {
    fn len(&self) -> u32 {
        self.instances.len() as u32
    }

    #[inline]
    fn add(&mut self, frame: &Frame, index: usize, run: Range<usize>) {
        let group = &frame.groups[index];
        if !group.poses.is_empty() {
            self.pose_starts.resize(self.instances.len(), 0);
            self.pose_starts.extend(group.poses[run.clone()].iter().map(|pose| pose.first_texel));
        }
        self.origins.push((self.instances.len(), index, run.clone()));
        self.instances.extend_from_slice(&group.instances()[run]);
    }

    /// The instances to upload and the starts of their poses, unless the GPU has those of this draw.
    pub fn take_upload(&mut self, draw: &Draw) -> Option<(&[Instance], &[i32])> {
        let Range { start, end } = draw.instances;
        if self.uploaded.start <= start && end <= self.uploaded.end {
            return None;
        }
        self.uploaded = start..self.len();
        let pose_starts = self.pose_starts.get(start as usize..).unwrap_or_default();
        Some((&self.instances[start as usize..], pose_starts))
    }
}

#[derive(Default)]
pub(super) struct Visibility {
    pub tracker: Tracker,
    occlusion: Occlusion,
    lods: Lods,
    marks: Marks,
    pub list: InstanceList,
    /// The opaque draws of all views, one view after another.
    pub draws: Vec<Draw>,
    /// The sprites and transparent meshes of each view, back to front.
    pub blended: Vec<Blended>,
    /// For each group: where it is in the list, if some view sees all of it.
    whole: Vec<Option<Range<u32>>>,
    /// The group and the place of each instance that is waiting to be added, by level of detail.
    by_level: Vec<(usize, usize, usize)>,
    sorter: BackToFront<blended::Unsorted>,
}

impl Visibility {
    /// Starts a frame. `camera` is the main view without its jitter.
    pub fn begin(&mut self, frame: &Frame, camera: &Mat4, size: [u32; 2]) {
        self.clear();
        self.whole.resize(frame.groups.len(), None);
        self.tracker.update(frame);
        self.occlusion.update(frame, &self.tracker, camera, size);
        self.lods.sweep();
    }

    /// Whether the camera's occluders hide all of a box.
    pub fn is_occluded(&self, aabb: &Aabb) -> bool {
        self.occlusion.hides(aabb)
    }

    /// Finds the instances that a view sees, for [`add_opaque`](Self::add_opaque) and
    /// [`add_blended`](Self::add_blended).
    pub fn cull(&mut self, frame: &Frame, view: &Culling) {
        let Self { tracker, occlusion, marks, .. } = self;
        let (frustum, filter) = (Frustum::new(&view.view_projection), &view.filter);
        let by_occlusion = view.by_occlusion && occlusion.is_active();
        let in_sight = |aabb: &Aabb| match by_occlusion {
            true => Overlap::part_if(frustum.sees(aabb) && !occlusion.hides(aabb)),
            false => Overlap::of(&frustum, aabb),
        };

        let shows_all = filter.shows_all();
        let sees_all =
            shows_all && tracker.all_finite() && in_sight(&tracker.bounds.into()) == Overlap::Whole;
        marks.reset(tracker.instance_count, sees_all);
        if sees_all {
            return;
        }
        let mut mark = |batch: &Batch, index: usize| {
            if shows_all || filter.shows(&frame.groups[batch.group], batch, index) {
                marks.mark(batch.first + index);
            }
        };
        if filter.is_static != Some(false) {
            tracker.query_index(in_sight, &mut mark);
        }
        tracker.query_loose(in_sight, &mut mark);

        if by_occlusion {
            let shows_through_walls =
                |batch: &&Batch| !frame.groups[batch.group].effect.can_be_hidden();
            for batch in tracker.batches.iter().filter(shows_through_walls) {
                for index in
                    (0..batch.boxes.len()).filter(|index| frustum.sees(&batch.boxes[*index]))
                {
                    mark(batch, index);
                }
            }
        }
    }

    /// Makes levels of detail for what looks small in the view that was culled last. That is done once
    /// in a frame, for the camera, so that all passes draw the same triangles.
    pub fn prepare_lods(&mut self, frame: &Frame, view: &Culling, may_wait: bool) {
        let magnification = magnification(view);
        for (batch, group) in self.tracker.batches.iter().zip(&frame.groups) {
            let boxes =
                self.marks.runs(batch.first, batch.boxes.len()).flat_map(|run| &batch.boxes[run]);
            self.lods.note(group, boxes, &magnification, may_wait);
        }
    }

    /// Adds the opaque draws of the view that was culled last, and returns their range.
    pub fn add_opaque(&mut self, frame: &Frame, view: &Culling) -> Range<usize> {
        let Self { tracker, lods, marks, list, draws, whole, by_level, .. } = self;
        let (first_draw, magnification) = (draws.len(), magnification(view));
        let mut add_draw = |draw: Draw| match draws[first_draw..].last_mut() {
            Some(last) if last.is_continued_by(&draw) => last.instances.end = draw.instances.end,
            _ => draws.push(draw),
        };
        let leader_of = |batch: &Batch| frame.groups[batch.group].leader;
        for alike in tracker.batches.chunk_by(|a, b| leader_of(a) == leader_of(b)) {
            let leader = leader_of(&alike[0]);
            let Group { mesh, effect, .. } = &frame.groups[leader];
            if !effect.has_opaque_parts(mesh) {
                continue;
            }
            let levels = lods.of(&frame.groups[leader]);
            for batch in alike {
                let (start, instances) = (list.len(), frame.groups[batch.group].instances());
                let mut shared = None;
                for run in marks.runs(batch.first, instances.len()) {
                    if !levels.is_empty() {
                        let level = |index| {
                            magnification.level(levels, &instances[index], &batch.boxes[index])
                        };
                        by_level.extend(run.map(|index| (level(index), batch.group, index)));
                    } else if run.len() < instances.len() {
                        list.add(frame, batch.group, run);
                    } else {
                        // Views that see all of a group share its instances.
                        shared = Some(
                            whole[batch.group]
                                .get_or_insert_with(|| {
                                    list.add(frame, batch.group, run);
                                    start..list.len()
                                })
                                .clone(),
                        );
                    }
                }
                let instances = shared.unwrap_or(start..list.len());
                if !instances.is_empty() {
                    add_draw(Draw { group: leader, mesh: mesh.clone(), instances });
                }
            }

            by_level.sort_unstable();
            for alike in by_level.chunk_by(|a, b| a.0 == b.0) {
                let start = list.len();
                for &(_, group, index) in alike {
                    list.add(frame, group, index..index + 1);
                }
                let mesh = alike[0].0.checked_sub(1).map_or(mesh, |level| &levels[level].mesh);
                add_draw(Draw { group: leader, mesh: mesh.clone(), instances: start..list.len() });
            }
            by_level.clear();
        }
        first_draw..draws.len()
    }

    /// Forgets all views.
    pub fn clear(&mut self) {
        self.rewind(Checkpoint { instances: 0, draws: 0, blended: 0 });
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            instances: self.list.instances.len(),
            draws: self.draws.len(),
            blended: self.blended.len(),
        }
    }

    /// Forgets the views that were added after `checkpoint`, so that later uploads are without them.
    pub fn rewind(&mut self, Checkpoint { instances, draws, blended }: Checkpoint) {
        let list = &mut self.list;
        if list.instances.len() > instances {
            for whole in &mut self.whole {
                whole.take_if(|range| range.end as usize > instances);
            }
        }
        list.instances.truncate(instances);
        list.pose_starts.truncate(instances);
        list.origins.truncate(list.origins.partition_point(|(start, ..)| *start < instances));
        list.uploaded.end = list.uploaded.end.min(instances as u32);
        self.draws.truncate(draws);
        self.blended.truncate(blended);
    }

    /// The draws of meshes in these ranges of `draws` and `blended`, leaving out any sprites.
    pub fn mesh_draws(
        &self,
        opaque: Range<usize>,
        blended: Range<usize>,
    ) -> impl Iterator<Item = &Draw> {
        self.draws[opaque].iter().chain(self.blended[blended].iter().filter_map(Blended::meshes))
    }

    /// Counts the meshes and triangles of the views that have been culled so far.
    pub fn count(&self, statistics: &mut Statistics) {
        statistics.meshes = self.tracker.instance_count;
        statistics.visible_meshes = 0;
        statistics.triangles = 0;
        for draw in self.mesh_draws(0..self.draws.len(), 0..self.blended.len()) {
            statistics.visible_meshes += draw.instances.len();
            statistics.triangles += draw.instances.len() * draw.mesh.triangle_count();
        }
    }
}

impl Draw {
    fn is_continued_by(&self, next: &Self) -> bool {
        (self.group, &self.mesh, self.instances.end)
            == (next.group, &next.mesh, next.instances.start)
    }
}

fn magnification(view: &Culling) -> Magnification {
    Magnification { rows: rows_of(&view.view_projection), height: view.height as f32 }
}
