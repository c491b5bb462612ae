//! Moves a 2D camera with the keyboard and the mouse.

use nalgebra_glm::{Vec2, vec2};

use super::{Key, MouseButton, Tick};
use crate::renderer::Camera;

/// Controls a 2D camera. W, A, S and D or a drag move it, and the wheel zooms about the mouse.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct OrthographicCameraController {
    /// The point in the middle of the view.
    pub center: Vec2,
    /// The height of the view, in world units.
    pub height: f32,
}

impl OrthographicCameraController {
    /// Creates a controller with this initial view.
    pub fn new(center: impl Into<Vec2>, height: f32) -> Self {
        Self { center: center.into(), height }
    }

    /// Moves the camera by one frame's input.
    pub fn update(&mut self, tick: &Tick) {
        let (input, size) = (tick.input, tick.target.size());
        self.center += vec2(input.axis(Key::KeyA, Key::KeyD), input.axis(Key::KeyS, Key::KeyW))
            * self.height
            * tick.delta;
        if [MouseButton::Left, MouseButton::Middle, MouseButton::Right]
            .into_iter()
            .any(|button| input.is_button_down(button))
        {
            self.center += vec2(-input.mouse_movement().x, input.mouse_movement().y) * self.height
                / size[1] as f32;
        }
        let fixed = input
            .mouse_position()
            .map_or(self.center, |mouse| self.camera().screen_to_world(mouse, size));
        let wanted = self.height * 0.85_f32.powf(input.scroll().y) / input.pinch();
        let zoom = wanted.clamp(1e-3, 1e6) / self.height;
        self.center += (self.center - fixed) * (zoom - 1.0);
        self.height *= zoom;
    }

    /// Returns the [`Camera`] to draw with.
    pub fn camera(&self) -> Camera {
        Camera::orthographic(self.center, self.height)
    }
}
