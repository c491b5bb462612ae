//! The Console panel: notes, warnings and errors, newest last.

use egui::{Label, RichText, ScrollArea, Ui};
use log::Level;

use crate::console::messages;

#[derive(Default)]
pub struct Console {
    problems_seen: usize,
}

impl Console {
    /// Whether a warning or an error has come since the last call.
    pub fn has_new_problem(&mut self) -> bool {
        let problems = messages().problems.len();
        std::mem::replace(&mut self.problems_seen, problems) < problems
    }
}

pub fn show(ui: &mut Ui) {
    ui.horizontal_top(|ui| {
        if ui.button("Clear").clicked() {
            messages().lines.clear();
        }
        let lines = messages().lines.clone();
        ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
            ui.vertical(|ui| {
                for (level, text) in lines {
                    let color = match level {
                        Level::Error => ui.visuals().error_fg_color,
                        Level::Warn => ui.visuals().warn_fg_color,
                        _ => ui.visuals().weak_text_color(),
                    };
                    ui.add(Label::new(RichText::new(text).color(color)).selectable(true).wrap());
                }
            });
        });
    });
}
