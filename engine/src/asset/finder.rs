//! Finds a file by a name that may have been written on another machine: with backslashes, in the
//! wrong case, with its accents decomposed as macOS has them, or with folders that are not here.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use unicode_normalization::char::decompose_canonical;

use super::files::{children, exists, is_folder, record_read};
use super::naming::{is_remote, may_name};

/// Looks for files by inexact names. It caches the listing of each folder, so make a new one for
/// each load.
#[derive(Default)]
pub(crate) struct Finder {
    /// The names in each folder, by their [`folded`] form.
    listings: FxHashMap<PathBuf, FxHashMap<String, OsString>>,
}

impl Finder {
    /// Finds the file that a scene or a project in `folder` calls `name`, dropping the name's
    /// leading folders one by one if it must.
    pub fn find(&mut self, folder: &Path, name: &str) -> Option<PathBuf> {
        suffixes(name).find_map(|name| self.find_whole(folder, name))
    }

    /// Finds the file that a model or a material library in `folder` calls `name`, among those that
    /// it [may name](super::naming). An error says why there is none.
    pub fn find_part(&mut self, folder: &Path, name: &str) -> Result<PathBuf, String> {
        let mut cause = not_found(name);
        for suffix in suffixes(name) {
            match self.find_whole(folder, suffix) {
                Some(path) if may_name(folder, &path) => return Ok(path),
                Some(_) => cause = out_of_bounds(name),
                None => {}
            }
        }
        // Watching the missing file means that the model is loaded again if the file appears.
        let expected = folder.join(name.replace('\\', "/"));
        if !is_remote(name) && may_name(folder, &expected) {
            record_read(&expected);
        }
        Err(cause)
    }

    /// Finds a shader's include file. Unlike [`find_part`](Self::find_part), this never drops
    /// folders from `name`.
    pub fn find_include(&mut self, folder: &Path, name: &str) -> Result<PathBuf, String> {
        match self.find_whole(folder, name) {
            Some(path) if may_name(folder, &path) => Ok(path),
            Some(_) => Err(out_of_bounds(name)),
            None => Err(not_found(name)),
        }
    }

    /// Finds a file whatever the case and slashes of `name`. Unlike [`find`](Self::find), this
    /// never drops folders from it.
    pub fn find_whole(&mut self, folder: &Path, name: &str) -> Option<PathBuf> {
        let name = name.replace('\\', "/");
        let exact = folder.join(&name);
        if !is_remote(&name) && exists(&exact) {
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
        Some(folder.join(listing.get(&folded(name))?))
    }
}

/// The suffixes of a path: `a/b/c`, then `b/c`, then `c`.
fn suffixes(name: &str) -> impl Iterator<Item = &str> {
    let separators = name.match_indices(['/', '\\']);
    let shorter = separators.map(|(at, _)| name[at..].trim_start_matches(['/', '\\']));
    [name].into_iter().chain(shorter.take(32))
}

fn not_found(name: &str) -> String {
    match is_remote(name) {
        true => format!("`{name}` was not found here, and other machines are never asked"),
        false => format!("`{name}` was not found"),
    }
}

fn out_of_bounds(name: &str) -> String {
    format!("`{name}` is outside the folders that this file may read: copy it beside the file")
}

/// Folds case and decomposes accents, so that names which macOS or Windows treats as one become
/// equal.
fn folded(name: &str) -> String {
    let mut folded = String::new();
    for character in name.to_lowercase().chars() {
        decompose_canonical(character, |part| folded.push(part));
    }
    folded
}

/// Lists a folder by [`folded`] name. If several names fold to one, the first in the alphabet is
/// kept.
fn list(folder: &Path) -> FxHashMap<String, OsString> {
    let names =
        children(folder).into_iter().filter_map(|child| Some(child.file_name()?.to_owned()));
    names.rev().map(|name| (folded(&name.to_string_lossy()), name)).collect()
}
