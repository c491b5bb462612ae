//! Noticing that files have been saved, without a frame ever waiting for the disk.
//!
//! A thread compares their dates. That costs microseconds, and works with every editor's way of
//! saving and on every file system.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Weak};
use std::time::{Duration, SystemTime};

use super::files;

const LOOK_EVERY: Duration = Duration::from_millis(100);

/// Its thread starts with the first file that is on the disk, and ends when this is dropped.
#[derive(Default)]
pub(crate) struct Watcher(Option<Sender<Watched>>);

/// Some files that are being watched, for as long as this lives.
pub(crate) struct Watch(Arc<AtomicBool>);

struct Watched {
    dates: Vec<(PathBuf, Option<SystemTime>)>,
    saved: Weak<AtomicBool>,
}

impl Watcher {
    pub fn watch(&mut self, paths: &[PathBuf]) -> Watch {
        let watch = Watch(Arc::default());
        let on_disk = paths.iter().filter_map(|path| files::on_disk(path));
        let dates: Vec<_> =
            on_disk.map(|path| (path.to_path_buf(), files::modified(&path))).collect();
        if !dates.is_empty() {
            // With no thread to take it, the files are merely never reloaded.
            let watched = Watched { dates, saved: Arc::downgrade(&watch.0) };
            self.0.get_or_insert_with(start_thread).send(watched).ok();
        }
        watch
    }
}

impl Watch {
    /// Whether any of its files has been saved since this was last asked.
    pub fn take_saved(&self) -> bool {
        self.0.swap(false, Ordering::Relaxed)
    }
}

fn start_thread() -> Sender<Watched> {
    let (sender, receiver) = mpsc::channel();
    let thread = std::thread::Builder::new().name("file watcher".into());
    if let Err(cause) = thread.spawn(move || keep_looking(&receiver)) {
        log::warn!("files will not reload when they are saved: {cause}");
    }
    sender
}

fn keep_looking(new: &Receiver<Watched>) {
    let mut all = Vec::new();
    loop {
        match new.recv_timeout(LOOK_EVERY) {
            Ok(watched) => all.push(watched),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        all.retain_mut(Watched::look);
    }
}

impl Watched {
    /// Returns whether anyone still cares.
    fn look(&mut self) -> bool {
        let Some(saved) = self.saved.upgrade() else { return false };
        for (path, date) in &mut self.dates {
            if std::mem::replace(date, files::modified(path)) != *date {
                saved.store(true, Ordering::Relaxed);
            }
        }
        true
    }
}
