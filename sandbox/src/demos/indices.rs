//! Four vertices, and six indices that say which of them make each triangle.

use filbert::ShaderDataType::Float3;
use filbert::prelude::*;

use super::common::Captions;
use super::common::shapes::{GRAY, vertex_array};
use super::{Demo, Slider};

const NUMBERS: [([f32; 2], &str); 4] =
    [([0.18, 0.85], "0"), ([0.82, 0.85], "1"), ([0.82, 0.18], "2"), ([0.18, 0.18], "3")];

pub struct Indices {
    rectangle: VertexArray,
    index_buffer: IndexBuffer,
    shader: Shader,
    sliders: [Slider; 2],
    captions: Captions,
}

pub fn create(context: &Context, _: RenderSettings) -> Result<Indices> {
    let vertices: [[f32; 3]; 4] =
        [[-0.5, -0.5, 0.0], [0.5, -0.5, 0.0], [0.5, 0.5, 0.0], [-0.5, 0.5, 0.0]];
    let mut rectangle = vertex_array(context, &vertices, [(Float3, "a_Position")], &[])?;
    let index_buffer = IndexBuffer::streamed(context)?;
    rectangle.set_index_buffer(&index_buffer)?;

    let shader = Shader::load(context, "filbert:/shaders/course/gradient.glsl")?;
    shader.set_uniform("u_Size", 1.2)?;
    shader.set_uniform("u_Blue", 0.6)?;
    let sliders = [Slider::whole("count", 6, 0..=6), Slider::whole("last-index", 0, 0..=3)];
    Ok(Indices { rectangle, index_buffer, shader, sliders, captions: Captions::new(context) })
}

impl Layer for Indices {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let [count, last_index] = self.sliders.map(Slider::count);
        let indices = [0, 1, 2, 2, 3, last_index];
        self.index_buffer.set_data(&indices)?;

        let command = RenderCommand::new(tick.target);
        command.clear(GRAY)?;
        command.draw_range(&self.shader, &self.rectangle, 0..count, 0..1)?;

        self.captions.draw(tick.target, NUMBERS)?;
        self.captions.draw_line(tick.target, &format!("{:?}", &indices[..count as usize]))
    }
}

impl Demo for Indices {
    fn sliders(&mut self) -> &mut [Slider] {
        &mut self.sliders
    }
}
