//! A batch renderer: it gathers many quads on the CPU, and draws them with one call.

use std::rc::Rc;

use nalgebra_glm::{Mat4, Vec3, vec4};

use super::buffer::{IndexBuffer, VertexBuffer};
use super::buffer_layout::BufferLayout;
use super::buffer_layout::ShaderDataType::{Float2, Float3, Float4, Int};
use super::error::Result;
use super::render_command;
use super::shader::Shader;
use super::texture::Texture2D;
use super::vertex_array::VertexArray;
use super::window::Gl;

const MAX_QUADS: u32 = 1000;
/// The length of `u_Textures` in the shader.
const MAX_TEXTURE_SLOTS: usize = 4;

#[derive(Clone, Copy)]
#[repr(C)]
struct QuadVertex {
    position: Vec3,
    color: [f32; 4],
    tex_coord: [f32; 2],
    tex_index: i32,
}

pub struct Renderer2D {
    gl: Gl,
    shader: Shader,
    vertex_array: VertexArray,
    vertices: Vec<QuadVertex>,
    texture_slots: Vec<Rc<Texture2D>>,
    /// Since `begin_scene`.
    pub draw_calls: u32,
}

impl Renderer2D {
    pub fn new(gl: &Gl) -> Result<Self> {
        // The vertices change with every batch. The indices never do.
        let mut indices = Vec::new();
        for quad in 0..MAX_QUADS {
            indices.extend([0, 1, 2, 2, 3, 0].map(|corner| 4 * quad + corner));
        }
        let layout = BufferLayout::new(&[
            (Float3, "a_Position"),
            (Float4, "a_Color"),
            (Float2, "a_TexCoord"),
            (Int, "a_TexIndex"),
        ]);
        let mut vertex_array = VertexArray::new(gl, IndexBuffer::new(gl, &indices)?)?;
        vertex_array.add_vertex_buffer(VertexBuffer::new::<QuadVertex>(gl, &[])?, &layout);

        let shader = Shader::new(gl, "shaders/course/batch.glsl")?;
        shader.bind();
        for slot in 0..MAX_TEXTURE_SLOTS {
            shader.set_int(&format!("u_Textures[{slot}]"), slot as i32);
        }
        let (gl, vertices, texture_slots) = (gl.clone(), Vec::new(), Vec::new());
        Ok(Self { gl, shader, vertex_array, vertices, texture_slots, draw_calls: 0 })
    }

    pub fn begin_scene(&mut self, view_projection: &Mat4) {
        self.shader.bind();
        self.shader.set_mat4("u_ViewProjection", view_projection);
        self.draw_calls = 0;
    }

    pub fn draw_quad(&mut self, transform: &Mat4, texture: &Rc<Texture2D>, color: [f32; 4]) {
        if self.vertices.len() == 4 * MAX_QUADS as usize {
            self.flush();
        }
        let tex_index = self.slot_of(texture) as i32;
        for tex_coord @ [u, v] in [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]] {
            let position = (transform * vec4(u - 0.5, v - 0.5, 0.0, 1.0)).xyz();
            self.vertices.push(QuadVertex { position, color, tex_coord, tex_index });
        }
    }

    /// Finds the texture among those of this batch, or gives it the next free slot.
    fn slot_of(&mut self, texture: &Rc<Texture2D>) -> usize {
        if let Some(slot) = self.texture_slots.iter().position(|held| Rc::ptr_eq(held, texture)) {
            return slot;
        }
        if self.texture_slots.len() == MAX_TEXTURE_SLOTS {
            self.flush();
        }
        self.texture_slots.push(texture.clone());
        self.texture_slots.len() - 1
    }

    pub fn end_scene(&mut self) {
        self.flush();
    }

    fn flush(&mut self) {
        // The shader looks in every slot, so the textures go round again to fill spare ones.
        for (slot, texture) in (0..MAX_TEXTURE_SLOTS).zip(self.texture_slots.iter().cycle()) {
            texture.bind(slot as u32);
        }
        self.vertex_array.vertex_buffers[0].set_data(&self.vertices);
        let index_count = self.vertices.len() as i32 / 4 * 6;
        self.shader.bind();
        render_command::draw_first_indices(&self.gl, &self.vertex_array, index_count);

        self.draw_calls += 1;
        self.vertices.clear();
        self.texture_slots.clear();
    }
}
