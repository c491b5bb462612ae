//! Naming the attachments of a framebuffer, and finding one by its name.

use std::fmt;
use std::rc::Rc;

use super::Framebuffer;
use crate::opengl::{FormatKind, GlError, Result, Texture};
use crate::spec::{FramebufferSpecification, FramebufferTextureSpecification, TextureFormat};

/// Names one attachment of a framebuffer. A plain number converts to `Color`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Attachment {
    /// The colour attachment that the shader's `layout(location = n) out` writes to.
    Color(usize),
    /// The depth attachment.
    Depth,
    /// The stencil, which is usually a part of the depth attachment.
    Stencil,
}

impl Attachment {
    /// Whether `self` refers to the attachment with this name and format. `Stencil` also refers to
    /// a depth attachment that includes a stencil.
    pub(super) fn is_in(self, name: Self, format: TextureFormat) -> bool {
        self == name || self == Self::Stencil && format.has_stencil()
    }

    /// GL's attachment point for an attachment of this format.
    pub(super) fn gl_point(self, format: TextureFormat) -> u32 {
        match self {
            Self::Color(index) => glow::COLOR_ATTACHMENT0 + index as u32,
            Self::Depth if format.has_stencil() => glow::DEPTH_STENCIL_ATTACHMENT,
            Self::Depth => glow::DEPTH_ATTACHMENT,
            Self::Stencil => glow::STENCIL_ATTACHMENT,
        }
    }

    /// The attachment's bit in the mask that `glBlitFramebuffer` takes.
    pub(super) fn gl_bit(self) -> u32 {
        match self {
            Self::Color(_) => glow::COLOR_BUFFER_BIT,
            Self::Depth => glow::DEPTH_BUFFER_BIT,
            Self::Stencil => glow::STENCIL_BUFFER_BIT,
        }
    }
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
            Self::Stencil => write!(out, "stencil"),
        }
    }
}

/// Pairs each attachment of a specification with its name, numbering the colour attachments in
/// order.
pub(super) fn list_attachments(
    specification: &FramebufferSpecification,
) -> impl Iterator<Item = (Attachment, &FramebufferTextureSpecification)> {
    let mut colors = 0;
    specification.attachments.attachments.iter().map(move |attachment| {
        match attachment.format.kind() {
            FormatKind::Depth => (Attachment::Depth, attachment),
            FormatKind::Stencil => (Attachment::Stencil, attachment),
            _ => {
                colors += 1;
                (Attachment::Color(colors - 1), attachment)
            }
        }
    })
}

impl FramebufferSpecification {
    pub(super) fn color_attachment_count(&self) -> usize {
        list_attachments(self).filter(|(name, _)| matches!(name, Attachment::Color(_))).count()
    }
}

pub(super) fn find_texture(
    textures: &[(Attachment, Texture)],
    attachment: Attachment,
) -> Result<&Texture> {
    for (name, texture) in textures {
        if attachment.is_in(*name, texture.specification().format) {
            return Ok(texture);
        }
    }
    Err(GlError::NoSuchAttachment { attachment })
}

impl Framebuffer {
    /// The format of an attachment, or `None` if the framebuffer has no such attachment.
    pub fn format(&self, attachment: impl Into<Attachment>) -> Option<TextureFormat> {
        self.find(attachment.into()).ok().map(|found| found.format)
    }

    /// The texture of any attachment, for a shader to sample.
    pub fn texture(&self, attachment: Attachment) -> Result<&Texture> {
        let attachments = self.attachments.as_ref().ok_or(GlError::SwapChainTexture)?;
        find_texture(&attachments.textures, attachment)
    }

    /// Whether `texture` is one of this framebuffer's attachments.
    pub(crate) fn holds(&self, texture: &Texture) -> bool {
        let mut textures = self.attachments.iter().flat_map(|attachments| &attachments.textures);
        textures.any(|(_, own)| Rc::ptr_eq(&own.0, &texture.0))
    }

    pub(super) fn find(&self, attachment: Attachment) -> Result<&FramebufferTextureSpecification> {
        for (name, specification) in list_attachments(&self.specification) {
            if attachment.is_in(name, specification.format) {
                return Ok(specification);
            }
        }
        Err(GlError::NoSuchAttachment { attachment })
    }

    /// The colour attachments and then the depth, each with a name to show in a debugger. If the
    /// specification gives no name, one is guessed from the format.
    pub(crate) fn named_attachments(&self) -> Vec<(Attachment, String)> {
        let colors = (0..self.specification.color_attachment_count()).map(Attachment::Color);
        let mut named = Vec::new();
        for attachment in colors.chain([Attachment::Depth]) {
            let Ok(specification) = self.find(attachment) else { continue };
            let name = match (specification.name, attachment) {
                ("", Attachment::Depth) => "depth",
                ("", _) if specification.format == TextureFormat::RedInteger => "entity id",
                ("", _) => "colour",
                (name, _) => name,
            };
            named.push((attachment, name.into()));
        }
        named
    }
}
