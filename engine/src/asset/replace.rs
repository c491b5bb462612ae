//! Replacing a file whole or not at all: a draft is written beside it, and then takes its name.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use tempfile::TempPath;

use super::files::{folder_of, follow_links};

const DRAFT_PREFIX: &str = ".filbert-draft-";
/// A draft that nobody has written to for this long was left by a crash.
const ABANDONED_AFTER: Duration = Duration::from_secs(60);

pub(super) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = follow_links(path)?;
    let permissions = match fs::metadata(&path) {
        Ok(old) if !old.is_file() => return Err(io::Error::other("it is not a regular file")),
        Ok(old) if old.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        old => old.ok().map(|old| old.permissions()),
    };
    let contents = Contents { bytes, permissions };
    #[cfg(target_os = "linux")]
    if let Ok(draft) = draft_without_a_name(folder_of(&path), &contents) {
        return rename(draft, &path);
    }
    rename(draft_with_a_name(folder_of(&path), &contents)?, &path)
}

struct Contents<'a> {
    bytes: &'a [u8],
    permissions: Option<Permissions>,
}

impl Contents<'_> {
    fn write_to(&self, mut file: &File) -> io::Result<()> {
        if let Some(permissions) = &self.permissions {
            file.set_permissions(permissions.clone())?;
        }
        file.write_all(self.bytes)?;
        file.sync_all()
    }
}

/// Most of Linux's file systems can name a file once it is whole, so that a crash leaves nothing.
#[cfg(target_os = "linux")]
fn draft_without_a_name(folder: &Path, contents: &Contents) -> io::Result<TempPath> {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, OFlags, linkat, open};

    let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
    let file = File::from(open(folder, flags, 0o666.into())?);
    contents.write_to(&file)?;
    let unnamed = format!("/proc/self/fd/{}", file.as_raw_fd());
    let link = |name: &Path| Ok(linkat(CWD, &unnamed, CWD, name, AtFlags::SYMLINK_FOLLOW)?);
    Ok(tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, link)?.into_temp_path())
}

/// A crash leaves this one behind, until a later save finds it.
fn draft_with_a_name(folder: &Path, contents: &Contents) -> io::Result<TempPath> {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        let is_draft = entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX);
        if is_draft && age().is_some_and(|age| age > ABANDONED_AFTER) {
            fs::remove_file(entry.path()).ok();
        }
    }
    let create = |name: &Path| File::create_new(name);
    let draft = tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, create)?;
    contents.write_to(draft.as_file())?;
    Ok(draft.into_temp_path())
}

/// Windows cannot replace a file that is open, as a virus scanner or an indexer has it for a moment.
fn rename(mut draft: TempPath, path: &Path) -> io::Result<()> {
    let mut tries_left = if cfg!(windows) { 40 } else { 0 };
    loop {
        match draft.persist(path) {
            Ok(()) => return Ok(()),
            Err(failure) if tries_left == 0 => return Err(failure.error),
            Err(failure) => draft = failure.path,
        }
        tries_left -= 1;
        std::thread::sleep(Duration::from_millis(50));
    }
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;

    #[test]
    fn a_draft_that_a_crash_left_is_removed_and_one_in_use_is_not() {
        let folder = tempfile::tempdir().unwrap();
        let [old, fresh] =
            ["old", "fresh"].map(|name| folder.path().join([DRAFT_PREFIX, name].concat()));
        File::create(&old).unwrap().set_modified(SystemTime::now() - 2 * ABANDONED_AFTER).unwrap();
        File::create(&fresh).unwrap();
        draft_with_a_name(folder.path(), &Contents { bytes: b"new", permissions: None }).unwrap();
        assert_eq!((old.exists(), fresh.exists()), (false, true));
    }
}
