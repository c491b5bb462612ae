//! The menu bar, including the play mode buttons.

use egui::{Align, Layout, MenuBar, ScrollArea, Ui};

use super::presets::Preset;
use super::shortcuts::*;
use super::storage::Recent;
use super::{Action, Document, EditorLayer};

pub fn show(editor: &mut EditorLayer, ui: &mut Ui) {
    let EditorLayer {
        document, viewport, storage, dock, actions, demos, recent, clipboard, ..
    } = editor;
    MenuBar::new().ui(ui, |ui| {
        ui.menu_button("File", |ui| {
            actions
                .extend([NEW, NEW_2D, OPEN].iter().filter_map(|command| command.button(ui, true)));
            ui.menu_button("Open a scene of the project", |ui| show_scenes(ui, document, actions));
            ui.menu_button("Open recent", |ui| show_recent(ui, recent, actions));
            actions.extend([SAVE, SAVE_AS].iter().filter_map(|command| command.button(ui, true)));
            ui.separator();
            ui.menu_button("New project", |ui| {
                for (label, is_2d) in [("2D…", true), ("3D…", false)] {
                    actions
                        .extend(ui.button(label).clicked().then_some(Action::NewProject { is_2d }));
                }
            });
            // A web page has no player to export, and the user quits it by closing the tab.
            #[cfg(not(target_family = "wasm"))]
            {
                let export =
                    ui.add_enabled(document.project().is_some(), egui::Button::new("Export…"));
                actions.extend(
                    export
                        .on_disabled_hover_text("Only a project can be exported")
                        .clicked()
                        .then_some(Action::Export),
                );
                ui.separator();
                actions.extend(QUIT.button(ui, true));
            }
        });
        ui.menu_button("Edit", |ui| {
            let (history, is_editing) = (document.history(), !document.is_playing());
            actions.extend(UNDO.button(ui, is_editing && history.can_undo()));
            actions.extend(REDO.button(ui, is_editing && history.can_redo()));
            ui.separator();
            show_selection_commands(ui, document, actions);
            actions.extend(PASTE.button(ui, !clipboard.is_empty()));
            actions.extend(SELECT_ALL.button(ui, true));
        });
        ui.menu_button("Create", |ui| {
            actions.extend(Preset::menu(ui).map(|preset| Action::Create(preset, None)))
        });
        ui.menu_button("View", |ui| {
            actions
                .extend([FRAME].iter().chain(VIEWS).filter_map(|command| command.button(ui, true)));
            ui.separator();
            actions.extend(CAPTURE.button(ui, true));
            if ui.button("Reset the panels").clicked() {
                dock.reset_layout();
            }
        });
        if !demos.is_empty() {
            ui.menu_button("Demos", |ui| {
                actions.extend(STOP_DEMO.button(ui, viewport.demo().is_some()));
                ui.separator();
                ScrollArea::vertical().show(ui, |ui| {
                    for entry in demos {
                        if ui.button(entry.name).on_hover_text(entry.shows).clicked() {
                            actions.push(Action::RunDemo(*entry));
                        }
                    }
                });
            });
        }
        ui.separator();
        show_play_buttons(ui, document, actions);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| storage.show_progress(ui));
    });
}

pub fn show_selection_commands(ui: &mut Ui, document: &Document, actions: &mut Vec<Action>) {
    let commands = [DUPLICATE, RENAME, DELETE, HIDE, ALIGN];
    actions.extend(
        commands.iter().filter_map(|command| command.button(ui, document.selection().is_some())),
    );
    let can_be_prefab =
        document.selection().is_some() && document.location().is_some() && !document.is_playing();
    actions.extend(
        ui.add_enabled(can_be_prefab, egui::Button::new("Make a prefab"))
            .clicked()
            .then_some(Action::MakePrefab),
    );
    #[cfg(feature = "physics3d")]
    actions.extend(LOWER.button(ui, document.selection().is_some()));
    let solid = if document.selection().is_some() { "Make solid" } else { "Make all solid" };
    let solid = ui.button(solid).on_hover_text("Give each mesh that has no collider one");
    actions.extend(solid.clicked().then_some(Action::MakeSolid));
    ui.separator();
    actions.extend(
        [CUT, COPY].iter().filter_map(|command| command.button(ui, document.selection().is_some())),
    );
}

fn show_scenes(ui: &mut Ui, document: &Document, actions: &mut Vec<Action>) {
    if document.project().is_none() {
        ui.weak("This scene is in no project");
        return;
    }
    let assets = document.asset_folder();
    ScrollArea::vertical().show(ui, |ui| {
        for scene in super::project_files::all_in(&assets)
            .into_iter()
            .filter(|path| crate::files::extension(path) == "hazel")
        {
            if ui
                .button(scene.strip_prefix(&assets).unwrap_or(&scene).display().to_string())
                .clicked()
            {
                actions.push(Action::OpenRecent(scene));
            }
        }
    });
}

fn show_recent(ui: &mut Ui, recent: &Recent, actions: &mut Vec<Action>) {
    let files = recent.files();
    if files.is_empty() {
        ui.weak("None yet");
    }
    for file in files {
        let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if ui.button(name).on_hover_text(file.display().to_string()).clicked() {
            actions.push(Action::OpenRecent(file));
        }
    }
}

fn show_play_buttons(ui: &mut Ui, document: &Document, actions: &mut Vec<Action>) {
    let Some(runtime) = document.runtime() else {
        return actions
            .extend([PLAY, SIMULATE].iter().filter_map(|command| command.tool(ui, false)));
    };
    actions.extend(STOP.tool(ui, true));
    actions.extend(PAUSE.tool(ui, runtime.is_paused()));
    ui.add_enabled_ui(runtime.is_paused(), |ui| actions.extend(STEP.tool(ui, false)));
    ui.weak(format!("{:.2} s. Changes last until Stop.", runtime.world().time()));
}
