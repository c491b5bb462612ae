//! The series' `RenderCommand`: clears, draws and switches, so that a layer calls no OpenGL itself.

use glow::HasContext;

use super::vertex_array::VertexArray;

/// Fills the picture with a colour, and the depth buffer with "as far away as can be".
pub fn clear(gl: &glow::Context, [r, g, b, a]: [f32; 4]) {
    unsafe {
        gl.clear_color(r, g, b, a);
        gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
    }
}

/// Draws a whole vertex array with the shader that is bound.
pub fn draw_indexed(gl: &glow::Context, vertex_array: &VertexArray) {
    draw_first_indices(gl, vertex_array, vertex_array.index_buffer.count);
}

pub fn draw_first_indices(gl: &glow::Context, vertex_array: &VertexArray, count: i32) {
    vertex_array.bind();
    unsafe { gl.draw_elements(glow::TRIANGLES, count, glow::UNSIGNED_INT, 0) };
}

/// From now on, a fragment is kept only if it is nearer than what its pixel holds.
pub fn enable_depth_test(gl: &glow::Context) {
    unsafe { gl.enable(glow::DEPTH_TEST) };
}

/// From now on, a triangle whose corners run clockwise on the screen is not drawn.
pub fn enable_culling(gl: &glow::Context) {
    unsafe { gl.enable(glow::CULL_FACE) };
}
