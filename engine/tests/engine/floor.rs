//! A lit floor seen from above, which the lighting tests measure.

use filbert::prelude::*;

use crate::support::*;

pub const SIDE: u32 = 200;

/// A floor of 10 by 10 times `scale`, seen from straight above with x to the right and z down.
pub struct Floor {
    pub frame: Frame,
    pub scale: f32,
    pub renderer: SceneRenderer,
    pub target: Framebuffer,
    _gl: Gl,
}

/// A white material with no highlight. Under a light of intensity pi, it reflects the cosine of the
/// light's angle.
pub fn chalk() -> Material {
    let mut chalk = Material::new(Color::WHITE);
    chalk.specular = 0.0;
    chalk
}

impl Floor {
    pub fn new(scale: f32, material: &Material) -> Self {
        let gl = Gl::new();
        let mut camera = Camera::perspective([0.0, 10.0 * scale, 0.0], [0.0; 3]);
        camera.projection =
            Projection::Orthographic { height: 10.0 * scale, near: 0.0, far: 20.0 * scale };
        let renderer = SceneRenderer::new(&gl, RenderSettings::default()).unwrap();
        let mut floor = Self {
            frame: plain_frame(camera),
            scale,
            renderer,
            target: gl.screen(SIDE, SIDE),
            _gl: gl,
        };
        floor.add(Shape::Plane, material, [0.0; 3], [10.0; 3]);
        floor
    }

    pub fn add(&mut self, shape: Shape, material: &Material, at: [f32; 3], size: [f32; 3]) {
        let transform =
            glm::scaling(&Vec3::repeat(self.scale)) * Transform::at(at).scale(size).matrix();
        self.frame.submit(&Handle::new(shape.mesh()), &material.effect(), transform);
    }

    /// Renders the floor, and returns the x (before scaling) and the red light of each pixel in the
    /// middle row.
    pub fn profile(&mut self) -> Vec<(f32, f32)> {
        self.renderer.render(&self.frame, &self.target).unwrap();
        let (light, attachment) = self.renderer.target(SceneTarget::Light).unwrap();
        let reds: Vec<f32> = light.read_attachment(attachment).unwrap();
        let row = reds.chunks(SIDE as usize).nth(SIDE as usize / 2).unwrap();
        (0..SIDE)
            .map(|column| (column as f32 + 0.5) / SIDE as f32 * 10.0 - 5.0)
            .zip(row.to_vec())
            .collect()
    }

    /// Checks the light along the middle row to within 2%, except in the ranges of x in `skipped`.
    #[track_caller]
    pub fn assert_light(&mut self, skipped: &[(f32, f32)], expected: impl Fn(f32) -> f32) {
        for (x, light) in self.profile() {
            let is_skipped = skipped.iter().any(|(from, to)| (from..to).contains(&&x));
            let is_near = (light - expected(x)).abs() <= 0.02 * expected(x) + 1e-4;
            assert!(
                is_skipped || is_near,
                "at {x}, scale {}: {light} is not {}",
                self.scale,
                expected(x)
            );
        }
    }
}

/// The light that `chalk` reflects at `x`, from a point light of intensity pi at this height above
/// the origin.
pub fn lamplight(height: f32, x: f32) -> f32 {
    let squared = height * height + x * x;
    height / squared.sqrt() / squared
}
