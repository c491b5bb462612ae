//! Noticing that another program has changed or deleted the open scene's file.

use std::path::Path;
use std::time::SystemTime;

/// When a file was last written, and its length. `None` is no file.
type Stamp = Option<(SystemTime, u64)>;

#[derive(Default)]
pub struct OnDisk {
    /// Of the file that we read or wrote, and so may replace without asking.
    ours: Stamp,
    last_seen: Stamp,
}

impl OnDisk {
    /// The file as it is now is the one that we hold.
    pub fn ours(path: Option<&Path>) -> Self {
        Self { ours: stamp(path), last_seen: stamp(path) }
    }

    /// The file as it is now is not the one that we hold.
    pub fn theirs(path: Option<&Path>) -> Self {
        Self { ours: None, last_seen: stamp(path) }
    }

    pub fn has_news(&self, path: Option<&Path>) -> bool {
        stamp(path) != self.last_seen
    }

    /// Returns whether there is a file.
    pub fn look(&mut self, path: Option<&Path>) -> bool {
        self.last_seen = stamp(path);
        self.last_seen.is_some()
    }

    /// Whether what we read or wrote has gone, as of the last look.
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
