//! Where files come from: the one place that reads and writes the disk.
//!
//! A path that starts with `filbert:/` names one of the engine's own shaders or assets, such as
//! `filbert:/shaders/lit.glsl`. It is looked for in the folder that `FILBERT_ROOT` names, or else
//! in the checkout that the engine was built from, so that edits reload. Failing that, the copy
//! inside the program is used.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

use super::{AssetError, Result};

const BUILTIN: &str = "filbert:";
const EMBEDDED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

pub(crate) const MIB: u64 = 1 << 20;

/// Whether `path` names one of the engine's own files.
pub fn is_builtin(path: &Path) -> bool {
    path.starts_with(BUILTIN)
}

/// Where a file would be on the disk.
pub(crate) fn on_disk(path: &Path) -> Cow<'_, Path> {
    let Ok(name) = path.strip_prefix(BUILTIN) else { return path.into() };
    let root = env::var_os("FILBERT_ROOT").unwrap_or(env!("FILBERT_SOURCE_ROOT").into());
    Path::new(&root).join(name).into()
}

fn embedded(path: &Path) -> Option<&'static [u8]> {
    let name = path.strip_prefix(BUILTIN).ok()?;
    EMBEDDED.iter().find(|(own, _)| Path::new(own) == name).map(|(_, bytes)| *bytes)
}

pub(crate) fn exists(path: &Path) -> bool {
    on_disk(path).is_file() || embedded(path).is_some()
}

pub(crate) fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(on_disk(path)).ok()?.modified().ok()
}

/// Reads a regular file of at most `limit` bytes.
pub(crate) fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let failed = |cause| AssetError::Read { path: path.into(), cause };
    let file = on_disk(path);
    let metadata = match (fs::metadata(&file), embedded(path)) {
        (Err(_), Some(bytes)) => return Ok(bytes.into()),
        (metadata, _) => metadata.map_err(failed)?,
    };
    // Opening a pipe would wait for ever, and a device may have no end.
    if !metadata.is_file() {
        return Err(AssetError::NotAFile { path: path.into() });
    }
    if metadata.len() > limit {
        return Err(AssetError::TooLarge { path: path.into(), size: metadata.len(), limit });
    }

    let bytes = fs::read(file).map_err(failed)?;
    let opens_with = |text: &str| {
        let opening = bytes.trim_ascii_start().get(..text.len());
        opening.is_some_and(|opening| opening.eq_ignore_ascii_case(text.as_bytes()))
    };
    if opens_with("version https://git-lfs") {
        return Err(AssetError::LfsPointer { path: path.into() });
    }
    if opens_with("<!doctype html") || opens_with("<html") {
        return Err(AssetError::WebPage { path: path.into() });
    }
    Ok(bytes)
}

/// Reads text: UTF-8, or UTF-16 if it starts with a byte order mark.
pub(crate) fn read_text(path: &Path, limit: u64) -> Result<String> {
    let bytes = read(path, limit)?;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    // Text that decoded to its own bytes keeps their memory, which spares a large model a copy.
    let is_unchanged = std::ptr::eq(text.as_bytes(), &bytes[..]);
    Ok(if is_unchanged { String::from_utf8(bytes).unwrap_or_default() } else { text.into_owned() })
}

/// Writes a whole file or nothing: after a failure or a crash, what was there is still there.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let replace = || -> io::Result<()> {
        // Saving through a symbolic link changes the file that it points at.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let mut file = tempfile::Builder::new()
            .make_in(folder_of(&path), |temporary| fs::File::create_new(temporary))?;
        if let Ok(old) = fs::metadata(&path) {
            if !old.is_file() {
                return Err(io::Error::other("it is not a regular file"));
            }
            file.as_file().set_permissions(old.permissions())?;
        }
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    };
    replace().map_err(|cause| AssetError::Write { path: path.into(), cause })
}

pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// The extension in lower case, or nothing.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Finds the file that another file in `folder` calls `name`, which was perhaps written on another
/// machine: with backslashes, in the wrong case, or with folders that are not here.
pub(crate) fn find(folder: &Path, name: &str) -> Option<PathBuf> {
    let shorter =
        name.match_indices(['/', '\\']).map(|(at, _)| name[at..].trim_start_matches(['/', '\\']));
    [name].into_iter().chain(shorter.take(32)).find_map(|name| find_whole(folder, name))
}

/// The same, but every folder in `name` must be there.
pub(crate) fn find_whole(folder: &Path, name: &str) -> Option<PathBuf> {
    let name = name.replace('\\', "/");
    // On Windows, merely asking about //server/share would go to the network.
    let exact = folder.join(&name);
    if !name.starts_with("//") && exists(&exact) {
        return Some(exact);
    }
    let mut parts = name.split('/').filter(|part| !["", "."].contains(part));
    parts.try_fold(folder.into(), child_in_any_case).filter(|path| exists(path))
}

fn child_in_any_case(folder: PathBuf, name: &str) -> Option<PathBuf> {
    let exact = folder.join(name);
    if exact.exists() {
        return Some(exact);
    }
    let wanted = name.to_lowercase();
    let children = fs::read_dir(Path::new(".").join(&folder)).ok()?.flatten();
    let names = children.map(|child| child.file_name());
    let found = names.filter(|name| name.to_string_lossy().to_lowercase() == wanted).min()?;
    Some(folder.join(found))
}

/// Takes `folder/..` out of a path, so that one file has one name.
pub(crate) fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components().filter(|part| *part != Component::CurDir) {
        if part == Component::ParentDir && tidy.file_name().is_some() {
            tidy.pop();
        } else {
            tidy.push(part);
        }
    }
    tidy
}
