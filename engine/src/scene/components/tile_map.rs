//! The tile map component, and its legend.

use std::path::PathBuf;

use nalgebra_glm::{Vec2, vec2};

use super::{Layering, POSITIVE, SheetFrame};
use crate::asset::{Handle, Image};
use crate::renderer::SpriteSheet;
use crate::scene::reflect::{pixel_size_field, unsigned_field};
use crate::scene::{Component, Field, Fields, ListItem};
use crate::spec::Color;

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
    /// Whether the sheet may end in a part of a cell. Otherwise that is taken for a mistake in its
    /// sizes.
    pub partial_cells: bool,
    /// A colour of the sheet that stands for nothing, and is not drawn.
    pub color_key: Option<Color>,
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
    /// Whether the tile stops only what comes from above.
    pub one_way: bool,
    /// How the cell, and its shapes, are mirrored.
    pub flips: Flips,
    /// The shapes that a solid tile collides with. With none, it is the whole square.
    pub shapes: Vec<TileShape>,
    /// The cells that an animated tile shows in turn.
    pub frames: Vec<SheetFrame>,
}

/// The ways in which a tile is mirrored. As in Tiled, `diagonal` comes first. Together they give
/// every quarter turn too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flips {
    /// Whether left and right are swapped.
    pub x: bool,
    /// Whether top and bottom are swapped.
    pub y: bool,
    /// Whether the top right and the bottom left are swapped.
    pub diagonal: bool,
}

impl Flips {
    /// Where these flips take a point that is measured from a tile's middle, with y up.
    pub fn apply(self, point: Vec2) -> Vec2 {
        let point = if self.diagonal { -point.yx() } else { point };
        vec2(if self.x { -point.x } else { point.x }, if self.y { -point.y } else { point.y })
    }

    /// These flips, followed by a quarter turn clockwise.
    #[must_use]
    pub fn turned(self) -> Self {
        Self { x: !self.y, y: self.x, diagonal: !self.diagonal }
    }
}

/// A polygon that a tile collides with.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TileShape {
    /// The corners, from the tile's middle with y up. The tile reaches from -0.5 to 0.5.
    pub points: Vec<Vec2>,
    /// Whether the points make a line that is not closed, rather than an area.
    pub open: bool,
}

impl ListItem for TileShape {
    const SAVED_ONLY_IF_SET: &'static str = "Open";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Points", Field::List(&mut self.points));
        fields("Open", Field::Bool(&mut self.open));
    }
}

impl TileKind {
    /// Makes a legend entry.
    pub fn new(letter: char, cell: u32, solid: bool) -> Self {
        let (flips, shapes, frames) = Default::default();
        Self { letter, cell, solid, one_way: false, flips, shapes, frames }
    }

    /// Whether the tile collides as a plain square, which can be merged with its neighbours.
    pub(crate) fn is_block(&self) -> bool {
        self.solid && self.shapes.is_empty()
    }

    /// The cell that the tile shows at a moment.
    pub(crate) fn cell_at(&self, seconds: f32) -> u32 {
        SheetFrame::cell_at(&self.frames, seconds, None).unwrap_or(self.cell)
    }
}

impl Default for TileKind {
    fn default() -> Self {
        Self::new('#', 0, false)
    }
}

impl ListItem for TileKind {
    const SAVED_ONLY_IF_SET: &'static str = "OneWay FlipX FlipY FlipDiagonal Shapes Frames";

    fn fields(&mut self, fields: &mut Fields) {
        let mut letter = self.letter.to_string();
        fields("Letter", Field::Text(&mut letter));
        // A letter that is typed in the editor lands beside the old one, so keep the one that
        // differs.
        self.letter = letter.chars().find(|new| *new != self.letter).unwrap_or(self.letter);
        unsigned_field(fields, "Cell", &mut self.cell);
        fields("Solid", Field::Bool(&mut self.solid));
        fields("OneWay", Field::Bool(&mut self.one_way));
        fields("FlipX", Field::Bool(&mut self.flips.x));
        fields("FlipY", Field::Bool(&mut self.flips.y));
        fields("FlipDiagonal", Field::Bool(&mut self.flips.diagonal));
        fields("Shapes", Field::List(&mut self.shapes));
        fields("Frames", Field::List(&mut self.frames));
    }
}

impl TileMapComponent {
    pub(crate) fn sheet(&self, image: &Handle<Image>) -> SpriteSheet {
        SpriteSheet::new(image, self.cell_size)
            .spacing(self.spacing)
            .margin(self.margin)
            .partial_cells(self.partial_cells)
    }

    /// The letter that stands for a cell with these flips. If the legend has none, it gets an entry
    /// that collides and animates as that cell's other entries do.
    pub fn letter_for(&mut self, cell: u32, flips: Flips) -> char {
        if let Some(kind) = self.legend.iter().find(|kind| (kind.cell, kind.flips) == (cell, flips))
        {
            return kind.letter;
        }
        let is_free = |letter: &char| {
            self.kind_of(*letter).is_none() && self.rows.iter().all(|row| !row.contains(*letter))
        };
        let letter = Self::letters().find(is_free).unwrap_or('?');
        let like = self.legend.iter().find(|kind| kind.cell == cell).cloned().unwrap_or_default();
        self.legend.push(TileKind { letter, cell, flips, ..like });
        letter
    }

    /// The letters that new entries of a legend get, in order.
    pub(crate) fn letters() -> impl Iterator<Item = char> {
        // Most scripts between these are written from the right or with marks, and would not line
        // up.
        let more = ('À'..='ʯ').chain('一'..='鿿').chain('가'..='힣').chain('𠀀'..);
        ('a'..='z').chain('A'..='Z').chain(more).filter(|letter| letter.is_alphabetic())
    }

    /// The legend's entry for a letter, if it has one.
    pub fn kind_of(&self, letter: char) -> Option<&TileKind> {
        self.legend.iter().find(|kind| kind.letter == letter)
    }

    /// The letter in a column and a row, counted from the top left.
    pub fn letter(&self, column: u16, row: u16) -> Option<char> {
        self.rows.get(usize::from(row))?.chars().nth(column.into())
    }

    /// The kind of the tile in a column and a row, which may lie outside the map.
    pub fn kind_at(&self, [column, row]: [i32; 2]) -> Option<&TileKind> {
        self.kind_of(self.letter(column.try_into().ok()?, row.try_into().ok()?)?)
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
            partial_cells: false,
            color_key: None,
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
    const SAVED_ONLY_IF_SET: &'static str = "PartialCells";

    fn fields(&mut self, fields: &mut Fields) {
        fields("TexturePath", Field::Path(&mut self.texture));
        pixel_size_field(fields, "CellSize", &mut self.cell_size);
        unsigned_field(fields, "Spacing", &mut self.spacing);
        unsigned_field(fields, "Margin", &mut self.margin);
        fields("PartialCells", Field::Bool(&mut self.partial_cells));
        fields("ColorKey", Field::OptionalColor(&mut self.color_key));
        fields("PixelArt", Field::Bool(&mut self.pixel_art));
        fields("Color", Field::Color(&mut self.color));
        fields("Friction", Field::Number(&mut self.friction, POSITIVE));
        self.layering.fields(fields);
        fields("Legend", Field::List(&mut self.legend));
        fields("Rows", Field::List(&mut self.rows));
    }
}
