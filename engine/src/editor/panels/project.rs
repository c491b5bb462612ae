//! The settings of the project that contains the open scene.

use egui::{Button, Ui};

use super::browse;
use super::fields::{FieldContext, deferred_text_field, row, table};
use super::properties::heading;
use crate::Field;
use crate::editor::Document;

type Setter = fn(&mut Document, &str) -> Result<(), String>;

pub fn show(ui: &mut Ui, document: &mut Document) {
    let Some(mut project) = document.project().cloned() else { return };
    ui.label(heading("Project")).on_hover_text(project.path().display().to_string());
    let name = Field::Text(&mut project.name);
    if table(ui, "project", &FieldContext::default(), |fields| fields("Name", name)) {
        document.edit_project(|edited| {
            // Saved games go by the name if there is no id, and must survive a new one.
            edited.settings.id = edited.id().into();
            edited.name.clone_from(&project.name);
        });
    }
    path_row(
        ui,
        "AssetDirectory",
        &project.asset_directory,
        document,
        Document::set_asset_directory,
    );
    path_row(ui, "StartScene", &project.start_scene, document, Document::set_start_scene);

    let start = project.start_scene.clone();
    let would_change = document.path.as_ref().is_some_and(|scene| project.set_start_scene(scene))
        && project.start_scene != start;
    if ui.add_enabled(would_change, Button::new("Start with this scene")).clicked() {
        document.edit_project(|edited| edited.start_scene = project.start_scene);
    }
    show_settings(ui, document);
    ui.separator();
}

fn show_settings(ui: &mut Ui, document: &mut Document) {
    let Some(project) = document.project() else { return };
    let (context, mut settings, mut icon) =
        (FieldContext::new(document, None), project.settings.clone(), project.icon_path());
    let mut has_changed = table(ui, "project settings", &context, |fields| {
        // A changed id would cut the players off from their saved games.
        settings.fields(&mut |key, field| {
            if !["Id", "Icon"].contains(&key) {
                fields(key, field)
            }
        });
    });
    if row(ui, "Icon", |ui| browse::path_field(ui, "Texture", &mut icon, &context.folder, "none")) {
        let name = icon.map_or(Ok(String::new()), |file| document.gather_file(&file));
        (settings.icon, has_changed) =
            (crate::editor::ok_or_log(name).unwrap_or(settings.icon), true);
    }
    if has_changed {
        document.edit_project(|project| project.settings = settings);
    }
}

/// Shows a path setting. A new path is applied when typing ends, and only if the project can still
/// be opened with it.
fn path_row(ui: &mut Ui, key: &str, current: &str, document: &mut Document, set: Setter) {
    let (_, typed) =
        row(ui, key, |ui| deferred_text_field(ui, [current; 2], "", ui.available_width()));
    if let Some(Err(cause)) = typed.map(|typed| set(document, &typed)) {
        log::warn!("{key} stays `{current}`: {cause}");
    }
}
