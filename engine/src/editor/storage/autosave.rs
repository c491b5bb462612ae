//! Keeps a copy of unsaved work, which the editor offers to recover after a crash.
//!
//! Writing takes seconds if the scene is large or the disk is busy. So the scene has a mirror,
//! which copies only the entities that change, and is written on another thread.

use web_time::{Duration, Instant};

use super::mirror::SceneMirror;
use super::slot::{AutosaveStore, Slot};
use crate::app::Result;
use crate::editor::Document;
use crate::editor::job::Job;
use crate::scene::Project;

const INTERVAL: Duration = Duration::from_secs(2);

pub struct Autosave {
    pub store: AutosaveStore,
    slot: Option<Slot>,
    /// The document's revision when it was last written.
    revision: Option<u64>,
    not_before: Instant,
    mirror: SceneMirror,
    /// The write in progress. It owns the slot and the mirror, and returns them when it ends.
    writing: Option<Job<Written>>,
    /// Why the last write failed. Writes are retried, but each cause is logged only once.
    failure: Option<String>,
}

struct Written {
    slot: Slot,
    mirror: SceneMirror,
    result: Result<(), String>,
}

impl Autosave {
    pub fn new(store: AutosaveStore) -> Self {
        Self {
            store,
            slot: None,
            revision: None,
            not_before: Instant::now(),
            mirror: SceneMirror::default(),
            writing: None,
            failure: None,
        }
    }

    /// Deletes the current autosave, and continues in the recovered slot, if there is one.
    pub fn restart(&mut self, recovered: Option<Slot>) {
        self.finish_writing();
        if let Some(old) = std::mem::replace(&mut self.slot, recovered) {
            old.delete();
        }
        self.revision = None;
    }

    /// Writes an autosave at once, however recent the last one is, and waits for it.
    pub fn catch_up_with(&mut self, document: &Document) {
        self.finish_writing();
        (self.not_before, self.revision) = (Instant::now(), None);
        self.save_if_due(document);
        self.finish_writing();
    }

    fn finish_writing(&mut self) {
        let Some(job) = self.writing.take() else { return };
        let Some(Written { slot, mirror, result }) = job.finish() else {
            return self.record_result(Err("the thread that wrote it failed".into()));
        };
        (self.slot, self.mirror) = (Some(slot), mirror);
        self.record_result(result);
    }

    fn record_result(&mut self, result: Result<(), String>) {
        if let Err(cause) = &result {
            self.revision = None;
            if self.failure.as_ref() != Some(cause) {
                log::warn!("autosaving failed, and will be tried again: {cause}");
            }
        }
        self.failure = result.err();
    }

    /// Writes an autosave if the document has changed and enough time has passed.
    pub fn save_if_due(&mut self, document: &Document) {
        if self.writing.as_ref().is_some_and(|job| !job.is_finished()) {
            return;
        }
        self.finish_writing();
        let (scene, revision) = document.authored();
        self.mirror.catch_up_with(scene);
        if !document.has_unsaved_changes() {
            return self.restart(None);
        }
        let start = Instant::now();
        if self.revision != Some(revision) && self.not_before <= start {
            self.revision = Some(revision);
            if let Err(cause) = self.start_writing(document) {
                self.record_result(Err(cause.to_string()));
            }
            // A browser has no other thread. There, autosaving takes at most a twentieth of the
            // time, however large the scene.
            self.not_before = Instant::now() + INTERVAL.max(20 * start.elapsed());
        }
    }

    fn start_writing(&mut self, document: &Document) -> Result<()> {
        let slot = match self.slot.take() {
            Some(slot) => slot,
            None => self.store.new_slot(document.path.as_deref())?,
        };
        let project = document.edited_project().map(Project::to_yaml);
        let mirror = std::mem::take(&mut self.mirror);
        self.writing = Some(Job::start("autosave", move || {
            let result = slot.write(&mirror.scene, project).map_err(|error| error.to_string());
            Written { slot, mirror, result }
        }));
        Ok(())
    }
}
