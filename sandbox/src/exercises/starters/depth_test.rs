//! These should be three solid crates on a floor. Two things are wrong with the state that they are
//! drawn with. To step through a frame, run the check with `--debug` and press F9. The State table
//! shows each draw's.
//!
//! `cargo run -- check depth-test`

use filbert::prelude::*;

use crate::demos::common::Crates;
use crate::demos::common::shapes::GRAY;

pub fn create(context: &Context) -> Result<impl Layer + use<>> {
    let crates = Crates::new(context)?;
    let shader = Shader::load(context, "filbert:/shaders/course/unlit.glsl")?;
    let state = RenderState::OPAQUE.depth_test(Comparison::Always).cull(Cull::Front);

    Ok(move |tick: &mut Tick| {
        let command = RenderCommand::new(tick.target).state(state);
        command.clear(GRAY)?;
        crates.draw(command, &shader, crates.camera().view_projection(tick.target.aspect_ratio()))
    })
}
