//! The properties that follow from a format's table row: its kind, its size, and the features that
//! it needs.

use super::Feature;
use crate::spec::{CompressedFormat, TextureFormat};

/// The kind of number that a shader, a clear and a read see in a format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FormatKind {
    /// Floats, including integers that are normalized to 0..1.
    Float,
    /// Signed integers.
    Int,
    /// Unsigned integers.
    UInt,
    /// Depth, with or without a stencil.
    Depth,
    /// A stencil alone, which is sampled and read as unsigned integers.
    Stencil,
}

impl TextureFormat {
    /// OpenGL's name for the format, without the `GL_`: `RGBA8`.
    pub fn name(self) -> &'static str {
        self.gl().names[0]
    }

    /// The kind of number that the format holds.
    pub fn kind(self) -> FormatKind {
        use glow::*;
        match (self.gl().channels, self.gl().scalar) {
            (DEPTH_COMPONENT | DEPTH_STENCIL, _) => FormatKind::Depth,
            (STENCIL_INDEX, _) => FormatKind::Stencil,
            (RED_INTEGER | RG_INTEGER | RGB_INTEGER | RGBA_INTEGER, scalar) => match scalar {
                BYTE | SHORT | INT => FormatKind::Int,
                _ => FormatKind::UInt,
            },
            _ => FormatKind::Float,
        }
    }

    /// The number of channels. A stencil is not counted.
    pub fn channel_count(self) -> usize {
        use glow::*;
        match self.gl().channels {
            RGBA | RGBA_INTEGER | BGRA | BGRA_INTEGER => 4,
            RGB | RGB_INTEGER | BGR | BGR_INTEGER => 3,
            RG | RG_INTEGER => 2,
            _ => 1,
        }
    }

    /// The size in bytes of one pixel, in the data that
    /// [`Texture::set_data`](crate::Texture::set_data) takes.
    pub fn bytes_per_pixel(self) -> usize {
        use glow::*;
        match self.gl().scalar {
            BYTE | UNSIGNED_BYTE => self.channel_count(),
            SHORT | UNSIGNED_SHORT | HALF_FLOAT => 2 * self.channel_count(),
            INT | UNSIGNED_INT | FLOAT => 4 * self.channel_count(),
            // The rest pack a whole pixel into one number.
            UNSIGNED_BYTE_3_3_2 | UNSIGNED_BYTE_2_3_3_REV => 1,
            UNSIGNED_SHORT_5_6_5 | UNSIGNED_SHORT_4_4_4_4 | UNSIGNED_SHORT_5_5_5_1 => 2,
            UNSIGNED_SHORT_5_6_5_REV | UNSIGNED_SHORT_4_4_4_4_REV | UNSIGNED_SHORT_1_5_5_5_REV => 2,
            FLOAT_32_UNSIGNED_INT_24_8_REV => 8,
            _ => 4,
        }
    }

    pub(super) fn is_integer(self) -> bool {
        matches!(self.kind(), FormatKind::Int | FormatKind::UInt | FormatKind::Stencil)
    }

    /// Whether the channels are floats, and so can be greater than 1.
    pub(crate) fn is_hdr(self) -> bool {
        self.kind() == FormatKind::Float && self.name().ends_with('F')
    }

    pub(crate) fn is_srgb(self) -> bool {
        self.name().starts_with("SRGB")
    }

    /// Whether the channels are 32-bit floats, which OpenGL ES need not filter or blend.
    pub(super) fn is_full_float(self) -> bool {
        self.kind() == FormatKind::Float && self.gl().scalar == glow::FLOAT
    }

    /// The feature that a driver needs for attachments of this format, if any.
    pub fn needed_to_draw(self) -> Option<Feature> {
        match (self.kind(), self.gl().scalar) {
            (FormatKind::Float, glow::HALF_FLOAT) => Some(Feature::HalfFloatTargets),
            (FormatKind::Float, glow::FLOAT | glow::UNSIGNED_INT_10F_11F_11F_REV) => {
                Some(Feature::FloatTargets)
            }
            _ => None,
        }
    }

    /// The feature that a driver needs for textures of this format, if any.
    pub fn needed_to_sample(self) -> Option<Feature> {
        match (self.kind(), self.gl().scalar) {
            (FormatKind::Float, glow::SHORT | glow::UNSIGNED_SHORT) => Some(Feature::Norm16),
            (FormatKind::Stencil, _) => Some(Feature::StencilTextures),
            _ => (self == Self::Rgb565).then_some(Feature::Rgb565),
        }
    }

    /// Whether OpenGL forbids drawing to this format. For the other formats the driver decides: see
    /// [`Framebuffer::max_samples`](crate::Framebuffer::max_samples).
    pub fn is_sample_only(self) -> bool {
        self.gl().scalar == glow::UNSIGNED_INT_5_9_9_9_REV
    }

    /// Whether the format includes a stencil.
    pub fn has_stencil(self) -> bool {
        [glow::DEPTH_STENCIL, glow::STENCIL_INDEX].contains(&self.gl().channels)
    }

    /// Whether OpenGL ES can upload pixels in this format's channel order and type. Some drivers
    /// allocate a desktop-only format on ES, and refuse only when it is filled.
    pub(super) fn has_es_pixel_type(self) -> bool {
        use glow::*;
        let desktop_orders = [BGR, BGRA, BGR_INTEGER, BGRA_INTEGER];
        let desktop_types = [
            UNSIGNED_BYTE_3_3_2,
            UNSIGNED_BYTE_2_3_3_REV,
            UNSIGNED_SHORT_5_6_5_REV,
            UNSIGNED_SHORT_4_4_4_4_REV,
            UNSIGNED_SHORT_1_5_5_5_REV,
            UNSIGNED_INT_8_8_8_8,
            UNSIGNED_INT_8_8_8_8_REV,
            UNSIGNED_INT_10_10_10_2,
        ];
        !desktop_orders.contains(&self.gl().channels) && !desktop_types.contains(&self.gl().scalar)
    }

    /// Whether `imageLoad` and `imageStore` take this format.
    pub(super) fn suits_images(self, es: bool) -> bool {
        use glow::*;
        let is_color = !matches!(self.kind(), FormatKind::Depth | FormatKind::Stencil);
        let fits = match (self.gl().scalar, self.channel_count()) {
            (UNSIGNED_INT_2_10_10_10_REV | UNSIGNED_INT_10F_11F_11F_REV, _) => !es,
            (_, 3) => false,
            (INT | UNSIGNED_INT | FLOAT, channels) => !es || channels != 2,
            (SHORT | UNSIGNED_SHORT, channels) => !es || channels == 4 && self.is_integer(),
            (BYTE | UNSIGNED_BYTE | HALF_FLOAT, channels) => !es || channels == 4,
            _ => false,
        };
        is_color && fits && !self.is_srgb()
    }
}

impl CompressedFormat {
    /// The feature that a driver needs for textures of this format. It is `None` for a family with
    /// no feature of its own, and then the driver is simply tried.
    pub fn needed_to_sample(self) -> Option<Feature> {
        let families = [
            ("S3TC", Feature::S3tc),
            ("RGTC", Feature::Rgtc),
            ("BPTC", Feature::Bptc),
            ("ETC2", Feature::Etc2),
            ("EAC", Feature::Etc2),
            ("ASTC", Feature::Astc),
        ];
        families.into_iter().find(|(name, _)| self.name().contains(name)).map(|(_, needed)| needed)
    }
}
