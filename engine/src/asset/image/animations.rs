//! Animations that step through the cells of a sheet, each for its own time.

use std::path::PathBuf;

/// One frame of an animation: a cell of a sheet, and how long it shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SheetFrame {
    /// The index of the sheet's cell.
    pub cell: u32,
    /// How long the cell shows.
    pub seconds: f32,
}

impl Default for SheetFrame {
    fn default() -> Self {
        Self { cell: 0, seconds: 0.1 }
    }
}

impl SheetFrame {
    /// The cell that `frames` show after so many seconds. After `repeats` runs, if that is set,
    /// they stay on their last.
    pub(crate) fn cell_at(frames: &[Self], seconds: f32, repeats: Option<u32>) -> Option<u32> {
        // A little more, so that a frame is not missed for a sum of steps that falls just short.
        let (seconds, last) = (seconds + 1e-4, frames.last()?);
        let duration: f32 = frames.iter().map(|frame| frame.seconds).sum();
        if repeats.is_some_and(|repeats| seconds >= duration * repeats as f32) {
            return Some(last.cell);
        }
        let mut left = seconds.rem_euclid(duration);
        let current = frames.iter().find(|frame| {
            left -= frame.seconds;
            left < 0.0
        });
        Some(current.unwrap_or(last).cell)
    }
}

/// What a sheet from Aseprite knows beyond its pixels.
#[derive(Default)]
pub(crate) struct SheetAnimations {
    pub frame_size: [u32; 2],
    pub clips: Vec<SheetClip>,
    /// The files that the sheet was read from, and what could not be shown of them.
    pub files: Vec<PathBuf>,
    pub warnings: Vec<String>,
}

/// One of Aseprite's tags.
pub(crate) struct SheetClip {
    pub name: String,
    pub frames: Vec<SheetFrame>,
    /// How many times the frames run, unless they loop.
    pub repeats: Option<u32>,
}
