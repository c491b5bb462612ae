//! Reading attachments back: at once, or without making the CPU wait for the GPU.

use std::marker::PhantomData;

use super::{Attachment, Framebuffer};
use crate::asset::Image;
use crate::opengl::buffer::Buffer;
use crate::opengl::pixel::ReadFormat;
use crate::opengl::{GlError, Pixel, Result};
use crate::spec::Rect;

/// The size in bytes of the largest pixel that can be read: four channels of 32 bits.
const LARGEST_PIXEL: usize = 16;

impl Framebuffer {
    /// Reads the stored value of one pixel, counted from the top left. This waits for the GPU.
    pub fn read_pixel<P: Pixel>(
        &self,
        attachment: impl Into<Attachment>,
        x: u32,
        y: u32,
    ) -> Result<P> {
        Ok(self.read_area(attachment, Rect::new(x, y, 1, 1))?[0])
    }

    /// Reads a whole attachment, top row first. This waits for the GPU.
    pub fn read_attachment<P: Pixel>(&self, attachment: impl Into<Attachment>) -> Result<Vec<P>> {
        let [width, height] = self.size();
        self.read_area(attachment, Rect::new(0, 0, width, height))
    }

    /// Reads a rectangle of an attachment, top row first. This waits for the GPU.
    pub fn read_area<P: Pixel>(
        &self,
        attachment: impl Into<Attachment>,
        area: Rect,
    ) -> Result<Vec<P>> {
        let source = self.prepare_read::<P>(attachment.into(), area)?;
        let bytes = source.format.read(&self.context, source.gl_area); // glReadPixels
        self.context.check_not_lost()?;

        // GL gives the bottom row first.
        let size = source.format.size();
        let mut pixels = Vec::with_capacity(bytes.len() / size);
        for row in bytes.rchunks(area.width.max(1) as usize * size) {
            pixels.extend(row.chunks_exact(size).map(|pixel| source.format.decode::<P>(pixel)));
        }
        Ok(pixels)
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
        let (context, gl) = (&self.context, self.context.gl());
        let source = self.prepare_read::<P>(attachment.into(), Rect::new(x, y, 1, 1))?;

        // While a pixel pack buffer is bound, glReadPixels copies into it and does not wait.
        let buffer = Buffer::new(context, glow::PIXEL_PACK_BUFFER, glow::STREAM_READ)?;
        let allocated = buffer.set_data(&[0; LARGEST_PIXEL]);
        if allocated.is_ok() {
            source.format.read_into_buffer(context, source.gl_area);
        }
        gl.bind_buffer(glow::PIXEL_PACK_BUFFER, None);
        allocated?;

        // The GPU signals the fence once it has made the copy. The flush sends it on its way.
        let fence = gl.fence_sync(glow::SYNC_GPU_COMMANDS_COMPLETE, 0);
        let fence = fence.map_err(|_| GlError::OutOfMemory { what: "a fence" })?;
        context.flush();
        Ok(PendingPixel { buffer, fence, format: source.format, pixel: PhantomData })
    }
}

/// A pixel on its way back from the GPU: see [`Framebuffer::request_pixel`].
#[derive(Debug)]
pub struct PendingPixel<P> {
    buffer: Buffer,
    fence: glow::Fence,
    format: ReadFormat,
    pixel: PhantomData<P>,
}

impl<P: Pixel> PendingPixel<P> {
    /// Returns the pixel if it has arrived. This never waits.
    pub fn poll(&self) -> Option<P> {
        let gl = self.buffer.object.context.gl();
        // SAFETY: the fence lives until we are dropped.
        let status = unsafe { gl.client_wait_sync(self.fence, 0, 0) };
        if ![glow::ALREADY_SIGNALED, glow::CONDITION_SATISFIED].contains(&status) {
            return None;
        }
        let bytes = &mut [0; LARGEST_PIXEL][..self.format.size()];
        self.buffer.read(0, bytes);
        gl.bind_buffer(glow::PIXEL_PACK_BUFFER, None);
        Some(self.format.decode(bytes))
    }
}

impl<P> Drop for PendingPixel<P> {
    fn drop(&mut self) {
        // SAFETY: nothing else holds the fence, and this is its only deletion.
        unsafe { self.buffer.object.context.gl().delete_sync(self.fence) };
    }
}
