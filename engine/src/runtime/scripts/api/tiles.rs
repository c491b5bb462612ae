//! Tile maps in scripts: a tile by its letter or by its cell, and between tiles and the world.

use nalgebra_glm::{vec2, vec4};
use rhai::Engine;

use super::{functions, to_integer};
use crate::runtime::scripts::host::{ScriptContext, SharedContext};
use crate::runtime::scripts::values::{Entity, ScriptResult, Vector};
use crate::scene::{Flips, TileMapComponent};

/// The cell number that stands for no tile.
const EMPTY: i64 = -1;
const MAX_LEGEND_ENTRIES: usize = 20_000;

pub(super) fn register(engine: &mut Engine, shared: &SharedContext) {
    functions! { engine, shared;
        call "tile" |context, entity: Entity, column: i64, row: i64| {
            context.letter(&entity, column, row)?.map(String::from).unwrap_or_default()
        };
        call "tile_cell" |context, entity: Entity, column: i64, row: i64| {
            let letter = context.letter(&entity, column, row)?;
            let map = context.read::<TileMapComponent>(&entity)?;
            letter.and_then(|letter| map.kind_of(letter)).map_or(EMPTY, |kind| kind.cell.into())
        };
        call "set_tile" |context, entity: Entity, column: i64, row: i64, letter: &str| {
            context.set_tile(&entity, column, row, letter.chars().next().unwrap_or('.'))?;
        };
        call "set_tile" |context, entity: Entity, column: i64, row: i64, cell: i64| {
            let letter = match cell {
                EMPTY => '.',
                _ => context.letter_for(&entity, to_integer(cell)?)?,
            };
            context.set_tile(&entity, column, row, letter)?;
        };
        get "columns" |context, entity: &mut Entity| {
            context.read::<TileMapComponent>(entity)?.size()[0] as i64
        };
        get "rows" |context, entity: &mut Entity| {
            context.read::<TileMapComponent>(entity)?.rows.len() as i64
        };
        call "column_at" |context, entity: Entity, point: Vector| {
            context.tile_at(&entity, point)?[0]
        };
        call "row_at" |context, entity: Entity, point: Vector| context.tile_at(&entity, point)?[1];
        call "tile_position" |context, entity: Entity, column: i64, row: i64| {
            let middle = vec4(column as f32 + 0.5, -(row as f32) - 0.5, 0.0, 1.0);
            Vector::from((context.world.scene.world_transform(context.id(&entity)?) * middle).xy())
        };
    }
}

impl ScriptContext {
    fn letter(&self, entity: &Entity, column: i64, row: i64) -> ScriptResult<Option<char>> {
        let (map, place) = (
            self.read::<TileMapComponent>(entity)?,
            to_integer(column).ok().zip(to_integer(row).ok()),
        );
        Ok(place.and_then(|(column, row)| map.letter(column, row)))
    }

    fn set_tile(
        &mut self,
        entity: &Entity,
        column: i64,
        row: i64,
        letter: char,
    ) -> ScriptResult<()> {
        let (id, place @ [column, row]) =
            (self.id(entity)?, [to_integer(column)?, to_integer(row)?]);
        // A row ends at its last tile, so it may be shorter than the map.
        let is_inside = |map: &TileMapComponent| {
            map.letter(column, row).is_some()
                || (0..2).all(|axis| usize::from(place[axis]) < map.size()[axis])
        };
        if !is_inside(&*self.read(entity)?) {
            return Err("the map has no such tile".into());
        }
        self.world.scene.set_tile(id, column, row, letter).map_err(|error| error.to_string().into())
    }

    fn letter_for(&mut self, entity: &Entity, cell: u32) -> ScriptResult<char> {
        let map = self.read::<TileMapComponent>(entity)?;
        // Reading first spares the map a change that would have all of its rows compared.
        if let Some(kind) =
            map.legend.iter().find(|kind| (kind.cell, kind.flips) == (cell, Flips::default()))
        {
            return Ok(kind.letter);
        }
        if map.legend.len() >= MAX_LEGEND_ENTRIES {
            return Err(format!("a map may have up to {MAX_LEGEND_ENTRIES} kinds of tile").into());
        }
        drop(map);
        Ok(self.write::<TileMapComponent>(entity)?.letter_for(cell, Flips::default()))
    }

    /// The column and the row that a point of the world is in. They may be outside the map.
    fn tile_at(&self, entity: &Entity, point: Vector) -> ScriptResult<[i64; 2]> {
        let (position, angle, scale) = self.world.scene.pose_2d(self.id(entity)?);
        let local = nalgebra_glm::rotate_vec2(&(point.numbers.xy() - position), -angle);
        Ok(local.component_div(&vec2(scale.x, -scale.y)).map(|part| part.floor() as i64).into())
    }
}
