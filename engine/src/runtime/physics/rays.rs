//! Ray casts. rapier knows the scene as it was after the last step, so entities that have changed
//! since are tested from their components. Tile maps are always tested that way, a tile at a time.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::PoisonError;

use nalgebra_glm::{self as glm, Vec2};
use rapier2d::parry::partitioning::Bvh;
use rapier2d::parry::query::RayCast;
use rapier2d::prelude::{Aabb, Collider, ColliderHandle, QueryFilter, Ray};
use rustc_hash::FxHashMap;

use super::colliders::{builder, has_size, pose_of};
use super::tiles::to_tile_space;
use super::{Physics, are_in_range, from_rapier, to_rapier};
use crate::runtime::World;
use crate::scene::entities::log::{Changed, Revision, value};
use crate::scene::{EntityId, Rigidbody2DComponent, Scene, TileMapComponent, Transform};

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

impl PendingChanges {
    fn catch_up(&mut self, physics: &Physics, scene: &Scene) {
        let last_ray = self.seen.replace(scene.entities.log.revision());
        let seen = last_ray.unwrap_or(physics.seen);
        let mut changed = physics.changed_since(scene, seen, &mut self.changed);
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
            if !physics.is_tracked(scene, entity) && !self.indices.contains_key(&entity) {
                continue;
            }
            self.tile_maps.extend(scene.get::<TileMapComponent>(entity).map(|_| entity));
            let (position, angle, scale) = scene.pose_2d(entity);
            let counts =
                is_on_a_body(scene, entity) && are_in_range(&[position.x, position.y, angle]);
            let shapes =
                scene.box_and_circle(entity, scale).filter(|shape| counts && has_size(shape));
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
        let (from, to) = (from.into(), to.into());
        let direction = (to - from)
            .try_normalize(0.0)
            .filter(|_| are_in_range(&[from.x, from.y, to.x, to.y]))?;
        let (ray, length) =
            (Ray::new(to_rapier(from), to_rapier(direction)), from.metric_distance(&to));

        let (physics, scene) = (&*self.physics, &self.scene);
        let mut pending = physics.pending.lock().unwrap_or_else(PoisonError::into_inner);
        pending.catch_up(physics, scene);

        let owner = |handle| physics.contacts.owner(handle).map(|owner| owner.entity);
        let tile_maps = RefCell::new(pending.tile_maps.clone());
        tile_maps.borrow_mut().extend(physics.maps_that_lack_colliders());
        let counts = |handle: ColliderHandle, collider: &Collider| {
            let Some(entity) = owner(handle).filter(|entity| !pending.indices.contains_key(entity))
            else {
                return false;
            };
            // Reaching a block of tiles only marks its map to be traversed below.
            let is_tiles = !physics.is_box_or_circle(entity, handle);
            tile_maps.borrow_mut().extend(is_tiles.then_some(entity));
            !is_tiles && can_stop(collider, &ray)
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
                let solid = colliders.iter().filter(|collider| can_stop(collider, &ray));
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
        let tiles = tile_maps.take().into_iter().filter_map(|entity| {
            let (distance, normal) = first_solid_tile(scene, entity, (from, direction), length)?;
            Some((entity, distance, normal))
        });
        let (entity, distance, normal) =
            shapes.chain(tiles).min_by(|a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0)))?;
        Some(RayHit { entity, point: from + direction * distance, normal, distance })
    }
}

/// Walks from tile to tile along a ray (Amanatides and Woo), to where it enters a solid one from
/// one that is not. Returns the distance and the normal.
fn first_solid_tile(
    scene: &Scene,
    entity: EntityId,
    (from, direction): (Vec2, Vec2),
    length: f32,
) -> Option<(f32, Vec2)> {
    let map = scene.get::<TileMapComponent>(entity).filter(|_| is_on_a_body(scene, entity))?;
    let (position, angle, scale) = scene.pose_2d(entity);
    let (start, tile_direction) =
        (to_tile_space(from - position, angle, scale), to_tile_space(direction, angle, scale));
    let is_solid = |[column, row]: [i32; 2]| {
        let letter = column
            .try_into()
            .ok()
            .zip(row.try_into().ok())
            .and_then(|(column, row)| map.letter(column, row));
        letter.and_then(|letter| map.kind_of(letter)).is_some_and(|kind| kind.solid)
    };
    // The bounds reach one tile beyond the largest possible map, on each side.
    let size = Vec2::new(f32::from(u16::MAX), map.rows.len() as f32).add_scalar(1.0);
    let (enter, leave) = Aabb::new(to_rapier(Vec2::repeat(-1.0)), to_rapier(size))
        .clip_ray_parameters(&Ray::new(to_rapier(start), to_rapier(tile_direction)))
        .filter(|_| {
            (start + tile_direction).iter().all(|number| number.is_finite())
                && map.legend.iter().any(|kind| kind.solid)
        })?;

    let mut tile: [i32; 2] = (start + tile_direction * enter)
        .zip_map(&size, |at, most| at.clamp(-1.0, most).floor() as i32)
        .into();
    let mut is_inside = is_solid(tile);
    for _ in 0..=(size.x + size.y) as u32 {
        let [across, down] = [0, 1].map(|axis| match tile_direction[axis] {
            0.0 => f32::INFINITY,
            step => (tile[axis] as f32 + f32::from(step > 0.0) - start[axis]) / step,
        });
        let (axis, distance) = if across <= down { (0, across) } else { (1, down) };
        if distance > length.min(leave) {
            break;
        }
        tile[axis] += tile_direction[axis].signum() as i32;
        if !std::mem::replace(&mut is_inside, is_solid(tile)) && is_inside {
            let across_the_side = glm::rotate_vec2(&[Vec2::x(), Vec2::y()][axis], angle);
            return Some((
                distance.max(0.0),
                across_the_side * -across_the_side.dot(&direction).signum(),
            ));
        }
    }
    None
}

fn is_on_a_body(scene: &Scene, entity: EntityId) -> bool {
    scene.lineage(entity).any(|above| scene.get::<Rigidbody2DComponent>(above).is_some())
}

fn can_stop(collider: &Collider, ray: &Ray) -> bool {
    !collider.is_sensor() && !collider.shape().contains_point(collider.position(), ray.origin)
}
