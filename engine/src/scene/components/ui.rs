//! The components of the screen UI. Their sizes are in the pixels of the [design
//! size](super::Screen), with y up.

use std::path::PathBuf;

use hecs::Or;
use nalgebra_glm::{Vec2, vec2};
use strum::VariantArray;

use super::{ANY, FRACTION, POSITIVE};
use crate::asset::Align;
use crate::scene::reflect::{choice, pixel_size_field, unsigned_field};
use crate::scene::{Component, EntityId, Field, Fields, Scene};
use crate::spec::Color;

/// Matches an entity that has any component of the screen UI.
pub(crate) type IsUi<'a> = Or<
    Or<&'a UiElementComponent, Or<&'a UiImageComponent, &'a UiLabelComponent>>,
    Or<&'a UiButtonComponent, &'a UiSliderComponent>,
>;

impl Scene {
    pub(crate) fn is_ui(&self, entity: EntityId) -> bool {
        self.entities.has::<IsUi>(entity)
    }
}

/// The point of its parent that an element keeps to. The same point of the element lies on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, VariantArray)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub enum Anchor {
    TopLeft,
    Top,
    TopRight,
    Left,
    #[default]
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

impl Anchor {
    /// The anchor's offset from the middle of a square of side 1.
    pub(crate) fn side(self) -> Vec2 {
        let (column, row) = (self as u8 % 3, self as u8 / 3);
        vec2(f32::from(column) - 1.0, 1.0 - f32::from(row)) / 2.0
    }
}

/// The directions in which an element is as large as its parent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, VariantArray)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub enum Stretch {
    #[default]
    None,
    Horizontal,
    Vertical,
    Both,
}

/// A rectangle on the screen, placed within the nearest element above it, or else within the whole
/// picture. Of the entity's transform, only the scale counts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("RectTransform", "Control"))]
pub struct UiElementComponent {
    /// The point of its parent that the element keeps to.
    pub anchor: Anchor,
    /// How far the element is moved from its anchor, to the right and up.
    pub offset: Vec2,
    /// The element's width and height, in the directions in which it does not stretch.
    pub size: Vec2,
    /// The directions in which the element fills its parent.
    pub stretch: Stretch,
    /// The gap that a stretched element leaves at its parent's edges.
    pub margin: f32,
    /// Multiplies the alpha of the element and of all inside it.
    pub opacity: f32,
}

impl Default for UiElementComponent {
    fn default() -> Self {
        Self {
            anchor: Anchor::Center,
            offset: Vec2::zeros(),
            size: vec2(280.0, 64.0),
            stretch: Stretch::None,
            margin: 0.0,
            opacity: 1.0,
        }
    }
}

impl Component for UiElementComponent {
    const KEY: &'static str = "UIElementComponent";
    const SAVED_ONLY_IF_SET: &'static str = "Stretch Margin";

    fn fields(&mut self, fields: &mut Fields) {
        choice!(fields, "Anchor", &mut self.anchor, Anchor::VARIANTS);
        fields("Offset", Field::Numbers(self.offset.as_mut_slice()));
        fields("Size", Field::Numbers(self.size.as_mut_slice()));
        choice!(fields, "Stretch", &mut self.stretch, Stretch::VARIANTS);
        fields("Margin", Field::Number(&mut self.margin, ANY));
        fields("Opacity", Field::Number(&mut self.opacity, FRACTION));
    }
}

/// A colour or a picture that fills its element. With borders, it is a nine-slice panel.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct UiImageComponent {
    /// The image's colour, which tints its texture if it has one.
    pub color: Color,
    /// The image file.
    pub texture: Option<PathBuf>,
    /// The left, bottom, right and top borders, in the texture's pixels. They do not stretch.
    pub borders: [f32; 4],
    /// How large one pixel of the borders is drawn.
    pub border_scale: f32,
    /// If this is not zero, the texture is a sprite sheet whose cells have this size in pixels.
    pub cell_size: [u32; 2],
    /// The index of the sheet's cell to show.
    pub cell: u32,
    /// Whether the texture's pixels stay sharp squares.
    pub pixel_art: bool,
    /// The share of the element's width that the image covers, from the left, as in a health bar.
    pub fill: f32,
}

impl Default for UiImageComponent {
    fn default() -> Self {
        Self {
            color: Color::WHITE,
            texture: None,
            borders: [0.0; 4],
            border_scale: 1.0,
            cell_size: [0; 2],
            cell: 0,
            pixel_art: false,
            fill: 1.0,
        }
    }
}

