//! Reading and writing the files of assets and scenes.
//!
//! A path that starts with `filbert:/` names one of the engine's own shaders or assets, such as
//! `filbert:/shaders/lit.glsl`. It is looked for in the folder that `FILBERT_ROOT` names, or in the
//! checkout if the program is run from there, so that edits reload. Failing that, the copy inside
//! the program is used.
//!
//! Any other path is a file that has been [mounted](mount), or else one on the disk.

use std::borrow::Cow;
use std::cell::RefCell;
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs, io};

use super::{AssetError, Result, mounted};

const BUILTIN: &str = "filbert:";
const EMBEDDED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

const MAX_LINKS: usize = 40;

pub(crate) const MIB: u64 = 1 << 20;

/// Whether `path` names one of the engine's own files.
pub fn is_builtin(path: &Path) -> bool {
    path.starts_with(BUILTIN)
}

/// Adds an in-memory file, which every loader finds before any file on the disk. A game embeds its
/// assets in this way, and a browser, which has no disk, gets all of its files so.
///
/// ```
/// filbert::files::mount("levels/first.hazel", b"Scene: First".as_slice());
/// assert_eq!(filbert::Scene::load("levels/first.hazel")?.name, "First");
/// # Ok::<(), filbert::AssetError>(())
/// ```
pub fn mount(path: impl AsRef<Path>, bytes: impl Into<Cow<'static, [u8]>>) {
    mounted::set(whole(path.as_ref()), Some(bytes.into()));
}

/// Makes a path absolute, and removes `.` and `..` from it without following links.
pub(crate) fn whole(path: &Path) -> PathBuf {
    tidy(&absolute(Path::new(".").join(path)).unwrap_or(path.into()))
}

/// Makes a path absolute, and follows its symbolic links as the operating system does.
pub(crate) fn real(path: &Path) -> PathBuf {
    // On Windows that would give a `\\?\` path, in which a forward slash is no separator.
    let followed = Path::new(".").join(path).canonicalize().ok().filter(|_| !cfg!(windows));
    followed.unwrap_or_else(|| whole(path))
}

/// Makes a path [`real`], unless it names one of the engine's own files.
pub(crate) fn real_or_builtin(path: &Path) -> PathBuf {
    if is_builtin(path) { tidy(path) } else { real(path) }
}

/// Asks about a path among the mounted files. If none are mounted, the path is not even made
/// absolute.
fn in_mounted<T: Default>(path: &Path, ask: impl FnOnce(&Path) -> T) -> T {
    if mounted::is_empty() { T::default() } else { ask(&whole(path)) }
}

/// Makes a path absolute. In a browser the working folder is `/`.
pub(crate) fn absolute(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    match cfg!(target_family = "wasm") {
        true => Ok(Path::new("/").join(path)),
        false => std::path::absolute(path),
    }
}

/// Follows a chain of symbolic links to the file at its end, which need not exist yet.
pub(crate) fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = absolute(path)?;
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path = folder_of(&path).join(target);
    }
    Err(io::Error::other("its symbolic links make a loop"))
}

/// The path of a file on the disk, or `None` if it can only be embedded in the program.
pub(crate) fn on_disk(path: &Path) -> Option<Cow<'_, Path>> {
    if cfg!(target_family = "wasm") {
        return None;
    }
    let Ok(name) = path.strip_prefix(BUILTIN) else { return Some(path.into()) };
    let root = env::var_os("FILBERT_ROOT").map(PathBuf::from).or_else(running_checkout)?;
    Some(root.join(name).into())
}

/// A path that is the same for one file, whether that was named with `filbert:/` or by its location
/// on the disk.
pub(crate) fn identity(path: &Path) -> PathBuf {
    whole(&on_disk(path).unwrap_or(path.into()))
}

/// The checkout that built the program, if the program lies in it or cargo runs it from there. An
/// installed program must not change with the checkout's branch.
fn running_checkout() -> Option<PathBuf> {
    let checkout = Path::new(env!("FILBERT_SOURCE_ROOT"));
    let locations = [env::current_exe().ok(), env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from)];
    locations
        .iter()
        .flatten()
        .any(|location| location.starts_with(checkout))
        .then(|| checkout.into())
}

/// The bytes of a `filbert:/` file, from the copy that is embedded in the program.
fn embedded(path: &Path) -> Option<&'static [u8]> {
    let name = path.strip_prefix(BUILTIN).ok()?;
    EMBEDDED.iter().find(|(file, _)| Path::new(file) == name).map(|(_, bytes)| *bytes)
}

