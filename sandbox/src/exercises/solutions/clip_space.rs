//! Clip space runs from -1 to 1 on each axis.

use filbert::ShaderDataType::Float3;
use filbert::prelude::*;

use crate::demos::common::shapes::{GRAY, vertex_array};

pub fn create(context: &Context) -> Result<impl Layer + use<>> {
    let vertices: [[f32; 3]; 3] = [[-1.0, 1.0, 0.0], [-1.0, -1.0, 0.0], [1.0, 0.0, 0.0]];

    let shape = vertex_array(context, &vertices, [(Float3, "a_Position")], &[0, 1, 2])?;
    let shader = Shader::load(context, "filbert:/shaders/course/orange.glsl")?;

    Ok(move |tick: &mut Tick| {
        let command = RenderCommand::new(tick.target);
        command.clear(GRAY)?;
        command.draw(&shader, &shape)?;
        Ok(())
    })
}
