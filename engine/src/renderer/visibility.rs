//! Which instances each view can see, laid out in the one buffer that all passes draw from.

use std::ops::Range;

use nalgebra_glm::{Mat4, Vec3, vec3};

use super::back_to_front::{BackToFront, Placement};
use super::frustum::{Aabb, Frustum};
use super::instances::{Group, Instance};
use super::{Camera, Frame, Statistics};
use crate::asset::Bounds;

/// One instanced draw call.
#[derive(Clone)]
pub(super) struct Draw {
    pub group: usize,
    pub instances: Range<u32>,
}

/// A sprite or a transparent mesh: something that must be drawn back to front.
#[derive(Clone)]
pub(super) enum Blended {
    Meshes(Draw),
    /// The index of an item in the frame's sprites, and which quad of that item, if not all.
    Sprite(u32, Option<u32>),
}

impl Blended {
    pub fn meshes(&self) -> Option<&Draw> {
        if let Self::Meshes(draw) = self { Some(draw) } else { None }
    }
}

/// At equal depth, meshes come first, and each kind stays in the order that it was submitted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Unsorted {
    Mesh { group: u32, instance: u32 },
    Sprite(u32, Option<u32>),
}

/// What a view leaves out.
#[derive(Clone, Copy, Default)]
pub(super) struct Filter<'a> {
    /// Which entity ids it shows, if not all.
    pub entities: Option<&'a dyn Fn(i32) -> bool>,
    /// The position of a probe, which sees no posed mesh, and not the mesh whose middle it is at.
    pub probe: Option<[f32; 3]>,
}

