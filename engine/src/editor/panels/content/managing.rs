//! Makes, renames, moves and deletes files from the Content panel.

use std::path::{Path, PathBuf};

use egui::{Key, Response, StrokeKind, TextEdit, Ui};

use super::super::new_files;
use crate::asset::{AssetError, files};
use crate::editor::document::free_path;
use crate::editor::panels::fields::keep_focus;
use crate::editor::{Action, ok_or_log, theme};

type Create = fn(&Path) -> Result<(), AssetError>;

/// Each kind of new file: its entry in the menu, its first name and extension, and what makes it.
const NEW: [(&str, &str, &str, Create); 4] = [
    ("Folder", "Folder", "", new_files::create_folder),
    ("Script", "Script", "rhai", new_files::create_script),
    ("2D scene", "Scene", "hazel", new_files::create_2d_scene),
    ("3D scene", "Scene", "hazel", new_files::create_3d_scene),
];

#[derive(Default)]
pub struct Managing {
    /// The file that is being named, and what has been typed. A new file is made only once it has
    /// its name.
    naming: Option<(PathBuf, String, Option<Create>)>,
}

impl Managing {
    fn ask_for_name(&mut self, path: PathBuf, create: Option<Create>) {
        let name = if files::is_folder(&path) { path.file_name() } else { path.file_stem() };
        let name = name.unwrap_or_default().to_string_lossy().into();
        self.naming = Some((path, name, create));
    }

    pub fn show_new_menu(&mut self, ui: &mut Ui, folder: &Path) {
        for (label, name, extension, create) in NEW {
            if ui.button(label).clicked() {
                self.ask_for_name(free_path(folder, name, extension), Some(create));
            }
        }
    }

    /// Gives an entry its menu and, if it is a folder, lets files be dropped into it.
    pub fn offer(&mut self, tile: &Response, path: &Path, actions: &mut Vec<Action>) {
        if files::is_builtin(path) {
            if crate::asset::FileKind::of(path).is_some() {
                tile.context_menu(|ui| {
                    actions.extend(
                        ui.button("Copy into my project")
                            .clicked()
                            .then(|| Action::CopyIn(path.into())),
                    )
                });
            }
            return;
        }
        tile.context_menu(|ui| {
            if ui.button("Rename").clicked() {
                self.ask_for_name(path.into(), None);
            }
            actions.extend(ui.button("Delete").clicked().then(|| Action::DeleteFile(path.into())));
        });
        if tile.contains_pointer() && files::is_folder(path) {
            take_drop(tile, path, actions);
        }
    }

    pub fn show_name_field(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let Some((path, mut name, create)) = self.naming.take() else { return };
        let extension = path.extension().filter(|_| !files::is_folder(&path)).unwrap_or_default();
        let row = ui.horizontal(|ui| {
            ui.label("Name");
            TextEdit::singleline(&mut name).id_salt("file name").show(ui)
        });
        if keep_focus(ui, row.inner) {
            self.naming = Some((path, name, create));
            return;
        }
        let name = name.trim().trim_end_matches(&format!(".{}", extension.display()));
        if name.is_empty() || ui.input(|input| input.key_pressed(Key::Escape)) {
            return;
        }
        let named = path.with_file_name(name).with_added_extension(extension);
        match create {
            _ if name.starts_with('.') || name.contains(['/', '\\']) => {
                log::warn!("a name cannot start with a dot, or have a slash")
            }
            Some(create) => _ = ok_or_log(create(&named)),
            None => actions.push(Action::MoveFile(path, named)),
        }
    }
}

/// Moves a file that is dropped on `target` into a folder.
pub fn take_drop(target: &Response, folder: &Path, actions: &mut Vec<Action>) {
    let can_move = |path: &std::sync::Arc<PathBuf>| {
        **path != folder && !files::is_builtin(path) && !files::is_builtin(folder)
    };
    let Some(path) = target.dnd_hover_payload::<PathBuf>().filter(can_move) else { return };
    target.ctx.layer_painter(target.layer_id).rect_stroke(
        target.rect,
        4.0,
        (2.0, theme::ACCENT),
        StrokeKind::Inside,
    );
    if target.dnd_release_payload::<PathBuf>().is_some() {
        actions.push(Action::MoveFile(
            path.to_path_buf(),
            folder.join(path.file_name().unwrap_or_default()),
        ));
    }
}
