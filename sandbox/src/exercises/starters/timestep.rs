//! The square should start at x = -4, and move right at 3 units a second. It does so only at 60
//! frames a second. The check gives it frames of uneven lengths.
//!
//! `cargo run -- check timestep`

use filbert::prelude::*;

use crate::demos::common::shapes::{GRAY, Square};

pub fn create(context: &Context) -> Result<impl Layer + use<>> {
    let square = Square::new(context)?;
    let shader = Shader::load(context, "filbert:/shaders/course/flat_color.glsl")?;
    shader.set_uniform("u_Color", vec4(0.9, 0.6, 0.2, 1.0))?;
    let mut x = -4.0;

    Ok(move |tick: &mut Tick| {
        x += 0.05;

        let camera = Camera::orthographic([0.0, 0.0], 6.0);
        let view_projection = camera.view_projection(tick.target.aspect_ratio());
        shader.set_uniform("u_ViewProjection", view_projection)?;
        let command = RenderCommand::new(tick.target);
        command.clear(GRAY)?;
        square.draw(command, &shader, Transform::at([x, 0.0, 0.0]))
    })
}
