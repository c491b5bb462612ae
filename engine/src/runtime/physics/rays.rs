//! Ray casts. rapier knows the scene as it was after the last step, so what has been spawned or
//! teleported since is tested from its components.

use nalgebra_glm::Vec2;
use rapier2d::prelude::{Collider, ColliderHandle, QueryFilter, Ray, RayIntersection};
use rustc_hash::FxHashSet;

use super::colliders::{AnyShape, Colliders, builder, has_size, pose_of};
use super::{Physics, from_rapier, is_within_reach, to_rapier};
use crate::runtime::World;
use crate::scene::{EntityId, Record, Rigidbody2DComponent, Scene};

/// Where a ray first met a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The entity that has the collider.
    pub entity: EntityId,
    /// Where the ray met the collider, in the world.
    pub point: Vec2,
    /// The direction in which the collider's surface faces at `point`.
    pub normal: Vec2,
    /// How far `point` is from the ray's start.
    pub distance: f32,
}

impl Physics {
    pub fn mark_reshaped(&mut self, scene: &Scene, entity: EntityId) {
        if scene.get::<Colliders>(entity).is_some() {
            self.reshaped.push(entity);
        }
    }
}

impl World {
    /// The first collider on the way from one point to another. As in Box2D, it passes through what it
    /// starts inside. It passes through sensors too.
    ///
    /// It finds what has just been spawned, [teleported](Self::teleport), [placed](Self::set_position)
    /// or changed by a script. A kinematic body that is placed, and any other change, count from the
    /// next step of physics.
    pub fn cast_ray(&self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Option<RayHit> {
        let (from, to) = (from.into(), to.into());
        let direction = (to - from)
            .try_normalize(0.0)
            .filter(|_| is_within_reach(&[from.x, from.y, to.x, to.y]))?;
        let (ray, length) =
            (Ray::new(to_rapier(from), to_rapier(direction)), from.metric_distance(&to));

        let (physics, unsettled) = (&self.physics, self.unsettled_entities());
        let owner = |handle| physics.contacts.owner(handle).map(|owner| owner.entity);
        let is_current = |entity| self.scene.contains(entity) && !unsettled.contains(&entity);
        let counts = |handle: ColliderHandle, collider: &Collider| {
            can_stop(collider, &ray) && owner(handle).is_some_and(is_current)
        };
        let known = physics
            .rapier
            .cast_ray_and_get_normal(&ray, length, true, QueryFilter::new().predicate(&counts))
            .and_then(|(handle, hit)| Some((owner(handle)?, hit)));

        let others = unsettled.iter().flat_map(|&entity| self.hits_on(entity, &ray, length));
        let (entity, hit) = known.into_iter().chain(others).min_by(|(a, first), (b, second)| {
            first.time_of_impact.total_cmp(&second.time_of_impact).then(a.cmp(b))
        })?;
        Some(RayHit {
            entity,
            point: from + direction * hit.time_of_impact,
            normal: from_rapier(hit.normal),
            distance: hit.time_of_impact,
        })
    }

    fn unsettled_entities(&self) -> FxHashSet<EntityId> {
        let mut spawned =
            self.scene.world.query::<&Record>().with::<AnyShape>().without::<&Colliders>();
        let mut unsettled: FxHashSet<_> = spawned.iter().map(|record| record.id).collect();
        unsettled.extend(&self.physics.reshaped);
        if !self.physics.unsettled.is_empty() {
            unsettled.extend(
                self.scene.trees(&self.physics.unsettled).into_iter().map(|(entity, _)| entity),
            );
        }
        unsettled
    }

    fn hits_on(
        &self,
        entity: EntityId,
        ray: &Ray,
        length: f32,
    ) -> Vec<(EntityId, RayIntersection)> {
        let scene = &self.scene;
        if !scene.lineage(entity).any(|above| scene.get::<Rigidbody2DComponent>(above).is_some()) {
            return Vec::new();
        }
        let ((place, angle, _), shapes) = (scene.pose_2d(entity), scene.collider_shapes(entity));
        let shapes = shapes.iter().filter(|shape| has_size(shape));
        shapes
            .map(|shape| builder(shape).position(pose_of(shape, place, angle)).build())
            .filter(|collider| can_stop(collider, ray))
            .filter_map(|own| {
                own.shape().cast_ray_and_get_normal(own.position(), ray, length, true)
            })
            .map(|hit| (entity, hit))
            .collect()
    }
}

fn can_stop(collider: &Collider, ray: &Ray) -> bool {
    !collider.is_sensor() && !collider.shape().contains_point(collider.position(), ray.origin)
}
