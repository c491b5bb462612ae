//! Finding the entity under the mouse without making the CPU wait.

use super::{Result, SceneRenderer};
use crate::opengl::PendingPixel;

/// The id of the background, and of whatever was drawn without one.
pub const NO_ENTITY: i32 = -1;

/// Asks for the id at a pixel, and gives the answer a frame or so later.
#[derive(Default)]
pub struct Picker {
    pending: Option<PendingPixel<i32>>,
    entity: Option<i32>,
}

debug_as!(Picker, |it| { entity: it.entity, is_waiting: it.is_waiting() });

impl Picker {
    /// Starts reading the id at a pixel of the last frame, unless an answer is still on its way.
    /// With no pixel, or one outside the picture, nothing is picked.
    pub fn request(&mut self, renderer: &SceneRenderer, pixel: Option<[u32; 2]>) -> Result<()> {
        self.entity();
        match pixel.and_then(|[x, y]| renderer.locate_id(x, y)) {
            None => *self = Self::default(),
            Some(_) if self.is_waiting() => {}
            Some((target, attachment, [x, y])) => {
                self.pending = Some(target.request_pixel(attachment, x, y)?)
            }
        }
        Ok(())
    }

    /// The newest answer.
    pub fn entity(&mut self) -> Option<i32> {
        if let Some(id) = self.pending.as_ref().and_then(PendingPixel::poll) {
            *self = Self { pending: None, entity: (id != NO_ENTITY).then_some(id) };
        }
        self.entity
    }

    /// Whether a request had not been answered when last asked.
    pub fn is_waiting(&self) -> bool {
        self.pending.is_some()
    }
}
