//! Colours in sRGB, as people pick them, and their conversion to linear light.

use wide::f32x4;

/// A colour in sRGB, each channel from 0 to 1, with straight (not premultiplied) alpha.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "the fields are the four channels")]
pub struct Color {
    pub r: f32,
    pub g: f32,
    pub b: f32,
    pub a: f32,
}

#[expect(missing_docs, reason = "the names say it")]
impl Color {
    pub const TRANSPARENT: Self = Self::rgba(0.0, 0.0, 0.0, 0.0);
    pub const BLACK: Self = Self::rgb(0.0, 0.0, 0.0);
    pub const WHITE: Self = Self::rgb(1.0, 1.0, 1.0);
    pub const RED: Self = Self::rgb(1.0, 0.0, 0.0);
    pub const GREEN: Self = Self::rgb(0.0, 1.0, 0.0);
    pub const BLUE: Self = Self::rgb(0.0, 0.0, 1.0);
    pub const NAVY: Self = Self::rgb(0.0, 0.0, 0.2);
}

impl Color {
    /// Creates an opaque colour.
    pub const fn rgb(r: f32, g: f32, b: f32) -> Self {
        Self { r, g, b, a: 1.0 }
    }

    /// Creates a colour with an alpha, where 0 is transparent and 1 is opaque.
    pub const fn rgba(r: f32, g: f32, b: f32, a: f32) -> Self {
        Self { r, g, b, a }
    }

    /// Creates an opaque colour from its hex code, as on the web: `0xff8800`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::from_rgba8([r, g, b, 255])
    }

    /// Creates a colour from one byte for each channel.
    pub const fn from_rgba8([r, g, b, a]: [u8; 4]) -> Self {
        Self::rgba(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0, a as f32 / 255.0)
    }

    /// Creates a colour from linear light, by encoding it to sRGB.
    pub fn from_linear([r, g, b, a]: [f32; 4]) -> Self {
        let encode =
            |c: f32| if c <= 0.003_130_8 { c * 12.92 } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 };
        Self::rgba(encode(r), encode(g), encode(b), a)
    }

    /// Creates an opaque colour from hue, saturation and value, each from 0 to 1. Hue 0 is red.
    pub fn hsv(hue: f32, saturation: f32, value: f32) -> Self {
        let channel = |turns: f32| {
            let strength = ((hue + turns).rem_euclid(1.0) * 6.0 - 3.0).abs() - 1.0;
            value * (1.0 - saturation * (1.0 - strength.clamp(0.0, 1.0)))
        };
        Self::rgb(channel(0.0), channel(2.0 / 3.0), channel(1.0 / 3.0))
    }

    /// Returns this colour with another alpha.
    #[must_use]
    pub const fn with_alpha(self, a: f32) -> Self {
        Self { a, ..self }
    }

    /// The red, green, blue and alpha channels, still in sRGB.
    #[inline]
    pub const fn to_array(self) -> [f32; 4] {
        [self.r, self.g, self.b, self.a]
    }

    /// The channels rounded to one byte each.
    #[inline]
    pub fn to_rgba8(self) -> [u8; 4] {
        // Every sprite does this, so all four go at once. A float of 2^23 has no bits left for a
        // fraction, so adding it rounds and leaves the integer in the low byte.
        let clamped = f32x4::from(self.to_array()).max(f32x4::ZERO).fast_min(f32x4::ONE);
        let rounded = clamped * f32x4::splat(255.0) + f32x4::splat(8_388_608.0);
        rounded.to_array().map(|channel| channel.to_bits() as u8)
    }

    /// The channels decoded to linear light, which is what lighting and blending need.
    pub fn to_linear(self) -> [f32; 4] {
        let decode =
            |c: f32| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) };
        [decode(self.r), decode(self.g), decode(self.b), self.a]
    }
}

impl From<[f32; 4]> for Color {
    fn from([r, g, b, a]: [f32; 4]) -> Self {
        Self { r, g, b, a }
    }
}
