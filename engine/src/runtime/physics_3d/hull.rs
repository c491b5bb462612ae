//! Convex hulls, as a shape of rapier's.
//!
//! A contact manifold has up to four corners of a face, and rapier's own hull takes the first four.
//! On the bottom of a barrel those are a sliver of the rim, so the barrel rocks, and can fall
//! through a floor. `Hull` is the same shape with a better choice of corners.

use std::f32::consts::PI;

use rapier3d::parry::bounding_volume::BoundingSphere;
use rapier3d::parry::query::{PointQuery, RayCast};
use rapier3d::parry::shape::{PackedFeatureId, PolygonalFeature, PolygonalFeatureMap, SupportMap};
use rapier3d::prelude::*;

/// The most points in a hull. A larger set is cut down to its outermost point in each direction of
/// `directions`.
const MAX_POINTS: usize = 256;
/// Points are flat if they are thinner than this, as a fraction of their length.
const FLAT: f32 = 1e-4;
/// The half thickness that flat points are given, as a fraction of their length.
const FLAT_MARGIN: f32 = 1e-3;

#[derive(Clone)]
pub(super) struct Hull(ConvexPolyhedron);

impl Hull {
    /// Returns `None` if the points lie on one line.
    pub fn around(mut points: Vec<Vector>) -> Option<SharedShape> {
        points.sort_unstable_by_key(|point| point.to_array().map(f32::to_bits));
        points.dedup();
        if points.len() > MAX_POINTS {
            let outermost = |way: Vector| points[highest(&points, |point| point.dot(way))];
            points = directions().map(outermost).collect();
        }
        // Three points that lie far apart span the plane in which flat ones would lie.
        let first = *points.first()?;
        let farthest = |measure: &dyn Fn(Vector) -> f32| {
            points[highest(&points, |point| measure(point - first))] - first
        };
        let along = farthest(&Vector::length);
        let across = along.cross(farthest(&|offset| along.cross(offset).length()));
        let normal =
            across.try_normalize().filter(|_| across.length() > FLAT * along.length_squared())?;
        if farthest(&|offset| offset.dot(normal).abs()).dot(normal).abs() < FLAT * along.length() {
            let margin = normal * FLAT_MARGIN * along.length();
            points = points.iter().flat_map(|point| [*point - margin, *point + margin]).collect();
        }
        ConvexPolyhedron::from_convex_hull(&points).map(|hull| SharedShape::new(Self(hull)))
    }
}

/// The six axes, and a Fibonacci spiral of directions that are spread evenly over the sphere.
pub(super) fn directions() -> impl Iterator<Item = Vector> {
    const COUNT: usize = MAX_POINTS - 6;
    let spiral = (0..COUNT).map(|index| {
        let y = 1.0 - (2 * index + 1) as f32 / COUNT as f32;
        let (sin, cos) = (index as f32 * PI * (3.0 - 5_f32.sqrt())).sin_cos();
        Vector::new(cos, 0.0, sin) * (1.0 - y * y).sqrt() + Vector::Y * y
    });
    Vector::AXES.into_iter().flat_map(|axis| [axis, -axis]).chain(spiral)
}

/// The index of the item that scores highest.
fn highest<T: Copy>(items: &[T], score: impl Fn(T) -> f32) -> usize {
    let scores = items.iter().map(|item| score(*item)).enumerate();
    scores.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
}

impl PolygonalFeatureMap for Hull {
    /// Takes the corner that is deepest along `way`, the one opposite it, and the farthest on each
    /// side of that diagonal.
    fn local_support_feature(&self, way: Vector, feature: &mut PolygonalFeature) {
        let (hull, points) = (&self.0, self.0.points());
        let index = highest(hull.faces(), |face| face.normal.dot(way));
        let face = hull.faces()[index];
        let range = face.first_vertex_or_edge as usize
            ..(face.first_vertex_or_edge + face.num_vertices_or_edges) as usize;
        let (corners, edges) =
            (&hull.vertices_adj_to_face()[range.clone()], &hull.edges_adj_to_face()[range]);
        let point = |corner: u32| points[corner as usize];

        let mut chosen = [0, 1, 2, corners.len() - 1];
        if corners.len() > 4 {
            // A face that lies flat keeps its corners, or the solver would start anew in each step.
            let lies_flat = face.normal.cross(way).length() < 1e-3;
            let first =
                if lies_flat { 0 } else { highest(corners, |corner| point(corner).dot(way)) };
            let opposite = highest(corners, |corner| point(corner).distance(point(corners[first])));
            let side = face.normal.cross(point(corners[opposite]) - point(corners[first]));
            let [left, right] =
                [side, -side].map(|side| highest(corners, |corner| point(corner).dot(side)));
            chosen = [first, opposite, left, right];
            chosen.sort_unstable();
        }
        (feature.fid, feature.num_vertices) = (PackedFeatureId::face(index as u32), 0);
        for (slot, place) in chosen.chunk_by(usize::eq).map(|same| same[0]).enumerate() {
            feature.vertices[slot] = point(corners[place]);
            feature.vids[slot] = PackedFeatureId::vertex(corners[place]);
            feature.eids[slot] = PackedFeatureId::edge(edges[place]);
            feature.num_vertices += 1;
        }
    }

    fn is_convex_polyhedron(&self) -> bool {
        true
    }
}

impl SupportMap for Hull {
    fn local_support_point(&self, way: Vector) -> Vector {
        self.0.local_support_point(way)
    }
}

impl RayCast for Hull {
    fn cast_local_ray_and_get_normal(
        &self,
        ray: &Ray,
        length: f32,
        solid: bool,
    ) -> Option<RayIntersection> {
        self.0.cast_local_ray_and_get_normal(ray, length, solid)
    }
}

impl PointQuery for Hull {
    fn project_local_point(&self, point: Vector, solid: bool) -> PointProjection {
        self.0.project_local_point(point, solid)
    }

    fn project_local_point_and_get_feature(&self, point: Vector) -> (PointProjection, FeatureId) {
        self.0.project_local_point_and_get_feature(point)
    }
}

impl Shape for Hull {
    fn as_polygonal_feature_map(&self) -> Option<(&dyn PolygonalFeatureMap, f32)> {
        Some((self, 0.0))
    }

    fn as_support_map(&self) -> Option<&dyn SupportMap> {
        Some(self)
    }

    fn is_convex(&self) -> bool {
        true
    }

    fn shape_type(&self) -> ShapeType {
        ShapeType::Custom
    }

    fn as_typed_shape(&self) -> TypedShape<'_> {
        self.0.as_typed_shape()
    }

    fn clone_dyn(&self) -> Box<dyn Shape> {
        Box::new(self.clone())
    }

    fn scale_dyn(&self, scale: Vector, _: u32) -> Option<Box<dyn Shape>> {
        Some(Box::new(Self(self.0.clone().scaled(scale)?)))
    }

    fn compute_local_aabb(&self) -> Aabb {
        self.0.compute_local_aabb()
    }

    fn compute_local_bounding_sphere(&self) -> BoundingSphere {
        self.0.compute_local_bounding_sphere()
    }

    fn mass_properties(&self, density: f32) -> MassProperties {
        self.0.mass_properties(density)
    }

    fn ccd_thickness(&self) -> f32 {
        self.0.ccd_thickness()
    }

    fn ccd_angular_thickness(&self) -> f32 {
        self.0.ccd_angular_thickness()
    }
}