/// Whether a file is embedded, mounted or on the disk.
pub(crate) fn exists(path: &Path) -> bool {
    embedded(path).is_some()
        || in_mounted(path, mounted::contains)
        || on_disk(path).is_some_and(|file| file.is_file())
}

/// The names of the embedded files and folders in a `filbert:/` folder.
fn embedded_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    EMBEDDED.iter().filter_map(move |(name, _)| {
        let inside = Path::new(name).strip_prefix(folder.strip_prefix(BUILTIN).ok()?).ok()?;
        inside.iter().next().map(PathBuf::from)
    })
}

pub(crate) fn is_folder(path: &Path) -> bool {
    path.is_dir()
        || embedded_in(path).next().is_some()
        || !in_mounted(path, mounted::names_in).is_empty()
}

/// The paths of the files and folders in a folder, sorted. A folder that cannot be read gives none.
pub(crate) fn children(folder: &Path) -> Vec<PathBuf> {
    let on_disk = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let names =
        on_disk.map(|child| child.file_name().into()).chain(in_mounted(folder, mounted::names_in));
    let mut children: Vec<PathBuf> =
        names.chain(embedded_in(folder)).map(|name| folder.join(name)).collect();
    children.sort_unstable();
    children.dedup();
    children
}

/// A value that differs between one version of a file and the next.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stamp {
    Disk { written: SystemTime, length: u64 },
    Mounted(u64),
}

/// The current [`Stamp`] of a file, or `None` if the file does not exist.
pub(crate) fn stamp(path: &Path) -> Option<Stamp> {
    in_mounted(path, mounted::version).map(Stamp::Mounted).or_else(|| {
        let metadata = fs::metadata(on_disk(path)?).ok()?;
        Some(Stamp::Disk { written: metadata.modified().ok()?, length: metadata.len() })
    })
}

thread_local!(static READ: RefCell<Option<Vec<PathBuf>>> = const { RefCell::new(None) });

/// Runs `work`, and returns its result with the files that it read, or tried to, on this thread.
pub(crate) fn record_reads<T>(work: impl FnOnce() -> T) -> (T, Vec<PathBuf>) {
    READ.set(Some(Vec::new()));
    (work(), READ.take().unwrap_or_default())
}

/// Adds a file to the list that [`record_reads`] is collecting, if there is one.
pub(super) fn record_read(path: &Path) {
    READ.with_borrow_mut(|list| {
        if let Some(list) = list {
            list.push(path.into());
        }
    });
}

/// Reads a regular file of at most `limit` bytes.
pub(crate) fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    record_read(path);
    let bytes = in_mounted(path, mounted::read).map_or_else(|| read_from_disk(path, limit), Ok)?;
    if bytes.len() as u64 > limit {
        return Err(AssetError::TooLarge { path: path.into(), size: bytes.len() as u64, limit });
    }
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

/// Whether a file or a folder has this path.
pub(crate) fn is_taken(path: &Path) -> bool {
    exists(path) || is_folder(path)
}

pub(crate) fn name_is_taken(path: &Path) -> AssetError {
    let cause = io::Error::new(io::ErrorKind::AlreadyExists, "it already exists");
    AssetError::Write { path: path.into(), cause }
}

fn read_from_disk(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let failed = |cause| AssetError::Read { path: path.into(), cause };
    let file = on_disk(path).ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "no such file"));
    let found = file.and_then(|file| Ok((fs::metadata(&file)?, file)));
    let (metadata, file) = match (found, embedded(path)) {
        (Err(_), Some(bytes)) => return Ok(bytes.into()),
        (found, _) => found.map_err(failed)?,
    };
    // Opening a pipe would wait for ever, and a device may have no end.
    if !metadata.is_file() {
        return Err(AssetError::NotAFile { path: path.into() });
    }
    if metadata.len() > limit {
        return Err(AssetError::TooLarge { path: path.into(), size: metadata.len(), limit });
    }

    fs::read(file).map_err(failed)
}

/// Reads a text file of at most `limit` bytes: UTF-8, or UTF-16 if it starts with a byte order
/// mark.
pub fn read_text(path: &Path, limit: u64) -> Result<String> {
    Ok(read_text_noting_loss(path, limit)?.0)
}

