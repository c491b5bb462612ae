//! The asset store: each file is loaded once, and again when it is saved.
//!
//! Whenever a name comes to mean another asset, the store's revision goes up. What is made from
//! assets notes that number, so the store need not know of it.

mod handle;
mod kinds;
mod watcher;

use std::any::{Any, TypeId};
use std::ffi::OsString;
use std::panic::RefUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub use handle::Handle;
pub(crate) use handle::WeakHandle;
pub(crate) use kinds::Asset;
pub use kinds::FileKind;
use rustc_hash::FxHashMap;
pub(crate) use watcher::Watch;
pub(super) use watcher::tell_watches;

use super::{Image, Progress, Result};

/// An asset is dropped once so many scenes in a row have had no use for it.
const MAX_IDLE_SCENES: u8 = 4;

/// A clone shares the assets, but goes its own way when one is replaced.
#[derive(Clone, Default)]
#[doc(alias = "AssetManager")]
pub(crate) struct AssetStore {
    entries: Entries,
    /// The [`key`] of each path that has been asked for, since working one out allocates.
    keys: FxHashMap<OsString, OsString>,
    pub revision: u64,
    /// Whether files are read on other threads. Until one has arrived, there is no such asset.
    pub in_background: bool,
    pub progress: Progress,
    pub warnings: Vec<String>,
}

/// By the type of asset and the glTF scene, since one file may be loaded in several ways. Then by the
/// path's bytes, which are much quicker to hash than its parts.
type Entries = FxHashMap<(TypeId, Option<usize>), FxHashMap<OsString, Entry>>;
type Reader = Arc<dyn Fn(&Progress) -> Result<Arc<dyn Asset>> + Send + Sync + RefUnwindSafe>;
type Arrival = (std::result::Result<Arc<dyn Asset>, String>, Watch);

#[derive(Clone)]
struct Entry {
    read: Reader,
    /// The last that was good.
    asset: Option<Arc<dyn Asset>>,
    /// `None` if a program gave the asset in place of the file.
    watch: Option<Watch>,
    arriving: Option<Arc<OnceLock<Arrival>>>,
    /// While it has no asset: the frames since it was last asked for.
    unasked: u8,
    /// 0 once this scene has used it.
    idle: u8,
}

impl AssetStore {
    /// A file's asset. If that cannot be loaded, there is one warning.
    pub fn get<A: Asset>(&mut self, path: &Path, scene: Option<usize>) -> Option<Handle<A>> {
        if !self.keys.contains_key(path.as_os_str()) {
            self.keys.insert(path.into(), key(path));
        }
        let all = self.entries.get_mut(&(TypeId::of::<A>(), scene));
        let entry = all.and_then(|all| all.get_mut(&self.keys[path.as_os_str()]));
        let can_wait = |entry: &Entry| self.in_background || entry.arriving.is_none();
        // A missing file that is named again after a pause is looked for at once.
        let asset = match entry.filter(|entry| entry.idle == 0 && can_wait(entry)) {
            Some(entry) if entry.unasked <= 1 => {
                entry.unasked = 0;
                entry.asset.clone()?
            }
            _ => self.load::<A>(path, scene)?,
        };
        (asset as Arc<dyn Any + Send + Sync>).downcast().ok().map(Handle)
    }

    fn load<A: Asset>(&mut self, path: &Path, scene: Option<usize>) -> Option<Arc<dyn Asset>> {
        let entry = Entry::find_or_add::<A>(&mut self.entries, path, scene);
        if entry.arriving.is_some() || entry.watch.as_ref().is_none_or(Watch::is_stale) {
            entry.asset = None;
            entry.start_reading(path, self.in_background, &self.progress);
        }
        self.warnings.extend(entry.asset.iter().flat_map(|asset| asset.sources().1).cloned());
        let has_arrived = !self.in_background && entry.receive(&mut self.warnings).is_some();
        self.revision += u64::from(has_arrived && entry.idle == 0);
        (entry.idle, entry.unasked) = (0, 0);
        entry.asset.clone()
    }

    /// Makes a path mean this asset.
    pub fn set<A: Asset>(&mut self, path: &Path, scene: Option<usize>, asset: &Handle<A>) {
        let entry = Entry::find_or_add::<A>(&mut self.entries, path, scene);
        self.revision += u64::from(std::mem::take(&mut entry.idle) == 0);
        let (files, warnings) = asset.sources();
        self.warnings.extend_from_slice(warnings);
        entry.watch = (!files.is_empty()).then(|| Watch::default().with(files));
        entry.asset = Some(asset.0.clone() as Arc<dyn Asset>);
        (entry.arriving, entry.unasked) = (None, 0);
    }

