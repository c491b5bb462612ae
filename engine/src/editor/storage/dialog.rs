//! File dialogs: one drawn with egui on a desktop, and the browser's own on the web.

use std::path::PathBuf;

pub enum Answer {
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a browser answers at once"))]
    NotYet,
    Picked(PathBuf),
    Cancelled,
}

#[cfg(not(target_family = "wasm"))]
pub use drawn::Dialog;
#[cfg(target_family = "wasm")]
pub use in_browser::Dialog;

#[cfg(not(target_family = "wasm"))]
mod drawn {
    use egui_file_dialog::{DialogState, FileDialog};

    use super::*;
    use crate::asset::FileKind;
    use crate::{Model, Scene};

    pub struct Dialog(Box<FileDialog>);

    impl Dialog {
        pub fn to_open(folder: PathBuf) -> Self {
            let (name, kinds) = (
                "Scenes, projects, models and maps",
                [Scene::EXTENSIONS, Model::EXTENSIONS, FileKind::Map.extensions()].concat(),
            );
            let mut dialog =
                centred(folder).add_file_filter_extensions(name, kinds).default_file_filter(name);
            dialog.pick_file();
            Self(dialog.into())
        }

        /// Opens a dialog for a file with one of these extensions. An empty list shows all files.
        pub fn to_browse(folder: PathBuf, extensions: Vec<&'static str>) -> Option<Self> {
            let mut dialog = centred(folder);
            if !extensions.is_empty() {
                let name = extensions.join(", ");
                dialog =
                    dialog.add_file_filter_extensions(&name, extensions).default_file_filter(&name);
            }
            dialog.pick_file();
            Some(Self(dialog.into()))
        }

        pub fn to_save(folder: PathBuf, name: &str) -> Self {
            let mut dialog = centred(folder).default_file_name(name);
            dialog.save_file();
            Self(dialog.into())
        }

        /// Opens a dialog in which the user names a folder, which is then made.
        pub fn to_name_folder(folder: PathBuf, name: &str, title: &str) -> Self {
            let mut dialog = centred(folder)
                .default_file_name(name)
                .title(title)
                .allow_path_edit_to_save_file_without_extension(true);
            dialog.labels_mut().file_name = "Folder name:".into();

            dialog.save_file();
            Self(dialog.into())
        }

        pub fn show(&mut self, ui: &egui::Ui) -> Answer {
            match self.0.update(ui).state() {
                DialogState::Open => Answer::NotYet,
                DialogState::Picked(path) => Answer::Picked(path.clone()),
                _ => Answer::Cancelled,
            }
        }
    }

    fn centred(folder: PathBuf) -> FileDialog {
        FileDialog::new().initial_directory(folder).anchor(egui::Align2::CENTER_CENTER, [0.0; 2])
    }
}

#[cfg(target_family = "wasm")]
mod in_browser {
    use super::*;
    use crate::editor::browser;

    pub struct Dialog(Option<PathBuf>);

    impl Dialog {
        /// Opens the browser's file picker. The chosen files arrive later, as a drop.
        pub fn to_open(_: PathBuf) -> Self {
            browser::pick_files(false);
            Self(None)
        }

        /// Opens the browser's file picker. The chosen files arrive as a drop, which goes to the
        /// field that asked.
        pub fn to_browse(_: PathBuf, _: Vec<&'static str>) -> Option<Self> {
            browser::pick_files(true);
            None
        }

        pub fn to_save(folder: PathBuf, name: &str) -> Self {
            let typed = browser::ask_for_name(name).filter(|name| !name.is_empty());
            let may_replace = |path: &PathBuf| {
                !crate::files::exists(path)
                    || browser::confirm(&format!("Replace {}?", path.display()))
            };
            Self(typed.map(|name| folder.join(name)).filter(may_replace))
        }

        pub fn to_name_folder(folder: PathBuf, name: &str, _: &str) -> Self {
            Self::to_save(folder, name)
        }

        pub fn show(&mut self, _: &egui::Ui) -> Answer {
            self.0.take().map_or(Answer::Cancelled, Answer::Picked)
        }
    }
}
