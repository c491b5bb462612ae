//! The edges of 3D colliders, for drawing them. They come from the very shapes that rapier gets.

use nalgebra_glm::Vec3;
use rapier3d::prelude::{Shape, TypedShape, Vector};

use super::from_rapier;
use super::shapes::{ShapeCache, parts_of};
use super::space::Space;
use crate::scene::{EntityId, Scene};

/// How many straight pieces a circle is drawn with.
const CIRCLE_PIECES: u32 = 32;

/// The edges of one 3D collider.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColliderOutline {
    /// The two ends of each edge, in the world.
    pub edges: Vec<[Vec3; 2]>,
    /// Whether the collider is a sensor.
    pub is_sensor: bool,
}

impl Scene {
    /// The outlines of these entities' 3D colliders and characters. Each is made only when the
    /// iterator reaches it.
    pub fn collider_outlines(
        &mut self,
        entities: impl IntoIterator<Item = EntityId>,
    ) -> impl Iterator<Item = ColliderOutline> {
        let mut shapes = ShapeCache::default();
        entities.into_iter().flat_map(move |entity| {
            let (space, mut outlines) = (Space::of(self, entity), Vec::new());
            for part in parts_of(self, entity)
                .into_iter()
                .filter(|_| self.is_enabled(entity) && space.is_in_range())
            {
                let Ok(shape) = shapes.shape(&part.geometry, &space) else { continue };
                let (pose, (points, edges)) = (part.pose_in(&space), edges_of(&*shape));
                let in_world = |index: u32| from_rapier(pose * points[index as usize]);
                let edges = edges.into_iter().map(|ends| ends.map(in_world)).collect();
                outlines.push(ColliderOutline { edges, is_sensor: part.material.sensor });
            }
            outlines
        })
    }
}

/// Returns some points, and the indices of each edge's two.
fn edges_of(shape: &dyn Shape) -> (Vec<Vector>, Vec<[u32; 2]>) {
    match shape.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => cuboid.to_outline(),
        TypedShape::Ball(ball) => ball.to_outline(CIRCLE_PIECES),
        TypedShape::Capsule(capsule) => capsule.to_outline(CIRCLE_PIECES),
        TypedShape::ConvexPolyhedron(hull) => {
            let edges =
                hull.edges_adj_to_face().iter().map(|edge| hull.edges()[*edge as usize].vertices);
            (hull.points().into(), each_once(edges))
        }
        TypedShape::TriMesh(mesh) => {
            let edges = mesh.indices().iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
            (mesh.vertices().into(), each_once(edges))
        }
        _ => Default::default(),
    }
}

fn each_once(edges: impl Iterator<Item = [u32; 2]>) -> Vec<[u32; 2]> {
    let mut edges: Vec<_> = edges.map(|[a, b]| [a.min(b), a.max(b)]).collect();
    edges.sort_unstable();
    edges.dedup();
    edges
}
