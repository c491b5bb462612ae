//! The composite pass: HDR light and bloom are tone mapped, laid over the background and encoded.

use super::{FINISHED_COLORS, Gpu};
use crate::asset::{Effect, Handle};
use crate::opengl::{Framebuffer, RenderCommand, Texture};
use crate::renderer::resources::{Feature, Variant, builtin};
use crate::renderer::{Frame, Result};

pub(in crate::renderer) struct CompositePass {
    effect: Handle<Effect>,
}

impl CompositePass {
    pub fn new() -> Self {
        Self { effect: builtin("composite") }
    }

    pub fn run(
        &self,
        gpu: &mut Gpu,
        frame: &Frame,
        scene: &Framebuffer,
        bloom: Option<&Texture>,
        output: &Framebuffer,
    ) -> Result<()> {
        let variant = Variant::default()
            .tone_mapping(frame.look.tone_mapping)
            .with(Feature::Bloom, bloom.is_some());
        let shader = gpu.effects.bind(&self.effect, variant)?;
        shader.set_texture("u_Scene", scene.color_attachment(0)?)?;
        bloom.map_or(Ok(()), |bloom| shader.set_texture("u_Bloom", bloom))?;
        shader.set_uniform("u_BloomStrength", frame.look.bloom)?;
        shader.set_uniform("u_Exposure", frame.look.exposure)?;
        shader.set_uniform("u_Background", frame.background().to_linear())?;
        gpu.draw_fullscreen(RenderCommand::new(output).state(FINISHED_COLORS), &shader)
    }
}
