//! Clearing each attachment by its own type: `glClear` is undefined on integer attachments.

use super::{Attachment, Framebuffer, list_attachments};
use crate::opengl::{Feature, FormatKind, GlError, Result};
use crate::spec::{ClearValue, Color, TextureFormat};

/// The part of the target to clear, as GL's x, y, width and height. `None` is all of it.
use crate::opengl::RenderCommand;

type Scissor = Option<[i32; 4]>;

impl RenderCommand<'_> {
    /// Clears every attachment to its own clear value, within the scissor.
    pub(crate) fn clear_all(&self) -> Result<()> {
        self.target.clear_except(self.gl_scissor()?, None);
        Ok(())
    }
}

impl Framebuffer {
    /// Clears every attachment to the value in its specification.
    pub fn clear(&self) {
        self.clear_except(None, None);
    }

    /// Clears one attachment to a value of its kind: a `Color`, an `i32`, a `u32`, a depth or a
    /// stencil.
    pub fn clear_attachment(
        &self,
        attachment: impl Into<Attachment>,
        value: impl Into<ClearValue>,
    ) -> Result<()> {
        self.clear_within(None, attachment.into(), value.into())
    }

    pub(in crate::opengl) fn clear_within(
        &self,
        scissor: Scissor,
        attachment: Attachment,
        value: ClearValue,
    ) -> Result<()> {
        let format = self.find(attachment)?.format;
        check_value(format, value)?;
        if let (Attachment::Stencil, ClearValue::Depth(_)) = (attachment, value) {
            return Err(GlError::ClearType { format: TextureFormat::Stencil8, value });
        }
        self.clear_buffer(scissor, attachment, format, value);
        Ok(())
    }

    /// Clears every attachment but `kept` to the value in its specification.
    pub(in crate::opengl) fn clear_except(&self, scissor: Scissor, kept: Option<Attachment>) {
        for (name, attachment) in list_attachments(&self.specification) {
            let format = attachment.format;
            let value = match attachment.clear_value.unwrap_or(default_value(format)) {
                ClearValue::Depth(depth) if format.has_stencil() => {
                    ClearValue::DepthStencil(depth, 0)
                }
                ClearValue::Stencil(stencil) if name == Attachment::Depth => {
                    ClearValue::DepthStencil(1.0, stencil)
                }
                value => value,
            };
            if Some(name) != kept {
                self.clear_buffer(scissor, name, format, value);
            }
        }
    }

    /// Clears every mip level and layer. Counting down leaves level 0 and layer 0 selected.
    pub(super) fn clear_every_level_and_layer(&self) -> Result<()> {
        for level in (0..self.specification.levels).rev() {
            // A volume has fewer layers at each level.
            for layer in (0..self.specification.shape.layers()).rev() {
                match self.select(level, layer) {
                    Err(GlError::NoSuchLayer { .. }) => {}
                    selected => selected.map(|()| self.clear())?,
                }
            }
        }
        Ok(())
    }

    fn clear_buffer(
        &self,
        scissor: Scissor,
        attachment: Attachment,
        format: TextureFormat,
        value: ClearValue,
    ) {
        let (gl, fixed_function) = (self.context.gl(), self.context.state().fixed_function());
        self.bind_for_drawing();
        // A clear obeys some of the state that draws leave behind.
        fixed_function.set_scissor(gl, scissor);
        let index = if let Attachment::Color(index) = attachment {
            fixed_function.set_color_mask(gl, [true; 4]);
            fixed_function.set_encode_srgb(gl, false);
            index as u32
        } else {
            fixed_function.set_depth_write(gl, true);
            fixed_function.set_stencil_write_masks(gl, [0xff; 2]);
            0
        };
        match value {
            // This driver always encodes to sRGB, so decode first, and the given value is what gets
            // stored.
            ClearValue::Float(color) if format.is_srgb() && !gl.has(Feature::SrgbWriteControl) => {
                gl.clear_buffer_f32_slice(glow::COLOR, index, &Color::from(color).to_linear());
            }
            ClearValue::Float(color) => gl.clear_buffer_f32_slice(glow::COLOR, index, &color),
            ClearValue::Int(value) => gl.clear_buffer_i32_slice(glow::COLOR, index, &value),
            ClearValue::UInt(value) => gl.clear_buffer_u32_slice(glow::COLOR, index, &value),
            ClearValue::Depth(depth) => gl.clear_buffer_f32_slice(glow::DEPTH, 0, &[depth; 4]),
            ClearValue::Stencil(stencil) => {
                gl.clear_buffer_i32_slice(glow::STENCIL, 0, &[stencil.into(); 4]);
            }
            ClearValue::DepthStencil(depth, stencil) => {
                gl.clear_buffer_depth_stencil(glow::DEPTH_STENCIL, 0, depth, stencil.into());
            }
        }
    }
}

fn default_value(format: TextureFormat) -> ClearValue {
    match format.kind() {
        FormatKind::Float => ClearValue::Float([0.0; 4]),
        FormatKind::Int => ClearValue::Int([0; 4]),
        FormatKind::UInt => ClearValue::UInt([0; 4]),
        FormatKind::Depth => ClearValue::Depth(1.0),
        FormatKind::Stencil => ClearValue::Stencil(0),
    }
}

pub(super) fn check_value(format: TextureFormat, value: ClearValue) -> Result<()> {
    let suits = match value {
        ClearValue::Float(_) => format.kind() == FormatKind::Float,
        ClearValue::Int(_) => format.kind() == FormatKind::Int,
        ClearValue::UInt(_) => format.kind() == FormatKind::UInt,
        ClearValue::Depth(_) => format.kind() == FormatKind::Depth,
        ClearValue::Stencil(_) => format.has_stencil(),
        ClearValue::DepthStencil(..) => format.kind() == FormatKind::Depth && format.has_stencil(),
    };
    if suits { Ok(()) } else { Err(GlError::ClearType { format, value }) }
}
