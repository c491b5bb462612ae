//! The asset store: each file is loaded once, and again when it is saved.
//!
//! Whenever a path comes to refer to another asset, the store's revision goes up. Caches of things
//! made from assets remember that number, so the store need not know of them.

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
pub(super) use watcher::notify_watches;

use super::{Image, Progress, Result};

/// An asset is dropped once this many scenes in a row have not used it.
const MAX_IDLE_SCENES: u8 = 4;

/// A cache of loaded assets, by path. A clone shares the assets, but replacing one in the clone
/// does not affect the original.
#[derive(Clone, Default)]
#[doc(alias = "AssetManager")]
pub(crate) struct AssetStore {
    entries: Entries,
    /// The [`key`] of each path that has been asked for, since working one out allocates.
    keys: FxHashMap<OsString, OsString>,
    pub revision: u64,
    /// Whether files are read on other threads. Until a file has been read, [`get`](Self::get)
    /// gives `None` for it.
    pub in_background: bool,
    pub progress: Progress,
    pub warnings: Vec<String>,
}

/// The entries by the type of asset and the glTF scene, since one file may be loaded in several
/// ways. Within those, they are by the path's bytes, which are much quicker to hash than its
/// components.
type Entries = FxHashMap<(TypeId, Option<usize>), FxHashMap<OsString, Entry>>;
type Reader = Arc<dyn Fn(&Progress) -> Result<Arc<dyn Asset>> + Send + Sync + RefUnwindSafe>;
/// The outcome of reading a file, and a watch on all the files that this read.
type LoadResult = (std::result::Result<Arc<dyn Asset>, String>, Watch);

#[derive(Clone)]
struct Entry {
    read: Reader,
    /// The most recent version of the asset that loaded without error.
    asset: Option<Arc<dyn Asset>>,
    /// The watch on the asset's files, or `None` if a program supplied the asset itself.
    watch: Option<Watch>,
    /// Set while the file is being read. The reader puts its result in the cell.
    loading: Option<Arc<OnceLock<LoadResult>>>,
    /// While the asset is missing, the number of frames since it was last asked for.
    frames_unrequested: u8,
    /// How many scenes ago the asset was last used. It is 0 once the current scene has used it.
    idle_scenes: u8,
}

impl AssetStore {
    /// Returns a file's asset, and loads it if need be. A file that cannot be loaded gives `None`,
    /// and one warning.
    pub fn get<A: Asset>(&mut self, path: &Path, scene: Option<usize>) -> Option<Handle<A>> {
        if !self.keys.contains_key(path.as_os_str()) {
            self.keys.insert(path.into(), key(path));
        }
        let all = self.entries.get_mut(&(TypeId::of::<A>(), scene));
        let entry = all.and_then(|all| all.get_mut(&self.keys[path.as_os_str()]));
        let can_wait = |entry: &Entry| self.in_background || entry.loading.is_none();
        // A missing file that is named again after a pause is looked for at once.
        let asset = match entry.filter(|entry| entry.idle_scenes == 0 && can_wait(entry)) {
            Some(entry) if entry.frames_unrequested <= 1 => {
                entry.frames_unrequested = 0;
                entry.asset.clone()?
            }
            _ => self.load::<A>(path, scene)?,
        };
        (asset as Arc<dyn Any + Send + Sync>).downcast().ok().map(Handle)
    }

    fn load<A: Asset>(&mut self, path: &Path, scene: Option<usize>) -> Option<Arc<dyn Asset>> {
        let entry = Entry::find_or_add::<A>(&mut self.entries, path, scene);
        if entry.loading.is_some() || entry.watch.as_ref().is_none_or(Watch::is_stale) {
            entry.asset = None;
            entry.start_reading(path, self.in_background, &self.progress);
        }
        self.warnings.extend(entry.asset.iter().flat_map(|asset| asset.sources().1).cloned());
        let has_loaded = !self.in_background && entry.receive(&mut self.warnings).is_some();
        self.revision += u64::from(has_loaded && entry.idle_scenes == 0);
        (entry.idle_scenes, entry.frames_unrequested) = (0, 0);
        entry.asset.clone()
    }

    /// Makes a path refer to this asset instead of to its file.
    pub fn set<A: Asset>(&mut self, path: &Path, scene: Option<usize>, asset: &Handle<A>) {
        let entry = Entry::find_or_add::<A>(&mut self.entries, path, scene);
        self.revision += u64::from(std::mem::take(&mut entry.idle_scenes) == 0);
        let (files, warnings) = asset.sources();
        self.warnings.extend_from_slice(warnings);
        entry.watch = (!files.is_empty()).then(|| Watch::default().with(files));
        entry.asset = Some(asset.0.clone() as Arc<dyn Asset>);
        (entry.loading, entry.frames_unrequested) = (None, 0);
    }

