//! Shared ownership of assets, across threads.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::{Arc, Weak};

/// A counted reference to an asset. Two handles are equal if they share one.
///
/// A renderer uploads the asset when it first meets it, and frees its copy after the last handle
/// has gone.
#[doc(alias = "Ref")]
pub struct Handle<T>(pub(super) Arc<T>);

const _: () = assert!(size_of::<Option<Handle<u8>>>() == size_of::<usize>());

impl<T> Handle<T> {
    /// Shares an asset.
    pub fn new(asset: T) -> Self {
        Self(Arc::new(asset))
    }

    /// No other asset has this number while a handle to this one exists, even a weak one.
    #[inline]
    pub(crate) fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    pub(crate) fn is_shared(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }

    pub(crate) fn downgrade(&self) -> WeakHandle<T> {
        WeakHandle(Arc::downgrade(&self.0))
    }
}

impl<T: Clone> Handle<T> {
    /// The asset, to be changed. Other handles keep it as it was, and to a cache it is a new one.
    pub(crate) fn make_mut(&mut self) -> &mut T {
        Arc::make_mut(&mut self.0)
    }
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> Deref for Handle<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Eq for Handle<T> {}

impl<T> Hash for Handle<T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.address().hash(hasher);
    }
}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Handle({:#x})", self.address())
    }
}

/// Watches an asset without keeping it.
pub(crate) struct WeakHandle<T>(Weak<T>);

impl<T> WeakHandle<T> {
    pub fn upgrade(&self) -> Option<Handle<T>> {
        self.0.upgrade().map(Handle)
    }

    pub fn is_alive(&self) -> bool {
        self.0.strong_count() > 0
    }
}
