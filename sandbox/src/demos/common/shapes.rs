//! The shapes of the course's steps, so that a demo draws what its chapter's step does.

use filbert::ShaderDataType::{Float2, Float3};
use filbert::prelude::*;

/// The steps' background.
pub const GRAY: Color = Color::rgb(0.1, 0.1, 0.1);

pub fn vertex_array<T: filbert::bytemuck::Pod>(
    context: &Context,
    vertices: &[T],
    layout: impl Into<BufferLayout>,
    indices: &[u32],
) -> Result<VertexArray> {
    let mut vertex_buffer = VertexBuffer::new(context, vertices)?;
    vertex_buffer.set_layout(layout);
    let mut vertex_array = VertexArray::new(context)?;
    vertex_array.add_vertex_buffer(&vertex_buffer)?;
    vertex_array.set_index_buffer(&IndexBuffer::new(context, indices)?)?;
    Ok(vertex_array)
}

pub fn upload(context: &Context, mesh: &Mesh) -> Result<VertexArray> {
    vertex_array(context, mesh.vertices(), MeshVertex::layout(), mesh.indices())
}

/// A square that is one unit wide, with its middle at the origin.
pub struct Square(pub VertexArray);

impl Square {
    pub fn new(context: &Context) -> Result<Self> {
        let vertices: [[f32; 5]; 4] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]
            .map(|[u, v]| [u - 0.5, v - 0.5, 0.0, u, v]);
        let layout = [(Float3, "a_Position"), (Float2, "a_TexCoord")];
        vertex_array(context, &vertices, layout, &[0, 1, 2, 2, 3, 0]).map(Self)
    }

    pub fn draw(&self, command: RenderCommand, shader: &Shader, place: Transform) -> Result<()> {
        shader.set_uniform("u_Transform", place.matrix())?;
        Ok(command.draw(shader, &self.0)?)
    }
}

/// The steps show an image's numbers as they are, so sampling must not decode them from sRGB.
pub fn wood() -> Result<Image> {
    Ok(Image::load("filbert:/assets/textures/crate.png")?.linear())
}

pub fn white() -> Image {
    Image::from_fn(1, 1, |_, _| Color::WHITE)
}

/// One texel for each square.
pub fn checkerboard(squares: u32) -> Image {
    let color = |x, y| Color::hex(if (x + y) % 2 == 0 { 0x969aaa } else { 0x5a5e6e });
    Image::from_fn(squares, squares, color).linear().filter(Filter::Nearest).mipmaps(false)
}
