//! Glyph outlines, reduced to the one kind of curve that `text.glsl` can fill.

use nalgebra_glm::{Vec2, vec2};
use skrifa::instance::Size;
use skrifa::outline::OutlinePen;
use skrifa::{GlyphId, MetadataProvider};

use super::file::FontFile;

/// A glyph's outline as quadratic Bézier curves, in font units. Each curve is its start, its
/// control point and its end.
pub(super) fn curves(file: &FontFile, glyph: GlyphId) -> Vec<[Vec2; 3]> {
    let mut pen = Pen::default();
    let outline = file.font().outline_glyphs().get(glyph);
    if outline
        .is_some_and(|outline| outline.draw((Size::unscaled(), &file.location), &mut pen).is_err())
    {
        pen.curves.clear();
    }
    if pen.curves.is_empty() && glyph == GlyphId::NOTDEF {
        // This font has no sign for a missing character, so it gets a plain box.
        let em = f32::from(file.metrics.units_per_em);
        pen.rectangle(vec2(0.05, 0.0) * em, vec2(0.45, 0.7) * em);
        pen.rectangle(vec2(0.4, 0.05) * em, vec2(0.1, 0.65) * em);
    }
    pen.curves
}

/// Collects the segments of an outline as quadratic curves.
#[derive(Default)]
struct Pen {
    curves: Vec<[Vec2; 3]>,
    start: Vec2,
    at: Vec2,
}

impl Pen {
    fn rectangle(&mut self, from: Vec2, to: Vec2) {
        self.move_to(from.x, from.y);
        self.line_to(from.x, to.y);
        self.line_to(to.x, to.y);
        self.line_to(to.x, from.y);
        self.close();
    }

    fn curve(&mut self, control: Vec2, end: Vec2) {
        self.curves.push([self.at, control, end]);
        self.at = end;
    }
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        (self.start, self.at) = (vec2(x, y), vec2(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        // With the control point at the end, the shader never divides by nearly zero.
        if self.at != vec2(x, y) {
            self.curve(vec2(x, y), vec2(x, y));
        }
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.curve(vec2(x1, y1), vec2(x, y));
    }

    /// Approximates a cubic curve by two quadratic ones, which meet at its midpoint and share its
    /// end tangents.
    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let end = vec2(x, y);
        let (first, second) = (self.at.lerp(&vec2(x1, y1), 0.75), end.lerp(&vec2(x2, y2), 0.75));
        self.curve(first, first.lerp(&second, 0.5));
        self.curve(second, end);
    }

    fn close(&mut self) {
        self.line_to(self.start.x, self.start.y);
    }
}
