//! The frame's post effects. Each reads the picture that the one before it drew, and the last draws
//! to the output.

use filbert::prelude::*;
use filbert::renderer::{PassContext, RenderPass};

/// A draw cannot read what it writes, so these two targets take turns: ping-pong.
const TARGETS: [&str; 2] = ["post 1", "post 2"];

pub struct PostPass;

impl RenderPass for PostPass {
    fn name(&self) -> &'static str {
        "post"
    }

    fn is_needed(&self, pass: &PassContext) -> bool {
        !pass.display_is_output()
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<(), GlError> {
        let (effects, output) = (pass.frame().post_effects(), pass.output());
        let mut input = pass.display()?;
        if effects.is_empty() {
            return pass.draw_texture(&output, input.color_attachment(0)?);
        }

        for (index, effect) in effects.iter().enumerate() {
            let target = match index + 1 == effects.len() {
                true => output.clone(),
                false => pass.target(TARGETS[index % 2], output.size(), [TextureFormat::Rgba8])?,
            };
            let state = target.fullscreen_state(effect);
            // An effect that blends, or writes only some channels, needs the picture under it.
            if state != RenderState::OVERWRITE.encode_srgb(false) {
                pass.draw_texture(&target, input.color_attachment(0)?)?;
            }
            let shader = pass.shader(&target, effect)?;
            if shader.has_sampler("u_Screen") {
                shader.set_texture("u_Screen", input.color_attachment(0)?)?;
            }
            target.command().state(state).draw_fullscreen(&shader)?;
            input = target;
        }
        Ok(())
    }
}