impl Filter<'_> {
    pub fn shows_all(&self) -> bool {
        self.entities.is_none() && self.probe.is_none()
    }

    fn shows_entity(&self, entity: i32) -> bool {
        self.entities.is_none_or(|shows| shows(entity))
    }

    #[inline]
    fn shows(&self, group: &Group, instance: &Instance, aabb: &Aabb) -> bool {
        self.shows_entity(instance.entity)
            && self.probe.is_none_or(|probe| group.poses.is_empty() && !is_middle_of(probe, aabb))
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

#[derive(Default)]
pub(super) struct Visibility {
    /// The visible instances of all views, as they go to the GPU.
    pub instances: Vec<Instance>,
    /// Beside each instance, where its pose starts. It ends with the last one that has a pose.
    pose_starts: Vec<i32>,
    /// How many of the instances the GPU has.
    uploaded: usize,
    /// The opaque draws of all views, one view after another.
    pub draws: Vec<Draw>,
    /// The sprites and transparent meshes of each view, back to front.
    pub blended: Vec<Blended>,
    /// The box in the world around each instance of each group.
    boxes: Vec<Aabb>,
    /// For each group: the box around all of it, unless some of it is not finite.
    group_boxes: Vec<Option<Aabb>>,
    /// For each group: where it is in `instances`, if some view sees all of it.
    whole: Vec<Option<Range<u32>>>,
    /// The views that stay culled for the whole frame, and where their draws are.
    kept_views: Vec<(Mat4, Range<usize>)>,
    sorter: BackToFront<Unsorted>,
}

impl Visibility {
    /// Starts a frame, and returns the box around its meshes.
    pub fn begin(&mut self, frame: &Frame) -> Bounds {
        self.instances.clear();
        self.pose_starts.clear();
        self.uploaded = 0;
        self.draws.clear();
        self.blended.clear();
        self.kept_views.clear();
        self.boxes.clear();
        self.whole.clear();
        self.whole.resize(frame.groups.len(), None);

        self.group_boxes.clear();
        let mut all = Bounds::EMPTY;
        for group @ Group { mesh, poses, .. } in &frame.groups {
            let instances = group.instances();
            let (local, first) = (Aabb::from(mesh.bounds()), self.boxes.len());
            if poses.is_empty() {
                self.boxes
                    .extend(instances.iter().map(|instance| local.transformed(&instance.rows)));
            } else {
                let posed = instances.iter().zip(poses);
                self.boxes
                    .extend(posed.map(|(instance, pose)| pose.aabb.transformed(&instance.rows)));
            }
            let (mut bounds, mut all_finite) = (Bounds::EMPTY, true);
            for aabb in &self.boxes[first..] {
                all_finite &= aabb.add_to(&mut bounds);
            }
            self.group_boxes.push(all_finite.then(|| bounds.into()));
            all = all.union(bounds);
        }
        all
    }

    /// Culls a view before any pass runs, and keeps the result for [`opaque`](Self::opaque) to find.
    pub fn cull_for_whole_frame(&mut self, frame: &Frame, view_projection: &Mat4) -> Range<usize> {
        let draws = self.cull_opaque(frame, view_projection, Filter::default());
        self.kept_views.push((*view_projection, draws.clone()));
        draws
    }

    /// Where in `draws` the opaque draws of a view are. It is culled now, unless it already has been.
    pub fn opaque(
        &mut self,
        frame: &Frame,
        view_projection: &Mat4,
        filter: Filter,
    ) -> Range<usize> {
        match self.kept_views.iter().find(|(kept, _)| kept == view_projection) {
            Some((_, draws)) if filter.shows_all() => draws.clone(),
            _ => self.cull_opaque(frame, view_projection, filter),
        }
    }

    /// Adds a draw for each opaque group that a view sees some of, and returns their range.
    /// Views that see all of a group share its instances.
    fn cull_opaque(
        &mut self,
        frame: &Frame,
        view_projection: &Mat4,
        filter: Filter,
    ) -> Range<usize> {
        let (frustum, first_draw) = (Frustum::new(view_projection), self.draws.len());
        for (index, group, boxes) in groups(frame, &self.boxes) {
            if group.effect.is_see_through() {
                continue;
            }
            // Most groups are seen whole, and so can be copied in one piece.
            let seen_in_a_row = match self.group_boxes[index] {
                _ if !filter.shows_all() => 0,
                Some(whole) if frustum.sees_all_of(&whole) => boxes.len(),
                _ => boxes.iter().take_while(|aabb| frustum.sees(aabb)).count(),
            };
            let sees_all = seen_in_a_row == boxes.len();
            if let Some(instances) = self.whole[index].clone().filter(|_| sees_all) {
                add_draw(&mut self.draws, first_draw, Draw { group: group.leader, instances });
                continue;
            }

            let start = self.instances.len() as u32;
            self.instances.extend_from_slice(&group.instances()[..seen_in_a_row]);
            add_poses(&mut self.pose_starts, start, group, 0..seen_in_a_row);
            let rest = group.instances().iter().zip(boxes).enumerate().skip(seen_in_a_row);
            for (place, (instance, aabb)) in rest {
                if frustum.sees(aabb) && filter.shows(group, instance, aabb) {
                    add_poses(
                        &mut self.pose_starts,
                        self.instances.len() as u32,
                        group,
                        place..place + 1,
                    );
                    self.instances.push(*instance);
                }
            }
            let instances = start..self.instances.len() as u32;
            if sees_all {
                self.whole[index] = Some(instances.clone());
            }
            if !instances.is_empty() {
                add_draw(&mut self.draws, first_draw, Draw { group: group.leader, instances });
            }
        }
        first_draw..self.draws.len()
    }

    /// Adds the sprites and the visible meshes that blend, in order, and returns their range.
    pub fn sort_blended(
        &mut self,
        frame: &Frame,
        camera: &Camera,
        view_projection: &Mat4,
        filter: Filter,
    ) -> Range<usize> {
        let (frustum, forward) = (Frustum::new(view_projection), camera.forward());

        self.sorter.clear();
        for (index, group, boxes) in groups(frame, &self.boxes) {
            if !group.effect.is_see_through() {
                continue;
            }
            for (place, (instance, aabb)) in group.instances().iter().zip(boxes).enumerate() {
                if frustum.sees(aabb) && filter.shows(group, instance, aabb) {
                    let normal = normal_if_flat(group.mesh.bounds(), instance);
                    let placement = Placement { center: aabb.center.into(), normal, order: 0 };
                    let mesh = Unsorted::Mesh { group: index as u32, instance: place as u32 };
                    self.sorter.add(mesh, &placement, camera, &forward);
                }
            }
        }
        // Seen at a slant, a mesh or a tilted sprite may belong between two quads of a run.
        let all_face_z = || {
            self.sorter.is_empty()
                && frame.sprites.placements().all(|(placement, _)| placement.faces_z())
        };
        let splits_runs =
            filter.entities.is_some() || !(forward.x == 0.0 && forward.y == 0.0 || all_face_z());
        for (index, (placement, entity)) in (0..).zip(frame.sprites.placements()) {
            let mut add = |part, placement: &Placement, entity| {
                if filter.shows_entity(entity) {
                    self.sorter.add(Unsorted::Sprite(index, part), placement, camera, &forward);
                }
            };
            match frame.sprites.parts(index as usize).filter(|_| splits_runs) {
                Some(parts) => {
                    for (part, (placement, entity)) in (0..).zip(parts) {
                        add(Some(part), &placement, entity);
                    }
                }
                None => add(None, placement, entity),
            }
        }

        let first = self.blended.len();
        for item in self.sorter.sorted() {
            let (group, instance) = match item {
                Unsorted::Mesh { group, instance } => (group as usize, instance as usize),
                Unsorted::Sprite(index, part) => {
                    self.blended.push(Blended::Sprite(index, part));
                    continue;
                }
            };
            let place = self.instances.len() as u32;
            self.instances.push(frame.groups[group].instances()[instance]);
            add_poses(&mut self.pose_starts, place, &frame.groups[group], instance..instance + 1);
            let group = frame.groups[group].leader;
            match self.blended[first..].last_mut() {
                Some(Blended::Meshes(last)) if last.group == group => last.instances.end += 1,
                _ => {
                    self.blended.push(Blended::Meshes(Draw { group, instances: place..place + 1 }))
                }
            }
        }
        first..self.blended.len()
    }

    /// All of the instances and the starts of their poses, if some have been added since this was
    /// last asked.
    pub fn instances_to_upload(&mut self) -> Option<(&[Instance], &[i32])> {
        let is_stale = self.uploaded < self.instances.len();
        self.uploaded = self.instances.len();
        is_stale.then_some((&self.instances, &self.pose_starts))
    }

    /// Each group that is not posed, with the box around each of its instances.
    pub fn rigid_groups<'a>(
        &'a self,
        frame: &'a Frame,
    ) -> impl Iterator<Item = (&'a Group, &'a [Aabb])> {
        let rigid = groups(frame, &self.boxes).filter(|(_, group, _)| group.poses.is_empty());
        rigid.map(|(_, group, boxes)| (group, boxes))
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            instances: self.instances.len(),
            draws: self.draws.len(),
            blended: self.blended.len(),
        }
    }

    /// Forgets the views that were added after `checkpoint`, so that later uploads are without them.
    pub fn rewind(&mut self, checkpoint: Checkpoint) {
        if self.instances.len() > checkpoint.instances {
            for whole in &mut self.whole {
                whole.take_if(|instances| instances.end as usize > checkpoint.instances);
            }
        }
        self.instances.truncate(checkpoint.instances);
        self.pose_starts.truncate(checkpoint.instances);
        self.uploaded = self.uploaded.min(checkpoint.instances);
        self.draws.truncate(checkpoint.draws);
        self.blended.truncate(checkpoint.blended);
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
    pub fn count(&self, frame: &Frame, statistics: &mut Statistics) {
        statistics.meshes = self.boxes.len();
        statistics.visible_meshes = 0;
        statistics.triangles = 0;
        for draw in self.mesh_draws(0..self.draws.len(), 0..self.blended.len()) {
            let triangles = frame.groups[draw.group].mesh.triangle_count();
            statistics.visible_meshes += draw.instances.len();
            statistics.triangles += draw.instances.len() * triangles;
        }
    }
}

