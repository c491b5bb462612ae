//! A triangle whose vertices never change. Two uniforms change its size and its colours.

use filbert::ShaderDataType::Float3;
use filbert::prelude::*;

use super::common::shapes::{GRAY, vertex_array};
use super::{Demo, Slider};

pub struct Uniforms {
    triangle: VertexArray,
    shader: Shader,
    sliders: [Slider; 2],
}

pub fn create(context: &Context, _: RenderSettings) -> Result<Uniforms> {
    let vertices: [[f32; 3]; 3] = [[-0.5, -0.5, 0.0], [0.5, -0.5, 0.0], [0.0, 0.5, 0.0]];
    Ok(Uniforms {
        triangle: vertex_array(context, &vertices, [(Float3, "a_Position")], &[0, 1, 2])?,
        shader: Shader::load(context, "filbert:/shaders/course/gradient.glsl")?,
        sliders: [Slider::new("u_Size", 1.2, 0.0..=3.0), Slider::new("u_Blue", 0.6, 0.0..=1.0)],
    })
}

impl Layer for Uniforms {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        for slider in self.sliders {
            self.shader.set_uniform(slider.name, slider.value)?;
        }
        let command = RenderCommand::new(tick.target);
        command.clear(GRAY)?;
        Ok(command.draw(&self.shader, &self.triangle)?)
    }
}

impl Demo for Uniforms {
    fn sliders(&mut self) -> &mut [Slider] {
        &mut self.sliders
    }
}
