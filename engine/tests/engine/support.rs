//! What the tests share.

use std::cell::RefCell;
use std::fmt::{Debug, Display};
use std::ops::Deref;
use std::path::{Path, PathBuf};

use filbert::opengl::Feature;
use filbert::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// A headless context that fails its test on any GL error.
pub struct Gl(Context);

impl Gl {
    pub fn new() -> Self {
        Self(crate::turns::context_in_turn())
    }

    pub fn target(&self, width: u32, height: u32, formats: &[TextureFormat]) -> Framebuffer {
        let specification = FramebufferSpecification::new(width, height, formats.iter().copied());
        Framebuffer::new(self, specification).unwrap()
    }

    pub fn screen(&self, width: u32, height: u32) -> Framebuffer {
        self.target(width, height, &[TextureFormat::Rgba8, TextureFormat::Depth])
    }

    pub fn scene_renderer(&self) -> SceneRenderer {
        SceneRenderer::new(self, RenderSettings::default()).unwrap()
    }

    pub fn shader(&self, text: &str) -> Shader {
        self.try_shader(text).unwrap()
    }

    pub fn fullscreen_shader(&self, fragment: &str) -> Shader {
        self.shader(&format!(
            "#type vertex\n#include \"fullscreen.glsl\"\n#type fragment\n{fragment}"
        ))
    }

    pub fn fill(&self, command: RenderCommand, shader: &Shader) -> Result<(), GlError> {
        command.draw_range(shader, &VertexArray::new(self)?, 0..3, 0..1)
    }

    /// What was made, or `None` on a driver that lacks the feature. There the error must name it.
    #[track_caller]
    pub fn needing<T>(&self, feature: Feature, made: Result<T, GlError>) -> Option<T> {
        if self.features().has(feature) {
            return Some(made.unwrap());
        }
        assert_fails(made, &[&feature.to_string(), &feature.found_in()]);
        None
    }

    pub fn try_shader(&self, text: &str) -> Result<Shader, GlError> {
        Shader::new(self, &ShaderSource::parse("test.glsl", text).unwrap())
    }

    /// A vertex array of one `vec2`, `a_Position`.
    pub fn points(&self, points: &[[f32; 2]]) -> VertexArray {
        let mut buffer = VertexBuffer::new(self, points).unwrap();
        buffer.set_layout([(ShaderDataType::Float2, "a_Position")]);
        let mut array = VertexArray::new(self).unwrap();
        array.add_vertex_buffer(&buffer).unwrap();
        array
    }

    /// What a lookup in `uniform sampler u` gives.
    pub fn look_up(&self, texture: &Texture, sampler: &str, lookup: &str) -> [f32; 4] {
        let target = self.target(1, 1, &[TextureFormat::Rgba32F]);
        let shader = self.fullscreen_shader(&format!(
            "uniform {sampler} u; out vec4 o; void main() {{ o = {lookup}; }}"
        ));
        shader.set_texture("u", texture).unwrap();
        self.fill(RenderCommand::new(&target), &shader).unwrap();
        target.read_pixel(0, 0, 0).unwrap()
    }

    /// The GL calls that `work` makes.
    pub fn calls(&self, work: impl FnOnce()) -> Vec<String> {
        self.start_trace();
        work();
        self.finish_trace()
    }
}

impl Deref for Gl {
    type Target = Context;

    fn deref(&self) -> &Context {
        &self.0
    }
}

impl Drop for Gl {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.check_errors().unwrap();
        }
    }
}

/// A folder that is deleted when dropped. Its name has a space and an accent.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::Builder::new().prefix("mes modèles ").tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }

    /// An effect over the whole target, whose fragment stage has `v_TexCoord` and an output `o`.
    pub fn fullscreen_effect(&self, name: &str, fragment: &str) -> Effect {
        let head = "#type vertex\n#include \"fullscreen.glsl\"\n#type fragment\n";
        Effect::new(self.write(name, format!("{head}in vec2 v_TexCoord; out vec4 o;\n{fragment}")))
    }

    /// A mesh shader, whose fragment stage has `surface.glsl` before `fragment`.
    pub fn mesh_shader(&self, name: &str, fragment: &str) -> PathBuf {
        let head = "#type vertex\n#include \"mesh_vertex.glsl\"\n\
            void main() { emitVertex(a_Position, a_Normal); }\n\
            #type fragment\n#include \"surface.glsl\"\n";
        self.write(name, format!("{head}{fragment}"))
    }

    pub fn write_png(&self, name: &str, color: Color) -> PathBuf {
        let path = self.write(name, "");
        Image::from_fn(2, 2, |_, _| color).save_png(&path).unwrap();
        path
    }
}

/// The warnings that `work` logs on this thread.
pub fn warnings(work: impl FnOnce()) -> Vec<String> {
    thread_local!(static HEARD: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) });
    struct Listener;
    impl log::Log for Listener {
        fn enabled(&self, _: &log::Metadata) -> bool {
            true
        }
        fn log(&self, record: &log::Record) {
            HEARD.with_borrow_mut(|heard| heard.push(record.args().to_string()));
        }
        fn flush(&self) {}
    }
    log::set_logger(&Listener).ok();
    log::set_max_level(log::LevelFilter::Warn);
    HEARD.take();
    work();
    HEARD.take()
}

/// The same bytes on every run.
pub fn noise(length: usize) -> Vec<u8> {
    let mut state = 1_u64;
    let mut next = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 56) as u8
    };
    (0..length).map(|_| next()).collect()
}

