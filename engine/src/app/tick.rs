//! What a layer gets for one frame, and the requests that it can make of the window.

use std::time::Duration;

use super::Input;
use crate::opengl::Framebuffer;

/// The largest time step in seconds, so that a game does not jump ahead after a stall.
const MAX_DELTA: f32 = 0.1;

/// The target, the input and the time of one frame. A layer also makes its requests of the window
/// here.
pub struct Tick<'a> {
    /// The window, or the off-screen framebuffer. It has a colour and a depth attachment.
    pub target: &'a Framebuffer,
    /// The keyboard and the mouse.
    pub input: &'a Input,
    /// Seconds since the first frame.
    pub time: f32,
    /// The exact time since the first frame. After some hours, the `f32` in [`time`](Self::time) is
    /// only good to milliseconds.
    pub elapsed: Duration,
    /// Seconds since the last frame, and at most 0.1: the series' `Timestep`.
    pub delta: f32,
    /// The number of physical pixels in a logical one: 2 on a typical HiDPI screen.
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
    /// `clock` holds the time of the last frame, and is set to `seconds`.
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
            delta: delta.clamp(0.0, MAX_DELTA),
            scale_factor: 1.0,
            is_fullscreen: false,
            requests: Requests::default(),
        }
    }

    /// Closes the window after this frame.
    pub fn exit(&mut self) {
        self.requests.exit = true;
    }

    /// Tells the window that nothing is moving, so that it draws no more frames until an event
    /// comes.
    pub fn rest(&mut self) {
        self.requests.rest = true;
    }

    /// Changes the window's title.
    pub fn set_title(&mut self, title: impl Into<String>) {
        self.requests.title = Some(title.into());
    }

    /// Turns fullscreen mode on or off.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.requests.fullscreen = Some(fullscreen);
    }

    /// Grabs or releases the cursor. A grabbed cursor is hidden and stays in the window, as mouse
    /// look needs: see [`Input::raw_mouse_movement`]. The grab is lifted while another window has
    /// the focus.
    pub fn grab_cursor(&mut self, grab: bool) {
        self.requests.grab_cursor = Some(grab);
    }

    /// Returns an id by which egui can draw a texture of sRGB values. The id is valid for this
    /// frame only.
    #[cfg(feature = "egui")]
    pub fn picture(&mut self, texture: &crate::opengl::Texture) -> egui::TextureId {
        self.requests.pictures.push(texture.share());
        egui::TextureId::User(self.requests.pictures.len() as u64 - 1)
    }
}