    /// Whether a path means an asset already.
    pub fn has<A: Asset>(&self, path: &Path) -> bool {
        self.in_use::<A>(path, None).is_some_and(|entry| entry.asset.is_some())
    }

    /// Whether a file is being read in the background.
    pub fn is_arriving<A: Asset>(&self, path: &Path, scene: Option<usize>) -> bool {
        self.in_use::<A>(path, scene).is_some_and(|entry| entry.arriving.is_some())
    }

    fn in_use<A: Asset>(&self, path: &Path, scene: Option<usize>) -> Option<&Entry> {
        let all = self.entries.get(&(TypeId::of::<A>(), scene))?;
        let known = self.keys.get(path.as_os_str());
        known.map_or_else(|| all.get(&key(path)), |key| all.get(key)).filter(|own| own.idle == 0)
    }

    /// Reloads what has been saved, and takes in what has arrived. Returns whether more is to come.
    pub fn refresh(&mut self) -> bool {
        let mut is_busy = false;
        for (path, entry) in self.entries.values_mut().flatten().filter(|(_, own)| own.idle == 0) {
            if entry.arriving.is_none() && entry.watch.as_mut().is_some_and(Watch::take_saved) {
                entry.start_reading(path.as_ref(), self.in_background, &self.progress);
            }
            self.revision += u64::from(entry.receive(&mut self.warnings).is_some());
            let is_missing = entry.asset.is_none() && entry.arriving.is_none();
            entry.unasked = if is_missing { entry.unasked.saturating_add(1) } else { 0 };
            is_busy |= entry.arriving.is_some();
        }
        is_busy
    }

    /// A store for another scene, which need not read again the files that are unchanged.
    pub fn for_next_scene(&self) -> Self {
        let mut entries = self.entries.clone();
        for all in entries.values_mut() {
            all.retain(|_, entry| {
                entry.idle += 1;
                let image = entry.asset.as_deref().map(|asset| (asset as &dyn Any).downcast_ref());
                let is_as_read = image.is_some_and(|image| image.map_or(0, Image::revision) == 0);
                is_as_read && entry.arriving.is_none() && entry.idle <= MAX_IDLE_SCENES
            });
        }
        Self { entries, ..Self::default() }
    }

    /// Takes the assets that another store has in use, and that this one has not.
    pub fn adopt(&mut self, other: &Self) {
        for (kind, theirs) in &other.entries {
            let own = self.entries.entry(*kind).or_default();
            for (path, entry) in theirs.iter().filter(|(_, entry)| entry.idle == 0) {
                if own.get(path).is_none_or(|own| own.idle > 0) {
                    own.insert(path.clone(), entry.clone());
                }
            }
        }
    }
}

/// One spelling for `a/b`, `a//b`, `a/./b` and, on Windows, `a\b`.
fn key(path: &Path) -> OsString {
    path.components().collect::<PathBuf>().into()
}

impl Entry {
    fn find_or_add<'a, A: Asset>(
        all: &'a mut Entries,
        path: &Path,
        scene: Option<usize>,
    ) -> &'a mut Self {
        let file = path.to_owned();
        let read: Reader = Arc::new(move |progress| Ok(Arc::new(A::read(&file, scene, progress)?)));
        let new = Self { read, asset: None, watch: None, arriving: None, unasked: 0, idle: 1 };
        all.entry((TypeId::of::<A>(), scene)).or_default().entry(key(path)).or_insert(new)
    }

    fn start_reading(&mut self, path: &Path, in_background: bool, progress: &Progress) {
        // From before it is read, so that a save meanwhile is not missed.
        let watch = Watch::default().with(&[path.into()]);
        let (read, progress) = (self.read.clone(), progress.clone());
        let arrival = self.arriving.insert(Arc::default()).clone();
        let work = move || {
            let asset = read(&progress).map_err(|error| error.to_string());
            let watch = watch.with(asset.as_ref().map_or(&[], |asset| asset.sources().0));
            arrival.get_or_init(|| (asset, watch));
        };
        // A browser has no threads.
        if !in_background || std::thread::Builder::new().spawn(work.clone()).is_err() {
            work();
        }
    }

    /// After a failure, such as from a file that is half written, it keeps what it had.
    fn receive(&mut self, warnings: &mut Vec<String>) -> Option<()> {
        let (asset, watch) = self.arriving.as_ref()?.get()?.clone();
        match asset {
            Ok(asset) => warnings.extend_from_slice(self.asset.insert(asset).sources().1),
            Err(error) => warnings.push(error),
        }
        (self.watch, self.arriving) = (Some(watch), None);
        Some(())
    }
}
