//! What a menu, a key or a panel can ask the editor to do.

use std::path::PathBuf;

use filbert::prelude::*;

use super::presets::Preset;
use super::storage::{Departure, Loaded, Loading};
use super::viewport::Tool;
use super::{Document, Editor, import};
use crate::demos::Entry;

pub enum Action {
    New,
    Open,
    Save,
    SaveAs,
    Quit,
    /// Opens a scene, or adds a model or an image. An image goes on the entity, if there is one.
    Import(PathBuf, Option<EntityId>),
    /// An import has been read.
    Add(PathBuf, Loaded, Option<EntityId>),
    /// Nothing that is unsaved stands in its way any more.
    Depart(Departure),
    Undo,
    Redo,
    Create(Preset),
    Duplicate,
    Rename,
    Delete,
    Deselect,
    Reparent(EntityId, Option<EntityId>),
    Frame,
    Use(Tool),
    RunDemo(&'static Entry),
    StopDemo,
}

impl Editor {
    pub(super) fn perform(&mut self, action: Action, tick: &mut Tick) {
        let Self { document, viewport, storage, dock, .. } = self;
        match action {
            Action::New => {
                let empty = Departure::Replace(Box::new(Document::new(Scene::new())), None);
                self.actions.extend(storage.leave(document, empty));
            }
            Action::Quit => self.actions.extend(storage.leave(document, Departure::Quit)),
            Action::Open => storage.ask_what_to_open(document),
            Action::Save => self.actions.extend(storage.save(document, None)),
            Action::SaveAs => storage.ask_where_to_save(document, None),
            Action::Import(path, onto) => storage.load(Loading::import(path, onto)),
            Action::Add(path, loaded, onto) => {
                if let Some(scene) = import::add(document, &path, loaded, onto, viewport.focus()) {
                    let opened = Departure::Replace(Box::new(Document::opened(scene, path)), None);
                    self.actions.extend(storage.leave(document, opened));
                }
            }
            Action::Depart(Departure::Quit) => {
                // Or the changes that were just discarded would be autosaved again.
                *document = Document::new(Scene::new());
                storage.restart_autosave(None);
                tick.exit();
            }
            Action::Depart(Departure::Replace(next, autosave)) => {
                storage.restart_autosave(autosave);
                *document = *next;
                viewport.start_over();
                dock.start_over(document.folder());
            }
            Action::Undo => document.undo(),
            Action::Redo => document.redo(),
            Action::Create(preset) => {
                document.create(|scene| Some(preset.spawn(scene, viewport.focus())));
            }
            Action::Duplicate => document.duplicate_selection(),
            Action::Rename => dock.rename(document),
            Action::Delete => document.delete_selection(),
            Action::Deselect => document.selection = None,
            Action::Reparent(entity, parent) => {
                if let Err(parent_loop) = document.edit(entity).set_parent(entity, parent) {
                    log::warn!("{parent_loop}");
                }
            }
            Action::Frame => viewport.frame(document),
            Action::Use(tool) => viewport.tool = tool,
            Action::RunDemo(entry) => viewport.run_demo(entry),
            Action::StopDemo => viewport.stop_demo(),
        }
    }
}
