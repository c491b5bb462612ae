//! The renderer knows what is the same for a whole scene, so that each thing in it need not.

use nalgebra_glm::Mat4;

use super::render_command;
use super::shader::Shader;
use super::vertex_array::VertexArray;

pub struct Renderer<'a> {
    gl: &'a glow::Context,
    view_projection: Mat4,
}

impl<'a> Renderer<'a> {
    pub fn begin_scene(gl: &'a glow::Context, view_projection: Mat4) -> Self {
        Self { gl, view_projection }
    }

    pub fn submit(&self, shader: &Shader, vertex_array: &VertexArray, transform: &Mat4) {
        shader.bind();
        shader.set_mat4("u_ViewProjection", &self.view_projection);
        shader.set_mat4("u_Transform", transform);
        render_command::draw_indexed(self.gl, vertex_array);
    }
}
