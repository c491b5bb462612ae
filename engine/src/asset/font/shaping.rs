//! Text shaping: laying out a line in which a letter's glyph depends on its neighbours, or which
//! runs from right to left.
//!
//! The line is cut into runs of one direction, one script and one font file. HarfRust shapes each.

use std::ops::Range;

use harfrust::{Direction, ShaperInstance, UnicodeBuffer};
use nalgebra_glm::{Vec2, vec2};
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_script::{Script, UnicodeScript};

use super::GlyphId;
use super::layout::{Line, Typesetter};

/// Whether text needs shaping. In the simple scripts each character is one glyph, and can be laid
/// out without allocating.
pub(super) fn is_needed(text: &str) -> bool {
    use Script::{Common, Cyrillic, Greek, Han, Hiragana, Katakana, Latin};
    let is_simple =
        |script| matches!(script, Common | Latin | Greek | Cyrillic | Han | Hiragana | Katakana);
    // Two regional indicators make a flag, and a skin tone joins the emoji before it.
    let joins =
        |character| matches!(character, '\u{1f1e6}'..='\u{1f1ff}' | '\u{1f3fb}'..='\u{1f3ff}');
    !text.is_ascii()
        && text.chars().any(|character| joins(character) || !is_simple(character.script()))
}

/// A range of a line that has one script and one font file.
struct Run {
    range: Range<usize>,
    file: usize,
    script: Option<Script>,
}

impl Typesetter<'_> {
    /// Calls `place` with each glyph of a line and its position, and returns the line's width.
    pub(super) fn shape(&self, line: Line, place: &mut dyn FnMut(GlyphId, Vec2)) -> f32 {
        let text = line.text.replace('\r', "").replace('\t', "    ");
        let is_rtl =
            unicode_bidi::get_base_direction(line.paragraph) == unicode_bidi::Direction::Rtl;
        let bidi =
            ParagraphBidiInfo::new(&text, Some(if is_rtl { Level::rtl() } else { Level::ltr() }));
        let (levels, from_left_to_right) = bidi.visual_runs(0..text.len());

        let mut x = 0.0;
        for range in from_left_to_right {
            let is_rtl = levels[range.start].is_rtl();
            let mut runs = self.runs(&text[range.clone()]);
            if is_rtl {
                runs.reverse();
            }
            for run in runs {
                x = self.shape_run(&text[range.clone()][run.range], run.file, is_rtl, x, place);
            }
        }
        x
    }

    fn runs(&self, text: &str) -> Vec<Run> {
        let mut runs: Vec<Run> = Vec::new();
        for (start, character) in text.char_indices() {
            let (end, script) = (start + character.len_utf8(), character.script());
            // Spaces and punctuation go with any script, and marks stay with their letter.
            let definite_script =
                Some(script).filter(|script| !matches!(script, Script::Common | Script::Inherited));
            let file = self.file_for(&text[start..]).filter(|_| script != Script::Inherited);
            match runs.last_mut() {
                Some(run)
                    if file.is_none_or(|file| file == run.file)
                        && (definite_script.is_none()
                            || run.script.is_none()
                            || definite_script == run.script) =>
                {
                    run.range.end = end;
                    run.script = run.script.or(definite_script);
                }
                _ => runs.push(Run {
                    range: start..end,
                    file: file.unwrap_or(0),
                    script: definite_script,
                }),
            }
        }
        runs
    }

    /// Shapes one run that starts at `x`, and returns the x at which the next run starts.
    fn shape_run(
        &self,
        text: &str,
        file: usize,
        is_rtl: bool,
        mut x: f32,
        place: &mut dyn FnMut(GlyphId, Vec2),
    ) -> f32 {
        let font_file = &self.font.0[file];
        let font = font_file.font();
        let instance =
            ShaperInstance::from_coords(&font, font_file.location.coords().iter().copied());
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_direction(if is_rtl { Direction::RightToLeft } else { Direction::LeftToRight });
        buffer.guess_segment_properties();
        let buffer =
            font_file.shaper.shaper(&font).instance(Some(&instance)).build().shape(buffer, &[]);

        let scale = self.font.scale(file);
        let mut last_cluster = None;
        for (glyph, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            if last_cluster.replace(glyph.cluster) != Some(glyph.cluster) && x > 0.0 {
                x += self.style.letter_spacing;
            }
            let offset = vec2(position.x_offset as f32, position.y_offset as f32) * scale;
            let index = skrifa::GlyphId::new(glyph.glyph_id);
            place(GlyphId { file, index }, vec2(x, 0.0) + offset);
            x += position.x_advance as f32 * scale;
        }
        x
    }
}
