//! Ray casts, shape casts and overlap queries. They see the scene as it is now, without waiting for
//! a step.

use nalgebra_glm::Vec3;
use rapier3d::parry::partitioning::Bvh;
use rapier3d::parry::query::{self, RayCast, ShapeCastOptions};
use rapier3d::prelude::*;
use rustc_hash::FxHashMap;

use super::{Physics3D, from_rapier, to_rapier};
use crate::runtime::collision::are_in_range;
use crate::runtime::{RayHit, World};
use crate::scene::{EntityId, Scene};

/// A shape to [cast](World::cast_shape), or to look for [overlaps](World::overlap_shape) with.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum CastShape {
    /// A point. Casting it is casting a ray.
    Point,
    /// A sphere of this radius.
    Sphere(f32),
    /// An upright box of this full size.
    Box(Vec3),
    /// An upright capsule.
    Capsule {
        /// The radius of the cylinder and of its ends.
        radius: f32,
        /// The whole height, from tip to tip.
        height: f32,
    },
}

impl CastShape {
    fn build(self) -> Option<SharedShape> {
        let shape = match self {
            Self::Point => SharedShape::ball(0.0),
            Self::Sphere(radius) => SharedShape::ball(radius.abs()),
            Self::Box(size) => SharedShape::new(Cuboid::new(to_rapier(size.abs() / 2.0))),
            Self::Capsule { radius, height } => {
                SharedShape::capsule_y((height / 2.0 - radius).max(0.0), radius.abs())
            }
        };
        are_in_range(&shape.compute_local_aabb().maxs.to_array()).then_some(shape)
    }
}

impl World {
    /// Returns the first 3D collider on the line from one point to another. The ray ignores a
    /// collider that it starts inside, and sensors.
    pub fn cast_ray_3d(
        &mut self,
        from: impl Into<Vec3>,
        to: impl Into<Vec3>,
    ) -> Option<RayHit<Vec3>> {
        self.cast_shape(CastShape::Point, from, to, |_, _| true)
    }

    /// Moves a shape from one point to another, and returns the first 3D collider that it meets. It
    /// passes through sensors, through a collider that its centre starts inside, and through each
    /// entity that `can_hit` refuses.
    #[doc(alias("sweep", "sphere cast"))]
    pub fn cast_shape(
        &mut self,
        shape: CastShape,
        from: impl Into<Vec3>,
        to: impl Into<Vec3>,
        can_hit: impl Fn(&Scene, EntityId) -> bool,
    ) -> Option<RayHit<Vec3>> {
        self.physics_3d.prepare_queries(&mut self.scene);
        let ends = [from.into(), to.into()].map(to_rapier);
        self.physics_3d.cast(shape, ends, |entity, _| can_hit(&self.scene, entity))
    }

    /// The entities whose 3D colliders or sensors reach into a shape, in the scene's order.
    pub fn overlap_shape(&mut self, shape: CastShape, center: impl Into<Vec3>) -> Vec<EntityId> {
        let (physics, center) = (&mut self.physics_3d, center.into());
        let Some(shape) = shape.build().filter(|_| are_in_range(center.as_slice())) else {
            return Vec::new();
        };
        physics.prepare_queries(&mut self.scene);
        let pose = Pose::from_translation(to_rapier(center));
        let overlaps = |handle: &ColliderHandle| {
            let collider = &physics.rapier.colliders[*handle];
            let test = query::intersection_test(
                &pose,
                &*shape,
                &physics.pose_of(collider),
                collider.shape(),
            );
            test.is_ok_and(|test| test.intersecting)
        };
        let near = physics.colliders_near(shape.compute_aabb(&pose)).into_iter().filter(overlaps);
        let mut found: Vec<_> =
            near.filter_map(|handle| Some(physics.contacts.owner(handle)?.entity)).collect();
        found.sort_by_cached_key(|entity| self.scene.pick_id(*entity));
        found.dedup();
        found
    }
}

/// The colliders that have been made or moved since the last step, in an index of their own. That
/// is built only once something asks.
#[derive(Default)]
pub(super) struct MovedColliders {
    waiting: Vec<ColliderHandle>,
    /// Each indexed collider's leaf in `boxes`, and the collider of each leaf.
    leaves: FxHashMap<ColliderHandle, u32>,
    handles: Vec<ColliderHandle>,
    boxes: Bvh,
}

impl MovedColliders {
    pub fn add(&mut self, collider: ColliderHandle) {
        self.waiting.push(collider);
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }
}

