//! Where autosaves are kept in a browser: its local storage. A slot's key has its date, and its text
//! is the scene's path on one line and then the scene. An edited project has a key beside that.
//! A tab holds a lock on its slot, so one that can be locked has been abandoned.

use std::path::{Path, PathBuf};

use web_time::{SystemTime, UNIX_EPOCH};

use crate::editor::Document;
use crate::editor::browser;
use crate::prelude::*;
use crate::runtime::Game;

/// The start of every slot's key. It must match `AUTOSAVE` in `storage.js`.
const PREFIX: &str = "filbert autosave ";

pub struct AutosaveStore;

impl AutosaveStore {
    pub fn of_this_user() -> Self {
        Self
    }

    pub fn newest_abandoned(&self) -> Option<Slot> {
        let key = browser::abandoned_key()?;
        let origin = browser::stored(&key)?.lines().next()?.to_owned();
        Some(Slot { key, origin })
    }

    pub fn new_slot(&self, origin: Option<&Path>) -> Result<Slot> {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis();
        let origin = origin.map(|path| path.to_string_lossy().replace('\n', " "));
        // Two tabs may begin in the same millisecond.
        let key = format!("{PREFIX}{now}.{}", crate::random::unpredictable() >> 40);
        browser::lock(&key);
        Ok(Slot { key, origin: origin.unwrap_or_default() })
    }
}

pub struct Slot {
    key: String,
    origin: String,
}

impl Slot {
    /// The autosave's path. It is beside the scene's own file, so that relative paths in it still
    /// work.
    fn copy_path(&self) -> PathBuf {
        self.origin().unwrap_or("/untitled".as_ref()).with_file_name(".autosave.hazel")
    }

    fn project_key(&self) -> String {
        format!("project of {}", self.key)
    }

    pub fn write(&self, scene: &Scene, project: Option<String>) -> Result<()> {
        let text = format!("{}\n{}", self.origin, scene.to_yaml(self.copy_path()));
        browser::store(&self.key, Some(&text))
            .or_else(|| browser::store(&self.project_key(), project.as_deref()))
            .map_or(Ok(()), |cause| Err(std::io::Error::other(cause).into()))
    }

    pub fn origin(&self) -> Option<&Path> {
        (!self.origin.is_empty()).then(|| self.origin.as_ref())
    }

    pub fn dates(&self) -> [String; 2] {
        let begun = self.key.trim_start_matches(PREFIX).parse().map(browser::date_text);
        [format!("begun {}", begun.unwrap_or_default()), "in this browser, if any".into()]
    }

    /// Always false, because a browser's files have no dates to compare.
    pub fn is_stale(&self) -> bool {
        false
    }

    pub fn load(&self, game: &Game) -> Result<Document> {
        let text = browser::stored(&self.key).unwrap_or_default();
        let (_, scene) = text.split_once('\n').unwrap_or_default();
        files::mount(self.copy_path(), scene.as_bytes().to_vec());
        let (origin, project) =
            (self.origin().map(Into::into), browser::stored(&self.project_key()));
        Ok(Document::recovered(game.load(self.copy_path())?, origin, false, project))
    }

    pub fn delete(self) {
        browser::store(&self.key, None);
        browser::store(&self.project_key(), None);
    }
}
