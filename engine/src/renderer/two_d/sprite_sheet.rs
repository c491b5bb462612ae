//! A sheet whose cells are numbered, and animation that steps through them.

use super::SubTexture;
use crate::asset::{Handle, Image};
use crate::spec::Rect;

/// The largest spacing or margin. No image is wider than this.
const MAX_GAP: u32 = 1 << 15;

/// An image that is cut into cells of one size. They count from 0, row by row from the top left.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SpriteSheet {
    pub(super) image: Handle<Image>,
    cell_size: [u32; 2],
    spacing: u32,
    margin: u32,
    partial_cells: bool,
}

impl SpriteSheet {
    /// Cuts an image into cells. `cell_size` is in pixels. A side of 0, or one larger than the
    /// image's, is the image's. In a sheet from Aseprite, a side of 0 is that of its frames.
    pub fn new(image: &Handle<Image>, cell_size: [u32; 2]) -> Self {
        let side = |axis: usize| match cell_size[axis] {
            0 => image.animations().map_or(image.size(), |sheet| sheet.frame_size)[axis],
            side => side.min(image.size()[axis]),
        };
        Self {
            image: image.clone(),
            cell_size: [side(0), side(1)],
            spacing: 0,
            margin: 0,
            partial_cells: false,
        }
    }

    /// Sets how many pixels lie between two cells.
    #[must_use]
    pub fn spacing(self, spacing: u32) -> Self {
        Self { spacing: spacing.min(MAX_GAP), ..self }
    }

    /// Sets how many pixels lie to the left of the first cell, and above it.
    #[must_use]
    pub fn margin(self, margin: u32) -> Self {
        Self { margin: margin.min(MAX_GAP), ..self }
    }

    /// Sets whether the image may end in a part of a cell. Otherwise that is a warning.
    #[must_use]
    pub fn partial_cells(self, partial_cells: bool) -> Self {
        Self { partial_cells, ..self }
    }

    /// How many whole cells it has.
    pub fn cell_count(&self) -> u32 {
        let [columns, rows] = self.grid();
        columns * rows
    }

    /// One cell. Past the last, the numbers start again, with a warning.
    pub fn cell(&self, index: u32) -> SubTexture {
        let (grid, [width, height]) = (self.grid(), self.cell_size);
        let count = grid[0] * grid[1];
        if self.image.is_stand_in() {
            return SubTexture::whole(&self.image);
        }
        // An image with no name is a stand-in, or was made in code that knows its size.
        if !self.partial_cells && !self.is_filled_by(grid) && !self.image.name().is_empty() {
            self.image.warn_once(format_args!(
                "{:?} is no whole number of cells of {width}x{height}, with a spacing of {} and a \
                 margin of {}: check those three",
                *self.image, self.spacing, self.margin
            ));
        } else if index >= count {
            self.image.warn_once(format_args!(
                "there is no cell {index} in {:?}: it has {count}, counted from 0",
                *self.image
            ));
        }
        SubTexture::new(&self.image, self.area_in(grid, index % count))
    }

    /// The pixels of one cell.
    pub fn area(&self, index: u32) -> Rect {
        self.area_in(self.grid(), index % self.cell_count())
    }

    /// The cell at a pixel, or else the nearest before it.
    pub fn cell_at(&self, pixel: [u32; 2]) -> u32 {
        let [column, row] = [0, 1].map(|axis| {
            (pixel[axis].saturating_sub(self.margin) / self.pitch(axis)).min(self.grid()[axis] - 1)
        });
        row * self.grid()[0] + column
    }

    fn area_in(&self, [columns, _]: [u32; 2], index: u32) -> Rect {
        let (x, y) = (index % columns * self.pitch(0), index / columns * self.pitch(1));
        Rect::new(self.margin + x, self.margin + y, self.cell_size[0], self.cell_size[1])
    }

    /// The pixels from the start of one cell to the start of the next.
    fn pitch(&self, axis: usize) -> u32 {
        self.cell_size[axis] + self.spacing
    }

    fn grid(&self) -> [u32; 2] {
        let room =
            |axis: usize| (self.image.size()[axis] + self.spacing).saturating_sub(self.margin);
        [0, 1].map(|axis| (room(axis) / self.pitch(axis)).max(1))
    }

    /// Whether the cells fill the image. Programs differ in whether they end a sheet with its
    /// margin, its spacing, both or neither.
    fn is_filled_by(&self, grid: [u32; 2]) -> bool {
        let Self { spacing, margin, .. } = *self;
        (0..2).all(|axis| {
            let used = margin + grid[axis] * self.pitch(axis) - spacing;
            [0, margin, spacing, margin + spacing]
                .map(|end| used + end)
                .contains(&self.image.size()[axis])
        })
    }
}

/// A run of a sheet's cells that are shown one after another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Flipbook {
    /// The cell that it starts with.
    pub first: u32,
    /// How many cells it has.
    pub count: u32,
    /// How many cells it shows in a second.
    pub frames_per_second: f32,
    /// Whether it starts again, rather than staying on its last cell. It does unless set.
    pub looping: bool,
}

impl Flipbook {
    /// A flip-book that loops.
    pub const fn new(first: u32, count: u32, frames_per_second: f32) -> Self {
        Self { first, count, frames_per_second, looping: true }
    }

    /// Makes it stay on its last cell.
    #[must_use]
    pub const fn once(self) -> Self {
        Self { looping: false, ..self }
    }

    /// The cell to show, `seconds` after the animation started.
    pub fn cell_at(&self, seconds: f32) -> u32 {
        // A little more, so that a frame is not missed for a sum of steps that falls just short.
        let (frame, count) = ((seconds * self.frames_per_second + 1e-3) as u32, self.count.max(1));
        self.first.saturating_add(if self.looping { frame % count } else { frame.min(count - 1) })
    }
}
