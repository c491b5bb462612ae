//! The editor, as a library. The sandbox runs this editor, with its demos added.
//!
//! ```no_run
//! use filbert::editor::Editor;
//! use filbert::runtime::Game;
//!
//! Editor::new(Game::new())
//!     .panel("Census", |ui, document| {
//!         ui.label(format!("{} entities", document.scene().entities().len()));
//!     })
//!     .open("game.hproj")
//!     .run()?;
//! # Ok::<(), filbert::Error>(())
//! ```

mod action;
mod animation;
#[cfg(target_family = "wasm")]
mod browser;
mod builder;
mod debugger;
mod demo;
mod document;
#[cfg(not(target_family = "wasm"))]
mod export;
#[cfg(not(target_family = "wasm"))]
mod exporting;
mod history;
mod icons;
mod import;
mod job;
mod layer;
mod menu;
mod on_disk;
mod panels;
mod pixel_view;
mod presets;
mod project_files;
mod shortcuts;
mod slider;
mod storage;
mod theme;
mod typing;
mod viewport;

use action::Action;
pub use builder::Editor;
pub use demo::{Demo, DemoEntry};
pub use document::Document;
#[cfg(not(target_family = "wasm"))]
pub use export::{ExportError, Exported, Exporter, Platform};
use layer::EditorLayer;
pub use slider::Slider;

/// Turns a result into an option and logs its error, for a caller that carries on without the
/// value.
fn ok_or_log<T>(result: Result<T, impl std::fmt::Display>) -> Option<T> {
    result.inspect_err(|error| log::error!("{error}")).ok()
}
