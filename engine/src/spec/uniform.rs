//! The values that a shader's uniforms can take.

use nalgebra_glm::{IVec2, Mat3, Mat4, Vec2, Vec3, Vec4};

/// The value of one uniform. Numbers, arrays, vectors and matrices convert into it.
///
/// A [`Color`](crate::Color) does not, since only the shader's author knows whether it wants
/// [`to_linear`](crate::Color::to_linear) or [`to_array`](crate::Color::to_array).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the GLSL type of the same name")]
pub enum Uniform {
    Bool(bool),
    Int(i32),
    UInt(u32),
    Float(f32),
    IVec2(IVec2),
    Vec2(Vec2),
    Vec3(Vec3),
    Vec4(Vec4),
    Mat3(Mat3),
    Mat4(Mat4),
}

macro_rules! conversions {
    ($($variant:ident: $($source:ty),+;)*) => {$($(
        impl From<$source> for Uniform {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )+)*};
}

conversions! {
    Bool: bool;
    Int: i32;
    UInt: u32;
    Float: f32;
    IVec2: IVec2, [i32; 2];
    Vec2: Vec2, [f32; 2];
    Vec3: Vec3, [f32; 3];
    Vec4: Vec4, [f32; 4];
    Mat3: Mat3;
    Mat4: Mat4;
}
