//! The only table of compressed formats, which store texels in blocks of a fixed size.

use super::TextureFormat;

struct Row {
    variant: &'static str,
    name: &'static str,
    gl: u32,
    vulkan: u32,
    block_size: [u32; 2],
    bytes_per_block: usize,
    decoded: TextureFormat,
}

macro_rules! compressed_formats {
    ($(
        $variant:ident: $name:ident $gl:literal, $vulkan:literal,
        $width:literal x $height:literal, $bytes:literal, $decoded:ident;
    )*) => {
        /// A block-compressed format, which stays compressed in video memory. It cannot be drawn
        /// to.
        ///
        /// To add one, add its row to the table in `spec/compressed_format.rs`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum CompressedFormat {$(
            #[doc = concat!("`GL_COMPRESSED_", stringify!($name), "`")]
            $variant,
        )*}

        impl CompressedFormat {
            /// Every format.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            const ROWS: &[Row] = &[$(Row {
                variant: stringify!($variant),
                name: concat!("COMPRESSED_", stringify!($name)),
                gl: $gl,
                vulkan: $vulkan,
                block_size: [$width, $height],
                bytes_per_block: $bytes,
                decoded: TextureFormat::$decoded,
            }),*];
        }
    };
}

// A row has GL's name and number, Vulkan's number (which KTX2 files use, or 0 for none), the texels
// and the bytes of a block, and the uncompressed format that it decodes to.
compressed_formats! {
    Bc1Rgb:        RGB_S3TC_DXT1_EXT              0x83F0, 131, 4 x 4,    8, Rgba8;
    Bc1RgbSrgb:    SRGB_S3TC_DXT1_EXT             0x8C4C, 132, 4 x 4,    8, Srgb8Alpha8;
    Bc1Rgba:       RGBA_S3TC_DXT1_EXT             0x83F1, 133, 4 x 4,    8, Rgba8;
    Bc1RgbaSrgb:   SRGB_ALPHA_S3TC_DXT1_EXT       0x8C4D, 134, 4 x 4,    8, Srgb8Alpha8;
    Bc2:           RGBA_S3TC_DXT3_EXT             0x83F2, 135, 4 x 4,   16, Rgba8;
    Bc2Srgb:       SRGB_ALPHA_S3TC_DXT3_EXT       0x8C4E, 136, 4 x 4,   16, Srgb8Alpha8;
    Bc3:           RGBA_S3TC_DXT5_EXT             0x83F3, 137, 4 x 4,   16, Rgba8;
    Bc3Srgb:       SRGB_ALPHA_S3TC_DXT5_EXT       0x8C4F, 138, 4 x 4,   16, Srgb8Alpha8;
    Bc4:           RED_RGTC1                      0x8DBB, 139, 4 x 4,    8, R8;
    Bc4Snorm:      SIGNED_RED_RGTC1               0x8DBC, 140, 4 x 4,    8, R8Snorm;
    Bc5:           RG_RGTC2                       0x8DBD, 141, 4 x 4,   16, Rg8;
    Bc5Snorm:      SIGNED_RG_RGTC2                0x8DBE, 142, 4 x 4,   16, Rg8Snorm;
    Bc6h:          RGB_BPTC_UNSIGNED_FLOAT        0x8E8F, 143, 4 x 4,   16, Rgba16F;
    Bc6hSigned:    RGB_BPTC_SIGNED_FLOAT          0x8E8E, 144, 4 x 4,   16, Rgba16F;
    Bc7:           RGBA_BPTC_UNORM                0x8E8C, 145, 4 x 4,   16, Rgba8;
    Bc7Srgb:       SRGB_ALPHA_BPTC_UNORM          0x8E8D, 146, 4 x 4,   16, Srgb8Alpha8;
    Etc2Rgb:       RGB8_ETC2                      0x9274, 147, 4 x 4,    8, Rgba8;
    Etc2RgbSrgb:   SRGB8_ETC2                     0x9275, 148, 4 x 4,    8, Srgb8Alpha8;
    Etc2RgbA1:     RGB8_PUNCHTHROUGH_ALPHA1_ETC2  0x9276, 149, 4 x 4,    8, Rgba8;
    Etc2RgbA1Srgb: SRGB8_PUNCHTHROUGH_ALPHA1_ETC2 0x9277, 150, 4 x 4,    8, Srgb8Alpha8;
    Etc2Rgba:      RGBA8_ETC2_EAC                 0x9278, 151, 4 x 4,   16, Rgba8;
    Etc2RgbaSrgb:  SRGB8_ALPHA8_ETC2_EAC          0x9279, 152, 4 x 4,   16, Srgb8Alpha8;
    EacR11:        R11_EAC                        0x9270, 153, 4 x 4,    8, R8;
    EacR11Snorm:   SIGNED_R11_EAC                 0x9271, 154, 4 x 4,    8, R8Snorm;
    EacRg11:       RG11_EAC                       0x9272, 155, 4 x 4,   16, Rg8;
    EacRg11Snorm:  SIGNED_RG11_EAC                0x9273, 156, 4 x 4,   16, Rg8Snorm;
    Astc4x4:       RGBA_ASTC_4x4_KHR              0x93B0, 157, 4 x 4,   16, Rgba8;
    Astc4x4Srgb:   SRGB8_ALPHA8_ASTC_4x4_KHR      0x93D0, 158, 4 x 4,   16, Srgb8Alpha8;
    Astc5x4:       RGBA_ASTC_5x4_KHR              0x93B1, 159, 5 x 4,   16, Rgba8;
    Astc5x4Srgb:   SRGB8_ALPHA8_ASTC_5x4_KHR      0x93D1, 160, 5 x 4,   16, Srgb8Alpha8;
    Astc5x5:       RGBA_ASTC_5x5_KHR              0x93B2, 161, 5 x 5,   16, Rgba8;
    Astc5x5Srgb:   SRGB8_ALPHA8_ASTC_5x5_KHR      0x93D2, 162, 5 x 5,   16, Srgb8Alpha8;
    Astc6x5:       RGBA_ASTC_6x5_KHR              0x93B3, 163, 6 x 5,   16, Rgba8;
    Astc6x5Srgb:   SRGB8_ALPHA8_ASTC_6x5_KHR      0x93D3, 164, 6 x 5,   16, Srgb8Alpha8;
    Astc6x6:       RGBA_ASTC_6x6_KHR              0x93B4, 165, 6 x 6,   16, Rgba8;
    Astc6x6Srgb:   SRGB8_ALPHA8_ASTC_6x6_KHR      0x93D4, 166, 6 x 6,   16, Srgb8Alpha8;
    Astc8x5:       RGBA_ASTC_8x5_KHR              0x93B5, 167, 8 x 5,   16, Rgba8;
    Astc8x5Srgb:   SRGB8_ALPHA8_ASTC_8x5_KHR      0x93D5, 168, 8 x 5,   16, Srgb8Alpha8;
    Astc8x6:       RGBA_ASTC_8x6_KHR              0x93B6, 169, 8 x 6,   16, Rgba8;
    Astc8x6Srgb:   SRGB8_ALPHA8_ASTC_8x6_KHR      0x93D6, 170, 8 x 6,   16, Srgb8Alpha8;
    Astc8x8:       RGBA_ASTC_8x8_KHR              0x93B7, 171, 8 x 8,   16, Rgba8;
    Astc8x8Srgb:   SRGB8_ALPHA8_ASTC_8x8_KHR      0x93D7, 172, 8 x 8,   16, Srgb8Alpha8;
    Astc10x5:      RGBA_ASTC_10x5_KHR             0x93B8, 173, 10 x 5,  16, Rgba8;
    Astc10x5Srgb:  SRGB8_ALPHA8_ASTC_10x5_KHR     0x93D8, 174, 10 x 5,  16, Srgb8Alpha8;
    Astc10x6:      RGBA_ASTC_10x6_KHR             0x93B9, 175, 10 x 6,  16, Rgba8;
    Astc10x6Srgb:  SRGB8_ALPHA8_ASTC_10x6_KHR     0x93D9, 176, 10 x 6,  16, Srgb8Alpha8;
    Astc10x8:      RGBA_ASTC_10x8_KHR             0x93BA, 177, 10 x 8,  16, Rgba8;
    Astc10x8Srgb:  SRGB8_ALPHA8_ASTC_10x8_KHR     0x93DA, 178, 10 x 8,  16, Srgb8Alpha8;
    Astc10x10:     RGBA_ASTC_10x10_KHR            0x93BB, 179, 10 x 10, 16, Rgba8;
    Astc10x10Srgb: SRGB8_ALPHA8_ASTC_10x10_KHR    0x93DB, 180, 10 x 10, 16, Srgb8Alpha8;
    Astc12x10:     RGBA_ASTC_12x10_KHR            0x93BC, 181, 12 x 10, 16, Rgba8;
    Astc12x10Srgb: SRGB8_ALPHA8_ASTC_12x10_KHR    0x93DC, 182, 12 x 10, 16, Srgb8Alpha8;
    Astc12x12:     RGBA_ASTC_12x12_KHR            0x93BD, 183, 12 x 12, 16, Rgba8;
    Astc12x12Srgb: SRGB8_ALPHA8_ASTC_12x12_KHR    0x93DD, 184, 12 x 12, 16, Srgb8Alpha8;
}

