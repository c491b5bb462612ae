//! Opens and saves files, and asks the user before anything could be lost.

mod autosave;
mod choice;
mod dialog;
mod loading;
pub(super) mod mirror;
mod recent;
#[cfg_attr(target_family = "wasm", path = "slot_in_browser.rs")]
mod slot;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::time::Duration;

use crate::prelude::*;
use autosave::Autosave;
use choice::choose;
pub use dialog::{Answer, Dialog};
use egui::{ProgressBar, Ui};
pub use loading::{Loaded, Loading};
pub use recent::Recent;
use slot::{AutosaveStore, Slot};

use super::{Action, Document, presets};
use crate::editor::ok_or_log;
use crate::runtime::Game;
use crate::scene::Project;

/// The reason for closing the open document.
pub enum CloseReason {
    Quit,
    /// Another document replaces it. If that one was recovered, this has its autosave slot.
    Replace(Box<Document>, Option<Slot>),
}

enum Question {
    WhatToOpen(Dialog),
    WhereToSave(Dialog, Option<CloseReason>),
    /// The new project starts with this scene.
    WhereToMakeProject(Dialog, Box<Scene>),
    WhetherToSave(CloseReason),
    WhetherToRecover(Slot),
    WhetherToReload,
    WhetherToOverwrite(Option<CloseReason>),
    /// A save has failed, for the reason given.
    WhetherToSaveElsewhere(String, Option<CloseReason>),
}

const SAVE: &str = "Save";
const SAVE_AS: &str = "Save as…";
const OVERWRITE: &str = "Overwrite";
const DISCARD: &str = "Discard";
const RECOVER: &str = "Recover";
const RELOAD: &str = "Reload";
const KEEP_MINE: &str = "Keep mine";
const LATER: &str = "Ask next time";
const CANCEL: &str = "Cancel";

pub struct Storage {
    game: Game,
    question: Option<Question>,
    loading: Vec<Loading>,
    autosave: Autosave,
}

impl Storage {
    pub fn new(game: &Game, loading: Option<Loading>) -> Self {
        Self {
            game: game.clone(),
            ..Self::with_autosave(Autosave::new(AutosaveStore::of_this_user()), loading)
        }
    }

    fn with_autosave(autosave: Autosave, loading: Option<Loading>) -> Self {
        let question = autosave.store.newest_abandoned().map(Question::WhetherToRecover);
        Self { game: Game::new(), question, loading: loading.into_iter().collect(), autosave }
    }

    pub fn is_asking(&self) -> bool {
        self.question.is_some()
    }

    pub fn load(&mut self, loading: Loading) {
        self.loading.push(loading);
    }

    pub fn autosave(&mut self, document: &Document) {
        self.autosave.save_if_due(document);
    }

    pub fn autosave_now(&mut self, document: &Document) {
        self.autosave.catch_up_with(document);
    }

    pub fn restart_autosave(&mut self, recovered: Option<Slot>) {
        self.autosave.restart(recovered);
    }

    /// Returns the action that closes the document if nothing would be lost. Otherwise it asks the
    /// user first.
    pub fn request_close(&mut self, document: &Document, reason: CloseReason) -> Option<Action> {
        if !document.has_unsaved_changes() {
            return Some(Action::Close(reason));
        }
        self.question = Some(Question::WhetherToSave(reason));
        None
    }

    pub fn ask_what_to_open(&mut self, document: &Document) {
        self.question = Some(Question::WhatToOpen(Dialog::to_open(document.folder())));
    }

    pub fn ask_where_to_save(&mut self, document: &Document, then: Option<CloseReason>) {
        let name = with_extension(document.name().into(), "hazel");
        let dialog = Dialog::to_save(document.folder(), &name.to_string_lossy());
        self.question = Some(Question::WhereToSave(dialog, then));
    }

