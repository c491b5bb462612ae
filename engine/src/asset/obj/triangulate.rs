//! Cutting a face into triangles that keep its area and its winding, even if it is concave.

use earcut::Earcut;
use nalgebra_glm::{DVec2, DVec3, Vec3};

use super::sweep;

/// Ear clipping copes with any outline, but is slow for larger ones.
const MAX_CORNERS_TO_CLIP: u32 = 1000;
/// An outline that crosses itself has no right answer, so a larger one is not worth the wait.
const MAX_TANGLED_CORNERS: u32 = 20_000;

#[derive(Default)]
pub(super) struct Triangulator {
    earcut: Earcut<f64>,
    flat: Vec<[f64; 2]>,
    ears: Vec<u32>,
}

impl Triangulator {
    /// The triangles of a face, as places in its list of corners.
    pub fn triangles(&mut self, corners: &[Vec3]) -> &[[u32; 3]] {
        self.flatten(corners);
        self.ears.clear();
        let (flat, count) = (&self.flat, corners.len() as u32);
        if (1..count - 1).any(|corner| turn(flat, [0, corner, corner + 1]) < 0.0) {
            match (count > MAX_CORNERS_TO_CLIP).then(|| sweep_untidy(flat)).flatten() {
                Some(triangles) => self.ears = triangles.into_flattened(),
                None if count > MAX_TANGLED_CORNERS => {
                    log::warn!("a face of {count} corners crosses itself, and is drawn as a fan");
                }
                None => self.earcut.earcut(flat.iter().copied(), &[], &mut self.ears),
            }
            let ears = self.ears.as_chunks_mut::<3>().0.iter_mut();
            ears.filter(|ear| turn(flat, **ear) < 0.0).for_each(|ear| ear.reverse());
        }
        // The first corner sees all of the face, or the face is too tangled to have an inside.
        if self.ears.is_empty() {
            self.ears.extend((1..count - 1).flat_map(|corner| [0, corner, corner + 1]));
        }
        self.ears.as_chunks().0
    }

    /// Looks at the face along the axis nearest its normal, from its front.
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

/// The sweep needs an outline that never touches itself. So this leaves out repeated corners, and
/// if edges still touch, as those that lead to a hole do, it moves every corner a hair inwards.
fn sweep_untidy(points: &[[f64; 2]]) -> Option<Vec<[u32; 3]>> {
    let differs_from_next = |&corner: &usize| points[corner] != points[(corner + 1) % points.len()];
    let kept: Vec<usize> = (0..points.len()).filter(differs_from_next).collect();
    let outline: Vec<[f64; 2]> = kept.iter().map(|&corner| points[corner]).collect();
    if outline.len() < 3 {
        return None;
    }
    let triangles = sweep::triangles(&outline).or_else(|| sweep::triangles(&shrunk(&outline)))?;
    Some(triangles.iter().map(|corners| corners.map(|at| kept[at as usize] as u32)).collect())
}

fn shrunk(outline: &[[f64; 2]]) -> Vec<[f64; 2]> {
    // Far below what the file's 32-bit floats can tell apart.
    let hair = 1e-10 * outline.as_flattened().iter().fold(0.0, |most, n| n.abs().max(most));
    let at = |corner: usize| DVec2::from(outline[corner % outline.len()]);
    let moved = |corner: usize| {
        let arriving = (at(corner) - at(corner + outline.len() - 1)).normalize();
        let along = arriving + (at(corner + 1) - at(corner)).normalize();
        let inwards = DVec2::new(-along.y, along.x).try_normalize(0.0).unwrap_or_default();
        (at(corner) + inwards * hair).into()
    };
    (0..outline.len()).map(moved).collect()
}

/// Newell's normal, which suits concave and bent faces too. Its length is twice the area.
pub(super) fn area_vector(corners: &[Vec3]) -> DVec3 {
    let from_first = |corner: Vec3| corner.cast::<f64>() - corners[0].cast::<f64>();
    corners.windows(2).map(|edge| from_first(edge[0]).cross(&from_first(edge[1]))).sum()
}

/// Twice a triangle's area: positive if it goes round counter-clockwise.
pub(super) fn turn(points: &[[f64; 2]], triangle: [u32; 3]) -> f64 {
    let [[ax, ay], [bx, by], [cx, cy]] = triangle.map(|corner| points[corner as usize]);
    (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
}
