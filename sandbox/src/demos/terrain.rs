//! Tessellation. The vertex buffer holds only a coarse grid of flat squares, and the GPU cuts each
//! into more triangles the nearer it is. The right half shows them.

use filbert::ShaderDataType::Float2;
use filbert::opengl::Feature;
use filbert::prelude::*;
use filbert::spec::PolygonMode;

use super::Demo;

const SKY: Color = Color::hex(0xb4c8e0);

pub struct Terrain {
    patches: VertexArray,
    shader: Shader,
}

pub fn create(context: &Context, _: RenderSettings) -> Result<Terrain> {
    let mut corners = Vec::new();
    for z in -8..8 {
        for x in -8..8 {
            corners.extend(
                [[x, z + 1], [x + 1, z + 1], [x, z], [x + 1, z]]
                    .map(|corner| corner.map(|n| 2.0 * n as f32)),
            );
        }
    }
    let mut buffer = VertexBuffer::new(context, &corners)?;
    buffer.set_layout([(Float2, "a_Position")]);
    let mut patches = VertexArray::new(context)?;
    patches.add_vertex_buffer(&buffer)?;
    Ok(Terrain { patches, shader: Shader::load(context, "filbert:/shaders/demos/terrain.glsl")? })
}

impl Layer for Terrain {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let Self { patches, shader } = self;
        let (sin, cos) = (0.1 * tick.time).sin_cos();
        let camera = Camera::perspective([8.0 * sin, 3.2, 8.0 * cos], [0.0, 0.3, 0.0]);
        shader
            .set_uniform("u_ViewProjection", camera.view_projection(tick.target.aspect_ratio()))?;
        shader.set_uniform("u_Eye", camera.position())?;
        shader.set_uniform("u_Sky", SKY.to_array())?;

        // The bias leaves room in front for the lines.
        let command = RenderCommand::new(tick.target).patches(4);
        command.clear(SKY)?;
        shader.set_uniform("u_Brightness", 1.0)?;
        command.state(RenderState::OPAQUE.depth_bias(1.0)).draw(shader, patches)?;

        if tick.target.context().features().has(Feature::PolygonMode) {
            let [width, height] = tick.target.size();
            let lines = command.state(RenderState::OPAQUE.polygon_mode(PolygonMode::Line));
            shader.set_uniform("u_Brightness", 0.45)?;
            lines.scissor(Rect::new(width / 2, 0, width, height)).draw(shader, patches)?;
        }
        Ok(())
    }
}

impl Demo for Terrain {}
