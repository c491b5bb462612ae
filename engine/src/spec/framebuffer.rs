//! The description that a framebuffer is built from: its size, attachments and samples.

use super::{ClearValue, Color, Comparison, Filter, Sampler, TextureFormat, TextureShape, Wrap};

/// One attachment: its format, how it is sampled afterwards, and what it is cleared to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FramebufferTextureSpecification {
    /// How a pixel is stored. A depth format makes this the depth attachment.
    pub format: TextureFormat,
    /// How a shader samples the attachment: its filter, wrap and depth comparison.
    pub sampler: Sampler,
    /// The value that a clear gives it. `None` is zero for colour, and the far plane for depth.
    pub clear_value: Option<ClearValue>,
    /// The attachment's name in the GL inspector. If empty, it is "colour", "entity id" or "depth".
    pub name: &'static str,
}

impl FramebufferTextureSpecification {
    /// Describes an attachment with the default sampler and clear value.
    pub fn new(format: TextureFormat) -> Self {
        Self { format, sampler: Sampler::default(), clear_value: None, name: "" }
    }

    /// Sets [`name`](Self#structfield.name).
    #[must_use]
    pub fn name(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    /// Sets the sampler's [filter](Sampler::filter).
    #[must_use]
    pub fn filter(mut self, filter: Filter) -> Self {
        self.sampler.filter = Some(filter);
        self
    }

    /// Sets the sampler's [wrap](Sampler::wrap) along both axes.
    #[must_use]
    pub fn wrap(mut self, wrap: Wrap) -> Self {
        self.sampler.wrap = [wrap; 2];
        self
    }

    /// Makes samples outside the attachment give a [colour](Sampler::border_color). A depth
    /// attachment gives its red channel.
    #[must_use]
    pub fn border(mut self, color: Color) -> Self {
        self.sampler.border_color = color.to_rgba8();
        self.wrap(Wrap::ClampToBorder)
    }

    /// Sets the sampler's depth [comparison](Sampler::comparison).
    #[must_use]
    pub fn comparison(mut self, comparison: Comparison) -> Self {
        self.sampler.comparison = Some(comparison);
        self
    }

    /// Sets [`clear_value`](Self#structfield.clear_value).
    #[must_use]
    pub fn clear_value(self, value: impl Into<ClearValue>) -> Self {
        Self { clear_value: Some(value.into()), ..self }
    }
}

impl From<TextureFormat> for FramebufferTextureSpecification {
    fn from(format: TextureFormat) -> Self {
        Self::new(format)
    }
}

/// The attachments of a framebuffer. Colour attachments are numbered in this order, and the depth
/// attachment may stand anywhere among them.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FramebufferAttachmentSpecification {
    /// The attachments, in order.
    pub attachments: Vec<FramebufferTextureSpecification>,
}

impl<List> From<List> for FramebufferAttachmentSpecification
where
    List: IntoIterator<Item: Into<FramebufferTextureSpecification>>,
{
    fn from(list: List) -> Self {
        Self { attachments: list.into_iter().map(Into::into).collect() }
    }
}

/// Everything that is needed to create a [`Framebuffer`](crate::Framebuffer).
///
/// ```
/// use filbert::{FramebufferSpecification, FramebufferTextureFormat as Format};
///
/// let attachments = [Format::Rgba16F, Format::RedInteger, Format::Depth];
/// let specification = FramebufferSpecification::new(1280, 720, attachments).samples(4);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FramebufferSpecification {
    /// The width in pixels.
    pub width: u32,
    /// The height in pixels.
    pub height: u32,
    /// The attachments, each of which stores one value for every pixel.
    pub attachments: FramebufferAttachmentSpecification,
    /// The number of samples in each pixel. 1, the default, is no multisampling.
    pub samples: u32,
    /// Whether the samples are kept in textures, which a shader can read one sample at a time: see
    /// [`Framebuffer::multisample_texture`](crate::Framebuffer::multisample_texture).
    pub multisample_textures: bool,
    /// The shape of every attachment. Only a flat framebuffer can be multisampled.
    pub shape: TextureShape,
    /// The number of mip levels in every attachment, each of which can be drawn into. The default
    /// is 1.
    pub levels: u32,
    /// Whether `resize` does nothing. That suits a shadow map, whose size does not follow the
    /// window's.
    pub no_resize: bool,
    /// Whether the framebuffer stands for the window, instead of owning attachments. The window
    /// then decides the formats and the samples; the clear values still apply.
    pub swap_chain_target: bool,
    /// The framebuffer's name in traces and in RenderDoc.
    pub label: String,
}

impl FramebufferSpecification {
    /// Describes a flat off-screen framebuffer with no multisampling.
    pub fn new(
        width: u32,
        height: u32,
        attachments: impl Into<FramebufferAttachmentSpecification>,
    ) -> Self {
        Self {
            width,
            height,
            attachments: attachments.into(),
            samples: 1,
            multisample_textures: false,
            shape: TextureShape::Flat,
            levels: 1,
            no_resize: false,
            swap_chain_target: false,
            label: String::new(),
        }
    }

    /// Sets [`samples`](Self#structfield.samples).
    #[must_use]
    pub fn samples(self, samples: u32) -> Self {
        Self { samples, ..self }
    }

    /// Sets [`multisample_textures`](Self#structfield.multisample_textures).
    #[must_use]
    pub fn multisample_textures(self) -> Self {
        Self { multisample_textures: true, ..self }
    }

    /// Sets [`shape`](Self#structfield.shape).
    #[must_use]
    pub fn shape(self, shape: TextureShape) -> Self {
        Self { shape, ..self }
    }

    /// Sets [`levels`](Self#structfield.levels).
    #[must_use]
    pub fn levels(self, levels: u32) -> Self {
        Self { levels, ..self }
    }

    /// Sets [`no_resize`](Self#structfield.no_resize).
    #[must_use]
    pub fn no_resize(self) -> Self {
        Self { no_resize: true, ..self }
    }

    /// Sets [`swap_chain_target`](Self#structfield.swap_chain_target).
    #[must_use]
    pub fn swap_chain_target(self) -> Self {
        Self { swap_chain_target: true, ..self }
    }

    /// Sets [`label`](Self#structfield.label).
    #[must_use]
    pub fn label(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }
}
