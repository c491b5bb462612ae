//! Checking a texture's specification, and allocating its mip levels.

use glow::PixelUnpackData;

use super::{Storage, multisample, sampling, shape};
use crate::opengl::trace::Enum;
use crate::opengl::{Context, Feature, GlError, Result};
use crate::spec::{CompressedFormat, TextureShape, TextureSpecification};

pub(in crate::opengl) fn validate(
    context: &Context,
    specification: &TextureSpecification,
) -> Result<()> {
    let TextureSpecification { width, height, shape, format, compressed, .. } = *specification;
    shape::validate(context, specification)?;
    if let TextureShape::Multisample(samples) = shape {
        multisample::validate(context, format, samples)?;
    }

    let levels = specification.level_count();
    GlError::check_limit("the number of levels", levels as usize, specification.max_levels())?;
    if levels == 0 {
        return Err(GlError::NoSuchLevel { level: 0, levels });
    }
    let needed = compressed.map_or(format.needed_to_sample(), CompressedFormat::needed_to_sample);
    if let Some(feature) = needed {
        context.require(feature)?;
    }
    if context.version().es && !format.has_es_pixel_type() {
        let code = "OpenGL ES has no pixels of that type".into();
        return Err(GlError::RefusedFormat { format: format.name(), shape, code });
    }
    let is_s3tc_volume = needed == Some(Feature::S3tc) && matches!(shape, TextureShape::Volume(_));
    // NVIDIA accepts these, but as another format, whose blocks are four layers deep.
    if is_s3tc_volume && context.gl().has_extension("GL_NV_texture_compression_vtc") {
        let (format, code) = ("S3TC", "it orders the blocks of a volume in its own way".into());
        return Err(GlError::RefusedFormat { format, shape, code });
    }
    if let Some(compressed) = compressed {
        let bytes = compressed.bytes_for([width, height]).saturating_mul(shape.layers().into());
        let bytes = usize::try_from(bytes).unwrap_or(usize::MAX);
        GlError::check_limit("a compressed level's size in bytes", bytes, i32::MAX as u32)?;
    }
    sampling::validate(context, specification)
}

impl Storage {
    /// Allocates the texture's memory. The texture must be the one being edited.
    pub(super) fn allocate(&self) -> Result<()> {
        let TextureSpecification { format, compressed, shape, levels, .. } = self.specification;
        let gl = self.object.context.gl();
        // Mesa cannot draw to a thin array texture with mipmaps unless it knows the last level first.
        let last_level = self.specification.level_count() as i32 - 1;
        if matches!(shape, TextureShape::Array(_)) && last_level > 0 {
            gl.tex_parameter_i32(self.target(), glow::TEXTURE_MAX_LEVEL, last_level);
        }
        // Only the driver knows whether it has, say, volumes of a compressed format.
        let refusal = gl.catch_error(|| self.allocate_by_shape());
        gl.platform.check_not_lost()?;
        match refusal {
            None => {}
            Some(glow::OUT_OF_MEMORY) => return Err(GlError::OutOfMemory { what: "a texture" }),
            Some(code) => {
                let format = compressed.map_or(format.name(), CompressedFormat::name);
                return Err(GlError::RefusedFormat { format, shape, code: Enum(code).to_string() });
            }
        }
        // Without this, a texture that stops short of one texel is incomplete, and samples black.
        if let Some(levels) = levels
            && shape.takes_mipmaps()
        {
            gl.tex_parameter_i32(self.target(), glow::TEXTURE_MAX_LEVEL, levels as i32 - 1);
        }
        Ok(())
    }

    fn allocate_by_shape(&self) {
        if let Some(buffer) = &self.buffer {
            self.attach_buffer(buffer);
        } else if let TextureShape::Multisample(samples) = self.specification.shape {
            self.allocate_multisample(samples);
        } else if self.specification.shape.is_1d() {
            self.allocate_1d();
        } else if self.is_immutable() {
            self.allocate_immutable();
        } else {
            for level in 0..self.specification.level_count() {
                self.allocate_level(level);
            }
        }
    }

    pub(super) fn internal_format(&self) -> u32 {
        let TextureSpecification { format, compressed, .. } = self.specification;
        compressed.map_or(format.gl().internal, CompressedFormat::gl)
    }

    /// Whether to allocate with `glTexStorage`, which desktop OpenGL has only since 4.2.
    ///
    /// OpenGL ES needs that for images. Newer versions of both also need it before they draw into
    /// a mip level that `set_level_range` has hidden.
    pub(super) fn is_immutable(&self) -> bool {
        let (gl, specification) = (self.object.context.gl(), &self.specification);
        let has_storage = gl.version.number >= [4, 2] || gl.has_extension("GL_ARB_texture_storage");
        let has_own_levels = specification.levels.is_some_and(|levels| levels > 1);
        gl.version.es || has_storage && has_own_levels && specification.compressed.is_none()
    }

    fn allocate_immutable(&self) {
        let (gl, levels) = (self.object.context.gl(), self.specification.level_count() as i32);
        let [width, height, depth] = self.specification.level_size(0).map(|side| side as i32);
        if self.is_layered() {
            gl.tex_storage_3d(self.target(), levels, self.internal_format(), width, height, depth);
        } else {
            gl.tex_storage_2d(self.target(), levels, self.internal_format(), width, height);
        }
    }

    fn allocate_level(&self, level: u32) {
        let [width, height, layers] = self.specification.level_size(level);
        let (faces, depth) = if self.is_layered() { (1, layers) } else { (layers, 1) };
        let [level, w, h, d] = [level, width, height, depth].map(|number| number as i32);
        let (gl, internal) = (self.object.context.gl(), self.internal_format() as i32);
        let row = self.specification.format.gl();
        // Some drivers refuse a null pointer for compressed data, so they get zeros.
        let blocks = self
            .specification
            .compressed
            .map(|format| vec![0; (format.bytes_for([width, height]) * u64::from(depth)) as usize]);

        for target in (0..faces).map(|face| self.layer_target(face)) {
            let (channels, scalar, none) = (row.channels, row.scalar, PixelUnpackData::Slice(None));
            let size = blocks.as_ref().map_or(0, |blocks| blocks.len() as i32);
            // SAFETY: GL is told the length of the blocks, and with no pixels it reads nothing.
            unsafe {
                match (&blocks, self.is_layered()) {
                    (None, false) => {
                        gl.tex_image_2d(target, level, internal, w, h, 0, channels, scalar, none);
                    }
                    (None, true) => {
                        gl.tex_image_3d(
                            target, level, internal, w, h, d, 0, channels, scalar, none,
                        );
                    }
                    (Some(blocks), false) => {
                        gl.compressed_tex_image_2d(target, level, internal, w, h, 0, size, blocks);
                    }
                    (Some(blocks), true) => {
                        gl.compressed_tex_image_3d(
                            target, level, internal, w, h, d, 0, size, blocks,
                        );
                    }
                }
            }
        }
    }
}
