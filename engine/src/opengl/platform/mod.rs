//! Where a context comes from: the operating system, a browser, or a program that made its own.

#[cfg(target_family = "wasm")]
mod browser;
mod host;
#[cfg(target_os = "ios")]
mod ios;
#[cfg(not(any(target_family = "wasm", target_os = "ios")))]
mod system;

use std::cell::Cell;
use std::rc::Rc;

#[cfg(target_family = "wasm")]
pub(crate) use browser::Window;
#[cfg(target_family = "wasm")]
pub(super) use browser::headless;
pub use host::HostContext;
#[cfg(target_os = "ios")]
pub(crate) use ios::Window;
#[cfg(target_os = "ios")]
pub(super) use ios::headless;
#[cfg(not(any(target_family = "wasm", target_os = "ios")))]
pub(crate) use system::Window;
#[cfg(not(any(target_family = "wasm", target_os = "ios")))]
pub(super) use system::headless;

use super::{GlError, Result};

thread_local! {
    /// Which context is current on this thread, since GL itself is slow to tell. It is the address
    /// of that context's `identity`, or 0.
    static CURRENT: Cell<usize> = const { Cell::new(0) };
}

/// A context from any of those sources, and whether it has been lost.
pub(super) struct Platform {
    pub host: Rc<dyn HostContext>,
    /// An allocation whose address tells this context from every other.
    identity: Box<u8>,
    /// Why the context was lost, once it has been.
    lost: Cell<Option<&'static str>>,
}

impl Platform {
    /// Makes the context current.
    fn new(host: Rc<dyn HostContext>) -> Result<Self> {
        let platform = Self { host, identity: Box::new(0), lost: Cell::new(None) };
        match platform.make_current() {
            true => Ok(platform),
            false => Err(no_driver("its context cannot be made current")),
        }
    }

    /// Makes the context current, and returns whether that worked. If not, the context is lost, and
    /// a GL call would go to some other context.
    #[inline]
    #[must_use]
    pub fn make_current(&self) -> bool {
        CURRENT.get() == self.address() || self.switch_to()
    }

    #[cold]
    fn switch_to(&self) -> bool {
        if self.lost.get().is_some() {
            return false;
        }
        let is_current = self.host.make_current();
        CURRENT.set(if is_current { self.address() } else { 0 });
        if !is_current {
            self.mark_lost("the system took it away");
        }
        is_current
    }

    /// Forgets which context is current, because other code may have changed it.
    pub fn forget_current() {
        CURRENT.set(0);
    }

    pub fn mark_lost(&self, cause: &'static str) {
        self.lost.set(self.lost.get().or(Some(cause)));
        if CURRENT.get() == self.address() {
            CURRENT.set(0);
        }
    }

    /// Fails if the context is known to be lost. This does not ask the driver.
    #[inline]
    pub fn check_not_lost(&self) -> Result<()> {
        match self.lost.get() {
            Some(cause) => Err(GlError::ContextLost { cause }),
            None => Ok(()),
        }
    }

    fn address(&self) -> usize {
        std::ptr::from_ref(&*self.identity).addr()
    }
}

impl Drop for Platform {
    fn drop(&mut self) {
        if CURRENT.get() == self.address() {
            CURRENT.set(0);
            self.host.release();
        }
    }
}

fn no_driver(cause: impl ToString) -> GlError {
    GlError::NoDriver { cause: cause.to_string() }
}
