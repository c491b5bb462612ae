//! Fonts, and laying text out in them.

mod color;
mod file;
mod kerning;
mod layout;
mod outline;
mod paint;
#[cfg(feature = "shaping")]
mod shaping;

use std::path::Path;
use std::sync::LazyLock;

use color::GlyphPicture;
use file::FontFile;
use nalgebra_glm::Vec2;

use super::files::{self, MIB};
use super::{AssetError, Handle, Result};
use crate::spec::Color;

/// Which part of each line of text is at its origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Align {
    #[default]
    Left,
    Center,
    Right,
}

/// The font, size, colour and spacing of text. The text's origin is on the first line's baseline,
/// and further lines go down.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextStyle {
    /// The font, or `None` for the built-in one.
    pub font: Option<Handle<Font>>,
    /// The height from the font's ascender to its descender, in world units.
    pub size: f32,
    /// The colour of the text.
    pub color: Color,
    /// Which part of each line is at the origin. The default is the left end.
    pub align: Align,
    /// Extra space between characters, as a fraction of `size`. The font's kerning always applies.
    pub letter_spacing: f32,
    /// Extra space between lines, as a fraction of `size`.
    pub line_spacing: f32,
    /// The greatest width of a line, in world units. Lines break between words, or inside a word
    /// that is too wide by itself.
    pub wrap_width: Option<f32>,
}

impl TextStyle {
    /// Makes a style for white, left-aligned text in the built-in font.
    pub const fn new(size: f32) -> Self {
        let (color, align) = (Color::WHITE, Align::Left);
        Self {
            font: None,
            size,
            color,
            align,
            letter_spacing: 0.0,
            line_spacing: 0.0,
            wrap_width: None,
        }
    }

    /// Sets [`font`](Self#structfield.font).
    #[must_use]
    pub fn font(self, font: &Handle<Font>) -> Self {
        Self { font: Some(font.clone()), ..self }
    }

    /// Sets [`color`](Self#structfield.color).
    #[must_use]
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Sets [`align`](Self#structfield.align).
    #[must_use]
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Sets [`wrap_width`](Self#structfield.wrap_width).
    #[must_use]
    pub fn wrap(self, width: f32) -> Self {
        Self { wrap_width: Some(width), ..self }
    }

    fn typeface(&self) -> &Font {
        self.font.as_deref().unwrap_or(&BUILTIN)
    }
}

/// A TrueType or OpenType font, and perhaps others to fall back on.
///
/// With the `shaping` feature, text is shaped: Arabic joins and runs from the right, and Indic
/// scripts form their conjuncts.
pub struct Font(Vec<FontFile>);

debug_as!(Font, |font| { files: font.0.len() });

// A font's bytes never change, so no panic can leave it half changed.
impl std::panic::UnwindSafe for Font {}
impl std::panic::RefUnwindSafe for Font {}

/// A glyph of one of a font's files.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct GlyphId {
    file: usize,
    index: skrifa::GlyphId,
}

static BUILTIN: LazyLock<Font> = LazyLock::new(|| {
    Font(vec![FontFile::new(epaint_default_fonts::UBUNTU_LIGHT).expect("it is a whole font")])
});

impl Default for Font {
    /// The built-in font, Ubuntu Light.
    fn default() -> Self {
        Self(BUILTIN.0.clone())
    }
}

impl Font {
    /// Loads a `.ttf` or `.otf` file, or the first font of a collection. A variable font starts at
    /// weight 400.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let failed =
            |cause| AssetError::invalid(path, format!("it is not a TTF or OTF font: {cause}"));
        Ok(Self(vec![FontFile::new(files::read(path, 256 * MIB)?).map_err(failed)?]))
    }

    /// Returns a font that takes the characters which this one lacks from `other`.
    #[must_use]
    pub fn with_fallback(&self, other: &Self) -> Self {
        Self([&self.0[..], &other.0].concat())
    }

    /// Returns this font and its fallbacks at another weight: 400 is regular, and 700 is bold. Only
    /// a variable font has more than one weight.
    #[must_use]
    pub fn with_weight(&self, weight: f32) -> Self {
        Self(self.0.iter().map(|file| file.with_weight(weight)).collect())
    }

    /// A glyph's outline as quadratic curves, in units of a style's `size`.
    pub(crate) fn outline(&self, glyph: GlyphId) -> Vec<[Vec2; 3]> {
        let curves = outline::curves(&self.0[glyph.file], glyph.index);
        curves.into_iter().map(|curve| curve.map(|point| point * self.scale(glyph.file))).collect()
    }

    /// The glyphs that are drawn over each other to make a glyph, from the bottom up. Most glyphs
    /// are their own only layer. A layer with no colour takes the text's.
    pub(crate) fn layers(&self, glyph: GlyphId) -> Vec<(GlyphId, Option<Color>)> {
        let layers =
            color::layers(&self.0[glyph.file], glyph.index).unwrap_or(vec![(glyph.index, None)]);
        layers.into_iter().map(|(index, color)| (GlyphId { index, ..glyph }, color)).collect()
    }

    /// The image of a glyph that is not drawn from outlines, such as an emoji. Its corners are in
    /// units of a style's `size`.
    pub(crate) fn picture(&self, glyph: GlyphId) -> Option<GlyphPicture> {
        let file = &self.0[glyph.file];
        let picture =
            paint::picture(file, glyph.index).or_else(|| color::bitmap(file, glyph.index))?;
        Some(GlyphPicture {
            corners: picture.corners.map(|corner| corner * self.scale(glyph.file)),
            ..picture
        })
    }

    /// The factor from a file's font units to ours, in which the first file measures 1 from
    /// ascender to descender. A fallback gets the same em size.
    fn scale(&self, file: usize) -> f32 {
        let (first, metrics_of_file) = (&self.0[0].metrics, &self.0[file].metrics);
        let height = (first.ascent - first.descent).max(1.0);
        f32::from(first.units_per_em) / f32::from(metrics_of_file.units_per_em) / height
    }
}
