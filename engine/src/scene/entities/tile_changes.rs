//! Which tiles of a map have changed, for what is made from it a chunk at a time.

use super::log::{Revision, value};
use super::{Entities, EntityId};
use crate::scene::{TileKind, TileMapComponent};

/// A map's letters as its reader last saw them.
#[derive(Default)]
pub(crate) struct TileChanges {
    seen: Revision,
    known: TileMapComponent,
}

impl TileChanges {
    /// Shows `visit` the column, the row and the new kind of each tile whose letter has changed. If
    /// the legend has, it returns `true` instead: all must be made again.
    pub fn catch_up(
        &mut self,
        entities: &Entities,
        (entity, map): (EntityId, &TileMapComponent),
        mut visit: impl FnMut(usize, usize, Option<&TileKind>),
    ) -> bool {
        let seen = std::mem::replace(&mut self.seen, entities.log.revision());
        let changes = || {
            let all = entities.log.since(seen, value::<TileMapComponent>())?;
            Some(all.filter(|change| change.entity.id == entity).map(|change| change.tile))
        };
        if changes().is_some_and(|mut tiles| tiles.all(|tile| tile.is_some())) {
            for [column, row] in changes().into_iter().flatten().flatten() {
                let letter = map.letter(column, row).unwrap_or('.');
                // The dots that a row grows by are tiles too, if the legend has them.
                if self.known.letter(column, row).is_none() && map.kind_of('.').is_some() {
                    return self.compare(map, visit);
                }
                self.known.set_letter(column, row, letter);
                visit(column.into(), row.into(), map.kind_of(letter));
            }
            return false;
        }
        self.compare(map, visit)
    }

    fn compare(
        &mut self,
        map: &TileMapComponent,
        mut visit: impl FnMut(usize, usize, Option<&TileKind>),
    ) -> bool {
        let TileMapComponent { legend, rows, .. } = &mut self.known;
        if *legend != map.legend {
            (*legend, *rows) = (map.legend.clone(), map.rows.clone());
            return true;
        }
        rows.resize(rows.len().max(map.rows.len()), String::new());
        for (row, old) in rows.iter_mut().enumerate() {
            let new = map.rows.get(row).map_or("", String::as_str);
            if old != new {
                let (mut before, mut after) = (old.chars(), new.chars());
                let pairs = (0..).map(|column| (column, before.next(), after.next()));
                for (column, was, is) in pairs.take_while(|(_, was, is)| was.or(*is).is_some()) {
                    if was != is {
                        visit(column, row, is.and_then(|letter| map.kind_of(letter)));
                    }
                }
                new.clone_into(old);
            }
        }
        false
    }
}
