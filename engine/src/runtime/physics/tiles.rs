//! The colliders of tile maps, a chunk at a time.
//!
//! A changed tile replaces only the blocks of its own chunk that differ. In a large map that stands still, a chunk gets its
//! colliders when a body first comes near it.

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
/// In tiles: how far a blow might send a body in the step that it lands in.
const MARGIN: f32 = 4.0;

pub(super) struct TileColliders {
    mount: Mount,
    friction: f32,
    changes: TileChanges,
    /// How many chunks it has, across and down.
    size: [usize; 2],
    is_whole: bool,
    /// Those that have been made.
    chunks: BTreeMap<[usize; 2], Vec<(ColliderShape, ColliderHandle)>>,
}

impl Physics {
    /// `mount` is `None` unless the entity is on a body, and has a map with solid tiles.
    pub(super) fn follow_tiles(
        &mut self,
        scene: &Scene,
        entity: EntityId,
        mount: Option<Mount>,
        has_moved: bool,
    ) {
        let known = self.tile_maps.remove(&entity);
        let Some((map, mount)) = scene.get::<TileMapComponent>(entity).zip(mount) else {
            known.into_iter().for_each(|mut known| self.empty_chunks(&mut known));
            return;
        };
        let mut own = known.unwrap_or_else(|| {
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
        let (mut stale, size_before) = (BTreeSet::new(), own.size);
        let is_all_new = own.changes.catch_up(&scene.entities, (entity, &map), |column, row, _| {
            let chunk = [column / CHUNK_SIDE, row / CHUNK_SIDE];
            own.size = [0, 1].map(|axis| own.size[axis].max(chunk[axis] + 1));
            stale.insert(chunk);
        });
        stale.retain(|chunk| own.chunks.contains_key(chunk));
        if is_all_new {
            own.size = map.size().map(|tiles| tiles.div_ceil(CHUNK_SIDE));
        }
        if is_all_new || has_moved || own.friction.to_bits() != map.friction.to_bits() {
            stale.extend(own.chunks.keys());
        }
        if has_moved {
            self.empty_chunks(&mut own);
        }
        let [across, down] = own.size;
        let is_whole = across * down <= FEW_CHUNKS || !self.rapier.bodies[mount.body.1].is_fixed();
        if is_whole && (!own.is_whole || own.size != size_before) {
            let all = (0..down).flat_map(|row| (0..across).map(move |column| [column, row]));
            stale.extend(all.filter(|chunk| !own.chunks.contains_key(chunk)));
        }

        (own.mount, own.friction, own.is_whole) = (mount, map.friction, is_whole);
        self.make_chunks(entity, &mut own, &map, stale);
        self.tile_maps.insert(entity, own);
    }

    pub(super) fn maps_that_lack_colliders(&self) -> impl Iterator<Item = EntityId> {
        self.tile_maps.iter().filter(|(_, own)| !own.is_whole).map(|(entity, _)| *entity)
    }

    pub(super) fn make_tiles_near_bodies(&mut self, scene: &Scene) {
        let mut all = std::mem::take(&mut self.tile_maps);
        for (&entity, own) in all.iter_mut().filter(|(_, own)| !own.is_whole) {
            let Some(map) = scene.get::<TileMapComponent>(entity) else { continue };
            let (pose, mut wanted) = (scene.pose_2d(entity), BTreeSet::new());
            for body in self.stirred.iter().map(|handle| &self.rapier.bodies[*handle]) {
                let [[left, right], [top, bottom]] =
                    chunks_within(self.reach_of(body), pose, own.size);
                let near =
                    (top..bottom).flat_map(|row| (left..right).map(move |column| [column, row]));
                wanted.extend(near.filter(|chunk| !own.chunks.contains_key(chunk)));
            }
            self.make_chunks(entity, own, &map, wanted);
        }
        self.tile_maps = all;
        self.update_masses();
    }

    fn make_chunks(
        &mut self,
        entity: EntityId,
        own: &mut TileColliders,
        map: &TileMapComponent,
        chunks: BTreeSet<[usize; 2]>,
    ) {
        for chunk in chunks {
            let area = chunk.map(|index| index * CHUNK_SIDE..(index + 1) * CHUNK_SIDE);
            let mut blocks = map.solid_blocks(area, own.mount.scale);
            let made = own.chunks.entry(chunk).or_default();
            let gone: Vec<_> = made
                .extract_if(.., |(block, _)| !blocks.contains(block))
                .map(|(_, handle)| handle)
                .collect();
            self.remove_colliders(&gone, &own.mount);
            blocks.retain(|block| has_size(block) && made.iter().all(|(kept, _)| kept != block));
            made.extend(
                blocks.iter().copied().zip(self.add_colliders(entity, &blocks, &own.mount)),
            );
        }
    }

    fn empty_chunks(&mut self, own: &mut TileColliders) {
        let blocks = own.chunks.values_mut().flat_map(std::mem::take);
        self.remove_colliders(&blocks.map(|(_, handle)| handle).collect::<Vec<_>>(), &own.mount);
    }

    /// The middle and the radius of a circle that a body stays in for the next two steps.
    fn reach_of(&self, body: &RigidBody) -> (Vec2, f32) {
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

/// A way in the world as one in a map with this angle and scale: columns across, and rows down.
pub(super) fn in_tiles(way: Vec2, angle: f32, scale: Vec2) -> Vec2 {
    glm::rotate_vec2(&way, -angle).component_div(&Vec2::new(scale.x, -scale.y))
}

/// The first chunk that a circle may touch and the one after the last, across and then down.
fn chunks_within(
    (middle, radius): (Vec2, f32),
    (place, angle, scale): (Vec2, f32, Vec2),
    size: [usize; 2],
) -> [[usize; 2]; 2] {
    let middle = in_tiles(middle - place, angle, scale);
    [0, 1].map(|axis| {
        let reach = radius / scale[axis].abs() + MARGIN;
        let [first, last] =
            [middle[axis] - reach, middle[axis] + reach].map(|tile| tile / CHUNK_SIDE as f32);
        [first as usize, (last.ceil() as usize).min(size[axis])]
    })
}
