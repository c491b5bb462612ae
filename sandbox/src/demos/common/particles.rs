//! What the two particle demos share: a particle, how it is drawn, and when it is moved.

use filbert::prelude::*;

use super::BACKGROUND;

/// In seconds. With a fixed step, a moment looks the same at any frame rate.
pub const STEP: f32 = 1.0 / 60.0;

vertex! {
    /// Each has a spare fourth number, since a storage buffer aligns a `vec3` to 16 bytes.
    pub struct Particle {
        pub position: Vec4 => "a_Position",
        pub velocity: Vec4 => "a_Velocity",
    }
}

/// Counts the steps that have been taken.
#[derive(Default)]
pub struct Steps(u32);

impl Steps {
    /// How many it takes to catch up with `time`, up to ten seconds' worth.
    pub fn due(&mut self, time: f32) -> u32 {
        let taken = std::mem::replace(&mut self.0, (time / STEP) as u32);
        self.0.saturating_sub(taken).min(600)
    }
}

/// Draws particles as points that add their light up.
pub struct ParticleView(Shader);

impl ParticleView {
    pub fn new(context: &Context) -> Result<Self> {
        Ok(Self(Shader::load(context, "filbert:/shaders/demos/particles.glsl")?))
    }

    pub fn draw(
        &self,
        target: &Framebuffer,
        camera: Camera,
        particles: &VertexArray,
    ) -> Result<()> {
        let size = (target.size()[1] as f32 / 360.0).max(1.0);
        let state = RenderState::OVERWRITE.blend(Blend::Additive).point_size(size);
        let command = RenderCommand::new(target).primitive(Primitive::Points).state(state);
        command.clear(BACKGROUND)?;
        self.0.set_uniform("u_ViewProjection", camera.view_projection(target.aspect_ratio()))?;
        Ok(command.draw(&self.0, particles)?)
    }
}

/// Four numbers from 0 to 1, which are the same for the same `index`.
pub fn random(index: u32) -> [f32; 4] {
    [1, 2, 3, 4].map(|part| {
        let bits = (4 * index + part).wrapping_mul(0x9e37_79b9);
        let bits = (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
        (bits ^ bits >> 13).wrapping_mul(0x297a_2d39) as f32 / u32::MAX as f32
    })
}
