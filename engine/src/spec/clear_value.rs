//! The values that a framebuffer's attachments can be cleared to.

use super::Color;

/// A value to clear an attachment to. The variant must suit the attachment's format.
///
/// The value is stored as given: clearing never encodes to sRGB.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ClearValue {
    /// A colour, for float and normalized formats.
    Float([f32; 4]),
    /// A value for signed integer formats.
    Int([i32; 4]),
    /// A value for unsigned integer formats.
    UInt([u32; 4]),
    /// A depth, from 0 (near) to 1 (far). In an attachment's specification, it clears the stencil
    /// to 0 too.
    Depth(f32),
    /// A stencil value, which leaves the depth as it is.
    Stencil(u8),
    /// A depth and a stencil value, for a format that has both.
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
