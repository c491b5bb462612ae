//! The nearer fragment wins, and faces that look away are culled.

use filbert::prelude::*;

use crate::demos::common::Crates;
use crate::demos::common::shapes::GRAY;

pub fn create(context: &Context) -> Result<impl Layer + use<>> {
    let crates = Crates::new(context)?;
    let shader = Shader::load(context, "filbert:/shaders/course/unlit.glsl")?;
    let state = RenderState::OPAQUE.depth_test(Comparison::Less).cull(Cull::Back);

    Ok(move |tick: &mut Tick| {
        let command = RenderCommand::new(tick.target).state(state);
        command.clear(GRAY)?;
        crates.draw(command, &shader, crates.camera().view_projection(tick.target.aspect_ratio()))
    })
}
