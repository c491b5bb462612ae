//! The types that a vertex attribute can have.

use strum::VariantArray;

/// The kind of number that one component of an attribute is stored as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the Rust type of the same name")]
pub enum Scalar {
    F32,
    F16,
    I32,
    U32,
    I16,
    U16,
    I8,
    U8,
    /// A quarter of an [`Int2101010`](super::Int2101010).
    PackedI,
    /// A quarter of a [`UInt2101010`](super::UInt2101010).
    PackedU,
}

impl Scalar {
    /// The size in bytes.
    pub const fn size(self) -> u32 {
        match self {
            Self::F32 | Self::I32 | Self::U32 => 4,
            Self::F16 | Self::I16 | Self::U16 => 2,
            Self::I8 | Self::U8 | Self::PackedI | Self::PackedU => 1,
        }
    }

    /// Whether it is a floating-point type.
    pub const fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F16)
    }

    /// Whether it can be negative.
    pub const fn is_signed(self) -> bool {
        !matches!(self, Self::U32 | Self::U16 | Self::U8 | Self::PackedU)
    }

    /// Whether four of them share 32 bits. A shader reads those only as floats.
    pub const fn is_packed(self) -> bool {
        matches!(self, Self::PackedI | Self::PackedU)
    }
}

/// How one attribute is stored in a vertex buffer.
///
/// A shader reads an integer type as `int` or `uint`, unless its element is
/// [normalized](crate::BufferElement::normalize). GLSL has no `bool` inputs, so `Bool` is one byte
/// that a shader reads as `int`. `Mat3x4` has three columns of four, as in GLSL.
///
/// To add a type, add a variant here and its row to [`shape`](Self::shape).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the table in `shape` describes each")]
pub enum ShaderDataType {
    Float,
    Float2,
    Float3,
    Float4,
    Mat3,
    Mat3x4,
    Mat4,
    Int,
    Int2,
    Int3,
    Int4,
    Bool,
    UInt,
    UInt2,
    UInt3,
    UInt4,
    Half2,
    Half4,
    Short2,
    Short4,
    UShort2,
    UShort4,
    Byte4,
    UByte4,
    Mat2,
    Mat2x3,
    Mat2x4,
    Mat3x2,
    Mat4x2,
    Mat4x3,
    Half,
    Half3,
    Short,
    Short3,
    UShort,
    UShort3,
    Byte2,
    Byte3,
    UByte,
    UByte2,
    UByte3,
    Int2101010,
    UInt2101010,
}

impl ShaderDataType {
    /// Every type.
    pub const ALL: &[Self] = Self::VARIANTS;
    /// One signed byte, which is what `Bool` is.
    #[expect(non_upper_case_globals, reason = "it stands in for a variant")]
    pub const Byte: Self = Self::Bool;

    /// The scalar, the rows and the columns. Everything else about a type follows from these.
    pub const fn shape(self) -> (Scalar, u32, u32) {
        use Scalar::*;
        match self {
            Self::Float => (F32, 1, 1),
            Self::Float2 => (F32, 2, 1),
            Self::Float3 => (F32, 3, 1),
            Self::Float4 => (F32, 4, 1),
            Self::Mat2 => (F32, 2, 2),
            Self::Mat2x3 => (F32, 3, 2),
            Self::Mat2x4 => (F32, 4, 2),
            Self::Mat3x2 => (F32, 2, 3),
            Self::Mat3 => (F32, 3, 3),
            Self::Mat3x4 => (F32, 4, 3),
            Self::Mat4x2 => (F32, 2, 4),
            Self::Mat4x3 => (F32, 3, 4),
            Self::Mat4 => (F32, 4, 4),
            Self::Int => (I32, 1, 1),
            Self::Int2 => (I32, 2, 1),
            Self::Int3 => (I32, 3, 1),
            Self::Int4 => (I32, 4, 1),
            Self::Bool => (I8, 1, 1),
            Self::UInt => (U32, 1, 1),
            Self::UInt2 => (U32, 2, 1),
            Self::UInt3 => (U32, 3, 1),
            Self::UInt4 => (U32, 4, 1),
            Self::Half => (F16, 1, 1),
            Self::Half2 => (F16, 2, 1),
            Self::Half3 => (F16, 3, 1),
            Self::Half4 => (F16, 4, 1),
            Self::Short => (I16, 1, 1),
            Self::Short2 => (I16, 2, 1),
            Self::Short3 => (I16, 3, 1),
            Self::Short4 => (I16, 4, 1),
            Self::UShort => (U16, 1, 1),
            Self::UShort2 => (U16, 2, 1),
            Self::UShort3 => (U16, 3, 1),
            Self::UShort4 => (U16, 4, 1),
            Self::Byte2 => (I8, 2, 1),
            Self::Byte3 => (I8, 3, 1),
            Self::Byte4 => (I8, 4, 1),
            Self::UByte => (U8, 1, 1),
            Self::UByte2 => (U8, 2, 1),
            Self::UByte3 => (U8, 3, 1),
            Self::UByte4 => (U8, 4, 1),
            Self::Int2101010 => (PackedI, 4, 1),
            Self::UInt2101010 => (PackedU, 4, 1),
        }
    }

    /// The type with this [`shape`](Self::shape), if there is one.
    pub const fn from_shape(scalar: Scalar, rows: u32, columns: u32) -> Option<Self> {
        // Iterators and `==` on enums are not available in a `const fn`.
        let mut index = 0;
        while index < Self::ALL.len() {
            let shape = Self::ALL[index].shape();
            if shape.0 as u8 == scalar as u8 && shape.1 == rows && shape.2 == columns {
                return Some(Self::ALL[index]);
            }
            index += 1;
        }
        None
    }

    /// The number of scalars: 3 for `Float3`, 16 for `Mat4`.
    pub const fn component_count(self) -> u32 {
        let (_, rows, columns) = self.shape();
        rows * columns
    }

    /// The size in bytes.
    pub const fn size(self) -> u32 {
        self.shape().0.size() * self.component_count()
    }

    /// The size in bytes of the numbers that GL reads it in.
    pub const fn alignment(self) -> u32 {
        match self.shape().0 {
            Scalar::PackedI | Scalar::PackedU => self.size(),
            scalar => scalar.size(),
        }
    }
}
