//! The batch renderer of the episodes "Batch Rendering" and "Batch Rendering Textures", with
//! nothing added. `Renderer2D` is the same idea, grown up.

use filbert::prelude::*;

use super::common::{BACKGROUND, Captions};
use super::{Demo, Slider};

const MAX_QUADS: u32 = 1000;

vertex! {
    struct QuadVertex {
        position: Vec2 => "a_Position",
        color: [f32; 4] => "a_Color",
        tex_coord: Vec2 => "a_TexCoord",
        tex_index: i32 => "a_TexIndex",
    }
}

struct Batcher {
    vertices: Vec<QuadVertex>,
    vertex_buffer: VertexBuffer,
    vertex_array: VertexArray,
    shader: Shader,
    /// A batch is flushed when it has this many quads.
    capacity: u32,
    draw_calls: u32,
}

impl Batcher {
    fn new(context: &Context) -> Result<Self> {
        // The vertices change with every batch. The indices never do.
        let vertex_buffer = VertexBuffer::streamed(context, QuadVertex::layout())?;
        let mut indices = Vec::new();
        for quad in 0..MAX_QUADS {
            indices.extend([0, 1, 2, 2, 3, 0].map(|corner| 4 * quad + corner));
        }
        let mut vertex_array = VertexArray::new(context)?;
        vertex_array.add_vertex_buffer(&vertex_buffer)?;
        vertex_array.set_index_buffer(&IndexBuffer::new(context, &indices)?)?;

        let shader = Shader::load(context, "filbert:/shaders/demos/batcher.glsl")?;
        Ok(Self {
            vertices: Vec::new(),
            vertex_buffer,
            vertex_array,
            shader,
            capacity: MAX_QUADS,
            draw_calls: 0,
        })
    }

    fn draw_quad(
        &mut self,
        target: &Framebuffer,
        center: Vec2,
        color: Color,
        tex_index: i32,
    ) -> Result<()> {
        if self.vertices.len() == 4 * self.capacity as usize {
            self.flush(target)?;
        }
        for tex_coord in [vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(1.0, 1.0), vec2(0.0, 1.0)] {
            let position = center + (tex_coord - vec2(0.5, 0.5)) * 0.9;
            self.vertices.push(QuadVertex {
                position,
                color: color.to_array(),
                tex_coord,
                tex_index,
            });
        }
        Ok(())
    }

    fn flush(&mut self, target: &Framebuffer) -> Result<()> {
        self.vertex_buffer.set_data(&self.vertices)?;
        let indices = self.vertices.len() as u32 / 4 * 6;
        RenderCommand::new(target).draw_range(
            &self.shader,
            &self.vertex_array,
            0..indices,
            0..1,
        )?;
        self.vertices.clear();
        self.draw_calls += 1;
        Ok(())
    }
}

pub struct Grid {
    batcher: Batcher,
    textures: [Texture; 2],
    captions: Captions,
    sliders: [Slider; 1],
}

pub fn create(context: &Context, _: RenderSettings) -> Result<Grid> {
    // With a white texture in slot 0, a plain quad is a textured one too.
    let white = Image::from_fn(1, 1, |_, _| Color::WHITE);
    let wood = Image::load("filbert:/assets/textures/crate.png")?.linear();
    let textures = [Texture::from_image(context, &white)?, Texture::from_image(context, &wood)?];
    Ok(Grid {
        batcher: Batcher::new(context)?,
        textures,
        sliders: [Slider::whole("quads-per-batch", MAX_QUADS, 1..=MAX_QUADS)],
        captions: Captions::new(context),
    })
}

impl Layer for Grid {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let (batcher, camera) = (&mut self.batcher, Camera::orthographic([23.5, 11.0], 28.0));
        let view_projection = camera.view_projection(tick.target.aspect_ratio());
        batcher.shader.set_uniform("u_ViewProjection", view_projection)?;
        batcher.shader.set_texture("u_Textures[0]", &self.textures[0])?;
        batcher.shader.set_texture("u_Textures[1]", &self.textures[1])?;
        (batcher.capacity, batcher.draw_calls) = (self.sliders[0].count(), 0);

        RenderCommand::new(tick.target).clear(BACKGROUND)?;
        for row in 0..25_u8 {
            for column in 0..48_u8 {
                let center = vec2(f32::from(column), f32::from(row));
                let wave = (0.25 * center.metric_distance(&vec2(23.5, 12.0)) - tick.time).sin();
                let plain = Color::rgb(center.x / 48.0, 0.4, center.y / 25.0);
                let (color, slot) = if wave > 0.4 { (Color::WHITE, 1) } else { (plain, 0) };
                batcher.draw_quad(tick.target, center, color, slot)?;
            }
        }
        batcher.flush(tick.target)?;
        let caption = format!("1,200 quads in {} draw calls", batcher.draw_calls);
        self.captions.draw_line(tick.target, &caption)
    }
}

impl Demo for Grid {
    fn sliders(&mut self) -> &mut [Slider] {
        &mut self.sliders
    }
}
