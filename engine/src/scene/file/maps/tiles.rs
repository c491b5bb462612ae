//! Turns a layer's tiles into a tile map if they keep to a grid, and otherwise into sprites.

use std::path::PathBuf;

use nalgebra_glm::{self as glm, Mat4, Vec2};
use rustc_hash::FxHashMap;

use super::level::{Level, Style};
use crate::scene::{
    BoxCollider2DComponent, ColliderMaterial, EntityId, FlipbookComponent, Flips,
    PolygonCollider2DComponent, Rigidbody2DComponent, SpriteComponent, TileKind, TileMapComponent,
    TileShape, Transform,
};
use crate::spec::Color;

/// The most columns or rows of a tile map.
const MAX_SIDE: i64 = u16::MAX as i64;
/// The most letters in one, empty tiles included.
const MAX_AREA: i64 = 1 << 26;

/// A map whose tiles are no wider than this is taken for pixel art.
const MAX_PIXEL_ART_TILE: f32 = 32.0;

/// An image, and how it is cut up.
#[derive(Clone, Default)]
pub(super) struct Sheet {
    pub path: Option<PathBuf>,
    /// The size of a cell, or zero if the image is used whole or by `region`.
    pub cell_size: [u32; 2],
    pub spacing: u32,
    pub margin: u32,
    pub region: [f32; 4],
    pub color_key: Option<Color>,
    pub pixel_art: bool,
}

/// One tile of a grid. Its flips and its cell say which kind it is.
pub(super) struct GridTile {
    pub place: [i32; 2],
    pub cell: u32,
    pub flips: Flips,
}

/// A tile that is drawn as a sprite. All is in pixels.
pub(super) struct LooseTile<'a> {
    pub sheet: &'a Sheet,
    pub kind: &'a TileKind,
    pub center: Vec2,
    /// The picture's size, before it is flipped and turned.
    pub size: Vec2,
    /// How far it is turned after that, in radians clockwise.
    pub turn: f32,
}

