//! The bloom pass: the light above white is halved down a chain of targets, then mixed back up.
//! Small targets blur far for little.

use super::{Gpu, fit};
use crate::asset::{Effect, Handle};
use crate::opengl::{Framebuffer, RenderCommand, Texture};
use crate::renderer::Result;
use crate::renderer::resources::{Variant, builtin};
use crate::spec::{Blend, FramebufferSpecification, RenderState, TextureFormat};

/// How much of each level comes from the wider ones below it.
const SPREAD: f32 = 0.6;

pub(in crate::renderer) struct BloomPass {
    effect: Handle<Effect>,
    /// The first is a quarter of the scene's size.
    levels: [Option<Framebuffer>; 5],
}

impl BloomPass {
    pub fn new() -> Self {
        Self { effect: builtin("bloom"), levels: Default::default() }
    }

    pub fn run<'a>(
        &'a mut self,
        gpu: &mut Gpu,
        scene: &'a Framebuffer,
        exposure: f32,
    ) -> Result<&'a Texture> {
        for (level, slot) in self.levels.iter_mut().enumerate() {
            let size = scene.size().map(|side| (side >> (level + 2)).max(1));
            fit(slot, &gpu.context, size, || {
                FramebufferSpecification::new(1, 1, [TextureFormat::R11fG11fB10f]).label("bloom")
            })?;
        }
        let shader = gpu.effects.bind(&self.effect, Variant::default())?;
        let step = |from: &Framebuffer, to, threshold: f32, blend| {
            shader.set_texture("u_Source", from.color_attachment(0)?)?;
            shader.set_uniform("u_Threshold", threshold)?;
            shader.set_uniform("u_Weight", SPREAD)?;
            gpu.draw_fullscreen(
                RenderCommand::new(to).state(RenderState::OVERWRITE.blend(blend)),
                &shader,
            )
        };

        let (mut from, mut threshold) = (scene, 1.0 / exposure.max(1e-6));
        for to in self.levels.iter().flatten() {
            step(from, to, threshold, Blend::Off)?;
            (from, threshold) = (to, 0.0);
        }
        for to in self.levels.iter().flatten().rev().skip(1) {
            step(from, to, 0.0, Blend::Alpha)?;
            from = to;
        }
        from.color_attachment(0)
    }

    pub fn levels(&self) -> impl Iterator<Item = &Framebuffer> {
        self.levels.iter().flatten()
    }

    pub fn release(&mut self) {
        self.levels = Default::default();
    }
}
