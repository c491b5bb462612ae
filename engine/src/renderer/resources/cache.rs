//! Something kept for each asset, for as long as the asset lives.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::asset::{Handle, WeakHandle};
use crate::renderer::Result;

pub(in crate::renderer) struct Cache<A, T>(FxHashMap<usize, (WeakHandle<A>, T)>);

impl<A, T> Default for Cache<A, T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<A, T> Cache<A, T> {
    #[inline]
    pub fn get(&self, asset: &Handle<A>) -> Option<&T> {
        self.0.get(&asset.address()).map(|(_, kept)| kept)
    }

    pub fn get_or_make(
        &mut self,
        asset: &Handle<A>,
        make: impl FnOnce() -> Result<T>,
    ) -> Result<&mut T> {
        let (_, kept) = match self.0.entry(asset.address()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert((asset.downgrade(), make()?)),
        };
        Ok(kept)
    }

    /// Drops what was kept for assets that have gone. This is on the GL thread, whichever thread
    /// let go of the last handle.
    pub fn sweep(&mut self) {
        self.sweep_with(|_| ());
    }

    /// The same, showing each to `last_look` first.
    pub fn sweep_with(&mut self, mut last_look: impl FnMut(T)) {
        self.0
            .extract_if(|_, (asset, _)| !asset.is_alive())
            .for_each(|(_, (_, kept))| last_look(kept));
    }
}
