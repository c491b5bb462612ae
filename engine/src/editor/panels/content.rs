//! The content browser: the folders and assets near the open scene, and the engine's own.

mod managing;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::{Context, files};
use egui::{Align2, Button, FontId, Label, ScrollArea, Sense, TextEdit, Ui};

use managing::Managing;

use super::browse::BUILT_IN;
use super::thumbnails::Thumbnails;
use crate::asset::FileKind;
use crate::editor::project_files::{is_ignored, is_part};
use crate::editor::{Action, Document};

const TILE: egui::Vec2 = egui::vec2(92.0, 84.0);
const FOLDER: &str = "🗀";
/// A search visits only this many entries, nearest first. From a home folder it would otherwise
/// never end.
const MAX_SEARCHED: usize = 10_000;

#[derive(Default)]
pub struct Content {
    folder: PathBuf,
    wanted: String,
    /// The icon and path of each entry, folders first.
    entries: Vec<(&'static str, PathBuf)>,
    /// The folder, its modification time and the search text that `entries` was listed for.
    listed: Option<(PathBuf, Option<SystemTime>, String)>,
    /// How many times the document had moved files by then.
    revision: u64,
    thumbnails: Thumbnails,
    managing: Managing,
}

impl Content {
    pub fn new(document: &Document) -> Self {
        Self { folder: document.asset_folder(), ..Self::default() }
    }

    /// Goes to a new document's asset folder, unless the panel is somewhere in that already.
    pub fn stay_within(&mut self, folder: PathBuf) {
        if !self.folder.starts_with(&folder) {
            self.go_to(folder);
        }
    }

    fn go_to(&mut self, folder: PathBuf) {
        (self.folder, self.wanted) = (folder, String::new());
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        context: &Context,
        document: &Document,
        actions: &mut Vec<Action>,
    ) {
        ui.horizontal(|ui| self.show_toolbar(ui, document, actions));
        if std::mem::replace(&mut self.revision, document.files_moved) != document.files_moved {
            self.listed = None;
        }
        // The folder itself may have been renamed or deleted.
        while !files::is_folder(&self.folder)
            && self.folder.starts_with(document.asset_folder())
            && self.folder.pop()
        {}
        self.list();
        self.managing.show_name_field(ui, actions);
        let blank =
            ui.interact(ui.available_rect_before_wrap(), ui.id().with("blank"), Sense::CLICK);
        if !files::is_builtin(&self.folder) {
            blank.context_menu(|ui| self.managing.show_new_menu(ui, &self.folder));
        }
        if self.entries.is_empty() {
            ui.weak(if self.wanted.is_empty() {
                "No assets are in this folder."
            } else {
                "No asset has that in its name."
            });
        }
        let columns =
            ((ui.available_width() / (TILE.x + ui.spacing().item_spacing.x)) as usize).max(1);
        let (rows, mut opened) = (self.entries.len().div_ceil(columns), None);
        let list = ScrollArea::vertical()
            .auto_shrink(false)
            .scroll_source(super::hierarchy::NO_DRAG_TO_SCROLL);
        list.show_rows(ui, TILE.y, rows, |ui, rows| {
            for row in self.entries.chunks(columns).skip(rows.start).take(rows.len()) {
                ui.horizontal(|ui| {
                    for (icon, path) in row {
                        let tile = show_tile(ui, icon, self.thumbnails.get(ui, path), path);
                        match tile.double_clicked() {
                            true if *icon == FOLDER => opened = Some(path.clone()),
                            #[cfg(not(target_family = "wasm"))]
                            true if is_own_script(path) => open_in_text_editor(path),
                            true => actions.push(Action::Import(path.clone(), None)),
                            false => self.managing.offer(&tile, path, actions),
                        }
                    }
                });
            }
        });
        self.thumbnails.draw_the_next(ui, context);
        if let Some(folder) = opened {
            self.go_to(folder);
            ui.request_repaint();
        }
    }

    fn show_toolbar(&mut self, ui: &mut Ui, document: &Document, actions: &mut Vec<Action>) {
        let has_parent = self.folder.parent().is_some() && self.folder != Path::new(BUILT_IN);
        let up = ui.add_enabled(has_parent, Button::new("⬆ Up"));
        managing::take_drop(&up, files::folder_of(&self.folder), actions);
        if up.clicked() {
            self.folder.pop();
        }
        let is_built_in = files::is_builtin(&self.folder);
        if ui.selectable_label(!is_built_in, "Yours").clicked() {
            self.go_to(document.asset_folder());
        }
        if ui.selectable_label(is_built_in, "Built in").clicked() {
            self.go_to(BUILT_IN.into());
        }
        ui.add_enabled_ui(!is_built_in, |ui| {
            ui.menu_button("➕ New", |ui| self.managing.show_new_menu(ui, &self.folder))
        });
        ui.add(TextEdit::singleline(&mut self.wanted).hint_text("Search").desired_width(140.0));
        let name = Label::new(self.folder.file_name().unwrap_or_default().to_string_lossy());
        ui.add(name.truncate()).on_hover_text(self.folder.display().to_string());
        ui.add(
            Label::new(
                egui::RichText::new("Drag a file into the viewport, or right-click it.").weak(),
            )
            .truncate(),
        );
    }

