//! Writes an export's folder. A list in it says which files are ours, and no other is ever replaced
//! or removed.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use super::ExportError;
use crate::asset::{AssetError, files};
use crate::editor::project_files::EXPORT_LIST as LIST;
use crate::scene::file::paths::with_slashes;

/// One file of an export.
pub(super) struct Entry {
    /// The file's path within the folder.
    pub name: PathBuf,
    pub source: Source,
    #[cfg_attr(
        not(unix),
        expect(dead_code, reason = "only Unix marks a file as one that may be run")
    )]
    pub is_program: bool,
}

pub(super) enum Source {
    File(PathBuf),
    Bytes(Vec<u8>),
}

impl Entry {
    pub fn new(name: impl Into<PathBuf>, source: Source) -> Self {
        Self { name: name.into(), source, is_program: false }
    }

    pub fn bytes(&self) -> Result<Cow<'_, [u8]>, AssetError> {
        match &self.source {
            Source::File(path) => files::read(path, u64::MAX).map(Cow::Owned),
            Source::Bytes(bytes) => Ok(bytes.into()),
        }
    }
}

/// The files that an earlier export has put in a folder. It is an error if the folder has only
/// others.
pub(super) fn earlier_export(folder: &Path) -> Result<BTreeSet<PathBuf>, ExportError> {
    if let Ok(list) = files::read_text(&folder.join(LIST), 64 * files::MIB) {
        let is_inside =
            |name: &PathBuf| name.components().all(|part| matches!(part, Component::Normal(_)));
        return Ok(list.lines().map(PathBuf::from).filter(is_inside).collect());
    }
    let is_free = folder.symlink_metadata().is_err()
        || fs::read_dir(folder).is_ok_and(|mut all| all.next().is_none());
    if is_free { Ok(BTreeSet::new()) } else { Err(ExportError::NotOurs { path: folder.into() }) }
}

/// Writes the entries, and removes what only the earlier export had. Returns how many bytes were
/// written.
pub(super) fn write(
    folder: &Path,
    earlier: &BTreeSet<PathBuf>,
    entries: &[Entry],
) -> Result<u64, ExportError> {
    let names: BTreeSet<_> = entries.iter().map(|entry| entry.name.clone()).collect();
    // A symbolic link could lead a write, or a removal, out of the folder.
    let is_linked =
        |name: &Path| name.ancestors().any(|part| part != "" && folder.join(part).is_symlink());
    let is_someone_elses =
        |name: &&PathBuf| is_linked(name) || !earlier.contains(*name) && folder.join(name).exists();
    // The case of a name may have changed, where that does not count.
    let is_renamed = |name: &PathBuf| {
        earlier.iter().any(|old| old.as_os_str().eq_ignore_ascii_case(name) && !is_linked(old))
    };
    if let Some(name) =
        names.iter().filter(is_someone_elses).find(|name| is_linked(name) || !is_renamed(name))
    {
        return Err(ExportError::NotOurs { path: folder.join(name) });
    }
    let write_list = |names: &mut dyn Iterator<Item = &PathBuf>| {
        files::write(
            &folder.join(LIST),
            String::from_iter(names.map(|name| with_slashes(name) + "\n")).as_bytes(),
        )
    };
    // If this is cut short, the next export still knows every file for its own.
    files::create_folder(folder)?;
    write_list(&mut earlier.union(&names))?;

    for name in earlier.difference(&names).filter(|name| !is_linked(name)) {
        fs::remove_file(folder.join(name)).ok();
        // This stops at the first folder that is not empty.
        name.ancestors()
            .skip(1)
            .take_while(|above| *above != "")
            .all(|above| fs::remove_dir(folder.join(above)).is_ok());
    }
    let mut total = 0;
    for entry in entries {
        let (path, bytes) = (folder.join(&entry.name), entry.bytes()?);
        files::create_folder(files::folder_of(&path))?;
        files::write(&path, &bytes)?;
        total += bytes.len() as u64;
        #[cfg(unix)]
        if entry.is_program {
            let may_run = std::os::unix::fs::PermissionsExt::from_mode(0o755);
            fs::set_permissions(&path, may_run)
                .map_err(|cause| AssetError::Write { path, cause })?;
        }
    }
    write_list(&mut names.iter())?;
    Ok(total)
}
