//! The actions that a menu, a shortcut or a panel can ask the editor to perform.

use std::path::PathBuf;

use crate::prelude::*;

use super::import::SpawnPoint;
use super::presets::{self, Preset};
use super::storage::{CloseReason, Loaded, Loading};
use super::viewport::{Side, Tool};
use super::{DemoEntry, Document, EditorLayer, import, ok_or_log};
use crate::runtime::Runtime;

pub enum Action {
    New,
    New2D,
    NewProject {
        is_2d: bool,
    },
    #[cfg(not(target_family = "wasm"))]
    Export,
    MoveFile(PathBuf, PathBuf),
    DeleteFile(PathBuf),
    CopyIn(PathBuf),
    MakePrefab,
    RevertPrefab(EntityId),
    UnpackPrefab(EntityId),
    Open,
    OpenRecent(PathBuf),
    Save,
    SaveAs,
    Quit,
    /// Opens a scene, or adds a model or an image. With no spawn point, that goes in the middle of
    /// the view.
    Import(PathBuf, Option<SpawnPoint>),
    /// Imports a file that is dragged from the Content panel. A scene is placed as a prefab, and
    /// not opened.
    Place(PathBuf, Option<SpawnPoint>),
    /// Adds an imported file that has finished loading.
    Add(PathBuf, Loaded, Option<SpawnPoint>),
    /// Closes the document. Any unsaved changes have already been saved or discarded.
    Close(CloseReason),
    Undo,
    Redo,
    Create(Preset, Option<SpawnPoint>),
    Cut,
    Copy,
    /// Pastes this text, or with `None` whatever was last copied in the editor.
    Paste(Option<String>),
    SelectAll,
    Hide,
    Duplicate,
    Rename,
    Delete,
    Deselect,
    Frame,
    AlignToView,
    #[cfg(feature = "physics3d")]
    Lower,
    MakeSolid,
    LookFrom(Side),
    Toggle2D,
    ToggleOrthographic,
    CaptureFrame,
    Resume,
    Use(Tool),
    Play,
    Simulate,
    Pause,
    Step,
    Stop,
    RunDemo(DemoEntry),
    StopDemo,
}

