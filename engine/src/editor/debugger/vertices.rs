//! A draw's vertices and instances as tables, decoded by their buffers' layouts.

use egui::{Label, RichText, ScrollArea, TextStyle, Ui};

use crate::editor::theme;
use crate::opengl::capture::{CapturedDraw, DrawDetail};
use crate::spec::{BufferElement, BufferLayout};

/// The width of one number, in characters.
const WIDTH: usize = 9;

pub fn show(ui: &mut Ui, draw: &CapturedDraw, detail: &DrawDetail) {
    if detail.buffers.is_empty() {
        ui.weak("This draw has no vertex buffer: its shader makes the vertices from gl_VertexID.");
        return;
    }
    let (id, has_instances) =
        (ui.id().with("instances"), detail.buffers.iter().any(|buffer| buffer.0.is_per_instance()));
    let mut of_instances = has_instances && ui.data(|data| data.get_temp(id)).unwrap_or(false);
    if has_instances {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut of_instances, false, "Each vertex");
            ui.selectable_value(&mut of_instances, true, "Each instance");
        });
        ui.data_mut(|data| data.insert_temp(id, of_instances));
    }

    let buffers =
        || detail.buffers.iter().filter(|(layout, _)| layout.is_per_instance() == of_instances);
    let indices = detail.indices.as_ref().filter(|_| !of_instances);
    let stored =
        buffers().map(|(layout, bytes)| bytes.len() as u32 / layout.stride()).min().unwrap_or(0);
    let all = 0..indices.map_or(stored, |indices| indices.len() as u32);
    let range =
        draw.ranges.as_ref().map_or(all, |ranges| ranges[usize::from(of_instances)].clone());

    let names = buffers()
        .flat_map(|(layout, _)| layout)
        .map(|element| format!("{:width$}", element.name(), width = column_width(element)));
    let heading = format!(
        "{:>7} {:>7}  {}",
        "#",
        if indices.is_some() { "index" } else { "" },
        names.collect::<String>()
    );
    let height = ui.text_style_height(&TextStyle::Monospace);
    ui.spacing_mut().item_spacing.y = 1.0;
    ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
        ui.add(Label::new(RichText::new(heading).monospace().color(theme::ACCENT)).extend());
        ScrollArea::vertical().auto_shrink([true, false]).show_rows(
            ui,
            height,
            range.len(),
            |ui, rows| {
                for place in rows.map(|row| range.start as usize + row) {
                    let index = indices.and_then(|indices| indices.get(place).copied());
                    let cells = buffers().map(|(layout, bytes)| {
                        row(layout, bytes, index.map_or(place, |index| index as usize))
                    });
                    let index = index.map_or(String::new(), |index| index.to_string());
                    let text = format!("{place:>7} {index:>7}  {}", cells.collect::<String>());
                    ui.add(Label::new(RichText::new(text).monospace()).extend());
                }
            },
        );
    });
}

fn column_width(element: &BufferElement) -> usize {
    (WIDTH * element.component_count() as usize).max(element.name().len()) + 2
}

/// Formats one vertex as a row. A primitive restart index, which is beyond any buffer, gives an
/// empty row.
fn row(layout: &BufferLayout, bytes: &[u8], vertex: usize) -> String {
    let Some(vertex) = bytes.chunks_exact(layout.stride() as usize).nth(vertex) else {
        return String::new();
    };
    let cell = |element: &BufferElement| {
        let texts = decode(element, vertex).into_iter().map(|number| match number.fract() == 0.0 {
            true => format!("{:<WIDTH$}", format!("{} ", number + 0.0)),
            false => format!("{:<WIDTH$}", format!("{number:.3} ")),
        });
        format!("{:width$}", texts.collect::<String>(), width = column_width(element))
    };
    layout.iter().map(cell).collect()
}

/// The numbers that a shader gets for one element of a vertex.
fn decode(element: &BufferElement, vertex: &[u8]) -> Vec<f64> {
    let (scalar, ..) = element.data_type().shape();
    let bytes = &vertex[element.offset() as usize..][..element.size() as usize];
    scalar.decode(bytes, element.normalized())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spec::ShaderDataType::*;

    #[test]
    fn bytes_are_read_as_gl_reads_them() {
        let plain = |kind| BufferElement::new(kind, "a");
        let cases: [(_, [u8; 4], &[f64]); 6] = [
            (plain(Float), 1.5_f32.to_le_bytes(), &[1.5]),
            (plain(Half2), [0x00, 0x3c, 0x00, 0xc0], &[1.0, -2.0]),
            (plain(Int), (-7_i32).to_le_bytes(), &[-7.0]),
            (plain(UByte4).normalize(), [0, 51, 255, 102], &[0.0, 0.2, 1.0, 0.4]),
            (plain(Short2).normalize(), [0x00, 0x80, 0xff, 0x7f], &[-1.0, 1.0]),
            (
                plain(Int2101010),
                (5_u32 | 1023 << 10 | 1 << 30).to_le_bytes(),
                &[5.0, -1.0, 0.0, 1.0],
            ),
        ];
        for (element, bytes, numbers) in cases {
            assert_eq!(decode(&element, &bytes), numbers);
        }
    }
}
