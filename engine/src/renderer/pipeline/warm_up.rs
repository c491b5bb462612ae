//! The first frames of a window, which show what they can while the rest is made ready.

use super::PassContext;
use crate::renderer::Result;
use crate::spec::{Color, Rect};

#[derive(Default)]
pub(in crate::renderer) struct WarmUp {
    /// Whether a frame has had all of its shaders. From then on, each frame waits for any that it lacks.
    has_all_shaders: bool,
    /// Whether the last frame lacked one. If so, nothing that it drew can be kept.
    pub was_incomplete: bool,
    /// The least share of its work that any pass has reported in this frame.
    reported: Option<f32>,
    /// From 0 to 1. It never goes back.
    pub progress: f32,
}

impl PassContext<'_> {
    /// Says how much of its first, slow work a pass has done, from 0 to 1: see
    /// [`SceneRenderer::progress`](crate::SceneRenderer::progress).
    pub fn report_progress(&mut self, share: f32) {
        let reported = &mut self.gpu.warm_up.reported;
        *reported = Some(reported.unwrap_or(1.0).min(share));
    }

    /// Lets the next shader be put off to a later frame, if this is one of a window's first. A user's
    /// pass may not expect that, and always waits.
    pub(super) fn may_put_off_next_shader(&mut self) {
        let is_warming_up = self.settings.progressive && !self.gpu.warm_up.has_all_shaders;
        self.gpu.effects.queue().may_put_off = is_warming_up && !self.is_in_added_pass;
    }

    /// Works out the progress and, until that is complete, shows it as a bar along the bottom.
    pub(in crate::renderer) fn finish_frame(&mut self) -> Result<()> {
        let (queue, warm_up) = (self.gpu.effects.queue(), &mut self.gpu.warm_up);
        let reported = warm_up.reported.take().unwrap_or(1.0);
        let progress =
            if queue.has_put_off { 0.5 * queue.progress() } else { 0.5 + 0.5 * reported };
        warm_up.progress = warm_up.progress.max(progress);
        warm_up.was_incomplete = queue.has_put_off;
        warm_up.has_all_shaders |= !queue.has_put_off;
        self.gpu.is_settling |= queue.has_put_off;

        if warm_up.progress < 1.0 && self.settings.progressive {
            let [width, height] = self.output.size();
            let (length, thickness) =
                ((warm_up.progress * width as f32) as u32, height.div_ceil(200));
            let bar = Rect::new(0, height - thickness, length, thickness);
            self.output.command().scissor(bar).clear(Color::WHITE)?;
        }
        Ok(())
    }
}
