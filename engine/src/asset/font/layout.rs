//! Text layout: breaks text into lines, and gives each glyph its position.

use nalgebra_glm::{Vec2, vec2};
use unicode_segmentation::UnicodeSegmentation;

use super::file::Face;
use super::{Align, Font, GlyphId, TextStyle};

const TEXT_SELECTOR: char = '\u{fe0e}';
const EMOJI_SELECTOR: char = '\u{fe0f}';

/// One line of text, without its line break.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub text: &'a str,
    /// The paragraph that the line is part of, which decides its direction.
    #[cfg_attr(not(feature = "shaping"), expect(dead_code))]
    pub paragraph: &'a str,
}

/// Lays out lines of text in one style.
pub(super) struct Typesetter<'a> {
    pub style: &'a TextStyle,
    pub font: &'a Font,
    /// The tables of the font's first file, which has most glyphs.
    first: Face<'a>,
}

impl TextStyle {
    /// The width of the longest line of `text`, and the height of all its lines.
    pub fn measure(&self, text: &str) -> Vec2 {
        let (typesetter, mut lines, mut width) = (self.typesetter(), 0.0, 0.0_f32);
        typesetter.for_each_line(text, |line| {
            lines += 1.0;
            width = width.max(typesetter.width(line));
        });
        vec2(width, 1.0 + (lines - 1.0) * typesetter.line_height()) * self.size
    }

    /// Calls `place` with each glyph of `text` and its origin, in units of `size`.
    pub(crate) fn layout(&self, text: &str, mut place: impl FnMut(GlyphId, Vec2)) {
        let (typesetter, mut row) = (self.typesetter(), 0.0);
        typesetter.for_each_line(text, |line| {
            let x = match self.align {
                Align::Left => 0.0,
                Align::Center => -0.5 * typesetter.width(line),
                Align::Right => -typesetter.width(line),
            };
            let start = vec2(x, -row * typesetter.line_height());
            typesetter.set(line, &mut |glyph, at| place(glyph, start + at));
            row += 1.0;
        });
    }

    fn typesetter(&self) -> Typesetter<'_> {
        let font = self.typeface();
        Typesetter { style: self, font, first: font.0[0].face() }
    }
}

impl Typesetter<'_> {
    /// Breaks text into lines at each newline and at the wrap width, and visits each line.
    fn for_each_line(&self, text: &str, mut visit: impl FnMut(Line)) {
        for paragraph in text.split('\n') {
            let line = |text| Line { text, paragraph };
            let Some(max_width) = self.style.wrap_width.map(|width| width / self.style.size) else {
                visit(line(paragraph));
                continue;
            };
            let (mut line_start, mut word_start, mut x) = (0, 0, 0.0);
            for (word_end, _) in unicode_linebreak::linebreaks(paragraph) {
                let mut word = &paragraph[word_start..word_end];
                let overflows = x + self.width(line(word.trim_end())) > max_width;
                if overflows && word_start > line_start {
                    visit(line(paragraph[line_start..word_start].trim_end()));
                    (line_start, x) = (word_start, 0.0);
                }
                while overflows && let Some(cut) = self.cut(line(word.trim_end()), max_width) {
                    visit(line(&word[..cut]));
                    (word, line_start) = (&word[cut..], line_start + cut);
                }
                x += self.width(line(word)) + self.style.letter_spacing;
                word_start = word_end;
            }
            visit(line(&paragraph[line_start..]));
        }
    }

    /// The byte offset at which to break a word that is wider than a line, as a whole sentence of
    /// Thai can be. A line keeps at least one character, with its combining marks.
    fn cut(&self, word: Line, max_width: f32) -> Option<usize> {
        let width_of = |text| self.width(Line { text, ..word });
        let (mut x, mut best) = (0.0, None);
        for (start, character) in word.text.grapheme_indices(true) {
            if start > 0 && !separates_vowel(word.text, start) {
                best = Some(start);
            }
            x += width_of(character);
            // The sum leaves out kerning and joining, so near the end the real width decides.
            if start > 0 && x > 0.8 * max_width {
                x = width_of(&word.text[..start + character.len()]);
                if x > max_width {
                    return best.or(Some(start));
                }
            }
            x += self.style.letter_spacing;
        }
        None
    }

    fn width(&self, line: Line) -> f32 {
        self.set(line, &mut |_, _| ())
    }

    /// Calls `place` with each glyph of one line and its position, and returns the line's width.
    fn set(&self, line: Line, place: &mut dyn FnMut(GlyphId, Vec2)) -> f32 {
        #[cfg(feature = "shaping")]
        if super::shaping::is_needed(line.text) {
            return self.shape(line, place);
        }
        let (mut x, mut previous) = (0.0, None::<GlyphId>);
        for (at, character) in
            line.text.char_indices().filter(|(_, character)| !is_invisible(*character))
        {
            let file = self.file_for(&line.text[at..]).unwrap_or(0);
            let (character, times) = if character == '\t' { (' ', 4.0) } else { (character, 1.0) };
            let fallback = (file > 0).then(|| self.font.0[file].face());
            let face = fallback.as_ref().unwrap_or(&self.first);
            // Glyph 0 is the font's sign for a character that it lacks.
            let glyph = GlyphId { file, index: face.characters.map(character).unwrap_or_default() };
            let scale = self.font.scale(file);
            if let Some(previous) = previous.replace(glyph) {
                if previous.file == file {
                    x += self.font.0[file].kerning.between(&face.font, previous.index, glyph.index)
                        as f32
                        * scale;
                }
                x += self.style.letter_spacing;
            }
            place(glyph, vec2(x, 0.0));
            x += times * face.glyphs.advance_width(glyph.index).unwrap_or(0.0) * scale;
        }
        x
    }

    /// The index of the first of the font's files that has the first character of `text`. For an
    /// emoji, files with colour glyphs come first, since a text font may have a plain symbol for
    /// it.
    pub fn file_for(&self, text: &str) -> Option<usize> {
        let (files, mut characters) = (&self.font.0, text.chars());
        let character = characters.next()?;
        let is_emoji = match characters.next() {
            Some(EMOJI_SELECTOR) => true,
            Some(TEXT_SELECTOR) => false,
            _ => ('\u{1f1e6}'..='\u{1faff}').contains(&character),
        };
        if is_emoji
            && let Some(file) =
                files.iter().position(|file| file.has_colors() && file.has(character))
        {
            return Some(file);
        }
        if character == '\t' || self.first.characters.map(character).is_some() {
            return Some(0);
        }
        (1..files.len()).find(|&file| files[file].has(character))
    }

    fn line_height(&self) -> f32 {
        1.0 + self.font.0[0].metrics.leading * self.font.scale(0) + self.style.line_spacing
    }
}

/// Whether a break at `cut` would separate a vowel from its consonant. Thai and Lao write some
/// vowels before the consonant and some after it, as letters of their own.
fn separates_vowel(text: &str, cut: usize) -> bool {
    text[..cut].ends_with(['เ', 'แ', 'โ', 'ใ', 'ไ', 'ເ', 'ແ', 'ໂ', 'ໃ', 'ໄ'])
        || text[cut..].starts_with(['ะ', 'า', 'ๅ', 'ๆ', 'ະ', 'າ', 'ໆ'])
}

/// Whether a character draws nothing: a carriage return, a soft hyphen, a zero-width mark or a
/// variation selector.
fn is_invisible(character: char) -> bool {
    matches!(character, '\r' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{fe00}'..='\u{fe0f}')
}
