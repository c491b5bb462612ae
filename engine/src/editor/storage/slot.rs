//! Where autosaves are kept on a disk.
//!
//! Each running editor has a slot of files: the scene, its project if that was edited, and a note
//! with the path of the scene's own file. The editor holds a lock on the note, which the system
//! releases however the editor ends. So a slot whose note can be locked has been abandoned.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use crate::prelude::*;

use crate::editor::Document;
use crate::editor::on_disk::modified;
use crate::runtime::Game;

/// The folder of all slots.
pub struct AutosaveStore(pub PathBuf);

impl AutosaveStore {
    pub fn of_this_user() -> Self {
        Self(files::data_folder().join("autosave"))
    }

    pub fn newest_abandoned(&self) -> Option<Slot> {
        let paths = fs::read_dir(&self.0).ok()?.flatten().map(|entry| entry.path());
        let mut scenes: Vec<_> = paths.filter(|path| files::extension(path) == "hazel").collect();
        scenes.sort();
        scenes.into_iter().rev().find_map(|scene| Slot::claim(scene).ok())
    }

    pub fn new_slot(&self, origin: Option<&Path>) -> Result<Slot> {
        Ok(Slot::create(&self.0, origin)
            .map_err(|cause| AssetError::Write { path: self.0.clone(), cause })?)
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

    pub fn write(&self, scene: &Scene, project: Option<String>) -> Result<()> {
        match project {
            Some(text) => files::write(&project_of(&self.scene), text.as_bytes())?,
            None => _ = fs::remove_file(project_of(&self.scene)),
        }
        Ok(scene.save(&self.scene)?)
    }

    /// The scene's own file, if it had one.
    pub fn origin(&self) -> Option<&Path> {
        (!self.origin.is_empty()).then(|| self.origin.as_ref())
    }

    /// The dates of the autosave and of the scene's own file, as text.
    pub fn dates(&self) -> [String; 2] {
        let local = |time| jiff::Zoned::try_from(time).ok();
        let text = |time: jiff::Zoned| time.strftime("%-d %B %Y, %H:%M:%S").to_string();
        self.times().map(|time| time.and_then(local).map_or("none".into(), text))
    }

    fn times(&self) -> [Option<SystemTime>; 2] {
        [modified(&self.scene), self.origin().and_then(modified)]
    }

    pub fn is_stale(&self) -> bool {
        let [copy, file] = self.times();
        copy < file
    }

    pub fn load(&self, game: &Game) -> Result<Document> {
        let origin = self.origin().map(Into::into);
        let project = fs::read_to_string(project_of(&self.scene)).ok();
        Ok(Document::recovered(game.load(&self.scene)?, origin, self.is_stale(), project))
    }

    /// Deletes the slot's files, with any draft that a crash left beside them. Errors are ignored,
    /// since the next start then merely offers to recover them.
    pub fn delete(self) {
        let note = note_of(&self.scene);
        for path in files::children(files::folder_of(&self.scene)) {
            if path != note && slot_name(&path) == slot_name(&self.scene) {
                fs::remove_file(path).ok();
            }
        }
        drop(self.locked_note);
        fs::remove_file(note).ok();
    }
}

/// The `12-34` of `12-34.hazel`, and of its draft `.12-34.hazel.a1B2c3`.
fn slot_name(path: &Path) -> Option<&str> {
    path.file_name()?.to_str()?.split('.').find(|part| !part.is_empty())
}

fn note_of(scene: &Path) -> PathBuf {
    scene.with_extension("origin")
}

fn project_of(scene: &Path) -> PathBuf {
    scene.with_extension("project")
}
