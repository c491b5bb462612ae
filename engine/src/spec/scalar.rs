//! The only table of the kinds of number that a vertex attribute is made of.

use std::fmt;

use bytemuck::Pod;
use half::f16;

/// How the bits of one component stand for a number.
#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    /// An integer in two's complement.
    Signed,
    Unsigned,
    /// An IEEE float. One of fewer than 16 bits is a half float without its sign and its last bits.
    Float,
    /// A signed integer that counts steps of 1/65536.
    #[allow(dead_code, reason = "for the rows that docs/extending.md adds")]
    FixedPoint,
}

/// The drivers that take a scalar in `glVertexAttribPointer`.
#[derive(Clone, Copy)]
pub(crate) enum Support {
    Everywhere,
    /// Desktop OpenGL from this version on.
    #[allow(dead_code, reason = "for the rows that docs/extending.md adds")]
    Desktop(u32, u32),
    /// Desktop OpenGL from this version on, and OpenGL ES, but not WebGL.
    #[allow(dead_code, reason = "for the rows that docs/extending.md adds")]
    DesktopOrEs(u32, u32),
}

struct Row {
    gl_name: &'static str,
    gl_constant: u32,
    encoding: Encoding,
    bits: &'static [u32],
    support: Support,
}

/// A Rust number that a field of a [`vertex!`](crate::vertex) struct can be made of.
pub trait Component: Pod {
    /// The scalar that stores this type.
    const SCALAR: Scalar;
}

macro_rules! scalars {
    ($(
        $variant:ident: $gl_name:ident $gl_constant:literal, $encoding:ident $bits:tt,
        $support:expr $(, $rust_type:ty)?;
    )*) => {
        /// The kind of number that each component of a vertex attribute is stored as.
        ///
        /// To add one, add its row to the table in `spec/scalar.rs`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Scalar {$(
            #[doc = concat!("`GL_", stringify!($gl_name), "`")]
            $variant,
        )*}

        impl Scalar {
            /// Every scalar.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            const fn row(self) -> Row {
                use Support::*;
                match self {$(
                    Self::$variant => Row {
                        gl_name: stringify!($gl_name),
                        gl_constant: $gl_constant,
                        encoding: Encoding::$encoding,
                        bits: &$bits,
                        support: $support,
                    },
                )*}
            }
        }

        $($(impl Component for $rust_type {
            const SCALAR: Scalar = Scalar::$variant;
        })?)*
    };
}

// A row has GL's name and number, the encoding, the bits of a component, the drivers that take it,
// and the Rust type if there is one. A packed scalar lists the bits of each component, lowest first.
scalars! {
    F32:     FLOAT                       0x1406, Float [32],               Everywhere, f32;
    F16:     HALF_FLOAT                  0x140B, Float [16],               Everywhere, f16;
    I32:     INT                         0x1404, Signed [32],              Everywhere, i32;
    U32:     UNSIGNED_INT                0x1405, Unsigned [32],            Everywhere, u32;
    I16:     SHORT                       0x1402, Signed [16],              Everywhere, i16;
    U16:     UNSIGNED_SHORT              0x1403, Unsigned [16],            Everywhere, u16;
    I8:      BYTE                        0x1400, Signed [8],               Everywhere, i8;
    U8:      UNSIGNED_BYTE               0x1401, Unsigned [8],             Everywhere, u8;
    PackedI: INT_2_10_10_10_REV          0x8D9F, Signed [10, 10, 10, 2],   Everywhere;
    PackedU: UNSIGNED_INT_2_10_10_10_REV 0x8368, Unsigned [10, 10, 10, 2], Everywhere;
}

impl Scalar {
    /// OpenGL's name for the scalar, without the `GL_`: `HALF_FLOAT`.
    pub const fn name(self) -> &'static str {
        self.row().gl_name
    }

    /// The size of one component in bytes. For a packed scalar it is the average, rounded down.
    pub const fn size(self) -> u32 {
        self.size_of(1)
    }

    /// Whether the scalar is a floating-point type.
    pub const fn is_float(self) -> bool {
        matches!(self.row().encoding, Encoding::Float)
    }

    /// Whether the scalar is a signed or an unsigned integer.
    pub const fn is_integer(self) -> bool {
        matches!(self.row().encoding, Encoding::Signed | Encoding::Unsigned)
    }

    /// Whether the scalar can be negative.
    pub const fn is_signed(self) -> bool {
        match self.row().encoding {
            Encoding::Signed | Encoding::FixedPoint => true,
            Encoding::Unsigned => false,
            Encoding::Float => self.row().bits[0] >= 16,
        }
    }

    /// Whether several components share 32 bits. A shader reads those only as floats.
    pub const fn is_packed(self) -> bool {
        self.row().bits.len() > 1
    }

    /// The size in bytes of this many components.
    pub(super) const fn size_of(self, components: u32) -> u32 {
        let bits = self.row().bits;
        if self.is_packed() { 4 * components / bits.len() as u32 } else { components * bits[0] / 8 }
    }

    /// The series' `ShaderDataTypeToOpenGLBaseType`.
    pub(crate) const fn gl(self) -> u32 {
        self.row().gl_constant
    }

    pub(crate) const fn support(self) -> Support {
        self.row().support
    }

    /// Converts stored components to the numbers that a shader gets for them, as the GPU does.
    pub fn decode(self, bytes: &[u8], normalized: bool) -> Vec<f64> {
        let Row { encoding, bits, .. } = self.row();
        let mut numbers = Vec::new();
        for chunk in bytes.chunks_exact(self.size_of(bits.len() as u32) as usize) {
            let mut word = chunk.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
            for &width in bits {
                numbers.push(encoding.decode(word, width, normalized));
                word = word.unbounded_shr(width);
            }
        }
        numbers
    }
}

impl Encoding {
    /// Decodes the lowest `width` bits of `word`.
    fn decode(self, word: u64, width: u32, normalized: bool) -> f64 {
        let unused = 64 - width;
        let largest = u64::MAX >> unused;
        let (unsigned, signed) = (word & largest, (word << unused).cast_signed() >> unused);
        match (self, width) {
            (Self::Signed, _) if normalized => (signed as f64 / (largest / 2) as f64).max(-1.0),
            (Self::Signed, _) => signed as f64,
            (Self::Unsigned, _) if normalized => unsigned as f64 / largest as f64,
            (Self::Unsigned, _) => unsigned as f64,
            (Self::FixedPoint, _) => signed as f64 / 65536.0,
            (Self::Float, 64) => f64::from_bits(unsigned),
            (Self::Float, 32) => f32::from_bits(unsigned as u32).into(),
            (Self::Float, 16) => f16::from_bits(unsigned as u16).into(),
            (Self::Float, _) => f16::from_bits((unsigned << (15 - width)) as u16).into(),
        }
    }
}

impl fmt::Display for Support {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Everywhere => write!(out, "any version"),
            Self::Desktop(major, minor) => write!(out, "OpenGL {major}.{minor}"),
            Self::DesktopOrEs(major, minor) => {
                write!(out, "OpenGL {major}.{minor} or OpenGL ES 3.0")
            }
        }
    }
}
