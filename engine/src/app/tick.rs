//! What a layer is given for one frame, and what it can ask for in return.

use super::Input;
use crate::opengl::Framebuffer;

/// The longest step that a layer is asked to take, so that a pause does not throw a game forward.
const LONGEST_STEP: f32 = 0.1;

/// One frame.
pub struct Tick<'a> {
    /// The window, or the off-screen framebuffer. It has a colour and a depth attachment.
    pub target: &'a Framebuffer,
    /// The keyboard and the mouse.
    pub input: &'a Input,
    /// Seconds since the first frame.
    pub time: f32,
    /// Seconds since the last frame, and at most 0.1: the series' `Timestep`.
    pub delta: f32,
    /// Physical pixels for each logical one: 2 on a typical HiDPI screen.
    pub scale_factor: f32,
    pub(super) requests: Requests,
}

#[derive(Default)]
pub(super) struct Requests {
    pub exit: bool,
    pub rest: bool,
    pub title: Option<String>,
    #[cfg(feature = "egui")]
    pub pictures: Vec<crate::opengl::Texture>,
}

impl<'a> Tick<'a> {
    /// `clock` holds the time of the last frame.
    pub(super) fn new(
        target: &'a Framebuffer,
        input: &'a Input,
        time: f32,
        clock: &mut f32,
    ) -> Self {
        let delta = (time - std::mem::replace(clock, time)).clamp(0.0, LONGEST_STEP);
        Self { target, input, time, delta, scale_factor: 1.0, requests: Requests::default() }
    }

    /// Closes the window after this frame.
    pub fn exit(&mut self) {
        self.requests.exit = true;
    }

    /// Says that nothing moves: no frame follows until an event comes.
    pub fn rest(&mut self) {
        self.requests.rest = true;
    }

    /// Changes the window's title.
    pub fn set_title(&mut self, title: impl Into<String>) {
        self.requests.title = Some(title.into());
    }

    /// Lends a texture of sRGB values to egui, for this frame.
    #[cfg(feature = "egui")]
    pub fn picture(&mut self, texture: &crate::opengl::Texture) -> egui::TextureId {
        self.requests.pictures.push(texture.share());
        egui::TextureId::User(self.requests.pictures.len() as u64 - 1)
    }
}
