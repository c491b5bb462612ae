//! The three axes in the viewport's corner. A click on one looks along it, and a drag orbits.

use egui::{Align2, Color32, FontId, Sense, Ui};

use super::navigation::{Side, ViewCamera};
use crate::editor::theme;
use crate::prelude::*;

/// The radius of the widget, in egui's points.
const RADIUS: f32 = 36.0;
const KNOB: f32 = 8.0;
const SIDES: [Side; 6] =
    [Side::Right, Side::Left, Side::Top, Side::Bottom, Side::Front, Side::Back];

pub fn show(ui: &Ui, area: egui::Rect, view: &mut ViewCamera) {
    let middle = area.right_top() + egui::vec2(-RADIUS - 6.0, RADIUS + 6.0);
    let disc = egui::Rect::from_center_size(middle, egui::Vec2::splat(2.0 * RADIUS));
    let response = ui.interact(disc, ui.id().with("axes"), Sense::CLICK | Sense::DRAG);
    let (painter, to_view) = (ui.painter_at(area), view.camera().view());
    painter.circle_filled(
        middle,
        RADIUS,
        Color32::from_black_alpha(if response.hovered() { 130 } else { 60 }),
    );

    let seen = |end: usize| to_view.transform_vector(&Vec3::ith(end / 2, [1.0, -1.0][end % 2]));
    let mut ends: Vec<_> = (0..6).map(|end| (end, seen(end))).collect();
    ends.sort_by(|a, b| a.1.z.total_cmp(&b.1.z));
    let mut pointed_at = None;
    for (end, direction) in ends {
        // A little paler than the handles, so that neither is taken for the other.
        let color = theme::AXES[end / 2].lerp_to_gamma(Color32::WHITE, 0.15);
        let position = middle + egui::vec2(direction.x, -direction.y) * (RADIUS - KNOB - 2.0);
        if end % 2 == 0 {
            painter.line_segment([middle, position], (2.0, color));
            painter.circle_filled(position, KNOB, color);
            painter.text(
                position,
                Align2::CENTER_CENTER,
                ["X", "Y", "Z"][end / 2],
                FontId::proportional(11.0),
                Color32::BLACK,
            );
        } else {
            painter.circle(position, KNOB - 2.0, Color32::from_black_alpha(120), (1.0, color));
        }
        if response.hover_pos().is_some_and(|pointer| pointer.distance(position) <= KNOB + 2.0) {
            pointed_at = Some(SIDES[end]);
        }
    }

    if let Some(side) = pointed_at.filter(|_| response.clicked()) {
        view.look_from(side);
    } else if response.dragged() {
        view.orbit.orbit(vec2(response.drag_delta().x, response.drag_delta().y) / 400.0);
        view.orthographic = false;
    }
    if response.clicked() || response.dragged() {
        ui.request_repaint();
    }
}
