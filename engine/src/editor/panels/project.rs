//! The settings of the project that the open scene lies in.

use egui::{Button, Ui};

use super::fields::{Around, table};
use super::properties::heading;
use crate::Field;
use crate::editor::Document;

pub fn show(ui: &mut Ui, document: &mut Document) {
    let scene = document.path.clone();
    let Some(project) = document.project_mut() else { return };
    ui.label(heading("Project")).on_hover_text(project.path().display().to_string());
    table(ui, "project", &Around::default(), |fields| {
        fields("Name", Field::Text(&mut project.name));
        fields("AssetDirectory", Field::Text(&mut project.asset_directory));
        fields("StartScene", Field::Text(&mut project.start_scene));
    });
    let mut changed = project.clone();
    let would_change =
        scene.is_some_and(|scene| changed.set_start_scene(scene)) && changed != *project;
    if ui.add_enabled(would_change, Button::new("Start with this scene")).clicked() {
        *project = changed;
    }
    ui.separator();
}
