//! A camera for 3D that circles around a point. Drag to turn, and scroll to come nearer.

use nalgebra_glm::{self as glm, Mat4, Vec3, vec3};

use super::event::{Event, Input, MouseButton};

pub struct EditorCamera {
    pub focal_point: Vec3,
    pub distance: f32,
    /// Around the upright axis, in radians.
    pub yaw: f32,
    /// Above the horizon, in radians.
    pub pitch: f32,
}

impl Default for EditorCamera {
    fn default() -> Self {
        Self { focal_point: vec3(0.0, 0.6, 0.0), distance: 6.0, yaw: 0.5, pitch: 0.45 }
    }
}

impl EditorCamera {
    pub fn position(&self) -> Vec3 {
        let level = self.pitch.cos();
        let direction = vec3(level * self.yaw.sin(), self.pitch.sin(), level * self.yaw.cos());
        self.focal_point + direction * self.distance
    }

    pub fn view_projection(&self, aspect_ratio: f32) -> Mat4 {
        let view = glm::look_at(&self.position(), &self.focal_point, &Vec3::y());
        let (field_of_view, near, far) = (45_f32.to_radians(), 0.1, 100.0);
        let projection = glm::perspective(aspect_ratio, field_of_view, near, far);
        projection * view
    }

    pub fn on_event(&mut self, event: Event, input: &Input) -> bool {
        match event {
            Event::MouseMoved(position) if input.is_mouse_button_pressed(MouseButton::Left) => {
                // The input still has the position from before this event.
                let drag = position - input.mouse_position;
                self.yaw -= 0.005 * drag.x;
                self.pitch = (self.pitch + 0.005 * drag.y).clamp(-1.5, 1.5);
            }
            Event::MouseScrolled(notches) => {
                self.distance = (self.distance * 0.9_f32.powf(notches)).clamp(0.5, 50.0);
            }
            _ => return false,
        }
        true
    }
}
