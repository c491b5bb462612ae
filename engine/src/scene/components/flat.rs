//! What is drawn in 2D: sprites, circles and text.

use std::path::PathBuf;

use nalgebra_glm::Vec2;

use super::{ANY, FRACTION, POSITIVE};
use crate::asset::{Align, Handle, Image};
use crate::renderer::SpriteSheet;
use crate::scene::reflect::{choice, natural, pixels};
use crate::scene::{Component, Field, Fields};
use crate::spec::{Blend, Color};

/// How a sprite, a circle or text goes with what is around it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layering {
    /// See [`Quad::order`](crate::Quad::order).
    pub order: i32,
    /// `Alpha`, `Additive`, `Multiply` or `Premultiplied`.
    pub blend: Blend,
    /// Whether it goes in the frame's [overlay](crate::Frame::overlay_mut), over everything and
    /// not tone mapped. As a child of the camera, that makes a HUD.
    pub overlay: bool,
}

impl Default for Layering {
    fn default() -> Self {
        Self { order: 0, blend: Blend::Alpha, overlay: false }
    }
}

impl Layering {
    pub(super) fn fields(&mut self, fields: &mut Fields) {
        fields("Order", Field::Integer(&mut self.order, i32::MIN..=i32::MAX));
        const BLENDS: &[Blend] =
            &[Blend::Alpha, Blend::Additive, Blend::Multiply, Blend::Premultiplied];
        choice!(fields, "Blend", &mut self.blend, BLENDS);
        fields("Overlay", Field::Bool(&mut self.overlay));
    }
}

/// Which assembler draws a sprite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SpriteMode {
    /// The texture stretches with the entity.
    Simple,
    /// A larger entity shows more tiles.
    Tiled,
    /// The borders keep their size.
    NineSlice,
}

/// A two-sided square of side 1, about the entity's origin.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "SpriteRendererComponent")]
pub struct SpriteComponent {
    /// Its colour, or the tint of its texture.
    pub color: Color,
    /// An image file.
    pub texture: Option<PathBuf>,
    /// How often a simple sprite repeats its texture.
    pub tiling_factor: f32,
    /// How the texture is laid on.
    pub mode: SpriteMode,
    /// For a tiled sprite, in world units.
    pub tile_size: Vec2,
    /// For a nine-slice, in the texture's pixels: left, bottom, right and top.
    pub borders: [f32; 4],
    /// For a nine-slice: how large one of those pixels is in the world.
    pub pixel_size: f32,
    /// Unless zero, the texture is a [sheet](SpriteSheet) with cells of so many
    /// pixels.
    pub cell_size: [u32; 2],
    /// The pixels between two cells.
    pub spacing: u32,
    /// The pixels to the left of the first cell, and above it.
    pub margin: u32,
    /// Which of those it shows.
    pub cell: u32,
    /// Whether the texture's pixels stay sharp squares.
    pub pixel_art: bool,
    /// Its order and its blend.
    pub layering: Layering,
}

impl SpriteComponent {
    pub(crate) fn sheet(&self, image: &Handle<Image>) -> SpriteSheet {
        SpriteSheet::new(image, self.cell_size).spacing(self.spacing).margin(self.margin)
    }
}

impl Default for SpriteComponent {
    fn default() -> Self {
        Self {
            color: Color::WHITE,
            texture: None,
            tiling_factor: 1.0,
            mode: SpriteMode::Simple,
            tile_size: Vec2::repeat(1.0),
            borders: [8.0; 4],
            pixel_size: 0.02,
            cell_size: [0; 2],
            spacing: 0,
            margin: 0,
            cell: 0,
            pixel_art: false,
            layering: Layering::default(),
        }
    }
}

