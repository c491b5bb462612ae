//! Paints a glyph of COLR version 1, with its gradients, clips and layers, into an image.

use nalgebra_glm::vec2;
use skrifa::color::{
    self, Brush, ColorGlyphFormat, ColorPainter, ColorStop, CompositeMode, Extend,
};
use skrifa::instance::Size;
use skrifa::metrics::BoundingBox;
use skrifa::{GlyphId, MetadataProvider};
use tiny_skia::{
    BlendMode, FillRule, GradientStop, LinearGradient, Mask, Paint, Path, PathBuilder, Pixmap,
    PixmapPaint, RadialGradient, Rect, Shader, SpreadMode, Transform,
};

use super::color::{GlyphPicture, from_palette};
use super::file::FontFile;
use crate::asset::Image;
use crate::spec::Color;

/// The side of the image, in pixels.
const SIDE: u32 = 256;

/// Paints a COLR version 1 glyph. The corners of the result are in font units.
pub(super) fn picture(file: &FontFile, glyph: GlyphId) -> Option<GlyphPicture> {
    let paints = file.font().color_glyphs().get_with_format(glyph, ColorGlyphFormat::ColrV1)?;
    let bounds = paints.bounding_box(&file.location, Size::unscaled()).or(file.metrics.bounds)?;
    let corners = [vec2(bounds.x_min, bounds.y_min), vec2(bounds.x_max, bounds.y_max)];
    let scale = (corners[1] - corners[0]).map(|side| SIDE as f32 / side);
    // A font's y goes up, and an image's down.
    let to_pixels =
        Transform::from_scale(scale.x, -scale.y).pre_translate(-bounds.x_min, -bounds.y_max);

    let layers = vec![(Pixmap::new(SIDE, SIDE)?, BlendMode::SourceOver)];
    let mut painter = Painter { file, transforms: vec![to_pixels], clips: Vec::new(), layers };
    paints.paint(&file.location, &mut painter).ok()?;
    let pixels = painter.layers.first()?.0.pixels().iter().map(|pixel| pixel.demultiply());
    let bytes = pixels.flat_map(|pixel| [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]);
    Some(GlyphPicture { image: Image::from_rgba8(SIDE, SIDE, bytes.collect()).ok()?, corners })
}

/// The state while a glyph is painted. Each list is a stack, whose last item is the one in use.
struct Painter<'a> {
    file: &'a FontFile,
    transforms: Vec<Transform>,
    clips: Vec<Mask>,
    layers: Vec<(Pixmap, BlendMode)>,
}

impl Painter<'_> {
    fn transform(&self) -> Transform {
        self.transforms.last().copied().unwrap_or_default()
    }

    /// Narrows the clip region to a path. With no path, everything is clipped away.
    fn push_clip(&mut self, path: Option<Path>) {
        let Some(mut mask) = Mask::new(SIDE, SIDE) else { return };
        match (path, self.clips.last()) {
            (Some(path), Some(outer)) => {
                mask.clone_from(outer);
                mask.intersect_path(&path, FillRule::Winding, true, self.transform());
            }
            (Some(path), None) => mask.fill_path(&path, FillRule::Winding, true, self.transform()),
            (None, _) => {}
        }
        self.clips.push(mask);
    }

    fn color(&self, entry: u16, alpha: f32) -> tiny_skia::Color {
        let color = from_palette(self.file, entry).unwrap_or(Color::WHITE);
        let [red, green, blue, alpha] = color.with_alpha(color.a * alpha).to_rgba8();
        tiny_skia::Color::from_rgba8(red, green, blue, alpha)
    }

    /// Converts gradient stops, with their offsets remapped to the range from `start` to 1.
    fn stops(&self, stops: &[ColorStop], start: f32) -> Vec<GradientStop> {
        let stop = |stop: &ColorStop| {
            let offset = start + (1.0 - start) * stop.offset;
            GradientStop::new(offset, self.color(stop.palette_index, stop.alpha))
        };
        stops.iter().map(stop).collect()
    }

    fn shader(&self, brush: Brush) -> Option<Shader<'static>> {
        let spread = |extend| match extend {
            Extend::Repeat => SpreadMode::Repeat,
            Extend::Reflect => SpreadMode::Reflect,
            _ => SpreadMode::Pad,
        };
        match brush {
            Brush::Solid { palette_index, alpha } => {
                Some(Shader::SolidColor(self.color(palette_index, alpha)))
            }
            Brush::LinearGradient { p0, p1, color_stops, extend } => {
                let (from, to, stops) = ((p0.x, p0.y), (p1.x, p1.y), self.stops(color_stops, 0.0));
                LinearGradient::new(from.into(), to.into(), stops, spread(extend), self.transform())
            }
            Brush::RadialGradient { c0, r0, c1, r1, color_stops, extend } => {
                let (from, to, stops) =
                    ((c0.x, c0.y), (c1.x, c1.y), self.stops(color_stops, r0 / r1));
                RadialGradient::new(
                    from.into(),
                    to.into(),
                    r1,
                    stops,
                    spread(extend),
                    self.transform(),
                )
            }
            // tiny-skia has no sweep gradients, so the middle colour stands in.
            Brush::SweepGradient { color_stops, .. } => {
                let middle = color_stops.get(color_stops.len() / 2)?;
                Some(Shader::SolidColor(self.color(middle.palette_index, middle.alpha)))
            }
        }
    }
}

