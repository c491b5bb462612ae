//! The asset store: each file is loaded once, and again when it is saved.
//!
//! Whenever a name comes to mean another asset, the store's revision goes up. What is made from
//! assets notes that number, so the store need not know of it.

mod handle;
mod kinds;
mod watcher;

use std::any::{Any, TypeId};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub use handle::Handle;
pub(crate) use handle::WeakHandle;
pub(crate) use kinds::Asset;
pub use kinds::FileKind;
use rustc_hash::FxHashMap;
pub(crate) use watcher::Watch;
pub(super) use watcher::tell_watches;

use super::{Progress, Result};

/// An asset is dropped once so many scenes in a row have had no use for it.
const MAX_IDLE_SCENES: u8 = 4;

/// A clone shares the assets, but goes its own way when one is replaced.
#[derive(Clone, Default)]
#[doc(alias = "AssetManager")]
pub(crate) struct AssetStore {
    /// A path's bytes are much quicker to hash than its parts. One file may be loaded in several ways.
    entries: FxHashMap<OsString, Vec<Entry>>,
    pub revision: u64,
    /// Whether files are read on other threads. Until one has arrived, there is no such asset.
    pub in_background: bool,
    pub progress: Progress,
    pub warnings: Vec<String>,
}

#[derive(Clone)]
struct Entry {
    kind: (TypeId, Option<usize>),
    read: fn(&Path, Option<usize>, &Progress) -> Result<Arc<dyn Asset>>,
    /// The last that was good.
    asset: Option<Arc<dyn Asset>>,
    /// `None` if a program gave the asset in place of the file.
    watch: Option<Watch>,
    arriving: Option<Arc<OnceLock<Arrival>>>,
    idle_scenes: u8,
}

type Arrival = (std::result::Result<Arc<dyn Asset>, String>, Watch);

impl AssetStore {
    /// A file's asset. If that cannot be loaded, there is one warning.
    pub fn get<A: Asset>(&mut self, path: &Path, scene: Option<usize>) -> Option<Handle<A>> {
        let kind = (TypeId::of::<A>(), scene);
        let is_ready = |entry: &&Entry| entry.kind == kind && entry.idle_scenes == 0;
        let ready = self.entries.get(path.as_os_str()).and_then(|all| all.iter().find(is_ready));
        let asset = match ready.and_then(|entry| entry.asset.clone()) {
            Some(asset) => asset,
            None => self.load::<A>(path, scene)?,
        };
        (asset as Arc<dyn Any + Send + Sync>).downcast().ok().map(Handle)
    }

    fn load<A: Asset>(&mut self, path: &Path, scene: Option<usize>) -> Option<Arc<dyn Asset>> {
        let entry = Entry::find_or_add::<A>(self.entries.entry(key(path)).or_default(), scene);
        if std::mem::take(&mut entry.idle_scenes) > 0 {
            if entry.watch.as_ref().is_none_or(Watch::is_stale) {
                entry.asset = None;
                entry.start_reading(path, self.in_background, &self.progress);
            }
            self.warnings.extend(entry.asset.iter().flat_map(|asset| asset.sources().1).cloned());
        } else if entry.arriving.is_some() && !self.in_background {
            // This is a clone of a store that was waiting, and cannot wait itself.
            entry.start_reading(path, false, &self.progress);
        }
        if !self.in_background {
            entry.receive(&mut self.warnings);
        }
        entry.asset.clone()
    }

    /// Makes a path mean this asset.
    pub fn set<A: Asset>(&mut self, path: &Path, scene: Option<usize>, asset: &Handle<A>) {
        let entry = Entry::find_or_add::<A>(self.entries.entry(key(path)).or_default(), scene);
        self.revision += u64::from(std::mem::take(&mut entry.idle_scenes) == 0);
        let (files, warnings) = asset.sources();
        self.warnings.extend_from_slice(warnings);
        entry.watch = (!files.is_empty()).then(|| Watch::default().with(files));
        (entry.asset, entry.arriving) = (Some(asset.0.clone() as Arc<dyn Asset>), None);
    }

    /// Whether a path means an asset of this type, without loading it.
    pub fn has<A: Asset>(&self, path: &Path) -> bool {
        let is_in_use = |entry: &Entry| entry.idle_scenes == 0 && entry.asset.is_some();
        let mut entries = self.entries.get(&key(path)).into_iter().flatten();
        entries.any(|entry| entry.kind.0 == TypeId::of::<A>() && is_in_use(entry))
    }

