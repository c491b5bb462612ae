//! The menu bar.

use filbert::egui::{Align, Layout, MenuBar, Ui};

use super::presets::Preset;
use super::shortcuts::*;
use super::{Action, Editor};
use crate::demos;

pub fn show(editor: &mut Editor, ui: &mut Ui) {
    let Editor { document, viewport, storage, dock, actions, .. } = editor;
    MenuBar::new().ui(ui, |ui| {
        ui.menu_button("File", |ui| {
            actions.extend([NEW, OPEN, SAVE, SAVE_AS].iter().filter_map(|it| it.button(ui, true)));
            ui.separator();
            actions.extend(QUIT.button(ui, true));
        });
        ui.menu_button("Edit", |ui| {
            actions.extend(UNDO.button(ui, document.history().can_undo()));
            actions.extend(REDO.button(ui, document.history().can_redo()));
            ui.separator();
            for command in [DUPLICATE, RENAME, DELETE] {
                actions.extend(command.button(ui, document.selection.is_some()));
            }
        });
        ui.menu_button("Create", |ui| actions.extend(Preset::menu(ui).map(Action::Create)));
        ui.menu_button("View", |ui| {
            actions.extend(FRAME.button(ui, true));
            if ui.button("Reset the panels").clicked() {
                dock.reset_layout();
            }
        });
        ui.menu_button("Demos", |ui| {
            actions.extend(STOP_DEMO.button(ui, viewport.demo().is_some()));
            ui.separator();
            for entry in demos::ALL {
                if ui.button(entry.name).on_hover_text(entry.shows).clicked() {
                    actions.push(Action::RunDemo(entry));
                }
            }
        });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| storage.show_progress(ui));
    });
}
