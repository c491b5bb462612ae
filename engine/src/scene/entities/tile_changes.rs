//! Finds which tiles of a map have changed, so that its meshes and colliders are rebuilt only
//! there.

use super::log::{Revision, value};
use super::{Entities, EntityId};
use crate::scene::{TileKind, TileMapComponent};

/// A copy of a tile map's letters as one reader last saw them.
#[derive(Default)]
pub(crate) struct TileChanges {
    seen: Revision,
    known: TileMapComponent,
}

impl TileChanges {
    /// Calls `visit` with the column, the row and the new letter of each tile that has changed. If
    /// the legend's letters or the way that they collide have changed, this returns `true` instead,
    /// and everything must be rebuilt.
    pub fn catch_up(
        &mut self,
        entities: &Entities,
        (entity, map): (EntityId, &TileMapComponent),
        mut visit: impl FnMut(usize, usize, Option<char>),
    ) -> bool {
        let seen = std::mem::replace(&mut self.seen, entities.log.revision());
        let changes = entities.log.since(seen, value::<TileMapComponent>());
        let log_was_enough = changes.is_some_and(|changes| {
            changes.filter(|change| change.entity.id == entity).all(|change| {
                // Where a row has grown, the dots before the tile are new too.
                let is_old = |[column, row]: &[u16; 2]| self.known.letter(*column, *row).is_some();
                let Some([column, row]) = change.tile.filter(is_old) else { return false };
                let Some(letter) = map.letter(column, row) else { return false };
                self.known.set_letter(column, row, letter);
                visit(column.into(), row.into(), Some(letter));
                true
            })
        });
        if log_was_enough {
            return false;
        }

        let TileMapComponent { legend, rows, .. } = &mut self.known;
        fn meaning(kind: &TileKind) -> impl PartialEq {
            (kind.letter, kind.solid, kind.one_way, kind.flips, &kind.shapes)
        }
        if legend.iter().map(meaning).ne(map.legend.iter().map(meaning)) {
            (*legend, *rows) = (map.legend.clone(), map.rows.clone());
            return true;
        }
        rows.resize(rows.len().max(map.rows.len()), String::new());
        let new_rows = map.rows.iter().map(String::as_str).chain(std::iter::repeat(""));
        for (row, (old, new)) in rows.iter_mut().zip(new_rows).enumerate() {
            if old != new {
                let (mut before, mut after) = (old.chars(), new.chars());
                let pairs = (0..).map(|column| (column, before.next(), after.next()));
                let pairs = pairs.take_while(|(_, was, is)| was.or(*is).is_some());
                for (column, _, letter) in pairs.filter(|(_, was, is)| was != is) {
                    visit(column, row, letter);
                }
                new.clone_into(old);
            }
        }
        false
    }
}
