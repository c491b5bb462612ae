//! One file for each subcommand.

pub mod bench;
pub mod completions;
pub mod convert;
pub mod demo;
pub mod edit;
pub mod formats;
pub mod info;
pub mod list;
pub mod render;

use filbert::{Context, RenderSettings};

/// The quality that a window starts with.
fn window_settings(context: &Context) -> RenderSettings {
    if context.is_software() { RenderSettings::low() } else { RenderSettings::default() }
}

/// For a window that shows a 3D scene.
fn mention_lowered_quality(context: &Context) {
    if context.is_software() {
        log::info!(
            "{} draws on the CPU, so the window starts at a lower quality. `sandbox render` and \
             the editor's GL inspector have the full one",
            context.renderer()
        );
    }
}
