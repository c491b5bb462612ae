//! A cache with one value for each asset, kept for as long as the asset lives.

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

    pub fn get_or_insert(&mut self, asset: &Handle<A>, make: impl FnOnce(&A) -> T) -> &mut T {
        &mut self.0.entry(asset.address()).or_insert_with(|| (asset.downgrade(), make(asset))).1
    }

    pub fn insert(&mut self, asset: &Handle<A>, kept: T) {
        self.0.insert(asset.address(), (asset.downgrade(), kept));
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.0.values().map(|(_, kept)| kept)
    }

    /// Drops the values for which `keep` is false. It is given each asset, or `None` for one that
    /// has gone.
    pub fn retain(&mut self, mut keep: impl FnMut(Option<Handle<A>>, &mut T) -> bool) {
        self.0.retain(|_, (asset, kept)| keep(asset.upgrade(), kept));
    }

    /// Drops what was kept for assets that have gone. This is on the GL thread, whichever thread
    /// let go of the last handle.
    pub fn sweep(&mut self) {
        self.0.retain(|_, (asset, _)| asset.is_alive());
    }
}

/// The value under `key` in a short list, which `make` gives it if it is not there yet.
pub(in crate::renderer) fn find_or_push<K: PartialEq, T>(
    list: &mut Vec<(K, T)>,
    key: K,
    make: impl FnOnce() -> Result<T>,
) -> Result<&mut T> {
    let (_, value) = match list.iter().position(|(known, _)| *known == key) {
        Some(place) => &mut list[place],
        None => list.push_mut((key, make()?)),
    };
    Ok(value)
}
