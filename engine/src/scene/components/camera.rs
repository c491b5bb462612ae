//! The camera.

use std::f32::consts::FRAC_PI_4;

use super::{ANY, POSITIVE};
use crate::renderer::Projection;
use crate::scene::{Component, Field, Fields};

/// A camera, which looks along the entity's -z. It keeps the values of both kinds of projection.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CameraComponent {
    /// Which projection is in use.
    pub orthographic: bool,
    /// From the bottom of the view to its top.
    pub perspective_fov: f32,
    /// The nearest that the perspective projection sees.
    pub perspective_near: f32,
    /// The farthest.
    pub perspective_far: f32,
    /// The whole height of the view.
    pub orthographic_size: f32,
    /// The nearest that the orthographic projection sees.
    pub orthographic_near: f32,
    /// The farthest.
    pub orthographic_far: f32,
    /// The scene is seen through a camera that has this: see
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
