//! Finding a file by a name that was perhaps written on another machine: with backslashes, in the
//! wrong case, or with folders that are not here.

use std::ffi::OsString;

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::files::{children, exists, is_folder};

/// It lists each folder once, so make one for each load.
#[derive(Default)]
pub(crate) struct Finder {
    /// The names in each folder, by their lower case.
    listings: FxHashMap<PathBuf, FxHashMap<String, OsString>>,
}

impl Finder {
    /// The file that another file in `folder` calls `name`.
    pub fn find(&mut self, folder: &Path, name: &str) -> Option<PathBuf> {
        let separators = name.match_indices(['/', '\\']);
        let shorter = separators.map(|(at, _)| name[at..].trim_start_matches(['/', '\\']));
        [name].into_iter().chain(shorter.take(32)).find_map(|name| self.find_whole(folder, name))
    }

    /// The same, but every folder in `name` must be there.
    pub fn find_whole(&mut self, folder: &Path, name: &str) -> Option<PathBuf> {
        let name = name.replace('\\', "/");
        // On Windows, merely asking about //server/share would go to the network.
        let exact = folder.join(&name);
        if !name.starts_with("//") && exists(&exact) {
            return Some(exact);
        }
        let mut path = folder.to_path_buf();
        for part in name.split('/').filter(|part| !["", "."].contains(part)) {
            path = self.child_in_any_case(&path, part)?;
        }
        exists(&path).then_some(path)
    }

    fn child_in_any_case(&mut self, folder: &Path, name: &str) -> Option<PathBuf> {
        let exact = folder.join(name);
        if exists(&exact) || is_folder(&exact) {
            return Some(exact);
        }
        let listing = self.listings.entry(folder.into()).or_insert_with(|| list(folder));
        Some(folder.join(listing.get(&name.to_lowercase())?))
    }
}

/// Of names that differ only in case, the first in the alphabet is kept.
fn list(folder: &Path) -> FxHashMap<String, OsString> {
    let names =
        children(folder).into_iter().filter_map(|child| Some(child.file_name()?.to_owned()));
    names.rev().map(|name| (name.to_string_lossy().to_lowercase(), name)).collect()
}
