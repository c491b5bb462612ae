//! Why a scene that has just been read would show nothing through its camera.

use nalgebra_glm::{Mat4, Vec4};

use super::advice::Advice;
use crate::asset::Bounds;
use crate::renderer::{Camera, Projection};
use crate::scene::entities::Moment;
use crate::scene::extract::{flat_bounds, lights};
use crate::scene::{MeshComponent, Scene, SkyMode};

/// The window's shape is not known yet, so allow for a very wide one.
const ASPECT_RATIO: f32 = 4.0;

impl Scene {
    /// With no camera there is nothing to say, since the view is then fitted to the scene.
    pub(super) fn explain_a_blank_picture(&mut self, advice: &mut Advice) {
        let Some((entity, camera)) = self.primary_camera_at(Moment::NOW) else { return };
        let line = self.line_of(entity);
        if let Some(fault) = projection_fault(camera.projection) {
            return advice.add(line, format!("this camera sees nothing: {fault}"));
        }
        if let Some(cause) = self.why_nothing_is_seen(&camera) {
            advice.add(line, cause);
        }
    }

    fn why_nothing_is_seen(&mut self, camera: &Camera) -> Option<String> {
        let view_projection = camera.view_projection(ASPECT_RATIO);
        let (mut everything, mut sees_something, mut is_inside) = (Bounds::EMPTY, false, false);
        let mut has_light = self.settings.sky != SkyMode::Off && self.settings.sky_intensity > 0.0;
        let mut needs_light = true;

        self.for_each_placed(self.entities().collect(), |entity, _, transform, assets| {
            has_light |= lights(entity, &transform).any(|light| light.intensity > 0.0);
            let mut own = flat_bounds(entity, assets);
            needs_light &= own.is_empty();
            let mut hides_itself = false;
            if let Some(mesh) = entity.get::<&MeshComponent>() {
                let (bounds, glows) = assets.outline(&mesh);
                needs_light &= !glows;
                own = own.union(bounds);
                hides_itself = mesh.model.is_none() && holds(&bounds, &transform, camera);
            }
            everything = everything.union(own.transformed(&transform));
            is_inside |= hides_itself;
            sees_something |= !hides_itself && is_in_view(&own, &(view_projection * transform));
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
        let place = everything.center().map(f32::round) + back * nalgebra_glm::Vec3::z();
        let cause = if is_inside { "it is inside a mesh" } else { "nothing is in its view" };
        Some(format!(
            "this camera shows nothing, since {cause}. It looks along its -z, from {near} to \
             {far} away: try `Translation: {:?}` with no `Rotation`",
            place.as_slice()
        ))
    }
}

fn projection_fault(projection: Projection) -> Option<&'static str> {
    // As they were typed: `depth_range` has mended them.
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

/// Whether the camera is well inside a shape, from where all of its faces are culled.
fn holds(bounds: &Bounds, transform: &Mat4, camera: &Camera) -> bool {
    let Some(inverse) = transform.try_inverse() else { return false };
    let eye = (inverse * camera.position().push(1.0)).xyz();
    let is_solid = bounds.half_size().min() >= 0.4;
    is_solid && eye.norm() < 0.2 && matches!(camera.projection, Projection::Perspective { .. })
}

/// It is, unless all of its corners lie beyond one side of the view.
fn is_in_view(bounds: &Bounds, to_clip_space: &Mat4) -> bool {
    let corners = bounds.corners().map(|corner| to_clip_space * corner.push(1.0));
    let all_beyond =
        |axis: usize, side: f32| corners.iter().all(|at: &Vec4| side * at[axis] > at.w);
    !bounds.is_empty() && !(0..3).any(|axis| all_beyond(axis, 1.0) || all_beyond(axis, -1.0))
}
