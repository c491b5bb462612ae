//! The one file watcher, for assets, shaders and scripts alike.
//!
//! Many editors save by putting a new file in the old one's place, so `notify` is asked about
//! folders. An event only says where to look: a file has been saved if its [`Stamp`] is new.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use crate::asset::files::{self, Stamp};

/// A file that was written more lately than this may not be whole yet.
const SETTLES_IN: Duration = Duration::from_millis(30);

// There is one for the process, as there is one disk.
static LISTENERS: Mutex<Vec<(PathBuf, Weak<AtomicU32>)>> = Mutex::new(Vec::new());
static FOLDERS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Some files as they were when last looked at. They are watched for as long as this lives.
#[derive(Clone, Default)]
pub(crate) struct Watch {
    files: Vec<(PathBuf, Option<Stamp>)>,
    events: Arc<AtomicU32>,
    events_seen: u32,
}

impl Watch {
    /// This watch, of more files. They need not exist yet.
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

    /// Whether any of its files has been saved. This asks the disk.
    pub fn is_stale(&self) -> bool {
        self.files.iter().any(|(path, stamp)| files::stamp(path) != *stamp)
    }

    /// Whether any of its files has been saved since this was last asked. With no event, it is free.
    pub fn take_saved(&mut self) -> bool {
        let is_settling = |(path, _): &(PathBuf, _)| {
            matches!(files::stamp(path), Some(Stamp::Disk { written, .. })
                if written.elapsed().is_ok_and(|age| age < SETTLES_IN))
        };
        if self.events.load(Relaxed) == self.events_seen || self.files.iter().any(is_settling) {
            return false;
        }
        // The event may have been a folder's coming or going, so watch anew.
        let paths: Vec<_> = self.files.iter().map(|(path, _)| path.clone()).collect();
        std::mem::replace(self, Self::default().with(&paths)).files != self.files
    }
}

/// Has the watches of a file, or of all that is in a folder, look again.
pub(in crate::asset) fn tell_watches(path: &Path) {
    lock(&FOLDERS).retain(|folder| !folder.starts_with(path));
    for (_, events) in lock(&LISTENERS).iter().filter(|(file, _)| file.starts_with(path)) {
        events.upgrade().inspect(|events| _ = events.fetch_add(1, Relaxed));
    }
}

#[cfg(not(target_family = "wasm"))]
fn watch_folder(folder: &Path) {
    use notify::{Config, Event, EventKindMask, RecursiveMode, Watcher};
    // With macOS's own events, a process may watch only 21 folders. Windows's hold each folder open,
    // so that nobody can rename one above it.
    #[cfg(any(target_vendor = "apple", windows))]
    type Backend = notify::PollWatcher;
    #[cfg(not(any(target_vendor = "apple", windows)))]
    type Backend = notify::RecommendedWatcher;

    static BACKEND: std::sync::LazyLock<notify::Result<Mutex<Backend>>> =
        std::sync::LazyLock::new(|| {
            let config = Config::default().with_poll_interval(Duration::from_millis(250));
            let on_event = |event: notify::Result<Event>| {
                event.iter().flat_map(|event| &event.paths).for_each(|path| tell_watches(path));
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
