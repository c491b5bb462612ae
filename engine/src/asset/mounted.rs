//! Files that are in memory and not on a disk: those that a program embeds or a browser has
//! fetched, and those in an Android package. Every path here is absolute, with no `..` in it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock, RwLockReadGuard};

/// The bytes of each mounted file, and a number that identifies that version of them.
type Files = BTreeMap<PathBuf, (Cow<'static, [u8]>, u64)>;

// This is global because it stands in for the disk, which every loader reaches without being given
// it.
static FILES: RwLock<Files> = RwLock::new(BTreeMap::new());

fn files() -> RwLockReadGuard<'static, Files> {
    FILES.read().unwrap_or_else(PoisonError::into_inner)
}

/// Whether no file is mounted, so that no path needs to be looked up.
pub(super) fn is_empty() -> bool {
    files().is_empty() && !cfg!(target_os = "android")
}

/// Mounts a file or, with `None`, unmounts it. Watches are notified with no lock held, since they
/// read files.
pub(super) fn set(path: PathBuf, bytes: Option<Cow<'static, [u8]>>) {
    let files = || FILES.write().unwrap_or_else(PoisonError::into_inner);
    match bytes {
        Some(bytes) => files().insert(path.clone(), (bytes, crate::random::unpredictable())),
        None => files().remove(&path),
    };
    super::store::notify_watches(&path);
}

pub(super) fn version(path: &Path) -> Option<u64> {
    files().get(path).map(|(_, version)| *version)
}

pub(super) fn contains(path: &Path) -> bool {
    #[cfg(target_os = "android")]
    if super::android::open(path).is_some() {
        return true;
    }
    files().contains_key(path)
}

pub(super) fn read(path: &Path) -> Option<Vec<u8>> {
    let bytes = files().get(path).map(|(bytes, _)| bytes.to_vec());
    #[cfg(target_os = "android")]
    let bytes = bytes.or_else(|| super::android::read(path));
    bytes
}

/// The names of the files and the folders in a folder.
pub(super) fn names_in(folder: &Path) -> Vec<PathBuf> {
    let files = files();
    let inside =
        files.range(folder.to_path_buf()..).map_while(|(path, _)| path.strip_prefix(folder).ok());
    let mut names: Vec<PathBuf> =
        inside.filter_map(|rest| Some(rest.iter().next()?.into())).collect();
    #[cfg(target_os = "android")]
    names.extend(super::android::names_in(folder));
    names.dedup();
    names
}
