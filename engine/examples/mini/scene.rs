//! A scene is a list of things to draw, which can be drawn with any shader and from any camera.

use std::rc::Rc;

use nalgebra_glm::{self as glm, Mat4, vec3};

use super::error::Result;
use super::mesh;
use super::renderer::Renderer;
use super::shader::Shader;
use super::texture::Texture2D;
use super::vertex_array::VertexArray;
use super::window::Gl;

pub struct Entity {
    pub name: String,
    pub mesh: Rc<VertexArray>,
    pub texture: Rc<Texture2D>,
    pub color: [f32; 4],
    pub transform: Mat4,
}

pub struct Scene {
    /// An entity's id is its place in this list.
    pub entities: Vec<Entity>,
}

impl Scene {
    /// A slab whose top is at y = 0.
    pub fn floor(gl: &Gl) -> Result<Self> {
        let floor = Entity {
            name: "Floor".into(),
            mesh: Rc::new(mesh::cube(gl, 3.0)?),
            texture: Rc::new(Texture2D::checkerboard(gl)?),
            color: [1.0; 4],
            transform: glm::translation(&vec3(0.0, -0.1, 0.0)) * glm::scaling(&vec3(6.0, 0.2, 6.0)),
        };
        Ok(Self { entities: vec![floor] })
    }

    pub fn draw(&self, gl: &Gl, shader: &Shader, view_projection: Mat4) {
        let renderer = Renderer::begin_scene(gl, view_projection);
        shader.bind();
        shader.set_int("u_Texture", 0);
        for (id, entity) in (0..).zip(&self.entities) {
            shader.set_int("u_EntityID", id);
            shader.set_float4("u_Color", entity.color);
            entity.texture.bind(0);
            renderer.submit(shader, &entity.mesh, &entity.transform);
        }
    }
}