    /// Whether the current scene already has an asset for a path.
    pub fn has<A: Asset>(&self, path: &Path) -> bool {
        self.in_use::<A>(path, None).is_some_and(|entry| entry.asset.is_some())
    }

    /// Whether a file is being read in the background.
    pub fn is_loading<A: Asset>(&self, path: &Path, scene: Option<usize>) -> bool {
        self.in_use::<A>(path, scene).is_some_and(|entry| entry.loading.is_some())
    }

    /// The entry for a path, if the current scene has used it.
    fn in_use<A: Asset>(&self, path: &Path, scene: Option<usize>) -> Option<&Entry> {
        let all = self.entries.get(&(TypeId::of::<A>(), scene))?;
        let known = self.keys.get(path.as_os_str());
        known
            .map_or_else(|| all.get(&key(path)), |key| all.get(key))
            .filter(|entry| entry.idle_scenes == 0)
    }

    /// Starts to reload the files that have been saved, and collects finished loads. Returns
    /// whether any load is still running.
    pub fn refresh(&mut self) -> bool {
        let mut is_busy = false;
        for (path, entry) in
            self.entries.values_mut().flatten().filter(|(_, entry)| entry.idle_scenes == 0)
        {
            if entry.loading.is_none() && entry.watch.as_mut().is_some_and(Watch::take_saved) {
                entry.start_reading(path.as_ref(), self.in_background, &self.progress);
            }
            self.revision += u64::from(entry.receive(&mut self.warnings).is_some());
            let is_missing = entry.asset.is_none() && entry.loading.is_none();
            entry.frames_unrequested =
                if is_missing { entry.frames_unrequested.saturating_add(1) } else { 0 };
            is_busy |= entry.loading.is_some();
        }
        is_busy
    }

    /// Makes a store for the next scene, which need not read again the files that are unchanged.
    pub fn for_next_scene(&self) -> Self {
        let mut entries = self.entries.clone();
        for all in entries.values_mut() {
            all.retain(|_, entry| {
                entry.idle_scenes += 1;
                let image = entry.asset.as_deref().map(|asset| (asset as &dyn Any).downcast_ref());
                let is_unedited = image.is_some_and(|image| image.map_or(0, Image::revision) == 0);
                is_unedited && entry.loading.is_none() && entry.idle_scenes <= MAX_IDLE_SCENES
            });
        }
        Self { entries, ..Self::default() }
    }

    /// Adds the assets that another store is using and this one is not.
    pub fn adopt(&mut self, other: &Self) {
        for (kind, theirs) in &other.entries {
            let ours = self.entries.entry(*kind).or_default();
            for (path, entry) in theirs.iter().filter(|(_, entry)| entry.idle_scenes == 0) {
                if ours.get(path).is_none_or(|existing| existing.idle_scenes > 0) {
                    ours.insert(path.clone(), entry.clone());
                }
            }
        }
    }
}

/// Normalises a path, so that `a/b`, `a//b`, `a/./b` and, on Windows, `a\b` are one key.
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
        let new = Self {
            read,
            asset: None,
            watch: None,
            loading: None,
            frames_unrequested: 0,
            idle_scenes: 1,
        };
        all.entry((TypeId::of::<A>(), scene)).or_default().entry(key(path)).or_insert(new)
    }

    fn start_reading(&mut self, path: &Path, in_background: bool, progress: &Progress) {
        // The watch starts before the read, so that a save during the read is not missed.
        let watch = Watch::default().with(&[path.into()]);
        let (read, progress) = (self.read.clone(), progress.clone());
        let result = self.loading.insert(Arc::default()).clone();
        let work = move || {
            let asset = read(&progress).map_err(|error| error.to_string());
            let watch = watch.with(asset.as_ref().map_or(&[], |asset| asset.sources().0));
            result.get_or_init(|| (asset, watch));
        };
        // A browser has no threads.
        if !in_background || std::thread::Builder::new().spawn(work.clone()).is_err() {
            work();
        }
    }

    /// Takes the result of a read, or returns `None` if none has finished. After a failure, such as
    /// from a half-written file, the old asset stays.
    fn receive(&mut self, warnings: &mut Vec<String>) -> Option<()> {
        let (asset, watch) = self.loading.as_ref()?.get()?.clone();
        match asset {
            Ok(asset) => warnings.extend_from_slice(self.asset.insert(asset).sources().1),
            Err(error) => warnings.push(error),
        }
        (self.watch, self.loading) = (Some(watch), None);
        Some(())
    }
}
