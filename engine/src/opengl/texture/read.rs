//! Reading a texture back. OpenGL ES has no `glGetTexImage`, so most reads go through a
//! framebuffer.

use glow::PixelPackData;

use super::{Texture, pack};
use crate::opengl::object::Object;
use crate::opengl::pixel::ReadFormat;
use crate::opengl::{Attachment, FormatKind, GlError, Pixel, Result};
use crate::spec::{TextureRegion, TextureSpecification};

impl Texture {
    /// Reads every layer back, as [`read`](Self::read) does. If the context is lost, that is logged
    /// and the texels are zero.
    pub fn data(&self) -> Vec<u8> {
        let TextureSpecification { width, height, shape, format, .. } = *self.specification();
        let layer_size = width as usize * height as usize * format.bytes_per_pixel();
        let mut data = Vec::new();
        for layer in 0..shape.layers() {
            match self.read(TextureRegion::WHOLE.layer(layer)) {
                Ok(texels) => data.extend(texels),
                Err(error) => log::error!("{error}"),
            }
            data.resize(layer_size * (layer as usize + 1), 0);
        }
        data
    }

    /// Reads a region back, in the form that [`write`](Self::write) takes. Compressed blocks come
    /// back decoded, and a multisample texture gives its first sample. This waits for the GPU.
    pub fn read(&self, region: impl Into<TextureRegion>) -> Result<Vec<u8>> {
        let region @ TextureRegion { level, layer, .. } = region.into();
        let area = self.0.locate(region)?;
        if let Some(buffer) = &self.0.buffer {
            return self.0.read_buffer(buffer, area);
        }
        let gl_area = self.0.to_gl_area(level, area);
        if level == 0 {
            self.0.resolve()
        } else {
            self.0.bring_up_to_date(0)?
        }

        let (context, specification) = (&self.0.object.context, self.specification());
        let rows =
            if let Some((read_format, pixels)) = self.read_as_attachment(level, layer, gl_area)? {
                pack::pixels(specification.format, read_format, &pixels)
            } else if context.version().es
                || specification.compressed.is_some()
                || specification.shape.is_fetch_only()
            {
                pack::sampled(specification.format, &self.read_by_sampling(level, layer, gl_area)?)
            } else {
                self.get_tex_image(level, layer, gl_area)
            };
        context.check_not_lost()?;
        Ok(self.0.flip(&rows, area.height).into_owned())
    }

    /// Reads the value that a shader would get for each texel of a region, whatever the format:
    /// sRGB is decoded, and missing channels are 0, 0, 0 and 1. This waits for the GPU.
    pub fn sample<P: Pixel>(&self, region: impl Into<TextureRegion>) -> Result<Vec<P>> {
        let (region, format) = (region.into(), self.specification().format);
        let kind =
            if format.kind() == FormatKind::Depth { FormatKind::Float } else { format.kind() };
        if !P::READS.contains(&kind) {
            return Err(GlError::ReadType { format, requested: std::any::type_name::<P>() });
        }
        let area = self.0.locate(region)?;
        let gl_area = self.0.to_gl_area(region.level, area);
        let bytes = self.read_by_sampling(region.level, region.layer, gl_area)?;
        self.0.object.context.check_not_lost()?;
        let read_format = ReadFormat::UINTS;
        let pixels: Vec<P> =
            bytes.chunks_exact(read_format.size()).map(|pixel| read_format.decode(pixel)).collect();
        Ok(self.0.flip(&pixels, area.height).into_owned())
    }

    fn read_by_sampling(&self, level: u32, layer: u32, area: [i32; 4]) -> Result<Vec<u8>> {
        let copy = self.fetch(level, layer, area)?;
        copy.bind_for_reading(Attachment::Color(0))?;
        Ok(ReadFormat::UINTS.read(&self.0.object.context, [0, 0, area[2], area[3]]))
    }

    /// Reads an area by attaching the texture to a framebuffer. Returns `None` if the driver cannot
    /// draw to its format, or would lose precision in reading it.
    fn read_as_attachment(
        &self,
        level: u32,
        layer: u32,
        area: [i32; 4],
    ) -> Result<Option<(ReadFormat, Vec<u8>)>> {
        let (context, gl) = (&self.0.object.context, self.0.object.context.gl());
        let TextureSpecification { format, compressed, shape, .. } = *self.specification();
        if compressed.is_some() || shape.is_fetch_only() {
            return Ok(None);
        }
        let Some(read_format) = ReadFormat::of(format) else { return Ok(None) };
        let framebuffer = Object::new(context, gl.create_framebuffer())?;
        context.state().edit_framebuffer(gl, framebuffer.name);
        self.0.attach(glow::COLOR_ATTACHMENT0, level, layer);
        if gl.check_framebuffer_status(glow::FRAMEBUFFER) != glow::FRAMEBUFFER_COMPLETE {
            return Ok(None);
        }
        context.state().fixed_function().set_encode_srgb(gl, false);
        Ok(Some((read_format, read_format.read(context, area))))
    }

    /// Reads an area with `glGetTexImage`. That gives a whole level with all of its layers, and the
    /// area is cut out of it.
    fn get_tex_image(&self, level: u32, layer: u32, area: [i32; 4]) -> Vec<u8> {
        let format = self.specification().format;
        let [width, height, layers] = self.specification().level_size(level).map(|n| n as usize);
        let (first_row, layers) =
            if self.0.is_layered() { (layer as usize * height, layers) } else { (0, 1) };
        let (size, row) = (format.bytes_per_pixel(), format.gl());
        let mut whole = vec![0; width * height * layers * size];
        let (gl, pixels) = (self.0.object.context.gl(), PixelPackData::Slice(Some(&mut whole)));
        self.0.bind_for_editing(0);
        // SAFETY: there is room for all that this target holds at this level, and rows are not
        // padded.
        unsafe {
            gl.get_tex_image(
                self.0.layer_target(layer),
                level as i32,
                row.channels,
                row.scalar,
                pixels,
            )
        };

        let [x, y, columns, rows] = area.map(|number| number as usize);
        let wanted = whole.chunks(width * size).skip(first_row + y).take(rows);
        wanted.flat_map(|row| &row[x * size..][..columns * size]).copied().collect()
    }
}
