//! Where a pass sees the scene from, and which part of it.

use std::f32::consts::FRAC_PI_2;

use nalgebra_glm::{self as glm, Mat3, Mat4, Vec2, Vec3, Vec4, vec3, vec4};

use super::Target;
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
    /// `None` is the aspect ratio of the viewport.
    pub(super) aspect_ratio: Option<f32>,
    /// How far the picture is moved, in normalised device coordinates.
    pub(super) jitter: Vec2,
    pub(super) viewport: Option<Rect>,
    clip_plane: Option<Vec4>,
    pub(super) effect: Option<&'a Handle<Effect>>,
    pub(super) effect_filter: Option<&'a dyn Fn(&Effect) -> bool>,
    pub(super) filter: Filter<'a>,
    pub(super) purpose: Purpose,
}

debug_as!(View<'_>, |view| { camera: view.camera, viewport: view.viewport, clip_plane: view.clip_plane });

/// What a view's meshes are drawn for. Each changes their render state a little.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Picture,
    /// Holds the light's view-projection, which takes the place of the camera's.
    Shadow(Mat4),
    Redraw,
    Prepass,
}

impl<'a> View<'a> {
    /// All of the frame through this camera, over the whole target.
    pub fn new(camera: Camera) -> Self {
        Self {
            camera,
            aspect_ratio: None,
            jitter: Vec2::zeros(),
            viewport: None,
            clip_plane: None,
            effect: None,
            effect_filter: None,
            filter: Filter::default(),
            purpose: Purpose::Picture,
        }
    }

    /// The view from a probe through one face of a cube map, from 0 to 5 in GL's order. It leaves
    /// out skinned and morphed meshes, and the mesh whose middle the probe is at.
    pub fn from_probe(position: Vec3, face: u32, [near, far]: [f32; 2]) -> Self {
        let axes = glm::mat3_to_mat4(&cube_face(face % 6)) * glm::scaling(&vec3(1.0, 1.0, -1.0));
        let projection = Projection::Perspective { fov_y: FRAC_PI_2, near, far };
        let view = Self::new(Camera::new(glm::translation(&position) * axes, projection));
        Self { filter: Filter { probe: Some(position.into()), ..Filter::default() }, ..view }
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

    /// Draws only the meshes whose own effects pass this test.
    #[must_use]
    pub fn only_effects(self, filter: &'a dyn Fn(&Effect) -> bool) -> Self {
        Self { effect_filter: Some(filter), ..self }
    }

    /// Draws meshes that are in the target already, over themselves. They write no depth.
    #[must_use]
    pub fn redrawn(self) -> Self {
        Self { purpose: Purpose::Redraw, ..self }
    }

    /// Draws only the static meshes, or only the others.
    pub(super) fn only_static(self, is_static: bool) -> Self {
        Self { filter: Filter { is_static: Some(is_static), ..self.filter }, ..self }
    }

    /// Whether it draws all of the meshes, each with its own effect.
    pub(super) fn shows_all(&self) -> bool {
        self.filter.shows_all() && self.effect.is_none() && self.effect_filter.is_none()
    }

    /// Draws only depth, and only of the solid materials. When they are then drawn again, the depth test
    /// drops each hidden fragment before it is lit.
    #[must_use]
    pub fn depth_prepass(self) -> Self {
        Self { purpose: Purpose::Prepass, effect_filter: Some(&Effect::is_solid), ..self }
    }

    /// Takes out the frame's [jitter](super::RenderPass::jitter), for what must stand still.
    #[must_use]
    pub fn without_jitter(self) -> Self {
        Self { jitter: Vec2::zeros(), ..self }
    }

    /// Draws only what lies on the side of a plane that `normal` points to, as a portal needs.
    /// The plane replaces the near plane, so it counts only if the camera is on its other side.
    #[must_use]
    pub fn clipped(self, point: impl Into<Vec3>, normal: impl Into<Vec3>) -> Self {
        Self { clip_plane: Some(plane(point.into(), normal.into())), ..self }
    }

    /// The view that a flat mirror shows. Each point of the mirror is at the same place in this view as in
    /// the one that it came from.
    #[must_use]
    #[doc(alias = "planar reflection")]
    pub fn mirrored(mut self, point: impl Into<Vec3>, normal: impl Into<Vec3>) -> Self {
        let plane = plane(point.into(), normal.into());
        let reflection = Mat4::identity() - 2.0 * plane.xyz().push(0.0) * plane.transpose();
        self.camera.transform = reflection * self.camera.transform;
        Self { clip_plane: Some(plane), ..self }
    }

    /// The camera that it looks through.
    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// From the world's space to GL's clip space, when it is drawn into `target`.
    pub fn view_projection(&self, target: &Framebuffer) -> Mat4 {
        if let Purpose::Shadow(view_projection) = self.purpose {
            return view_projection;
        }
        let view_projection = glm::translation(&self.jitter.push(0.0))
            * self.camera.view_projection(self.aspect_ratio_in(target));
        let cuts = |plane: &Vec4| match self.camera.projection {
            Projection::Perspective { .. } => plane.dot(&self.camera.position().push(1.0)) < 0.0,
            Projection::Orthographic { .. } => plane.xyz().dot(&self.camera.forward()) > 0.0,
        };
        match self.clip_plane.filter(cuts) {
            Some(plane) => with_near_plane(view_projection, plane),
            None => view_projection,
        }
    }

    /// Takes normalised device coordinates, with a z of 1, to the direction that is seen there.
    pub(super) fn sky_rays(&self, target: &Framebuffer) -> Mat3 {
        let slope = match self.camera.projection {
            Projection::Perspective { .. } => self.camera.projection.half_height_at(1.0),
            // Parallel rays would all meet one point of the sky.
            Projection::Orthographic { .. } => 0.4,
        };
        let spread = glm::scaling(&vec3(slope * self.aspect_ratio_in(target), slope, -1.0));
        glm::mat4_to_mat3(&(self.camera.transform * spread)) * glm::translation2d(&-self.jitter)
    }

    fn aspect_ratio_in(&self, target: &Framebuffer) -> f32 {
        let of_viewport = self.viewport.map(|area| area.width as f32 / area.height as f32);
        self.aspect_ratio.or(of_viewport).unwrap_or(target.aspect_ratio())
    }

    /// Whether it is a light's view with parallel rays.
    pub(super) fn is_from_sun(&self) -> bool {
        matches!(self.purpose, Purpose::Shadow(matrix) if matrix.row(3).transpose().xyz() == Vec3::zeros())
    }

    /// Seen in a mirror, the corners of each triangle go round the other way.
    pub(super) fn flips_winding(&self) -> bool {
        !matches!(self.purpose, Purpose::Shadow(_)) && self.camera.is_mirrored()
    }

    pub(super) fn command<'t>(&self, target: &'t Target) -> RenderCommand<'t> {
        let command = target.scene_command();
        self.viewport.map_or(command, |area| command.viewport(area).scissor(area))
    }
}

/// A plane as four numbers, whose dot product with a point is that point's distance in front.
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
