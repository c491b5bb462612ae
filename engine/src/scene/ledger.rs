//! Which assets a scene has asked for, so that an editor can watch their files, and load new ones
//! in the background.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum AssetKind {
    Image,
    Font,
    Sky,
    /// With which of its file's scenes.
    Model(Option<usize>),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct AssetName {
    pub kind: AssetKind,
    pub path: PathBuf,
}

#[derive(Clone, Default)]
pub(super) struct Ledger {
    pub all: FxHashSet<AssetName>,
    /// Whether someone else does the loading, and those that they have yet to bring.
    pub defers: bool,
    pub awaited: Vec<AssetName>,
}

impl Ledger {
    pub fn note(&mut self, name: AssetName) {
        self.all.insert(name);
    }

    pub fn should_load_now(&mut self, name: AssetName) -> bool {
        if self.defers && !self.awaited.contains(&name) {
            self.awaited.push(name.clone());
        }
        self.note(name);
        !self.defers
    }

    pub fn is_on_its_way(&self, path: &Path) -> bool {
        self.awaited.iter().any(|name| name.path == path)
    }
}
