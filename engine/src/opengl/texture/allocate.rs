//! Checking a specification, and finding room for each of its levels.

use glow::PixelUnpackData;

use super::{Storage, sampling};
use crate::opengl::trace::Enum;
use crate::opengl::{Context, GlError, Result};
use crate::spec::{CompressedFormat, TextureShape, TextureSpecification};

pub(in crate::opengl) fn validate(
    context: &Context,
    specification: &TextureSpecification,
) -> Result<()> {
    let TextureSpecification { width, height, shape, format, compressed, .. } = *specification;
    let (limits, layers) = (context.limits(), shape.layers());
    if width == 0 || height == 0 || layers == 0 {
        return Err(GlError::EmptySize { width, height, layers });
    }
    match shape {
        TextureShape::Array(_) => {
            GlError::check_limit("the number of layers", layers as usize, limits.array_layers)?;
        }
        TextureShape::Volume(_) => {
            GlError::check_limit("the depth", layers as usize, limits.volume_size)?;
        }
        TextureShape::Cube if width != height => {
            return Err(GlError::CubeNotSquare { width, height });
        }
        TextureShape::Flat | TextureShape::Cube => {}
    }
    GlError::check_limit("the width", width as usize, longest_side(context, shape))?;
    GlError::check_limit("the height", height as usize, longest_side(context, shape))?;

    let levels = specification.level_count();
    GlError::check_limit("the number of levels", levels as usize, specification.max_levels())?;
    if levels == 0 {
        return Err(GlError::NoSuchLevel { level: 0, levels });
    }
    let needed = compressed.map_or(format.needed_to_sample(), CompressedFormat::needed_to_sample);
    if let Some(feature) = needed {
        context.require(feature)?;
    }
    if let Some(compressed) = compressed {
        let bytes = compressed.bytes_for([width, height]).saturating_mul(layers.into());
        let bytes = usize::try_from(bytes).unwrap_or(usize::MAX);
        GlError::check_limit("a compressed level's size in bytes", bytes, i32::MAX as u32)?;
    }
    sampling::validate(context, specification)
}

pub(super) fn longest_side(context: &Context, shape: TextureShape) -> u32 {
    match shape {
        TextureShape::Flat | TextureShape::Array(_) => context.limits().texture_size,
        TextureShape::Cube => context.limits().cube_size,
        TextureShape::Volume(_) => context.limits().volume_size,
    }
}

impl Storage {
    /// It must be the texture that is being edited.
    pub(super) fn allocate(&self) -> Result<()> {
        let TextureSpecification { format, compressed, shape, levels, .. } = self.specification;
        let gl = self.object.context.gl();
        // Mesa cannot draw to a thin array texture with mipmaps unless it knows the last level first.
        let last_level = self.specification.level_count() as i32 - 1;
        if matches!(shape, TextureShape::Array(_)) && last_level > 0 {
            gl.tex_parameter_i32(self.target(), glow::TEXTURE_MAX_LEVEL, last_level);
        }
        // Only the driver knows whether it has, say, volumes of a compressed format.
        let refusal = gl.attempt(|| match gl.version.es {
            true => self.allocate_at_once(),
            false => (0..self.specification.level_count()).for_each(|it| self.allocate_level(it)),
        });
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
        if let Some(levels) = levels {
            gl.tex_parameter_i32(self.target(), glow::TEXTURE_MAX_LEVEL, levels as i32 - 1);
        }
        Ok(())
    }

    pub(super) fn internal_format(&self) -> u32 {
        let TextureSpecification { format, compressed, .. } = self.specification;
        compressed.map_or(format.gl().internal, CompressedFormat::gl)
    }

    /// Desktop OpenGL has this only since 4.2, and OpenGL ES needs it for images.
    fn allocate_at_once(&self) {
        let (gl, levels) = (self.object.context.gl(), self.specification.level_count() as i32);
        let [width, height, depth] = self.specification.level_size(0).map(|side| side as i32);
        if self.is_stacked() {
            gl.tex_storage_3d(self.target(), levels, self.internal_format(), width, height, depth);
        } else {
            gl.tex_storage_2d(self.target(), levels, self.internal_format(), width, height);
        }
    }

    fn allocate_level(&self, level: u32) {
        let [width, height, layers] = self.specification.level_size(level);
        let (faces, depth) = if self.is_stacked() { (1, layers) } else { (layers, 1) };
        let [level, w, h, d] = [level, width, height, depth].map(|number| number as i32);
        let (gl, internal) = (self.object.context.gl(), self.internal_format() as i32);
        let row = self.specification.format.gl();
        // Some drivers take no null pointer for blocks.
        let blocks = self
            .specification
            .compressed
            .map(|format| vec![0; (format.bytes_for([width, height]) * u64::from(depth)) as usize]);

        for target in (0..faces).map(|face| self.layer_target(face)) {
            let (channels, scalar, none) = (row.channels, row.scalar, PixelUnpackData::Slice(None));
            let size = blocks.as_ref().map_or(0, |blocks| blocks.len() as i32);
            // SAFETY: GL is told the length of the blocks, and with no pixels it reads nothing.
            unsafe {
                match (&blocks, self.is_stacked()) {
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
