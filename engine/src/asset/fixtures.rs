//! The cameras and the lights that a model file can contain.

use crate::spec::Color;

/// A camera on one of a model's nodes. It looks along the node's -z.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ModelCamera {
    /// The camera's name, or its node's if it has none.
    pub name: String,
    /// The index of the camera's node in [`Model::nodes`](super::Model::nodes).
    pub node: usize,
    /// Whether the projection is orthographic rather than perspective.
    pub orthographic: bool,
    /// The vertical field of view in radians or, for an orthographic camera, the height of the
    /// view.
    pub height: f32,
    /// The distance to the near clipping plane.
    pub near: f32,
    /// The distance to the far clipping plane, or `None` for an infinite one.
    pub far: Option<f32>,
}

/// A light on one of a model's nodes. It shines along the node's -z.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ModelLight {
    /// The light's name, or its node's if it has none.
    pub name: String,
    /// The index of the light's node in [`Model::nodes`](super::Model::nodes).
    pub node: usize,
    /// Whether the light is directional, as the sun is.
    pub directional: bool,
    /// For a spot light, the inner and outer angles in radians. The light fades out between them.
    pub cone: Option<[f32; 2]>,
    /// The colour of the light.
    pub color: Color,
    /// The intensity: in lux for a directional light, and otherwise in candela.
    pub intensity: f32,
    /// The distance at which the light has faded to nothing, if it has a limit.
    pub range: Option<f32>,
}
