//! The frame's post effects. Each reads the picture that the one before it drew, and the last draws
//! to the output.

use crate::renderer::resources::Variant;
use crate::renderer::{PassContext, RenderPass, Result};
use crate::spec::{RenderState, TextureFormat};

/// A draw cannot read what it writes, so these take turns.
const PICTURES: [&str; 2] = ["post 1", "post 2"];

pub(in crate::renderer) struct PostPass;

impl RenderPass for PostPass {
    fn name(&self) -> &'static str {
        "post"
    }

    fn is_needed(&self, pass: &PassContext) -> bool {
        pass.has_own_display()
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<()> {
        let (effects, output) = (&pass.frame().post_effects, pass.output.clone());
        let mut input = pass.display()?;
        if effects.is_empty() {
            return pass.draw_texture(&output, input.color_attachment(0)?);
        }

        for (index, effect) in effects.iter().enumerate() {
            let target = match index + 1 == effects.len() {
                true => output.clone(),
                false => pass.target(PICTURES[index % 2], output.size(), [TextureFormat::Rgba8])?,
            };
            let state = effect.fullscreen_state(Variant::default());
            // What blends, or writes only some channels, needs the picture under it.
            if state != RenderState::OVERWRITE.encode_srgb(false) {
                pass.draw_texture(&target, input.color_attachment(0)?)?;
            }
            let shader = pass.shader_variant(&target, effect, Variant::default())?;
            shader.offer_texture("u_Screen", input.color_attachment(0)?)?;
            pass.cover(target.command().state(state), &shader)?;
            input = target;
        }
        Ok(())
    }
}
