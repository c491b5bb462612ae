//! Getting an attachment ready for `glReadPixels`, whatever its format and the driver.

use super::{Attachment, Framebuffer};
use crate::opengl::pixel::ReadFormat;
use crate::opengl::{Feature, FormatKind, GlError, Pixel, Result};
use crate::spec::Rect;

/// The arguments for `glReadPixels`, which hold for the framebuffer that is now bound for reading.
pub(super) struct ReadSource {
    pub format: ReadFormat,
    pub gl_area: [i32; 4],
    /// Keeps a copy of the pixels alive, where the attachment itself cannot be read.
    _copy: Option<Framebuffer>,
}

impl Framebuffer {
    /// Checks that `area` of the attachment can be read as `P`, and binds it for reading.
    pub(super) fn prepare_read<P: Pixel>(
        &self,
        attachment: Attachment,
        area: Rect,
    ) -> Result<ReadSource> {
        let format = self.find(attachment)?.format;
        let kind =
            if attachment == Attachment::Stencil { FormatKind::Stencil } else { format.kind() };
        if !P::READS.contains(&kind) {
            return Err(GlError::ReadType { format, requested: std::any::type_name::<P>() });
        }
        let gl_area = self.to_gl_area(area)?;
        let direct_format = match attachment {
            Attachment::Depth => (!self.context.version().es).then_some(ReadFormat::DEPTH),
            Attachment::Stencil => {
                self.context.require(Feature::StencilReading)?;
                Some(ReadFormat::STENCIL)
            }
            _ if self.specification.swap_chain_target => Some(ReadFormat::BYTES),
            _ => ReadFormat::of(format),
        };
        if let Some(format) = direct_format {
            self.bind_for_reading(attachment)?;
            return Ok(ReadSource { format, gl_area, _copy: None });
        }

        // Not every driver can read this format, so a shader copies it to one that all can.
        let (level, layer) = self.selected();
        let copy = self.texture(attachment)?.fetch(level, layer, gl_area)?;
        copy.bind_for_reading(Attachment::Color(0))?;
        let [_, _, width, height] = gl_area;
        Ok(ReadSource {
            format: ReadFormat::UINTS,
            gl_area: [0, 0, width, height],
            _copy: Some(copy),
        })
    }
}
