//! A camera for 2D: it sees a rectangle of the world, and nothing shrinks with distance.

use nalgebra_glm::{self as glm, Mat4, Vec2, Vec3, vec2};

use super::event::{Event, KeyCode};
use super::layer::Tick;

pub struct OrthographicCamera {
    pub position: Vec2,
    /// Anticlockwise, in radians.
    pub rotation: f32,
    /// The units of the world from the middle of the picture to its top.
    pub zoom: f32,
}

impl OrthographicCamera {
    pub fn new(zoom: f32) -> Self {
        Self { position: Vec2::zeros(), rotation: 0.0, zoom }
    }

    pub fn view_projection(&self, aspect_ratio: f32) -> Mat4 {
        let transform =
            glm::translation(&self.position.push(0.0)) * glm::rotation(self.rotation, &Vec3::z());
        let view = glm::inverse(&transform);

        let (right, top) = (self.zoom * aspect_ratio, self.zoom);
        let projection = glm::ortho(-right, right, -top, top, -1.0, 1.0);
        projection * view
    }

    /// The series' camera controller: W, A, S and D move, and Q and E turn.
    pub fn on_update(&mut self, tick: &Tick) {
        let held = |key| if tick.input.is_key_pressed(key) { 1.0 } else { 0.0 };
        let right = held(KeyCode::KeyD) - held(KeyCode::KeyA);
        let up = held(KeyCode::KeyW) - held(KeyCode::KeyS);
        let direction = glm::rotate_vec2(&vec2(right, up), self.rotation);

        self.position += direction * self.zoom * tick.timestep;
        self.rotation += (held(KeyCode::KeyQ) - held(KeyCode::KeyE)) * tick.timestep;
    }

    /// The wheel zooms.
    pub fn on_event(&mut self, event: Event) -> bool {
        let Event::MouseScrolled(notches) = event else { return false };
        self.zoom = (self.zoom * 0.9_f32.powf(notches)).clamp(0.01, 1000.0);
        true
    }
}
