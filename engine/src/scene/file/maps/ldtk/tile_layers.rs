//! LDtk's layers of tiles, and its integer grids.

use std::collections::BTreeMap;

use nalgebra_glm::{Vec2, vec2};
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::super::level::{Level, Style};
use super::super::sounds_solid;
use super::super::tiles::{GridTile, LooseTile, Sheet};
use super::{Layer, definition, list, number, pair, text};
use crate::scene::file::values::hex_color;
use crate::scene::{Flips, TileKind};
use crate::spec::Color;

/// A value of an integer grid with one of these in its name is no wall, even on a solid layer.
const PASSABLE: [&str; 3] = ["ladder", "water", "lava"];

impl Layer<'_> {
    /// The origin, the tile size, and the columns and rows of the layer's tile maps.
    fn placing(&self) -> (Vec2, Vec2, [u32; 2]) {
        (Vec2::zeros(), self.grid(), ["__cWid", "__cHei"].map(|key| number(&self.json[key]) as u32))
    }

    /// Adds a hidden tile map whose cells are the grid's values. A grid with no tiles shows its
    /// colours.
    pub(super) fn add_int_grid(&self, level: &mut Level, own: &Value) -> Result<(), String> {
        let columns = (number(&self.json["__cWid"]) as usize).max(1);
        let values =
            list(&self.json["intGridCsv"]).iter().map(|value| number(value) as u32).enumerate();
        let tile = |(index, cell): (usize, u32)| GridTile {
            place: [(index % columns) as i32, (index / columns) as i32],
            cell,
            flips: Flips::default(),
        };
        let tiles = |wanted: &dyn Fn(u32) -> bool| {
            values.clone().filter(|(_, cell)| wanted(*cell)).map(tile).collect::<Vec<_>>()
        };
        if list(&self.json["intGridCsv"]).is_empty() {
            return Ok(());
        }
        let meanings = list(&own["intGridValues"]);
        let kind_of = |cell: u32| {
            let name = meanings
                .iter()
                .find(|meaning| meaning["value"] == cell)
                .map_or("", |meaning| text(&meaning["identifier"]));
            let (kind, name) = (kind_called(name), name.to_lowercase());
            let is_passable = PASSABLE.iter().any(|word| name.contains(word));
            TileKind { solid: kind.solid || self.style.is_solid && !is_passable, ..kind }
        };
        let (name, placing) =
            (format!("{} values", text(&self.json["__identifier"])), self.placing());
        let names = (&format!("{} values", self.key)[..], &name[..], Some(self.entity));
        let data = level.add_grid(
            names,
            placing,
            (&Sheet::default(), Style { is_solid: false, ..self.style }),
            &tiles(&|cell| cell != 0),
            kind_of,
        )?;
        level.scene.set_status(data, |status| status.visible = false);

        for meaning in meanings.iter().filter(|_| self.json["__tilesetDefUid"].is_null()) {
            let style = Style {
                is_solid: false,
                ..self.style.tinted(hex_color(text(&meaning["color"])).unwrap_or(Color::WHITE))
            };
            let names = (
                &format!("{} value {}", self.key, meaning["value"])[..],
                meaning["identifier"].as_str().unwrap_or("Value"),
                Some(self.entity),
            );
            level.add_grid(
                names,
                placing,
                (&Sheet::default(), style),
                &tiles(&|cell| meaning["value"] == cell),
                |_| TileKind::default(),
            )?;
        }
        Ok(())
    }

    pub(super) fn add_tiles(&self, level: &mut Level) -> Result<(), String> {
        let tiles: Vec<_> = list(&self.json["gridTiles"])
            .iter()
            .chain(list(&self.json["autoLayerTiles"]))
            .collect();
        let set = definition(&self.definitions["tilesets"], &self.json["__tilesetDefUid"]);
        let Some(sheet) = tiles.first().and_then(|_| self.sheet(level, set)) else { return Ok(()) };
        // On an integer grid, the values say what collides.
        let style = Style {
            is_solid: self.style.is_solid && self.json["__type"] != "IntGrid",
            ..self.style
        };
        let kind_of = |cell: u32| {
            let tags = list(&set["enumTags"])
                .iter()
                .filter(|tag| list(&tag["tileIds"]).contains(&cell.into()));
            tags.map(|tag| kind_called(text(&tag["enumValueId"])))
                .find(|kind| kind.solid)
                .unwrap_or_default()
        };
        let flips = |tile: &Value| Flips {
            x: number(&tile["f"]) as u8 & 1 != 0,
            y: number(&tile["f"]) as u8 & 2 != 0,
            diagonal: false,
        };
        let (grid, size) = (self.grid(), Vec2::repeat(sheet.cell_size[0] as f32));
        let alpha = |tile: &Value| tile["a"].as_f64().unwrap_or(1.0) as f32;
        // LDtk counts a part of a cell at the sheet's edge as a column, and we do not.
        let pitch = size.x + sheet.spacing as f32;
        let columns =
            ((number(&set["pxWid"]) - sheet.margin as f32 + sheet.spacing as f32) / pitch).floor();
        let cell_of = |tile: &Value| {
            pair(&tile["src"]).map(|pixels| ((pixels - sheet.margin as f32) / pitch).round())
        };

        let is_on_grid = |tile: &&Value| {
            let is_whole =
                cell_of(tile).x < columns && pair(&tile["src"]).y + size.y <= number(&set["pxHei"]);
            pair(&tile["px"]).map(|pixels| pixels % grid.x) == Vec2::zeros()
                && alpha(tile) == 1.0
                && is_whole
        };
        if grid != size || !tiles.iter().all(is_on_grid) {
            for (index, tile) in tiles.into_iter().enumerate() {
                let (source, kind) = (
                    pair(&tile["src"]),
                    TileKind { flips: flips(tile), ..kind_of(number(&tile["t"]) as u32) },
                );
                let sheet = Sheet {
                    cell_size: [0; 2],
                    region: [source.x, source.y, size.x, size.y],
                    ..sheet.clone()
                };
                let loose = LooseTile {
                    sheet: &sheet,
                    kind: &kind,
                    center: pair(&tile["px"]) + size / 2.0,
                    size,
                    turn: 0.0,
                };
                let names = (&format!("{} tile {index}", self.key)[..], "Tile", Some(self.entity));
                level.add_loose_tile(
                    names,
                    &loose,
                    style.tinted(Color::WHITE.with_alpha(alpha(tile))),
                )?;
            }
            return Ok(());
        }

        // Tiles may be stacked on one square, and each height takes a tile map.
        let (mut heights, mut by_height, mut ids) =
            (FxHashMap::default(), BTreeMap::<u32, Vec<GridTile>>::new(), FxHashMap::default());
        for tile in tiles {
            let place: [i32; 2] = (pair(&tile["px"]) / grid.x).map(|index| index as i32).into();
            let (height, cell) = (
                heights.entry(place).and_modify(|height| *height += 1).or_insert(0),
                cell_of(tile).dot(&vec2(1.0, columns)) as u32,
            );
            by_height.entry(*height).or_default().push(GridTile {
                place,
                cell,
                flips: flips(tile),
            });
            ids.insert(cell, number(&tile["t"]) as u32);
        }
        for (height, tiles) in by_height {
            let names = (
                &format!("{} tiles {height}", self.key)[..],
                &format!("{} tiles", text(&self.json["__identifier"]))[..],
                Some(self.entity),
            );
            level.add_grid(names, self.placing(), (&sheet, style), &tiles, |cell| {
                kind_of(ids[&cell])
            })?;
        }
        Ok(())
    }
}

/// How the tiles collide that have an integer value, or a tag, of this name.
fn kind_called(name: &str) -> TileKind {
    let name = name.to_lowercase().replace('_', "");
    let one_way = name.starts_with("oneway");
    TileKind {
        solid: one_way || sounds_solid(&name) || name.starts_with("wall"),
        one_way,
        ..TileKind::default()
    }
}
