//! Where a picture is taken from, and with what projection.

use std::f32::consts::FRAC_PI_4;

use nalgebra_glm::{self as glm, Mat4, Vec2, Vec3, vec2, vec3};

/// The narrowest and the widest field of view, in radians.
const MIN_FOV: f32 = 1e-4;
const MAX_FOV: f32 = 3.1;

/// A camera's projection. The target's shape decides how wide the view is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "`near` and `far` are distances along the view")]
pub enum Projection {
    /// Far things look smaller. `fov_y` is the angle from the bottom of the view to its top.
    Perspective { fov_y: f32, near: f32, far: f32 },
    /// All things keep their size. `height` is the whole height of the view.
    Orthographic { height: f32, near: f32, far: f32 },
}

impl Projection {
    /// The projection matrix, from the camera's space to GL's clip space. Values that make no projection are moved to the
    /// nearest that do, so the result is always finite.
    pub fn matrix(self, aspect_ratio: f32) -> Mat4 {
        // In doubles, since `glm::perspective` refuses planes that are closer than one epsilon.
        let [near, far] = self.depth_range().map(f64::from);
        let aspect_ratio = f64::from(within(aspect_ratio, 1e-6, 1e6));
        let matrix = match self {
            Self::Perspective { fov_y, .. } => {
                glm::perspective(aspect_ratio, within(fov_y, MIN_FOV, MAX_FOV).into(), near, far)
            }
            Self::Orthographic { .. } => {
                let top = f64::from(self.half_height_at(1.0));
                glm::ortho(-top * aspect_ratio, top * aspect_ratio, -top, top, near, far)
            }
        };
        matrix.cast()
    }

    /// The distances of the near and the far plane.
    pub fn depth_range(self) -> [f32; 2] {
        let (near, far) = match self {
            Self::Perspective { near, far, .. } => (within(near, 1e-12, 1e15), far),
            Self::Orthographic { near, far, .. } => (within(near, -1e15, 1e15), far),
        };
        [near, within(far, near + near.abs().max(1e-12) * 1e-3, 1e18)]
    }

    /// How far from the camera a value of the depth attachment is.
    pub fn distance_of(self, depth: f32) -> f32 {
        let [near, far] = self.depth_range();
        match self {
            Self::Perspective { .. } => 1.0 / ((1.0 - depth) / near + depth / far),
            Self::Orthographic { .. } => near + depth * (far - near),
        }
    }

    /// Half of the height that is seen at this distance.
    pub fn half_height_at(self, distance: f32) -> f32 {
        match self {
            Self::Perspective { fov_y, .. } => {
                (within(fov_y, MIN_FOV, MAX_FOV) / 2.0).tan() * distance
            }
            Self::Orthographic { height, .. } => within(height, 1e-12, 1e15) / 2.0,
        }
    }
}

/// Like `clamp`, but NaN becomes the lower bound.
fn within(value: f32, low: f32, high: f32) -> f32 {
    value.max(low).min(high)
}

/// A projection and a transform. It looks along its own -z, with its +y up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("SceneCamera", "OrthographicCamera"))]
pub struct Camera {
    /// The camera's model matrix, from its own space to the world's.
    pub transform: Mat4,
    /// Whether it has perspective, and how far it sees.
    pub projection: Projection,
}

impl Default for Camera {
    fn default() -> Self {
        Self::perspective([0.0, 0.0, 5.0], [0.0; 3])
    }
}

impl Camera {
    /// A camera from its two parts.
    pub fn new(transform: Mat4, projection: Projection) -> Self {
        Self { transform, projection }
    }

    /// A camera at `eye`, looking at `target` with y up, and a field of view of 45 degrees. It sees from a
    /// hundredth of the way to `target` out to a hundred times as far.
    pub fn perspective(eye: impl Into<Vec3>, target: impl Into<Vec3>) -> Self {
        let (eye, target) = (eye.into(), target.into());
        let distance = eye.metric_distance(&target);
        let projection = Projection::Perspective {
            fov_y: FRAC_PI_4,
            near: distance / 100.0,
            far: distance * 100.0,
        };
        // A camera's transform is the inverse of its view, and a rotation's inverse is its transpose.
        let rotation = view_along(Vec3::zeros(), target - eye).transpose();
        Self::new(glm::translation(&eye) * rotation, projection)
    }

