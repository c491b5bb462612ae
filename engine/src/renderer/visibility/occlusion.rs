//! Occlusion culling: finding what walls hide, on the CPU, before anything is drawn.
//!
//! The largest triangles of the static meshes that look largest are the occluders. They are drawn
//! into a coverage buffer, from this very frame's camera, so nothing is ever found a frame late.

use nalgebra_glm::{Mat4, Vec3};

use super::coverage_buffer::CoverageBuffer;
use super::tracker::{Overlap, Tracker};
use crate::asset::animation::Affine;
use crate::asset::{Bounds, Mesh};
use crate::renderer::Frame;
use crate::renderer::frustum::{Aabb, Frustum, rows_of};
use crate::renderer::resources::Cache;
use crate::spec::Cull;

/// A frame with fewer meshes is drawn sooner than it is culled.
const MIN_INSTANCES: usize = 64;
/// An occluder must look this large, as a share of the picture's height.
const MIN_SIZE: f32 = 0.15;
/// An occluder's triangle is drawn only if it looks this large, as a share of the picture's height.
const MIN_TRIANGLE_SIZE: f32 = 0.1;
/// No more occluders are drawn once the rows of their triangles add up to this many pictures.
const MAX_OVERDRAW: usize = 100;
const MAX_TRIANGLES: usize = 2048;

#[derive(Default)]
pub(super) struct Occlusion {
    buffer: CoverageBuffer,
    /// The view and the size that the buffer was drawn for.
    drawn: Option<(Mat4, [u32; 2])>,
    /// How large each occluder looks, negated, its group and its place there.
    occluders: Vec<(f32, usize, usize)>,
    /// Each mesh's largest triangles, from large to small, each with its size.
    triangles: Cache<Mesh, Vec<(f32, [Vec3; 3])>>,
}

impl Occlusion {
    pub fn update(&mut self, frame: &Frame, tracker: &Tracker, view: &Mat4, size: [u32; 2]) {
        self.triangles.sweep();
        let is_same_view = self.drawn.replace((*view, size)) == Some((*view, size));
        if is_same_view && tracker.changes.static_boxes.is_empty() {
            return;
        }
        self.occluders.clear();
        if tracker.instance_count >= MIN_INSTANCES {
            self.find_occluders(frame, tracker, view);
        }
        self.buffer.begin(view, if self.occluders.is_empty() { [0; 2] } else { size });

        let rows = rows_of(view);
        for &(_, group, index) in &self.occluders {
            let (aabb, group) = (&tracker.batches[group].boxes[index], &frame.groups[group]);
            if self.buffer.rows_drawn > MAX_OVERDRAW * size[1] as usize {
                break;
            }
            if self.buffer.seems_to_hide(aabb) {
                continue;
            }
            let model = Affine(group.instances()[index].rows).matrix();
            let scale = (0..3).map(|axis| model.column(axis).norm()).fold(0.0, f32::max);
            let smallest = MIN_TRIANGLE_SIZE / (scale * size_of_a_unit(&rows, aabb));
            let to_clip_space = view * model;
            let front = match group.effect.state.cull {
                Cull::None => None,
                _ => Some(group.kind.mirrored == frame.camera.is_mirrored()),
            };
            let triangles = self.triangles.get_or_insert(&group.mesh, largest_triangles);
            for (_, corners) in triangles.iter().take_while(|(size, _)| *size >= smallest) {
                self.buffer.draw(corners.map(|corner| to_clip_space * corner.push(1.0)), front);
            }
        }
        self.buffer.finish();
    }

    fn find_occluders(&mut self, frame: &Frame, tracker: &Tracker, view: &Mat4) {
        let (frustum, rows, eye) = (Frustum::new(view), rows_of(view), frame.camera.position());
        let looks_large = |aabb: &Aabb| {
            let size = 2.0 * aabb.reach().min(tracker.largest_item) * size_of_a_unit(&rows, aabb);
            Overlap::part_if(size >= MIN_SIZE && frustum.sees(aabb))
        };
        tracker.query(looks_large, |batch, index| {
            let aabb = &batch.boxes[index];
            if batch.is_static(index)
                && frame.groups[batch.group].effect.is_solid()
                && !has_nothing_behind(aabb, eye, &tracker.bounds)
            {
                self.occluders.push((
                    -aabb.reach() * size_of_a_unit(&rows, aabb),
                    batch.group,
                    index,
                ));
            }
        });
        self.occluders.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    }

    /// Whether anything at all may be hidden.
    pub fn is_active(&self) -> bool {
        self.buffer.hides_anything()
    }

    pub fn hides(&self, aabb: &Aabb) -> bool {
        self.buffer.hides(aabb)
    }
}

/// The share of the picture's height that one unit takes up, at the nearest point of a box.
#[inline]
pub(super) fn size_of_a_unit([_, y, _, w]: &[[f32; 4]; 4], aabb: &Aabb) -> f32 {
    let [nearest, _] = aabb.range_along(w);
    0.5 * (y[0] * y[0] + y[1] * y[1] + y[2] * y[2]).sqrt() / nearest.max(1e-12)
}

/// Whether there is no room in the scene behind a box's broadest side, as with a floor or a roof.
fn has_nothing_behind(aabb: &Aabb, eye: Vec3, scene: &Bounds) -> bool {
    let thin = Vec3::from(aabb.half_size).imin();
    let center = aabb.center[thin];
    let room = if eye[thin] > center { center - scene.min[thin] } else { scene.max[thin] - center };
    room < aabb.half_size[thin] + 0.1 * aabb.reach().min(scene.half_size()[thin])
}

/// A triangle's size is its longest edge, since a long thin one may close the crack between two walls.
fn largest_triangles(mesh: &Mesh) -> Vec<(f32, [Vec3; 3])> {
    let with_size =
        |[a, b, c]: [Vec3; 3]| ((b - a).norm().max((c - b).norm()).max((a - c).norm()), [a, b, c]);
    // Leaving triangles out is always safe, and those of so dense a mesh are small anyway.
    let step = mesh.triangle_count() / (100 * MAX_TRIANGLES) + 1;
    let corners =
        mesh.triangles().step_by(step).map(|corners| corners.map(|corner| corner.position));
    let mut triangles: Vec<_> = corners.map(with_size).collect();
    triangles.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
    triangles.truncate(MAX_TRIANGLES);
    triangles.shrink_to_fit();
    triangles
}
