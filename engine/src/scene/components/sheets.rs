//! The components that use the cells of a sprite sheet: flip-books and tile maps.

use std::path::PathBuf;

use super::{Layering, POSITIVE};
use crate::asset::{Handle, Image};
use crate::renderer::{Flipbook, SpriteSheet};
use crate::scene::reflect::{pixel_size_field, unsigned_field};
use crate::scene::{Component, Field, Fields, ListItem};
use crate::spec::Color;

/// Animates its entity's sprite through a range of its sheet's cells, while the scene plays.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FlipbookComponent {
    /// The range of cells, and the frame rate.
    pub flipbook: Flipbook,
    /// How long the animation has run, in seconds. This is not saved.
    pub time: f32,
}

impl FlipbookComponent {
    /// Starts another animation, unless that is the one that is running.
    pub fn play(&mut self, flipbook: Flipbook) {
        if self.flipbook != flipbook {
            *self = Self { flipbook, time: 0.0 };
        }
    }
}

impl Default for FlipbookComponent {
    fn default() -> Self {
        Self { flipbook: Flipbook::new(0, 4, 8.0), time: 0.0 }
    }
}

impl Component for FlipbookComponent {
    const KEY: &'static str = "FlipbookComponent";

    fn fields(&mut self, fields: &mut Fields) {
        unsigned_field(fields, "FirstCell", &mut self.flipbook.first);
        unsigned_field(fields, "CellCount", &mut self.flipbook.count);
        fields("FramesPerSecond", Field::Number(&mut self.flipbook.frames_per_second, POSITIVE));
        fields("Looping", Field::Bool(&mut self.flipbook.looping));
    }
}

/// A [`TileMap`](crate::renderer::TileMap) that is written as rows of letters. If its entity is a
/// rigid body, the solid tiles collide.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileMapComponent {
    /// The image file of the sprite sheet.
    pub texture: Option<PathBuf>,
    /// The size of one cell of the sheet, in pixels.
    pub cell_size: [u32; 2],
    /// The gap between two cells of the sheet, in pixels.
    pub spacing: u32,
    /// The margin to the left of the sheet's first cell and above it, in pixels.
    pub margin: u32,
    /// Whether the sheet's pixels stay sharp squares.
    pub pixel_art: bool,
    /// The colour that tints every tile.
    pub color: Color,
    /// The kind of tile that each letter stands for. Any other letter is an empty tile.
    pub legend: Vec<TileKind>,
    /// A letter for each tile, the top row first.
    pub rows: Vec<String>,
    /// The friction of the solid tiles.
    pub friction: f32,
    /// The map's draw order and blend mode.
    pub layering: Layering,
}

/// One entry in a tile map's legend: what a letter stands for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileKind {
    /// The letter that stands for this tile in the map's rows.
    pub letter: char,
    /// The index of the sheet's cell that the tile shows.
    pub cell: u32,
    /// Whether the tile collides.
    pub solid: bool,
}

impl TileKind {
    /// Makes a legend entry.
    pub fn new(letter: char, cell: u32, solid: bool) -> Self {
        Self { letter, cell, solid }
    }
}

impl Default for TileKind {
    fn default() -> Self {
        Self::new('#', 0, false)
    }
}

impl ListItem for TileKind {
    fn fields(&mut self, fields: &mut Fields) {
        let mut letter = self.letter.to_string();
        fields("Letter", Field::Text(&mut letter));
        // A letter that is typed in the editor lands beside the old one, so keep the one that
        // differs.
        self.letter = letter.chars().find(|new| *new != self.letter).unwrap_or(self.letter);
        unsigned_field(fields, "Cell", &mut self.cell);
        fields("Solid", Field::Bool(&mut self.solid));
    }
}

impl TileMapComponent {
    pub(crate) fn sheet(&self, image: &Handle<Image>) -> SpriteSheet {
        SpriteSheet::new(image, self.cell_size).spacing(self.spacing).margin(self.margin)
    }

    /// The legend's entry for a letter, if it has one.
    pub fn kind_of(&self, letter: char) -> Option<&TileKind> {
        self.legend.iter().find(|kind| kind.letter == letter)
    }

    /// The letter in a column and a row, counted from the top left.
    pub fn letter(&self, column: u16, row: u16) -> Option<char> {
        self.rows.get(usize::from(row))?.chars().nth(column.into())
    }

    /// Sets the letter in a column and a row. If that is outside the map, the row is padded with
    /// dots to reach it.
    pub fn set_letter(&mut self, column: u16, row: u16, letter: char) {
        let (column, row) = (usize::from(column), usize::from(row));
        self.rows.resize(self.rows.len().max(row + 1), String::new());
        let letters = &mut self.rows[row];
        let mut rest = letters.chars();
        match rest.nth(column) {
            Some(old) => {
                let end = letters.len() - rest.as_str().len();
                letters.replace_range(end - old.len_utf8()..end, letter.encode_utf8(&mut [0; 4]));
            }
            None => letters
                .extend(std::iter::repeat_n('.', column - letters.chars().count()).chain([letter])),
        }
    }

    /// The number of columns and rows in the map.
    pub(crate) fn size(&self) -> [usize; 2] {
        [self.rows.iter().map(|row| row.chars().count()).max().unwrap_or(0), self.rows.len()]
    }
}

impl Default for TileMapComponent {
    fn default() -> Self {
        Self {
            texture: None,
            cell_size: [16; 2],
            spacing: 0,
            margin: 0,
            pixel_art: true,
            color: Color::WHITE,
            legend: Vec::new(),
            rows: Vec::new(),
            friction: 0.5,
            layering: Layering::default(),
        }
    }
}

impl Component for TileMapComponent {
    const KEY: &'static str = "TileMapComponent";

    fn fields(&mut self, fields: &mut Fields) {
        fields("TexturePath", Field::Path(&mut self.texture));
        pixel_size_field(fields, "CellSize", &mut self.cell_size);
        unsigned_field(fields, "Spacing", &mut self.spacing);
        unsigned_field(fields, "Margin", &mut self.margin);
        fields("PixelArt", Field::Bool(&mut self.pixel_art));
        fields("Color", Field::Color(&mut self.color));
        fields("Friction", Field::Number(&mut self.friction, POSITIVE));
        self.layering.fields(fields);
        fields("Legend", Field::List(&mut self.legend));
        fields("Rows", Field::List(&mut self.rows));
    }
}
