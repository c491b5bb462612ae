//! The tile palette: a tile map's sprite sheet, on which the user picks the cell to paint with.

use egui::{Color32, ColorImage, Sense, StrokeKind, TextureHandle, TextureOptions, Ui};

use crate::editor::theme;
use crate::editor::viewport::kind_for;
use crate::prelude::*;
use crate::scene::TileMapComponent;

#[derive(Default)]
pub struct Palette {
    sheet: Option<(Handle<Image>, TextureHandle)>,
    /// A copy of the document's brush, for use while its scene is borrowed.
    pub brush: Option<u32>,
    /// Whether a brush has been clicked since this was last cleared.
    pub was_used: bool,
}

impl Palette {
    /// Shows the palette, if the map has a texture. Returns whether the map changed.
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene, entity: EntityId) -> Option<bool> {
        let path = scene.get::<TileMapComponent>(entity)?.texture.clone()?;
        let (image, map) = (scene.assets.image(&path), scene.get_mut::<TileMapComponent>(entity)?);
        self.sheet.take_if(|(shown, _)| *shown != image);
        let (_, picture) = self.sheet.get_or_insert_with(|| {
            let small = image.fitted_to(1024);
            let pixels = ColorImage::from_rgba_unmultiplied(
                small.size().map(|side| side as usize),
                &small.pixels(),
            );
            (image.clone(), ui.load_texture("sheet", pixels, TextureOptions::NEAREST))
        });

        let pixels = egui::Vec2::from(image.size().map(|side| side as f32));
        let scale = ui.available_width() / pixels.x.max(pixels.y);
        let response = ui.add(
            egui::Image::new((picture.id(), pixels * scale))
                .bg_fill(Color32::from_gray(70))
                .sense(Sense::CLICK),
        );
        let sheet = map.sheet(&image);
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            let at = (pointer - response.rect.min) / scale;
            (self.brush, self.was_used) = (Some(sheet.cell_at([at.x as u32, at.y as u32])), true);
        }
        if let Some(Rect { x, y, width, height }) = self.brush.map(|cell| sheet.area(cell)) {
            let corner = response.rect.min + egui::vec2(x as f32, y as f32) * scale;
            let area =
                egui::Rect::from_min_size(corner, egui::vec2(width as f32, height as f32) * scale);
            ui.painter_at(response.rect).rect_stroke(
                area,
                0.0,
                (2.0, theme::ACCENT),
                StrokeKind::Inside,
            );
        }

        let row = ui.horizontal(|ui| {
            self.was_used |= ui
                .selectable_value(&mut self.brush, None, "Eraser")
                .on_hover_text("Or hold Shift")
                .clicked();
            let cell = self.brush?;
            let mut is_solid = map.legend.iter().any(|kind| kind.cell == cell && kind.solid);
            let toggle = ui
                .checkbox(&mut is_solid, "Solid")
                .on_hover_text("It collides, if the entity has a Rigidbody 2D");
            toggle.changed().then(|| kind_for(map, cell).solid = is_solid)
        });
        Some(row.inner.is_some())
    }
}
