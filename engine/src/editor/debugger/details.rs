//! The Draw panel: the GL calls, state, uniforms, textures, vertices and shaders of the chosen
//! draw.

use egui::{Grid, Label, RichText, ScrollArea, TextStyle, Ui};

use super::{FrameDebugger, tree, vertices};
use crate::editor::{ok_or_log, pixel_view};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Section {
    #[default]
    Calls,
    State,
    Uniforms,
    Textures,
    Vertices,
    /// The source of the shader stage with this index.
    Source(usize),
}

impl FrameDebugger {
    pub fn show_details(&mut self, ui: &mut Ui) {
        let (Some(draw), Some(detail)) = (self.draws.get(self.chosen), &self.detail) else {
            return;
        };
        let before = self.section;
        ui.horizontal_wrapped(|ui| {
            use Section::*;
            let plain = [
                (Calls, "GL calls"),
                (State, "State"),
                (Uniforms, "Uniforms"),
                (Textures, "Textures"),
                (Vertices, "Vertices"),
            ];
            for (section, name) in plain {
                ui.selectable_value(&mut self.section, section, name);
            }
            for (index, (stage, _)) in detail.sources.iter().enumerate() {
                ui.selectable_value(&mut self.section, Source(index), format!("{stage:?} shader"));
            }
            ui.weak(format!(
                "{} as {:?}, into {}",
                tree::summary(draw),
                draw.primitive,
                draw.target
            ));
        });
        if before != self.section {
            ui.request_repaint();
        }
        match self.section {
            Section::Calls => {
                show_lines(ui, "calls", draw.calls.iter().map(String::as_str).collect())
            }
            Section::State => show_table(ui, "state", &detail.state),
            Section::Uniforms => show_table(ui, "uniforms", &detail.uniforms),
            Section::Textures => self.show_textures(ui),
            Section::Vertices => vertices::show(ui, draw, detail),
            Section::Source(stage) => {
                let source = detail.sources.get(stage).map_or("", |(_, text)| text);
                show_lines(ui, ("source", stage), source.lines().collect());
            }
        }
    }

    fn show_textures(&mut self, ui: &mut Ui) {
        let Some(textures) = self.detail.as_ref().map(|detail| &detail.textures) else { return };
        if textures.is_empty() {
            ui.weak("This draw samples no texture.");
        }
        if self.thumbnails.is_empty() {
            let small = |layer| ok_or_log(pixel_view::picture(ui, layer, (None, 256), None));
            self.thumbnails = textures
                .iter()
                .map(|(.., layers)| layers.iter().filter_map(small).collect())
                .collect();
        }
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                for (unit, ((name, texture, _), pictures)) in
                    textures.iter().zip(&self.thumbnails).enumerate()
                {
                    ui.vertical(|ui| {
                        ui.label(format!("{name}, unit {unit}"));
                        let format = texture
                            .compressed
                            .map_or(texture.format.name(), |blocks| blocks.name());
                        ui.weak(format!(
                            "{}×{} {format}, {:?}",
                            texture.width, texture.height, texture.shape
                        ));
                        ui.horizontal(|ui| {
                            for picture in pictures {
                                let small = egui::Image::new(picture)
                                    .fit_to_exact_size(egui::vec2(128.0, 64.0));
                                ui.add(small).on_hover_ui(|ui| {
                                    ui.image(picture);
                                    ui.label(format!("{}\n{:#?}", texture.label, texture.sampler));
                                });
                            }
                        });
                    });
                    ui.separator();
                }
            });
        });
    }
}

fn show_lines(ui: &mut Ui, id: impl std::hash::Hash, lines: Vec<&str>) {
    let height = ui.text_style_height(&TextStyle::Monospace);
    ui.spacing_mut().item_spacing.y = 1.0;
    ScrollArea::both().id_salt(id).auto_shrink(false).show_rows(
        ui,
        height,
        lines.len(),
        |ui, rows| {
            for line in &lines[rows] {
                ui.add(Label::new(RichText::new(*line).monospace()).selectable(true).extend());
            }
        },
    );
}

fn show_table<const COLUMNS: usize>(ui: &mut Ui, id: &str, rows: &[[String; COLUMNS]]) {
    ScrollArea::both().id_salt(id).auto_shrink(false).show(ui, |ui| {
        Grid::new(id).striped(true).show(ui, |ui| {
            for row in rows {
                for cell in row {
                    ui.add(Label::new(cell).selectable(true).extend());
                }
                ui.end_row();
            }
        });
    });
}
