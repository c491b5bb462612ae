//! What each `TextureShape` is in GL: its target, the feature that it needs, and its rules.

use crate::opengl::{Context, Feature, GlError, Result};
use crate::spec::{TextureShape, TextureSpecification, Wrap};

impl TextureShape {
    /// The feature that a driver needs for textures of this shape, if not every driver has them.
    pub fn needed_feature(self) -> Option<Feature> {
        match self {
            Self::Flat | Self::Array(_) | Self::Cube | Self::Volume(_) => None,
            Self::Texture1D | Self::Texture1DArray(_) => Some(Feature::Textures1D),
            Self::Rectangle => Some(Feature::RectangleTextures),
            Self::Buffer => Some(Feature::BufferTextures),
            Self::Multisample(_) => Some(Feature::MultisampleTextures),
            Self::CubeArray(_) => Some(Feature::CubeMapArrays),
        }
    }

    /// The target that `glBindTexture` takes for this shape.
    pub(super) fn gl_target(self) -> u32 {
        match self {
            Self::Flat => glow::TEXTURE_2D,
            Self::Array(_) => glow::TEXTURE_2D_ARRAY,
            Self::Cube => glow::TEXTURE_CUBE_MAP,
            Self::Volume(_) => glow::TEXTURE_3D,
            Self::Texture1D => glow::TEXTURE_1D,
            Self::Texture1DArray(_) => glow::TEXTURE_1D_ARRAY,
            Self::Rectangle => glow::TEXTURE_RECTANGLE,
            Self::Buffer => glow::TEXTURE_BUFFER,
            Self::Multisample(_) => glow::TEXTURE_2D_MULTISAMPLE,
            Self::CubeArray(_) => glow::TEXTURE_CUBE_MAP_ARRAY,
        }
    }

    /// Whether GL picks a layer by one more coordinate. A cube has a target for each face instead.
    pub(super) fn is_layered(self) -> bool {
        matches!(
            self,
            Self::Array(_) | Self::Volume(_) | Self::Texture1DArray(_) | Self::CubeArray(_)
        )
    }

    pub(super) fn is_1d(self) -> bool {
        matches!(self, Self::Texture1D | Self::Texture1DArray(_))
    }

    /// Whether only `texelFetch` reads it. Such a texture has no filter or wrap, and cannot be
    /// given one.
    pub(in crate::opengl) fn is_fetch_only(self) -> bool {
        matches!(self, Self::Buffer | Self::Multisample(_))
    }

    pub(super) fn takes_mipmaps(self) -> bool {
        !self.is_fetch_only() && self != Self::Rectangle
    }
}

/// The driver's limit on the width and the height of a texture of this shape.
pub(super) fn longest_side(context: &Context, shape: TextureShape) -> u32 {
    let limits = context.limits();
    match shape {
        TextureShape::Cube | TextureShape::CubeArray(_) => limits.cube_size,
        TextureShape::Volume(_) => limits.volume_size,
        TextureShape::Rectangle => limits.rectangle_size,
        TextureShape::Buffer => limits.buffer_texels,
        _ => limits.texture_size,
    }
}

/// Checks that the driver has the shape, and that the rest of the specification suits it.
pub(super) fn validate(context: &Context, specification: &TextureSpecification) -> Result<()> {
    let TextureSpecification { width, height, shape, .. } = *specification;
    let (limits, layers) = (context.limits(), shape.layers());
    if let Some(feature) = shape.needed_feature() {
        context.require(feature)?;
    }
    if width == 0 || height == 0 || layers == 0 {
        return Err(GlError::EmptySize { width, height, layers });
    }
    if let TextureShape::Volume(_) = shape {
        GlError::check_limit("the depth", layers as usize, limits.volume_size)?;
    } else if shape.is_layered() {
        GlError::check_limit("the number of layers", layers as usize, limits.array_layers)?;
    }
    if shape.has_faces() && width != height {
        return Err(GlError::CubeNotSquare { width, height });
    }
    GlError::check_limit("the width", width as usize, longest_side(context, shape))?;
    GlError::check_limit("the height", height as usize, longest_side(context, shape))?;

    match forbidden_action(specification) {
        Some(action) => Err(GlError::UnsuitableShape { shape, action }),
        None => Ok(()),
    }
}

/// What the specification asks of its shape that the shape cannot do, if anything.
fn forbidden_action(specification: &TextureSpecification) -> Option<&'static str> {
    let TextureSpecification { height, shape, sampler, compressed, .. } = *specification;
    let has_mipmaps = sampler.mipmaps || specification.level_count() > 1;
    let repeats =
        sampler.wrap.iter().any(|wrap| matches!(wrap, Wrap::Repeat | Wrap::MirroredRepeat));

    if height > 1 && (shape.is_1d() || shape == TextureShape::Buffer) {
        Some("have a height other than 1")
    } else if has_mipmaps && !shape.takes_mipmaps() {
        Some("have mipmaps")
    } else if compressed.is_some() && (shape.is_1d() || !shape.takes_mipmaps()) {
        Some("be compressed")
    } else if repeats && shape == TextureShape::Rectangle {
        Some("repeat")
    } else {
        None
    }
}
