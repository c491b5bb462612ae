//! Render targets, built from a specification and rebuilt from it whenever it changes.

mod attachments;
mod bind;
mod blit;
mod clear;
mod draw_buffer;
mod lookup;
mod multisampled;
mod read;
mod read_source;
mod resolve;
mod select;
mod validate;

use std::cell::OnceCell;

use attachments::Attachments;
pub use blit::Blit;
pub use lookup::Attachment;
use lookup::list_attachments;
pub use read::PendingPixel;
pub(super) use resolve::Resolve;

use super::{Context, Result, Texture};
use crate::asset::{Handle, Image};
use crate::spec::FramebufferSpecification;

/// Something to draw into: a set of attachments, or the window.
///
/// A multisampled framebuffer resolves an attachment when it is read or sampled, and only then.
///
/// ```
/// use filbert::FramebufferTextureFormat as Format;
/// use filbert::prelude::*;
///
/// let context = Context::headless()?;
/// let attachments = [Format::Rgba8, Format::RedInteger, Format::Depth];
/// let specification = FramebufferSpecification::new(640, 360, attachments);
/// let mut target = Framebuffer::new(&context, specification)?;
/// target.resize(800, 600)?;
///
/// target.clear_attachment(0, Color::RED)?;
/// target.clear_attachment(1, -1)?;
/// assert_eq!(target.read_pixel::<[u8; 4]>(0, 799, 599)?, [255, 0, 0, 255]);
/// assert_eq!(target.read_pixel::<i32>(1, 799, 599)?, -1);
/// # Ok::<(), GlError>(())
/// ```
#[doc(alias("FBO", "render target"))]
pub struct Framebuffer {
    context: Context,
    specification: FramebufferSpecification,
    /// `None` for the window, whose attachments belong to the system.
    attachments: Option<Attachments>,
    /// The image that stands for the first colour attachment, once it has been asked for.
    pub(super) image: OnceCell<Handle<Image>>,
}

debug_as!(Framebuffer, |framebuffer| { specification: framebuffer.specification });

impl Framebuffer {
    /// Builds a framebuffer, cleared to its clear values.
    pub fn new(context: &Context, specification: FramebufferSpecification) -> Result<Self> {
        let (context, image) = (context.clone(), OnceCell::new());
        let mut framebuffer = Self { context, specification, attachments: None, image };
        framebuffer.invalidate()?;
        Ok(framebuffer)
    }

    /// Throws the attachments away and builds new ones from the specification.
    ///
    /// The series deletes first and builds second. We build first, so that a failure leaves the
    /// old attachments in place.
    pub fn invalidate(&mut self) -> Result<()> {
        validate::specification(&self.context, &self.specification)?;
        if self.specification.swap_chain_target {
            self.attachments = None;
            return Ok(());
        }
        self.attachments = Some(Attachments::new(&self.context, &self.specification)?);
        self.update_image();
        self.clear_every_level_and_layer()
    }

    /// Rebuilds the framebuffer at another size. The same size, or a `no_resize` target, costs
    /// nothing. An error, such as for 0x0, leaves the framebuffer as it was.
    pub fn resize(&mut self, width: u32, height: u32) -> Result<()> {
        let old = &self.specification;
        if old.no_resize || [old.width, old.height] == [width, height] {
            return Ok(());
        }
        self.set_specification(FramebufferSpecification { width, height, ..old.clone() })
    }

    /// Rebuilds the framebuffer from another specification. An error leaves it as it was.
    pub fn set_specification(&mut self, specification: FramebufferSpecification) -> Result<()> {
        let previous = std::mem::replace(&mut self.specification, specification);
        self.invalidate().inspect_err(|_| self.specification = previous)
    }

    /// The specification that the framebuffer was built from.
    pub fn specification(&self) -> &FramebufferSpecification {
        &self.specification
    }

    /// The width and height in pixels of the [selected mip level](Self::select_level).
    pub fn size(&self) -> [u32; 2] {
        let (level, _) = self.selected();
        [self.specification.width, self.specification.height].map(|side| (side >> level).max(1))
    }

    /// The width divided by the height.
    pub fn aspect_ratio(&self) -> f32 {
        self.specification.width as f32 / self.specification.height as f32
    }

    /// The context that the framebuffer belongs to.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// The texture of a colour attachment, for a shader to sample.
    pub fn color_attachment(&self, index: usize) -> Result<&Texture> {
        self.texture(Attachment::Color(index))
    }

    /// The texture of the depth attachment, for a shader to sample.
    pub fn depth_attachment(&self) -> Result<&Texture> {
        self.texture(Attachment::Depth)
    }
}
