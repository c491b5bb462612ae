//! The widget for a file field. It shows the file's name, accepts a drop or a typed path, and has a
//! button that lists suitable files.

use std::path::{Path, PathBuf};

use egui::{Id, ScrollArea, Ui};

use super::content::search;
use super::fields::deferred_text_field;
use crate::asset::FileKind;
use crate::editor::storage::{Answer, Dialog};
use crate::{Image, Model, files};

pub const BUILT_IN: &str = "filbert:/assets";

/// A field's request for a file dialog: its id, a folder and the extensions. A field cannot keep a
/// dialog open, so the request and the answer both go through egui's memory.
#[derive(Clone)]
struct Request(Id, PathBuf, Vec<&'static str>);

#[derive(Default)]
pub struct Browser {
    open: Option<(Id, Dialog)>,
    /// The field that asked last. In a browser, its answer comes later, as a drop.
    asking: Option<Id>,
    picked: Option<PathBuf>,
}

impl Browser {
    /// Gives a file to the field that asked last.
    pub fn answer(&mut self, path: PathBuf) {
        self.picked = Some(path);
    }

    pub fn show(&mut self, ui: &Ui) {
        if let Some((field, path)) = self.asking.zip(self.picked.take()) {
            ui.data_mut(|data| data.insert_temp(field, path));
            ui.request_repaint();
        }
        if let Some(Request(field, folder, kinds)) =
            ui.data_mut(|data| data.remove_temp(Id::NULL)).flatten()
        {
            self.asking = Some(field);
            self.open = Dialog::to_browse(folder, kinds).map(|dialog| (field, dialog));
        }
        let Some((field, dialog)) = &mut self.open else { return };
        match dialog.show(ui) {
            Answer::NotYet => return,
            Answer::Picked(path) => ui.data_mut(|data| _ = data.insert_temp(*field, path)),
            Answer::Cancelled => {}
        }
        self.open = None;
        ui.request_repaint();
    }
}

/// Guesses from a field's key which file extensions it accepts. An empty list accepts any.
fn extensions_for(key: &str) -> Vec<&'static str> {
    let kinds: [(&str, &[&str]); 7] = [
        ("Model", Model::EXTENSIONS),
        ("Font", FileKind::Font.extensions()),
        ("Sound", FileKind::Sound.extensions()),
        ("Shader", &["glsl"]),
        ("Sky", FileKind::Sky.extensions()),
        ("Texture", Image::EXTENSIONS),
        ("Map", Image::EXTENSIONS),
    ];
    kinds
        .iter()
        .find(|(word, _)| key.contains(word))
        .map_or(Vec::new(), |(_, kinds)| kinds.to_vec())
}

/// Shows a file field, and returns whether it changed. A typed path is relative to `folder`. `hint`
/// shows while there is no file.
pub fn path_field(
    ui: &mut Ui,
    key: &str,
    path: &mut Option<PathBuf>,
    folder: &Path,
    hint: &str,
) -> bool {
    let (id, old) = (ui.id().with("path"), path.clone());
    if let Some(picked) = ui.data_mut(|data| data.remove_temp::<PathBuf>(id)) {
        *path = Some(picked);
    }
    let whole = path.clone().unwrap_or_default();
    let typed_form = whole.strip_prefix(folder).unwrap_or(&whole).display().to_string();
    let name = whole.file_name().unwrap_or_default().to_string_lossy();
    let (response, typed) =
        deferred_text_field(ui, [&name, &typed_form], hint, ui.available_width() - 40.0);
    if let Some(typed) = typed {
        let typed = Some(Path::new(typed.trim())).filter(|typed| *typed != Path::new(""));
        *path = typed
            .map(|typed| if files::is_builtin(typed) { typed.into() } else { folder.join(typed) });
    }
    if let Some(dropped) = response.dnd_release_payload::<PathBuf>() {
        *path = Some(PathBuf::clone(&dropped));
    }
    if path.is_some() {
        response.on_hover_text(typed_form);
    }

    let menu = ui.menu_button("…", |ui| {
        show_choices(ui, Request(id, folder.into(), extensions_for(key)), path)
    });
    if menu.inner.is_none() {
        ui.data_mut(|data| data.remove::<Vec<PathBuf>>(id));
    }
    *path != old
}

fn show_choices(ui: &mut Ui, request: Request, path: &mut Option<PathBuf>) {
    let Request(id, folder, kinds) = request.clone();
    if ui.button("Browse…").clicked() {
        ui.data_mut(|data| data.insert_temp(Id::NULL, Some(request)));
    }
    if ui.button("None").clicked() {
        *path = None;
    }
    ui.separator();
    let suits = |file: &Path| {
        let is_sheet = kinds == Image::EXTENSIONS && FileKind::of(file) == Some(FileKind::Image);
        kinds.is_empty() || is_sheet || kinds.contains(&files::extension(file).as_str())
    };
    let find = || {
        [&folder, Path::new(BUILT_IN)]
            .iter()
            .flat_map(|root| search(root, suits))
            .collect::<Vec<_>>()
    };
    let found = ui.data_mut(|data| data.get_temp_mut_or_insert_with(id, find).clone());
    ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
        for file in found {
            let origin = if files::is_builtin(&file) { "built in" } else { "" };
            let row = egui::Button::new(file.file_name().unwrap_or_default().to_string_lossy())
                .shortcut_text(origin);
            if ui.add(row).on_hover_text(file.display().to_string()).clicked() {
                *path = Some(file);
            }
        }
    });
}
