//! Where autosaves are kept in a browser: its local storage. A slot's key has its date, and its text
//! is the scene's path on one line and then the scene.

use std::path::{Path, PathBuf};

use web_time::{SystemTime, UNIX_EPOCH};

use crate::editor::Document;
use crate::prelude::*;
use crate::runtime::Game;
use crate::web::page;

const PREFIX: &str = "filbert autosave ";

pub struct Shelf;

impl Shelf {
    pub fn of_this_user() -> Self {
        Self
    }

    /// It may be another tab's, which will write it again with its next change.
    pub fn newest_abandoned(&self) -> Option<Slot> {
        let key = page::stored_keys().into_iter().filter(|key| key.starts_with(PREFIX)).max()?;
        let origin = page::stored(&key)?.lines().next()?.to_owned();
        Some(Slot { key, origin })
    }

    pub fn new_slot(&self, origin: Option<&Path>) -> Result<Slot> {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis();
        let origin = origin.map(|path| path.to_string_lossy().replace('\n', " "));
        Ok(Slot { key: format!("{PREFIX}{now}"), origin: origin.unwrap_or_default() })
    }
}

pub struct Slot {
    key: String,
    origin: String,
}

impl Slot {
    /// The copy lies beside the scene's own file, so that its paths mean the same.
    fn copy_path(&self) -> PathBuf {
        self.origin().unwrap_or("/untitled".as_ref()).with_file_name(".autosave.hazel")
    }

    pub fn write(&self, scene: &Scene) -> Result<()> {
        let text = format!("{}\n{}", self.origin, scene.to_yaml(self.copy_path()));
        page::store(&self.key, Some(&text))
            .map_or(Ok(()), |cause| Err(std::io::Error::other(cause).into()))
    }

    pub fn origin(&self) -> Option<&Path> {
        (!self.origin.is_empty()).then(|| self.origin.as_ref())
    }

    pub fn dates(&self) -> [String; 2] {
        let begun = self.key.trim_start_matches(PREFIX).parse().map(page::date_text);
        [format!("begun {}", begun.unwrap_or_default()), "among your downloads, if any".into()]
    }

    /// A page cannot see the saved file.
    pub fn is_stale(&self) -> bool {
        false
    }

    pub fn load(&self, game: &Game) -> Result<Document> {
        let text = page::stored(&self.key).unwrap_or_default();
        let (_, scene) = text.split_once('\n').unwrap_or_default();
        files::mount(self.copy_path(), scene.as_bytes().to_vec());
        Ok(Document::recovered(game.load(self.copy_path())?, self.origin().map(Into::into), false))
    }

    pub fn delete(self) {
        page::store(&self.key, None);
    }
}
