//! Blinn-Phong light from one sun, with each of its numbers on a slider.

use filbert::prelude::*;

use super::common::shapes::GRAY;
use super::common::{Crates, to_sun};
use super::{Demo, Slider};

pub struct Lighting {
    crates: Crates,
    shader: Shader,
    sliders: [Slider; 4],
}

pub fn create(context: &Context, _: RenderSettings) -> Result<Lighting> {
    Ok(Lighting {
        crates: Crates::new(context)?,
        shader: Shader::load(context, "filbert:/shaders/course/lit.glsl")?,
        sliders: [
            Slider::new("sun-turn", -52.0, -180.0..=180.0),
            Slider::new("sun-height", 42.0, 0.0..=89.0),
            Slider::new("ambient", 0.15, 0.0..=1.0),
            Slider::new("shininess", 32.0, 1.0..=256.0),
        ],
    })
}

impl Layer for Lighting {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let [turn, height, ambient, shininess] = self.sliders.map(|slider| slider.value);
        self.crates.camera.update(tick.input, tick.target.size());
        self.crates.light(&self.shader, to_sun(turn, height))?;
        self.shader.set_uniform("u_Ambient", ambient)?;
        self.shader.set_uniform("u_Shininess", shininess)?;

        let command = RenderCommand::new(tick.target).state(RenderState::OPAQUE);
        command.clear(GRAY)?;
        let view_projection = self.crates.camera().view_projection(tick.target.aspect_ratio());
        self.crates.draw(command, &self.shader, view_projection)
    }
}

impl Demo for Lighting {
    fn sliders(&mut self) -> &mut [Slider] {
        &mut self.sliders
    }
}
