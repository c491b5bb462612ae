//! The tile palette: the tools, and a tile map's sprite sheet, on which the user picks the cell to
//! paint with.

use egui::{Color32, ColorImage, ScrollArea, Sense, StrokeKind, TextureHandle, TextureOptions, Ui};

use crate::editor::theme;
use crate::editor::viewport::{Brush, TileTool};
use crate::prelude::*;
use crate::renderer::SpriteSheet;
use crate::scene::{Flips, TileMapComponent};

const MAX_ZOOM: f32 = 32.0;
/// The most height that the sheet takes in the panel, in egui's points.
const MAX_HEIGHT: f32 = 300.0;

#[derive(Default)]
pub struct Palette {
    sheet: Option<(Handle<Image>, TextureHandle)>,
    /// How much larger the sheet is than the panel's width, as a power of two.
    zoom: f32,
    /// A copy of the document's brush, for use while its scene is borrowed.
    pub brush: Brush,
    /// Whether the brush has been changed since this was last cleared.
    pub was_used: bool,
}

impl Palette {
    /// Shows the palette, if the map has a texture. Returns whether the map changed.
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene, entity: EntityId) -> Option<bool> {
        let path = scene.get::<TileMapComponent>(entity)?.texture.clone()?;
        let (image, map) = (scene.assets.image(&path), scene.get_mut::<TileMapComponent>(entity)?);
        self.sheet.take_if(|(shown, _)| *shown != image);
        let (_, picture) = self.sheet.get_or_insert_with(|| {
            let small = image.fitted_to(2048);
            let pixels = ColorImage::from_rgba_unmultiplied(
                small.size().map(|side| side as usize),
                &small.pixels(),
            );
            (image.clone(), ui.load_texture("sheet", pixels, TextureOptions::NEAREST))
        });
        let (picture, pixels) =
            (picture.id(), egui::Vec2::from(image.size().map(|side| side as f32)));

        ui.horizontal_wrapped(|ui| {
            for tool in [TileTool::Pencil, TileTool::Rectangle, TileTool::Fill, TileTool::Picker] {
                self.was_used |=
                    ui.selectable_value(&mut self.brush.tool, tool, format!("{tool:?}")).clicked();
            }
        });
        self.show_sheet(ui, (picture, pixels), &map.sheet(&image));
        ui.horizontal_wrapped(|ui| self.show_flips(ui));
        Some(ui.horizontal_wrapped(|ui| self.show_kind(ui, map)).inner.is_some())
    }

    fn show_sheet(
        &mut self,
        ui: &mut Ui,
        (picture, pixels): (egui::TextureId, egui::Vec2),
        sheet: &SpriteSheet,
    ) {
        let scale = (ui.available_width() - 4.0) / pixels.x * self.zoom.exp2();
        let room = ScrollArea::both()
            .id_salt("sheet")
            .max_height(MAX_HEIGHT)
            .min_scrolled_height(MAX_HEIGHT.min(pixels.y * scale));
        room.auto_shrink([false, true]).show(ui, |ui| {
            let image = egui::Image::new((picture, pixels * scale)).fit_to_original_size(1.0);
            let response = ui.add(image.bg_fill(Color32::from_gray(70)).sense(Sense::CLICK));
            if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
                let at = (pointer - response.rect.min) / scale;
                (self.brush.cell, self.was_used) =
                    (Some(sheet.cell_at([at.x as u32, at.y as u32])), true);
            }
            if response.hovered() {
                self.zoom = (self.zoom + ui.input(|input| input.zoom_delta()).log2())
                    .clamp(0.0, MAX_ZOOM.log2());
            }
            if let Some(Rect { x, y, width, height }) = self.brush.cell.map(|cell| sheet.area(cell))
            {
                let corner = response.rect.min + egui::vec2(x as f32, y as f32) * scale;
                let area = egui::Rect::from_min_size(
                    corner,
                    egui::vec2(width as f32, height as f32) * scale,
                );
                ui.painter().rect_stroke(area, 0.0, (2.0, theme::ACCENT), StrokeKind::Inside);
            }
        });
        ui.add(
            egui::Slider::new(&mut self.zoom, 0.0..=MAX_ZOOM.log2()).show_value(false).text("Zoom"),
        )
        .on_hover_text("Or hold Ctrl, and turn the wheel over the sheet");
    }

    fn show_flips(&mut self, ui: &mut Ui) {
        let flips = &mut self.brush.flips;
        let before = *flips;
        // A quarter turn is itself a diagonal flip and one in x.
        flips.x ^= ui.selectable_label(flips.x != flips.diagonal, "Flip X").clicked();
        ui.toggle_value(&mut flips.y, "Flip Y");
        if ui
            .selectable_label(flips.diagonal, "Turn")
            .on_hover_text("A quarter turn clockwise")
            .clicked()
        {
            *flips = flips.turned();
        }
        self.was_used |= *flips != before;
        self.was_used |= ui
            .selectable_value(&mut self.brush.cell, None, "Eraser")
            .on_hover_text("Or hold Shift")
            .clicked();
    }

    /// Shows how the brush's cell collides. Returns `Some` if that has been changed.
    fn show_kind(&self, ui: &mut Ui, map: &mut TileMapComponent) -> Option<()> {
        let cell = self.brush.cell?;
        let known = map.legend.iter().find(|kind| kind.cell == cell);
        let before = known.map_or((false, false), |kind| (kind.solid, kind.one_way));
        let (mut solid, mut one_way) = before;
        ui.weak(format!("Cell {cell}"));
        ui.checkbox(&mut solid, "Solid")
            .on_hover_text("It collides, if the entity has a Rigidbody 2D");
        ui.add_enabled(solid, egui::Checkbox::new(&mut one_way, "One way"))
            .on_hover_text("It stops only what comes from above");
        ((solid, one_way) != before).then(|| {
            map.letter_for(cell, Flips::default());
            for kind in map.legend.iter_mut().filter(|kind| kind.cell == cell) {
                (kind.solid, kind.one_way) = (solid, one_way);
            }
        })
    }
}
