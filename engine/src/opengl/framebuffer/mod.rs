//! Render targets, built from a specification and rebuilt from it whenever it changes.

mod attachment;
mod attachments;
mod blit;
mod clear;
mod draw_buffer;
mod multisampled;
mod read;
mod resolve;
mod validate;

use std::cell::OnceCell;
use std::rc::Rc;

pub use attachment::Attachment;
use attachment::named_attachments;
use attachments::Attachments;
pub use blit::Blit;
pub use read::PendingPixel;
pub(super) use resolve::Resolve;

use super::texture::Storage;
use super::{Context, GlError, Result, Texture};
use crate::asset::{Handle, Image};
use crate::spec::{FramebufferSpecification, FramebufferTextureSpecification, Rect, TextureFormat};

/// Something to draw into: a set of attachments, or the window.
///
/// A multisampled framebuffer resolves an attachment when it is read or sampled, and only then.
#[doc(alias("FBO", "render target"))]
pub struct Framebuffer {
    context: Context,
    specification: FramebufferSpecification,
    /// `None` for the window, whose attachments belong to the system.
    attachments: Option<Attachments>,
    pub(super) image: OnceCell<Handle<Image>>,
}

debug_as!(Framebuffer, |it| { specification: it.specification });

impl Framebuffer {
    /// Builds a framebuffer, cleared to its clear values.
    pub fn new(context: &Context, specification: FramebufferSpecification) -> Result<Self> {
        let mut framebuffer = Self {
            context: context.clone(),
            specification,
            attachments: None,
            image: OnceCell::new(),
        };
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
        self.clear_every_picture()
    }

    /// Rebuilds it at another size. The same size, or a `no_resize` target, costs nothing. After
    /// an error, such as for 0x0, it is as it was.
    pub fn resize(&mut self, width: u32, height: u32) -> Result<()> {
        let FramebufferSpecification { width: old_width, height: old_height, no_resize, .. } =
            self.specification;
        if no_resize || [old_width, old_height] == [width, height] {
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

    /// The width and height in pixels, of the level that is selected.
    pub fn size(&self) -> [u32; 2] {
        let (level, _) = self.selected();
        [self.specification.width, self.specification.height].map(|side| (side >> level).max(1))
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

    /// Chooses the layer, or the face of a cube, that clears, draws and reads act on.
    pub fn select_layer(&self, layer: u32) -> Result<()> {
        self.select(self.selected().0, layer)
    }

    /// Chooses the mip level that they act on, and its first layer.
    pub fn select_level(&self, level: u32) -> Result<()> {
        self.select(level, 0)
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

    fn select(&self, level: u32, layer: u32) -> Result<()> {
        match &self.attachments {
            Some(attachments) => attachments.select(level, layer),
            None if level > 0 => Err(GlError::NoSuchLevel { level, levels: 1 }),
            None if layer > 0 => Err(GlError::NoSuchLayer { layer, layers: 1 }),
            None => Ok(()),
        }
    }

    /// The level and the layer.
    pub(super) fn selected(&self) -> (u32, u32) {
        self.attachments.as_ref().map_or((0, 0), |attachments| attachments.selected.get())
    }

    /// Whether the texture is one of its attachments.
    pub(crate) fn holds(&self, texture: &Texture) -> bool {
        let mut textures = self.attachments.iter().flat_map(|attachments| &attachments.textures);
        textures.any(|(_, own)| Rc::ptr_eq(&own.0, &texture.0))
    }

    /// Any attachment, for a shader to sample.
    pub fn texture(&self, attachment: Attachment) -> Result<&Texture> {
        let attachments = self.attachments.as_ref().ok_or(GlError::SwapChainTexture)?;
        let found = attachments
            .textures
            .iter()
            .find(|(name, texture)| attachment.is_in(*name, texture.specification().format));
        found.map(|(_, texture)| texture).ok_or(GlError::NoSuchAttachment { attachment })
    }

    fn find(&self, attachment: Attachment) -> Result<&FramebufferTextureSpecification> {
        let found = named_attachments(&self.specification)
            .find(|(name, found)| attachment.is_in(*name, found.format));
        found.map(|(_, found)| found).ok_or(GlError::NoSuchAttachment { attachment })
    }

    pub(super) fn bind_for_drawing(&self) -> Option<glow::Framebuffer> {
        let name = self.attachments.as_ref().map(Attachments::begin_drawing);
        self.context.state().draw_to(self.context.gl(), name);
        name
    }

    /// Whether a draw to this framebuffer writes straight into one `level` of `texture`, or into
    /// any level for `None`.
    pub(super) fn draws_into(&self, texture: &Rc<Storage>, level: Option<u32>) -> bool {
        let is_selected = level.is_none_or(|level| level == self.selected().0);
        self.specification.samples == 1 && is_selected && self.holds(&Texture(texture.clone()))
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
