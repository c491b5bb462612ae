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
    if !context.is_software() {
        return RenderSettings::default();
    }
    log::info!(
        "{} draws on the CPU, so 3D scenes start at a lower quality. `sandbox render` and the \
         editor's GL inspector have the full one",
        context.renderer()
    );
    RenderSettings::low()
}
