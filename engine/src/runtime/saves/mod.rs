//! Saved data: named values that outlast a run of the game, and an update of it.

mod file;
mod value;

use std::collections::{BTreeMap, BTreeSet};

pub use file::SaveFile;
#[cfg(feature = "scripts")]
pub(super) use value::MAX_DEPTH;
pub use value::SavedValue;

/// A game that changes a value in every step writes its file once in this many.
const TICKS_BETWEEN_WRITES: u32 = 30;

/// The values that a game keeps from one run to the next, such as a high score. A change reaches
/// the [`SaveFile`] within half a second, and at the latest when the game ends.
///
/// ```
/// use filbert::prelude::*;
/// use filbert::runtime::{Game, Runtime, SaveFile, World};
///
/// let folder = tempfile::tempdir()?;
/// let game = Game::new().saves(SaveFile::at(folder.path().join("save.json")));
/// for run in 0..3 {
///     let mut runtime = Runtime::new(&game, Scene::new());
///     let saves = &mut runtime.world_mut().saves;
///     assert_eq!(saves.get::<i64>("runs").unwrap_or(0), run);
///     saves.set("runs", run + 1);
/// }
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Default)]
#[doc(alias = "PlayerPrefs")]
pub struct Saves {
    values: BTreeMap<String, SavedValue>,
    /// Where the values are kept. With `None`, they last for this run only.
    file: Option<SaveFile>,
    /// The names that have been set or erased since the last write.
    changed: BTreeSet<String>,
    ticks_to_wait: u32,
    has_failed: bool,
    warnings: Vec<String>,
}

impl Saves {
    pub(super) fn open(file: Option<SaveFile>) -> Self {
        let mut saves = Self { file, ..Self::default() };
        match saves.file.as_ref().map(|file| file.read(&mut saves.warnings)) {
            Some(Ok(values)) => saves.values = values,
            Some(Err(cause)) => saves.warnings.push(cause),
            None => {}
        }
        saves
    }

    /// The value with this name, if there is one of that type.
    pub fn get<T: TryFrom<SavedValue>>(&self, name: &str) -> Option<T> {
        self.values.get(name)?.clone().try_into().ok()
    }

    /// Keeps a value under a name.
    pub fn set(&mut self, name: &str, value: impl Into<SavedValue>) {
        let value = value.into();
        if self.values.get(name) != Some(&value) {
            self.values.insert(name.into(), value);
            self.changed.insert(name.into());
        }
    }

    /// Forgets the value with this name.
    pub fn erase(&mut self, name: &str) {
        if self.values.remove(name).is_some() {
            self.changed.insert(name.into());
        }
    }

    /// Every name that has a value, with that value.
    pub fn all(&self) -> impl Iterator<Item = (&str, &SavedValue)> {
        self.values.iter().map(|(name, value)| (&name[..], value))
    }

    /// Writes the changes if that is due, and returns what has gone wrong since the last call.
    pub(super) fn end_tick(&mut self) -> Vec<String> {
        self.ticks_to_wait = self.ticks_to_wait.saturating_sub(1);
        if self.ticks_to_wait == 0 { self.flush() } else { std::mem::take(&mut self.warnings) }
    }

    /// Writes the changes now, and returns what has gone wrong since the last call.
    pub(super) fn flush(&mut self) -> Vec<String> {
        if let Some(file) = self.file.as_ref().filter(|_| !self.changed.is_empty()) {
            // Another window of the game may have saved other values meanwhile. Reading first also
            // means that a file which cannot be read is never replaced.
            let written = file.read(&mut self.warnings).and_then(|mut stored| {
                stored.retain(|name, _| !self.changed.contains(name));
                let ours = self.values.iter().filter(|(name, _)| self.changed.contains(*name));
                stored.extend(ours.map(|(name, value)| (name.clone(), value.clone())));
                file.write(&stored)
            });
            match &written {
                Ok(()) => self.changed.clear(),
                Err(cause) if !self.has_failed => {
                    self.warnings.push(format!("the game was not saved: {cause}"))
                }
                Err(_) => {}
            }
            (self.has_failed, self.ticks_to_wait) = (written.is_err(), TICKS_BETWEEN_WRITES);
        }
        std::mem::take(&mut self.warnings)
    }
}
