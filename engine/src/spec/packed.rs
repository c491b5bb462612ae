//! Vertex attributes of four numbers in 32 bits: ten each for x, y and z, and two for w.

use bytemuck::{Pod, Zeroable};

use super::{Attribute, ShaderDataType};

/// `GL_INT_2_10_10_10_REV`: a normal or a tangent in four bytes.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[doc(alias = "2_10_10_10")]
pub struct Int2101010(pub u32);

/// `GL_UNSIGNED_INT_2_10_10_10_REV`: a colour with ten bits a channel, in four bytes.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct UInt2101010(pub u32);

impl Int2101010 {
    /// Packs four numbers between -1 and 1, for an element that is normalized.
    pub fn from_normalized([x, y, z, w]: [f32; 4]) -> Self {
        let scaled = |number: f32, largest: f32| (number.clamp(-1.0, 1.0) * largest).round() as i32;
        Self(pack([scaled(x, 511.0), scaled(y, 511.0), scaled(z, 511.0), scaled(w, 1.0)]))
    }
}

impl UInt2101010 {
    /// Packs four numbers between 0 and 1, for an element that is normalized.
    pub fn from_normalized([x, y, z, w]: [f32; 4]) -> Self {
        let scaled = |number: f32, largest: f32| (number.clamp(0.0, 1.0) * largest).round() as i32;
        Self(pack([scaled(x, 1023.0), scaled(y, 1023.0), scaled(z, 1023.0), scaled(w, 3.0)]))
    }
}

fn pack(numbers: [i32; 4]) -> u32 {
    let [x, y, z, w] = numbers.map(|number| number.cast_unsigned() & 0x3ff);
    x | y << 10 | z << 20 | w << 30
}

impl Attribute for Int2101010 {
    const DATA_TYPE: ShaderDataType = ShaderDataType::Int2101010;
}

impl Attribute for UInt2101010 {
    const DATA_TYPE: ShaderDataType = ShaderDataType::UInt2101010;
}
