//! A 3D texture of densities. There is no mesh: each pixel's ray steps through the texture, and
//! gathers what it meets.

use filbert::prelude::*;

use super::common::BACKGROUND;
use super::{Demo, Slider};

const SIDE: u32 = 64;

pub struct Volume {
    densities: Texture,
    shader: Shader,
    no_vertices: VertexArray,
    sliders: [Slider; 2],
}

pub fn create(context: &Context, _: RenderSettings) -> Result<Volume> {
    let specification = TextureSpecification::new(SIDE, SIDE, TextureFormat::R8);
    let densities = Texture::new(context, specification.shape(TextureShape::Volume(SIDE)))?;
    let coordinate = |texel: u32| (texel as f32 + 0.5) / SIDE as f32 * 2.0 - 1.0;
    for layer in 0..SIDE {
        let points =
            (0..SIDE * SIDE).map(|at| Vec3::from([at % SIDE, at / SIDE, layer].map(coordinate)));
        let texels: Vec<u8> = points.map(|point| (255.0 * density(point)) as u8).collect();
        densities.set_layer_data(layer, &texels)?;
    }
    Ok(Volume {
        densities,
        sliders: [
            Slider::new("u_Step", 0.025, 0.01..=0.3),
            Slider::new("u_Absorption", 12.0, 0.0..=40.0),
        ],
        shader: Shader::load(context, "filbert:/shaders/demos/volume.glsl")?,
        no_vertices: VertexArray::new(context)?,
    })
}

/// A ball of the surface that is called a gyroid.
fn density(point: Vec3) -> f32 {
    let waves = point * 6.5;
    let gyroid = waves.map(f32::sin).dot(&waves.yzx().map(f32::cos));
    (1.0 - glm::smoothstep(0.0, 0.55, gyroid.abs()))
        * (1.0 - glm::smoothstep(0.85, 0.97, point.norm()))
}

impl Layer for Volume {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let (sin, cos) = (0.6 + 0.3 * tick.time).sin_cos();
        let camera = Camera::perspective([2.5 * sin, 1.1, 2.5 * cos], [0.0; 3]);
        let view_projection = camera.view_projection(tick.target.aspect_ratio());
        self.shader.set_texture("u_Densities", &self.densities)?;
        for slider in self.sliders {
            self.shader.set_uniform(slider.name, slider.value)?;
        }
        self.shader.set_uniform("u_Eye", camera.position())?;
        self.shader.set_uniform("u_InverseViewProjection", glm::inverse(&view_projection))?;

        let state = RenderState::OVERWRITE.blend(Blend::Premultiplied);
        let command = RenderCommand::new(tick.target).state(state);
        command.clear(BACKGROUND)?;
        Ok(command.draw_range(&self.shader, &self.no_vertices, 0..3, 0..1)?)
    }
}

impl Demo for Volume {
    fn sliders(&mut self) -> &mut [Slider] {
        &mut self.sliders
    }
}
