//! The one file watcher, for assets, shaders and scripts alike.
//!
//! Many editors save by replacing a file with a new one, so `notify` watches folders rather than
//! files. An event only says where to look: a file has been saved if its [`Stamp`] has changed.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use crate::asset::files::{self, Stamp};

/// How long to wait after a file is written before reloading it, since it may not be complete yet.
const DEBOUNCE: Duration = Duration::from_millis(30);

// These are global, since the whole process shares one file system.
static LISTENERS: Mutex<Vec<(PathBuf, Weak<AtomicU32>)>> = Mutex::new(Vec::new());
static FOLDERS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Watches some files for changes, for as long as it lives. It remembers each file's last
/// [`Stamp`].
#[derive(Clone, Default)]
pub(crate) struct Watch {
    files: Vec<(PathBuf, Option<Stamp>)>,
    events: Arc<AtomicU32>,
    events_seen: u32,
}

impl Watch {
    /// Adds files to the watch. They need not exist yet.
    pub fn with(mut self, paths: &[PathBuf]) -> Self {
        for path in paths {
            let file = files::identity(path);
            let target = files::follow_links(&file).unwrap_or(file.clone());
            let folder = files::real(files::folder_of(&target));
            let names = [file, folder.join(target.file_name().unwrap_or_default())];
            #[cfg(not(target_family = "wasm"))]
            if files::on_disk(path).is_some() {
                watch_folder(folder.ancestors().find(|above| above.is_dir()).unwrap_or(&folder));
            }
            let mut listeners = lock(&LISTENERS);
            if listeners.len() == listeners.capacity() {
                listeners.retain(|(_, events)| events.strong_count() > 0);
            }
            listeners.extend(names.map(|name| (name, Arc::downgrade(&self.events))));
            self.files.push((path.clone(), files::stamp(path)));
        }
        self
    }

    /// Whether any watched file has been saved. This always asks the disk.
    pub fn is_stale(&self) -> bool {
        self.files.iter().any(|(path, stamp)| files::stamp(path) != *stamp)
    }

    /// Whether any watched file has been saved since the last call. This asks the disk only after
    /// an event.
    pub fn take_saved(&mut self) -> bool {
        let was_just_written = |(path, _): &(PathBuf, _)| {
            matches!(files::stamp(path), Some(Stamp::Disk { written, .. })
                if written.elapsed().is_ok_and(|age| age < DEBOUNCE))
        };
        if self.events.load(Relaxed) == self.events_seen || self.files.iter().any(was_just_written)
        {
            return false;
        }
        // The event may mean that a folder was created or deleted, so watch the paths afresh.
        let paths: Vec<_> = self.files.iter().map(|(path, _)| path.clone()).collect();
        std::mem::replace(self, Self::default().with(&paths)).files != self.files
    }
}

/// Tells the watches on a file, or on anything in a folder, to check their files.
pub(in crate::asset) fn notify_watches(path: &Path) {
    lock(&FOLDERS).retain(|folder| !folder.starts_with(path));
    for (_, events) in lock(&LISTENERS).iter().filter(|(file, _)| file.starts_with(path)) {
        if let Some(events) = events.upgrade() {
            events.fetch_add(1, Relaxed);
        }
    }
}

#[cfg(not(target_family = "wasm"))]
fn watch_folder(folder: &Path) {
    use notify::{Config, Event, EventKindMask, RecursiveMode, Watcher};
    // macOS and Windows are polled. With macOS's own events a process may watch only 21 folders,
    // and Windows's hold each folder open, so that nobody can rename a folder above it.
    #[cfg(any(target_vendor = "apple", windows))]
    type Backend = notify::PollWatcher;
    #[cfg(not(any(target_vendor = "apple", windows)))]
    type Backend = notify::RecommendedWatcher;

    static BACKEND: std::sync::LazyLock<notify::Result<Mutex<Backend>>> =
        std::sync::LazyLock::new(|| {
            let config = Config::default().with_poll_interval(Duration::from_millis(250));
            let on_event = |event: notify::Result<Event>| {
                for path in event.iter().flat_map(|event| &event.paths) {
                    notify_watches(path);
                }
            };
            Backend::new(on_event, config.with_event_kinds(EventKindMask::CORE)).map(Mutex::new)
        });
    if !lock(&FOLDERS).insert(folder.into()) {
        return;
    }
    let watched = BACKEND.as_ref().map_err(ToString::to_string).and_then(|backend| {
        lock(backend).watch(folder, RecursiveMode::NonRecursive).map_err(|cause| cause.to_string())
    });
    if let Err(cause) = watched {
        log::warn!("files in {} will not reload when they are saved: {cause}", folder.display());
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
