//! The sky: made ready once for each environment, then used for light and drawn behind the scene.

use half::f16;
use nalgebra_glm::{Mat3, Vec3};

use super::{Cache, Effects, Variant, builtin};
use crate::asset::{Effect, Environment, Handle};
use crate::opengl::{Context, Framebuffer, RenderCommand, Shader, Texture};
use crate::renderer::lighting::{LightFormat, Lighting, cube_face};
use crate::renderer::{Result, Sky};
use crate::spec::{
    Color, FramebufferSpecification, TextureFormat, TextureShape, TextureSpecification, Wrap,
};

const CUBE_SIZE: u32 = 128;
/// The mip level that holds a roughness of 1, as `environment.glsl` expects.
const ROUGHEST_LEVEL: f32 = 5.0;

pub(in crate::renderer) struct Skies {
    /// The effect that draws a sky behind the scene.
    pub effect: Handle<Effect>,
    prefilter: Handle<Effect>,
    prepared: Cache<Environment, Prepared>,
}

struct Prepared {
    panorama: Texture,
    reflections: Texture,
    irradiance: [Vec3; 9],
    /// The light that a stored 1 stands for, in the three fields above.
    range: f32,
}

impl Skies {
    pub fn new() -> Self {
        Self { effect: builtin("sky"), prefilter: builtin("prefilter"), prepared: Cache::default() }
    }

    /// Makes a frame's sky ready if it is new, and gives its light to the shaders.
    pub fn prepare(
        &mut self,
        effects: &mut Effects,
        lighting: &mut Lighting,
        sky: Option<&Sky>,
    ) -> Result<()> {
        let Some(sky) = sky else {
            lighting.set_sky([Vec3::zeros(); 9], 0.0);
            return Ok(());
        };
        let prepared = self.prepared.get_or_make(&sky.environment, || {
            let context = effects.context().clone();
            let _group = context.debug_group("prefilter the sky");
            let light = LightFormat::nearest_to(TextureFormat::Rgba16F, &context);
            let range = f32::from(light.range);
            let panorama = upload(&context, &sky.environment, light)?;
            let shader = effects.compiled(&self.prefilter, Variant::default())?;
            let reflections = prefilter(&context, &shader, &panorama)?;
            let irradiance = sky.environment.irradiance().map(|term| term / range);
            Ok(Prepared { panorama, reflections, irradiance, range })
        })?;
        lighting.set_sky(prepared.irradiance, sky.intensity * prepared.range);
        effects.published.set_texture("u_Reflections", &prepared.reflections);
        Ok(())
    }

    /// Gives the shader of [`effect`](Self::effect) a sky that has been prepared.
    pub fn set_inputs(&self, shader: &Shader, sky: &Sky, rays: Mat3) -> Result<()> {
        let Some(prepared) = self.prepared.get(&sky.environment) else { return Ok(()) };
        shader.set_texture("u_Panorama", &prepared.panorama)?;
        shader.set_uniform("u_Rays", rays)?;
        shader.set_uniform("u_SkyIntensity", sky.intensity * prepared.range)
    }

    pub fn sweep(&mut self) {
        self.prepared.sweep();
    }
}

fn upload(context: &Context, environment: &Environment, stored: LightFormat) -> Result<Texture> {
    let (width, height) = environment.panorama.dimensions();
    let mut specification = TextureSpecification::new(width, height, stored.format);
    specification.sampler.wrap = [Wrap::Repeat, Wrap::ClampToEdge];
    let texture = Texture::new(context, specification.mipmaps(true).label("sky"))?;
    let dimmed = |channel: f32| channel / f32::from(stored.range);
    let texels = environment.panorama.pixels().map(|light| light.0.map(dimmed));
    let texels = texels.map(|[r, g, b]| [r, g, b, 1.0]);
    if stored.format == TextureFormat::Rgba16F {
        texture.set_data(&texels.map(|light| light.map(f16::from_f32)).collect::<Vec<_>>())?;
    } else {
        let bytes = texels.map(|light| Color::from_linear(light).to_rgba8());
        texture.set_data(&bytes.collect::<Vec<_>>())?;
    }
    Ok(texture)
}

/// A cube map whose smaller levels are blurrier, as rougher surfaces reflect.
fn prefilter(context: &Context, shader: &Shader, panorama: &Texture) -> Result<Texture> {
    let format = panorama.specification().format;
    let cube = FramebufferSpecification::new(CUBE_SIZE, CUBE_SIZE, [format]);
    let cube = cube.shape(TextureShape::Cube).levels(CUBE_SIZE.ilog2() + 1).label("reflections");
    let cube = Framebuffer::new(context, cube)?;
    shader.set_texture("u_Panorama", panorama)?;

    for level in 0..cube.specification().levels {
        cube.select_level(level)?;
        shader.set_uniform("u_Roughness", (level as f32 / ROUGHEST_LEVEL).min(1.0))?;
        shader.set_uniform("u_Samples", if level == 0 { 1 } else { 16 << level.min(4) })?;
        for face in 0..6 {
            shader.set_uniform("u_Rays", cube_face(face))?;
            cube.select_layer(face)?;
            RenderCommand::new(&cube).draw_fullscreen(shader)?;
        }
    }
    Ok(cube.color_attachment(0)?.share())
}
