//! Cascaded shadow maps: where each of the sun's maps looks. Every size here comes from the
//! scene's or the camera's, so any scale works alike.

use nalgebra_glm::{self as glm, Mat4, Vec2, Vec3, vec3};

use crate::asset::Bounds;
use crate::renderer::camera::view_along;
use crate::renderer::{Camera, Light, Projection, RenderSettings};

pub(super) const MAX_CASCADES: usize = 4;
/// How many times farther each cascade reaches than the one before.
const CASCADE_RATIO: f32 = 3.0;
/// In a large scene the first of four cascades reaches this far, and each after it this many times as far.
const NEAREST_REACH: f32 = 12.0;
const MAX_RATIO: f32 = 4.0;
/// A cascade moves in steps, of which this many make its width.
const STEPS_ACROSS: u32 = 16;
/// A cascade's width over its sphere's radius. It leaves room for half a step on each side.
const MARGIN: f32 = 2.18;

/// A square of the world as the sun sees it.
#[derive(Clone, Copy, Default)]
pub(super) struct Cascade {
    pub center: Vec2,
    pub width: f32,
}

#[derive(Default)]
pub(super) struct Cascades {
    /// From the world to the sun's axes, with the scene's depth running from 0 to 1.
    pub view: Mat4,
    /// The distance that a depth from 0 to 1 stands for.
    depth: f32,
    pub cascades: [Cascade; MAX_CASCADES],
    pub count: usize,
}

impl Cascades {
    /// Shadows shimmer when the texels of a map slide over the world or change size. So a cascade
    /// is fitted to a sphere, which turning the camera does not change; its width goes up in steps;
    /// and it moves by whole texels. It moves by many at a time, so that most frames can keep its map.
    pub fn new(
        sun: &Light,
        scene: &Bounds,
        casters: &Bounds,
        camera: &Camera,
        aspect_ratio: f32,
        settings: &RenderSettings,
    ) -> Self {
        let rotation = view_along(Vec3::zeros(), sun.direction);
        let in_light_space = scene.transformed(&rotation);
        let depth =
            round_up(2.4 * in_light_space.half_size().z + 0.01 * in_light_space.radius(), 2.0);
        let middle = (in_light_space.center().z / depth * 8.0).round() / 8.0;
        let to_depth = glm::translation(&vec3(0.0, 0.0, 0.5 + middle))
            * glm::scaling(&vec3(1.0, 1.0, -1.0 / depth));
        let mut views = Self { view: to_depth * rotation, depth, ..Self::default() };

        let [near, far] = camera.projection.depth_range();
        let nearest =
            camera.position().metric_distance(&camera.position().sup(&scene.min).inf(&scene.max));
        let reach = round_up(farthest(scene, camera.position()), 1.0)
            .min(far)
            .min(settings.shadow_distance)
            - near;
        // Seen from the sun, each shadow lies behind what casts it.
        let shadows = casters.transformed(&rotation);
        let whole_width = round_up(MARGIN * shadows.half_size().xy().max(), 8.0);

        let (mut start, count) = (near, settings.cascades.clamp(1, MAX_CASCADES as u32));
        for steps_left in (0..count).rev() {
            let mut end = near + reach.max(0.0) / CASCADE_RATIO.powi(steps_left as i32);
            if steps_left > 0 && matches!(camera.projection, Projection::Perspective { .. }) {
                // However large the scene, the first maps stay near, and the last one takes the rest.
                let first = round_up(NEAREST_REACH * camera.unit() + 2.0 * nearest, 1.0);
                let skipped = (MAX_CASCADES as u32 - count) as f32 / 2.0;
                end = end.min(first * MAX_RATIO.powf((count - 1 - steps_left) as f32 + skipped));
            }
            let (center, radius) = sphere_around(camera, aspect_ratio, start, end);
            // A map is not worth its memory for what is out of reach, or only for the eye's own feet.
            if steps_left > 0
                && end < nearest.max((reach / 12.0).min(NEAREST_REACH / 3.0 * camera.unit()))
            {
                continue;
            }
            start = end;
            // Once a cascade would hold the whole scene, it is the last that is needed.
            let width = round_up(MARGIN * radius, 8.0);
            let width = if width > 0.8 * whole_width { whole_width } else { width };
            let center = if width == whole_width {
                shadows.center().xy()
            } else {
                (rotation * center.push(1.0)).xy()
            };
            let texel = width / settings.shadow_size as f32;
            let step = texel * (settings.shadow_size / STEPS_ACROSS).max(1) as f32;
            views.cascades[views.count] =
                Cascade { center: (center / step).map(f32::round) * step, width };
            views.count += 1;
            if width == whole_width {
                break;
            }
        }
        views
    }

    /// Whether a step of 16-bit depth is well under a texel of the finest map.
    pub fn fits_16_bits(&self, size: u32) -> bool {
        self.depth / 65_536.0 < 0.5 * self.cascades[0].width / size as f32
    }

    pub fn view_projection(&self, cascade: usize) -> Mat4 {
        let Cascade { center, width } = self.cascades[cascade];
        let (low, high) = (center.add_scalar(-width / 2.0), center.add_scalar(width / 2.0));
        // `view` gives depths from 0 to 1 along +z, and `ortho` counts along -z.
        glm::ortho(low.x, high.x, low.y, high.y, 0.0, -1.0) * self.view
    }
}

/// The sphere around what the camera sees between two distances.
fn sphere_around(camera: &Camera, aspect_ratio: f32, start: f32, end: f32) -> (Vec3, f32) {
    let corner = |distance| camera.projection.half_height_at(distance) * aspect_ratio.hypot(1.0);
    // The point of the view's axis that is as far from the near corners as from the far ones.
    let level =
        (start + end) / 2.0 + (corner(end).powi(2) - corner(start).powi(2)) / (2.0 * (end - start));
    let along = level.min(end);
    (camera.position() + camera.forward() * along, corner(end).hypot(end - along))
}

/// Rounds up on a logarithmic scale that has `steps` steps for each doubling.
pub(super) fn round_up(value: f32, steps: f32) -> f32 {
    ((value.max(1e-20).log2() * steps).ceil() / steps).exp2()
}

/// The distance from a point to the farthest corner of the scene.
pub(super) fn farthest(scene: &Bounds, from: Vec3) -> f32 {
    scene.corners().iter().map(|corner| corner.metric_distance(&from)).fold(0.0, f32::max)
}