impl EditorLayer {
    pub(super) fn perform(&mut self, action: Action, ui: &egui::Ui, tick: &mut Tick) {
        let Self { game, document, viewport, storage, dock, clipboard, .. } = self;
        match action {
            Action::New | Action::New2D => {
                let scene = if let Action::New = action {
                    presets::new_scene()
                } else {
                    presets::new_2d_scene()
                };
                let empty =
                    CloseReason::Replace(Box::new(Document::new_beside(scene, document)), None);
                self.actions.extend(storage.request_close(document, empty));
            }
            Action::OpenRecent(path) => storage.load(Loading::open(path, game)),
            Action::NewProject { is_2d } => storage.ask_where_to_make_project(document, is_2d),
            #[cfg(not(target_family = "wasm"))]
            Action::Export => {
                // An export is of the files, so they must have what the user sees.
                if document.has_unsaved_changes() {
                    storage.save(document, None);
                }
                self.exporting.ask(document);
            }
            Action::MoveFile(from, to) => _ = ok_or_log(document.move_file(&from, &to)),
            Action::DeleteFile(path) => _ = ok_or_log(document.delete_file(&path)),
            Action::CopyIn(path) => _ = ok_or_log(document.gather_file(&path)),
            Action::MakePrefab => {
                for entity in document.selected_roots() {
                    ok_or_log(document.make_prefab(entity));
                }
            }
            Action::RevertPrefab(root) => document.revert_prefab(root),
            Action::UnpackPrefab(root) => document.unpack_prefab(root),
            Action::Place(path, _) if files::is_folder(&path) => {}
            Action::Place(path, spawn_point) if files::extension(&path) == "hazel" => {
                self.actions.push(Action::Add(path, Loaded::Prefab, spawn_point));
            }
            Action::Quit => self.actions.extend(storage.request_close(document, CloseReason::Quit)),
            Action::Open => storage.ask_what_to_open(document),
            Action::Save => self.actions.extend(storage.save(document, None)),
            Action::SaveAs => storage.ask_where_to_save(document, None),
            Action::Import(path, spawn_point) | Action::Place(path, spawn_point) => {
                storage.load(Loading::import(path, spawn_point, game))
            }
            Action::Add(path, loaded, spawn_point) => {
                if let Some(scene) = import::add(
                    document,
                    &path,
                    loaded,
                    spawn_point.unwrap_or(viewport.spawn_point_in_view()),
                ) {
                    let opened =
                        CloseReason::Replace(Box::new(Document::opened(scene, path)), None);
                    self.actions.extend(storage.request_close(document, opened));
                }
            }
            Action::Close(CloseReason::Quit) => {
                // Otherwise the changes that were just discarded would be autosaved again.
                *document = Document::new(presets::new_scene());
                storage.restart_autosave(None);
                tick.exit();
            }
            Action::Close(CloseReason::Replace(next, autosave)) => {
                storage.restart_autosave(autosave);
                *document = *next;
                document.register(game);
                viewport.reset();
                dock.reset(document);
            }
            Action::Undo => document.undo(),
            Action::Redo => document.redo(),
            Action::Create(Preset::Ui(preset), _) => {
                // A new element goes into the selected one, unless that is a widget or a label.
                let parent = document
                    .selection()
                    .and_then(|entity| presets::ui_container(document.scene(), entity));
                document.create(|scene| Some(preset.spawn(scene, parent)));
                document.make_names_unique();
            }
            Action::Create(preset, spawn_point) => {
                if let Preset::FirstPerson | Preset::ThirdPerson = preset {
                    document.make_no_camera_primary();
                }
                let spawn =
                    |scene: &mut Scene, position| preset.spawn(scene, position, viewport.is_2d());
                spawn_point.unwrap_or(viewport.spawn_point_in_view()).create(document, spawn);
            }
            Action::Cut | Action::Copy => {
                if let Some(text) = document.copy_selection() {
                    ui.copy_text(text.clone());
                    *clipboard = text;
                }
                if let Action::Cut = action {
                    document.delete_all(&document.selected_roots());
                }
            }
            Action::Paste(text) => document.paste(text.as_ref().unwrap_or(clipboard)),
            Action::SelectAll => {
                document.select_all(document.scene().entities().collect::<Vec<_>>())
            }
            Action::Hide => document.toggle_hidden(&document.selected_roots()),
            Action::Duplicate => document.duplicate_selection(),
            Action::Rename => dock.rename(document),
            Action::Delete => document.delete_all(&document.selected_roots()),
            Action::Deselect => document.select(None),
            Action::Frame => viewport.frame(document),
            Action::AlignToView => viewport.align_to_view(document),
            #[cfg(feature = "physics3d")]
            Action::Lower => document.lower_selection(),
            Action::MakeSolid => document.make_solid(),
            Action::LookFrom(side) => viewport.own_camera().look_from(side),
            Action::Toggle2D => viewport.own_camera().toggle_2d(),
            Action::ToggleOrthographic => viewport.own_camera().orthographic ^= true,
            Action::CaptureFrame => {
                viewport.debugger = Some(Default::default());
                dock.show_debugger();
            }
            Action::Resume => {
                viewport.debugger = None;
                dock.hide_debugger();
            }
            Action::Use(tool) => viewport.tool = tool,
            Action::Play => {
                document.play(game, Runtime::new);
                viewport.start_playing(true);
            }
            Action::Simulate => {
                document.play(game, Runtime::simulation);
                viewport.start_playing(false);
            }
            Action::Pause => document.toggle_pause(),
            Action::Step => document.step(),
            Action::Stop => {
                document.stop();
                viewport.stop_playing();
            }
            Action::RunDemo(entry) => {
                document.stop();
                viewport.stop_playing();
                viewport.run_demo(entry);
            }
            Action::StopDemo => viewport.stop_demo(),
        }
    }
}
