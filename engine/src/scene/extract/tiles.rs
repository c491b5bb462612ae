//! Caches the tiles of a scene's tile maps for the renderer, and keeps them in step with their
//! letters.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Assets;
use super::world_transforms::ResolvedEntity;
use crate::asset::Handle;
use crate::renderer::{TileLayer, TileMap, TileStyle};
use crate::scene::TileMapComponent;
use crate::scene::entities::{Record, TileChanges};

/// The cached tile maps, by the pick id of their entity.
#[derive(Default)]
pub(super) struct TileMaps(FxHashMap<i32, CachedMap>);

struct CachedMap {
    changes: TileChanges,
    /// Each tile's index in the legend, so that giving a letter another cell changes no tile.
    kinds: Handle<TileMap>,
    /// The sheet's cell for each entry of the legend.
    cells: Arc<[u32]>,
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
            cached.kinds = Handle::new(TileMap::from_letters(&map.rows, kind_of));
            cached.revision = now;
        }
        let cells = map.legend.iter().map(|kind| kind.cell);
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
