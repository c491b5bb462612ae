//! How the attachments of a framebuffer are named.

use std::fmt;

use crate::opengl::FormatKind;
use crate::spec::{FramebufferSpecification, FramebufferTextureSpecification, TextureFormat};

/// Names one attachment of a framebuffer. A plain number converts to `Color`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Attachment {
    /// The one that `layout(location = n) out` writes to.
    Color(usize),
    /// The depth attachment.
    Depth,
    /// The stencil, which is usually a part of the depth attachment.
    Stencil,
}

impl Attachment {
    /// Whether it is, or is a part of, the attachment with this name and format.
    pub(super) fn is_in(self, name: Self, format: TextureFormat) -> bool {
        self == name || self == Self::Stencil && format.has_stencil()
    }

    /// Where GL attaches it.
    pub(super) fn point(self, format: TextureFormat) -> u32 {
        match self {
            Self::Color(index) => glow::COLOR_ATTACHMENT0 + index as u32,
            Self::Depth if format.has_stencil() => glow::DEPTH_STENCIL_ATTACHMENT,
            Self::Depth => glow::DEPTH_ATTACHMENT,
            Self::Stencil => glow::STENCIL_ATTACHMENT,
        }
    }

    /// Its bit in the mask of a blit.
    pub(super) fn bit(self) -> u32 {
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

/// Sorts a specification's list into numbered colour attachments and the depth attachment.
pub(super) fn named_attachments(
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

impl super::Framebuffer {
    /// Each attachment but a stencil, with its name or else a guess from its format.
    pub(crate) fn named_attachments(&self) -> Vec<(Attachment, String)> {
        let colors = (0..).map(Attachment::Color).take_while(|it| self.format(*it).is_some());
        let named = colors.chain([Attachment::Depth]).filter_map(|attachment| {
            let own = self.find(attachment).ok()?;
            let name = match (own.name, attachment) {
                ("", Attachment::Depth) => "depth",
                ("", _) if own.format == crate::spec::TextureFormat::RedInteger => "entity id",
                ("", _) => "colour",
                (name, _) => name,
            };
            Some((attachment, name.into()))
        });
        named.collect()
    }
}
