//! The scenes that were opened or saved last, kept in a text file beside the autosaves.

use std::path::{Path, PathBuf};

use crate::asset::files;

const MAX_FILES: usize = 10;

pub struct Recent(PathBuf);

impl Recent {
    pub fn of_this_user() -> Self {
        #[cfg(not(target_family = "wasm"))]
        return Self(super::AutosaveStore::of_this_user().0.with_file_name("recent.txt"));
        #[cfg(target_family = "wasm")]
        Self("/.recent.txt".into())
    }

    /// The scenes that still exist, the latest first.
    pub fn files(&self) -> Vec<PathBuf> {
        let text = files::read_text(&self.0, files::MIB).unwrap_or_default();
        text.lines().map(PathBuf::from).filter(|path| files::exists(path)).collect()
    }

    /// Puts a file at the top of the list. Errors are ignored, since the menu is then merely
    /// shorter.
    pub fn add(&self, file: &Path) {
        let Ok(file) = files::absolute(file).map(|path| files::tidy(&path)) else { return };
        let others = self.files().into_iter().filter(|other| *other != file);
        let lines = [file.clone()].into_iter().chain(others).take(MAX_FILES);
        let text: String = lines.map(|path| format!("{}\n", path.display())).collect();
        files::create_folder(files::folder_of(&self.0)).ok();
        files::write(&self.0, text.as_bytes()).ok();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_latest_comes_first_and_once() {
        let folder = tempfile::tempdir().unwrap();
        let recent = Recent(folder.path().join("new/recent.txt"));
        let [a, b, gone] = ["a", "b", "gone"].map(|name| folder.path().join(name));
        for file in [&a, &b] {
            std::fs::write(file, "").unwrap();
        }
        for file in [&a, &b, &gone, &a] {
            recent.add(file);
        }
        assert_eq!(recent.files(), [a, b]);
    }
}
