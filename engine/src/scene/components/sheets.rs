//! What is made of a sprite sheet's cells: flip-books and tile maps.

use std::path::PathBuf;

use super::{Layering, POSITIVE};
use crate::asset::{Handle, Image};
use crate::renderer::{Flipbook, SpriteSheet};
use crate::scene::reflect::{natural, pixels};
use crate::scene::{Component, Field, Fields, ListItem};
use crate::spec::Color;

/// Steps its entity's sprite through some of its sheet's cells, while its scene plays.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FlipbookComponent {
    /// Which cells, and how fast.
    pub flipbook: Flipbook,
    /// How long it has run. This is not saved.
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
        natural(fields, "FirstCell", &mut self.flipbook.first);
        natural(fields, "CellCount", &mut self.flipbook.count);
        fields("FramesPerSecond", Field::Number(&mut self.flipbook.frames_per_second, POSITIVE));
        fields("Looping", Field::Bool(&mut self.flipbook.looping));
    }
}

/// A [`TileMap`](crate::renderer::TileMap) that is drawn in letters. On an entity that is a body, its solid tiles collide.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileMapComponent {
    /// The sheet.
    pub texture: Option<PathBuf>,
    /// In pixels.
    pub cell_size: [u32; 2],
    /// The pixels between two cells.
    pub spacing: u32,
    /// The pixels to the left of the first cell, and above it.
    pub margin: u32,
    /// Whether the sheet's pixels stay sharp squares.
    pub pixel_art: bool,
    /// The tint.
    pub color: Color,
    /// What each letter stands for. Any other letter is no tile.
    pub legend: Vec<TileKind>,
    /// A letter for each tile, the top row first.
    pub rows: Vec<String>,
    /// That of its solid tiles.
    pub friction: f32,
    /// Its order and its blend.
    pub layering: Layering,
}

/// One letter of a tile map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileKind {
    /// As the rows have it.
    pub letter: char,
    /// Of the sheet.
    pub cell: u32,
    /// Whether it collides.
    pub solid: bool,
}

impl TileKind {
    /// A kind of tile.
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
        // What is typed into a field lands beside the letter that was there.
        self.letter = letter.chars().find(|new| *new != self.letter).unwrap_or(self.letter);
        natural(fields, "Cell", &mut self.cell);
        fields("Solid", Field::Bool(&mut self.solid));
    }
}

impl TileMapComponent {
    pub(crate) fn sheet(&self, image: &Handle<Image>) -> SpriteSheet {
        SpriteSheet::new(image, self.cell_size).spacing(self.spacing).margin(self.margin)
    }

    /// What a letter stands for.
    pub fn kind_of(&self, letter: char) -> Option<&TileKind> {
        self.legend.iter().find(|kind| kind.letter == letter)
    }

    /// The letter in a column and a row, counted from the top left.
    pub fn letter(&self, column: u16, row: u16) -> Option<char> {
        self.rows.get(usize::from(row))?.chars().nth(column.into())
    }

    /// Changes one letter. The rows grow to hold it, with dots.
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

    /// How many columns and rows it has.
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
        pixels(fields, "CellSize", &mut self.cell_size);
        natural(fields, "Spacing", &mut self.spacing);
        natural(fields, "Margin", &mut self.margin);
        fields("PixelArt", Field::Bool(&mut self.pixel_art));
        fields("Color", Field::Color(&mut self.color));
        fields("Friction", Field::Number(&mut self.friction, POSITIVE));
        self.layering.fields(fields);
        fields("Legend", Field::List(&mut self.legend));
        fields("Rows", Field::List(&mut self.rows));
    }
}
