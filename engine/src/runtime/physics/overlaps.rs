//! Overlap queries: which colliders lie in a circle or a box.

use std::collections::BTreeSet;

use nalgebra_glm::Vec2;
use rapier2d::parry::query;
use rapier2d::prelude::{Ball, Cuboid, Pose, QueryFilter, Shape};

use super::colliders::{builder, has_size, pose_of};
use super::tiles::to_tile_space;
use super::{are_in_range, from_rapier, to_rapier};
use crate::runtime::World;
use crate::scene::{EntityId, TileMapComponent};

impl World {
    /// The entities whose colliders, sensors or solid tiles reach into a circle, in the scene's
    /// order. A radius of 0 asks about a point. Like a ray, this sees the components as they are
    /// now.
    pub fn overlap_circle(&self, center: impl Into<Vec2>, radius: f32) -> Vec<EntityId> {
        self.overlap(center.into(), &Ball::new(radius.abs()))
    }

    /// The entities that reach into an upright box of this full size, as
    /// [`overlap_circle`](Self::overlap_circle) finds them.
    pub fn overlap_box(&self, center: impl Into<Vec2>, size: impl Into<Vec2>) -> Vec<EntityId> {
        self.overlap(center.into(), &Cuboid::new(to_rapier(size.into().abs() / 2.0)))
    }

    fn overlap(&self, center: Vec2, shape: &dyn Shape) -> Vec<EntityId> {
        let (physics, scene, pose) =
            (&*self.physics, &self.scene, Pose::new(to_rapier(center), 0.0));
        let (bounds, reach) =
            (shape.compute_aabb(&pose), from_rapier(shape.compute_local_aabb().maxs).norm());
        if !are_in_range(&[center.x, center.y, reach / 2.0]) {
            return Vec::new();
        }
        let pending = physics.pending_changes(scene);
        let known = physics.rapier.intersect_aabb_conservative(bounds, QueryFilter::new());
        let mut near: BTreeSet<_> =
            known.filter_map(|(handle, _)| Some(physics.contacts.owner(handle)?.entity)).collect();
        near.extend(pending.near(&bounds).chain(physics.maps_that_lack_colliders()));

        let overlaps = |entity: &EntityId| {
            let (position, angle, scale) = scene.pose_2d(*entity);
            let mut shapes = scene.own_shapes(*entity, scale);
            if let Some(map) = scene.get::<TileMapComponent>(*entity) {
                let middle = to_tile_space(center - position, angle, scale);
                let area = [0, 1].map(|axis| {
                    let tiles = reach / scale[axis].abs() + 1.0;
                    (middle[axis] - tiles) as usize..(middle[axis] + tiles).ceil() as usize
                });
                shapes.extend(map.solid_blocks(area, scale));
            }
            shapes.iter().filter(|own| has_size(own)).any(|own| {
                let test = query::intersection_test(
                    &pose,
                    shape,
                    &pose_of(own, position, angle),
                    &*builder(own).shape,
                );
                test.is_ok_and(|test| test.intersecting)
            })
        };
        let mut found: Vec<_> = near
            .into_iter()
            .filter(|entity| super::rays::is_on_a_body(scene, *entity))
            .filter(overlaps)
            .collect();
        found.sort_by_cached_key(|entity| scene.pick_id(*entity));
        found
    }
}
