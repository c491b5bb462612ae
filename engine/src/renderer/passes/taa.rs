//! Temporal anti-aliasing (TAA). Each frame is drawn a fraction of a pixel from the last, and mixed
//! into a history of those before. `taa.glsl` finds each pixel's place in that history.

use filbert::prelude::*;
use filbert::renderer::{PassContext, RenderPass};

/// How many places in a pixel the frames take in turn.
const SAMPLES: u32 = 8;
/// The least that a new frame counts for while the picture changes.
const NEW_SHARE: f32 = 0.1;
/// A draw cannot read what it writes, so these two take turns.
const HISTORIES: [&str; 2] = ["history 1", "history 2"];
/// A history's colour, and how near each pixel was.
const FORMATS: [TextureFormat; 2] = [TextureFormat::Rgb10A2, TextureFormat::R16F];

pub struct TaaPass {
    effect: Handle<Effect>,
    copy: Handle<Effect>,
    next_jitter: Vec2,
    /// How many frames the history has had.
    frames: u32,
    /// How many of those, at the end, showed the same scene.
    still_frames: u32,
    fingerprint: u64,
}

impl Default for TaaPass {
    fn default() -> Self {
        let effect = Handle::new(Effect::new("filbert:/shaders/taa.glsl"));
        let copy = Handle::new(Effect::new("filbert:/shaders/copy.glsl"));
        Self {
            effect,
            copy,
            next_jitter: Vec2::zeros(),
            frames: 0,
            still_frames: 0,
            fingerprint: 0,
        }
    }
}

impl RenderPass for TaaPass {
    fn name(&self) -> &'static str {
        "taa"
    }

    fn is_needed(&self, pass: &PassContext) -> bool {
        pass.look().taa
    }

    fn jitter(&mut self) -> Vec2 {
        std::mem::take(&mut self.next_jitter)
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<(), GlError> {
        let display = pass.display()?;
        let turn = self.frames as usize % 2;
        let history = pass.target(HISTORIES[turn], display.size(), FORMATS)?;
        let result = pass.target(HISTORIES[1 - turn], display.size(), FORMATS)?;
        if !pass.is_kept(&history) {
            (self.frames, self.still_frames) = (turn as u32, 0);
        }
        let fingerprint = pass.fingerprint();
        if std::mem::replace(&mut self.fingerprint, fingerprint) != fingerprint
            || pass.is_settling()
        {
            self.still_frames = 0;
        }
        // The first frames count equally. A picture that stands still can take a longer average.
        let least = NEW_SHARE.min(1.0 / self.still_frames.clamp(1, 4 * SAMPLES) as f32);
        let share =
            if pass.is_kept(&history) { least.max(1.0 / (self.frames as f32 + 1.0)) } else { 1.0 };

        // From this frame's clip space to the last one's, for whatever stands still in the world.
        let steady = pass.view().without_jitter().view_projection(&display).cast::<f64>();
        let reprojection = pass.previous_view_projection().cast::<f64>()
            * steady.try_inverse().unwrap_or_default();

        let (scene, motion) = pass.scene_attachment(SceneTarget::MeshMotion)?;
        let shader = pass.shader(&result, &self.effect)?;
        shader.set_texture("u_Current", display.color_attachment(0)?)?;
        shader.set_texture("u_History", history.color_attachment(0)?)?;
        shader.set_texture("u_HistoryNearness", history.color_attachment(1)?)?;
        shader.set_texture("u_MeshMotion", scene.texture(motion)?)?;
        shader.set_uniform("u_Reprojection", reprojection.cast::<f32>())?;
        shader.set_uniform("u_NewShare", share)?;
        result.command().draw_fullscreen(&shader)?;

        // The history has another use for its alpha.
        let shader = pass.shader(&display, &self.copy)?;
        shader.set_texture("u_Source", result.color_attachment(0)?)?;
        let only_color = RenderState::OVERWRITE.color_mask([true, true, true, false]);
        display.command().state(only_color).draw_fullscreen(&shader)?;

        (self.frames, self.still_frames) =
            (self.frames.wrapping_add(1), self.still_frames.saturating_add(1));
        let index = self.frames % SAMPLES;
        // The mean of the eight is the pixel's middle, so the picture is not shifted.
        self.next_jitter = vec2(halton(index, 2) + 0.0625, halton(index + 1, 3)).add_scalar(-0.5);
        if self.still_frames < SAMPLES {
            pass.keep_settling();
        }
        Ok(())
    }
}

/// The Halton sequence, which fills the space from 0 to 1 evenly however early it is cut off. It is
/// the digits of `index`, reflected about the point.
fn halton(mut index: u32, base: u32) -> f32 {
    let (mut sum, mut worth) = (0.0, 1.0);
    while index > 0 {
        worth /= base as f32;
        sum += worth * (index % base) as f32;
        index /= base;
    }
    sum
}
