//! The cameras and the lights that a model can bring.

use crate::spec::Color;

/// A camera on one of a model's nodes. It looks along the node's -z.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ModelCamera {
    /// Its own name, or its node's.
    pub name: String,
    /// Its place in [`Model::nodes`](super::Model::nodes).
    pub node: usize,
    /// Whether it has no perspective.
    pub orthographic: bool,
    /// From the bottom of its view to the top: an angle, or if it is orthographic a length.
    pub height: f32,
    /// The nearest that it sees.
    pub near: f32,
    /// The farthest, if it has a limit.
    pub far: Option<f32>,
}

/// A light on one of a model's nodes. It shines along the node's -z.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ModelLight {
    /// Its own name, or its node's.
    pub name: String,
    /// Its place in [`Model::nodes`](super::Model::nodes).
    pub node: usize,
    /// Whether it is a sun.
    pub directional: bool,
    /// For a spot: the angles from its axis at which it starts to fade, and has faded out.
    pub cone: Option<[f32; 2]>,
    /// Its colour.
    pub color: Color,
    /// In lux for a sun, and otherwise in candela.
    pub intensity: f32,
    /// Where it has faded out, if anywhere.
    pub range: Option<f32>,
}
