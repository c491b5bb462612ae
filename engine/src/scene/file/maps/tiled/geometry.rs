//! Where the tiles of each kind of grid are, in the pixels of Tiled's own picture.

use nalgebra_glm::{Vec2, vec2};
use tiled::{Map, Orientation, RenderOrder, StaggerAxis, StaggerIndex};

pub(super) struct Geometry<'a>(pub &'a Map);

impl Geometry<'_> {
    pub fn tile_size(&self) -> Vec2 {
        let size = vec2(self.0.tile_width, self.0.tile_height);
        // Half of a staggered tile must be whole pixels.
        size.map(|side| if self.stagger_axis().is_some() { side & !1 } else { side } as f32)
    }

    /// The axis along which every other column or row is shifted, if the grid is staggered or
    /// hexagonal.
    fn stagger_axis(&self) -> Option<usize> {
        let is_staggered =
            matches!(self.0.orientation, Orientation::Staggered | Orientation::Hexagonal);
        is_staggered.then_some(usize::from(self.0.stagger_axis == StaggerAxis::Y))
    }

    fn side_length(&self) -> f32 {
        let is_hexagonal = self.0.orientation == Orientation::Hexagonal;
        self.0.hex_side_length.filter(|_| is_hexagonal).unwrap_or(0) as f32
    }

    /// The top left of the box around a tile.
    pub fn corner(&self, tile: [i32; 2]) -> Vec2 {
        let (size, place) = (self.tile_size(), Vec2::from(tile.map(|index| index as f32)));
        if self.0.orientation == Orientation::Isometric {
            return self.project(place * size.y) - vec2(size.x / 2.0, 0.0);
        }
        let mut corner = place.component_mul(&size);
        if let Some(axis) = self.stagger_axis() {
            let side = self.side_length();
            corner[axis] = place[axis] * (((size[axis] - side) / 2.0).floor() + side);
            if (tile[axis] & 1 == 1) == (self.0.stagger_index == StaggerIndex::Odd) {
                corner[1 - axis] += size[1 - axis] / 2.0;
            }
        }
        corner
    }

    /// Converts an object's coordinates, which on an isometric map run along the grid.
    pub fn project(&self, point: Vec2) -> Vec2 {
        let (size, tiles) = (self.tile_size(), point / self.tile_size().y);
        match self.0.orientation {
            Orientation::Isometric => {
                vec2(tiles.x - tiles.y + self.0.height as f32, tiles.x + tiles.y)
                    .component_mul(&size)
                    / 2.0
            }
            _ => point,
        }
    }

    /// The box around the tiles from `first` to `last`.
    pub fn bounds(&self, first: [i32; 2], last: [i32; 2]) -> (Vec2, Vec2) {
        // On a staggered grid, the tile next to a corner may stick out further.
        let near_ends = |axis: usize| {
            [
                first[axis],
                last[axis].min(first[axis] + 1),
                first[axis].max(last[axis] - 1),
                last[axis],
            ]
        };
        let corners = near_ends(0)
            .into_iter()
            .flat_map(|column| near_ends(1).map(|row| self.corner([column, row])));
        let start = self.corner(first);
        let (low, high) = corners
            .fold((start, start), |(low, high), corner| (low.inf(&corner), high.sup(&corner)));
        let mut size = self.tile_size();
        if let Some(axis) = self.stagger_axis() {
            // A hexagon's two pointed ends are whole pixels long too.
            size[axis] -= self.side_length() % 2.0;
        }
        (low, high + size)
    }

    /// A key that sorts tiles into the order in which they are drawn.
    pub fn draw_order(&self, tile: [i32; 2]) -> [i64; 2] {
        let [x, y] = self.corner(tile).map(|pixels| (2.0 * pixels) as i64).into();
        match (self.0.orientation, self.0.render_order) {
            (Orientation::Orthogonal, RenderOrder::RightUp) => [-y, x],
            (Orientation::Orthogonal, RenderOrder::LeftDown) => [y, -x],
            (Orientation::Orthogonal, RenderOrder::LeftUp) => [-y, -x],
            _ => [y, x],
        }
    }
}
