//! Triangle meshes, as a shape of rapier's.

use rapier3d::parry::shape::TriMeshFlags;
use rapier3d::prelude::{SharedShape, Vector};

/// On a triangle much longer than this, an `f32` is too coarse to find a thin body's contact.
const MAX_EDGE: f32 = 12.0;
/// How many triangles may be added to a mesh to shorten its edges.
const MAX_ADDED: usize = 10_000;
const MIN_AREA: f32 = 1e-10;

/// Makes a mesh in which each three corners are a triangle. Both of its sides are solid, and
/// nothing catches on the edges between its triangles.
pub(super) fn mesh(corners: &[Vector]) -> Option<SharedShape> {
    let has_area = |&[a, b, c]: &[Vector; 3]| (b - a).cross(c - a).length() > MIN_AREA;
    let triangles = corners.as_chunks().0.iter().copied().filter(has_area).collect();
    let triangles = with_short_edges(triangles);
    let indices = (0..triangles.len() as u32).map(|index| [0, 1, 2].map(|step| 3 * index + step));
    let flags = TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED;
    SharedShape::trimesh_with_flags(triangles.concat(), indices.collect(), flags).ok()
}

/// Halves the long edges again and again. Neighbours split an edge alike, so no cracks open.
fn with_short_edges(mut triangles: Vec<[Vector; 3]>) -> Vec<[Vector; 3]> {
    let lengths = triangles.iter().map(longest_edge_first).map(|[a, b, _]| a.distance(b));
    let (mut longest, most) = (lengths.fold(0.0, f32::max), triangles.len() + MAX_ADDED);
    while longest > MAX_EDGE {
        longest = MAX_EDGE.max(longest / 2.0);
        let mut finer = Vec::new();
        triangles.iter().for_each(|triangle| split(triangle, longest, &mut finer));
        if finer.len() > most {
            break;
        }
        triangles = finer;
    }
    triangles
}

fn split(triangle: &[Vector; 3], max_edge: f32, pieces: &mut Vec<[Vector; 3]>) {
    let [a, b, c] = longest_edge_first(triangle);
    if a.distance(b) <= max_edge {
        return pieces.push(*triangle);
    }
    split(&[a, a.midpoint(b), c], max_edge, pieces);
    split(&[a.midpoint(b), b, c], max_edge, pieces);
}

fn longest_edge_first(&[a, b, c]: &[Vector; 3]) -> [Vector; 3] {
    let length = |[from, to, _]: [Vector; 3]| from.distance_squared(to);
    let longer = |best, next| if length(next) > length(best) { next } else { best };
    [[b, c, a], [c, a, b]].into_iter().fold([a, b, c], longer)
}