    pub fn ask_where_to_make_project(&mut self, document: &Document, is_2d: bool) {
        let mut scene = if is_2d { presets::new_2d_scene() } else { presets::new_scene() };
        scene.name = "Main".into();
        if !is_2d {
            presets::Preset::Camera.spawn(&mut scene, 5.0 * Vec3::z(), false);
        }
        // One project does not belong inside another.
        let beside = document
            .project()
            .and_then(|project| Some(files::whole(project.path()).parent()?.parent()?.to_owned()));
        let dialog = Dialog::to_name_folder(
            beside.unwrap_or(document.folder()),
            "My Game",
            "Name the new project's folder",
        );
        self.question = Some(Question::WhereToMakeProject(dialog, scene.into()));
    }

    /// Makes a project in a new folder of this name.
    fn make_project(&mut self, mut folder: PathBuf, scene: &Scene) {
        if files::extension(&folder) == "hproj" {
            folder.set_extension("");
        }
        let path =
            folder.join(folder.file_name().unwrap_or_default()).with_added_extension("hproj");
        if ok_or_log(Project::create(&path, scene)).is_some() {
            self.load(Loading::open(path, &self.game));
        }
    }

    pub fn save(&mut self, document: &mut Document, then: Option<CloseReason>) -> Option<Action> {
        match document.path.clone() {
            Some(_) if document.would_overwrite_other_work() => {
                self.question = Some(Question::WhetherToOverwrite(then));
            }
            Some(path) => return self.save_as(document, path, then),
            None => self.ask_where_to_save(document, then),
        }
        None
    }

    fn save_as(
        &mut self,
        document: &mut Document,
        path: PathBuf,
        then: Option<CloseReason>,
    ) -> Option<Action> {
        if let Err(error) = document.save_as(path) {
            log::error!("{error}");
            self.question = Some(Question::WhetherToSaveElsewhere(error.to_string(), then));
            return None;
        }
        if document.is_playing() {
            log::warn!(
                "saved {} as it was before Play: the changes made during play are left out",
                document.name()
            );
        } else {
            log::info!("saved {}", document.name());
        }
        match then? {
            // The next document was read from this same file before the save, so it is out of date.
            CloseReason::Replace(next, None) if real_path(&next) == real_path(document) => None,
            reason => Some(Action::Close(reason)),
        }
    }

    /// Responds when another program has written or deleted the document's file.
    fn follow_file(&mut self, document: &mut Document) {
        if !document.check_file() {
            log::warn!("{} has been deleted: save to keep it", document.name());
        } else if document.is_edited() {
            self.question = Some(Question::WhetherToReload);
        } else if ok_or_log(document.reload(&self.game)).is_some() {
            log::info!("reloaded {}, which had changed on disk", document.name());
        }
    }

    pub fn show_progress(&self, ui: &mut Ui) {
        for loading in &self.loading {
            ui.add(ProgressBar::new(loading.fraction()).desired_width(160.0).show_percentage());
            ui.label(format!("Loading {}", loading.name()));
            ui.request_repaint_after(Duration::from_millis(50));
        }
    }

    /// Shows the open question. If there is none, this returns the action for a load that has
    /// finished.
    pub fn show(&mut self, ui: &Ui, document: &mut Document) -> Option<Action> {
        if self.question.is_none() && document.file_has_changed() {
            self.follow_file(document);
            ui.request_repaint();
        }
        let Some(question) = self.question.take() else {
            let finished = self.loading.iter().position(Loading::is_finished)?;
            let loading = self.loading.remove(finished);
            let (path, spawn_point) = (loading.path.clone(), loading.spawn_point);
            return ok_or_log(loading.finish())
                .map(|loaded| Action::Add(path, loaded, spawn_point));
        };
        let action = self.ask(ui, document, question);
        if self.question.is_none() {
            ui.request_repaint();
        }
        action
    }

