//! The square that the 2D steps draw: one unit wide, with its middle at the origin.

use nalgebra_glm::{self as glm, Mat4, Vec3, vec3};

use super::buffer::{IndexBuffer, VertexBuffer};
use super::buffer_layout::BufferLayout;
use super::buffer_layout::ShaderDataType::{Float2, Float3};
use super::error::Result;
use super::vertex_array::VertexArray;
use super::window::Gl;

pub fn vertex_array(gl: &Gl) -> Result<VertexArray> {
    let vertices: [[f32; 5]; 4] = [
        [-0.5, -0.5, 0.0, 0.0, 0.0],
        [0.5, -0.5, 0.0, 1.0, 0.0],
        [0.5, 0.5, 0.0, 1.0, 1.0],
        [-0.5, 0.5, 0.0, 0.0, 1.0],
    ];
    let layout = BufferLayout::new(&[(Float3, "a_Position"), (Float2, "a_TexCoord")]);
    let mut square = VertexArray::new(gl, IndexBuffer::new(gl, &[0, 1, 2, 2, 3, 0])?)?;
    square.add_vertex_buffer(VertexBuffer::new(gl, &vertices)?, &layout);
    Ok(square)
}

/// Read from the right: give the square its size, then turn it, then move it.
pub fn transform([x, y]: [f32; 2], rotation: f32, [width, height]: [f32; 2]) -> Mat4 {
    glm::translation(&vec3(x, y, 0.0))
        * glm::rotation(rotation, &Vec3::z())
        * glm::scaling(&vec3(width, height, 1.0))
}
