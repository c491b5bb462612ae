//! Finds the surface under an entity, by the meshes as they are drawn. No collider is needed.

use nalgebra_glm::Vec3;
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::{Aabb, SharedShape, Triangle, Vector};

use super::obstacles::Obstacles;
use super::shapes::hull;
use super::space::Space;
use super::to_rapier;
use crate::asset::Bounds;
use crate::scene::{EntityId, MeshComponent, Scene};

/// The margin around the lowered shape. At a distance of 0, a contact has no clear normal.
const MARGIN: f32 = 0.002;
/// A surface must face up at least this much to hold something.
const MIN_NORMAL_Y: f32 = 0.1;

impl Scene {
    /// How far an entity and its descendants must go down to rest on another mesh, or `None` if
    /// there is none below. For what has sunk into a surface by less than half, it is negative.
    #[doc(alias("snap to floor", "drop to ground"))]
    pub fn height_above_surface(&mut self, entity: EntityId) -> Option<f32> {
        let (origin, own) = (self.world_transform(entity).column(3).xyz(), self.tree(Some(entity)));
        let mut corners: Vec<Vec3> =
            own.iter().flat_map(|(part, _)| self.triangles_in_world(*part)).flatten().collect();
        if corners.is_empty() {
            corners.extend(
                self.collider_outlines(own.iter().map(|(part, _)| *part))
                    .flat_map(|outline| outline.edges)
                    .flatten(),
            );
        }
        // Narrowing it by more than the margin lets it slide down a wall that it touches.
        let center = Bounds::around(corners.iter().copied()).center();
        let narrowed = |corner: Vec3| {
            let inwards = to_rapier(center - corner)
                .with_y(0.0)
                .clamp(Vector::splat(-2.0 * MARGIN), Vector::splat(2.0 * MARGIN));
            to_rapier(corner - origin) + inwards
        };
        let shape = hull(corners.into_iter().map(narrowed), &Space::WORLD);
        let shape = shape.unwrap_or_else(|_| SharedShape::ball(0.0));
        let bounds = shape.compute_local_aabb().loosened(MARGIN);
        let lift = bounds.half_extents().y + MARGIN;
        let column = Aabb::new(bounds.mins.with_y(f32::MIN), bounds.maxs + Vector::Y * lift);

        let (mut obstacles, mut lowest) = (Obstacles::new(shape, MARGIN, column), 0.0_f32);
        for other in self.entities_with::<&MeshComponent>() {
            if !self.is_visible(other) || self.lineage(other).any(|above| above == entity) {
                continue;
            }
            let Bounds { min, max } = self.bounds_of_mesh(other);
            if !column.intersects(&Aabb::new(to_rapier(min - origin), to_rapier(max - origin))) {
                continue;
            }
            lowest = lowest.min(min.y - origin.y - bounds.mins.y);
            for corners in self.triangles_in_world(other) {
                let [a, b, c] = corners.map(|corner| to_rapier(corner - origin));
                let triangle = Triangle::new(a, b, c);
                // The side of a wall that it leans into, or a shelf above it, holds nothing.
                let is_level =
                    triangle.normal().is_some_and(|normal| normal.y.abs() > MIN_NORMAL_Y);
                if is_level && a.y.min(b.y).min(c.y) < bounds.center().y + MARGIN {
                    obstacles.add_triangle((), triangle);
                }
            }
        }
        let depth = lift - lowest + 1.0;
        let (fraction, touch) = obstacles.sweep(Vector::Y * lift, -Vector::Y * depth)?;
        Some(fraction * depth - lift + (touch.gap + MARGIN) / touch.normal.y.max(MIN_NORMAL_Y))
    }

    pub(super) fn bounds_of_mesh(&mut self, entity: EntityId) -> Bounds {
        let mesh = self.entities.get::<MeshComponent>(entity);
        let local = mesh.map_or(Bounds::EMPTY, |mesh| self.assets.load_and_measure(&mesh).0);
        local.transformed(&self.world_transform(entity))
    }

    fn triangles_in_world(&mut self, entity: EntityId) -> Vec<[Vec3; 3]> {
        let transform = self.world_transform(entity);
        let triangles =
            self.mesh_source(entity).map(|source| source.triangles()).unwrap_or_default();
        triangles
            .into_iter()
            .map(|corners| corners.map(|corner| (transform * corner.push(1.0)).xyz()))
            .collect()
    }
}
