//! The components that are drawn in 2D: sprites, circles and text.

use std::path::PathBuf;

use nalgebra_glm::Vec2;

use super::{ANY, FRACTION, POSITIVE};
use crate::asset::{Align, Handle, Image};
use crate::renderer::{SpriteSheet, SubTexture};
use crate::scene::reflect::{choice, pixel_size_field, unsigned_field};
use crate::scene::{Component, Field, Fields};
use crate::spec::{Blend, Color, Rect};

/// The draw order and the blend mode of a sprite, a circle or text.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layering {
    /// The draw order among items in the same plane: a higher number goes on top. See
    /// [`Quad::order`](crate::Quad::order).
    pub order: i32,
    /// The blend mode: `Alpha`, `Additive`, `Multiply` or `Premultiplied`.
    pub blend: Blend,
    /// Whether the item is drawn in the frame's [overlay](crate::Frame::overlay_mut), over
    /// everything and without tone mapping. On a child of the camera, that makes a HUD.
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

/// How a sprite's texture is fitted to its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SpriteMode {
    /// The texture stretches with the entity.
    Simple,
    /// The texture repeats, so a larger entity shows more tiles.
    Tiled,
    /// The texture's borders keep their size while its middle stretches, as in a button.
    NineSlice,
}

/// A sprite: a two-sided square of side 1, centred on the entity's origin.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "SpriteRendererComponent")]
pub struct SpriteComponent {
    /// The sprite's colour, which tints its texture if it has one.
    pub color: Color,
    /// The image file of the sprite's texture.
    pub texture: Option<PathBuf>,
    /// How many times a simple sprite repeats its texture.
    pub tiling_factor: f32,
    /// Whether the texture is stretched, tiled or nine-sliced.
    pub mode: SpriteMode,
    /// The size of one tile of a tiled sprite, in world units.
    pub tile_size: Vec2,
    /// The left, bottom, right and top borders of a nine-slice, in the texture's pixels.
    pub borders: [f32; 4],
    /// The size in world units of one pixel of a nine-slice's borders.
    pub pixel_size: f32,
    /// If this is not zero, the texture is a [sprite sheet](SpriteSheet) whose cells have this size
    /// in pixels.
    pub cell_size: [u32; 2],
    /// The gap between two cells of the sheet, in pixels.
    pub spacing: u32,
    /// The margin to the left of the sheet's first cell and above it, in pixels.
    pub margin: u32,
    /// The index of the sheet's cell to show.
    pub cell: u32,
    /// Whether the sheet may end in a part of a cell. Otherwise that is taken for a mistake in its
    /// sizes.
    pub partial_cells: bool,
    /// If this is not zero, the sprite shows only these pixels: left, top, width and height.
    pub region: [f32; 4],
    /// A colour of the texture that stands for nothing, and is not drawn.
    pub color_key: Option<Color>,
    /// Whether the texture's pixels stay sharp squares.
    pub pixel_art: bool,
    /// The sprite's draw order and blend mode.
    pub layering: Layering,
}

impl SpriteComponent {
    /// The part of its texture that the sprite shows, unless that is all of it.
    #[inline]
    pub(crate) fn part_of(&self, image: &Handle<Image>) -> Option<SubTexture> {
        if self.region != [0.0; 4] {
            let [x, y, width, height] = self.region.map(|pixels| pixels as u32);
            return Some(SubTexture::new(image, Rect::new(x, y, width.max(1), height.max(1))));
        }
        (self.cell_size != [0; 2] || image.animations().is_some()).then(|| {
            let sheet = SpriteSheet::new(image, self.cell_size).partial_cells(self.partial_cells);
            sheet.spacing(self.spacing).margin(self.margin).cell(self.cell)
        })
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
            partial_cells: false,
            region: [0.0; 4],
            color_key: None,
            pixel_art: false,
            layering: Layering::default(),
        }
    }
}

impl Component for SpriteComponent {
    const KEY: &'static str = "SpriteRendererComponent";
    const SAVED_ONLY_IF_SET: &'static str =
        "CellSize Spacing Margin Cell PartialCells Region PixelArt Order Blend Overlay";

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
        pixel_size_field(fields, "CellSize", &mut self.cell_size);
        unsigned_field(fields, "Spacing", &mut self.spacing);
        unsigned_field(fields, "Margin", &mut self.margin);
        unsigned_field(fields, "Cell", &mut self.cell);
        fields("PartialCells", Field::Bool(&mut self.partial_cells));
        fields("Region", Field::Numbers(&mut self.region));
        fields("ColorKey", Field::OptionalColor(&mut self.color_key));
        fields("PixelArt", Field::Bool(&mut self.pixel_art));
        self.layering.fields(fields);
    }
}

/// A disc or a ring of diameter 1.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "CircleRendererComponent")]
pub struct CircleComponent {
    /// The circle's colour.
    pub color: Color,
    /// The width of the ring as a fraction of the radius: 1 is a filled disc.
    pub thickness: f32,
    /// How far the edges are blurred, as a fraction of the radius.
    pub fade: f32,
    /// The circle's draw order and blend mode.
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

/// Text whose lines are each 1 unit high, and which starts at the entity's origin.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextComponent {
    /// The text to draw.
    pub text: String,
    /// The colour of the text.
    pub color: Color,
    /// Extra space between characters, as a fraction of a line's height.
    pub kerning: f32,
    /// Extra space between lines, as a fraction of a line's height.
    pub line_spacing: f32,
    /// A TTF or OTF file to use instead of the built-in font.
    pub font: Option<PathBuf>,
    /// Font files to try, in order, for the characters that the font lacks.
    pub fallback_fonts: Vec<Option<PathBuf>>,
    /// The weight of a variable font: 400 unless set, and 700 for bold.
    pub font_weight: Option<f32>,
    /// Which part of each line is at the origin.
    pub align: Align,
    /// The greatest width of a line, beyond which the text wraps.
    pub wrap_width: Option<f32>,
    /// The text's draw order and blend mode.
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

/// Turns the sprites, circles and text of an entity and its descendants to face whichever camera
/// sees them, as a name or a health bar over a character does. Of the entity's own rotation, only
/// that about z is kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BillboardComponent {
    /// Whether they stay upright and turn only about the y axis, as a tree should.
    pub upright: bool,
}

impl Component for BillboardComponent {
    const KEY: &'static str = "BillboardComponent";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Upright", Field::Bool(&mut self.upright));
    }
}