    fn list(&mut self) {
        let date = self.folder.metadata().and_then(|folder| folder.modified()).ok();
        let now = Some((self.folder.clone(), date, self.wanted.clone()));
        // A folder that is only in memory has no date, and is cheap to list.
        if self.listed != now || date.is_none() {
            let wanted = self.wanted.to_lowercase();
            let is_wanted = |path: &Path| {
                path.file_name()
                    .is_some_and(|name| name.to_string_lossy().to_lowercase().contains(&wanted))
            };
            let paths = if wanted.is_empty() {
                files::children(&self.folder)
            } else {
                search(&self.folder, is_wanted)
            };
            self.entries =
                paths.into_iter().filter_map(|path| Some((icon(&path)?, path))).collect();
            self.entries.sort_by_cached_key(|(icon, path)| {
                (*icon != FOLDER, path.to_string_lossy().to_lowercase())
            });
            self.listed = now;
        }
    }
}

#[cfg(not(target_family = "wasm"))]
fn is_own_script(path: &Path) -> bool {
    // A link could lead to a program, which the system would run.
    FileKind::of(path) == Some(FileKind::Script) && !files::is_builtin(path) && !path.is_symlink()
}

#[cfg(not(target_family = "wasm"))]
fn open_in_text_editor(path: &Path) {
    match open::that_detached(files::whole(path)) {
        Ok(()) => log::info!("asked the system to open {}", path.display()),
        Err(cause) => log::warn!("open {} in a text editor yourself: {cause}", path.display()),
    }
}

/// Finds the wanted files in a folder and its subfolders, nearest first.
pub fn search(folder: &Path, is_wanted: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    let (mut pending, mut found) = (VecDeque::from(files::children(folder)), Vec::new());
    for _ in 0..MAX_SEARCHED {
        let Some(path) = pending.pop_front() else { break };
        if is_ignored(&path) {
            continue;
        }
        if files::is_folder(&path) {
            pending.extend(files::children(&path));
        } else if is_wanted(&path) {
            found.push(path);
        }
    }
    found
}

/// Returns a file's icon, or `None` if the file is hidden or is not an asset.
fn icon(path: &Path) -> Option<&'static str> {
    match FileKind::of(path) {
        _ if is_ignored(path) => None,
        _ if files::is_folder(path) => Some(FOLDER),
        None if is_part(path) => Some("🗋"),
        kind => kind.map(|kind| match kind {
            FileKind::Scene => "🎬",
            FileKind::Model => "📦",
            FileKind::Image | FileKind::Sky => "🖼",
            FileKind::Font => "🔤",
            FileKind::Sound => "🔊",
            FileKind::Script => "📝",
            FileKind::Map => "⊞",
        }),
    }
}

/// Shows one entry.
fn show_tile(
    ui: &mut Ui,
    icon: &str,
    picture: Option<egui::TextureId>,
    path: &Path,
) -> egui::Response {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let (area, response) = ui.allocate_exact_size(TILE, Sense::CLICK | Sense::DRAG);
    let (painter, color) = (ui.painter_at(area), ui.visuals().text_color());
    if response.hovered() {
        painter.rect_filled(area, 4.0, ui.visuals().widgets.inactive.bg_fill);
    }
    let square =
        Align2::CENTER_TOP.align_size_within_rect(egui::Vec2::splat(62.0), area.shrink(3.0));
    match picture {
        Some(picture) => {
            egui::Image::new((picture, square.size())).corner_radius(4).paint_at(ui, square)
        }
        None => {
            _ = painter.text(
                square.center(),
                Align2::CENTER_CENTER,
                icon,
                FontId::proportional(38.0),
                color,
            )
        }
    }
    let mut text = egui::text::LayoutJob::simple_singleline(
        name.to_string(),
        FontId::proportional(11.5),
        color,
    );
    text.wrap = egui::text::TextWrapping::truncate_at_width(TILE.x - 4.0);
    let text = painter.layout_job(text);
    painter.galley(
        Align2::CENTER_BOTTOM.align_size_within_rect(text.size(), area.shrink(2.0)).min,
        text,
        color,
    );

    if response.dragged() {
        response.dnd_set_drag_payload(path.to_path_buf());
        let at_pointer = egui::Tooltip::always_open(
            ui.ctx().clone(),
            ui.layer_id(),
            response.id,
            egui::PopupAnchor::Pointer,
        );
        at_pointer.gap(12.0).show(|ui| ui.label(&*name));
    }
    response.on_hover_text(name)
}
