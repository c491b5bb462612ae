//! A full-screen pass is an effect that a frame is given: `Frame::submit_post_effect`. This one
//! reads the picture, the normals and the ids.

use filbert::prelude::*;

use super::{Viewer, showcase};

pub fn create(context: &Context, mut settings: RenderSettings) -> Result<Viewer> {
    // The attachment of normals is off unless it is asked for.
    settings.normals = true;
    let comic = Effect::new("filbert:/shaders/demos/comic.glsl");
    Ok(showcase::create(context, settings)?.post_effect(comic))
}
