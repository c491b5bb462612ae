//! The content browser: the folders, scenes, models and images near the open scene.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use filbert::egui::{self, Button, Label, ScrollArea, Sense, Ui};
use filbert::{Image, Model, Scene, files};

use crate::editor::Action;

const TILE: egui::Vec2 = egui::vec2(150.0, 24.0);
const FOLDER: &str = "🗀";

pub struct Content {
    folder: PathBuf,
    /// Each with its icon, the folders first.
    entries: Vec<(&'static str, PathBuf)>,
    /// The folder that `entries` is of, and its date then.
    listed: Option<(PathBuf, Option<SystemTime>)>,
}

impl Content {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, entries: Vec::new(), listed: None }
    }

    pub fn show(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        self.list();
        ui.horizontal(|ui| {
            if ui.add_enabled(self.folder.parent().is_some(), Button::new("⬆ Up")).clicked() {
                self.folder.pop();
            }
            ui.weak("Drag a file into the viewport, or double-click it.");
            ui.add(
                Label::new(self.folder.file_name().unwrap_or_default().to_string_lossy())
                    .truncate(),
            )
            .on_hover_text(self.folder.display().to_string());
        });

        let columns =
            ((ui.available_width() / (TILE.x + ui.spacing().item_spacing.x)) as usize).max(1);
        let rows = self.entries.len().div_ceil(columns);
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, TILE.y, rows, |ui, rows| {
            for row in self.entries.chunks(columns).skip(rows.start).take(rows.len()) {
                ui.horizontal(|ui| {
                    for (icon, path) in row {
                        match show_tile(ui, icon, path) {
                            true if *icon == FOLDER => self.folder.clone_from(path),
                            true => actions.push(Action::Import(path.clone(), None)),
                            false => {}
                        }
                    }
                });
            }
        });
    }

    fn list(&mut self) {
        let date = self.folder.metadata().and_then(|folder| folder.modified()).ok();
        let now = Some((self.folder.clone(), date));
        if self.listed != now {
            let paths = self.folder.read_dir().into_iter().flatten().flatten().map(|it| it.path());
            self.entries = paths.filter_map(|path| Some((icon(&path)?, path))).collect();
            self.entries.sort_by_cached_key(|(icon, path)| {
                (*icon != FOLDER, path.to_string_lossy().to_lowercase())
            });
            self.listed = now;
        }
    }
}

/// `None` for what is hidden, or of no use here.
fn icon(path: &Path) -> Option<&'static str> {
    match files::extension(path).as_str() {
        _ if path.file_name()?.as_encoded_bytes().starts_with(b".") => None,
        _ if path.is_dir() => Some(FOLDER),
        kind if Scene::EXTENSIONS.contains(&kind) => Some("🎬"),
        kind if Model::EXTENSIONS.contains(&kind) => Some("📦"),
        kind if Image::EXTENSIONS.contains(&kind) => Some("🖼"),
        _ => None,
    }
}

/// Returns whether it was double-clicked.
fn show_tile(ui: &mut Ui, icon: &str, path: &Path) -> bool {
    let text = format!("{icon}  {}", path.file_name().unwrap_or_default().display());
    let tile = Button::new(&text).right_text("").truncate().sense(Sense::click_and_drag());
    let response = ui.add_sized(TILE, tile);
    if icon != FOLDER && response.dragged() {
        response.dnd_set_drag_payload(path.to_path_buf());
        egui::Tooltip::always_open(
            ui.ctx().clone(),
            ui.layer_id(),
            response.id,
            egui::PopupAnchor::Pointer,
        )
        .gap(12.0)
        .show(|ui| ui.label(&text));
    }
    response.double_clicked()
}
