//! The formats in which pixels are read back from the GPU, and the Rust types that they become.
//!
//! Desktop OpenGL converts to any format that is asked for. OpenGL ES has one for each kind of
//! attachment, so we ask for that one everywhere, and convert it ourselves.

use bytemuck::Pod;
use glow::PixelPackData;

use super::{Context, FormatKind};
use crate::spec::{Color, TextureFormat};

/// Four channels of 32 bits: integers, or the bits of floats.
pub(super) type Words = [u32; 4];

/// A Rust type that a pixel can be read as. It must suit the attachment's [`FormatKind`]: integers
/// are never converted to floats, nor floats to integers.
///
/// | attachment | first channel | all four |
/// |---|---|---|
/// | float or normalized | `f32` | `[f32; 4]`, `[u8; 4]` |
/// | signed integer | `i32` | `[i32; 4]` |
/// | unsigned integer | `u32` | `[u32; 4]` |
/// | depth | `f32` | |
/// | stencil | `u32` | |
pub trait Pixel: Pod + Transfer {}

/// The conversions behind [`Pixel`]. It cannot be named outside this crate, so no other type can be
/// a pixel.
pub trait Transfer: Sized {
    /// The kinds of attachment that can be read as this type.
    const READS: &[FormatKind];

    fn from_words(words: Words) -> Self;

    fn from_bytes(bytes: [u8; 4]) -> Self {
        Self::from_words(Color::from_rgba8(bytes).to_array().map(f32::to_bits))
    }
}

macro_rules! pixels {
    ($($type:ty: $($kind:ident),+ => |$words:ident| $convert:expr;)*) => {$(
        impl Pixel for $type {}
        impl Transfer for $type {
            const READS: &[FormatKind] = &[$(FormatKind::$kind),+];

            fn from_words($words: Words) -> Self {
                $convert
            }
        }
    )*};
}

pixels! {
    f32: Float, Depth => |words| f32::from_bits(words[0]);
    [f32; 4]: Float => |words| words.map(f32::from_bits);
    i32: Int => |words| words[0].cast_signed();
    [i32; 4]: Int => |words| words.map(u32::cast_signed);
    u32: UInt, Stencil => |words| words[0];
    [u32; 4]: UInt => |words| words;
}

impl Pixel for [u8; 4] {}
impl Transfer for [u8; 4] {
    const READS: &[FormatKind] = &[FormatKind::Float];

    fn from_words(words: Words) -> Self {
        Color::from(words.map(f32::from_bits)).to_rgba8()
    }

    fn from_bytes(bytes: [u8; 4]) -> Self {
        bytes
    }
}

/// A format and a type for `glReadPixels`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct ReadFormat {
    channels: u32,
    scalar: u32,
}

impl ReadFormat {
    pub const BYTES: Self = Self { channels: glow::RGBA, scalar: glow::UNSIGNED_BYTE };
    pub const FLOATS: Self = Self { channels: glow::RGBA, scalar: glow::FLOAT };
    pub const INTS: Self = Self { channels: glow::RGBA_INTEGER, scalar: glow::INT };
    pub const UINTS: Self = Self { channels: glow::RGBA_INTEGER, scalar: glow::UNSIGNED_INT };
    /// Only desktop OpenGL can read depth directly.
    pub const DEPTH: Self = Self { channels: glow::DEPTH_COMPONENT, scalar: glow::FLOAT };
    pub const STENCIL: Self = Self { channels: glow::STENCIL_INDEX, scalar: glow::UNSIGNED_BYTE };

    /// The read format that every driver supports for this attachment format with no loss, if there
    /// is one.
    pub fn of(format: TextureFormat) -> Option<Self> {
        use glow::{FLOAT, HALF_FLOAT, UNSIGNED_BYTE, UNSIGNED_INT_10F_11F_11F_REV};
        match (format.kind(), format.gl().scalar) {
            (FormatKind::Int, _) => Some(Self::INTS),
            (FormatKind::UInt, _) => Some(Self::UINTS),
            (FormatKind::Float, UNSIGNED_BYTE) => Some(Self::BYTES),
            (FormatKind::Float, FLOAT | HALF_FLOAT | UNSIGNED_INT_10F_11F_11F_REV) => {
                Some(Self::FLOATS)
            }
            _ => None,
        }
    }

    /// The size of a pixel in bytes.
    pub fn size(self) -> usize {
        match self {
            Self::STENCIL => 1,
            Self::BYTES | Self::DEPTH => 4,
            _ => 16,
        }
    }

    /// Reads an area of the read buffer, given from the bottom left. The rows come bottom first.
    pub fn read(self, context: &Context, [x, y, width, height]: [i32; 4]) -> Vec<u8> {
        let mut bytes = vec![0; width as usize * height as usize * self.size()];
        let (gl, pixels) = (context.gl(), PixelPackData::Slice(Some(&mut bytes)));
        // SAFETY: there is room for each pixel of the area, and rows are not padded.
        unsafe { gl.read_pixels(x, y, width, height, self.channels, self.scalar, pixels) };
        bytes
    }

    /// Reads one pixel into the start of the bound pixel buffer, without waiting for it.
    pub fn read_into_buffer(self, context: &Context, [x, y, ..]: [i32; 4]) {
        let pixels = PixelPackData::BufferOffset(0);
        // SAFETY: GL refuses a read that would pass the end of a pixel buffer.
        unsafe { context.gl().read_pixels(x, y, 1, 1, self.channels, self.scalar, pixels) };
    }

    /// Decodes one pixel from its [`size`](Self::size) bytes.
    pub fn decode<P: Pixel>(self, bytes: &[u8]) -> P {
        match self {
            Self::BYTES => P::from_bytes(bytemuck::pod_read_unaligned(bytes)),
            Self::STENCIL => P::from_words([bytes[0].into(); 4]),
            Self::DEPTH => P::from_words([bytemuck::pod_read_unaligned(bytes); 4]),
            _ => P::from_words(bytemuck::pod_read_unaligned(bytes)),
        }
    }
}
