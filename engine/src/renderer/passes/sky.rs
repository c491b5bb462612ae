//! The sky: made ready once for each environment, then used for light and drawn behind the scene.

use half::f16;
use nalgebra_glm::{self as glm, Vec3, vec3};

use super::Gpu;
use crate::asset::{Effect, Environment, Handle};
use crate::opengl::{Framebuffer, RenderCommand, Shader, Texture};
use crate::renderer::resources::{Cache, Variant, builtin};
use crate::renderer::shadow_views::cube_face;
use crate::renderer::{Frame, Projection, Result};
use crate::spec::{
    Comparison, FramebufferSpecification, Rect, RenderState, TextureFormat, TextureShape,
    TextureSpecification, Wrap,
};

const CUBE_SIZE: u32 = 128;
/// The mip level that holds a roughness of 1, as `lighting.glsl` expects.
const ROUGHEST_LEVEL: f32 = 5.0;

pub(in crate::renderer) struct SkyPass {
    sky: Handle<Effect>,
    prefilter: Handle<Effect>,
    prepared: Cache<Environment, Prepared>,
}

struct Prepared {
    panorama: Texture,
    reflections: Texture,
    irradiance: [Vec3; 9],
}

impl SkyPass {
    pub fn new() -> Self {
        Self { sky: builtin("sky"), prefilter: builtin("prefilter"), prepared: Cache::default() }
    }

    /// Makes the frame's sky ready if it is new, and returns its light on a matt surface.
    pub fn prepare(&mut self, gpu: &mut Gpu, frame: &Frame) -> Result<[Vec3; 9]> {
        self.prepared.sweep();
        let Some(sky) = &frame.sky else { return Ok(Default::default()) };
        let prepared = self.prepared.get_or_make(&sky.environment, || {
            let _group = gpu.context.debug_group("prefilter the sky");
            let panorama = upload(gpu, &sky.environment)?;
            let reflections = prefilter(gpu, &self.prefilter, &panorama)?;
            Ok(Prepared { panorama, reflections, irradiance: sky.environment.irradiance() })
        })?;
        Ok(prepared.irradiance)
    }

    pub fn bind(&self, frame: &Frame, shader: &Shader) -> Result<()> {
        let prepared = frame.sky.as_ref().and_then(|sky| self.prepared.get(&sky.environment));
        prepared
            .map_or(Ok(()), |prepared| shader.set_texture("u_Reflections", &prepared.reflections))
    }

    pub fn draw(
        &self,
        gpu: &mut Gpu,
        frame: &Frame,
        target: &Framebuffer,
        output: Variant,
    ) -> Result<()> {
        let Some(sky) = frame.sky.as_ref().filter(|sky| sky.visible) else { return Ok(()) };
        let Some(prepared) = self.prepared.get(&sky.environment) else { return Ok(()) };
        let slope = match frame.camera.projection {
            lens @ Projection::Perspective { .. } => lens.half_height_at(1.0),
            // Parallel rays would all meet one point of the sky.
            Projection::Orthographic { .. } => 0.4,
        };
        let rays = frame.camera.transform
            * glm::scaling(&vec3(slope * target.aspect_ratio(), slope, -1.0));

        let shader = gpu.effects.bind(&self.sky, output)?;
        shader.set_texture("u_Panorama", &prepared.panorama)?;
        shader.set_uniform("u_Rays", glm::mat4_to_mat3(&rays))?;
        shader.set_uniform("u_SkyIntensity", sky.intensity)?;
        shader.set_uniform("u_Exposure", frame.look.exposure)?;
        let state = RenderState::OVERWRITE.depth_test(Comparison::LessOrEqual).encode_srgb(false);
        gpu.draw_fullscreen(RenderCommand::new(target).state(state), &shader)
    }
}

fn upload(gpu: &Gpu, environment: &Environment) -> Result<Texture> {
    let (width, height) = environment.panorama.dimensions();
    let mut specification = TextureSpecification::new(width, height, TextureFormat::Rgba16F);
    specification.sampler.wrap = [Wrap::Repeat, Wrap::ClampToEdge];
    let texture = Texture::new(&gpu.context, specification.mipmaps(true).label("sky"))?;
    let texels = environment
        .panorama
        .pixels()
        .map(|light| [light[0], light[1], light[2], 1.0].map(f16::from_f32));
    texture.set_data(&texels.collect::<Vec<_>>())?;
    Ok(texture)
}

/// A cube map whose smaller levels are blurrier, as rougher surfaces reflect.
fn prefilter(gpu: &mut Gpu, effect: &Handle<Effect>, panorama: &Texture) -> Result<Texture> {
    let cube = TextureSpecification::new(CUBE_SIZE, CUBE_SIZE, TextureFormat::Rgba16F)
        .shape(TextureShape::Cube);
    let cube = Texture::new(&gpu.context, cube.mipmaps(true).label("reflections"))?;
    let scratch = FramebufferSpecification::new(CUBE_SIZE, CUBE_SIZE, [TextureFormat::Rgba16F]);
    let scratch = Framebuffer::new(&gpu.context, scratch.label("one face"))?;
    let shader = gpu.effects.bind(effect, Variant::default())?;
    shader.set_texture("u_Panorama", panorama)?;

    for level in 0..=CUBE_SIZE.ilog2() {
        let side = CUBE_SIZE >> level;
        shader.set_uniform("u_Roughness", (level as f32 / ROUGHEST_LEVEL).min(1.0))?;
        shader.set_uniform("u_Samples", if level == 0 { 1 } else { 16 << level.min(4) })?;
        for face in 0..6 {
            shader.set_uniform("u_Rays", cube_face(face))?;
            gpu.draw_fullscreen(
                RenderCommand::new(&scratch).viewport(Rect::new(0, CUBE_SIZE - side, side, side)),
                &shader,
            )?;
            cube.copy_face_from(&scratch, face, level)?;
        }
    }
    Ok(cube)
}