impl ColorPainter for Painter<'_> {
    fn push_transform(&mut self, color::Transform { xx, yx, xy, yy, dx, dy }: color::Transform) {
        self.transforms
            .push(self.transform().pre_concat(Transform::from_row(xx, yx, xy, yy, dx, dy)));
    }

    fn pop_transform(&mut self) {
        self.transforms.pop();
    }

    fn push_clip_glyph(&mut self, glyph: GlyphId) {
        let (mut path, mut last) = (PathBuilder::new(), None);
        for [start, control, end] in super::outline::curves(self.file, glyph) {
            if last.replace(end) != Some(start) {
                path.move_to(start.x, start.y);
            }
            path.quad_to(control.x, control.y, end.x, end.y);
        }
        self.push_clip(path.finish());
    }

    fn push_clip_box(&mut self, BoundingBox { x_min, y_min, x_max, y_max }: BoundingBox) {
        self.push_clip(Rect::from_ltrb(x_min, y_min, x_max, y_max).map(PathBuilder::from_rect));
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn fill(&mut self, brush: Brush) {
        let all = Rect::from_xywh(0.0, 0.0, SIDE as f32, SIDE as f32);
        if let Some((shader, all)) = self.shader(brush).zip(all)
            && let Some((layer, _)) = self.layers.last_mut()
        {
            let paint = Paint { shader, ..Paint::default() };
            layer.fill_rect(all, &paint, Transform::identity(), self.clips.last());
        }
    }

    fn push_layer(&mut self, mode: CompositeMode) {
        self.layers.extend(Pixmap::new(SIDE, SIDE).map(|layer| (layer, blend_mode(mode))));
    }

    fn pop_layer(&mut self) {
        if let Some((top, blend_mode)) = self.layers.pop()
            && let Some((below, _)) = self.layers.last_mut()
        {
            let paint = PixmapPaint { blend_mode, ..PixmapPaint::default() };
            below.draw_pixmap(0, 0, top.as_ref(), &paint, Transform::identity(), None);
        }
    }
}

fn blend_mode(mode: CompositeMode) -> BlendMode {
    use BlendMode::*;
    // These are in the order in which the OpenType specification numbers them.
    #[rustfmt::skip]
    const MODES: [BlendMode; 28] = [
        Clear, Source, Destination, SourceOver, DestinationOver, SourceIn, DestinationIn, SourceOut,
        DestinationOut, SourceAtop, DestinationAtop, Xor, Plus, Screen, Overlay, Darken, Lighten,
        ColorDodge, ColorBurn, HardLight, SoftLight, Difference, Exclusion, Multiply, Hue, Saturation,
        Color, Luminosity,
    ];
    MODES.get(mode as usize).copied().unwrap_or(SourceOver)
}
