//! The values that a framebuffer's attachments can be cleared to.

use super::Color;

/// What an attachment is cleared to. The kind must suit its format.
///
/// The value is stored as given: clearing never encodes to sRGB.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ClearValue {
    /// For float and normalized formats.
    Float([f32; 4]),
    /// For signed integer formats.
    Int([i32; 4]),
    /// For unsigned integer formats.
    UInt([u32; 4]),
    /// For depth, from 0 (near) to 1 (far). As an attachment's own clear value, it clears the
    /// stencil to 0 too.
    Depth(f32),
    /// For a stencil alone.
    Stencil(u8),
    /// For a format that has both.
    DepthStencil(f32, u8),
}

impl From<Color> for ClearValue {
    fn from(color: Color) -> Self {
        Self::Float(color.to_array())
    }
}

impl From<i32> for ClearValue {
    fn from(value: i32) -> Self {
        Self::Int([value; 4])
    }
}

impl From<u32> for ClearValue {
    fn from(value: u32) -> Self {
        Self::UInt([value; 4])
    }
}
