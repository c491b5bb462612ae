//! The sun: a light so far away that it comes from the same direction everywhere.

use nalgebra_glm::{Vec3, vec3};

use super::shader::Shader;

pub struct DirectionalLight {
    /// From any point towards the light, one unit long.
    pub to_light: Vec3,
    /// The light that reaches what the sun does not, as a fraction of the sun's.
    pub ambient: f32,
}

impl DirectionalLight {
    /// A sun that goes around the sky in about twenty seconds.
    pub fn circling(time: f32) -> Self {
        let angle = 0.3 * time - 0.9;
        Self { to_light: vec3(angle.sin(), 0.9, angle.cos()).normalize(), ambient: 0.15 }
    }

    /// Highlights depend on where the viewer is, so the shader is told that too.
    pub fn set_uniforms(&self, shader: &Shader, camera_position: Vec3) {
        shader.bind();
        shader.set_float3("u_ToLight", self.to_light);
        shader.set_float("u_Ambient", self.ambient);
        shader.set_float3("u_CameraPosition", camera_position);
        shader.set_float("u_Shininess", 32.0);
    }
}