impl Level<'_> {
    /// Adds a tile map whose tiles have this size in pixels, and whose tile `[0, 0]` starts at
    /// `origin`. It has at least `room` columns and rows. `kind_of` gives a cell's shapes and
    /// frames.
    pub fn add_grid(
        &mut self,
        (key, tag, parent): (&str, &str, Option<EntityId>),
        (origin, tile_size, room): (Vec2, Vec2, [u32; 2]),
        (sheet, style): (&Sheet, Style),
        tiles: &[GridTile],
        kind_of: impl Fn(u32) -> TileKind,
    ) -> Result<EntityId, String> {
        // Columns and rows keep the numbers that the map editor shows, unless some are negative.
        let first = [0, 1]
            .map(|axis| tiles.iter().map(|tile| i64::from(tile.place[axis])).fold(0, i64::min));
        let place_of =
            |tile: &GridTile| [0, 1].map(|axis| i64::from(tile.place[axis]) - first[axis]);
        let [columns, rows] = [0, 1].map(|axis| {
            tiles.iter().map(|tile| place_of(tile)[axis] + 1).fold(room[axis].into(), i64::max)
        });
        if columns.max(rows) > MAX_SIDE || columns * rows > MAX_AREA {
            return Err(format!(
                "the layer `{tag}` spans {columns}x{rows} tiles, which is too many"
            ));
        }

        let (mut legend, mut known, mut free_letters) =
            (Vec::new(), FxHashMap::default(), TileMapComponent::letters());
        let mut letters = vec![vec!['.'; columns as usize]; rows as usize];
        for tile in tiles {
            let [column, row] = place_of(tile).map(|index| index as usize);
            letters[row][column] = *known.entry((tile.cell, tile.flips)).or_insert_with(|| {
                let (letter, kind) = (free_letters.next().unwrap_or('?'), kind_of(tile.cell));
                legend.push(TileKind {
                    letter,
                    cell: tile.cell,
                    flips: tile.flips,
                    solid: kind.solid || style.is_solid,
                    one_way: kind.one_way || style.is_one_way,
                    ..kind
                });
                letter
            });
        }

        let corner = origin + Vec2::from(first.map(|index| index as f32)).component_mul(&tile_size);
        let transform =
            Transform::at(self.to_world(corner)).scale((tile_size / self.unit).push(1.0));
        let entity = self.add(key, tag, parent, transform)?;
        if legend.iter().any(|kind| kind.solid) {
            self.scene.insert(entity, Rigidbody2DComponent::default());
        }
        self.scene.add::<TileMapComponent>(entity, |map| {
            (map.legend, map.rows) = (legend, letters.iter().map(String::from_iter).collect());
            (map.texture, map.cell_size, map.partial_cells) =
                (sheet.path.clone(), sheet.cell_size, true);
            (map.spacing, map.margin, map.color_key) =
                (sheet.spacing, sheet.margin, sheet.color_key);
            (map.color, map.layering, map.pixel_art) =
                (style.color, style.layering, sheet.pixel_art);
        });
        Ok(entity)
    }

    /// The transform that puts a unit square where a tile is.
    pub fn transform_of(&self, tile: &LooseTile) -> Transform {
        let mut matrix = Mat4::new_translation(&self.to_world(tile.center));
        for axis in 0..2 {
            let side = tile.kind.flips.apply(Vec2::ith(axis, tile.size[axis] / self.unit));
            matrix.set_column(axis, &glm::rotate_vec2(&side, -tile.turn).push(0.0).push(0.0));
        }
        Transform::from_matrix(&matrix).unwrap_or(Transform::at(self.to_world(tile.center)))
    }

    /// Gives an entity a tile's picture, its animation and its shapes.
    pub fn show_tile(
        &mut self,
        (key, entity): (&str, EntityId),
        tile: &LooseTile,
        style: Style,
    ) -> Result<(), String> {
        let LooseTile { sheet, kind, .. } = tile;
        let is_pixel_art = sheet.pixel_art || self.unit <= MAX_PIXEL_ART_TILE;
        self.scene.add::<SpriteComponent>(entity, |sprite| {
            (sprite.texture, sprite.cell_size, sprite.region) =
                (sheet.path.clone(), sheet.cell_size, sheet.region);
            (sprite.spacing, sprite.margin, sprite.color_key) =
                (sheet.spacing, sheet.margin, sheet.color_key);
            (sprite.color, sprite.layering, sprite.pixel_art) =
                (style.color, style.layering, is_pixel_art);
            if sheet.cell_size != [0; 2] {
                (sprite.cell, sprite.partial_cells) = (kind.cell_at(0.0), true);
            }
        });
        if !kind.frames.is_empty() {
            self.scene.add::<FlipbookComponent>(entity, |animation| {
                animation.frames.clone_from(&kind.frames)
            });
        }
        if !kind.solid && !style.is_solid {
            return Ok(());
        }
        let one_way = kind.one_way || style.is_one_way;
        let material = ColliderMaterial { one_way, ..ColliderMaterial::default() };
        self.scene.insert(entity, Rigidbody2DComponent::default());
        if kind.shapes.is_empty() {
            self.scene
                .add::<BoxCollider2DComponent>(entity, |collider| collider.material = material);
        }
        for (index, TileShape { points, open }) in kind.shapes.iter().cloned().enumerate() {
            let holder = if index == 0 {
                entity
            } else {
                self.add(
                    &format!("{key} shape {index}"),
                    "Shape",
                    Some(entity),
                    Transform::default(),
                )?
            };
            self.scene.insert(holder, PolygonCollider2DComponent { points, open, material });
        }
        Ok(())
    }

    /// Adds a tile, or any other picture, as an entity of its own.
    pub fn add_loose_tile(
        &mut self,
        (key, tag, parent): (&str, &str, Option<EntityId>),
        tile: &LooseTile,
        style: Style,
    ) -> Result<(), String> {
        let entity = self.add(key, tag, parent, self.transform_of(tile))?;
        self.show_tile((key, entity), tile, style)
    }
}
