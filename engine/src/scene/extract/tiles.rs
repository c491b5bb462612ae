//! The cells of a scene's tile maps, kept in step with their letters.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Assets;
use super::placing::Placed;
use crate::asset::Handle;
use crate::renderer::{TileLayer, TileLook, TileMap};
use crate::scene::TileMapComponent;
use crate::scene::entities::{Record, TileChanges};

/// By pick id.
#[derive(Default)]
pub(super) struct TileMaps(FxHashMap<i32, KeptMap>);

struct KeptMap {
    changes: TileChanges,
    /// Each tile's place in the legend, so that giving a letter another cell changes no tile.
    kinds: Handle<TileMap>,
    cells: Arc<[u32]>,
    /// The scene's, when a tile last changed.
    revision: u64,
    is_used: bool,
}

impl TileMaps {
    /// Drops those that have not been drawn since the last call.
    pub fn sweep(&mut self) {
        self.0.retain(|_, map| std::mem::take(&mut map.is_used));
    }

    pub fn layer(
        &mut self,
        map: &TileMapComponent,
        placed: Placed,
        assets: &mut Assets,
    ) -> Option<TileLayer> {
        let Placed { entities, components, pick_id, transform, .. } = placed;
        let (entity, now) = (components.get::<&Record>()?.listed.id, entities.log.revision().0);
        let kept = self.0.entry(pick_id).or_insert_with(|| {
            let (changes, cells, kinds) = Default::default();
            KeptMap { changes, kinds: Handle::new(kinds), cells, revision: now, is_used: true }
        });
        let kind_of = |letter| Some(map.legend.iter().position(|own| own.letter == letter)? as u32);
        let is_all_new = kept.changes.catch_up(entities, (entity, map), |column, row, letter| {
            kept.kinds.make_mut().write(column, row, &[letter.and_then(kind_of)]);
            kept.revision = now;
        });
        if is_all_new {
            kept.kinds = Handle::new(TileMap::from_letters(&map.rows, kind_of));
            kept.revision = now;
        }
        let cells = map.legend.iter().map(|kind| kind.cell);
        if cells.clone().ne(kept.cells.iter().copied()) {
            kept.cells = cells.collect();
        }
        kept.is_used = true;
        let (sheet, cells) = (map.sheet(&assets.sheet_image(map)), kept.cells.clone());
        let (color, blend) = (map.color, map.layering.blend);
        let look = TileLook { sheet, cells, transform, color, blend, entity: pick_id };
        Some(TileLayer { map: kept.kinds.clone(), revision: kept.revision, look })
    }
}
