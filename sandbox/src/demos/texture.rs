//! The square of the episode "Textures": four vertices with texture coordinates, and one image.

use filbert::ShaderDataType::{Float2, Float3};
use filbert::prelude::*;

use super::Demo;

pub struct TexturedQuad {
    vertex_array: VertexArray,
    shader: Shader,
    texture: Texture,
}

pub fn create(context: &Context, _: RenderSettings) -> Result<TexturedQuad> {
    let vertices: [[f32; 5]; 4] = [
        [-0.5, -0.5, 0.0, 0.0, 0.0],
        [0.5, -0.5, 0.0, 1.0, 0.0],
        [0.5, 0.5, 0.0, 1.0, 1.0],
        [-0.5, 0.5, 0.0, 0.0, 1.0],
    ];
    let mut vertex_buffer = VertexBuffer::new(context, &vertices)?;
    vertex_buffer.set_layout([(Float3, "a_Position"), (Float2, "a_TexCoord")]);

    let mut vertex_array = VertexArray::new(context)?;
    vertex_array.add_vertex_buffer(&vertex_buffer)?;
    vertex_array.set_index_buffer(&IndexBuffer::new(context, &[0_u32, 1, 2, 2, 3, 0])?)?;

    // The colours go to the window as they are, so sampling must not decode them.
    let image = Image::load("filbert:/assets/textures/crate.png")?.linear();
    Ok(TexturedQuad {
        vertex_array,
        shader: Shader::load(context, "filbert:/shaders/demos/texture.glsl")?,
        texture: Texture::from_image(context, &image)?,
    })
}

impl Layer for TexturedQuad {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let camera = Camera::orthographic([0.0, 0.0], 1.6);
        let view_projection = camera.view_projection(tick.target.aspect_ratio());
        self.shader.set_uniform("u_ViewProjection", view_projection)?;
        self.shader.set_uniform("u_Transform", glm::rotation(0.3 * tick.time, &Vec3::z()))?;
        self.shader.set_texture("u_Texture", &self.texture)?;

        let command = RenderCommand::new(tick.target);
        command.clear(Color::rgb(0.1, 0.1, 0.1))?;
        command.draw(&self.shader, &self.vertex_array)?;
        Ok(())
    }
}

impl Demo for TexturedQuad {}
