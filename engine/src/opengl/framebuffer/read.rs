//! Reading attachments back: at once, or without making the CPU wait for the GPU.

use std::marker::PhantomData;

use bytemuck::Pod;
use glow::PixelPackData;

use super::{Attachment, Framebuffer};
use crate::asset::Image;
use crate::opengl::buffer::Buffer;
use crate::opengl::{FormatKind, GlError, Result};
use crate::spec::Rect;

/// What a pixel can be read as. GL converts within a [`FormatKind`] but not between two.
///
/// | attachment | first channel | all four |
/// |---|---|---|
/// | float or normalized | `f32` | `[f32; 4]`, `[u8; 4]` |
/// | signed integer | `i32` | `[i32; 4]` |
/// | unsigned integer | `u32` | `[u32; 4]` |
/// | depth | `f32` | |
pub trait Pixel: Pod + Transfer {}

/// The kind that a [`Pixel`] reads, and its format and type for `glReadPixels`. Reads rely on
/// these matching its size, so the trait cannot be named outside this crate.
pub trait Transfer {
    const AS: (FormatKind, u32, u32);
}

macro_rules! pixels {
    ($($type:ty => $kind:ident, $channels:ident, $scalar:ident;)*) => {$(
        impl Pixel for $type {}
        impl Transfer for $type {
            const AS: (FormatKind, u32, u32) = (FormatKind::$kind, glow::$channels, glow::$scalar);
        }
    )*};
}

pixels! {
    f32 => Float, RED, FLOAT;
    [f32; 4] => Float, RGBA, FLOAT;
    [u8; 4] => Float, RGBA, UNSIGNED_BYTE;
    i32 => Int, RED_INTEGER, INT;
    [i32; 4] => Int, RGBA_INTEGER, INT;
    u32 => UInt, RED_INTEGER, UNSIGNED_INT;
    [u32; 4] => UInt, RGBA_INTEGER, UNSIGNED_INT;
}

impl Framebuffer {
    /// Reads the stored value of one pixel, counted from the top left. This waits for the GPU.
    pub fn read_pixel<P: Pixel>(
        &self,
        attachment: impl Into<Attachment>,
        x: u32,
        y: u32,
    ) -> Result<P> {
        let mut pixel = [P::zeroed()];
        self.read_into(attachment.into(), Rect::new(x, y, 1, 1), Some(&mut pixel))?;
        Ok(pixel[0])
    }

    /// Reads a whole attachment, top row first. This waits for the GPU.
    pub fn read_attachment<P: Pixel>(&self, attachment: impl Into<Attachment>) -> Result<Vec<P>> {
        let [width, height] = self.size();
        let mut pixels = vec![P::zeroed(); width as usize * height as usize];
        self.read_into(attachment.into(), Rect::new(0, 0, width, height), Some(&mut pixels))?;
        Ok(pixels.rchunks(width as usize).collect::<Vec<_>>().concat())
    }

    /// Reads the first colour attachment as an image, ready to be saved.
    pub fn read_image(&self) -> Result<Image> {
        let [width, height] = self.size();
        let pixels = self.read_attachment::<[u8; 4]>(0)?;
        Ok(Image::from_rgba8(width, height, pixels.into_flattened())?)
    }

    /// Starts reading one pixel and returns at once. Use it for what is read every frame, such as
    /// the entity under the mouse.
    pub fn request_pixel<P: Pixel>(
        &self,
        attachment: impl Into<Attachment>,
        x: u32,
        y: u32,
    ) -> Result<PendingPixel<P>> {
        let gl = self.context.gl();
        let buffer = Buffer::new(&self.context, glow::PIXEL_PACK_BUFFER, glow::STREAM_READ)?;
        let queued = buffer
            .set_data(bytemuck::bytes_of(&P::zeroed()))
            .and_then(|()| self.read_into::<P>(attachment.into(), Rect::new(x, y, 1, 1), None));
        gl.bind_buffer(glow::PIXEL_PACK_BUFFER, None);
        queued?;

        let fence = gl.fence_sync(glow::SYNC_GPU_COMMANDS_COMPLETE, 0);
        let fence = fence.map_err(|_| GlError::OutOfMemory { what: "a fence" })?;
        // A fence that is still in the driver's queue would never be reached.
        gl.flush();
        Ok(PendingPixel { buffer, fence, pixel: PhantomData })
    }

    /// Reads `area` into `pixels`, which must be its size, or else into the bound pixel buffer.
    fn read_into<P: Pixel>(
        &self,
        attachment: Attachment,
        area: Rect,
        pixels: Option<&mut [P]>,
    ) -> Result<()> {
        let format = self.find(attachment)?.format;
        let (channels, scalar) = match (format.kind(), P::AS) {
            (FormatKind::Depth, (_, glow::RED, scalar)) => (glow::DEPTH_COMPONENT, scalar),
            (stored, (kind, channels, scalar)) if stored == kind => (channels, scalar),
            _ => return Err(GlError::ReadType { format, requested: std::any::type_name::<P>() }),
        };
        let [x, y, width, height] = self.to_gl_area(area)?;
        let destination = match pixels {
            Some(pixels) => PixelPackData::Slice(Some(bytemuck::cast_slice_mut(pixels))),
            None => PixelPackData::BufferOffset(0),
        };
        self.bind_for_reading(attachment)?;
        // SAFETY: GL writes one `P` for each pixel of the area, with no padding, and the three
        // callers above each make room for exactly that.
        unsafe {
            self.context.gl().read_pixels(x, y, width, height, channels, scalar, destination)
        };
        Ok(())
    }

    pub(in crate::opengl) fn bind_for_reading(&self, attachment: Attachment) -> Result<()> {
        let (gl, state) = (self.context.gl(), self.context.state());
        let Some(attachments) = &self.attachments else {
            state.read_from(gl, None);
            return Ok(());
        };
        self.texture(attachment)?.0.resolve();
        state.read_from(gl, Some(attachments.framebuffer.name));
        // Some drivers would decode an sRGB attachment on the way out.
        state.set_encode_srgb(gl, false);
        if let Attachment::Color(index) = attachment {
            gl.read_buffer(glow::COLOR_ATTACHMENT0 + index as u32);
        }
        Ok(())
    }
}

/// A pixel on its way back from the GPU: see [`Framebuffer::request_pixel`].
pub struct PendingPixel<P> {
    buffer: Buffer,
    fence: glow::Fence,
    pixel: PhantomData<P>,
}

impl<P: Pixel> PendingPixel<P> {
    /// The pixel, once it has arrived. This never waits.
    pub fn poll(&self) -> Option<P> {
        let gl = self.buffer.object.context.gl();
        // SAFETY: the fence lives until we are dropped.
        if unsafe { gl.get_sync_status(self.fence) } != glow::SIGNALED {
            return None;
        }
        let mut pixel = P::zeroed();
        self.buffer.bind();
        gl.get_buffer_sub_data(glow::PIXEL_PACK_BUFFER, 0, bytemuck::bytes_of_mut(&mut pixel));
        // While it is bound, every other read would go into it.
        gl.bind_buffer(glow::PIXEL_PACK_BUFFER, None);
        Some(pixel)
    }
}

impl<P> Drop for PendingPixel<P> {
    fn drop(&mut self) {
        // SAFETY: nothing else holds the fence, and this is its only deletion.
        unsafe { self.buffer.object.context.gl().delete_sync(self.fence) };
    }
}
