//! Opening and saving, and the questions that keep either from losing anything.

mod autosave;
mod loading;

use std::path::PathBuf;
use std::time::Duration;

use autosave::{Autosave, Slot};
use egui_file_dialog::{DialogState, FileDialog};
use filbert::egui::{self, Align2, Id, Modal, ProgressBar, Ui};
use filbert::prelude::*;
pub use loading::{Loaded, Loading};

use super::{Action, Document};
use crate::messages::reported;

/// A way of leaving the open document.
pub enum Departure {
    Quit,
    /// With the autosave that it came from, if it did.
    Replace(Box<Document>, Option<Slot>),
}

enum Question {
    WhatToOpen(FileDialog),
    WhereToSave(FileDialog, Option<Departure>),
    WhetherToSave(Departure),
    WhetherToRecover(Slot),
}

pub struct Storage {
    question: Option<Question>,
    loading: Vec<Loading>,
    autosave: Autosave,
}

impl Storage {
    pub fn new(loading: Option<Loading>) -> Self {
        let autosave = Autosave::new();
        let question = autosave.newest_abandoned().map(Question::WhetherToRecover);
        Self { question, loading: loading.into_iter().collect(), autosave }
    }

    pub fn is_asking(&self) -> bool {
        self.question.is_some()
    }

    pub fn load(&mut self, loading: Loading) {
        self.loading.push(loading);
    }

    pub fn autosave(&mut self, document: &Document) {
        self.autosave.keep_up_with(document);
    }

    pub fn restart_autosave(&mut self, recovered: Option<Slot>) {
        self.autosave.restart(recovered);
    }

    /// Leaves at once if nothing would be lost, and otherwise asks.
    pub fn leave(&mut self, document: &Document, departure: Departure) -> Option<Action> {
        if !document.has_unsaved_changes() {
            return Some(Action::Depart(departure));
        }
        self.question = Some(Question::WhetherToSave(departure));
        None
    }

    pub fn ask_what_to_open(&mut self, document: &Document) {
        let (name, kinds) = ("Scenes and models", [Scene::EXTENSIONS, Model::EXTENSIONS].concat());
        let mut dialog =
            dialog(document).add_file_filter_extensions(name, kinds).default_file_filter(name);
        dialog.pick_file();
        self.question = Some(Question::WhatToOpen(dialog));
    }

    pub fn ask_where_to_save(&mut self, document: &Document, then: Option<Departure>) {
        let name = with_hazel_extension(document.name().into());
        let mut dialog = dialog(document).default_file_name(&name.to_string_lossy());
        dialog.save_file();
        self.question = Some(Question::WhereToSave(dialog, then));
    }

    pub fn save(&mut self, document: &mut Document, then: Option<Departure>) -> Option<Action> {
        match document.path.clone() {
            Some(path) => save_as(document, path, then),
            None => {
                self.ask_where_to_save(document, then);
                None
            }
        }
    }

    pub fn show_progress(&self, ui: &mut Ui) {
        for loading in &self.loading {
            ui.add(ProgressBar::new(loading.fraction()).desired_width(160.0).show_percentage());
            ui.label(format!("Loading {}", loading.name()));
            ui.request_repaint_after(Duration::from_millis(50));
        }
    }

    /// Shows the open question. With none, it takes in a load that has finished.
    pub fn show(&mut self, ui: &Ui, document: &mut Document) -> Option<Action> {
        let Some(question) = self.question.take() else {
            let finished = self.loading.iter().position(Loading::is_finished)?;
            let loading = self.loading.remove(finished);
            let (path, onto) = (loading.path.clone(), loading.onto);
            return reported(loading.finish()).map(|loaded| Action::Add(path, loaded, onto));
        };
        let action = self.ask(ui, document, question);
        if self.question.is_none() {
            ui.request_repaint();
        }
        action
    }

