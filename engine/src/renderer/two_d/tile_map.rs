//! A grid of a sheet's cells.

use std::ops::Range;

use nalgebra_glm::Mat4;

use super::{Canvas, Quad, SpriteSheet};
use crate::asset::Handle;

const NO_TILE: u32 = u32::MAX;

/// The cells of one square of a map, row by row.
pub(super) type Chunk = [[u32; TileMap::CHUNK_SIDE]; TileMap::CHUNK_SIDE];

/// Which cell of a sheet each square of a grid shows.
///
/// A tile is 1 by 1. The map's top left is at its origin, and its rows go down.
///
/// ```
/// use filbert::renderer::TileMap;
///
/// let legend = |letter| if letter == '#' { Some(3) } else { None };
/// let map = TileMap::from_letters(["#..#", "####"], legend);
/// assert_eq!([map.get(3, 0), map.get(2, 0)], [Some(3), None]);
/// ```
#[derive(Clone, Default)]
pub struct TileMap {
    /// The chunks, row by row. A clone shares each chunk until that is changed.
    chunks: Vec<Vec<Option<Handle<Chunk>>>>,
    /// The columns and the rows that may have tiles.
    pub(super) size: [usize; 2],
}

debug_as!(TileMap, |map| { size: map.size });

impl PartialEq for TileMap {
    fn eq(&self, other: &Self) -> bool {
        self.all_tiles().eq(other.all_tiles())
    }
}

impl TileMap {
    /// A map is kept in square chunks of this many tiles a side.
    pub(crate) const CHUNK_SIDE: usize = 32;

    /// A map that is drawn in letters, as the series does. `legend` gives each letter's cell.
    pub fn from_letters(
        rows: impl IntoIterator<Item: AsRef<str>>,
        legend: impl Fn(char) -> Option<u32>,
    ) -> Self {
        let mut map = Self::default();
        for (row, letters) in rows.into_iter().enumerate() {
            let cells: Vec<_> = letters.as_ref().chars().map(&legend).collect();
            for (index, cells) in cells.chunks(Self::CHUNK_SIDE).enumerate() {
                if cells.iter().any(Option::is_some) {
                    map.write(index * Self::CHUNK_SIDE, row, cells);
                }
            }
        }
        map
    }

    /// The cell in a column and a row, if there is a tile there.
    pub fn get(&self, column: u16, row: u16) -> Option<u32> {
        self.cell(column.into(), row.into())
    }

    /// Changes a tile. The map grows to hold it.
    pub fn set(&mut self, column: u16, row: u16, cell: Option<u32>) {
        self.write(column.into(), row.into(), &[cell]);
    }

    /// Draws a quad for each tile, once `finish` has given it a colour, an id or an order. For a
    /// map that does not change, draw onto a [`DrawList`](crate::DrawList) and retain that. A
    /// [`TileMapComponent`](crate::scene::TileMapComponent) costs only the tiles in view.
    pub fn draw(
        &self,
        canvas: &mut impl Canvas,
        sheet: &SpriteSheet,
        transform: &Mat4,
        finish: impl Fn(Quad) -> Quad,
    ) {
        for (tile, cell) in self.all_tiles() {
            canvas.draw_quad(finish(square(transform, tile, 1).sub_texture(&sheet.cell(cell))));
        }
    }

    /// The chunk that a tile is in, unless that has never had any.
    pub(super) fn chunk(&self, column: usize, row: usize) -> Option<&Handle<Chunk>> {
        self.chunks.get(row / Self::CHUNK_SIDE)?.get(column / Self::CHUNK_SIDE)?.as_ref()
    }

    /// The column, the row and the cell of each tile in an area, or of one in every `stride` each way.
    pub(super) fn tiles(
        &self,
        [columns, rows]: [Range<usize>; 2],
        stride: usize,
    ) -> impl Iterator<Item = ([usize; 2], u32)> {
        rows.step_by(stride).flat_map(move |row| {
            let columns = columns.clone().step_by(stride);
            columns.filter_map(move |column| Some(([column, row], self.cell(column, row)?)))
        })
    }

    fn all_tiles(&self) -> impl Iterator<Item = ([usize; 2], u32)> {
        self.tiles(self.size.map(|count| 0..count), 1)
    }

    #[inline]
    fn cell(&self, column: usize, row: usize) -> Option<u32> {
        let cell = self.chunk(column, row)?[row % Self::CHUNK_SIDE][column % Self::CHUNK_SIDE];
        (cell != NO_TILE).then_some(cell)
    }

    /// Sets some tiles of one row of one chunk.
    pub(crate) fn write(&mut self, column: usize, row: usize, cells: &[Option<u32>]) {
        const SIDE: usize = TileMap::CHUNK_SIDE;
        self.size = [self.size[0].max(column + cells.len()), self.size[1].max(row + 1)];
        self.chunks.resize(self.chunks.len().max(row / SIDE + 1), Vec::new());
        let chunks = &mut self.chunks[row / SIDE];
        chunks.resize(chunks.len().max(column / SIDE + 1), None);
        let chunk =
            chunks[column / SIDE].get_or_insert_with(|| Handle::new([[NO_TILE; SIDE]; SIDE]));
        for (stored, cell) in chunk.make_mut()[row % SIDE][column % SIDE..].iter_mut().zip(cells) {
            *stored = cell.unwrap_or(NO_TILE);
        }
    }
}

/// The quad over `side` tiles each way, from this one on, in a map that has this transform.
#[inline]
pub(super) fn square(transform: &Mat4, [column, row]: [usize; 2], side: usize) -> Quad<'static> {
    let (map, side) = (Quad::from_transform(transform), side as f32);
    let (x, y) = (column as f32 + 0.5 * side, row as f32 + 0.5 * side);
    let center = map.center + map.across * x - map.up * y;
    Quad { center, across: map.across * side, up: map.up * side, ..map }
}
