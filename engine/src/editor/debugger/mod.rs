//! The frame debugger. While it is on, time stands still: the GL inspector lists the frame's draws,
//! the viewport shows the target just after the chosen one, and the Draw panel shows the rest of
//! it.

mod details;
mod tree;
mod vertices;

use details::Section;
use egui::{TextureHandle, Ui};

use super::pixel_view::{self, PixelView};
use super::{Action, ok_or_log, shortcuts};
use crate::opengl::capture::{CapturedDraw, DrawDetail, DrawSelection};
use crate::prelude::*;

#[derive(Default)]
pub struct FrameDebugger {
    draws: Vec<CapturedDraw>,
    chosen: usize,
    /// Whether the list should scroll to the chosen draw.
    scroll_to_chosen: bool,
    /// Whether the frame must advance time. A simulation on the GPU makes no draws in a frame that
    /// takes none.
    needs_time: bool,
    section: Section,
    /// The request that `detail` answers. It is `None` before the first capture.
    asked: Option<DrawSelection>,
    detail: Option<DrawDetail>,
    attachment: usize,
    hides_geometry: bool,
    picture: Option<TextureHandle>,
    thumbnails: Vec<Vec<TextureHandle>>,
    view: PixelView,
}

impl FrameDebugger {
    /// Captures the frame again if another draw has been chosen. The argument of `draw_frame` says
    /// whether to advance time a little first.
    pub fn update(
        &mut self,
        context: &Context,
        mut draw_frame: impl FnMut(bool) -> Result<()>,
    ) -> Result<()> {
        if self.asked.is_none() {
            let [moving, still] = [true, false]
                .map(|moves| context.capture_frame(None, || draw_frame(moves)).1.draws);
            let steps = |draws: &[CapturedDraw]| {
                let is_a_step = |call: &&String| {
                    ["glBeginTransformFeedback", "glDispatch"]
                        .iter()
                        .any(|function| call.starts_with(function))
                };
                draws.iter().flat_map(|draw| &draw.calls).filter(is_a_step).count()
            };
            self.needs_time = steps(&moving) > steps(&still);
            self.choose(if self.needs_time { moving.len() } else { still.len() }.saturating_sub(1));
        }
        let question = Some(DrawSelection {
            draw: self.chosen,
            with_textures: self.section == Section::Textures,
        });
        if std::mem::replace(&mut self.asked, question) != question {
            let (drawn, frame) = context.capture_frame(question, || draw_frame(self.needs_time));
            (self.draws, self.detail) = (frame.draws, frame.detail.and_then(ok_or_log));
            (self.picture, self.thumbnails) = (None, Vec::new());
            drawn?;
        }
        Ok(())
    }

    fn choose(&mut self, draw: usize) {
        (self.chosen, self.scroll_to_chosen) = (draw, true);
    }

    pub fn show_toolbar(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        actions.extend(shortcuts::RESUME.tool(ui, true));
        let (last, mut chosen) = (self.draws.len().saturating_sub(1), self.chosen);
        let pressed =
            |keys: [egui::Key; 2]| ui.input(|input| keys.iter().any(|key| input.key_pressed(*key)));
        let [back, forward] = [
            [egui::Key::ArrowUp, egui::Key::ArrowLeft],
            [egui::Key::ArrowDown, egui::Key::ArrowRight],
        ]
        .map(pressed);
        if (ui.button("⏴").clicked() || back) && chosen > 0 {
            chosen -= 1;
        }
        if (ui.button("⏵").clicked() || forward) && chosen < last {
            chosen += 1;
        }
        if chosen != self.chosen {
            self.choose(chosen);
        }
        ui.label(format!(
            "After draw {} of {}",
            (chosen + 1).min(self.draws.len()),
            self.draws.len()
        ));
        ui.separator();
        let before = (self.attachment, self.hides_geometry);
        let attachments = self.detail.iter().flat_map(|detail| &detail.attachments);
        let shown = self.attachment.min(attachments.clone().count().saturating_sub(1));
        for (index, (name, values)) in attachments.enumerate() {
            if ui
                .selectable_label(index == shown, name)
                .on_hover_text(values.format.name())
                .clicked()
            {
                self.attachment = index;
            }
        }
        self.hides_geometry ^= ui.selectable_label(!self.hides_geometry, "Mark the draw").clicked();
        if before != (self.attachment, self.hides_geometry) {
            self.picture = None;
        }
    }

    pub fn show_target(&mut self, ui: &mut Ui, projection: Option<Projection>) -> Result<()> {
        let Some(DrawDetail { attachments, geometry, .. }) = &self.detail else { return Ok(()) };
        let Some((_, values)) = attachments.get(self.attachment).or(attachments.last()) else {
            return Ok(());
        };
        // A shadow map has no colour, and was not drawn through the camera's projection.
        let shown_as = (projection.filter(|_| attachments.len() > 1), u32::MAX);
        let marks = (!self.hides_geometry && !geometry.is_empty()).then_some(&geometry[..]);
        let picture = match &mut self.picture {
            Some(picture) => picture,
            none => none.insert(pixel_view::picture(ui, values, shown_as, marks)?),
        };
        self.view.show(ui, values, picture);
        Ok(())
    }
}
