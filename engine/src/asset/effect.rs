//! How something is drawn: a shader, its render state, and its own parameters and textures.

use std::path::PathBuf;

use super::{Handle, Image};
use crate::spec::{Blend, RenderState, Uniform};

/// A shader with everything that it needs. It is plain data: a renderer compiles the shader at
/// first use, shares the program between effects, and reloads it when its files are saved.
///
/// The lit [`Material`](crate::Material) is one effect. A mesh shader of your own gets instancing,
/// light, shadows and picking by including `mesh_vertex.glsl` and `surface.glsl`; a 2D one includes
/// `sprite_vertex.glsl` and `sprite_fragment.glsl`.
#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    pub(crate) shader: PathBuf,
    pub(crate) defines: Vec<String>,
    pub(crate) state: RenderState,
    pub(crate) parameters: Vec<(String, Uniform)>,
    pub(crate) textures: Vec<(String, Handle<Image>)>,
}

impl Effect {
    /// An effect with the shader at this path, and [`RenderState::OPAQUE`].
    pub fn new(shader: impl Into<PathBuf>) -> Self {
        let (defines, parameters, textures) = Default::default();
        Self { shader: shader.into(), defines, state: RenderState::OPAQUE, parameters, textures }
    }

    /// Sets its render state. Meshes that blend are drawn back to front, and cast no shadow.
    #[must_use]
    pub fn state(self, state: RenderState) -> Self {
        Self { state, ..self }
    }

    /// Adds a `#define` to the shader.
    #[must_use]
    pub fn define(mut self, definition: impl Into<String>) -> Self {
        self.defines.push(definition.into());
        self
    }

    /// Gives a uniform its value.
    #[must_use]
    pub fn parameter(mut self, name: impl Into<String>, value: impl Into<Uniform>) -> Self {
        self.parameters.push((name.into(), value.into()));
        self
    }

    /// Gives a `sampler2D` its image.
    #[must_use]
    pub fn texture(mut self, name: impl Into<String>, image: &Handle<Image>) -> Self {
        self.textures.push((name.into(), image.clone()));
        self
    }

    pub(crate) fn blends(&self) -> bool {
        self.state.blend != Blend::Off
    }
}
