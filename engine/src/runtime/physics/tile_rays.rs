//! Casts a ray at a tile map, a tile at a time.

use nalgebra_glm::{self as glm, Vec2};
use rapier2d::prelude::{Aabb, Ray};

use super::colliders::{builder, has_size, pose_of};
use super::rays::{can_stop, is_on_a_body};
use super::tiles::to_tile_space;
use super::{from_rapier, to_rapier};
use crate::scene::{EntityId, Scene, TileKind, TileMapComponent};

/// Walks from tile to tile along a ray (Amanatides and Woo), to where it enters a solid one from
/// one that is not. Returns the distance and the normal.
pub(super) fn first_solid_tile(
    scene: &Scene,
    entity: EntityId,
    (from, direction): (Vec2, Vec2),
    length: f32,
) -> Option<(f32, Vec2)> {
    let map = scene.get::<TileMapComponent>(entity).filter(|_| is_on_a_body(scene, entity))?;
    let (position, angle, scale) = scene.pose_2d(entity);
    let (start, tile_direction) =
        (to_tile_space(from - position, angle, scale), to_tile_space(direction, angle, scale));
    let is_solid = |tile| map.kind_at(tile).is_some_and(TileKind::is_block);
    let ray = Ray::new(to_rapier(from), to_rapier(direction));
    let hit_on_shapes = |tile: [i32; 2]| {
        let shapes = map.shapes_of(map.kind_at(tile)?, tile.map(|index| index as usize), scale);
        let colliders = shapes
            .iter()
            .filter(|shape| has_size(shape))
            .map(|shape| builder(shape).position(pose_of(shape, position, angle)).build());
        let hits = colliders.filter(|collider| can_stop(collider, &ray)).filter_map(|collider| {
            collider.shape().cast_ray_and_get_normal(collider.position(), &ray, length, true)
        });
        hits.map(|hit| (hit.time_of_impact, from_rapier(hit.normal)))
            .min_by(|a, b| a.0.total_cmp(&b.0))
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
        if let Some(hit) = hit_on_shapes(tile) {
            return Some(hit);
        }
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
