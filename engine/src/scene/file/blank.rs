//! Explains why a scene that has just been loaded would show nothing through its camera.

use nalgebra_glm::{Mat4, Vec4};

use super::warnings::FileWarnings;
use crate::asset::Bounds;
use crate::renderer::{Camera, Projection};
use crate::scene::entities::Moment;
use crate::scene::extract::{bounds_2d, lights};
use crate::scene::{MeshComponent, Scene, SkyMode};

/// The window's shape is not known yet, so allow for a very wide one.
const ASPECT_RATIO: f32 = 4.0;

impl Scene {
    /// Adds a warning if the primary camera would show nothing. A scene with no camera needs none,
    /// since the view is then fitted to it.
    pub(super) fn warn_if_blank(&mut self, warnings: &mut FileWarnings) {
        let Some((entity, camera)) = self.primary_camera_at(Moment::NOW) else { return };
        let line = self.line_of(entity);
        if let Some(problem) = projection_problem(camera.projection) {
            return warnings.add(line, format!("this camera sees nothing: {problem}"));
        }
        if let Some(cause) = self.why_nothing_is_seen(&camera) {
            warnings.add(line, cause);
        }
    }

    fn why_nothing_is_seen(&mut self, camera: &Camera) -> Option<String> {
        let view_projection = camera.view_projection(ASPECT_RATIO);
        let (mut everything, mut sees_something, mut is_inside) = (Bounds::EMPTY, false, false);
        let mut has_light = self.settings.sky != SkyMode::Off && self.settings.sky_intensity > 0.0;
        let mut needs_light = true;

        self.for_each_with_transform(self.entities().collect(), |entity, _, transform, assets| {
            has_light |= lights(entity, &transform).any(|light| light.intensity > 0.0);
            let mut local_bounds = bounds_2d(entity, assets);
            needs_light &= local_bounds.is_empty();
            let mut surrounds_camera = false;
            if let Some(mesh) = entity.get::<&MeshComponent>() {
                let (bounds, glows) = assets.load_and_measure(&mesh);
                needs_light &= !glows;
                local_bounds = local_bounds.union(bounds);
                surrounds_camera =
                    mesh.model.is_none() && contains_camera(&bounds, &transform, camera);
            }
            everything = everything.union(local_bounds.transformed(&transform));
            is_inside |= surrounds_camera;
            sees_something |=
                !surrounds_camera && is_in_view(&local_bounds, &(view_projection * transform));
        });

        if everything.is_empty() {
            return None;
        }
        if sees_something {
            let fix = "add a DirectionalLightComponent, or set `Sky: LightOnly` under `Settings`";
            return (needs_light && !has_light)
                .then(|| format!("this camera sees only black, since there is no light: {fix}"));
        }
        let [near, far] = camera.projection.depth_range();
        let back = (2.0 * everything.radius()).ceil().max(near).min(0.5 * (near + far));
        let position = everything.center().map(f32::round) + back * nalgebra_glm::Vec3::z();
        let cause = if is_inside { "it is inside a mesh" } else { "nothing is in its view" };
        Some(format!(
            "this camera shows nothing, since {cause}. It looks along its -z, from {near} to \
             {far} away: try `Translation: {:?}` with no `Rotation`",
            position.as_slice()
        ))
    }
}

/// What is wrong with a projection that can show nothing.
fn projection_problem(projection: Projection) -> Option<&'static str> {
    // These are the planes as the file has them. `depth_range` would give corrected ones.
    let (Projection::Perspective { near, far, .. } | Projection::Orthographic { near, far, .. }) =
        projection;
    match projection {
        Projection::Perspective { .. } if near <= 0.0 => Some("`PerspectiveNear` must be above 0"),
        Projection::Perspective { .. } if far <= near => {
            Some("`PerspectiveFar` must be above `PerspectiveNear`")
        }
        Projection::Perspective { fov_y: ..=0.0, .. } => {
            Some("`PerspectiveFOV` must be above 0, and 0.8 is usual")
        }
        Projection::Orthographic { height: 0.0, .. } => Some("`OrthographicSize` must be above 0"),
        Projection::Orthographic { .. } if far <= near => {
            Some("`OrthographicFar` must be above `OrthographicNear`")
        }
        _ => None,
    }
}

/// Whether the camera is well inside a shape, where back-face culling hides all of it.
fn contains_camera(bounds: &Bounds, transform: &Mat4, camera: &Camera) -> bool {
    let Some(inverse) = transform.try_inverse() else { return false };
    let eye = (inverse * camera.position().push(1.0)).xyz();
    let is_solid = bounds.half_size().min() >= 0.4;
    is_solid && eye.norm() < 0.2 && matches!(camera.projection, Projection::Perspective { .. })
}

/// Whether a box may be in the view frustum. It is, unless all of its corners lie outside one
/// plane.
fn is_in_view(bounds: &Bounds, to_clip_space: &Mat4) -> bool {
    let corners = bounds.corners().map(|corner| to_clip_space * corner.push(1.0));
    let all_beyond =
        |axis: usize, side: f32| corners.iter().all(|at: &Vec4| side * at[axis] > at.w);
    !bounds.is_empty() && !(0..3).any(|axis| all_beyond(axis, 1.0) || all_beyond(axis, -1.0))
}