    /// Shows a question and acts on its answer. An unanswered question is kept for the next frame.
    fn ask(&mut self, ui: &Ui, document: &mut Document, question: Question) -> Option<Action> {
        match question {
            Question::WhatToOpen(mut dialog) => match dialog.show(ui) {
                Answer::NotYet => self.question = Some(Question::WhatToOpen(dialog)),
                Answer::Picked(path) => self.load(Loading::open(path, &self.game)),
                _ => {}
            },
            Question::WhereToMakeProject(mut dialog, scene) => match dialog.show(ui) {
                Answer::NotYet => self.question = Some(Question::WhereToMakeProject(dialog, scene)),
                Answer::Picked(path) => self.make_project(path, &scene),
                _ => {}
            },
            Question::WhereToSave(mut dialog, then) => match dialog.show(ui) {
                Answer::NotYet => self.question = Some(Question::WhereToSave(dialog, then)),
                Answer::Picked(picked) => {
                    // The dialog has asked about replacing only the name as it was typed.
                    let path = with_extension(picked.clone(), "hazel");
                    if path == picked || !files::exists(&path) {
                        return self.save_as(document, path, then);
                    }
                    let cause =
                        format!("{} exists: choose it by that name to replace it", path.display());
                    self.question = Some(Question::WhetherToSaveElsewhere(cause, then));
                }
                _ => {}
            },
            Question::WhetherToSave(reason) => {
                let text = format!("{} has changes that are not saved.", document.name());
                match choose(ui, &text, &[SAVE, DISCARD, CANCEL]) {
                    None => self.question = Some(Question::WhetherToSave(reason)),
                    Some(SAVE) => return self.save(document, Some(reason)),
                    Some(DISCARD) => return Some(Action::Close(reason)),
                    Some(_) => {}
                }
            }
            Question::WhetherToRecover(slot) => return self.offer(ui, document, slot),
            Question::WhetherToReload => {
                let text = format!(
                    "{} has changed on disk, and here too. After Reload, Undo brings yours back.",
                    document.name()
                );
                match choose(ui, &text, &[KEEP_MINE, RELOAD]) {
                    None => self.question = Some(Question::WhetherToReload),
                    Some(RELOAD) => _ = ok_or_log(document.reload(&self.game)),
                    Some(_) => {}
                }
            }
            Question::WhetherToOverwrite(then) => {
                let text = format!("{} on disk has changes that are not here.", document.name());
                match choose(ui, &text, &[SAVE_AS, OVERWRITE, CANCEL]) {
                    None => self.question = Some(Question::WhetherToOverwrite(then)),
                    Some(SAVE_AS) => self.ask_where_to_save(document, then),
                    Some(OVERWRITE) => return self.save_as(document, document.path.clone()?, then),
                    Some(_) => {}
                }
            }
            Question::WhetherToSaveElsewhere(cause, then) => {
                match choose(
                    ui,
                    &format!("The scene was not saved.\n\n{cause}"),
                    &[SAVE_AS, CANCEL],
                ) {
                    None => self.question = Some(Question::WhetherToSaveElsewhere(cause, then)),
                    Some(SAVE_AS) => self.ask_where_to_save(document, then),
                    Some(_) => {}
                }
            }
        }
        None
    }

    /// Asks whether to recover an abandoned autosave.
    fn offer(&mut self, ui: &Ui, document: &Document, slot: Slot) -> Option<Action> {
        let name = slot.origin().map_or("a new scene".into(), |path| path.display().to_string());
        let [copy, file] = slot.dates();
        let mut text = format!(
            "The editor ended with unsaved changes to {name}.\n\nAutosave: {copy}\nSaved file: {file}"
        );
        let mut labels = [RECOVER, DISCARD, LATER];
        if slot.is_stale() {
            text += "\n\nThe saved file is newer than the autosave.";
            labels = [LATER, RECOVER, DISCARD];
        }
        match choose(ui, &text, &labels) {
            None => self.question = Some(Question::WhetherToRecover(slot)),
            Some(RECOVER) => {
                let recovered = Box::new(ok_or_log(slot.load(&self.game))?);
                return self.request_close(document, CloseReason::Replace(recovered, Some(slot)));
            }
            Some(DISCARD) => slot.delete(),
            Some(_) => {}
        }
        None
    }
}

fn real_path(document: &Document) -> Option<PathBuf> {
    document.path.as_deref().map(files::real)
}

fn with_extension(path: PathBuf, extension: &str) -> PathBuf {
    if files::extension(&path) == extension { path } else { path.with_added_extension(extension) }
}
