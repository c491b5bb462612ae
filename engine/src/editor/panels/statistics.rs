//! The Statistics panel: the draws, time and memory that the last frame took.

use std::time::Duration;

use crate::Statistics;
use egui::{Grid, Ui};

use crate::editor::Document;
use crate::editor::viewport::Viewport;

pub fn show(ui: &mut Ui, viewport: &Viewport, document: &Document) {
    let (context, statistics) =
        (viewport.view.target.context(), viewport.renderer().map(|renderer| renderer.statistics()));
    ui.columns_const(|[left, right]| {
        Grid::new("totals").show(left, |ui| {
            let mut row = |name: &str, value: String| {
                ui.weak(name);
                ui.label(value);
                ui.end_row();
            };
            row("Entities", document.scene().entities().len().to_string());
            if let Some(Statistics { meshes, visible_meshes, triangles, sprites, .. }) = statistics
            {
                row(
                    "Meshes",
                    format!("{visible_meshes} of {meshes} in view, {triangles} triangles"),
                );
                row("Sprites", format!("{} vertices, {sprites}", sprites.vertices));
            }
            row("GL objects", context.counters().live_objects.to_string());
            row("Driver", context.renderer().into());
        });
        if let Some(statistics) = statistics {
            show_passes(right, statistics);
            show_targets(left, statistics);
        }
    });
}

fn show_targets(ui: &mut Ui, statistics: &Statistics) {
    Grid::new("targets").striped(true).show(ui, |ui| {
        for target in &statistics.targets {
            ui.weak(&*target.name);
            ui.label(format!("{}×{}", target.size[0], target.size[1]));
            ui.label(format!("{:.1} MiB", target.bytes as f64 / f64::from(1 << 20)));
            ui.end_row();
        }
    });
}

pub fn show_passes(ui: &mut Ui, statistics: &Statistics) {
    let milliseconds = |time: Duration| format!("{:.2} ms", time.as_secs_f64() * 1e3);
    Grid::new("passes").min_col_width(56.0).striped(true).show(ui, |ui| {
        for title in ["Pass", "Draws", "CPU", "GPU"] {
            ui.weak(title);
        }
        ui.end_row();
        for pass in &statistics.passes {
            ui.label(pass.name);
            ui.label(pass.draw_calls.to_string());
            ui.label(milliseconds(pass.cpu_time));
            ui.label(pass.gpu_time.map_or("…".into(), milliseconds));
            ui.end_row();
        }
    });
}
