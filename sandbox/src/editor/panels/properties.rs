//! The selection's components, or with no selection the scene's settings.

use std::path::Path;

use filbert::egui::{Align, Layout, RichText, Ui};
use filbert::{ComponentKind, EntityId, Field, Scene};

use super::fields::{table, words};
use crate::editor::{Document, theme};

pub fn show(ui: &mut Ui, document: &mut Document) {
    let (selection, folder) = (document.selection, document.folder());
    let was_primary = document.selection_is_primary_camera();
    // With its own ids, what is being typed for one entity cannot land in the next.
    ui.push_id(selection, |ui| {
        document.lend(selection, |scene| match selection {
            Some(entity) => show_entity(ui, scene, entity, &folder),
            None => show_settings(ui, scene, &folder),
        });
    });
    if !was_primary && document.selection_is_primary_camera() {
        document.demote_other_cameras();
    }
}

fn show_settings(ui: &mut Ui, scene: &mut Scene, folder: &Path) -> bool {
    ui.label(heading("Scene"));
    table(ui, "settings", folder, |fields| {
        fields("Name", Field::Text(&mut scene.name));
        scene.settings.fields(fields);
    })
}

fn show_entity(ui: &mut Ui, scene: &mut Scene, entity: EntityId, folder: &Path) -> bool {
    let (present, absent): (Vec<&ComponentKind>, Vec<_>) =
        ComponentKind::ALL.iter().partition(|kind| kind.is_on(scene, entity));
    let mut changed = false;
    for kind in present {
        ui.horizontal(|ui| {
            ui.label(heading(&words(kind.key())));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if !kind.is_required() && ui.small_button("Remove").clicked() {
                    kind.remove_from(scene, entity);
                    changed = true;
                }
            });
        });
        changed |= table(ui, kind.key(), folder, |fields| kind.edit(scene, entity, fields));
        ui.separator();
    }
    for key in scene.unknown_keys(entity) {
        ui.weak(format!("{key} is kept as the file has it"));
    }
    ui.menu_button("Add component", |ui| {
        for kind in absent {
            if ui.button(words(kind.key())).clicked() {
                kind.add_to(scene, entity);
                changed = true;
            }
        }
    });
    changed
}

pub fn heading(text: &str) -> RichText {
    RichText::new(text).color(theme::ACCENT)
}