impl CompressedFormat {
    fn row(self) -> &'static Row {
        &Self::ROWS[self as usize]
    }

    /// OpenGL's name for the format, without the `GL_`: `COMPRESSED_RGBA_BPTC_UNORM`.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// The width and height of a block, in texels.
    pub fn block_size(self) -> [u32; 2] {
        self.row().block_size
    }

    /// The size of one block in bytes.
    pub fn bytes_per_block(self) -> usize {
        self.row().bytes_per_block
    }

    /// The size in bytes of a picture of this many texels. Blocks that hang over its edge are
    /// stored whole.
    pub fn bytes_for(self, [width, height]: [u32; 2]) -> u64 {
        let [across, down] = self.block_size();
        let blocks = u64::from(width.div_ceil(across)) * u64::from(height.div_ceil(down));
        blocks.saturating_mul(self.bytes_per_block() as u64)
    }

    /// The uncompressed format that this one is decoded to, and read back in.
    pub fn decoded(self) -> TextureFormat {
        self.row().decoded
    }

    /// The format's `VkFormat` number, by which a KTX2 file names it.
    pub fn vulkan_format(self) -> Option<u32> {
        Some(self.row().vulkan).filter(|&number| number != 0)
    }

    /// The sRGB or the linear twin of this format, as `srgb` says, if it has one.
    pub fn with_srgb(self, srgb: bool) -> Option<Self> {
        let family = |format: Self| format.row().variant.trim_end_matches("Srgb");
        Self::ALL.iter().copied().find(|&other| {
            family(other) == family(self) && other.row().variant.ends_with("Srgb") == srgb
        })
    }

    pub(crate) fn gl(self) -> u32 {
        self.row().gl
    }
}