/// Reads text as [`read_text`] does. Also returns whether any bytes were invalid, and so became
/// U+FFFD.
pub(crate) fn read_text_noting_loss(path: &Path, limit: u64) -> Result<(String, bool)> {
    let bytes = read(path, limit)?;
    let (text, _, had_invalid_bytes) = encoding_rs::UTF_8.decode(&bytes);
    // Text that decoded to its own bytes keeps their memory, which spares a large model a copy.
    let is_unchanged = std::ptr::eq(text.as_bytes(), &bytes[..]);
    let text =
        if is_unchanged { String::from_utf8(bytes).unwrap_or_default() } else { text.into_owned() };
    Ok((text, had_invalid_bytes))
}

/// Writes a file atomically: after a failure or a crash, the old file is still whole.
///
/// Through a symbolic link, this writes the file that the link points at. A read-only file is an
/// error. In a browser, this [mounts](mount) the file.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    #[cfg(not(target_family = "wasm"))]
    replace(path, bytes).map_err(|cause| AssetError::Write { path: path.into(), cause })?;
    #[cfg(target_family = "wasm")]
    crate::web::storage::keep_file(&whole(path).to_string_lossy(), bytes);
    // A mounted file would hide the one that is now on the disk.
    mounted::set(whole(path), cfg!(target_family = "wasm").then(|| bytes.to_vec().into()));
    Ok(())
}

/// Writes a temporary file, and renames it over the file at `path`.
#[cfg(not(target_family = "wasm"))]
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = follow_links(path)?;
    match fs::metadata(&path) {
        Ok(old) if !old.is_file() => return Err(io::Error::other("it is not a regular file")),
        Ok(old) if old.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        _ => {}
    }
    let write = || {
        let mut draft = atomic_write_file::AtomicWriteFile::open(&path)?;
        io::Write::write_all(&mut draft, bytes)?;
        draft.commit()
    };
    // Windows cannot replace a file that is open, and a virus scanner may have it open for a
    // moment.
    let retries = if cfg!(windows) { 20 } else { 0 };
    for _ in 0..retries {
        match write() {
            Err(cause) if cause.kind() == io::ErrorKind::PermissionDenied => {}
            result => return result,
        }
        std::thread::sleep(std::time::Duration::from_millis(100));
    }
    write()
}

/// Renames or moves a file or a folder. It is an error if something else has the new name.
pub fn rename(from: &Path, to: &Path) -> Result<()> {
    // Where case does not count, a name that only changes its case seems to be taken already.
    let only_changes_case =
        from.canonicalize().is_ok_and(|from| to.canonicalize().is_ok_and(|to| from == to));
    if is_taken(to) && !only_changes_case {
        return Err(name_is_taken(to));
    }
    create_folder(folder_of(to))?;
    #[cfg(not(target_family = "wasm"))]
    return fs::rename(from, to).map_err(|cause| AssetError::Write { path: to.into(), cause });
    #[cfg(target_family = "wasm")]
    {
        for child in children(from) {
            rename(&child, &to.join(child.file_name().unwrap_or_default()))?;
        }
        if let Some(bytes) = in_mounted(from, mounted::read) {
            write(to, &bytes)?;
            crate::web::storage::forget_file(&whole(from).to_string_lossy());
            mounted::set(whole(from), None);
        }
        Ok(())
    }
}

/// Creates a folder and its parents. In a browser this does nothing, since a folder there is only a
/// part of its files' names.
pub(crate) fn create_folder(path: &Path) -> Result<()> {
    let made = if cfg!(target_family = "wasm") { Ok(()) } else { fs::create_dir_all(path) };
    made.map_err(|cause| AssetError::Write { path: path.into(), cause })
}

/// Whether writing `bytes` to `path` would lose nothing: the file is absent, or has those bytes
/// already.
pub fn can_take(path: &Path, bytes: &[u8]) -> bool {
    let has_same_bytes = || read(path, bytes.len() as u64).is_ok_and(|existing| existing == bytes);
    !is_folder(path) && (!exists(path) || has_same_bytes())
}

/// The folder of what Filbert keeps for this user, such as saved games and the editor's autosaves.
pub(crate) fn data_folder() -> PathBuf {
    #[cfg(not(target_family = "wasm"))]
    return directories::ProjectDirs::from("", "", "filbert")
        .map_or(env::temp_dir().join("filbert"), |folders| folders.data_local_dir().into());
    #[cfg(target_family = "wasm")]
    "filbert".into()
}

pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// A path's extension in lower case, or an empty string if it has none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Removes `.` and `folder/..` from a path, so that one file has one name.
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
