//! Lists what a view sees of the sprites and the transparent meshes, back to front.

use std::ops::Range;

use nalgebra_glm::{Vec3, vec3};

use super::{Culling, Draw, Placement, Visibility};
use crate::asset::Bounds;
use crate::renderer::frustum::{Aabb, rows_of};
use crate::renderer::instances::Instance;
use crate::renderer::{Camera, Frame};

/// How often in a frame the backdrop may be copied again. The nearest glass has the first claim.
const MAX_BACKDROPS: usize = 8;

/// One step of drawing back to front.
#[derive(Clone)]
pub(in crate::renderer) enum Blended {
    Meshes(Draw),
    /// The index of an item in the frame's sprites, and which quad of that item, if not all.
    Sprite(u32, Option<u32>),
    /// The glass that follows is in front of something that the backdrop does not have yet.
    UpdateBackdrop,
}

impl Blended {
    pub fn meshes(&self) -> Option<&Draw> {
        if let Self::Meshes(draw) = self { Some(draw) } else { None }
    }
}

/// At equal depth, meshes come first, and each kind stays in the order that it was submitted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Unsorted {
    Mesh { group: u32, instance: u32 },
    Sprite(u32, Option<u32>),
}

impl Visibility {
    /// Adds the sprites, and the see-through meshes of the view that was culled last. Returns their
    /// range.
    pub fn add_blended(&mut self, frame: &Frame, camera: &Camera, view: &Culling) -> Range<usize> {
        self.sorter.clear();
        self.add_meshes_to_sorter(frame, camera);
        if !view.filter.hides_sprites {
            self.add_sprites_to_sorter(frame, camera, view);
        }
        let sorted = self.sorter.sorted();

        // Where on the screen things have been drawn since the backdrop was last copied.
        let (rows, mut drawn_over) = (rows_of(&view.view_projection), Bounds::EMPTY);
        let has_glass = frame.groups.iter().any(|group| group.effect.transmits);
        let first = self.blended.len();
        for item in sorted {
            let (index, instance) = match item {
                Unsorted::Mesh { group, instance } => (group as usize, instance as usize),
                Unsorted::Sprite(index, part) => {
                    self.blended.push(Blended::Sprite(index, part));
                    drawn_over = WHOLE_SCREEN;
                    continue;
                }
            };
            let group = &frame.groups[index];
            if has_glass {
                let area = on_screen(&self.tracker.batches[index].boxes[instance], &rows);
                if group.effect.transmits && Aabb::from(area).overlaps(&drawn_over.into()) {
                    self.blended.push(Blended::UpdateBackdrop);
                    drawn_over = Bounds::EMPTY;
                }
                drawn_over = drawn_over.union(area);
            }
            let place = self.list.len();
            self.list.add(frame, index, instance..instance + 1);
            let draw =
                Draw { group: group.leader, mesh: group.mesh.clone(), instances: place..place + 1 };
            self.blended.push(Blended::Meshes(draw));
        }
        self.merge_draws(first);
        first..self.blended.len()
    }

    fn add_meshes_to_sorter(&mut self, frame: &Frame, camera: &Camera) {
        let (forward, batches) = (camera.forward(), self.tracker.batches.iter().zip(&frame.groups));
        for (batch, group) in batches.filter(|(_, group)| group.effect.is_see_through()) {
            for index in self.marks.runs(batch.first, batch.boxes.len()).flatten() {
                let normal = normal_if_flat(group.mesh.bounds(), &group.instances()[index]);
                let placement =
                    Placement { center: batch.boxes[index].center.into(), normal, order: 0 };
                let mesh = Unsorted::Mesh { group: batch.group as u32, instance: index as u32 };
                self.sorter.add(mesh, &placement, camera, &forward);
            }
        }
    }

    fn add_sprites_to_sorter(
        &mut self,
        frame: &Frame,
        camera: &Camera,
        Culling { filter, .. }: &Culling,
    ) {
        if frame.look().srgb_blending {
            return;
        }
        let forward = camera.forward();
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
    }

    /// From `first` on, drops the copies of the backdrop that are too many, and joins the draws
    /// that can share a call.
    fn merge_draws(&mut self, first: usize) {
        let is_copy = |item: &&Blended| matches!(item, Blended::UpdateBackdrop);
        let mut copies_left = self.blended[first..].iter().filter(is_copy).count();
        let mut end = first;
        for index in first..self.blended.len() {
            let (kept, rest) = self.blended.split_at_mut(index);
            match (kept[first..end].last_mut(), &rest[0]) {
                (_, Blended::UpdateBackdrop) if copies_left > MAX_BACKDROPS => copies_left -= 1,
                (Some(Blended::Meshes(last)), Blended::Meshes(next))
                    if last.is_continued_by(next) =>
                {
                    last.instances.end = next.instances.end;
                }
                _ => {
                    self.blended.swap(end, index);
                    end += 1;
                }
            }
        }
        self.blended.truncate(end);
    }
}

const WHOLE_SCREEN: Bounds =
    Bounds { min: Vec3::new(-1.0, -1.0, 0.0), max: Vec3::new(1.0, 1.0, 0.0) };

/// The rectangle that a box covers, in normalised device coordinates.
fn on_screen(aabb: &Aabb, rows: &[[f32; 4]; 4]) -> Bounds {
    let [x, y, _, w] = rows.each_ref().map(|row| aabb.range_along(row));
    if w[0] <= 0.0 {
        return WHOLE_SCREEN;
    }
    Bounds::around(w.into_iter().flat_map(|w| [0, 1].map(|end| vec3(x[end] / w, y[end] / w, 0.0))))
}

/// The normal of a mesh that has no thickness along one of its axes, and otherwise zero.
fn normal_if_flat(bounds: Bounds, instance: &Instance) -> Vec3 {
    let [x, y, z] = &instance.rows;
    let axis = |index: usize| vec3(x[index % 3], y[index % 3], z[index % 3]);
    bounds.flat_axis().map_or(Vec3::zeros(), |thin| axis(thin + 1).cross(&axis(thin + 2)))
}
