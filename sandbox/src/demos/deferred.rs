//! Deferred shading, in place of the renderer's own geometry pass. The meshes are drawn once into a
//! G-buffer, and each light then costs only the pixels that it reaches.

use filbert::prelude::*;
use filbert::renderer::{Output, PassContext, RenderPass, Slot};

use super::Viewer;

const LIGHTS: u8 = 200;
const G_BUFFER: [(Output, TextureFormat, &str); 4] = [
    (Output::BaseColor, TextureFormat::Srgb8Alpha8, "g_BaseColor"),
    (Output::Normal, TextureFormat::Rgb10A2, "g_Normal"),
    (Output::Material, TextureFormat::Rgba8, "g_Material"),
    (Output::EntityId, TextureFormat::RedInteger, "g_EntityID"),
];

struct GBufferPass;

impl RenderPass for GBufferPass {
    fn name(&self) -> &'static str {
        "g-buffer"
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<(), GlError> {
        let named = G_BUFFER
            .map(|(_, format, name)| FramebufferTextureSpecification::new(format).name(name));
        let formats = named.into_iter().chain([TextureFormat::Depth.into()]);
        let g_buffer = pass.target("g-buffer", pass.size(), formats)?;
        let g_buffer = g_buffer.outputs(&G_BUFFER.map(|(output, ..)| output));
        g_buffer.clear();
        pass.draw_meshes(&g_buffer, &pass.view())?;

        for (index, (.., sampler)) in G_BUFFER.into_iter().enumerate() {
            pass.publish(sampler, g_buffer.color_attachment(index)?);
        }
        pass.publish("g_Depth", g_buffer.depth_attachment()?);
        Ok(())
    }
}

vertex! {
    struct LightVolume {
        /// The middle, and the radius.
        sphere: Vec4 => "a_Sphere",
        color: [f32; 4] => "a_Color",
    }
}

struct LightingPass {
    sun_and_sky: Handle<Effect>,
    point_light: Handle<Effect>,
    volumes: VertexBuffer,
    cube: VertexArray,
}

impl LightingPass {
    fn new(context: &Context) -> Result<Self> {
        let mesh = Shape::Cube.mesh();
        let corners: Vec<Vec3> = mesh.vertices().iter().map(|vertex| vertex.position).collect();
        let mut corners = VertexBuffer::new(context, &corners)?;
        corners.set_layout([(ShaderDataType::Float3, "a_Position")]);
        let volumes = VertexBuffer::streamed(context, LightVolume::layout().per_instance())?;
        let mut cube = VertexArray::new(context)?;
        cube.add_vertex_buffer(&corners)?;
        cube.add_vertex_buffer(&volumes)?;
        cube.set_index_buffer(&IndexBuffer::new(context, mesh.indices())?)?;

        let effect = |name| Handle::new(Effect::new(format!("filbert:/shaders/demos/{name}.glsl")));
        Ok(Self {
            sun_and_sky: effect("deferred_sun"),
            point_light: effect("deferred_light"),
            volumes,
            cube,
        })
    }
}

impl RenderPass for LightingPass {
    fn name(&self) -> &'static str {
        "deferred lighting"
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<(), GlError> {
        // This fills all of the picture's attachments, so the passes that follow find its depth.
        let picture = pass.picture()?;
        let shader = pass.shader(&picture, &self.sun_and_sky)?;
        let with_depth = RenderState::OVERWRITE.depth_write(true);
        RenderCommand::new(&picture).state(with_depth).draw_fullscreen(&shader)?;

        // The back of a box about each light, wherever something lies in front of that.
        let lights: [_; LIGHTS as usize] =
            std::array::from_fn(|index| light(index, pass.frame().time()));
        self.volumes.set_data(&lights)?;
        let state = RenderState::OVERWRITE.blend(Blend::Additive).cull(Cull::Front);
        let command = picture.command().state(state.depth_test(Comparison::GreaterOrEqual));
        let shader = pass.shader(&picture, &self.point_light)?;
        command.draw_instanced(&shader, &self.cube, 0..LIGHTS.into())
    }
}

/// They lie on a sunflower's spiral, and every other one goes round the other way.
fn light(index: usize, time: f32) -> LightVolume {
    let (share, way) = (index as f32 / f32::from(LIGHTS), (index % 2) as f32 - 0.5);
    let (sin, cos) = (2.4 * index as f32 + 0.3 * way * time).sin_cos();
    let from_middle = 9.0 * share.sqrt();
    LightVolume {
        sphere: vec4(from_middle * sin, 0.3, from_middle * cos, 1.3),
        color: Color::hsv(index as f32 * 0.618 % 1.0, 0.7, 1.0).to_linear().map(|part| 0.8 * part),
    }
}

pub fn create(context: &Context, mut settings: RenderSettings) -> Result<Viewer> {
    let mut scene = Scene::new();
    scene.settings.background = Color::hex(0x07080d);
    scene.settings.sky_intensity = 0.05;
    scene.settings.look.bloom = 0.3;
    let moon = scene.spawn("Moon", Transform::at([-3.0, 4.0, 2.0]).looking_at([0.0; 3]));
    scene.add::<DirectionalLightComponent>(moon, |moon| moon.intensity = 0.15);
    let floor = scene.spawn("Floor", Transform::default().scale([40.0; 3]));
    scene.add::<MeshComponent>(floor, |mesh| mesh.shape = Shape::Plane);
    for index in 0..81_u8 {
        let [x, z] = [index % 9, index / 9].map(|step| 2.0 * f32::from(step) - 8.0);
        let ball = scene.spawn("Ball", Transform::at([x, 0.45, z]).scale([0.9; 3]));
        scene.add::<MeshComponent>(ball, |mesh| {
            (mesh.shape, mesh.roughness) = (Shape::Sphere, Some(0.25));
        });
    }

    // A G-buffer has one sample for each pixel, so more in the picture would smooth nothing.
    settings.samples = 1;
    let mut viewer = Viewer::new(context, settings, scene)?.orbiting([5.0, 6.0, 10.0], [0.0; 3]);
    let renderer = viewer.renderer_mut();
    renderer.remove_pass("geometry");
    renderer.add_pass(Slot::BeforeOpaque, GBufferPass);
    renderer.add_pass(Slot::AfterOpaque, LightingPass::new(context)?);
    Ok(viewer)
}