impl Component for SpriteComponent {
    const KEY: &'static str = "SpriteRendererComponent";
    const SAVED_ONLY_IF_SET: &'static str =
        "CellSize Spacing Margin Cell PixelArt Order Blend Overlay";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Color", Field::Color(&mut self.color));
        fields("TexturePath", Field::Path(&mut self.texture));
        fields("TilingFactor", Field::Number(&mut self.tiling_factor, ANY));
        choice!(
            fields,
            "Mode",
            &mut self.mode,
            &[SpriteMode::Simple, SpriteMode::Tiled, SpriteMode::NineSlice],
        );
        fields("TileSize", Field::Numbers(self.tile_size.as_mut_slice()));
        fields("Borders", Field::Numbers(&mut self.borders));
        fields("PixelSize", Field::Number(&mut self.pixel_size, POSITIVE));
        pixels(fields, "CellSize", &mut self.cell_size);
        natural(fields, "Spacing", &mut self.spacing);
        natural(fields, "Margin", &mut self.margin);
        natural(fields, "Cell", &mut self.cell);
        fields("PixelArt", Field::Bool(&mut self.pixel_art));
        self.layering.fields(fields);
    }
}

/// A disc or a ring of diameter 1.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "CircleRendererComponent")]
pub struct CircleComponent {
    /// Its colour.
    pub color: Color,
    /// As a fraction of the radius: 1 is a disc.
    pub thickness: f32,
    /// How far its edges blur, as a fraction of the radius.
    pub fade: f32,
    /// Its order and its blend.
    pub layering: Layering,
}

impl Default for CircleComponent {
    fn default() -> Self {
        Self { color: Color::WHITE, thickness: 1.0, fade: 0.005, layering: Layering::default() }
    }
}

impl Component for CircleComponent {
    const KEY: &'static str = "CircleRendererComponent";
    const SAVED_ONLY_IF_SET: &'static str = "Order Blend Overlay";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Color", Field::Color(&mut self.color));
        fields("Thickness", Field::Number(&mut self.thickness, FRACTION));
        fields("Fade", Field::Number(&mut self.fade, FRACTION));
        self.layering.fields(fields);
    }
}

/// Lines of text, each 1 high, that start at the entity's origin.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextComponent {
    /// What it says.
    pub text: String,
    /// Its colour.
    pub color: Color,
    /// Extra room between characters.
    pub kerning: f32,
    /// Extra room between lines.
    pub line_spacing: f32,
    /// A TTF or OTF file, in place of the built-in font.
    pub font: Option<PathBuf>,
    /// Where to look, in order, for the characters that the font lacks.
    pub fallback_fonts: Vec<Option<PathBuf>>,
    /// For a variable font: 400 unless set, and 700 for bold.
    pub font_weight: Option<f32>,
    /// Which part of each line is at the origin.
    pub align: Align,
    /// Lines are broken to be no wider than this.
    pub wrap_width: Option<f32>,
    /// Its order and its blend.
    pub layering: Layering,
}

impl Default for TextComponent {
    fn default() -> Self {
        Self {
            text: String::new(),
            color: Color::WHITE,
            kerning: 0.0,
            line_spacing: 0.0,
            font: None,
            fallback_fonts: Vec::new(),
            font_weight: None,
            align: Align::Left,
            wrap_width: None,
            layering: Layering::default(),
        }
    }
}

impl Component for TextComponent {
    const KEY: &'static str = "TextComponent";
    const SAVED_ONLY_IF_SET: &'static str = "FallbackFonts Align Order Blend Overlay";

    fn fields(&mut self, fields: &mut Fields) {
        fields("TextString", Field::Text(&mut self.text));
        fields("Color", Field::Color(&mut self.color));
        fields("Kerning", Field::Number(&mut self.kerning, ANY));
        fields("LineSpacing", Field::Number(&mut self.line_spacing, ANY));
        fields("FontPath", Field::Path(&mut self.font));
        fields("FallbackFonts", Field::List(&mut self.fallback_fonts));
        fields("FontWeight", Field::OptionalNumber(&mut self.font_weight, 1.0..=1000.0));
        choice!(fields, "Align", &mut self.align, &[Align::Left, Align::Center, Align::Right]);
        fields("WrapWidth", Field::OptionalNumber(&mut self.wrap_width, POSITIVE));
        self.layering.fields(fields);
    }
}
