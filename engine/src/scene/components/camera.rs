//! The camera component.

use std::f32::consts::FRAC_PI_4;

use super::{ANY, POSITIVE};
use crate::renderer::Projection;
use crate::scene::{Component, Field, Fields};

/// A camera, which looks along the entity's -z axis. It keeps the settings of both kinds of
/// projection.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CameraComponent {
    /// Whether the orthographic projection is in use, rather than the perspective one.
    pub orthographic: bool,
    /// The perspective projection's vertical field of view, in radians.
    pub perspective_fov: f32,
    /// The distance to the perspective projection's near clipping plane.
    pub perspective_near: f32,
    /// The distance to the perspective projection's far clipping plane.
    pub perspective_far: f32,
    /// The full height of the orthographic view, in world units.
    pub orthographic_size: f32,
    /// The distance to the orthographic projection's near clipping plane.
    pub orthographic_near: f32,
    /// The distance to the orthographic projection's far clipping plane.
    pub orthographic_far: f32,
    /// Whether the scene is seen through this camera. If several are primary, see
    /// [`Scene::primary_camera`](crate::Scene::primary_camera).
    pub primary: bool,
}

impl Default for CameraComponent {
    fn default() -> Self {
        Self {
            orthographic: false,
            perspective_fov: FRAC_PI_4,
            perspective_near: 0.01,
            perspective_far: 1000.0,
            orthographic_size: 10.0,
            orthographic_near: -1.0,
            orthographic_far: 1.0,
            primary: true,
        }
    }
}

impl Component for CameraComponent {
    const KEY: &'static str = "CameraComponent";

    fn fields(&mut self, fields: &mut Fields) {
        let mut kind = usize::from(self.orthographic);
        fields(
            "Camera/ProjectionType",
            Field::NumberedChoice(&mut kind, &["Perspective".into(), "Orthographic".into()]),
        );
        self.orthographic = kind == 1;
        fields("Camera/PerspectiveFOV", Field::Angle(&mut self.perspective_fov));
        fields("Camera/PerspectiveNear", Field::Number(&mut self.perspective_near, POSITIVE));
        fields("Camera/PerspectiveFar", Field::Number(&mut self.perspective_far, POSITIVE));
        fields("Camera/OrthographicSize", Field::Number(&mut self.orthographic_size, POSITIVE));
        fields("Camera/OrthographicNear", Field::Number(&mut self.orthographic_near, ANY));
        fields("Camera/OrthographicFar", Field::Number(&mut self.orthographic_far, ANY));
        fields("Primary", Field::Bool(&mut self.primary));
    }
}

impl CameraComponent {
    /// The projection that is in use.
    pub fn projection(&self) -> Projection {
        if self.orthographic {
            Projection::Orthographic {
                height: self.orthographic_size,
                near: self.orthographic_near,
                far: self.orthographic_far,
            }
        } else {
            Projection::Perspective {
                fov_y: self.perspective_fov,
                near: self.perspective_near,
                far: self.perspective_far,
            }
        }
    }
}
