//! Previews animation while editing: a clock that is never saved, a model's clips, and its
//! skeleton.

use egui::{Color32, Painter, Slider, Ui};

use super::Document;
use super::viewport::Placement;
use crate::asset::animation::{Animator, Pose};
use crate::prelude::*;

const BONE: Color32 = Color32::from_rgb(0x40, 0xc8, 0xff);

/// The clock that plays clips while editing, without changing any animator. It starts when a model
/// is opened or added, or a clip is chosen.
#[derive(Clone, Copy, Default)]
pub struct Preview {
    seconds: f32,
    pub is_running: bool,
}

impl Document {
    /// Advances the preview clock. Returns whether anything moves.
    pub(super) fn advance_preview(&mut self, seconds: f32) -> bool {
        let scene = self.scene_to_draw();
        let has_speed = scene.query::<&Animator>().any(|(_, animator)| animator.speed != 0.0);
        let moves = has_speed && self.preview.is_running && !self.is_playing();
        if moves {
            self.preview.seconds += seconds;
            let seconds = self.preview.seconds;
            self.scene_to_draw().preview_animation(seconds);
        }
        moves
    }
}

/// Shows a button for each clip, and a time slider for the chosen one. Returns whether the animator
/// changed.
pub fn show_clips(ui: &mut Ui, scene: &mut Scene, entity: EntityId, preview: &mut Preview) -> bool {
    let Some(pose) = scene.pose(entity).filter(|pose| !pose.clips().is_empty()) else {
        ui.weak("No model here has clips");
        return false;
    };
    let Some(animator) = scene.get_mut::<Animator>(entity) else { return false };
    let (chosen, mut changed) = (pose.find_clip(&animator.clip), false);
    ui.horizontal_wrapped(|ui| {
        for (index, clip) in pose.clips().iter().enumerate() {
            if ui.selectable_label(chosen == Some(index), clip.name()).clicked() {
                let is_first_so_named = pose.find_clip(clip.name()) == Some(index);
                animator.clip =
                    if is_first_so_named { clip.name().into() } else { index.to_string() };
                (animator.time, changed) = (0.0, true);
                *preview = Preview { seconds: 0.0, is_running: true };
            }
        }
    });
    let duration = chosen.map_or(0.0, |clip| pose.clips()[clip].duration());
    ui.horizontal(|ui| {
        if ui.button(if preview.is_running { "Pause" } else { "Preview" }).clicked() {
            preview.is_running = !preview.is_running;
            ui.request_repaint();
        }
        let mut moment = animator.moment(preview.seconds, duration);
        let slider = ui.add(Slider::new(&mut moment, 0.0..=duration).show_value(false));
        if slider.changed() && slider.is_pointer_button_down_on() | slider.has_focus() {
            (animator.time, changed) = (moment, true);
            *preview = Preview::default();
        }
        ui.weak(format!("{moment:.2} of {duration:.2} s"));
    });
    scene.preview_animation(preview.seconds);
    changed
}

/// Draws the skeleton of the selected model.
pub fn show_skeleton(
    painter: &Painter,
    placement: Placement,
    camera: &Camera,
    document: &mut Document,
) {
    let Some(entity) = document.selection() else { return };
    let scene = document.scene_to_draw();
    if scene.get::<Animator>(entity).is_none() && scene.get::<MeshComponent>(entity).is_none() {
        return;
    }
    let (world, pose) = (scene.world_transform(entity), scene.pose(entity));
    for bone in pose.iter().flat_map(Pose::bones) {
        let ends = bone.map(|end| placement.project(camera, (world * end.push(1.0)).xyz()));
        if let [Some(from), Some(to)] = ends {
            painter.line_segment([from, to], (1.5, BONE));
            painter.circle_filled(to, 2.5, Color32::WHITE);
        }
    }
}
