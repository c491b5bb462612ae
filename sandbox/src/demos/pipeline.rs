//! One triangle, whose top corner can be moved about in clip space. Large pixels show which ones the
//! rasterizer gives it.

use filbert::ShaderDataType::Float3;
use filbert::opengl::Blit;
use filbert::prelude::*;

use super::common::Captions;
use super::common::shapes::GRAY;
use super::{Demo, Slider};

pub struct Pipeline {
    vertex_buffer: VertexBuffer,
    vertex_array: VertexArray,
    shader: Shader,
    pixels: Framebuffer,
    sliders: [Slider; 4],
    captions: Captions,
}

pub fn create(context: &Context, _: RenderSettings) -> Result<Pipeline> {
    let vertex_buffer = VertexBuffer::streamed(context, [(Float3, "a_Position")].into())?;
    let mut vertex_array = VertexArray::new(context)?;
    vertex_array.add_vertex_buffer(&vertex_buffer)?;
    let pixels = FramebufferSpecification::new(1, 1, [TextureFormat::Rgba8]).label("pixels");
    Ok(Pipeline {
        vertex_buffer,
        vertex_array,
        shader: Shader::load(context, "filbert:/shaders/course/orange.glsl")?,
        pixels: Framebuffer::new(context, pixels)?,
        sliders: [
            Slider::new("top-x", 0.0, -2.0..=2.0),
            Slider::new("top-y", 0.5, -2.0..=2.0),
            Slider::new("top-z", 0.0, -2.0..=2.0),
            Slider::whole("pixel-size", 1, 1..=40),
        ],
        captions: Captions::new(context),
    })
}

impl Layer for Pipeline {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let [x, y, z, pixel_size] = self.sliders.map(|slider| slider.value);
        self.vertex_buffer.set_data(&[[-0.5, -0.5, 0.0], [0.5, -0.5, 0.0], [x, y, z]])?;
        let [width, height] = tick.target.size().map(|side| side.div_ceil(pixel_size as u32));
        self.pixels.resize(width, height)?;

        let command = RenderCommand::new(&self.pixels);
        command.clear(GRAY)?;
        command.draw(&self.shader, &self.vertex_array)?;

        tick.target.blit_from(&self.pixels, Blit::new(0).filter(Filter::Nearest))?;
        self.captions.draw_line(tick.target, &format!("{width} x {height} pixels"))
    }
}

impl Demo for Pipeline {
    fn sliders(&mut self) -> &mut [Slider] {
        &mut self.sliders
    }
}
