//! Tiled's layers of tiles.

use std::collections::BTreeMap;

use nalgebra_glm::{Vec2, vec2};
use tiled::{ChunkData, FillMode, LayerTileData, Orientation, TileLayer, TileRenderSize, Tileset};

use super::super::level::{Level, Style};
use super::super::tiles::{GridTile, LooseTile};
use super::{Reader, tile_sets};
use crate::scene::{EntityId, Flips, Transform};

/// The bit of a global id that turns a hexagonal tile by 120 degrees. The crate leaves it in the
/// id.
const TURNED_120: u32 = 1 << 28;

struct Placed {
    tile: GridTile,
    set: usize,
    is_turned_120: bool,
}

/// The first and the last tile that a layer has room for. An infinite one has whole chunks.
pub(super) fn extent(layer: &TileLayer) -> Vec<[[i32; 2]; 2]> {
    let side = ChunkData::WIDTH as i32;
    match layer {
        TileLayer::Finite(layer) => {
            vec![[[0, 0], [layer.width() as i32 - 1, layer.height() as i32 - 1]]]
        }
        TileLayer::Infinite(layer) => {
            let mut chunks: Vec<_> =
                layer.chunk_data().map(|((x, y), _)| [x * side, y * side]).collect();
            chunks.sort_unstable();
            chunks.into_iter().map(|first| [first, first.map(|index| index + side - 1)]).collect()
        }
    }
}

