//! Per-sample shading. Bright rings are drawn once, into a multisample texture. The left half of
//! the screen averages each pixel's samples and then tone-maps them, as a plain resolve does. The
//! right half tone-maps each sample first, which keeps the bright edges smooth.

use filbert::prelude::*;

use super::Demo;
use super::common::Captions;

const SAMPLES: u32 = 4;
/// How many times the strip at the bottom enlarges the scene's pixels.
const ZOOM: f32 = 6.0;
/// The point that the strip is centred on, as fractions of the scene from its bottom left.
const ZOOM_CENTRE: [f32; 2] = [0.62, 0.74];
/// The light of the room, which is an amount of light and not an sRGB colour.
const ROOM: [f32; 4] = [0.018, 0.02, 0.045, 1.0];

/// Each ring's colour, its diameter, and its speed in radians a second.
const RINGS: [(u32, f32, f32); 3] =
    [(0xff4810, 3.0, 0.23), (0x1070ff, 2.4, -0.31), (0xff1870, 1.8, 0.41)];
/// How many times brighter than white the rings are.
const GLOW: f32 = 24.0;

const CAPTIONS: [([f32; 2], &str); 2] = [
    ([0.25, 0.06], "Average, then tone-map"),
    ([0.75, 0.06], "Tone-map each sample, then average"),
];

pub struct PerSample {
    scene: Framebuffer,
    ring: VertexArray,
    ball: VertexArray,
    glowing: Shader,
    resolve: Shader,
    captions: Captions,
}

pub fn create(context: &Context, _: RenderSettings) -> Result<PerSample> {
    // This comes first: where there are no multisample textures, its error is the one to show.
    let resolve = Shader::load(context, "filbert:/shaders/demos/per_sample.glsl")?;

    let formats = [TextureFormat::Rgba16F, TextureFormat::Depth];
    let samples = Framebuffer::max_samples(context, &formats, SAMPLES).unwrap_or(1);
    let specification = FramebufferSpecification::new(320, 360, formats)
        .samples(samples)
        .multisample_textures()
        .label("scene");
    resolve.set_uniform("u_SampleCount", samples as i32)?;

    Ok(PerSample {
        scene: Framebuffer::new(context, specification)?,
        ring: upload(context, &thin_ring()?)?,
        ball: upload(context, &Shape::Sphere.mesh())?,
        glowing: Shader::load(context, "filbert:/shaders/demos/glowing_rings.glsl")?,
        resolve,
        captions: Captions::new(context),
    })
}

/// The built-in torus, with its tube pulled in until it is a wire of diameter 1.
fn thin_ring() -> Result<Mesh> {
    let torus = Shape::Torus.mesh();
    let mut vertices = torus.vertices().to_vec();
    for vertex in &mut vertices {
        let centre_of_tube = 0.5 * vec3(vertex.position.x, 0.0, vertex.position.z).normalize();
        vertex.position = centre_of_tube + 0.011 * vertex.normal;
    }
    Ok(Mesh::new(vertices, torus.indices().to_vec())?)
}

fn upload(context: &Context, mesh: &Mesh) -> Result<VertexArray> {
    let mut vertex_array = VertexArray::new(context)?;
    vertex_array.add_vertex_buffer(&VertexBuffer::from_vertices(context, mesh.vertices())?)?;
    vertex_array.set_index_buffer(&IndexBuffer::new(context, mesh.indices())?)?;
    Ok(vertex_array)
}

impl PerSample {
    /// Draws a ball inside three turning rings, into the multisample texture.
    fn draw_scene(&self, time: f32) -> Result<()> {
        let camera = Camera::perspective([0.0, 0.0, 5.2], [0.0, -0.45, 0.0]);
        let view_projection = camera.view_projection(self.scene.aspect_ratio());
        self.glowing.set_uniform("u_ViewProjection", view_projection)?;

        let command = RenderCommand::new(&self.scene).state(RenderState::OPAQUE);
        command.clear(ROOM.into())?;
        let draw = |mesh: &VertexArray, transform: Transform, color: u32, glow: f32| {
            let [red, green, blue, _] = Color::hex(color).to_linear();
            self.glowing.set_uniform("u_Transform", transform.matrix())?;
            self.glowing.set_uniform("u_Color", [red, green, blue])?;
            self.glowing.set_uniform("u_Glow", glow)?;
            command.draw(&self.glowing, mesh)
        };

        let centre = Transform::at([0.0; 3]);
        draw(&self.ball, centre.scale([1.1; 3]), 0xc8ccdc, 0.0)?;
        for (index, (color, diameter, speed)) in RINGS.into_iter().enumerate() {
            let tilt = [0.5 + 0.25 * index as f32 + speed * time, 0.0, 0.3 - 1.1 * index as f32];
            draw(&self.ring, centre.rotation(tilt).scale([diameter; 3]), color, GLOW)?;
        }
        Ok(())
    }

    /// Shows the scene in one half of the screen, with a part of it enlarged in a strip below.
    fn show(&self, target: &Framebuffer, half: Rect, per_sample: bool) -> Result<()> {
        self.resolve.set_texture("u_Samples", self.scene.multisample_texture(0)?)?;
        self.resolve.set_uniform("u_PerSample", per_sample)?;

        let [width, height] = self.scene.size().map(|side| side as f32);
        self.resolve.set_uniform("u_Area", [0.0, 0.0, width, height])?;
        RenderCommand::new(target).viewport(half).draw_fullscreen(&self.resolve)?;

        let (margin, strip_height) = (half.width.min(half.height) / 20, half.height / 5);
        let top = half.height - margin - strip_height;
        let strip = Rect::new(half.x + margin, top, half.width - 2 * margin, strip_height);
        let frame = Rect::new(
            strip.x.saturating_sub(1),
            top.saturating_sub(1),
            strip.width + 2,
            strip.height + 2,
        );
        RenderCommand::new(target).scissor(frame).clear(Color::hex(0x8088a0))?;

        let size = vec2(strip.width as f32, strip.height as f32) / ZOOM;
        let corner = vec2(ZOOM_CENTRE[0] * width, ZOOM_CENTRE[1] * height) - 0.5 * size;
        self.resolve.set_uniform("u_Area", [corner.x, corner.y, size.x, size.y])?;
        Ok(RenderCommand::new(target).viewport(strip).draw_fullscreen(&self.resolve)?)
    }
}

impl Layer for PerSample {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let [width, height] = tick.target.size();
        let middle = width / 2;
        self.scene.resize(middle.max(1), height)?;
        self.draw_scene(tick.time)?;

        self.show(tick.target, Rect::new(0, 0, middle, height), false)?;
        self.show(tick.target, Rect::new(middle, 0, width - middle, height), true)?;
        self.captions.draw(tick.target, CAPTIONS)
    }
}

impl Demo for PerSample {
    fn framebuffers(&self) -> Vec<&Framebuffer> {
        vec![&self.scene]
    }
}
