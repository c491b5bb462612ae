//! A camera that circles a point.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use nalgebra_glm::{self as glm, Mat4, Vec2, Vec3, vec3};

use super::{Input, MouseButton};
use crate::asset::Bounds;
use crate::renderer::{Camera, Projection};

const FOV_Y: f32 = FRAC_PI_4;

/// The series' editor camera. Its near and far planes follow its distance, so it suits any scale.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct EditorCamera {
    /// What it looks at.
    pub focus: Vec3,
    /// How far from there it is.
    pub distance: f32,
    /// About the y axis. At 0 it looks along -z.
    pub yaw: f32,
    /// How far it is above the focus, as an angle.
    pub pitch: f32,
}

impl Default for EditorCamera {
    fn default() -> Self {
        Self { focus: Vec3::zeros(), distance: 10.0, yaw: 0.5, pitch: 0.35 }
    }
}

impl EditorCamera {
    /// At `eye`, looking at `focus`.
    pub fn new(eye: impl Into<Vec3>, focus: impl Into<Vec3>) -> Self {
        let (eye, focus): (Vec3, Vec3) = (eye.into(), focus.into());
        let back = eye - focus;
        Self {
            focus,
            distance: back.norm(),
            yaw: back.x.atan2(back.z),
            pitch: back.y.atan2(back.xz().norm()),
        }
    }

    /// Follows one frame's input on a target of this size: the left or the right button orbits, the
    /// middle one or Shift pans, and the wheel or a pinch zooms.
    pub fn update(&mut self, input: &Input, [_, height]: [u32; 2]) {
        let movement = input.mouse_movement() / height.max(1) as f32;
        let dragging =
            input.is_button_down(MouseButton::Left) || input.is_button_down(MouseButton::Right);
        if input.is_button_down(MouseButton::Middle) || dragging && input.is_shift_down() {
            self.pan(movement);
        } else if dragging {
            self.orbit(movement);
        }
        self.zoom(input.scroll().y - input.pinch().log(0.85));
    }

    /// Circles the focus. `drag` is the mouse's movement over the view's height, with y down.
    pub fn orbit(&mut self, drag: Vec2) {
        self.yaw -= drag.x * 4.0;
        self.pitch = (self.pitch + drag.y * 4.0).clamp(-FRAC_PI_2, FRAC_PI_2);
    }

    /// Slides sideways, so that what is at the focus follows the mouse.
    pub fn pan(&mut self, drag: Vec2) {
        let seen = 2.0 * self.distance * (FOV_Y / 2.0).tan();
        self.focus += self.rotation().transform_vector(&vec3(-drag.x, drag.y, 0.0)) * seen;
    }

    /// Moves closer by so many notches of a wheel.
    pub fn zoom(&mut self, notches: f32) {
        self.distance = (self.distance * 0.85_f32.powf(notches)).clamp(1e-9, 1e12);
    }

    /// Without turning, moves to where all of `bounds` is just in view.
    pub fn frame(&mut self, bounds: &Bounds, aspect_ratio: f32) {
        if !bounds.radius().is_finite() {
            return;
        }
        self.focus = bounds.center();
        let (slope, to_view) = ((FOV_Y / 2.0).tan() / 1.1, self.rotation().transpose());
        let needs = bounds.corners().map(|corner| {
            let seen = to_view.transform_vector(&(corner - self.focus));
            seen.z + (seen.x.abs() / aspect_ratio).max(seen.y.abs()) / slope
        });
        let distance = needs.into_iter().fold(1.1 * bounds.radius(), f32::max);
        if distance > 0.0 {
            self.distance = distance;
        }
    }

    /// One that has all of `bounds` in view. What is flat is seen from the front.
    pub fn framing(bounds: &Bounds, aspect_ratio: f32) -> Self {
        let mut camera = Self::default();
        if !bounds.is_empty() && bounds.half_size().z <= 0.05 * bounds.half_size().xy().min() {
            (camera.yaw, camera.pitch) = (0.0, 0.0);
        }
        camera.frame(bounds, aspect_ratio);
        camera
    }

    /// The camera as it is now.
    pub fn camera(&self) -> Camera {
        let transform = glm::translation(&self.focus)
            * self.rotation()
            * glm::translation(&vec3(0.0, 0.0, self.distance));
        let (near, far) = (self.distance / 50.0, self.distance * 1000.0);
        Camera::new(transform, Projection::Perspective { fov_y: FOV_Y, near, far })
    }

    fn rotation(&self) -> Mat4 {
        glm::rotation(self.yaw, &Vec3::y()) * glm::rotation(-self.pitch, &Vec3::x())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_empty_scene_is_seen_from_above_so_that_the_grid_shows() {
        assert!(EditorCamera::framing(&Bounds::around([]), 1.5).pitch > 0.2);
    }
}
