//! Triangulation: cuts a face into triangles that keep its area and its winding, even if it is
//! concave.

use earcut::Earcut;
use nalgebra_glm::{DVec3, Vec3};

/// Triangulates faces by ear clipping, and reuses its memory from one to the next.
#[derive(Default)]
pub(super) struct Triangulator {
    earcut: Earcut<f64>,
    flat: Vec<[f64; 2]>,
    ears: Vec<u32>,
}

impl Triangulator {
    /// The triangles of a face, as indices into its list of corners.
    pub fn triangles(&mut self, corners: &[Vec3]) -> &[[u32; 3]] {
        self.flatten(corners);
        self.ears.clear();
        let (flat, count) = (&self.flat, corners.len() as u32);
        if (1..count - 1).any(|corner| signed_area(flat, [0, corner, corner + 1]) < 0.0) {
            self.earcut.earcut(flat.iter().copied(), &[], &mut self.ears);
            let ears = self.ears.as_chunks_mut::<3>().0.iter_mut();
            for ear in ears.filter(|ear| signed_area(flat, **ear) < 0.0) {
                ear.reverse();
            }
        }
        // Use a triangle fan if that has no reversed triangle, or if ear clipping found no inside.
        if self.ears.is_empty() {
            self.ears.extend((1..count - 1).flat_map(|corner| [0, corner, corner + 1]));
        }
        self.ears.as_chunks().0
    }

    /// Projects the face into 2D along the axis nearest its normal, as seen from its front.
    fn flatten(&mut self, corners: &[Vec3]) {
        let normal = area_vector(corners);
        let axis = normal.iamax();
        let (across, up) = ((axis + 1) % 3, (axis + 2) % 3);
        let flat = corners.iter().map(|corner| {
            [f64::from(corner[across]) * normal[axis].signum(), f64::from(corner[up])]
        });
        self.flat.clear();
        self.flat.extend(flat);
    }
}

/// A face's normal by Newell's method, which suits concave and bent faces too. Its length is twice
/// the area.
pub(super) fn area_vector(corners: &[Vec3]) -> DVec3 {
    let from_first = |corner: Vec3| corner.cast::<f64>() - corners[0].cast::<f64>();
    corners.windows(2).map(|edge| from_first(edge[0]).cross(&from_first(edge[1]))).sum()
}

/// Twice a triangle's signed area, which is positive if its corners go counter-clockwise.
fn signed_area(points: &[[f64; 2]], triangle: [u32; 3]) -> f64 {
    let [[ax, ay], [bx, by], [cx, cy]] = triangle.map(|corner| points[corner as usize]);
    (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
}
