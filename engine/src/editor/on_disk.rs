//! Detects that another program has changed or deleted the open scene's file.

use std::path::Path;
use std::time::SystemTime;

/// A file's modification time and length, or `None` if it does not exist.
type Stamp = Option<(SystemTime, u64)>;

#[derive(Default)]
pub struct OnDisk {
    /// The stamp of the version that we read or wrote, and so may replace without asking.
    ours: Stamp,
    last_seen: Stamp,
}

impl OnDisk {
    /// Records that the file on disk is the version that the editor holds.
    pub fn ours(path: Option<&Path>) -> Self {
        Self { ours: stamp(path), last_seen: stamp(path) }
    }

    /// Records that the file on disk differs from the version that the editor holds.
    pub fn theirs(path: Option<&Path>) -> Self {
        Self { ours: None, last_seen: stamp(path) }
    }

    pub fn has_changed(&self, path: Option<&Path>) -> bool {
        stamp(path) != self.last_seen
    }

    /// Records the file's current stamp. Returns whether the file exists.
    pub fn check(&mut self, path: Option<&Path>) -> bool {
        self.last_seen = stamp(path);
        self.last_seen.is_some()
    }

    /// Whether the version that we read or wrote had been replaced or deleted at the last check.
    pub fn has_lost_ours(&self) -> bool {
        self.last_seen != self.ours
    }

    /// Whether saving would replace work that we have never read.
    pub fn is_theirs(&self, path: Option<&Path>) -> bool {
        stamp(path).is_some_and(|now| Some(now) != self.ours)
    }
}

#[cfg(not(target_family = "wasm"))]
pub fn modified(path: &Path) -> Option<SystemTime> {
    stamp(Some(path)).map(|(time, _)| time)
}

fn stamp(path: Option<&Path>) -> Stamp {
    let metadata = path?.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
