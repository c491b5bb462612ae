//! The colliders of tile maps, a chunk at a time.
//!
//! Changing a tile replaces only the blocks of its own chunk that differ. In a large static map, a
//! chunk gets its colliders when a body first comes near it.

use std::collections::{BTreeMap, BTreeSet};

use nalgebra_glm::{self as glm, Vec2};
use rapier2d::prelude::{ColliderHandle, RigidBody};

use super::colliders::{Mount, has_size};
use super::{Physics, from_rapier};
use crate::runtime::{ColliderShape, STEP};
use crate::scene::entities::TileChanges;
use crate::scene::{EntityId, Scene, TileMapComponent};

const CHUNK_SIDE: usize = 32;
/// A map with no more chunks than this gets all of its colliders at once.
const FEW_CHUNKS: usize = 64;
/// How far an impact might send a body within one step, in tiles.
const MARGIN: f32 = 4.0;

pub(super) struct TileColliders {
    mount: Mount,
    friction: f32,
    changes: TileChanges,
    /// The map's size in chunks, across and down.
    size: [usize; 2],
    /// Whether all chunks get colliders, rather than only those near a body.
    is_whole: bool,
    /// The chunks whose colliders have been created.
    chunks: BTreeMap<[usize; 2], Vec<(ColliderShape, ColliderHandle)>>,
}

impl Physics {
    /// Syncs an entity's tile colliders. `mount` is `None` unless the entity is on a body and has a
    /// map with solid tiles.
    pub(super) fn sync_tiles(
        &mut self,
        scene: &Scene,
        entity: EntityId,
        mount: Option<Mount>,
        has_moved: bool,
    ) {
        let known = self.tile_maps.remove(&entity);
        let Some((map, mount)) = scene.get::<TileMapComponent>(entity).zip(mount) else {
            if let Some(mut known) = known {
                self.empty_chunks(&mut known);
            }
            return;
        };
        let mut state = known.unwrap_or_else(|| {
            let (changes, chunks) = Default::default();
            TileColliders {
                mount,
                friction: map.friction,
                changes,
                size: [0; 2],
                is_whole: false,
                chunks,
            }
        });
        let (mut stale, size_before) = (BTreeSet::new(), state.size);
        let is_all_new =
            state.changes.catch_up(&scene.entities, (entity, &map), |column, row, _| {
                let chunk = [column / CHUNK_SIDE, row / CHUNK_SIDE];
                state.size = [0, 1].map(|axis| state.size[axis].max(chunk[axis] + 1));
                stale.insert(chunk);
            });
        stale.retain(|chunk| state.chunks.contains_key(chunk));
        if is_all_new {
            state.size = map.size().map(|tiles| tiles.div_ceil(CHUNK_SIDE));
        }
        if is_all_new || has_moved || state.friction.to_bits() != map.friction.to_bits() {
            stale.extend(state.chunks.keys());
        }
        if has_moved {
            self.empty_chunks(&mut state);
        }
        let [across, down] = state.size;
        let is_whole = across * down <= FEW_CHUNKS || !self.rapier.bodies[mount.body.1].is_fixed();
        if is_whole && (!state.is_whole || state.size != size_before) {
            let all = (0..down).flat_map(|row| (0..across).map(move |column| [column, row]));
            stale.extend(all.filter(|chunk| !state.chunks.contains_key(chunk)));
        }

        (state.mount, state.friction, state.is_whole) = (mount, map.friction, is_whole);
        self.make_chunks(entity, &mut state, &map, stale);
        self.tile_maps.insert(entity, state);
    }

    pub(super) fn maps_that_lack_colliders(&self) -> impl Iterator<Item = EntityId> {
        self.tile_maps.iter().filter(|(_, state)| !state.is_whole).map(|(entity, _)| *entity)
    }

    pub(super) fn make_tiles_near_bodies(&mut self, scene: &Scene) {
        let mut all = std::mem::take(&mut self.tile_maps);
        for (&entity, state) in all.iter_mut().filter(|(_, state)| !state.is_whole) {
            let Some(map) = scene.get::<TileMapComponent>(entity) else { continue };
            let (pose, mut wanted) = (scene.pose_2d(entity), BTreeSet::new());
            for body in self.may_move.iter().map(|handle| &self.rapier.bodies[*handle]) {
                let [[left, right], [top, bottom]] =
                    chunks_within(self.bounding_circle(body), pose, state.size);
                let near =
                    (top..bottom).flat_map(|row| (left..right).map(move |column| [column, row]));
                wanted.extend(near.filter(|chunk| !state.chunks.contains_key(chunk)));
            }
            self.make_chunks(entity, state, &map, wanted);
        }
        self.tile_maps = all;
        self.update_masses();
    }

    fn make_chunks(
        &mut self,
        entity: EntityId,
        state: &mut TileColliders,
        map: &TileMapComponent,
        chunks: BTreeSet<[usize; 2]>,
    ) {
        for chunk in chunks {
            let area = chunk.map(|index| index * CHUNK_SIDE..(index + 1) * CHUNK_SIDE);
            let mut blocks = map.solid_blocks(area, state.mount.scale);
            let made = state.chunks.entry(chunk).or_default();
            let gone: Vec<_> = made
                .extract_if(.., |(block, _)| !blocks.contains(block))
                .map(|(_, handle)| handle)
                .collect();
            self.remove_colliders(&gone, &state.mount);
            blocks.retain(|block| has_size(block) && made.iter().all(|(kept, _)| kept != block));
            made.extend(blocks.iter().copied().zip(self.add_colliders(
                entity,
                &blocks,
                &state.mount,
            )));
        }
    }

    fn empty_chunks(&mut self, state: &mut TileColliders) {
        let blocks = state.chunks.values_mut().flat_map(std::mem::take);
        self.remove_colliders(&blocks.map(|(_, handle)| handle).collect::<Vec<_>>(), &state.mount);
    }

    /// Returns the centre and the radius of a circle that a body stays inside for the next two
    /// steps.
    fn bounding_circle(&self, body: &RigidBody) -> (Vec2, f32) {
        let radius_of = |handle: &ColliderHandle| {
            let collider = &self.rapier.colliders[*handle];
            let offset =
                collider.position_wrt_parent().map_or(0.0, |pose| pose.translation.length());
            offset + collider.shape().compute_local_bounding_sphere().radius
        };
        let radius = body.colliders().iter().map(radius_of).fold(0.0, f32::max);
        (from_rapier(body.translation()), radius + 2.0 * STEP * body.linvel().length())
    }
}

/// Converts a world vector to tile space, for a map with this angle and scale: columns across, and
/// rows down.
pub(super) fn to_tile_space(tile_direction: Vec2, angle: f32, scale: Vec2) -> Vec2 {
    glm::rotate_vec2(&tile_direction, -angle).component_div(&Vec2::new(scale.x, -scale.y))
}

/// Returns the start and end of the range of chunks that a circle may touch, across and then down.
fn chunks_within(
    (middle, radius): (Vec2, f32),
    (position, angle, scale): (Vec2, f32, Vec2),
    size: [usize; 2],
) -> [[usize; 2]; 2] {
    let middle = to_tile_space(middle - position, angle, scale);
    [0, 1].map(|axis| {
        let reach = radius / scale[axis].abs() + MARGIN;
        let [first, last] =
            [middle[axis] - reach, middle[axis] + reach].map(|tile| tile / CHUNK_SIDE as f32);
        [first as usize, (last.ceil() as usize).min(size[axis])]
    })
}
