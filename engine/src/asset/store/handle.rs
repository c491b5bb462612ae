//! Shared ownership of assets, across threads.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::{Arc, Weak};

/// A reference-counted pointer to an asset. Two handles are equal if they point to the same one.
///
/// A renderer uploads the asset to the GPU when it first draws it, and frees that copy after the
/// last handle has been dropped.
#[doc(alias = "Ref")]
pub struct Handle<T>(pub(super) Arc<T>);

const _: () = assert!(size_of::<Option<Handle<u8>>>() == size_of::<usize>());

impl<T> Handle<T> {
    /// Puts an asset behind a new handle.
    pub fn new(asset: T) -> Self {
        Self(Arc::new(asset))
    }

    /// A number that identifies the asset. No other has it while any handle to this one exists,
    /// even a weak one.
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
    /// Borrows the asset mutably, with copy on write. Other handles keep the old asset, and caches
    /// see a new one.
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

/// A reference to an asset that does not keep it alive.
pub(crate) struct WeakHandle<T>(Weak<T>);

impl<T> WeakHandle<T> {
    pub fn upgrade(&self) -> Option<Handle<T>> {
        self.0.upgrade().map(Handle)
    }

    pub fn is_alive(&self) -> bool {
        self.0.strong_count() > 0
    }
}
