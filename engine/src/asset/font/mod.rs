//! Fonts, and laying text out in them.

mod kerning;
mod outline;

use std::borrow::Cow;
use std::path::Path;

use nalgebra_glm::{Vec2, vec2};
use ttf_parser::Face;
pub(crate) use ttf_parser::GlyphId;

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
}

impl TextStyle {
    /// White text in the built-in font.
    pub const fn new(size: f32) -> Self {
        let (color, align) = (Color::WHITE, Align::Left);
        Self { font: None, size, color, align, letter_spacing: 0.0, line_spacing: 0.0 }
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

    /// The width of the longest line of `text`, and the height of all its lines.
    pub fn measure(&self, text: &str) -> Vec2 {
        let face = self.typeface().face();
        let widths = text.split('\n').map(|line| self.set_line(&face, line, |_, _| ()));
        let (lines, width) =
            widths.fold((0.0, 0.0), |(lines, most), width| (lines + 1.0, width.max(most)));
        vec2(width, 1.0 + (lines - 1.0) * self.line_height(&face)) * self.size
    }

    fn typeface(&self) -> &Font {
        self.font.as_deref().unwrap_or(&BUILTIN)
    }

    /// Gives each glyph of `text` and its origin, in units of `size`.
    pub(crate) fn layout(&self, text: &str, mut place: impl FnMut(GlyphId, Vec2)) {
        let face = self.typeface().face();
        for (row, line) in text.split('\n').enumerate() {
            let start = match self.align {
                Align::Left => 0.0,
                Align::Center => -0.5 * self.set_line(&face, line, |_, _| ()),
                Align::Right => -self.set_line(&face, line, |_, _| ()),
            };
            let y = -(row as f32) * self.line_height(&face);
            self.set_line(&face, line, |glyph, x| place(glyph, vec2(start + x, y)));
        }
    }

    /// Gives each glyph of one line and its x, and returns the line's width.
    fn set_line(&self, face: &Face, line: &str, mut place: impl FnMut(GlyphId, f32)) -> f32 {
        let (mut x, mut previous) = (0.0, None);
        for character in line.chars().filter(|character| *character != '\r') {
            let (character, times) = if character == '\t' { (' ', 4.0) } else { (character, 1.0) };
            // Glyph 0 is the font's sign for a character that it lacks.
            let glyph = face.glyph_index(character).unwrap_or_default();
            if let Some(previous) = previous.replace(glyph) {
                x += f32::from(kerning::between(face, previous, glyph)) * scale(face)
                    + self.letter_spacing;
            }
            place(glyph, x);
            x += times * f32::from(face.glyph_hor_advance(glyph).unwrap_or(0)) * scale(face);
        }
        x
    }

    fn line_height(&self, face: &Face) -> f32 {
        1.0 + f32::from(face.line_gap()) * scale(face) + self.line_spacing
    }
}

/// A TrueType or OpenType font.
pub struct Font(Cow<'static, [u8]>);

static BUILTIN: Font = Font(Cow::Borrowed(epaint_default_fonts::UBUNTU_LIGHT));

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
            Ok(_) => Ok(Self(bytes.into())),
            Err(cause) => {
                Err(AssetError::invalid(path, format!("it is not a TTF or OTF font: {cause}")))
            }
        }
    }

    /// A glyph's outline as quadratic curves, in units of a style's `size`.
    pub(crate) fn outline(&self, glyph: GlyphId) -> Vec<[Vec2; 3]> {
        let face = self.face();
        outline::curves(&face, glyph)
            .into_iter()
            .map(|curve| curve.map(|p| p * scale(&face)))
            .collect()
    }

    /// Parsing only finds where the tables are, so it is cheap enough to do for each text.
    fn face(&self) -> Face<'_> {
        Face::parse(&self.0, 0).expect("the font was parsed when it was loaded")
    }
}

/// From the font's own units to ours, in which ascender to descender is 1.
fn scale(face: &Face) -> f32 {
    1.0 / (f32::from(face.ascender()) - f32::from(face.descender())).max(1.0)
}
