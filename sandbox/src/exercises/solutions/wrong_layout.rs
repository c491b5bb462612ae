//! A position has three floats, so the colour's offset is 12.

use filbert::ShaderDataType::{Float3, Float4};
use filbert::prelude::*;

use crate::demos::common::shapes::{GRAY, vertex_array};

pub fn create(context: &Context) -> Result<impl Layer + use<>> {
    let vertices: [[f32; 7]; 3] = [
        [-0.5, -0.5, 0.0, 0.8, 0.2, 0.8, 1.0],
        [0.5, -0.5, 0.0, 0.2, 0.3, 0.8, 1.0],
        [0.0, 0.5, 0.0, 0.8, 0.8, 0.2, 1.0],
    ];
    let layout = BufferLayout::from([(Float3, "a_Position"), (Float4, "a_Color")]);

    let shape = vertex_array(context, &vertices, layout, &[0, 1, 2])?;
    let shader = Shader::load(context, "filbert:/shaders/course/vertex_color.glsl")?;

    Ok(move |tick: &mut Tick| {
        let command = RenderCommand::new(tick.target);
        command.clear(GRAY)?;
        command.draw(&shader, &shape)?;
        Ok(())
    })
}
