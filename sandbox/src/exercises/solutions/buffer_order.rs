//! The positions are added first, so that they get location 0.

use filbert::ShaderDataType::{Float3, Float4};
use filbert::prelude::*;

use crate::demos::common::shapes::GRAY;

pub fn create(context: &Context) -> Result<impl Layer + use<>> {
    let positions: [[f32; 3]; 3] = [[-0.5, -0.5, 0.0], [0.5, -0.5, 0.0], [0.0, 0.5, 0.0]];
    let mut positions = VertexBuffer::new(context, &positions)?;
    positions.set_layout([(Float3, "a_Position")]);

    let colors: [[f32; 4]; 3] = [[0.8, 0.2, 0.8, 1.0], [0.2, 0.3, 0.8, 1.0], [0.8, 0.8, 0.2, 1.0]];
    let mut colors = VertexBuffer::new(context, &colors)?;
    colors.set_layout([(Float4, "a_Color")]);

    let mut shape = VertexArray::new(context)?;
    shape.add_vertex_buffer(&positions)?;
    shape.add_vertex_buffer(&colors)?;
    let shader = Shader::load(context, "filbert:/shaders/course/vertex_color.glsl")?;

    Ok(move |tick: &mut Tick| {
        let command = RenderCommand::new(tick.target);
        command.clear(GRAY)?;
        command.draw(&shader, &shape)?;
        Ok(())
    })
}
