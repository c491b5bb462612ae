//! The triangle of "Vertex Buffer Layouts": the layout says what the numbers mean.

use filbert::ShaderDataType::{Float3, Float4};
use filbert::prelude::*;

use super::Demo;

pub struct Triangle {
    vertex_array: VertexArray,
    shader: Shader,
}

pub fn create(context: &Context, _: RenderSettings) -> Result<Triangle> {
    let vertices: [[f32; 7]; 3] = [
        [-0.5, -0.5, 0.0, 0.8, 0.2, 0.8, 1.0],
        [0.5, -0.5, 0.0, 0.2, 0.3, 0.8, 1.0],
        [0.0, 0.5, 0.0, 0.8, 0.8, 0.2, 1.0],
    ];
    let mut vertex_buffer = VertexBuffer::new(context, &vertices)?;
    vertex_buffer.set_layout([(Float3, "a_Position"), (Float4, "a_Color")]);

    let mut vertex_array = VertexArray::new(context)?;
    vertex_array.add_vertex_buffer(&vertex_buffer)?;
    vertex_array.set_index_buffer(&IndexBuffer::new(context, &[0_u32, 1, 2])?)?;

    let shader = Shader::load(context, "filbert:/shaders/demos/triangle.glsl")?;
    Ok(Triangle { vertex_array, shader })
}

impl Layer for Triangle {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let command = RenderCommand::new(tick.target);
        command.clear(Color::rgb(0.1, 0.1, 0.1))?;
        command.draw(&self.shader, &self.vertex_array)?;
        Ok(())
    }
}

impl Demo for Triangle {}
