//! Where saved data is kept: a JSON file in the user's data folder, or a key of the browser's
//! storage.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::SavedValue;
use super::value::MAX_DEPTH;

/// The place where a game's [`Saves`](super::Saves) are kept. It is outside the game's own folder,
/// so an update leaves it alone.
#[derive(Clone, Debug, PartialEq)]
pub struct SaveFile(PathBuf);

impl SaveFile {
    /// The file of a shipped game with this [id](crate::scene::Project::id).
    pub fn of_game(id: &str) -> Self {
        Self::in_data_folder("games", id)
    }

    /// The file that the editor and `sandbox play` use for a game, so that they never touch its
    /// real saves.
    pub fn for_testing(id: &str) -> Self {
        Self::in_data_folder("test-saves", id)
    }

    /// A file of your choice. In a browser, the path is a key of the site's local storage.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// The file's path.
    pub fn path(&self) -> &Path {
        &self.0
    }

    fn in_data_folder(kind: &str, id: &str) -> Self {
        // An id comes from a project file, so it must not be able to name another folder.
        let mut name = String::new();
        for letter in id.chars().take(48) {
            match letter.is_alphanumeric() || "- ".contains(letter) {
                true => name.push(letter),
                false => _ = write!(name, "_{:x}", u32::from(letter)),
            }
        }
        Self(crate::asset::files::data_folder().join(kind).join(format!("{name}.save.json")))
    }

    /// Reads the values. A damaged file is moved aside with a warning, and gives none.
    pub(super) fn read(
        &self,
        warnings: &mut Vec<String>,
    ) -> Result<BTreeMap<String, SavedValue>, String> {
        let Some(text) = storage::read(&self.0)? else { return Ok(BTreeMap::new()) };
        if let Ok(Value::Object(map)) = serde_json::from_str(&text) {
            return Ok(map
                .into_iter()
                .map(|(name, value)| (name, SavedValue::from_json(value)))
                .collect());
        }
        let mut places =
            (1..).map(|number| self.0.with_added_extension(format!("damaged-{number}")));
        let aside = places.find(|place| !storage::exists(place)).unwrap_or_default();
        storage::rename(&self.0, &aside)?;
        warnings
            .push(format!("the saved game is damaged, and has been kept as {}", aside.display()));
        Ok(BTreeMap::new())
    }

    pub(super) fn write(&self, values: &BTreeMap<String, SavedValue>) -> Result<(), String> {
        let mut json = serde_json::Map::new();
        for (name, value) in values {
            let too_deep = || format!("`{name}` is more than {MAX_DEPTH} levels deep");
            json.insert(name.clone(), value.to_json(0).ok_or_else(too_deep)?);
        }
        storage::write(&self.0, &Value::Object(json).to_string())
    }
}

#[cfg(not(target_family = "wasm"))]
mod storage {
    use std::path::Path;

    use crate::asset::files;

    pub fn exists(path: &Path) -> bool {
        path.exists()
    }

    pub fn read(path: &Path) -> Result<Option<String>, String> {
        match std::fs::read(path) {
            // Text that cannot be decoded counts as damaged, as an empty file does.
            Ok(bytes) => Ok(Some(match encoding_rs::UTF_8.decode(&bytes) {
                (text, _, false) => text.into(),
                _ => String::new(),
            })),
            Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => Ok(None),
            Err(cause) => Err(format!("{}: cannot be read: {cause}", path.display())),
        }
    }

    pub fn rename(from: &Path, to: &Path) -> Result<(), String> {
        std::fs::rename(from, to)
            .map_err(|cause| format!("{} is damaged, and cannot be moved: {cause}", from.display()))
    }

    pub fn write(path: &Path, text: &str) -> Result<(), String> {
        let written = files::create_folder(files::folder_of(path))
            .and_then(|()| files::write(path, text.as_bytes()));
        written.map_err(|error| error.to_string())
    }
}

#[cfg(target_family = "wasm")]
mod storage {
    use std::path::Path;

    use crate::web::storage::{store, stored};

    pub fn exists(path: &Path) -> bool {
        stored(&path.to_string_lossy()).is_some()
    }

    pub fn read(path: &Path) -> Result<Option<String>, String> {
        Ok(stored(&path.to_string_lossy()))
    }

    pub fn rename(from: &Path, to: &Path) -> Result<(), String> {
        write(to, &read(from)?.unwrap_or_default())?;
        store(&from.to_string_lossy(), None).map_or(Ok(()), Err)
    }

    pub fn write(path: &Path, text: &str) -> Result<(), String> {
        store(&path.to_string_lossy(), Some(text)).map_or(Ok(()), Err)
    }
}
