//! Opens a window, and runs a layer in winit's event loop.

use winit::event_loop::EventLoop;

use super::handler::Handler;
use super::{Error, Layer, Result};
use crate::asset::Image;
use crate::opengl::Context;

/// The settings of a window. [`run`](Self::run) opens the window.
///
/// ```no_run
/// use filbert::prelude::*;
///
/// fn main() -> Result<()> {
///     Application::new("Navy").run(|_context| {
///         Ok(|tick: &mut Tick| Ok(RenderCommand::new(tick.target).clear(Color::NAVY)?))
///     })
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Application {
    pub(super) title: String,
    pub(super) size: winit::dpi::Size,
    pub(super) samples: u32,
    pub(super) vsync: bool,
    pub(super) fullscreen: bool,
    pub(super) resizable: bool,
    pub(super) icon: Option<Image>,
    pub(super) frames: Option<u64>,
    pub(super) files_to_fetch: Vec<String>,
    #[cfg(target_family = "wasm")]
    keeps_files: bool,
    #[cfg(target_os = "android")]
    android: Option<super::AndroidApp>,
    #[cfg(feature = "egui")]
    pub(super) gui: Option<super::gui::CreateGui>,
}

impl Application {
    /// Describes a window of 1280 by 720 logical pixels, with vsync and without multisampling.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            size: winit::dpi::LogicalSize::new(1280, 720).into(),
            samples: 1,
            vsync: true,
            fullscreen: false,
            resizable: true,
            icon: None,
            frames: None,
            files_to_fetch: Vec::new(),
            #[cfg(target_family = "wasm")]
            keeps_files: false,
            #[cfg(target_os = "android")]
            android: None,
            #[cfg(feature = "egui")]
            gui: None,
        }
    }

    /// Sets the window's initial size in logical pixels, which look equally large on every screen.
    /// On a screen that is too small, the window shrinks to fit.
    #[must_use]
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { size: winit::dpi::LogicalSize::new(width.max(1), height.max(1)).into(), ..self }
    }

    /// Sets the window's initial size in physical pixels.
    #[must_use]
    pub fn physical_size(self, width: u32, height: u32) -> Self {
        Self { size: winit::dpi::PhysicalSize::new(width.max(1), height.max(1)).into(), ..self }
    }

    /// Asks for a multisampled window. A [`SceneRenderer`](crate::SceneRenderer) does not need
    /// this, because it multisamples its own framebuffers.
    #[must_use]
    pub fn samples(self, samples: u32) -> Self {
        Self { samples, ..self }
    }

    /// Sets whether a frame waits for the screen's refresh.
    #[must_use]
    pub fn vsync(self, vsync: bool) -> Self {
        Self { vsync, ..self }
    }

    /// Sets whether the window starts by filling its screen. A browser ignores this.
    #[must_use]
    pub fn fullscreen(self, fullscreen: bool) -> Self {
        Self { fullscreen, ..self }
    }

    /// Sets whether the user can change the window's size.
    #[must_use]
    pub fn resizable(self, resizable: bool) -> Self {
        Self { resizable, ..self }
    }

    /// Sets the picture in the title bar and the task bar, on Windows and X11.
    #[must_use]
    pub fn icon(self, icon: &Image) -> Self {
        Self { icon: Some(icon.fitted_to(256)), ..self }
    }

    /// Makes the window draw this many frames without waiting for events, and then close.
    #[must_use]
    pub fn frames(self, frames: impl Into<Option<u64>>) -> Self {
        Self { frames: frames.into(), ..self }
    }

    /// Turns on [`Layer::on_gui`].
    #[cfg(feature = "egui")]
    #[must_use]
    pub fn gui(self) -> Self {
        Self { gui: Some(super::gui::Gui::create), ..self }
    }

    /// Keeps dropped and written files in the site's storage, so that they survive a reload of the
    /// page.
    #[cfg(target_family = "wasm")]
    #[must_use]
    pub fn keep_files(self) -> Self {
        Self { keeps_files: true, ..self }
    }

    /// Lists files that the program will load. A browser fetches them from beside the page before
    /// the program [starts](Self::start). Other platforms ignore the list.
    #[must_use]
    pub fn fetch(mut self, files: impl IntoIterator<Item: Into<String>>) -> Self {
        self.files_to_fetch.extend(files.into_iter().map(Into::into));
        self
    }

    /// Passes on the argument of `android_main`. The package's assets can be loaded from then on.
    #[cfg(target_os = "android")]
    #[must_use]
    pub fn android(self, app: super::AndroidApp) -> Self {
        crate::asset::android::use_package_of(&app);
        Self { android: Some(app), ..self }
    }

    /// Opens the window, makes a layer for its context, and runs that until the window closes or
    /// the layer fails. Call it once, from the main thread.
    #[cfg(not(target_family = "wasm"))]
    pub fn run<L: Layer>(self, create: impl FnOnce(&Context) -> Result<L>) -> Result<()> {
        let (event_loop, mut handler) = (self.event_loop()?, Handler::new(self, create));
        event_loop.run_app(&mut handler).map_err(no_display)?;
        handler.result
    }

    /// Opens the window and runs a layer, like `run`, but also works in a browser. There it returns
    /// at once, so the layer cannot borrow anything, and an error is shown on the page.
    pub fn start<L: Layer + 'static>(
        self,
        create: impl FnOnce(&Context) -> Result<L> + 'static,
    ) -> Result<()> {
        #[cfg(not(target_family = "wasm"))]
        return self.run(create);
        #[cfg(target_family = "wasm")]
        {
            let (event_loop, files) = (self.event_loop()?, self.files_to_fetch.clone());
            super::browser::start(event_loop, files, self.keeps_files, Handler::new(self, create));
            Ok(())
        }
    }

    fn event_loop(&self) -> Result<EventLoop<()>> {
        let mut builder = EventLoop::builder();
        // The default menu's Cmd+Q ends the program without an event, so unsaved work would be
        // lost.
        #[cfg(all(target_os = "macos", feature = "egui"))]
        winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(
            &mut builder,
            self.gui.is_none(),
        );
        #[cfg(target_os = "android")]
        {
            let missing = || Error::NoDisplay { cause: "call `Application::android` first".into() };
            let app = self.android.clone().ok_or_else(missing)?;
            winit::platform::android::EventLoopBuilderExtAndroid::with_android_app(
                &mut builder,
                app,
            );
        }
        builder.build().map_err(no_display)
    }
}

fn no_display(cause: winit::error::EventLoopError) -> Error {
    // winit starts its message with a file and line of its own source.
    let cause = cause.to_string();
    let cause = cause.split_once(": ").map_or(&*cause, |(_, rest)| rest);
    Error::NoDisplay { cause: cause.trim_end_matches('.').into() }
}
