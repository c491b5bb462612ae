//! The component that animates a sprite through the cells of its sheet.

use super::POSITIVE;
use crate::renderer::Flipbook;
use crate::scene::reflect::unsigned_field;
use crate::scene::{Component, Field, Fields, ListItem};

/// Animates its entity's sprite through its sheet's cells, while the scene plays. It shows `clip`
/// if that is set, or else `frames` if there are any, or else the range of `flipbook`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FlipbookComponent {
    /// The range of cells, the frame rate, and whether the animation loops.
    pub flipbook: Flipbook,
    /// The name of a tag of the sprite's Aseprite sheet.
    pub clip: String,
    /// Cells in any order, each with its own duration.
    pub frames: Vec<SheetFrame>,
    /// How long the animation has run, in seconds. This is not saved.
    pub time: f32,
}

impl FlipbookComponent {
    /// Starts another animation, unless that is the one that is running.
    pub fn play(&mut self, flipbook: Flipbook) {
        if self.flipbook != flipbook || !self.clip.is_empty() || !self.frames.is_empty() {
            *self = Self { flipbook, ..Self::default() };
        }
    }

    /// Starts a tag of the sprite's Aseprite sheet, unless that is the one that is running.
    pub fn play_clip(&mut self, clip: &str) {
        if self.clip != clip {
            (self.clip, self.time) = (clip.into(), 0.0);
        }
    }
}

impl Default for FlipbookComponent {
    fn default() -> Self {
        let flipbook = Flipbook::new(0, 4, 8.0);
        Self { flipbook, clip: String::new(), frames: Vec::new(), time: 0.0 }
    }
}

impl Component for FlipbookComponent {
    const KEY: &'static str = "FlipbookComponent";
    const SAVED_ONLY_IF_SET: &'static str = "Clip Frames";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Clip", Field::Text(&mut self.clip));
        unsigned_field(fields, "FirstCell", &mut self.flipbook.first);
        unsigned_field(fields, "CellCount", &mut self.flipbook.count);
        fields("FramesPerSecond", Field::Number(&mut self.flipbook.frames_per_second, POSITIVE));
        fields("Looping", Field::Bool(&mut self.flipbook.looping));
        fields("Frames", Field::List(&mut self.frames));
    }
}

pub use crate::asset::SheetFrame;

impl ListItem for SheetFrame {
    fn fields(&mut self, fields: &mut Fields) {
        unsigned_field(fields, "Cell", &mut self.cell);
        fields("Seconds", Field::Number(&mut self.seconds, POSITIVE));
    }
}
