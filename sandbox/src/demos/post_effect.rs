//! A full-screen pass is an effect that a frame is given: `Frame::submit_post_effect`. This one
//! reads the picture, the normals and the ids.

use filbert::prelude::*;

use super::{Viewer, showcase};

pub fn create(context: &Context, mut settings: RenderSettings) -> Result<Viewer> {
    let comic = Effect::new("filbert:/shaders/demos/comic.glsl");
    settings.indirect_light = filbert::renderer::IndirectLight::Off;
    Ok(showcase::create(context, settings)?.post_effect(comic))
}