impl Reader<'_> {
    fn tiles_of(&self, layer: TileLayer) -> Vec<Placed> {
        let data_at = |x, y| -> Option<LayerTileData> {
            match &layer {
                TileLayer::Finite(layer) => layer.get_tile_data(x, y).copied(),
                TileLayer::Infinite(layer) => layer.get_tile_data(x, y).copied(),
            }
        };
        let places = extent(&layer).into_iter().flat_map(|[first, last]| {
            (first[1]..=last[1]).flat_map(move |y| (first[0]..=last[0]).map(move |x| [x, y]))
        });
        let placed = |place: [i32; 2]| {
            let data = data_at(place[0], place[1])?;
            let gid = data.id() + self.first_gids.get(data.tileset_index())?;
            let below = self.first_gids.iter().zip(0..).filter(|it| *it.0 <= gid & !TURNED_120);
            let (_, set): (_, usize) = below.max()?;
            let flips = Flips { x: data.flip_h, y: data.flip_v, diagonal: data.flip_d };
            let tile = GridTile { place, cell: (gid & !TURNED_120) - self.first_gids[set], flips };
            (set < self.map.tilesets().len()).then_some(Placed {
                tile,
                set,
                is_turned_120: gid & TURNED_120 != 0,
            })
        };
        places.filter_map(placed).collect()
    }

    /// Whether a set's tiles are cells of one image, and exactly fill the squares of the map.
    fn fits_grid(&self, set: &Tileset) -> bool {
        let has_grid_size =
            (set.tile_width, set.tile_height) == (self.map.tile_width, self.map.tile_height);
        self.map.orientation == Orientation::Orthogonal && set.image.is_some() && has_grid_size
    }

    /// Adds a layer, and returns its entity.
    pub(super) fn add_tiles(
        &self,
        level: &mut Level,
        layer: TileLayer,
        (key, name, parent): (&str, &str, Option<EntityId>),
        (offset, style): (Vec2, Style),
    ) -> Result<EntityId, String> {
        let (mut tiles, sets, grid) =
            (self.tiles_of(layer), self.map.tilesets(), self.geometry().tile_size());
        let is_square = |placed: &Placed| !placed.tile.flips.diagonal || grid.x == grid.y;
        // Sets with different offsets overlap, and so cannot be drawn one after another.
        let offset_of = |placed: &Placed| (sets[placed.set].offset_x, sets[placed.set].offset_y);
        let fits = |placed: &Placed| {
            self.fits_grid(&sets[placed.set])
                && is_square(placed)
                && offset_of(placed) == offset_of(&tiles[0])
        };
        if !tiles.iter().all(fits) {
            let entity = level.add(key, name, parent, Transform::at(level.to_world(offset)))?;
            tiles.sort_by_key(|placed| self.geometry().draw_order(placed.tile.place));
            tiles
                .iter()
                .try_for_each(|placed| self.add_sprite(level, placed, (key, entity), style))?;
            return Ok(entity);
        }

        let mut by_set = BTreeMap::<usize, Vec<GridTile>>::new();
        for Placed { tile, set, .. } in tiles {
            by_set.entry(set).or_default().push(tile);
        }
        // A layer that is empty is there for a script to fill.
        if let Some(set) =
            sets.iter().position(|set| self.fits_grid(set)).filter(|_| by_set.is_empty())
        {
            by_set.insert(set, Vec::new());
        }
        let room = if self.map.infinite() { [0; 2] } else { [self.map.width, self.map.height] };
        let add_grid = |level: &mut Level,
                        names: (&str, &str, Option<EntityId>),
                        offset: Vec2,
                        (set, tiles): (&usize, &Vec<GridTile>)| {
            let (set, (sheet, _)) =
                (&sets[*set], tile_sets::picture(&sets[*set], 0).unwrap_or_default());
            let origin = offset + vec2(set.offset_x as f32, set.offset_y as f32);
            level.add_grid(names, (origin, grid, room), (&sheet, style), tiles, |cell| {
                tile_sets::kind(set, cell, grid)
            })
        };
        if let (1, Some(only)) = (by_set.len(), by_set.first_key_value()) {
            return add_grid(level, (key, name, parent), offset, only);
        }
        // A tile map has one sheet, so each tile set gets one.
        let entity = level.add(key, name, parent, Transform::at(level.to_world(offset)))?;
        for part in &by_set {
            let set_name = &sets[*part.0].name;
            let key = format!("{key} {set_name}");
            add_grid(level, (&key, set_name, Some(entity)), Vec2::zeros(), part)?;
        }
        Ok(entity)
    }

    fn add_sprite(
        &self,
        level: &mut Level,
        Placed { tile, set, is_turned_120 }: &Placed,
        (key, layer): (&str, EntityId),
        style: Style,
    ) -> Result<(), String> {
        let (set, geometry) = (&self.map.tilesets()[*set], self.geometry());
        let Some((sheet, natural)) = tile_sets::picture(set, tile.cell) else {
            level.warn(format!("the tile set `{}` has no tile {}", set.name, tile.cell));
            return Ok(());
        };
        let (mut kind, mut turn) = (tile_sets::kind(set, tile.cell, natural), 0.0_f32);
        kind.flips = tile.flips;
        if self.map.orientation == Orientation::Hexagonal {
            turn = 60.0 * f32::from(std::mem::take(&mut kind.flips.diagonal))
                + 120.0 * f32::from(*is_turned_120);
        }
        let room = if set.tile_render_size == TileRenderSize::Grid {
            geometry.tile_size()
        } else {
            natural
        };
        let mut scale = room.component_div(&natural);
        if set.fill_mode == FillMode::PreserveAspectFit {
            scale.fill(scale.min());
        }
        // A tile stands on the bottom left of its square.
        let half = if kind.flips.diagonal { room.yx() } else { room } / 2.0;
        let shift = vec2(set.offset_x as f32, set.offset_y as f32).component_mul(&scale);
        let center =
            geometry.corner(tile.place) + vec2(half.x, geometry.tile_size().y - half.y) + shift;
        let loose = LooseTile {
            sheet: &sheet,
            kind: &kind,
            center,
            size: natural.component_mul(&scale),
            turn: turn.to_radians(),
        };
        level.add_loose_tile(
            (&format!("{key} {:?}", tile.place), "Tile", Some(layer)),
            &loose,
            style,
        )
    }
}
