//! Paints the screen UI onto a frame's HUD.

use nalgebra_glm::{Vec2, vec2};

use super::Ui;
use super::UiRect;
use super::input::widget_of;
use crate::asset::{Align, TextStyle};
use crate::renderer::{
    Assembled, Canvas, Circle, DrawList, Frame, NineSlice, Quad, Sprite, SpriteSheet, Text,
};
use crate::scene::{Scene, UiImageComponent, UiLabelComponent, UiSliderComponent};
use crate::spec::Color;

/// The width of the outline that shows the focus, as a fraction of the design size's height.
const OUTLINE: f32 = 1.0 / 240.0;
/// How far the first baseline is below the top of a text, as a fraction of a line.
const ASCENT: f32 = 0.83;

impl Scene {
    /// Draws the scene's screen UI for a picture of this size, with no widget in use. A
    /// [`Runtime`](crate::runtime::Runtime) draws its own, so this is for a scene that is not being
    /// played.
    pub fn submit_ui(&mut self, frame: &mut Frame, size: [u32; 2]) {
        Ui::default().draw(self, frame.hud_mut(), size);
    }
}

impl Ui {
    pub fn draw(&self, scene: &mut Scene, list: &mut DrawList, size: [u32; 2]) {
        let outline = (OUTLINE * scene.screen.design_size[1] as f32 * scene.screen.scale(size))
            .round()
            .max(1.0);
        for placed in scene.ui_layout(size) {
            let (entity, widget) = (placed.entity, widget_of(scene, placed.entity));
            let shade = if self.is_held(entity) { 0.75 } else { 1.0 };
            let alpha = placed.opacity
                * if widget.is_some_and(|widget| !widget.interactable) { 0.4 } else { 1.0 };
            let tint = |color: Color| {
                Color::rgba(color.r * shade, color.g * shade, color.b * shade, color.a * alpha)
            };

            if let Ok(image) = scene.read::<UiImageComponent>(entity) {
                draw_image(list, scene, &placed, &image, tint(image.color));
            }
            if let Some(slider) = scene.get::<UiSliderComponent>(entity) {
                draw_slider(list, &placed, &slider, tint(slider.color));
            }
            if let Ok(label) = scene.read::<UiLabelComponent>(entity) {
                draw_label(list, scene, &placed, &label, tint(label.color));
            }
            if let Some(widget) = widget.filter(|_| self.is_highlighted(entity)) {
                let around = Quad::new(placed.center, placed.size.add_scalar(4.0 * outline));
                list.draw_rect(around.color(tint(widget.highlight)), outline);
            }
        }
    }
}

fn draw_image(
    list: &mut DrawList,
    scene: &mut Scene,
    placed: &UiRect,
    image: &UiImageComponent,
    color: Color,
) {
    // Edges on whole pixels stay sharp.
    let low = (placed.center - placed.size / 2.0).map(f32::round);
    let high = (placed.center + placed.size / 2.0
        - Vec2::x() * placed.size.x * (1.0 - image.fill.clamp(0.0, 1.0)))
    .map(f32::round);
    let (center, size) = ((low + high) / 2.0, high - low);
    let quad = Quad::new(center, size).color(color);
    let Some(path) = &image.texture else { return list.draw_quad(quad) };

    let texture = scene.assets.sprite_image(path, image.pixel_art, None, false);
    let is_whole = image.cell_size == [0; 2] && texture.animations().is_none();
    let part =
        SpriteSheet::new(&texture, image.cell_size).cell(if is_whole { 0 } else { image.cell });
    if image.borders == [0.0; 4] {
        return list.draw_quad(quad.sub_texture(&part.left_part(image.fill)));
    }
    let sprite = Sprite { color, ..Sprite::new(part, center, size) };
    list.draw(&mut Assembled::new(NineSlice::new(
        sprite,
        image.borders,
        image.border_scale * placed.scale.min(),
    )));
}

fn draw_label(
    list: &mut DrawList,
    scene: &mut Scene,
    placed: &UiRect,
    label: &UiLabelComponent,
    color: Color,
) {
    let style = TextStyle {
        font: scene.assets.font(label.font.as_deref(), &label.fallback_fonts),
        color,
        align: label.align,
        wrap_width: label.wrap.then_some(placed.size.x),
        ..TextStyle::new(label.font_size * placed.scale.y)
    };
    let side = match label.align {
        Align::Left => -0.5,
        Align::Center => 0.0,
        Align::Right => 0.5,
    };
    if style.size > 0.0 {
        let baseline = style.measure(&label.text).y / 2.0 - ASCENT * style.size;
        let origin = (placed.center + vec2(side * placed.size.x, baseline)).map(f32::round);
        list.draw_text(Text::new(&label.text, origin, &style));
    }
}

/// Where the middle of a slider's handle is at its left end, and how far it can go.
pub(super) fn slider_track(placed: &UiRect) -> (f32, f32) {
    let length = (placed.size.x - placed.size.y).max(1.0);
    (placed.center.x - length / 2.0, length)
}

fn draw_slider(list: &mut DrawList, placed: &UiRect, slider: &UiSliderComponent, color: Color) {
    let ((left, length), y, thickness) =
        (slider_track(placed), placed.center.y, placed.size.y / 4.0);
    let share = crate::runtime::clamp_or_low(
        (slider.value - slider.min) / (slider.max - slider.min),
        0.0,
        1.0,
    );
    let bar = |length: f32| Quad::new([left + length / 2.0, y], [length, thickness]);
    list.draw_quad(bar(length).color(color.with_alpha(color.a * 0.3)));
    list.draw_quad(bar(length * share).color(color));
    list.draw_circle(Circle::new([left + length * share, y], 0.4 * placed.size.y).color(color));
}