    /// A question that has no answer yet is put back.
    fn ask(&mut self, ui: &Ui, document: &mut Document, question: Question) -> Option<Action> {
        match question {
            Question::WhatToOpen(mut dialog) => match dialog.update(ui).state() {
                DialogState::Open => self.question = Some(Question::WhatToOpen(dialog)),
                DialogState::Picked(path) => self.load(Loading::open(path.clone())),
                _ => {}
            },
            Question::WhereToSave(mut dialog, then) => match dialog.update(ui).state() {
                DialogState::Open => self.question = Some(Question::WhereToSave(dialog, then)),
                DialogState::Picked(picked) => {
                    // The dialog has asked about replacing only the name as it was typed.
                    let path = with_hazel_extension(picked.clone());
                    if path == *picked || !path.exists() {
                        return save_as(document, path, then);
                    }
                    log::error!("{} exists: choose it by that name to replace it", path.display());
                }
                _ => {}
            },
            Question::WhetherToSave(departure) => {
                let text = format!("{} has changes that are not saved.", document.name());
                match choose(ui, &text, ["Save", "Discard"], "Cancel") {
                    None => self.question = Some(Question::WhetherToSave(departure)),
                    Some(Answer::Yes) => return self.save(document, Some(departure)),
                    Some(Answer::No) => return Some(Action::Depart(departure)),
                    Some(Answer::Neither) => {}
                }
            }
            Question::WhetherToRecover(slot) => {
                let name =
                    slot.origin().map_or("a new scene".into(), |it| it.display().to_string());
                let text = format!("The editor ended with unsaved changes to {name}.");
                match choose(ui, &text, ["Recover", "Discard"], "Ask next time") {
                    None => self.question = Some(Question::WhetherToRecover(slot)),
                    Some(Answer::Yes) => {
                        let recovered = Box::new(reported(slot.load())?);
                        return self.leave(document, Departure::Replace(recovered, Some(slot)));
                    }
                    Some(Answer::No) => slot.delete(),
                    Some(Answer::Neither) => {}
                }
            }
        }
        None
    }
}

fn save_as(document: &mut Document, path: PathBuf, then: Option<Departure>) -> Option<Action> {
    reported(document.save_as(path))?;
    log::info!("saved {}", document.name());
    match then? {
        // It was read before this save, so it is out of date.
        Departure::Replace(next, None) if real_path(&next) == real_path(document) => None,
        departure => Some(Action::Depart(departure)),
    }
}

fn real_path(document: &Document) -> Option<PathBuf> {
    document.path.as_ref()?.canonicalize().ok()
}

fn with_hazel_extension(path: PathBuf) -> PathBuf {
    if files::extension(&path) == "hazel" { path } else { path.with_added_extension("hazel") }
}

fn dialog(document: &Document) -> FileDialog {
    FileDialog::new().initial_directory(document.folder()).anchor(Align2::CENTER_CENTER, [0.0; 2])
}

enum Answer {
    Yes,
    No,
    Neither,
}

/// Enter is the first answer unless another has the focus, and Escape is `neither`.
fn choose(ui: &Ui, text: &str, [yes, no]: [&str; 2], neither: &str) -> Option<Answer> {
    let keys = [(egui::Key::Enter, Answer::Yes), (egui::Key::Escape, Answer::Neither)];
    let mut answer = keys
        .into_iter()
        .find(|(key, _)| ui.input(|input| input.key_pressed(*key)))
        .map(|(_, meaning)| meaning);
    Modal::new(Id::new("question")).show(ui, |ui| {
        ui.set_width(360.0);
        ui.spacing_mut().item_spacing.y = 12.0;
        ui.label(text);
        ui.horizontal(|ui| {
            for (label, meaning) in
                [(yes, Answer::Yes), (no, Answer::No), (neither, Answer::Neither)]
            {
                if ui.button(label).clicked() {
                    answer = Some(meaning);
                }
            }
        });
    });
    answer
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn saving_before_opening_the_same_file_by_another_name_keeps_what_was_saved() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("sub")).unwrap();
        let (path, other_name) =
            (folder.path().join("a.hazel"), folder.path().join("sub/../a.hazel"));
        Scene::new().save(&path).unwrap();
        let open = |path| Document::new(Scene::load(path).unwrap());

        let mut document = open(&path);
        document.create(|scene| Some(scene.spawn("New", Transform::default())));
        let reopening = Departure::Replace(Box::new(open(&other_name)), None);
        assert!(save_as(&mut document, path.clone(), Some(reopening)).is_none());
        assert!(open(&path).scene().find("New").is_some());
    }
}
