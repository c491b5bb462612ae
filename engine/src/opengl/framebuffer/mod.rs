//! Render targets, built from a specification and rebuilt from it whenever it changes.

mod attachments;
mod clear;
mod read;
mod resolve;
mod validate;

use std::fmt;
use std::rc::Rc;

use attachments::Attachments;
pub use read::{PendingPixel, Pixel};
pub(super) use resolve::Resolve;

use super::texture::{Storage, check_layer};
use super::{Context, FormatKind, GlError, Result, Texture};
use crate::spec::{FramebufferSpecification, FramebufferTextureSpecification, Rect, TextureFormat};

/// Names one attachment of a framebuffer. A plain number converts to `Color`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Attachment {
    /// The one that `layout(location = n) out` writes to.
    Color(usize),
    /// The depth attachment.
    Depth,
}

impl From<usize> for Attachment {
    fn from(index: usize) -> Self {
        Self::Color(index)
    }
}

impl fmt::Display for Attachment {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Color(index) => write!(out, "colour attachment {index}"),
            Self::Depth => write!(out, "depth attachment"),
        }
    }
}

/// Something to draw into: a set of attachments, or the window.
///
/// A multisampled framebuffer resolves an attachment when it is read or sampled, and only then.
pub struct Framebuffer {
    context: Context,
    specification: FramebufferSpecification,
    /// `None` for the window, whose attachments belong to the system.
    attachments: Option<Attachments>,
}

impl Framebuffer {
    /// Builds a framebuffer, cleared to its clear values.
    pub fn new(context: &Context, specification: FramebufferSpecification) -> Result<Self> {
        let mut framebuffer = Self { context: context.clone(), specification, attachments: None };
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
        // Counting down leaves the first layer selected.
        for layer in (0..self.specification.shape.layers()).rev() {
            self.select_layer(layer)?;
            self.clear();
        }
        Ok(())
    }

    /// Rebuilds it at another size. The same size, or a `no_resize` target, costs nothing. After
    /// an error, such as for 0x0, it is as it was.
    pub fn resize(&mut self, width: u32, height: u32) -> Result<()> {
        if self.specification.no_resize || self.size() == [width, height] {
            return Ok(());
        }
        self.set_specification(FramebufferSpecification {
            width,
            height,
            ..self.specification.clone()
        })
    }

    /// Rebuilds it from another specification. After an error it is as it was.
    pub fn set_specification(&mut self, specification: FramebufferSpecification) -> Result<()> {
        let previous = std::mem::replace(&mut self.specification, specification);
        self.invalidate().inspect_err(|_| self.specification = previous)
    }

    /// What it was built from.
    pub fn specification(&self) -> &FramebufferSpecification {
        &self.specification
    }

    /// The width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        [self.specification.width, self.specification.height]
    }

    /// The width divided by the height.
    pub fn aspect_ratio(&self) -> f32 {
        self.specification.width as f32 / self.specification.height as f32
    }

    /// The context that it belongs to.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// The format of an attachment, if there is such an attachment.
    pub fn format(&self, attachment: impl Into<Attachment>) -> Option<TextureFormat> {
        self.find(attachment.into()).ok().map(|found| found.format)
    }

    /// A colour attachment, for a shader to sample.
    pub fn color_attachment(&self, index: usize) -> Result<&Texture> {
        self.texture(Attachment::Color(index))
    }

    /// The depth attachment, for a shader to sample.
    pub fn depth_attachment(&self) -> Result<&Texture> {
        self.texture(Attachment::Depth)
    }

    /// Chooses the layer of an array, or the face of a cube, that clears, draws and reads act on.
    pub fn select_layer(&self, layer: u32) -> Result<()> {
        check_layer(layer, self.specification.shape)?;
        if let Some(attachments) = &self.attachments {
            attachments.select_layer(layer);
        }
        Ok(())
    }

    /// The most samples, up to `wanted`, with which this driver really draws to `formats` together.
    /// `None` if it cannot draw to them at all.
    pub fn max_samples(context: &Context, formats: &[TextureFormat], wanted: u32) -> Option<u32> {
        // Some drivers state a limit and then refuse it, so the only sure way is to try.
        let _group = context.debug_group("try what the driver can draw to");
        let highest = wanted.clamp(1, context.limits().samples).ilog2();
        (0..=highest).rev().map(|power| 1 << power).find(|&samples| {
            let trial = FramebufferSpecification::new(1, 1, formats.iter().copied());
            Self::new(context, trial.samples(samples).label("trial")).is_ok()
        })
    }

    fn texture(&self, attachment: Attachment) -> Result<&Texture> {
        let attachments = self.attachments.as_ref().ok_or(GlError::SwapChainTexture)?;
        let found = attachments.textures.iter().find(|(name, _)| *name == attachment);
        found.map(|(_, texture)| texture).ok_or(GlError::NoSuchAttachment { attachment })
    }

    fn find(&self, attachment: Attachment) -> Result<&FramebufferTextureSpecification> {
        let found = named_attachments(&self.specification).find(|(name, _)| *name == attachment);
        found.map(|(_, found)| found).ok_or(GlError::NoSuchAttachment { attachment })
    }

    pub(super) fn bind_for_drawing(&self) {
        let name = self.attachments.as_ref().map(Attachments::begin_drawing);
        self.context.state().draw_to(self.context.gl(), name);
    }

    /// Whether a draw to this framebuffer writes straight into `texture`.
    pub(super) fn draws_into(&self, texture: &Rc<Storage>) -> bool {
        let mut textures = self.attachments.iter().flat_map(|attachments| &attachments.textures);
        self.specification.samples == 1 && textures.any(|(_, own)| Rc::ptr_eq(&own.0, texture))
    }

    /// Checks an area and measures it from the bottom left, as GL does.
    pub(super) fn to_gl_area(&self, area: Rect) -> Result<[i32; 4]> {
        let [width, height] = self.size();
        if !area.fits_in([width, height]) {
            return Err(GlError::OutsideFramebuffer { area, width, height });
        }
        Ok([area.x, height - area.y - area.height, area.width, area.height].map(|n| n as i32))
    }
}

/// Sorts a specification's list into numbered colour attachments and the depth attachment.
fn named_attachments(
    specification: &FramebufferSpecification,
) -> impl Iterator<Item = (Attachment, &FramebufferTextureSpecification)> {
    let mut colors = 0;
    specification.attachments.attachments.iter().map(move |attachment| {
        if attachment.format.kind() == FormatKind::Depth {
            return (Attachment::Depth, attachment);
        }
        colors += 1;
        (Attachment::Color(colors - 1), attachment)
    })
}
