//! Caches the tiles of a scene's tile maps for the renderer, and keeps them in step with their
//! letters.

use std::sync::Arc;

use nalgebra_glm::Vec2;
use rustc_hash::FxHashMap;

use super::Assets;
use super::world_transforms::ResolvedEntity;
use crate::asset::Handle;
use crate::renderer::{TileLayer, TileLook, TileMap, TileStyle};
use crate::scene::TileMapComponent;
use crate::scene::entities::{Record, TileChanges};

/// The cached tile maps, by the pick id of their entity.
#[derive(Default)]
pub(super) struct TileMaps(FxHashMap<i32, CachedMap>);

struct CachedMap {
    changes: TileChanges,
    /// Each tile's index in the legend, so that giving a letter another cell changes no tile.
    kinds: Handle<TileMap>,
    /// The sheet's cell, and its flips, for each entry of the legend.
    cells: Arc<[TileLook]>,
    /// The scene's revision when a tile last changed.
    revision: u64,
    is_used: bool,
}

impl TileMaps {
    /// Drops the maps that have not been drawn since the last call.
    pub fn sweep(&mut self) {
        self.0.retain(|_, map| std::mem::take(&mut map.is_used));
    }

    pub fn layer(
        &mut self,
        map: &TileMapComponent,
        resolved: ResolvedEntity,
        assets: &mut Assets,
        seconds: f32,
    ) -> Option<TileLayer> {
        let ResolvedEntity { entities, components, pick_id, transform, .. } = resolved;
        let (entity, now) = (components.get::<&Record>()?.keys.id, entities.log.revision().0);
        let cached = self.0.entry(pick_id).or_insert_with(|| {
            let (changes, cells, kinds) = Default::default();
            CachedMap { changes, kinds: Handle::new(kinds), cells, revision: now, is_used: true }
        });
        let kind_of =
            |letter| Some(map.legend.iter().position(|kind| kind.letter == letter)? as u32);
        let is_all_new = cached.changes.catch_up(entities, (entity, map), |column, row, letter| {
            cached.kinds.make_mut().write(column, row, &[letter.and_then(kind_of)]);
            cached.revision = now;
        });
        if is_all_new {
            // A map from another program may have thousands of kinds, too many to search for each
            // tile.
            let indices: FxHashMap<char, u32> = map
                .legend
                .iter()
                .enumerate()
                .rev()
                .map(|(index, kind)| (kind.letter, index as u32))
                .collect();
            cached.kinds = Handle::new(TileMap::from_letters(&map.rows, |letter| {
                indices.get(&letter).copied()
            }));
            cached.revision = now;
        }
        let cells = map.legend.iter().map(|kind| TileLook {
            cell: kind.cell_at(seconds),
            axes: [Vec2::x(), Vec2::y()]
                .map(|axis| kind.flips.apply(axis).map(|part| part as i8).into()),
        });
        if cells.clone().ne(cached.cells.iter().copied()) {
            cached.cells = cells.collect();
        }
        cached.is_used = true;
        let (sheet, cells) = (map.sheet(&assets.sheet_image(map)), cached.cells.clone());
        let (color, blend) = (map.color, map.layering.blend);
        let style = TileStyle { sheet, cells, transform, color, blend, entity: pick_id };
        Some(TileLayer { map: cached.kinds.clone(), revision: cached.revision, style })
    }
}
