//! What the tests share.

use std::fmt::{Debug, Display};
use std::ops::Deref;
use std::path::{Path, PathBuf};

use filbert::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// A headless context that fails its test on any GL error.
pub struct Gl(Context);

impl Gl {
    pub fn new() -> Self {
        Self(Context::headless().unwrap_or_else(|error| panic!("{error}")))
    }

    pub fn target(&self, width: u32, height: u32, formats: &[TextureFormat]) -> Framebuffer {
        let specification = FramebufferSpecification::new(width, height, formats.iter().copied());
        Framebuffer::new(self, specification).unwrap()
    }

    pub fn screen(&self, width: u32, height: u32) -> Framebuffer {
        self.target(width, height, &[TextureFormat::Rgba8, TextureFormat::Depth])
    }

    pub fn shader(&self, text: &str) -> Shader {
        Shader::new(self, &ShaderSource::parse("test.glsl", text).unwrap()).unwrap()
    }

    pub fn fullscreen_shader(&self, fragment: &str) -> Shader {
        self.shader(&format!(
            "#type vertex\n#include \"fullscreen.glsl\"\n#type fragment\n{fragment}"
        ))
    }

    pub fn fill(&self, command: RenderCommand, shader: &Shader) -> Result<(), GlError> {
        command.draw_range(shader, &VertexArray::new(self)?, 0..3, 0..1)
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

    pub fn write_png(&self, name: &str, color: Color) -> PathBuf {
        let path = self.write(name, "");
        Image::from_fn(2, 2, |_, _| color).save_png(&path).unwrap();
        path
    }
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
    model.parts.iter().flat_map(|part| part.mesh.vertices())
}

pub fn unlit(color: Color) -> Material {
    let mut material = Material::new(color);
    material.unlit = true;
    material
}

/// A frame whose light comes out as it is.
pub fn plain_frame(camera: Camera) -> Frame {
    let mut frame = Frame::new();
    frame.submit_camera(camera);
    frame.look_mut().tone_mapping = ToneMapping::None;
    frame
}