impl Component for UiImageComponent {
    const KEY: &'static str = "UIImageComponent";
    const SAVED_ONLY_IF_SET: &'static str = "Borders CellSize Cell PixelArt";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Color", Field::Color(&mut self.color));
        fields("TexturePath", Field::Path(&mut self.texture));
        fields("Borders", Field::Numbers(&mut self.borders));
        fields("BorderScale", Field::Number(&mut self.border_scale, POSITIVE));
        pixel_size_field(fields, "CellSize", &mut self.cell_size);
        unsigned_field(fields, "Cell", &mut self.cell);
        fields("PixelArt", Field::Bool(&mut self.pixel_art));
        fields("Fill", Field::Number(&mut self.fill, FRACTION));
    }
}

/// Text in its element, halfway down it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct UiLabelComponent {
    /// The text to draw.
    pub text: String,
    /// The height of a line.
    pub font_size: f32,
    /// The colour of the text.
    pub color: Color,
    /// Which side of the element the lines keep to.
    pub align: Align,
    /// Whether lines are broken to fit the element's width.
    pub wrap: bool,
    /// A TTF or OTF file to use instead of the built-in font.
    pub font: Option<PathBuf>,
    /// Font files to try, in order, for the characters that the font lacks.
    pub fallback_fonts: Vec<Option<PathBuf>>,
}

impl Default for UiLabelComponent {
    fn default() -> Self {
        Self {
            text: String::new(),
            font_size: 32.0,
            color: Color::WHITE,
            align: Align::Center,
            wrap: false,
            font: None,
            fallback_fonts: Vec::new(),
        }
    }
}

impl Component for UiLabelComponent {
    const KEY: &'static str = "UILabelComponent";
    const SAVED_ONLY_IF_SET: &'static str = "Wrap FallbackFonts";

    fn fields(&mut self, fields: &mut Fields) {
        fields("TextString", Field::Text(&mut self.text));
        fields("FontSize", Field::Number(&mut self.font_size, POSITIVE));
        fields("Color", Field::Color(&mut self.color));
        choice!(fields, "Align", &mut self.align, &[Align::Left, Align::Center, Align::Right]);
        fields("Wrap", Field::Bool(&mut self.wrap));
        fields("FontPath", Field::Path(&mut self.font));
        fields("FallbackFonts", Field::List(&mut self.fallback_fonts));
    }
}

const HIGHLIGHT: Color = Color::hex(0xffd866);

/// Makes its element a button. An image and a label on the same entity give it its looks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct UiButtonComponent {
    /// Whether the button can be pressed. One that cannot is drawn faint.
    pub interactable: bool,
    /// Whether keys and gamepads can reach the button. Turn this off for one that shows during
    /// play, or Space would press it.
    pub focusable: bool,
    /// The colour of the outline that shows the focus.
    pub highlight: Color,
}

impl Default for UiButtonComponent {
    fn default() -> Self {
        Self { interactable: true, focusable: true, highlight: HIGHLIGHT }
    }
}

impl Component for UiButtonComponent {
    const KEY: &'static str = "UIButtonComponent";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Interactable", Field::Bool(&mut self.interactable));
        fields("Focusable", Field::Bool(&mut self.focusable));
        fields("Highlight", Field::Color(&mut self.highlight));
    }
}

/// Makes its element a horizontal slider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct UiSliderComponent {
    /// The number that the slider stands at.
    pub value: f32,
    /// The value at the left end.
    pub min: f32,
    /// The value at the right end.
    pub max: f32,
    /// The distance between the values that the slider stops at. With 0 it stops anywhere.
    pub step: f32,
    /// The colour of the handle, and of the track up to it.
    pub color: Color,
    /// Whether and how the slider is reached, as for a button.
    pub widget: UiButtonComponent,
}

impl Default for UiSliderComponent {
    fn default() -> Self {
        let (color, widget) = (Color::WHITE, UiButtonComponent::default());
        Self { value: 0.5, min: 0.0, max: 1.0, step: 0.0, color, widget }
    }
}

impl Component for UiSliderComponent {
    const KEY: &'static str = "UISliderComponent";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Value", Field::Number(&mut self.value, ANY));
        fields("Min", Field::Number(&mut self.min, ANY));
        fields("Max", Field::Number(&mut self.max, ANY));
        fields("Step", Field::Number(&mut self.step, POSITIVE));
        fields("Color", Field::Color(&mut self.color));
        self.widget.fields(fields);
    }
}
