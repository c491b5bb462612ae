//! A sheet whose cells are numbered, and animation that steps through them.

use super::SubTexture;
use crate::asset::{Handle, Image};

/// An image that is cut into cells of one size. They count from 0, row by row from the top left.
#[derive(Clone, Debug, PartialEq)]
pub struct SpriteSheet {
    image: Handle<Image>,
    cell_size: [u32; 2],
}

impl SpriteSheet {
    /// `cell_size` is in pixels. A side of 0, or one larger than the image's, is the image's.
    pub fn new(image: &Handle<Image>, cell_size: [u32; 2]) -> Self {
        let side = |axis: usize| match cell_size[axis] {
            0 => image.size()[axis],
            side => side.min(image.size()[axis]),
        };
        Self { image: image.clone(), cell_size: [side(0), side(1)] }
    }

    /// How many whole cells it has.
    pub fn cell_count(&self) -> u32 {
        let [columns, rows] = self.grid();
        columns * rows
    }

    /// One cell. Past the last, the numbers start again, with a warning.
    pub fn cell(&self, index: u32) -> SubTexture {
        let ([columns, _], count) = (self.grid(), self.cell_count());
        if index >= count {
            self.image.warn_once(format_args!(
                "there is no cell {index} in {:?}: it has {count}, counted from 0",
                *self.image
            ));
        }
        let index = index % count;
        SubTexture::cell(&self.image, [index % columns, index / columns], self.cell_size)
    }

    fn grid(&self) -> [u32; 2] {
        [0, 1].map(|axis| self.image.size()[axis] / self.cell_size[axis])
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
    /// How many it shows in a second.
    pub frames_per_second: f32,
    /// Whether it starts again, rather than staying on its last cell. It does unless set.
    pub looping: bool,
}

impl Flipbook {
    /// One that loops.
    pub const fn new(first: u32, count: u32, frames_per_second: f32) -> Self {
        Self { first, count, frames_per_second, looping: true }
    }

    /// Makes it stay on its last cell.
    #[must_use]
    pub const fn once(self) -> Self {
        Self { looping: false, ..self }
    }

    /// The cell to show, so long after it started.
    pub fn cell_at(&self, seconds: f32) -> u32 {
        // A hair more, so that a frame is not missed for a sum of steps that falls just short.
        let (frame, count) = ((seconds * self.frames_per_second + 1e-3) as u32, self.count.max(1));
        self.first.saturating_add(if self.looping { frame % count } else { frame.min(count - 1) })
    }
}
