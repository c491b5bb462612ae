//! Glyphs with colours of their own, such as emoji. Fonts have them in three forms: outlines in
//! layers (COLR version 0), a graph of paints (COLR version 1), and PNG files (sbix and CBDT).

use std::path::Path;

use nalgebra_glm::{Vec2, vec2};
use skrifa::bitmap::{BitmapData, Origin};
use skrifa::instance::Size;
use skrifa::raw::TableProvider;
use skrifa::{GlyphId, MetadataProvider};

use super::file::FontFile;
use crate::asset::Image;
use crate::spec::Color;

/// A glyph as an image, with its bottom left and top right corners.
pub(crate) struct GlyphPicture {
    pub image: Image,
    pub corners: [Vec2; 2],
}

/// The layers of a COLR version 0 glyph, from the bottom up. A layer with no colour takes the
/// text's.
pub(super) fn layers(file: &FontFile, glyph: GlyphId) -> Option<Vec<(GlyphId, Option<Color>)>> {
    let table = file.font().colr().ok()?;
    let layers = table.v0_base_glyph(glyph).ok()??.filter_map(|layer| table.v0_layer(layer).ok());
    Some(layers.map(|(glyph, entry)| (glyph.into(), from_palette(file, entry))).collect())
}

/// A colour from the font's first palette.
pub(super) fn from_palette(file: &FontFile, entry: u16) -> Option<Color> {
    let palettes = file.font().color_palettes();
    let color = *palettes.get(0)?.colors().get(usize::from(entry))?;
    Some(Color::from_rgba8([color.red, color.green, color.blue, color.alpha]))
}

/// The largest PNG image that the font has for a glyph. Its corners are in font units.
pub(super) fn bitmap(file: &FontFile, glyph: GlyphId) -> Option<GlyphPicture> {
    let bitmap = file.font().bitmap_strikes().glyph_for_size(Size::unscaled(), glyph)?;
    let BitmapData::Png(png) = bitmap.data else { return None };
    let image = Image::decode(png, Path::new("an emoji"))
        .inspect_err(|error| log::warn!("{error}"))
        .ok()?;

    let pixel = vec2(bitmap.ppem_x, bitmap.ppem_y)
        .map(|per_em| f32::from(file.metrics.units_per_em) / per_em.max(1.0));
    let size = Vec2::from(image.size().map(|side| side as f32)).component_mul(&pixel);
    let mut corner = vec2(bitmap.bearing_x, bitmap.bearing_y)
        + vec2(bitmap.inner_bearing_x, bitmap.inner_bearing_y).component_mul(&pixel);
    if bitmap.placement_origin == Origin::TopLeft {
        corner.y -= size.y;
    }
    Some(GlyphPicture { image, corners: [corner, corner + size] })
}