/// Adds a draw, or merges it into the last one if that has the same view and group and ends where
/// this one starts.
fn add_draw(draws: &mut Vec<Draw>, first_of_view: usize, draw: Draw) {
    match draws[first_of_view..].last_mut() {
        Some(last) if last.group == draw.group && last.instances.end == draw.instances.start => {
            last.instances.end = draw.instances.end;
        }
        _ => draws.push(draw),
    }
}

/// If a group is posed, writes where the poses of some of its instances start, from index `at` on.
#[inline]
fn add_poses(starts: &mut Vec<i32>, at: u32, group: &Group, instances: Range<usize>) {
    if !group.poses.is_empty() {
        starts.resize(at as usize, 0);
        starts.extend(group.poses[instances].iter().map(|pose| pose.first_texel));
    }
}

/// The normal of a mesh that has no thickness along one of its axes, and otherwise zero.
fn normal_if_flat(bounds: Bounds, instance: &Instance) -> Vec3 {
    let [x, y, z] = &instance.rows;
    let axis = |index: usize| vec3(x[index % 3], y[index % 3], z[index % 3]);
    match (0..3).find(|&index| bounds.min[index] == bounds.max[index]) {
        Some(thin) => axis(thin + 1).cross(&axis(thin + 2)),
        None => Vec3::zeros(),
    }
}

fn groups<'a>(
    frame: &'a Frame,
    mut boxes: &'a [Aabb],
) -> impl Iterator<Item = (usize, &'a Group, &'a [Aabb])> {
    frame.groups.iter().enumerate().map(move |(index, group)| {
        (index, group, boxes.split_off(..group.instances().len()).unwrap_or_default())
    })
}
