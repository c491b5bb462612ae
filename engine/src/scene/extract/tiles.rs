//! The cells of a scene's tile maps, kept in step with their letters.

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
    cells: Handle<TileMap>,
    /// The scene's, when a cell last changed.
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
        let (entity, now) =
            (placed.components.get::<&Record>()?.listed.id, placed.entities.log.revision().0);
        let KeptMap { changes, cells, revision, is_used } =
            self.0.entry(placed.pick_id).or_insert_with(|| KeptMap {
                changes: TileChanges::default(),
                cells: Handle::new(TileMap::default()),
                revision: now,
                is_used: true,
            });
        *is_used = true;
        let is_all_new = changes.catch_up(placed.entities, (entity, map), |column, row, kind| {
            cells.make_mut().write(column, row, &[kind.map(|kind| kind.cell)]);
            *revision = now;
        });
        if is_all_new {
            let all = TileMap::from_letters(&map.rows, |letter| Some(map.kind_of(letter)?.cell));
            (*cells, *revision) = (Handle::new(all), now);
        }
        let sheet = map.sheet(&assets.sheet_image(map));
        let (transform, blend) = (placed.transform, map.layering.blend);
        let look = TileLook { sheet, transform, color: map.color, blend, entity: placed.pick_id };
        Some(TileLayer { map: cells.clone(), revision: *revision, look })
    }
}