/// A picture as text, top row first: `#` where there is any red.
pub fn sketch(target: &Framebuffer) -> String {
    let reds: Vec<f32> = target.read_attachment(0).unwrap();
    let row = |row: &[f32]| row.iter().map(|&red| if red > 0.0 { '#' } else { '.' }).collect();
    reds.chunks(target.size()[0] as usize).map(row).collect::<Vec<String>>().join(" ")
}

pub fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn pixel(target: &Framebuffer, x: u32, y: u32) -> [u8; 4] {
    target.read_pixel(0, x, y).unwrap()
}

/// The sRGB standard's encoding of an amount of light, written apart from the engine's.
pub fn srgb(light: f32) -> u8 {
    let curve = 1.055 * light.powf(1.0 / 2.4) - 0.055;
    (255.0 * if light < 0.003_130_8 { 12.92 * light } else { curve }).round() as u8
}

#[track_caller]
pub fn assert_pixel(found: [u8; 4], expected: [u8; 4]) {
    let is_near = found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1);
    assert!(is_near, "{found:?} is not {expected:?}");
}

#[track_caller]
pub fn assert_near<const N: usize>(found: impl Into<[f32; N]>, expected: [f32; N], within: f32) {
    let found = found.into();
    let is_near = found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= within);
    assert!(is_near, "{found:?} is not within {within} of {expected:?}");
}

/// Checks that there is an error, and that its message has all of these parts.
#[track_caller]
pub fn assert_fails<T, E: Display + Debug>(result: Result<T, E>, parts: &[&str]) {
    let Err(error) = result else { panic!("expected an error about {parts:?}") };
    let message = error.to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message:?} lacks some of {parts:?}");
}

/// Of the triangles, where the model's transforms put them.
pub fn area_and_bounds(model: &Model) -> (f64, Bounds) {
    let (mut area, mut bounds) = (0.0, Bounds::EMPTY);
    for part in &model.parts {
        for triangle in part.mesh.triangles() {
            let [a, b, c] =
                triangle.map(|corner| (part.transform * corner.position.push(1.0)).xyz());
            area += f64::from((b - a).cross(&(c - a)).norm()) / 2.0;
            bounds = bounds.union(Bounds::around([a, b, c]));
        }
    }
    (area, bounds)
}

pub fn triangle_count(model: &Model) -> usize {
    model.parts.iter().map(|part| part.mesh.indices().len() / 3).sum()
}

pub fn vertices(model: &Model) -> impl Iterator<Item = &MeshVertex> {
    let with_faces = model.parts.iter().filter(|part| !part.mesh.indices().is_empty());
    with_faces.flat_map(|part| part.mesh.vertices())
}

pub fn unlit(color: Color) -> Material {
    let mut material = Material::new(color);
    material.unlit = true;
    material
}

/// Looks along -z at 8 by 8 units.
pub fn front_view() -> Frame {
    let projection = Projection::Orthographic { height: 8.0, near: -10.0, far: 10.0 };
    plain_frame(Camera::new(Mat4::identity(), projection))
}

/// Renders until the picture rests, and says how many frames that took.
pub fn settle(renderer: &mut SceneRenderer, frame: &Frame, target: &Framebuffer) -> usize {
    let rests = |_: &usize| {
        renderer.render(frame, target).unwrap();
        !renderer.is_settling()
    };
    (1..300).find(rests).unwrap()
}

pub fn cube() -> Handle<Mesh> {
    Handle::new(Shape::Cube.mesh())
}

pub fn placed(at: [f32; 3], size: [f32; 3]) -> Mat4 {
    Transform::at(at).scale(size).matrix()
}

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
pub const BLACK: [u8; 4] = [0, 0, 0, 255];

/// A frame whose light comes out as it is.
pub fn plain_frame(camera: Camera) -> Frame {
    let mut frame = Frame::new();
    frame.submit_camera(camera);
    frame.look_mut().tone_mapping = ToneMapping::None;
    frame
}

/// Draws an image on a sprite on the left, and on a material on the right.
pub fn sprite_and_material(image: &Handle<Image>) -> Frame {
    let (mut frame, mut material) = (front_view(), unlit(Color::WHITE));
    material.base_color_map = Some(TextureMap::new(image));
    frame.submit(&cube(), &material.effect(), placed([4.0, 0.0, 0.0], [8.0; 3]));
    frame.sprites_mut().draw_quad(Quad::new([-4.0, 0.0], [8.0; 2]).texture(image));
    frame
}

/// Loads a scene with an entity for each line. Ids count from 1. Before a line's semicolon are the
/// keys of its transform, with `at` for `Translation`, and after it are its components.
pub fn scene_of(settings: &str, entities: &[impl AsRef<str>]) -> Scene {
    let mut text = format!("Scene: S\nVersion: 1\nSettings: {{{settings}}}\nEntities:\n");
    for (line, id) in entities.iter().zip(1..) {
        let (transform, components) = line.as_ref().split_once(';').unwrap();
        let transform = transform.replace("at:", "Translation:");
        text += &format!(
            "  - {{Entity: {id}, TagComponent: {{Tag: E{id}}}, \
             TransformComponent: {{{transform}}}, {components}}}\n"
        );
    }
    let mut scene = Scene::load(Folder::new().write("a.hazel", text)).unwrap();
    assert_eq!(scene.take_warnings(), [""; 0]);
    scene
}
