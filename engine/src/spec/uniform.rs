//! The values that a shader's uniforms can take.

use nalgebra_glm as glm;

/// Defines the enum from one row for each type: what it holds, its name in GLSL, and what else
/// converts into it.
macro_rules! uniforms {
    ($($variant:ident($type:ty) = $glsl:literal $(, $source:ty)?;)*) => {
        /// The value of one uniform. Numbers, arrays, vectors and matrices convert into it.
        ///
        /// A [`Color`](crate::Color) does not, since only the shader's author knows whether it wants
        /// [`to_linear`](crate::Color::to_linear) or [`to_array`](crate::Color::to_array).
        ///
        /// GLSL names a matrix's columns first and nalgebra its rows, so a `mat2x3` is a `Mat3x2`.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum Uniform {$(
            #[doc = concat!("`", $glsl, "`")]
            $variant($type),
        )*}

        impl Uniform {
            /// The value's type, as GLSL spells it.
            pub(crate) fn glsl_type(&self) -> &'static str {
                match self {$( Self::$variant(_) => $glsl, )*}
            }

            /// Calls `take` with the bits of each of the value's components, column by column.
            pub(crate) fn for_each_word(&self, take: impl FnMut(u32)) {
                match self {$( Self::$variant(value) => value.words().for_each(take), )*}
            }
        }

        $(
            impl From<$type> for Uniform {
                fn from(value: $type) -> Self {
                    Self::$variant(value)
                }
            }
            $(impl From<$source> for Uniform {
                fn from(value: $source) -> Self {
                    Self::$variant(value.into())
                }
            })?
        )*
    };
}

uniforms! {
    Bool(bool) = "bool";
    Int(i32) = "int";
    UInt(u32) = "uint";
    Float(f32) = "float";
    IVec2(glm::IVec2) = "ivec2", [i32; 2];
    Vec2(glm::Vec2) = "vec2", [f32; 2];
    Vec3(glm::Vec3) = "vec3", [f32; 3];
    Vec4(glm::Vec4) = "vec4", [f32; 4];
    Mat3(glm::Mat3) = "mat3";
    Mat4(glm::Mat4) = "mat4";
    IVec3(glm::IVec3) = "ivec3", [i32; 3];
    IVec4(glm::IVec4) = "ivec4", [i32; 4];
    UVec2(glm::UVec2) = "uvec2", [u32; 2];
    UVec3(glm::UVec3) = "uvec3", [u32; 3];
    UVec4(glm::UVec4) = "uvec4", [u32; 4];
    BVec2(glm::BVec2) = "bvec2", [bool; 2];
    BVec3(glm::BVec3) = "bvec3", [bool; 3];
    BVec4(glm::BVec4) = "bvec4", [bool; 4];
    Mat2(glm::Mat2) = "mat2";
    Mat2x3(glm::Mat3x2) = "mat2x3";
    Mat2x4(glm::Mat4x2) = "mat2x4";
    Mat3x2(glm::Mat2x3) = "mat3x2";
    Mat3x4(glm::Mat4x3) = "mat3x4";
    Mat4x2(glm::Mat2x4) = "mat4x2";
    Mat4x3(glm::Mat3x4) = "mat4x3";
}

impl Uniform {
    /// Converts a value that was written as floats, in a scene file say, to the type that the
    /// shader declares. Other values stay as they are.
    pub(crate) fn converted_to(self, glsl_type: &str) -> Self {
        match (self, glsl_type) {
            (Self::Float(number), "int") => Self::Int(number as i32),
            (Self::Float(number), "uint") => Self::UInt(number as u32),
            (Self::Float(number), "bool") => Self::Bool(number != 0.0),
            (Self::Vec4(color), "vec3") => Self::Vec3(color.xyz()),
            _ => self,
        }
    }
}

/// A value whose components can be listed as 32-bit words, which is how GL takes them.
trait Words {
    fn words(&self) -> impl Iterator<Item = u32>;
}

macro_rules! numbers {
    ($($type:ty => $to_word:expr),*) => {$(
        impl Words for $type {
            fn words(&self) -> impl Iterator<Item = u32> {
                std::iter::once($to_word(*self))
            }
        }

        impl<const ROWS: usize, const COLUMNS: usize> Words for glm::TMat<$type, ROWS, COLUMNS> {
            fn words(&self) -> impl Iterator<Item = u32> {
                self.as_slice().iter().copied().map($to_word)
            }
        }
    )*};
}

numbers!(bool => u32::from, i32 => i32::cast_unsigned, u32 => u32::from, f32 => f32::to_bits);
