//! A zoomable view of an attachment. The wheel zooms, a drag pans, and the pixel under the pointer
//! shows its exact value.

use egui::{Color32, ColorImage, Pos2, Sense, StrokeKind, TextureHandle, TextureOptions, Ui, pos2};

use super::viewport::show_caption;
use crate::opengl::readback::Readback;
use crate::prelude::*;

/// The largest texture that egui is sure to accept.
const LONGEST_SIDE: u32 = 2048;
const MARK: [u8; 3] = [0xff, 0x40, 0xd0];

/// The zoom and pan of the view, which persist while the picture changes.
pub struct PixelView {
    zoom: f32,
    /// The point of the picture at the centre of the view, from 0 to 1 on each axis.
    middle: Pos2,
}

impl Default for PixelView {
    fn default() -> Self {
        Self { zoom: 1.0, middle: pos2(0.5, 0.5) }
    }
}

/// Makes an egui texture from an attachment's values. `marks` is above 0 for each pixel to
/// highlight.
pub fn picture(
    ui: &Ui,
    values: &Readback,
    (projection, longest_side): (Option<Projection>, u32),
    marks: Option<&[f32]>,
) -> Result<TextureHandle> {
    let image = values.false_color(projection, longest_side.min(LONGEST_SIDE))?;
    let mut image =
        ColorImage::from_rgba_unmultiplied(image.size().map(|side| side as usize), &image.pixels());
    if let Some(marks) = marks {
        mark(&mut image, marks, values.size[0] as usize);
    }
    let options =
        TextureOptions { magnification: egui::TextureFilter::Nearest, ..TextureOptions::LINEAR };
    Ok(ui.load_texture("attachment", image, options))
}

/// Outlines the marked pixels, and tints them unless they cover the whole image.
fn mark(image: &mut ColorImage, marks: &[f32], marks_width: usize) {
    let ([width, height], step) = (image.size, marks_width.div_ceil(image.size[0]));
    let is_marked =
        |x: usize, y: usize| x < width && y < height && marks[(y * marks_width + x) * step] > 0.0;
    let wash = if marks.iter().all(|mark| *mark > 0.0) { 0.0 } else { 0.15 };
    for (index, pixel) in image.pixels.iter_mut().enumerate() {
        let (x, y) = (index % width, index / width);
        if is_marked(x, y) {
            let around = [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
            let share = if around.iter().all(|&(x, y)| is_marked(x, y)) { wash } else { 1.0 };
            *pixel = pixel.lerp_to_gamma(Color32::from_rgb(MARK[0], MARK[1], MARK[2]), share);
        }
    }
}

impl PixelView {
    /// Shows the picture in the remaining space of `ui`.
    pub fn show(&mut self, ui: &mut Ui, values: &Readback, picture: &TextureHandle) {
        let room = ui.available_rect_before_wrap().intersect(ui.clip_rect());
        let (response, painter) =
            (ui.allocate_rect(room, Sense::click_and_drag()), ui.painter_at(room));
        let pixels = egui::Vec2::from(values.size.map(|side| side as f32));
        let fitted = pixels * (room.size() / pixels).min_elem().max(1e-3);
        self.middle -= response.drag_delta() / (fitted * self.zoom);
        if let Some(pointer) = response.hover_pos() {
            let factor =
                ui.input(|input| (input.smooth_scroll_delta.y / 150.0).exp() * input.zoom_delta());
            let zoom = (self.zoom * factor).clamp(1.0, pixels.max_elem().max(4.0) / 4.0);
            self.middle += (pointer - room.center()) / fitted * (self.zoom.recip() - zoom.recip());
            self.zoom = zoom;
        }
        if response.double_clicked() || self.zoom == 1.0 {
            *self = Self::default();
        }
        self.middle = self.middle.clamp(Pos2::ZERO, pos2(1.0, 1.0));

        let size = fitted * self.zoom;
        let area = egui::Rect::from_min_size(room.center() - self.middle.to_vec2() * size, size);
        painter.rect_filled(room, 0.0, super::theme::BACKGROUND);
        painter.image(
            picture.id(),
            area,
            egui::Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
            Color32::WHITE,
        );
        if let Some(pointer) = response.hover_pos().filter(|point| area.contains(*point)) {
            let pixel =
                ((pointer - area.min) / size * pixels).floor().min(pixels - egui::Vec2::splat(1.0));
            let cell = egui::Rect::from_min_size(area.min + pixel * size / pixels, size / pixels);
            painter.rect_stroke(cell, 0.0, (1.0, Color32::WHITE), StrokeKind::Outside);
            let value = values.describe([pixel.x as u32, pixel.y as u32]);
            show_caption(&painter, room, format!("{}, {}:   {value}", pixel.x, pixel.y));
        }
    }
}
