//! You should see each pane through those in front of it, but some are cut off. A greater z is
//! nearer. Leave the panes where they are. To step through a frame, run the check with `--debug`
//! and press F9.
//!
//! `cargo run -- check back-to-front`

use filbert::prelude::*;

use crate::demos::common::shapes::{GRAY, Square};

pub fn create(context: &Context) -> Result<impl Layer + use<>> {
    let square = Square::new(context)?;
    let shader = Shader::load(context, "filbert:/shaders/course/flat_color.glsl")?;
    // A place and a colour.
    let panes = [
        (vec3(0.7, 0.3, 0.3), vec4(0.1, 0.3, 1.0, 0.6)),
        (vec3(-0.7, 0.3, 0.1), vec4(1.0, 0.1, 0.1, 0.6)),
        (vec3(0.0, -0.3, 0.2), vec4(0.1, 1.0, 0.1, 0.6)),
    ];

    Ok(move |tick: &mut Tick| {
        let camera = Camera::orthographic([0.0, 0.0], 2.0);
        let view_projection = camera.view_projection(tick.target.aspect_ratio());
        shader.set_uniform("u_ViewProjection", view_projection)?;
        let state = RenderState::OPAQUE.blend(Blend::Alpha);
        let command = RenderCommand::new(tick.target).state(state);
        command.clear(GRAY)?;
        for (place, color) in panes {
            shader.set_uniform("u_Color", color)?;
            square.draw(command, &shader, Transform::at(place).scale([1.8, 1.0, 1.0]))?;
        }
        Ok(())
    })
}
