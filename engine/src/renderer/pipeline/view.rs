//! Where a pass sees the scene from, and which part of it.

use std::f32::consts::FRAC_PI_2;

use nalgebra_glm::{self as glm, Mat4, Vec3, Vec4, vec4};

use crate::asset::{Effect, Handle};
use crate::opengl::{Framebuffer, RenderCommand};
use crate::renderer::lighting::cube_face;
use crate::renderer::visibility::Filter;
use crate::renderer::{Camera, Projection};
use crate::spec::Rect;

/// A camera, and how a pass draws the frame through it. The frame's own is
/// [`PassContext::view`](super::PassContext::view).
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(super) camera: Camera,
    /// With none, that of the viewport.
    pub(super) aspect_ratio: Option<f32>,
    viewport: Option<Rect>,
    clip_plane: Option<Vec4>,
    pub(super) effect: Option<&'a Handle<Effect>>,
    pub(super) filter: Filter<'a>,
    /// For a light probe: only direct light, and the backs of faces in black with no alpha.
    pub(in crate::renderer) is_direct_only: bool,
}

debug_as!(View<'_>, |it| { camera: it.camera, viewport: it.viewport, clip_plane: it.clip_plane });

impl<'a> View<'a> {
    /// All of the frame through this camera, over the whole target.
    pub fn new(camera: Camera) -> Self {
        let (aspect_ratio, viewport, clip_plane, effect, filter) = Default::default();
        Self { camera, aspect_ratio, viewport, clip_plane, effect, filter, is_direct_only: false }
    }

    /// From a probe, through one face of a cube map.
    pub(in crate::renderer) fn of_probe(position: Vec3, face: u32, [near, far]: [f32; 2]) -> Self {
        let axes = glm::mat3_to_mat4(&cube_face(face)) * glm::scaling(&Vec3::new(1.0, 1.0, -1.0));
        let projection = Projection::Perspective { fov_y: FRAC_PI_2, near, far };
        let view = Self::new(Camera::new(glm::translation(&position) * axes, projection));
        Self { filter: Filter { probe: Some(position.into()), entities: None }, ..view }
    }

    /// Draws into this part of the target.
    #[must_use]
    pub fn viewport(self, viewport: Rect) -> Self {
        Self { viewport: Some(viewport), aspect_ratio: None, ..self }
    }

    /// Draws every mesh with this effect in place of its own.
    #[must_use]
    pub fn effect(self, effect: &'a Handle<Effect>) -> Self {
        Self { effect: Some(effect), ..self }
    }

    /// Draws only the meshes and sprites whose entity ids pass this test.
    #[must_use]
    pub fn only(self, filter: &'a dyn Fn(i32) -> bool) -> Self {
        Self { filter: Filter { entities: Some(filter), ..self.filter }, ..self }
    }

    /// Draws only what lies on the side of a plane that `normal` points to, as a portal needs.
    /// The plane replaces the near plane, so it counts only if the camera is on its other side.
    #[must_use]
    pub fn clipped(self, point: impl Into<Vec3>, normal: impl Into<Vec3>) -> Self {
        Self { clip_plane: Some(plane(point.into(), normal.into())), ..self }
    }

    /// What a flat mirror shows. Each point of the mirror is at the same place in this view as in
    /// the one that it came from.
    #[must_use]
    #[doc(alias = "planar reflection")]
    pub fn mirrored(mut self, point: impl Into<Vec3>, normal: impl Into<Vec3>) -> Self {
        let plane = plane(point.into(), normal.into());
        let reflection = Mat4::identity() - 2.0 * plane.xyz().push(0.0) * plane.transpose();
        self.camera.transform = reflection * self.camera.transform;
        Self { clip_plane: Some(plane), ..self }
    }

    /// Its camera.
    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// From the world's space to GL's clip space, when it is drawn into `target`.
    pub fn view_projection(&self, target: &Framebuffer) -> Mat4 {
        let view_projection = self.camera.view_projection(self.aspect_ratio_in(target));
        let cuts = |plane: &Vec4| match self.camera.projection {
            Projection::Perspective { .. } => plane.dot(&self.camera.position().push(1.0)) < 0.0,
            Projection::Orthographic { .. } => plane.xyz().dot(&self.camera.forward()) > 0.0,
        };
        match self.clip_plane.filter(cuts) {
            Some(plane) => with_near_plane(view_projection, plane),
            None => view_projection,
        }
    }

    pub(super) fn aspect_ratio_in(&self, target: &Framebuffer) -> f32 {
        let of_viewport = self.viewport.map(|area| area.width as f32 / area.height as f32);
        self.aspect_ratio.or(of_viewport).unwrap_or(target.aspect_ratio())
    }

    /// Seen in a mirror, the corners of each triangle go round the other way.
    pub(super) fn flips_winding(&self) -> bool {
        glm::mat4_to_mat3(&self.camera.transform).determinant() < 0.0
    }

    pub(super) fn command<'t>(&self, target: &'t Framebuffer) -> RenderCommand<'t> {
        let command = RenderCommand::new(target);
        self.viewport.map_or(command, |area| command.viewport(area).scissor(area))
    }
}

/// Its dot product with a point is that point's distance in front of it.
fn plane(point: Vec3, normal: Vec3) -> Vec4 {
    let normal = normal.try_normalize(0.0).unwrap_or(Vec3::y());
    normal.push(-normal.dot(&point))
}

/// Eric Lengyel's oblique near plane, which needs nothing of a shader. The far plane tilts to pass
/// through the corner of the view that is farthest from the new near plane.
fn with_near_plane(mut view_projection: Mat4, plane: Vec4) -> Mat4 {
    let Some(inverse) = view_projection.cast::<f64>().try_inverse() else { return view_projection };
    let in_clip_space = inverse.transpose() * plane.cast::<f64>();
    let corner = vec4(in_clip_space.x.signum(), in_clip_space.y.signum(), 1.0, 1.0);
    let scale = 2.0 / in_clip_space.dot(&corner).abs().max(1e-12);
    let depth_row = plane.transpose() * scale as f32 - view_projection.row(3);
    view_projection.set_row(2, &depth_row);
    view_projection
}