impl Physics3D {
    /// Call this before a query. Returns whether the scene has any 3D physics.
    pub fn prepare_queries(&mut self, scene: &mut Scene) -> bool {
        let is_in_use = self.sync_changes(scene);
        for handle in std::mem::take(&mut self.moved.waiting) {
            let Some(collider) = self.rapier.colliders.get(handle) else { continue };
            let bounds = collider.shape().compute_aabb(&self.pose_of(collider));
            let MovedColliders { leaves, handles, boxes, .. } = &mut self.moved;
            let leaf = leaves.entry(handle).or_insert_with(|| {
                handles.push(handle);
                handles.len() as u32 - 1
            });
            boxes.insert(bounds, *leaf);
        }
        is_in_use
    }

    /// The colliders that may reach into a box.
    pub(super) fn colliders_near(&self, bounds: Aabb) -> Vec<ColliderHandle> {
        let known = self.rapier.intersect_aabb_conservative(bounds, QueryFilter::new());
        let known = known
            .map(|(handle, _)| handle)
            .filter(|handle| !self.moved.leaves.contains_key(handle));
        let moved =
            self.moved.boxes.intersect_aabb(&bounds).map(|leaf| self.moved.handles[leaf as usize]);
        known.chain(moved.filter(|handle| self.rapier.colliders.contains(*handle))).collect()
    }

    pub(super) fn cast(
        &self,
        shape: CastShape,
        [from, to]: [Vector; 2],
        can_hit: impl Fn(EntityId, &Collider) -> bool,
    ) -> Option<RayHit<Vec3>> {
        let direction = (to - from)
            .try_normalize()
            .filter(|_| are_in_range(&[from.to_array(), to.to_array()].concat()))?;
        let (is_ray, shape) = (shape == CastShape::Point, shape.build()?);
        let (ray, length, start) =
            (Ray::new(from, direction), from.distance(to), Pose::from_translation(from));
        let options = ShapeCastOptions {
            stop_at_penetration: false,
            ..ShapeCastOptions::with_max_time_of_impact(length)
        };
        let counts = |handle: ColliderHandle, collider: &Collider| {
            let is_inside = || {
                collider.shape().is_convex()
                    && collider.shape().contains_point(&self.pose_of(collider), from)
            };
            !collider.is_sensor()
                && self.contacts.owner(handle).is_some_and(|owner| can_hit(owner.entity, collider))
                && !is_inside()
        };

        // rapier's index finds the first of the colliders that have stayed where it has them.
        let has_stayed = |handle, collider: &Collider| {
            !self.moved.leaves.contains_key(&handle) && counts(handle, collider)
        };
        let filter = QueryFilter::new().predicate(&has_stayed);
        let first_known = match is_ray {
            true => self.rapier.cast_ray(&ray, length, true, filter).map(|(handle, _)| handle),
            false => self
                .rapier
                .cast_shape(&start, direction, &*shape, options, filter)
                .map(|(handle, _)| handle),
        };
        let reach = shape.compute_local_aabb().maxs;
        let moved = self
            .moved
            .boxes
            .leaves(|node| node.aabb().add_half_extents(reach).intersects_local_ray(&ray, length));

        let hit_on = |handle: ColliderHandle| {
            let collider =
                self.rapier.colliders.get(handle).filter(|collider| counts(handle, collider))?;
            let (pose, entity) = (self.pose_of(collider), self.contacts.owner(handle)?.entity);
            let (distance, point, normal) = if is_ray {
                let hit = collider.shape().cast_ray_and_get_normal(&pose, &ray, length, true)?;
                (hit.time_of_impact, ray.point_at(hit.time_of_impact), hit.normal)
            } else {
                let hit = query::cast_shapes(
                    &pose,
                    Vector::ZERO,
                    collider.shape(),
                    &start,
                    direction,
                    &*shape,
                    options,
                );
                let hit = hit.ok()??.transform1_by(&pose);
                (hit.time_of_impact, hit.witness1, hit.normal1)
            };
            Some(RayHit {
                entity,
                point: from_rapier(point),
                normal: from_rapier(normal),
                distance,
            })
        };
        let candidates =
            first_known.into_iter().chain(moved.map(|leaf| self.moved.handles[leaf as usize]));
        candidates
            .filter_map(hit_on)
            .min_by(|a, b| a.distance.total_cmp(&b.distance).then(a.entity.cmp(&b.entity)))
    }
}
