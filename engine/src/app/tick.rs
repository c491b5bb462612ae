//! What a layer is given for one frame, and what it can ask for in return.

use std::time::Duration;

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
    /// The same, exactly. After some hours, an `f32` moves in steps of milliseconds.
    pub elapsed: Duration,
    /// Seconds since the last frame, and at most 0.1: the series' `Timestep`.
    pub delta: f32,
    /// Physical pixels for each logical one: 2 on a typical HiDPI screen.
    pub scale_factor: f32,
    /// Whether the window fills its screen.
    pub is_fullscreen: bool,
    pub(super) requests: Requests,
}

debug_as!(Tick<'_>, |tick| { time: tick.time, delta: tick.delta, input: tick.input });

#[derive(Default)]
pub(super) struct Requests {
    pub exit: bool,
    pub rest: bool,
    pub title: Option<String>,
    pub fullscreen: Option<bool>,
    pub grab_cursor: Option<bool>,
    #[cfg(feature = "egui")]
    pub pictures: Vec<crate::opengl::Texture>,
}

impl<'a> Tick<'a> {
    /// `clock` holds the time of the last frame.
    pub(super) fn new(
        target: &'a Framebuffer,
        input: &'a Input,
        seconds: f64,
        clock: &mut f64,
    ) -> Self {
        let delta = (seconds - std::mem::replace(clock, seconds)) as f32;
        Self {
            target,
            input,
            time: seconds as f32,
            elapsed: Duration::try_from_secs_f64(seconds).unwrap_or_default(),
            delta: delta.clamp(0.0, LONGEST_STEP),
            scale_factor: 1.0,
            is_fullscreen: false,
            requests: Requests::default(),
        }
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

    /// Makes the window fill its screen, or be a window again.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.requests.fullscreen = Some(fullscreen);
    }

    /// Hides the cursor and keeps it in the window, as looking around with the mouse needs; or lets
    /// it go. See [`Input::raw_mouse_movement`]. It is free while another window has the keyboard.
    pub fn grab_cursor(&mut self, grab: bool) {
        self.requests.grab_cursor = Some(grab);
    }

    /// Lends a texture of sRGB values to egui, for this frame.
    #[cfg(feature = "egui")]
    pub fn picture(&mut self, texture: &crate::opengl::Texture) -> egui::TextureId {
        self.requests.pictures.push(texture.share());
        egui::TextureId::User(self.requests.pictures.len() as u64 - 1)
    }
}
