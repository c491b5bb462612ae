//! A depth pyramid, or hierarchical Z-buffer: each mip level holds the farthest depth of the texels
//! that it covers. Four texels of one level then say whether a whole object is hidden, which is how
//! a GPU does occlusion culling. Here a dot over each ball shows the answer. The test is
//! conservative: a hidden ball that is near a wall's edge may still count as visible.

use filbert::prelude::*;
use filbert::renderer::{PassContext, RenderPass, Slot};

use super::{Slider, Viewer};

const BALLS: usize = 24;
const RADIUS: f32 = 0.3;
/// The levels that are shown along the bottom.
const SHOWN_LEVELS: [u32; 4] = [1, 3, 4, 5];

fn effect(name: &str) -> Handle<Effect> {
    Handle::new(Effect::new(format!("filbert:/shaders/demos/{name}.glsl")))
}

/// Builds the pyramid from the scene's depth, and publishes it as `u_Pyramid`.
struct PyramidPass {
    specification: FramebufferSpecification,
    reduce: Handle<Effect>,
}

impl RenderPass for PyramidPass {
    fn name(&self) -> &'static str {
        "depth pyramid"
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<(), GlError> {
        let [width, height] = pass.size();
        let levels = width.max(height).ilog2() + 1;
        (self.specification.width, self.specification.height) = (width, height);
        self.specification.levels = levels;
        let pyramid = pass.target_from(&self.specification)?;
        let (scene, depth) = pass.scene_attachment(SceneTarget::Depth)?;

        let shader = pass.shader(&pyramid, &self.reduce)?;
        let write_depth = RenderState::OVERWRITE.depth_write(true);
        for level in 0..levels {
            pyramid.select_level(level)?;
            // A draw may read one level of a texture while it writes another.
            match level {
                0 => shader.set_texture("u_Finer", scene.texture(depth)?)?,
                _ => shader.set_texture_level("u_Finer", pyramid.depth_attachment()?, level - 1)?,
            }
            shader.set_uniform("u_Size", pyramid.size().map(|side| side as i32))?;
            pyramid.command().state(write_depth).draw_fullscreen(&shader)?;
        }
        pass.publish("u_Pyramid", pyramid.depth_attachment()?);
        Ok(())
    }
}

/// Draws a green or a red dot for each ball, and some levels of the pyramid.
struct ResultsPass {
    dots: Handle<Effect>,
    show_level: Handle<Effect>,
    /// For each ball: its middle, and its radius.
    spheres: VertexBuffer,
    vertex_array: VertexArray,
}

impl ResultsPass {
    fn new(context: &Context) -> Result<Self> {
        let layout = BufferLayout::from([(ShaderDataType::Float4, "a_Sphere")]);
        let spheres = VertexBuffer::streamed(context, layout)?;
        let mut vertex_array = VertexArray::new(context)?;
        vertex_array.add_vertex_buffer(&spheres)?;
        let (dots, show_level) = (effect("occlusion_test"), effect("pyramid_level"));
        Ok(Self { dots, show_level, spheres, vertex_array })
    }
}

impl RenderPass for ResultsPass {
    fn name(&self) -> &'static str {
        "occlusion test"
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<(), GlError> {
        let (picture, time) = (pass.picture()?, pass.frame().time());
        let [width, height] = picture.size();

        let spheres: [Vec4; BALLS] = std::array::from_fn(|ball| ball_at(ball, time).push(RADIUS));
        self.spheres.set_data(&spheres)?;
        let shader = pass.shader(&picture, &self.dots)?;
        let state = RenderState::OVERWRITE.point_size((height as f32 / 45.0).max(1.0));
        picture
            .command()
            .state(state)
            .primitive(Primitive::Points)
            .draw(&shader, &self.vertex_array)?;

        let shader = pass.shader(&picture, &self.show_level)?;
        shader.set_uniform("u_DepthRange", pass.frame().camera().projection.depth_range())?;
        for (column, level) in (0..).zip(SHOWN_LEVELS) {
            let tile = Rect::new(column * (width / 4), height - height / 4, width / 4, height / 4);
            shader.set_uniform("u_Level", level as i32)?;
            picture.command().viewport(tile).draw_fullscreen(&shader)?;
        }
        Ok(())
    }
}

/// The balls go round the walls in two rings.
fn ball_at(index: usize, time: f32) -> Vec3 {
    let (ring, turn) = (2.6 + 1.5 * (index % 2) as f32, index as f32 / BALLS as f32);
    let (sin, cos) = (std::f32::consts::TAU * turn + 0.2 * time).sin_cos();
    vec3(1.4 * ring * sin, RADIUS, ring * cos - 1.0)
}

fn move_balls(scene: &mut Scene, time: f32, _: &[Slider]) {
    let balls: Vec<EntityId> = scene.find_all("Ball").collect();
    for (index, ball) in balls.into_iter().enumerate() {
        let transform = Transform::at(ball_at(index, time)).scale([2.0 * RADIUS; 3]);
        scene.set_world_transform(ball, &transform.matrix());
    }
}

pub fn create(context: &Context, settings: RenderSettings) -> Result<Viewer> {
    let mut scene = Scene::new();
    scene.settings.sky = SkyMode::Visible;
    let sun = scene.spawn("Sun", Transform::at([-3.0, 5.0, 4.0]).looking_at([0.0; 3]));
    scene.add::<DirectionalLightComponent>(sun, |_| ());
    let mut add = |tag, transform, shape, color| {
        let entity = scene.spawn(tag, transform);
        scene.add::<MeshComponent>(entity, |mesh| {
            (mesh.shape, mesh.color) = (shape, Some(Color::hex(color)))
        });
    };
    add("Floor", Transform::default().scale([16.0; 3]), Shape::Plane, 0x9aa3ad);
    add("Wall", Transform::at([-2.2, 1.3, -0.6]).scale([3.0, 2.6, 0.3]), Shape::Cube, 0xc9a27a);
    add("Wall", Transform::at([1.9, 1.1, -1.2]).scale([2.6, 2.2, 0.3]), Shape::Cube, 0xc9a27a);
    for _ in 0..BALLS {
        add("Ball", Transform::default(), Shape::Sphere, 0x4a6fd0);
    }

    let viewer = Viewer::new(context, settings, scene)?.animated(move_balls);
    let mut viewer = viewer.orbiting([0.0, 2.6, 10.0], [0.0, -0.2, 0.0]);
    // Depth cannot be filtered, and an average of two depths would mean nothing.
    let depth =
        FramebufferTextureSpecification::new(TextureFormat::Depth32F).filter(Filter::Nearest);
    let specification = FramebufferSpecification::new(1, 1, [depth]).label("depth pyramid");
    let renderer = viewer.renderer_mut();
    renderer
        .add_pass(Slot::AfterOpaque, PyramidPass { specification, reduce: effect("reduce_depth") });
    renderer.add_pass(Slot::Display, ResultsPass::new(context)?);
    Ok(viewer)
}
