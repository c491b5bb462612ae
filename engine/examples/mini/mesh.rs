//! Shapes in 3D.

use nalgebra_glm::{Vec2, Vec3, vec2};

use super::buffer::{IndexBuffer, VertexBuffer};
use super::buffer_layout::BufferLayout;
use super::buffer_layout::ShaderDataType::{Float2, Float3};
use super::error::Result;
use super::vertex_array::VertexArray;
use super::window::Gl;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct MeshVertex {
    pub position: Vec3,
    /// The direction that the surface faces here.
    pub normal: Vec3,
    pub tex_coord: Vec2,
}

pub fn upload(gl: &Gl, vertices: &[MeshVertex], indices: &[u32]) -> Result<VertexArray> {
    let layout =
        BufferLayout::new(&[(Float3, "a_Position"), (Float3, "a_Normal"), (Float2, "a_TexCoord")]);
    let mut mesh = VertexArray::new(gl, IndexBuffer::new(gl, indices)?)?;
    mesh.add_vertex_buffer(VertexBuffer::new(gl, vertices)?, &layout);
    Ok(mesh)
}

/// A cube that is one unit wide. Its texture repeats `tiling` times along each edge.
pub fn cube(gl: &Gl, tiling: f32) -> Result<VertexArray> {
    let (x, y, z) = (Vec3::x(), Vec3::y(), Vec3::z());
    let (mut vertices, mut indices) = (Vec::new(), Vec::new());
    // For each face, which ways are right and up to someone who looks at it from outside.
    for (right, up) in [(x, y), (-z, y), (-x, y), (z, y), (x, -z), (x, z)] {
        let normal = right.cross(&up);
        indices.extend([0, 1, 2, 2, 3, 0].map(|corner| vertices.len() as u32 + corner));
        for (u, v) in [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)] {
            let position = normal * 0.5 + right * (u - 0.5) + up * (v - 0.5);
            vertices.push(MeshVertex { position, normal, tex_coord: vec2(u, v) * tiling });
        }
    }
    upload(gl, &vertices, &indices)
}
