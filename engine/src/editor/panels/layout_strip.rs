//! A mesh's buffer layouts as strips of bytes, beside the inputs that its shader reads.

use crate::{BufferLayout, Color, Shader, ShaderAttribute, VertexArray};
use egui::{Align2, Color32, FontId, Grid, Ui};

/// Shows a vertex array's layouts. All meshes share one instance buffer, so the caller says how
/// many instances are this mesh's.
pub fn show(ui: &mut Ui, vertex_array: &VertexArray, shader: &Shader, instances: usize) {
    ui.weak(shader.name());
    let mut colors = (0_u8..).map(|index| {
        let [r, g, b, _] = Color::hsv(0.08 + 0.145 * f32::from(index), 0.55, 0.9).to_rgba8();
        Color32::from_rgb(r, g, b)
    });
    for (index, buffer) in vertex_array.vertex_buffers().enumerate() {
        let layout = buffer.layout();
        let colors: Vec<Color32> = colors.by_ref().take(layout.elements().len()).collect();
        let count = match (layout.is_per_instance(), instances) {
            (true, 1) => "1 instance".into(),
            (true, _) => format!("{instances} instances"),
            (false, _) => format!("{} vertices", buffer.vertex_count()),
        };
        ui.add_space(4.0);
        ui.label(format!("{count}, stride {}", layout.stride()));
        paint_bytes(ui, layout, &colors);
        Grid::new(("elements", index)).min_col_width(72.0).show(ui, |ui| {
            for (element, color) in layout.iter().zip(colors) {
                ui.colored_label(color, element.name());
                ui.label(format!("{:?}", element.data_type()));
                match shader.attributes().iter().find(|input| input.name() == element.name()) {
                    Some(input) => ui.label(describe(input)),
                    None => ui.weak("not read"),
                };
                ui.end_row();
            }
        });
    }
    if let Some(indices) = vertex_array.index_buffer() {
        ui.label(format!("{} indices of {} bits", indices.count(), 8 * indices.index_size()));
    }
}

fn describe(input: &ShaderAttribute) -> String {
    format!("{} at location {}", input.glsl_type(), input.location())
}

/// Paints a cell for each byte, and each element's offset below its first byte.
fn paint_bytes(ui: &mut Ui, layout: &BufferLayout, colors: &[Color32]) {
    let (_, area) = ui.allocate_space(egui::vec2(ui.available_width(), 32.0));
    let width = area.width() / layout.stride() as f32;
    let corner = |byte: u32| area.min + egui::vec2(byte as f32 * width, 0.0);
    for (element, &color) in layout.iter().zip(colors) {
        for byte in element.offset()..element.offset() + element.size() {
            let cell = egui::Rect::from_min_size(corner(byte), egui::vec2(width - 1.0, 18.0));
            ui.painter().rect_filled(cell, 0.0, color);
        }
        let below = corner(element.offset()) + egui::vec2(0.0, 20.0);
        ui.painter().text(
            below,
            Align2::LEFT_TOP,
            element.offset(),
            FontId::proportional(11.0),
            color,
        );
    }
}
