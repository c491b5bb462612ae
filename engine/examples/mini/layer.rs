//! A layer is one part of a program, such as the game or its menu.

use super::error::Result;
use super::event::{Event, Input};
use super::window::Gl;

/// What a layer is given for one frame.
pub struct Tick<'a> {
    pub gl: &'a Gl,
    pub input: &'a Input,
    /// The window's width and height in pixels.
    pub size: [i32; 2],
    /// Seconds since the first frame.
    pub time: f32,
    /// Seconds since the last frame.
    pub timestep: f32,
}

impl Tick<'_> {
    pub fn aspect_ratio(&self) -> f32 {
        self.size[0] as f32 / self.size[1] as f32
    }
}

pub trait Layer {
    /// Moves things on by one frame, and draws them.
    fn on_update(&mut self, tick: &Tick) -> Result;

    /// Returns true if the event is handled, so that no layer below gets it.
    fn on_event(&mut self, _event: Event, _input: &Input) -> bool {
        false
    }
}