    /// Whether a file is being read in the background.
    pub fn is_arriving(&self, path: &Path) -> bool {
        self.entries.get(&key(path)).into_iter().flatten().any(|entry| entry.arriving.is_some())
    }

    /// Reloads what has been saved, and takes in what has arrived. Returns whether more is to come.
    pub fn refresh(&mut self) -> bool {
        let mut is_busy = false;
        for (path, entries) in &mut self.entries {
            for entry in entries.iter_mut().filter(|entry| entry.idle_scenes == 0) {
                if entry.arriving.is_none() && entry.watch.as_mut().is_some_and(Watch::take_saved) {
                    entry.start_reading(path.as_ref(), self.in_background, &self.progress);
                }
                self.revision += u64::from(entry.receive(&mut self.warnings));
                is_busy |= entry.arriving.is_some();
            }
        }
        is_busy
    }

    /// A store for another scene, which need not read again the files that are unchanged.
    pub fn for_next_scene(&self) -> Self {
        let mut entries = self.entries.clone();
        entries.retain(|_, entries| {
            entries.retain_mut(|entry| {
                entry.idle_scenes += 1;
                let is_as_read = entry.asset.as_ref().is_some_and(|asset| !asset.is_modified());
                is_as_read && entry.arriving.is_none() && entry.idle_scenes <= MAX_IDLE_SCENES
            });
            !entries.is_empty()
        });
        Self { entries, ..Self::default() }
    }

    /// Takes the assets that another store has in use, and that this one lacks.
    pub fn adopt(&mut self, other: &Self) {
        for (path, theirs) in &other.entries {
            for entry in theirs.iter().filter(|entry| entry.idle_scenes == 0) {
                let own = self.entries.entry(path.clone()).or_default();
                own.retain(|own| own.kind != entry.kind || own.idle_scenes == 0);
                if own.iter().all(|own| own.kind != entry.kind) {
                    own.push(entry.clone());
                }
            }
        }
    }
}

/// One spelling for `a/b`, `a//b` and `a/./b`.
fn key(path: &Path) -> OsString {
    path.components().collect::<PathBuf>().into()
}

impl Entry {
    /// One that is added counts as idle, since nothing has used it yet.
    fn find_or_add<A: Asset>(all: &mut Vec<Self>, scene: Option<usize>) -> &mut Self {
        let kind = (TypeId::of::<A>(), scene);
        let read = |path: &Path, scene, progress: &Progress| {
            Ok(Arc::new(A::read(path, scene, progress)?) as Arc<dyn Asset>)
        };
        match all.iter().position(|entry| entry.kind == kind) {
            Some(place) => &mut all[place],
            None => all.push_mut(Self {
                kind,
                read,
                asset: None,
                watch: None,
                arriving: None,
                idle_scenes: 1,
            }),
        }
    }

    fn start_reading(&mut self, path: &Path, in_background: bool, progress: &Progress) {
        let (read, scene, path, progress) =
            (self.read, self.kind.1, path.to_owned(), progress.clone());
        let arrival = self.arriving.insert(Arc::default()).clone();
        let work = move || {
            // From before it is read, so that a save meanwhile is not missed.
            let watch = Watch::default().with(std::slice::from_ref(&path));
            let asset = read(&path, scene, &progress).map_err(|error| error.to_string());
            let watch = watch.with(asset.as_ref().map_or(&[], |asset| asset.sources().0));
            arrival.get_or_init(|| (asset, watch));
        };
        // A browser has no threads.
        if !in_background || std::thread::Builder::new().spawn(work.clone()).is_err() {
            work();
        }
    }

    /// After a failure, such as from a file that is half written, it keeps what it had.
    fn receive(&mut self, warnings: &mut Vec<String>) -> bool {
        let Some((asset, watch)) = self.arriving.as_ref().and_then(|slot| slot.get().cloned())
        else {
            return false;
        };
        match asset {
            Ok(asset) => warnings.extend_from_slice(self.asset.insert(asset).sources().1),
            Err(error) => warnings.push(error),
        }
        (self.watch, self.arriving) = (Some(watch), None);
        true
    }
}
