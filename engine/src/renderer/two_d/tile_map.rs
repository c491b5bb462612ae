//! A grid of a sheet's cells.

use nalgebra_glm::{self as glm, Mat4, vec3};

use super::{Canvas, Quad, SpriteSheet};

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
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileMap {
    rows: Vec<Vec<Option<u32>>>,
}

impl TileMap {
    /// A map that is drawn in letters, as the series does. `legend` gives each letter's cell.
    pub fn from_letters(
        rows: impl IntoIterator<Item: AsRef<str>>,
        legend: impl Fn(char) -> Option<u32>,
    ) -> Self {
        Self {
            rows: rows.into_iter().map(|row| row.as_ref().chars().map(&legend).collect()).collect(),
        }
    }

    /// The cell in a column and a row, if there is a tile there.
    pub fn get(&self, column: u16, row: u16) -> Option<u32> {
        *self.rows.get(usize::from(row))?.get(usize::from(column))?
    }

    /// Changes a tile. The map grows to hold it.
    pub fn set(&mut self, column: u16, row: u16, cell: Option<u32>) {
        let (column, row) = (usize::from(column), usize::from(row));
        self.rows.resize(self.rows.len().max(row + 1), Vec::new());
        let row = &mut self.rows[row];
        row.resize(row.len().max(column + 1), None);
        row[column] = cell;
    }

    /// Draws a quad for each tile, once `finish` has given it a colour, an id or an order. For a
    /// map that does not change, draw onto a [`DrawList`](crate::DrawList) and retain that.
    pub fn draw(
        &self,
        canvas: &mut impl Canvas,
        sheet: &SpriteSheet,
        transform: &Mat4,
        finish: impl Fn(Quad) -> Quad,
    ) {
        for (y, row) in self.rows.iter().enumerate() {
            for (x, cell) in row.iter().enumerate() {
                let Some(cell) = cell.map(|index| sheet.cell(index)) else { continue };
                let place = glm::translate(transform, &vec3(x as f32 + 0.5, -0.5 - y as f32, 0.0));
                canvas.draw_quad(finish(Quad::from_transform(&place).sub_texture(&cell)));
            }
        }
    }
}
