//! A copy of unsaved work, to be offered after a crash or a kill.
//!
//! Each editor has a slot of two files: the scene, and a note of where its own file is. The editor
//! holds a lock on the note, which the system lifts however the editor ends. So a note that can be
//! locked has been abandoned.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use filbert::prelude::*;

use crate::editor::Document;
use crate::failure::Failure;

const INTERVAL: Duration = Duration::from_secs(2);

pub struct Autosave {
    folder: PathBuf,
    slot: Option<Slot>,
    /// That of the document when it was last written.
    revision: Option<u64>,
    not_before: Instant,
}

impl Autosave {
    pub fn new() -> Self {
        let own = directories::ProjectDirs::from("", "", "filbert");
        let data =
            own.map_or(std::env::temp_dir().join("filbert"), |own| own.data_local_dir().into());
        Self {
            folder: data.join("autosave"),
            slot: None,
            revision: None,
            not_before: Instant::now(),
        }
    }

    pub fn newest_abandoned(&self) -> Option<Slot> {
        let paths = fs::read_dir(&self.folder).ok()?.flatten().map(|entry| entry.path());
        let mut scenes: Vec<_> = paths.filter(|path| files::extension(path) == "hazel").collect();
        scenes.sort();
        scenes.into_iter().rev().find_map(|scene| Slot::claim(scene).ok())
    }

    /// Throws its copy away, and goes on with the slot that was recovered, if one was.
    pub fn restart(&mut self, recovered: Option<Slot>) {
        std::mem::replace(&mut self.slot, recovered).into_iter().for_each(Slot::delete);
        self.revision = None;
    }

    pub fn keep_up_with(&mut self, document: &Document) {
        if !document.has_unsaved_changes() {
            return self.restart(None);
        }
        let start = Instant::now();
        if self.revision != Some(document.revision()) && self.not_before <= start {
            self.revision = Some(document.revision());
            if let Err(error) = self.write(document) {
                log::warn!("there is no autosave: {error}");
            }
            // However large the scene, this takes no more than a twentieth of the time.
            self.not_before = Instant::now() + INTERVAL.max(20 * start.elapsed());
        }
    }

    fn write(&mut self, document: &Document) -> Result<()> {
        let slot = match &mut self.slot {
            Some(slot) => slot,
            none => none.insert(
                Slot::create(&self.folder, document.path.as_deref())
                    .map_err(|cause| Failure::Folder { path: self.folder.clone(), cause })?,
            ),
        };
        Ok(document.scene().save(&slot.scene)?)
    }
}

pub struct Slot {
    scene: PathBuf,
    locked_note: File,
    origin: String,
}

impl Slot {
    fn create(folder: &Path, origin: Option<&Path>) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis();
        let mut slot = Self::claim(folder.join(format!("{now}-{}.hazel", std::process::id())))?;
        let origin = origin.map(std::path::absolute).transpose()?.unwrap_or_default();
        slot.origin = origin.to_string_lossy().into();
        slot.locked_note.write_all(slot.origin.as_bytes())?;
        Ok(slot)
    }

    fn claim(scene: PathBuf) -> io::Result<Self> {
        let mut options = File::options();
        let mut note = options.read(true).write(true).create(true).open(note_of(&scene))?;
        note.try_lock()?;
        let mut origin = String::new();
        note.read_to_string(&mut origin)?;
        Ok(Self { scene, locked_note: note, origin })
    }

    /// The scene's own file, if it had one.
    pub fn origin(&self) -> Option<&Path> {
        (!self.origin.is_empty()).then(|| self.origin.as_ref())
    }

    pub fn load(&self) -> Result<Document> {
        Ok(Document::recovered(Scene::load(&self.scene)?, self.origin().map(Into::into)))
    }

    /// If this fails, the next start merely offers the copy.
    pub fn delete(self) {
        fs::remove_file(&self.scene).ok();
        drop(self.locked_note);
        fs::remove_file(note_of(&self.scene)).ok();
    }
}

fn note_of(scene: &Path) -> PathBuf {
    scene.with_extension("origin")
}
