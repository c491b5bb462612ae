//! Moving the editor's camera with the mouse.

use filbert::egui::{PointerButton, Response, Ui};
use filbert::prelude::*;

/// As egui counts a wheel's movement.
const POINTS_IN_A_NOTCH: f32 = 40.0;

/// The series holds Alt for all three. Many desktops take Alt-drag, so it works without as well.
pub fn follow(camera: &mut EditorCamera, ui: &Ui, response: &Response) {
    let drag = response.drag_delta() / response.rect.height();
    let (drag, held) = (vec2(drag.x, drag.y), ui.input(|input| input.modifiers));
    if response.dragged_by(PointerButton::Middle) || held.shift {
        camera.pan(drag);
    } else if response.dragged_by(PointerButton::Secondary) && held.alt {
        camera.zoom(12.0 * drag.y);
    } else {
        camera.orbit(drag);
    }
    if response.hovered() {
        let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta.y, input.zoom_delta()));
        camera.zoom(scroll / POINTS_IN_A_NOTCH + 4.0 * pinch.log2());
    }
}
