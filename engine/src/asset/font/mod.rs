//! Fonts, and laying text out in them.

mod kerning;
mod layout;
mod outline;
#[cfg(feature = "shaping")]
mod shaping;

use std::path::Path;
use std::sync::{Arc, LazyLock};

use nalgebra_glm::Vec2;
use ttf_parser::Face;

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

/// How text is set. Its origin is on the first line's baseline, and further lines go down.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextStyle {
    /// `None` is the built-in font.
    pub font: Option<Handle<Font>>,
    /// From the font's ascender to its descender, in world units.
    pub size: f32,
    /// The colour of the ink.
    pub color: Color,
    /// Left unless set.
    pub align: Align,
    /// Extra room between characters, as a fraction of `size`. The font's kerning always applies.
    pub letter_spacing: f32,
    /// Extra room between lines, as a fraction of `size`.
    pub line_spacing: f32,
    /// Lines are broken between words to be no wider than this, in world units.
    pub wrap_width: Option<f32>,
}

impl TextStyle {
    /// White text in the built-in font.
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

debug_as!(Font, |it| { files: it.0.len() });

// Its bytes never change, so no panic can leave it half changed.
impl std::panic::UnwindSafe for Font {}
impl std::panic::RefUnwindSafe for Font {}

/// A glyph of one of a font's files.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct GlyphId {
    file: usize,
    index: ttf_parser::GlyphId,
}

#[derive(Clone)]
struct FontFile {
    bytes: Arc<dyn AsRef<[u8]> + Send + Sync>,
    #[cfg(feature = "shaping")]
    shaper: Option<Arc<harfrust::ShaperData>>,
}

impl FontFile {
    fn new(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        let bytes: Arc<dyn AsRef<[u8]> + Send + Sync> = Arc::new(bytes);
        Self {
            #[cfg(feature = "shaping")]
            shaper: harfrust::FontRef::from_index((*bytes).as_ref(), 0)
                .ok()
                .map(|font| Arc::new(harfrust::ShaperData::new(&font))),
            bytes,
        }
    }

    /// Parsing only finds where the tables are, so it is cheap enough to do for each text.
    fn face(&self) -> Face<'_> {
        Face::parse((*self.bytes).as_ref(), 0).expect("the font was parsed when it was loaded")
    }
}

static BUILTIN: LazyLock<Font> =
    LazyLock::new(|| Font(vec![FontFile::new(epaint_default_fonts::UBUNTU_LIGHT)]));

impl Default for Font {
    /// The built-in font, Ubuntu Light.
    fn default() -> Self {
        Self(BUILTIN.0.clone())
    }
}

impl Font {
    /// Loads a `.ttf` or `.otf` file, or the first font of a collection.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = files::read(path, 256 * MIB)?;
        match Face::parse(&bytes, 0) {
            Ok(_) => Ok(Self(vec![FontFile::new(bytes)])),
            Err(cause) => {
                Err(AssetError::invalid(path, format!("it is not a TTF or OTF font: {cause}")))
            }
        }
    }

    /// The same font, which takes the characters that it lacks from `other`.
    #[must_use]
    pub fn with_fallback(&self, other: &Self) -> Self {
        Self([&self.0[..], &other.0].concat())
    }

    /// A glyph's outline as quadratic curves, in units of a style's `size`.
    pub(crate) fn outline(&self, glyph: GlyphId) -> Vec<[Vec2; 3]> {
        let face = self.0[glyph.file].face();
        let scale = scale(&self.0[0].face(), &face);
        let curves = outline::curves(&face, glyph.index);
        curves.into_iter().map(|curve| curve.map(|point| point * scale)).collect()
    }
}

/// From a face's own units to ours, in which the first face is 1 from ascender to descender. A
/// fallback gets the same em.
fn scale(first: &Face, face: &Face) -> f32 {
    let height = (f32::from(first.ascender()) - f32::from(first.descender())).max(1.0);
    f32::from(first.units_per_em()) / f32::from(face.units_per_em()) / height
}
