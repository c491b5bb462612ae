//! Give the rectangle a roof: a triangle from its two top corners up to (0, 0.9). Add only one
//! vertex.
//!
//! `cargo run -- check house`

use filbert::ShaderDataType::Float3;
use filbert::prelude::*;

use crate::demos::common::shapes::{GRAY, vertex_array};

pub fn create(context: &Context) -> Result<impl Layer + use<>> {
    let vertices: &[[f32; 3]] =
        &[[-0.4, -0.7, 0.0], [0.4, -0.7, 0.0], [0.4, 0.3, 0.0], [-0.4, 0.3, 0.0]];
    let indices = [0, 1, 2, 2, 3, 0];

    let shape = vertex_array(context, vertices, [(Float3, "a_Position")], &indices)?;
    let shader = Shader::load(context, "filbert:/shaders/course/orange.glsl")?;

    Ok(move |tick: &mut Tick| {
        let command = RenderCommand::new(tick.target);
        command.clear(GRAY)?;
        command.draw(&shader, &shape)?;
        Ok(())
    })
}
