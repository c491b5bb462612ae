//! A camera that orbits a point.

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
    /// The point that the camera looks at.
    pub focus: Vec3,
    /// The distance from the camera to its focus.
    pub distance: f32,
    /// The rotation about the y axis, in radians. At 0 the camera looks along -z.
    pub yaw: f32,
    /// The angle of the camera above its focus, in radians.
    pub pitch: f32,
}

impl Default for EditorCamera {
    fn default() -> Self {
        Self { focus: Vec3::zeros(), distance: 10.0, yaw: 0.5, pitch: 0.35 }
    }
}

impl EditorCamera {
    /// Creates a camera at `eye` that looks at `focus`.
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

    /// Moves the camera by one frame's input, for a target of this size in pixels. The left or
    /// right button orbits, the middle button or Shift pans, and the wheel or a pinch zooms.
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

    /// Orbits the focus. `drag` is the mouse's movement divided by the view's height, with y down.
    pub fn orbit(&mut self, drag: Vec2) {
        self.yaw -= drag.x * 4.0;
        self.pitch = (self.pitch + drag.y * 4.0).clamp(-FRAC_PI_2, FRAC_PI_2);
    }

    /// Moves the camera sideways, so that the point at the focus follows the mouse.
    pub fn pan(&mut self, drag: Vec2) {
        let seen = 2.0 * self.distance * (FOV_Y / 2.0).tan();
        self.focus += self.rotation().transform_vector(&vec3(-drag.x, drag.y, 0.0)) * seen;
    }

    /// Moves the camera closer by this many notches of a mouse wheel.
    pub fn zoom(&mut self, notches: f32) {
        self.distance = (self.distance * 0.85_f32.powf(notches)).clamp(1e-9, 1e12);
    }

    /// Moves the camera, without rotating it, until `bounds` just fits in view.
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

    /// Creates a camera that has all of `bounds` in view. Flat bounds are seen from the front.
    pub fn framing(bounds: &Bounds, aspect_ratio: f32) -> Self {
        let mut camera = Self::default();
        if !bounds.is_empty() && bounds.half_size().z <= 0.05 * bounds.half_size().xy().min() {
            (camera.yaw, camera.pitch) = (0.0, 0.0);
        }
        camera.frame(bounds, aspect_ratio);
        camera
    }

    /// Returns the [`Camera`] to draw with.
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
