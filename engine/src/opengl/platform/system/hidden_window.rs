//! A Win32 window that is never shown. winit cannot make it, because a process gets one event loop.

use std::num::NonZeroIsize;

use raw_window_handle::{RawWindowHandle, Win32WindowHandle};
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::UI::WindowsAndMessaging::{CreateWindowExW, DestroyWindow};
use windows_sys::w;

use super::no_driver;
use crate::opengl::Result;

pub(super) struct HiddenWindow(Win32WindowHandle);

impl HiddenWindow {
    pub fn new() -> Result<Self> {
        let null = std::ptr::null();
        // SAFETY: a null name asks for this program's own module.
        let module = unsafe { GetModuleHandleW(null) };
        // SAFETY: both strings are static and end in a zero; STATIC is a class that Windows has.
        let window = unsafe {
            CreateWindowExW(0, w!("STATIC"), w!(""), 0, 0, 0, 1, 1, 0, 0, module, null.cast())
        };
        let window =
            NonZeroIsize::new(window).ok_or_else(|| no_driver(std::io::Error::last_os_error()))?;
        let mut handle = Win32WindowHandle::new(window);
        handle.hinstance = NonZeroIsize::new(module);
        Ok(Self(handle))
    }

    pub fn raw(&self) -> RawWindowHandle {
        self.0.into()
    }
}

impl Drop for HiddenWindow {
    fn drop(&mut self) {
        // SAFETY: we made this window, on this thread, and destroy it once.
        unsafe { DestroyWindow(self.0.hwnd.get()) };
    }
}
