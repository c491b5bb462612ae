//! Light and shadow, against values worked out from the formulas.

use std::f32::consts::PI;

use filbert::prelude::*;

use crate::support::*;

const SIDE: u32 = 200;

/// A floor of 10 by 10 times `scale`, seen from straight above with x to the right and z down.
struct Stage {
    frame: Frame,
    scale: f32,
    renderer: SceneRenderer,
    target: Framebuffer,
    _gl: Gl,
}

/// White, with no highlight: under a light of pi it gives back the cosine of the light's angle.
fn chalk() -> Material {
    let mut chalk = Material::new(Color::WHITE);
    chalk.specular = 0.0;
    chalk
}

impl Stage {
    fn new(scale: f32, floor: &Material) -> Self {
        let gl = Gl::new();
        let mut camera = Camera::perspective([0.0, 10.0 * scale, 0.0], [0.0; 3]);
        camera.projection =
            Projection::Orthographic { height: 10.0 * scale, near: 0.0, far: 20.0 * scale };
        let renderer = SceneRenderer::new(&gl, RenderSettings::default()).unwrap();
        let mut stage = Self {
            frame: plain_frame(camera),
            scale,
            renderer,
            target: gl.screen(SIDE, SIDE),
            _gl: gl,
        };
        stage.add(Shape::Plane, floor, [0.0; 3], [10.0; 3]);
        stage
    }

    fn add(&mut self, shape: Shape, material: &Material, at: [f32; 3], size: [f32; 3]) {
        let transform =
            glm::scaling(&Vec3::repeat(self.scale)) * Transform::at(at).scale(size).matrix();
        self.frame.submit(&Handle::new(shape.mesh()), &material.effect(), transform);
    }

    /// The red light along the middle row, each with its x before scaling.
    fn profile(&mut self) -> Vec<(f32, f32)> {
        self.renderer.render(&self.frame, &self.target).unwrap();
        let (light, attachment) = self.renderer.target(SceneTarget::Light).unwrap();
        let reds: Vec<f32> = light.read_attachment(attachment).unwrap();
        let row = reds.chunks(SIDE as usize).nth(SIDE as usize / 2).unwrap();
        (0..SIDE)
            .map(|column| (column as f32 + 0.5) / SIDE as f32 * 10.0 - 5.0)
            .zip(row.to_vec())
            .collect()
    }

