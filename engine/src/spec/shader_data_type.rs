//! The only table of the types that a vertex attribute can have.

use super::Scalar;

macro_rules! shader_data_types {
    ($($variant:ident: $scalar:ident, $rows:literal, $columns:literal;)*) => {
        /// How one attribute is stored in a vertex buffer.
        ///
        /// A shader reads an integer type as `int` or `uint`, unless its element is
        /// [normalized](crate::BufferElement::normalize). GLSL has no `bool` inputs, so `Bool` is
        /// one byte that a shader reads as `int`. `Mat3x4` has three columns of four, as in GLSL.
        ///
        /// To add a type, add its row to the table in `spec/shader_data_type.rs`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum ShaderDataType {$(
            #[doc = concat!($rows, " by ", $columns, " components of `", stringify!($scalar), "`.")]
            $variant,
        )*}

        impl ShaderDataType {
            /// Every type.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The type's scalar, rows and columns. Everything else about it follows from these.
            pub const fn shape(self) -> (Scalar, u32, u32) {
                match self {$( Self::$variant => (Scalar::$scalar, $rows, $columns), )*}
            }
        }
    };
}

// A row has the scalar, the rows and the columns. A vector is one column.
shader_data_types! {
    Float:       F32,     1, 1;
    Float2:      F32,     2, 1;
    Float3:      F32,     3, 1;
    Float4:      F32,     4, 1;
    Mat3:        F32,     3, 3;
    Mat3x4:      F32,     4, 3;
    Mat4:        F32,     4, 4;
    Int:         I32,     1, 1;
    Int2:        I32,     2, 1;
    Int3:        I32,     3, 1;
    Int4:        I32,     4, 1;
    Bool:        I8,      1, 1;
    UInt:        U32,     1, 1;
    UInt2:       U32,     2, 1;
    UInt3:       U32,     3, 1;
    UInt4:       U32,     4, 1;
    Half2:       F16,     2, 1;
    Half4:       F16,     4, 1;
    Short2:      I16,     2, 1;
    Short4:      I16,     4, 1;
    UShort2:     U16,     2, 1;
    UShort4:     U16,     4, 1;
    Byte4:       I8,      4, 1;
    UByte4:      U8,      4, 1;
    Mat2:        F32,     2, 2;
    Mat2x3:      F32,     3, 2;
    Mat2x4:      F32,     4, 2;
    Mat3x2:      F32,     2, 3;
    Mat4x2:      F32,     2, 4;
    Mat4x3:      F32,     3, 4;
    Half:        F16,     1, 1;
    Half3:       F16,     3, 1;
    Short:       I16,     1, 1;
    Short3:      I16,     3, 1;
    UShort:      U16,     1, 1;
    UShort3:     U16,     3, 1;
    Byte2:       I8,      2, 1;
    Byte3:       I8,      3, 1;
    UByte:       U8,      1, 1;
    UByte2:      U8,      2, 1;
    UByte3:      U8,      3, 1;
    Int2101010:  PackedI, 4, 1;
    UInt2101010: PackedU, 4, 1;
}

impl ShaderDataType {
    /// One signed byte, which is what `Bool` is.
    #[expect(non_upper_case_globals, reason = "it stands in for a variant")]
    pub const Byte: Self = Self::Bool;

    /// Finds the type with this [`shape`](Self::shape), if there is one.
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

    /// The number of components in the type: 3 for `Float3`, 16 for `Mat4`.
    pub const fn component_count(self) -> u32 {
        let (_, rows, columns) = self.shape();
        rows * columns
    }

    /// The size of the type in bytes: the series' `ShaderDataTypeSize`.
    pub const fn size(self) -> u32 {
        self.shape().0.size_of(self.component_count())
    }

    /// The number of bytes that GL reads at a time. In WebGL, offsets must be multiples of it.
    pub const fn alignment(self) -> u32 {
        let (scalar, ..) = self.shape();
        if scalar.is_packed() { self.size() } else { scalar.size() }
    }
}
