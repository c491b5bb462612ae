//! Picking: from a pixel to the entity that is seen there.
//!
//! Every shader writes its entity's id to an integer attachment, beside its colour. So finding what
//! is under the mouse is reading one pixel of that attachment.

use super::{Result, SceneRenderer, SceneTarget};
use crate::opengl::{Attachment, Framebuffer, PendingPixel};

/// The id of the background, and of whatever was drawn without one.
pub const NO_ENTITY: i32 = -1;

impl SceneRenderer {
    /// The id at a pixel of the last frame's output, counted from the top left. This waits for the
    /// GPU; a [`Picker`] does not.
    pub fn pick(&self, x: u32, y: u32) -> Result<Option<i32>> {
        let Some((target, attachment, [x, y])) = self.locate_id(x, y) else { return Ok(None) };
        let id = target.read_pixel(attachment, x, y)?;
        Ok((id != NO_ENTITY).then_some(id))
    }

    /// Where the id of a pixel of the output is stored. The scene may be drawn at another size.
    fn locate_id(&self, x: u32, y: u32) -> Option<(&Framebuffer, Attachment, [u32; 2])> {
        let (target, attachment) = self.target(SceneTarget::EntityIds)?;
        let scaled = |pixel: u32, axis: usize| {
            let (stored, shown) = (target.size()[axis], self.output_size[axis]);
            let middle = (f64::from(pixel) + 0.5) * f64::from(stored) / f64::from(shown);
            (pixel < shown).then_some(middle as u32)
        };
        Some((target, attachment, [scaled(x, 0)?, scaled(y, 1)?]))
    }
}

/// Asks for the id at a pixel, and gives the answer a frame or so later, so the CPU never waits.
#[derive(Default)]
pub struct Picker {
    pending: Option<PendingPixel<i32>>,
    entity: Option<i32>,
}

debug_as!(Picker, |picker| { entity: picker.entity, is_waiting: picker.is_waiting() });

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

    /// The id that the newest finished request found.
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
