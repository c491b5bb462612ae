//! Clearing each attachment by its own type: `glClear` is undefined on integer attachments.

use super::{Attachment, Framebuffer, named_attachments};
use crate::opengl::{FormatKind, GlError, Result};
use crate::spec::{ClearValue, TextureFormat};

impl Framebuffer {
    /// Clears every attachment to the value in its specification.
    pub fn clear(&self) {
        self.clear_except(None);
    }

    /// Clears one attachment to a value of its kind: a `Color`, an `i32`, a `u32` or a depth.
    pub fn clear_attachment(
        &self,
        attachment: impl Into<Attachment>,
        value: impl Into<ClearValue>,
    ) -> Result<()> {
        let (attachment, value) = (attachment.into(), value.into());
        let format = self.find(attachment)?.format;
        check_value(format, value)?;
        self.clear_buffer(attachment, format, value);
        Ok(())
    }

    pub(in crate::opengl) fn clear_except(&self, kept: Option<Attachment>) {
        for (name, attachment) in named_attachments(&self.specification) {
            if Some(name) != kept {
                let value = attachment.clear_value.unwrap_or(default_value(attachment.format));
                self.clear_buffer(name, attachment.format, value);
            }
        }
    }

    fn clear_buffer(&self, attachment: Attachment, format: TextureFormat, value: ClearValue) {
        let (gl, state) = (self.context.gl(), self.context.state());
        self.bind_for_drawing();
        // A clear obeys some of the state that draws leave behind.
        let index = match attachment {
            Attachment::Color(index) => {
                state.set_color_write(gl, true);
                state.set_encode_srgb(gl, false);
                index as u32
            }
            Attachment::Depth => {
                state.set_depth_write(gl, true);
                0
            }
        };
        match value {
            ClearValue::Float(color) => gl.clear_buffer_f32_slice(glow::COLOR, index, &color),
            ClearValue::Int(value) => gl.clear_buffer_i32_slice(glow::COLOR, index, &value),
            ClearValue::UInt(value) => gl.clear_buffer_u32_slice(glow::COLOR, index, &value),
            ClearValue::Depth(depth) if format.has_stencil() => {
                gl.clear_buffer_depth_stencil(glow::DEPTH_STENCIL, 0, depth, 0);
            }
            ClearValue::Depth(depth) => gl.clear_buffer_f32_slice(glow::DEPTH, 0, &[depth; 4]),
        }
    }
}

fn default_value(format: TextureFormat) -> ClearValue {
    match format.kind() {
        FormatKind::Float => ClearValue::Float([0.0; 4]),
        FormatKind::Int => ClearValue::Int([0; 4]),
        FormatKind::UInt => ClearValue::UInt([0; 4]),
        FormatKind::Depth => ClearValue::Depth(1.0),
    }
}

pub(super) fn check_value(format: TextureFormat, value: ClearValue) -> Result<()> {
    let same_kind =
        std::mem::discriminant(&value) == std::mem::discriminant(&default_value(format));
    if same_kind { Ok(()) } else { Err(GlError::ClearType { format, value }) }
}
