//! A copy of unsaved work, to be offered after a crash or a kill.
//!
//! Writing a large scene takes seconds. So that has a twin, which follows the entities that
//! change and is written on another thread.

use web_time::{Duration, Instant};

use super::slot::{Shelf, Slot};
use super::twin::Twin;
use crate::app::Result;
use crate::editor::Document;
use crate::editor::job::Job;
use crate::scene::Project;

/// Up to here, writing takes about as long as a frame.
const MOST_ENTITIES_WITH_NO_TWIN: usize = 500;

const INTERVAL: Duration = Duration::from_secs(2);

pub struct Autosave {
    pub shelf: Shelf,
    slot: Option<Slot>,
    /// That of the document when it was last written.
    revision: Option<u64>,
    not_before: Instant,
    twin: Option<Twin>,
    /// It has the slot and the twin, and gives them back.
    writing: Option<Job<Written>>,
    /// Why the last copy could not be made. It is tried again and again, but said once.
    failure: Option<String>,
}

struct Written {
    slot: Slot,
    twin: Twin,
    result: Result<(), String>,
}

impl Autosave {
    pub fn new(shelf: Shelf) -> Self {
        Self {
            shelf,
            slot: None,
            revision: None,
            not_before: Instant::now(),
            twin: None,
            writing: None,
            failure: None,
        }
    }

    /// Throws its copy away, and goes on with the slot that was recovered, if one was.
    pub fn restart(&mut self, recovered: Option<Slot>) {
        self.finish_writing();
        if let Some(old) = std::mem::replace(&mut self.slot, recovered) {
            old.delete();
        }
        self.revision = None;
    }

    /// Like `keep_up_with`, however lately the last copy was made.
    pub fn catch_up_with(&mut self, document: &Document) {
        self.finish_writing();
        (self.not_before, self.revision) = (Instant::now(), None);
        self.keep_up_with(document);
        self.finish_writing();
    }

    fn finish_writing(&mut self) {
        let Some(job) = self.writing.take() else { return };
        let Some(Written { slot, twin, result }) = job.finish() else {
            return self.note(Err("the thread that wrote it failed".into()));
        };
        (self.slot, self.twin) = (Some(slot), Some(twin));
        self.note(result);
    }

    fn note(&mut self, result: Result<(), String>) {
        if let Err(cause) = &result {
            self.revision = None;
            if self.failure.as_ref() != Some(cause) {
                log::warn!("there is no autosave for now: {cause}");
            }
        }
        self.failure = result.err();
    }

    pub fn keep_up_with(&mut self, document: &Document) {
        if self.writing.as_ref().is_some_and(|job| !job.is_finished()) {
            return;
        }
        self.finish_writing();
        let scene = document.authored().0;
        match scene.entities().len() > MOST_ENTITIES_WITH_NO_TWIN {
            true => self.twin.get_or_insert_default().catch_up_with(scene),
            false => self.twin = None,
        }
        if !document.has_unsaved_changes() {
            return self.restart(None);
        }
        let (start, (_, revision)) = (Instant::now(), document.authored());
        if self.revision != Some(revision) && self.not_before <= start {
            self.revision = Some(revision);
            let result = self.write(document).map_err(|error| error.to_string());
            if self.writing.is_none() {
                self.note(result);
            }
            // However large the scene, this takes no more than a twentieth of the time.
            self.not_before = Instant::now() + INTERVAL.max(20 * start.elapsed());
        }
    }

    fn write(&mut self, document: &Document) -> Result<()> {
        let slot = match self.slot.take() {
            Some(slot) => slot,
            None => self.shelf.new_slot(document.path.as_deref())?,
        };
        let project = document.edited_project().map(Project::to_yaml);
        let Some(twin) = self.twin.take() else {
            return self.slot.insert(slot).write(document.authored().0, project);
        };
        self.writing = Some(Job::start("autosave", move || {
            let result = slot.write(&twin.scene, project).map_err(|error| error.to_string());
            Written { slot, twin, result }
        }));
        Ok(())
    }
}
