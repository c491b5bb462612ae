//! The convex pieces near a moving shape, and where that shape would first touch one.
//!
//! The moving shape is a convex core with a margin around it: a capsule is a line with its radius.
//! The nearest points of a line and a triangle are exact, so no seam in a floor gives a false
//! normal.

use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::parry::query;
use rapier3d::prelude::*;

/// Gaps and overlaps below this are rounding.
pub(super) const TOLERANCE: f32 = 2e-4;
const MAX_ADVANCES: usize = 16;

/// Positions here are measured from where the shape starts, so they are as exact at the far end of
/// a level as at its origin. `Owner` says what a piece is part of.
pub(super) struct Obstacles<Owner> {
    core: SharedShape,
    margin: f32,
    /// The box that the shape stays within. Nothing outside it is kept.
    reach: Aabb,
    pub pieces: Vec<Piece<Owner>>,
}

pub(super) struct Piece<Owner> {
    pub owner: Owner,
    pose: Pose,
    shape: SharedShape,
    bounds: Aabb,
}

/// The nearest point of one piece.
#[derive(Clone, Copy)]
pub(super) struct Touch<Owner> {
    pub owner: Owner,
    pub point: Vector,
    /// The direction from `point` to the moving shape.
    pub normal: Vector,
    /// The distance between the two. It is negative if they overlap.
    pub gap: f32,
}

impl<Owner: Copy> Obstacles<Owner> {
    pub fn new(core: SharedShape, margin: f32, reach: Aabb) -> Self {
        Self { core, margin, reach, pieces: Vec::new() }
    }

    /// Adds a convex shape, or the triangles of a mesh that are within reach.
    pub fn add(&mut self, owner: Owner, shape: &SharedShape, pose: Pose) {
        let Some(mesh) = shape.as_trimesh() else {
            return self.add_convex(owner, shape.clone(), pose);
        };
        for index in mesh.bvh().intersect_aabb(&self.reach.transform_by(&pose.inverse())) {
            self.add_triangle(owner, mesh.triangle(index).transformed(&pose));
        }
    }

    pub fn add_triangle(&mut self, owner: Owner, triangle: Triangle) {
        if triangle.local_aabb().intersects(&self.reach) {
            self.add_convex(owner, SharedShape::new(triangle), Pose::IDENTITY);
        }
    }

    fn add_convex(&mut self, owner: Owner, shape: SharedShape, pose: Pose) {
        self.pieces.push(Piece { owner, pose, bounds: shape.compute_aabb(&pose), shape });
    }

    /// The pieces that the shape touches or overlaps when it is at `position`.
    pub fn touches(&self, position: Vector) -> impl Iterator<Item = Touch<Owner>> {
        self.along(position, Vector::ZERO)
            .filter_map(move |piece| self.touch(piece, position, TOLERANCE))
    }

    /// Moves the shape until it touches a piece that is in its way. Returns the fraction of
    /// `motion` that it makes, and the touch.
    ///
    /// This is conservative advancement. A convex piece lies wholly behind the plane through its
    /// nearest point, so the shape can always go as far as that plane, and look again.
    pub fn sweep(&self, from: Vector, motion: Vector) -> Option<(f32, Touch<Owner>)> {
        let (mut first, mut limit) = (None, 1.0);
        for piece in self.along(from, motion) {
            let mut fraction = 0.0;
            for advance in 1..=MAX_ADVANCES {
                let Some(touch) = self.touch(piece, from + motion * fraction, motion.length())
                else {
                    break;
                };
                let approach = -motion.dot(touch.normal);
                // Of two pieces that are touched at once, the one that is met more squarely wins.
                let too_deep_at = fraction + (touch.gap.max(0.0) + TOLERANCE) / approach;
                if approach <= 0.0 || too_deep_at >= limit {
                    break;
                }
                if touch.gap < TOLERANCE || advance == MAX_ADVANCES {
                    (first, limit) = (Some((fraction, touch)), too_deep_at);
                    break;
                }
                fraction += touch.gap / approach;
            }
        }
        first
    }

    /// The normal of the first surface under a point, if there is one within `length`.
    pub fn surface_under(&self, point: Vector, length: f32) -> Option<Vector> {
        let ray = Ray::new(point, -Vector::Y);
        let hits = self.pieces.iter().filter_map(|piece| {
            piece.shape.cast_ray_and_get_normal(&piece.pose, &ray, length, true)
        });
        hits.min_by(|a, b| a.time_of_impact.total_cmp(&b.time_of_impact)).map(|hit| hit.normal)
    }

    fn along(&self, from: Vector, motion: Vector) -> impl Iterator<Item = &Piece<Owner>> {
        let start =
            self.core.compute_local_aabb().loosened(self.margin + TOLERANCE).translated(from);
        let path = start.merged(&start.translated(motion));
        self.pieces.iter().filter(move |piece| piece.bounds.intersects(&path))
    }

    fn touch(&self, piece: &Piece<Owner>, position: Vector, within: f32) -> Option<Touch<Owner>> {
        let pose = Pose::from_translation(position);
        let nearest =
            query::contact(&pose, &*self.core, &piece.pose, &*piece.shape, self.margin + within)
                .ok()??;
        let touch = Touch {
            owner: piece.owner,
            point: nearest.point2,
            normal: nearest.normal2,
            gap: nearest.dist - self.margin,
        };
        (touch.normal.is_finite() && touch.gap.is_finite()).then_some(touch)
    }
}
