//! Warnings and errors, the newest last.

use filbert::egui::{Label, RichText, ScrollArea, Ui};
use log::Level;

use crate::messages::logged;

/// Older ones are still on standard error.
const MOST_SHOWN: usize = 300;

#[derive(Default)]
pub struct Console {
    seen: usize,
}

impl Console {
    /// Whether a warning or an error has come since the last call.
    pub fn has_new_problem(&mut self) -> bool {
        let messages = logged();
        let seen = std::mem::replace(&mut self.seen, messages.len());
        messages.iter().skip(seen).any(|message| message.level <= Level::Warn)
    }
}

pub fn show(ui: &mut Ui) {
    ui.horizontal_top(|ui| {
        if ui.button("Clear").clicked() {
            logged().clear();
        }
        let newest: Vec<_> = logged().iter().rev().take(MOST_SHOWN).cloned().collect();
        ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
            ui.vertical(|ui| {
                for message in newest.into_iter().rev() {
                    let color = match message.level {
                        Level::Error => ui.visuals().error_fg_color,
                        Level::Warn => ui.visuals().warn_fg_color,
                        _ => ui.visuals().weak_text_color(),
                    };
                    ui.add(
                        Label::new(RichText::new(message.text).color(color))
                            .selectable(true)
                            .wrap(),
                    );
                }
            });
        });
    });
}