    /// Checks the floor to within 2%, but for the ranges of x in `skipped`.
    #[track_caller]
    fn assert_floor(&mut self, skipped: &[(f32, f32)], expected: impl Fn(f32) -> f32) {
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

/// On chalk, from a lamp of intensity pi at this height above the origin.
fn lamplight(height: f32, x: f32) -> f32 {
    let squared = height * height + x * x;
    height / squared.sqrt() / squared
}

#[test]
fn the_suns_shadow_starts_at_the_wall_and_ends_where_geometry_says_at_any_scale() {
    for scale in [0.01, 1.0, 1000.0] {
        let mut stage = Stage::new(scale, &chalk());
        // Its top is at 2 and its right face at -1, and the light goes 3 across for 4 down.
        stage.add(Shape::Cube, &chalk(), [-1.5, 1.0, 0.0], [1.0, 2.0, 4.0]);
        stage.frame.submit_light(Light::directional([3.0, -4.0, 0.0], PI));
        stage.assert_floor(&[(0.45, 0.55)], |x| if (-1.0..0.5).contains(&x) { 0.0 } else { 0.8 });
    }
}

#[test]
fn a_lamp_falls_off_with_the_square_of_the_distance() {
    let mut stage = Stage::new(1.0, &chalk());
    stage.frame.submit_light(Light::point([0.0, 2.0, 0.0], PI));
    stage.assert_floor(&[], |x| lamplight(2.0, x));
}

#[test]
fn point_and_spot_shadows_spread_out_from_the_lamp_at_any_scale() {
    for (scale, is_spot) in [0.01, 1.0, 1000.0].into_iter().flat_map(|it| [(it, false), (it, true)])
    {
        let mut stage = Stage::new(scale, &chalk());
        // Half-way up, from 1 to 1.5: its shadow lies from 2 to 3.
        stage.add(Shape::Plane, &chalk(), [1.25, 2.0, 0.0], [0.5, 1.0, 2.0]);
        let (place, intensity) = ([0.0, 4.0 * scale, 0.0], PI * scale * scale);
        let lamp = if is_spot {
            Light::spot(place, -Vec3::y(), 1.25, intensity)
        } else {
            Light::point(place, intensity)
        };
        stage.frame.submit_light(lamp.casts_shadows(true));
        let skipped = [(0.95, 1.55), (1.9, 2.1), (2.9, 3.1)];
        stage.assert_floor(
            &skipped,
            |x| if (2.0..3.0).contains(&x) { 0.0 } else { lamplight(4.0, x) },
        );
    }
}

#[test]
fn a_spot_lights_nothing_outside_its_cone() {
    let mut stage = Stage::new(1.0, &chalk());
    stage.frame.submit_light(Light::spot([0.0, 3.0, 0.0], -Vec3::y(), PI / 4.0, PI));
    stage.assert_floor(&[(-3.0, -2.0), (2.0, 3.0)], |x| {
        if x.abs() > 3.0 { 0.0 } else { lamplight(3.0, x) }
    });
}

#[test]
fn a_masked_material_casts_a_cut_out_shadow() {
    let mut stage = Stage::new(1.0, &chalk());
    let holed = Image::from_fn(4, 1, |x, _| Color::WHITE.with_alpha(f32::from(x != 1)));
    let mut fence = chalk().alpha_mode(AlphaMode::Mask(0.5));
    fence.base_color_map = Some(TextureMap::new(&Handle::new(holed.filter(Filter::Nearest))));
    // From -4.5 to -0.5, with a hole from -3.5 to -2.5. Its shadow lies 4.5 to the right.
    stage.add(Shape::Plane, &fence, [-2.5, 6.0, 0.0], [4.0; 3]);
    stage.frame.submit_light(Light::directional([3.0, -4.0, 0.0], PI));
    let edges = [0.0, 1.0, 2.0, 4.0].map(|x| (x - 0.06, x + 0.06));
    stage.assert_floor(&edges, |x| {
        if (0.0..1.0).contains(&x) || (2.0..4.0).contains(&x) { 0.0 } else { 0.8 }
    });
}

#[test]
fn a_highlight_has_the_height_that_ggx_gives_it() {
    let mut stage = Stage::new(1.0, &Material::new(Color::WHITE).metallic(1.0).roughness(0.5));
    stage.frame.submit_light(Light::directional(-Vec3::y(), 1.0));
    // Head on, D is 1 / (pi alpha^2), F is 1 and the visibility term is 1/4.
    stage.assert_floor(&[], |_| 1.0 / (PI * 0.25 * 0.25) / 4.0);
}

#[test]
fn a_normal_map_tilts_the_surface() {
    let mut bumpy = chalk();
    let towards_u = Image::from_fn(1, 1, |_, _| Color::rgb(0.8, 0.5, 0.9)).linear();
    bumpy.normal_map = Some(TextureMap::new(&Handle::new(towards_u)));
    let mut stage = Stage::new(1.0, &bumpy);
    stage.frame.submit_light(Light::directional([-4.0, -3.0, 0.0], PI));
    stage.assert_floor(&[], |_| 0.6 * 0.8 + 0.8 * 0.6);
}

#[test]
fn a_white_sphere_under_an_even_white_sky_neither_gains_nor_loses() {
    let sky = Sky::new(Environment::from_fn(|_| Vec3::repeat(1.0)));
    let mut stage = Stage::new(1.0, &unlit(Color::WHITE));
    for (index, (metallic, roughness)) in
        [(0.0, 0.1), (0.0, 1.0), (1.0, 0.1), (1.0, 0.5), (1.0, 1.0)].into_iter().enumerate()
    {
        let white = Material::new(Color::WHITE).metallic(metallic).roughness(roughness);
        stage.add(Shape::Sphere, &white, [2.0 * index as f32 - 4.0, 2.0, 0.0], [2.0; 3]);
    }
    stage.frame.submit_sky(&sky);
    stage.assert_floor(&[], |_| 1.0);
}

#[test]
fn a_floor_is_lit_by_the_sky_above_and_not_by_the_ground() {
    let mut stage = Stage::new(1.0, &chalk());
    // The cosine-weighted mean of y over the upper half is 2/3.
    stage.frame.submit_sky(&Sky::new(Environment::from_fn(|to| Vec3::repeat(1.0 + to.y))));
    stage.assert_floor(&[], |_| 1.0 + 2.0 / 3.0);
}

#[test]
fn past_the_cap_the_nearest_lamps_are_kept() {
    let mut stage = Stage::new(1.0, &chalk());
    (0..10).for_each(|_| stage.frame.submit_light(Light::point([0.0, 1.0, 0.0], 100.0)));
    (0..32).for_each(|_| {
        stage.frame.submit_light(Light::point([0.0, 5.0, 0.0], PI).casts_shadows(true))
    });
    stage.assert_floor(&[], |x| 32.0 * lamplight(5.0, x));
    assert_eq!(
        stage
            .renderer
            .framebuffers()
            .filter(|it| it.specification().shape == TextureShape::Cube)
            .count(),
        4
    );
}

#[test]
fn a_shadows_edge_stays_put_while_the_camera_moves() {
    let edge_seen_from = |pixels: u32| {
        let mut stage = Stage::new(1.0, &chalk());
        // A floor too large for one map, and texels much larger than pixels.
        stage.add(Shape::Plane, &chalk(), [0.0, -1.0, 0.0], [400.0; 3]);
        stage.add(Shape::Sphere, &chalk(), [-1.0, 3.0, 0.3], [2.0; 3]);
        stage.renderer.settings.shadow_size = 64;
        stage.frame.submit_light(Light::directional([3.0, -4.0, 0.0], PI));
        let mut camera = *stage.frame.camera();
        camera.transform.m14 += pixels as f32 * 10.0 / SIDE as f32;
        stage.frame.submit_camera(camera);
        stage.profile()[(105 - pixels) as usize..][..60]
            .iter()
            .map(|(_, light)| *light)
            .collect::<Vec<_>>()
    };
    let first: [f32; 60] = edge_seen_from(0).try_into().unwrap();
    assert!(first.iter().any(|light| *light < 0.1) && first.iter().any(|light| *light > 0.7));
    for pixels in [1, 2, 7] {
        assert_near(<[f32; 60]>::try_from(edge_seen_from(pixels)).unwrap(), first, 0.01);
    }
}
