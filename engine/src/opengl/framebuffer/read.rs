//! Reading attachments back: at once, or without making the CPU wait for the GPU.

use std::marker::PhantomData;

use super::{Attachment, Framebuffer};
use crate::asset::Image;
use crate::opengl::buffer::Buffer;
use crate::opengl::pixel::ReadFormat;
use crate::opengl::{Feature, FormatKind, GlError, Pixel, Result};
use crate::spec::Rect;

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
        let (form, bytes) = self.reading::<P, _>(attachment.into(), area, |form, gl_area| {
            Ok((form, form.read(&self.context, gl_area)))
        })?;
        self.context.check_not_lost()?;
        let mut pixels = Vec::with_capacity(bytes.len() / form.size());
        for row in bytes.rchunks(area.width.max(1) as usize * form.size()) {
            pixels.extend(row.chunks_exact(form.size()).map(|pixel| form.decode::<P>(pixel)));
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
        self.reading::<P, _>(attachment.into(), Rect::new(x, y, 1, 1), |form, gl_area| {
            let buffer = Buffer::new(context, glow::PIXEL_PACK_BUFFER, glow::STREAM_READ)?;
            let queued =
                buffer.set_data(&[0; 16]).map(|()| form.read_into_buffer(context, gl_area));
            // While it is bound, every other read would go into it.
            gl.bind_buffer(glow::PIXEL_PACK_BUFFER, None);
            queued?;

            let fence = gl.fence_sync(glow::SYNC_GPU_COMMANDS_COMPLETE, 0);
            let fence = fence.map_err(|_| GlError::OutOfMemory { what: "a fence" })?;
            // A fence that is still in the driver's queue would never be reached.
            context.flush();
            Ok(PendingPixel { buffer, fence, form, pixel: PhantomData })
        })
    }

    /// Makes `area` readable, and tells `read` in what form and where.
    fn reading<P: Pixel, T>(
        &self,
        attachment: Attachment,
        area: Rect,
        read: impl FnOnce(ReadFormat, [i32; 4]) -> Result<T>,
    ) -> Result<T> {
        let format = self.find(attachment)?.format;
        let kind =
            if attachment == Attachment::Stencil { FormatKind::Stencil } else { format.kind() };
        if !P::READS.contains(&kind) {
            return Err(GlError::ReadType { format, requested: std::any::type_name::<P>() });
        }
        let gl_area = self.to_gl_area(area)?;
        let form = match attachment {
            Attachment::Depth => (!self.context.version().es).then_some(ReadFormat::DEPTH),
            Attachment::Stencil => {
                self.context.require(Feature::StencilReading)?;
                Some(ReadFormat::STENCIL)
            }
            _ if self.specification.swap_chain_target => Some(ReadFormat::BYTES),
            _ => ReadFormat::of(format),
        };
        if let Some(form) = form {
            self.bind_for_reading(attachment)?;
            return read(form, gl_area);
        }
        let (level, layer) = self.selected();
        let copy = self.texture(attachment)?.fetch(level, layer, gl_area)?;
        copy.bind_for_reading(Attachment::Color(0))?;
        read(ReadFormat::UINTS, [0, 0, gl_area[2], gl_area[3]])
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
        state.switches().set_encode_srgb(gl, false);
        if let Attachment::Color(index) = attachment {
            gl.read_buffer(glow::COLOR_ATTACHMENT0 + index as u32);
        }
        Ok(())
    }
}

/// A pixel on its way back from the GPU: see [`Framebuffer::request_pixel`].
#[derive(Debug)]
pub struct PendingPixel<P> {
    buffer: Buffer,
    fence: glow::Fence,
    form: ReadFormat,
    pixel: PhantomData<P>,
}

impl<P: Pixel> PendingPixel<P> {
    /// The pixel, once it has arrived. This never waits.
    pub fn poll(&self) -> Option<P> {
        let gl = self.buffer.object.context.gl();
        // SAFETY: the fence lives until we are dropped.
        let status = unsafe { gl.client_wait_sync(self.fence, 0, 0) };
        if ![glow::ALREADY_SIGNALED, glow::CONDITION_SATISFIED].contains(&status) {
            return None;
        }
        let bytes = &mut [0; 16][..self.form.size()];
        self.buffer.read(bytes);
        gl.bind_buffer(glow::PIXEL_PACK_BUFFER, None);
        Some(self.form.decode(bytes))
    }
}

impl<P> Drop for PendingPixel<P> {
    fn drop(&mut self) {
        // SAFETY: nothing else holds the fence, and this is its only deletion.
        unsafe { self.buffer.object.context.gl().delete_sync(self.fence) };
    }
}
