//! Ray casts. rapier knows the scene as it was after the last step, so entities that have changed
//! since are tested from their components. Tile maps are always tested that way, a tile at a time.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::{MutexGuard, PoisonError};

use nalgebra_glm::Vec2;
use rapier2d::parry::partitioning::Bvh;
use rapier2d::parry::query::RayCast;
use rapier2d::prelude::{Aabb, Collider, ColliderHandle, QueryFilter, Ray};
use rustc_hash::FxHashMap;

use super::colliders::{builder, has_size, pose_of};
use super::tile_rays::first_solid_tile;
use super::{Physics, are_in_range, from_rapier, to_rapier};
use crate::runtime::{RayHit, World};
use crate::scene::entities::log::{Changed, Revision, value};
use crate::scene::{EntityId, Rigidbody2DComponent, Scene, TileMapComponent, Transform};

/// The entities that have changed since the last step, with their colliders as they are now.
#[derive(Default)]
pub(super) struct PendingChanges {
    /// The scene's revision at the last ray, or `None` before the first.
    seen: Option<Revision>,
    changed: Changed,
    /// Each entity's index in `entities`.
    indices: FxHashMap<EntityId, usize>,
    entities: Vec<(EntityId, Vec<Collider>)>,
    /// A tree of the entities' bounding boxes, so that a ray need not test them all.
    boxes: Bvh,
    tile_maps: BTreeSet<EntityId>,
}

impl Physics {
    pub(super) fn pending_changes(&self, scene: &Scene) -> MutexGuard<'_, PendingChanges> {
        let mut pending = self.pending.lock().unwrap_or_else(PoisonError::into_inner);
        pending.catch_up(self, scene);
        pending
    }
}

impl PendingChanges {
    /// The changed entities that may reach into a box.
    pub fn near<'a>(&'a self, bounds: &'a Aabb) -> impl Iterator<Item = EntityId> {
        let shapes = self.boxes.intersect_aabb(bounds).map(|index| self.entities[index as usize].0);
        shapes.chain(self.tile_maps.iter().copied())
    }

    fn catch_up(&mut self, physics: &Physics, scene: &Scene) {
        let last_ray = self.seen.replace(scene.entities.log.revision());
        let seen = last_ray.unwrap_or(physics.seen);
        let mut changed = physics.synced.changed_since(scene, seen, &mut self.changed);
        if !scene.entities.has_few(value::<Transform>(), seen) {
            // An entity that changed earlier may have moved back to where rapier has it.
            changed.extend(self.indices.keys());
        }
        if last_ray.is_none() {
            // rapier may be a step behind with these.
            changed.extend(
                scene.entities.trees(&physics.always_sync).into_iter().map(|(entity, _)| entity),
            );
        }
        for entity in changed {
            if !physics.synced.is_tracked(scene, entity) && !self.indices.contains_key(&entity) {
                continue;
            }
            self.tile_maps.extend(scene.get::<TileMapComponent>(entity).map(|_| entity));
            let (position, angle, scale) = scene.pose_2d(entity);
            let counts =
                is_on_a_body(scene, entity) && are_in_range(&[position.x, position.y, angle]);
            let shapes = scene
                .own_shapes(entity, scale)
                .into_iter()
                .filter(|shape| counts && has_size(shape));
            let colliders: Vec<_> = shapes
                .map(|shape| builder(&shape).position(pose_of(&shape, position, angle)).build())
                .collect();
            let index = *self.indices.entry(entity).or_insert(self.entities.len());
            if let Some(around) = colliders
                .iter()
                .map(Collider::compute_aabb)
                .reduce(|a, b| Aabb::new(a.mins.min(b.mins), a.maxs.max(b.maxs)))
            {
                self.boxes.insert(around, index as u32);
            }
            match self.entities.get_mut(index) {
                Some((_, stored)) => *stored = colliders,
                None => self.entities.push((entity, colliders)),
            }
        }
    }
}

impl World {
    /// Returns the first collider on the line from one point to another. As in Box2D, the ray
    /// ignores a collider that it starts inside. It ignores sensors too.
    ///
    /// The ray sees the components as they are now, without waiting for a physics step.
    pub fn cast_ray(&self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Option<RayHit> {
        self.cast_ray_at(from, to, |_| true)
    }

    /// Casts a ray as [`cast_ray`](Self::cast_ray) does, through every entity that `can_hit`
    /// refuses.
    pub fn cast_ray_at(
        &self,
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
        can_hit: impl Fn(EntityId) -> bool,
    ) -> Option<RayHit> {
        let (from, to) = (from.into(), to.into());
        let direction = (to - from)
            .try_normalize(0.0)
            .filter(|_| are_in_range(&[from.x, from.y, to.x, to.y]))?;
        let (ray, length) =
            (Ray::new(to_rapier(from), to_rapier(direction)), from.metric_distance(&to));

        let (physics, scene) = (&*self.physics, &self.scene);
        let pending = physics.pending_changes(scene);

        let owner = |handle| physics.contacts.owner(handle).map(|owner| owner.entity);
        let tile_maps = RefCell::new(pending.tile_maps.clone());
        tile_maps.borrow_mut().extend(physics.maps_that_lack_colliders());
        let counts = |handle: ColliderHandle, collider: &Collider| {
            let Some(entity) = owner(handle).filter(|entity| !pending.indices.contains_key(entity))
            else {
                return false;
            };
            // Reaching a block of tiles only marks its map to be traversed below.
            let is_tiles = !physics.is_own_shape(entity, handle);
            tile_maps.borrow_mut().extend(is_tiles.then_some(entity));
            !is_tiles && can_stop(collider, &ray) && can_hit(entity)
        };
        let known = physics.rapier.cast_ray_and_get_normal(
            &ray,
            length,
            true,
            QueryFilter::new().predicate(&counts),
        );
        let known = known.and_then(|(handle, hit)| Some((owner(handle)?, hit)));

        let near = pending.boxes.leaves(|node| node.aabb().intersects_local_ray(&ray, length));
        let changed =
            near.map(|index| &pending.entities[index as usize]).flat_map(|(entity, colliders)| {
                let solid = colliders
                    .iter()
                    .filter(|collider| can_stop(collider, &ray) && can_hit(*entity));
                solid.filter_map(|collider| {
                    Some((
                        *entity,
                        collider.shape().cast_ray_and_get_normal(
                            collider.position(),
                            &ray,
                            length,
                            true,
                        )?,
                    ))
                })
            });
        let shapes = known
            .into_iter()
            .chain(changed)
            .map(|(entity, hit)| (entity, hit.time_of_impact, from_rapier(hit.normal)));
        let tiles =
            tile_maps.take().into_iter().filter(|entity| can_hit(*entity)).filter_map(|entity| {
                let (distance, normal) =
                    first_solid_tile(scene, entity, (from, direction), length)?;
                Some((entity, distance, normal))
            });
        let (entity, distance, normal) =
            shapes.chain(tiles).min_by(|a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0)))?;
        Some(RayHit { entity, point: from + direction * distance, normal, distance })
    }
}

pub(super) fn is_on_a_body(scene: &Scene, entity: EntityId) -> bool {
    scene.is_enabled(entity)
        && scene.lineage(entity).any(|above| scene.get::<Rigidbody2DComponent>(above).is_some())
}

pub(super) fn can_stop(collider: &Collider, ray: &Ray) -> bool {
    !collider.is_sensor() && !collider.shape().contains_point(collider.position(), ray.origin)
}