    /// A camera for 2D: x to the right and y up, `height` units from bottom to top, and z from -1 to 1.
    pub fn orthographic(center: impl Into<Vec2>, height: f32) -> Self {
        let transform = glm::translation(&center.into().push(0.0));
        Self::new(transform, Projection::Orthographic { height, near: -1.0, far: 1.0 })
    }

    /// A camera for 2D on a target of this size: a unit is a pixel, and the origin is at the bottom left.
    pub fn pixels([width, height]: [u32; 2]) -> Self {
        Self::orthographic([width as f32 / 2.0, height as f32 / 2.0], height as f32)
    }

    /// The camera's position in the world.
    pub fn position(&self) -> Vec3 {
        self.transform.column(3).xyz()
    }

    /// The direction that the camera looks in, with length 1.
    pub fn forward(&self) -> Vec3 {
        (-self.transform.column(2).xyz()).try_normalize(0.0).unwrap_or(-Vec3::z())
    }

    /// About the size of a metre. That is 1, unless the near plane is so far off that the units must be smaller.
    pub(super) fn unit(&self) -> f32 {
        match self.projection {
            Projection::Perspective { near, .. } => within(10.0 * near, 1.0, 1e15),
            Projection::Orthographic { height, .. } => within(height / 16.0, 1.0, 1e15),
        }
    }

    /// Whether it sees the world as in a mirror, where the corners of a triangle go round the other way.
    pub(super) fn is_mirrored(&self) -> bool {
        glm::mat4_to_mat3(&self.transform).determinant() < 0.0
    }

    /// The view matrix, from the world's space to the camera's.
    pub fn view(&self) -> Mat4 {
        self.transform
            .try_inverse()
            .filter(|view| view.sum().is_finite())
            .unwrap_or_else(Mat4::identity)
    }

    /// The projection matrix times the view matrix: from the world's space to GL's clip space.
    pub fn view_projection(&self, aspect_ratio: f32) -> Mat4 {
        self.projection.matrix(aspect_ratio) * self.view()
    }

    /// The line of sight through a point of the target, in pixels from its top left: where the line
    /// starts, and its direction.
    pub fn ray(&self, pixel: impl Into<Vec2>, [width, height]: [u32; 2]) -> (Vec3, Vec3) {
        let from_middle = pixel.into() - vec2(width as f32, height as f32) / 2.0;
        let offset = vec2(from_middle.x, -from_middle.y) * 2.0 / height.max(1) as f32;
        let at = |distance: f32| {
            let seen = (offset * self.projection.half_height_at(distance)).push(-distance);
            (self.transform * seen.push(1.0)).xyz()
        };
        (at(0.0), (at(1.0) - at(0.0)).try_normalize(0.0).unwrap_or(self.forward()))
    }

    /// The point of the plane z = 0 that is seen at a pixel, counted from the target's top left.
    pub fn screen_to_world(&self, pixel: impl Into<Vec2>, size: [u32; 2]) -> Vec2 {
        let (start, direction) = self.ray(pixel, size);
        let distance = if direction.z == 0.0 { 0.0 } else { -start.z / direction.z };
        (start + direction * distance).xy()
    }

    /// The pixel at which a point is seen, unless it is behind the camera.
    pub fn world_to_screen(&self, point: impl Into<Vec3>, size: [u32; 2]) -> Option<Vec2> {
        let size = vec2(size[0] as f32, size[1] as f32);
        let clip = self.view_projection(size.x / size.y) * point.into().push(1.0);
        (clip.w > 0.0).then(|| {
            vec2(0.5 + 0.5 * clip.x / clip.w, 0.5 - 0.5 * clip.y / clip.w).component_mul(&size)
        })
    }
}

/// The view matrix of an eye that looks along `forward`, with y up if it can be.
pub(super) fn view_along(eye: Vec3, forward: Vec3) -> Mat4 {
    let is_finite = |direction: &Vec3| direction.sum().is_finite();
    let forward = forward.try_normalize(0.0).filter(is_finite).unwrap_or(-Vec3::z());
    // Straight up or down, y cannot be up.
    let up = if forward.xz().norm() > 1e-6 { Vec3::y() } else { vec3(0.0, 0.0, forward.y) };
    // Far from the origin, `eye + forward` would lose the direction to rounding.
    glm::look_at(&Vec3::zeros(), &forward, &up) * glm::translation(&-eye)
}
