//! The transform component: an entity's position, rotation and scale, relative to its parent.

use std::f32::consts::{PI, TAU};

use nalgebra_glm::{self as glm, Mat3, Mat4, Quat, Vec3, vec3};

use crate::scene::{Component, Field, Fields};

/// A translation, a rotation and a scale. The matrix is translation times rotation times scale.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "TransformComponent")]
pub struct Transform {
    /// The position of the entity's origin.
    pub translation: Vec3,
    /// Euler angles in radians, applied about x first, then y, then z.
    pub rotation: Vec3,
    /// The scale along the entity's own axes.
    pub scale: Vec3,
}

impl Default for Transform {
    fn default() -> Self {
        Self::at([0.0; 3])
    }
}

impl Transform {
    /// Makes a transform at a position, with no rotation and a scale of 1.
    pub fn at(translation: impl Into<Vec3>) -> Self {
        Self { translation: translation.into(), rotation: Vec3::zeros(), scale: Vec3::repeat(1.0) }
    }

    /// Sets [`rotation`](Self#structfield.rotation).
    #[must_use]
    pub fn rotation(self, rotation: impl Into<Vec3>) -> Self {
        Self { rotation: rotation.into(), ..self }
    }

    /// Sets [`scale`](Self#structfield.scale).
    #[must_use]
    pub fn scale(self, scale: impl Into<Vec3>) -> Self {
        Self { scale: scale.into(), ..self }
    }

    /// Rotates the transform so that its -z axis points at `target`. Cameras look, and lights
    /// shine, along that axis.
    #[must_use]
    pub fn looking_at(self, target: impl Into<Vec3>) -> Self {
        let to = target.into() - self.translation;
        self.rotation([to.y.atan2(to.xz().norm()), (-to.x).atan2(-to.z), 0.0])
    }

    /// The matrix from the entity's own space to its parent's.
    pub fn matrix(&self) -> Mat4 {
        let [(sx, cx), (sy, cy), (sz, cz)] = <[f32; 3]>::from(self.rotation).map(f32::sin_cos);
        let ([x, y, z], [tx, ty, tz]) = (self.scale.into(), self.translation.into());
        Mat4::from([
            [cy * cz * x, cy * sz * x, -sy * x, 0.0],
            [(sx * sy * cz - cx * sz) * y, (sx * sy * sz + cx * cz) * y, sx * cy * y, 0.0],
            [(cx * sy * cz + sx * sz) * z, (cx * sy * sz - sx * cz) * z, cx * cy * z, 0.0],
            [tx, ty, tz, 1.0],
        ])
    }

    /// The rotation as a unit quaternion.
    pub fn quaternion(&self) -> Quat {
        let [(sx, cx), (sy, cy), (sz, cz)] =
            <[f32; 3]>::from(self.rotation / 2.0).map(f32::sin_cos);
        glm::quat(0.0, 0.0, sz, cz) * glm::quat(0.0, sy, 0.0, cy) * glm::quat(sx, 0.0, 0.0, cx)
    }

    /// Sets the rotation from a unit quaternion. Many Euler angles give the same rotation, and this
    /// takes those nearest to the present ones. So what turns only about y keeps an x and a z of 0.
    pub fn set_quaternion(&mut self, quaternion: &Quat) {
        let (m, now) = (glm::quat_to_mat3(quaternion), self.rotation);
        // In gimbal lock any x will do. z is worked out from x, so it makes up for any error there.
        let cos_y = m.m32.hypot(m.m33);
        let x = if cos_y > 1e-4 { m.m32.atan2(m.m33) } else { now.x };
        let (sin, cos) = x.sin_cos();
        let y = (-m.m31).atan2(sin * m.m32 + cos * m.m33);
        let z = (sin * m.m13 - cos * m.m12).atan2(cos * m.m22 - sin * m.m23);

        let wrap = |angles: Vec3| angles.map(|angle| angle - TAU * (angle / TAU).round() + 0.0);
        let (first, second) = (vec3(x, y, z), vec3(x + PI, PI - y, z + PI));
        let is_second_nearer = wrap(second - now).norm_squared() < wrap(first - now).norm_squared();
        self.rotation = wrap(if is_second_nearer { second } else { first });
    }

    /// Decomposes a matrix, or returns `None` if it is singular or not finite. Any shear is lost,
    /// and a reflection becomes a negative x scale.
    pub fn from_matrix(matrix: &Mat4) -> Option<Self> {
        let linear = glm::mat4_to_mat3(matrix);
        let mut scale = Vec3::from_fn(|axis, _| linear.column(axis).norm());
        scale.x *= linear.determinant().signum();
        let basis = linear * Mat3::from_diagonal(&scale.map(f32::recip));

        let cos_y = basis.m11.hypot(basis.m21);
        let rotation = if cos_y > 1e-4 {
            vec3(basis.m32.atan2(basis.m33), (-basis.m31).atan2(cos_y), basis.m21.atan2(basis.m11))
        } else {
            // Gimbal lock: at a right angle about y, the other two rotations are about one axis.
            vec3((-basis.m23).atan2(basis.m22), (-basis.m31).atan2(cos_y), 0.0)
        };
        let transform =
            Self { translation: matrix.column(3).xyz(), rotation: rotation.add_scalar(0.0), scale };
        (basis.sum() + (transform.translation + scale).sum()).is_finite().then_some(transform)
    }
}

impl Component for Transform {
    const KEY: &'static str = "TransformComponent";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Translation", Field::Numbers(self.translation.as_mut_slice()));
        fields("Rotation", Field::Angles(&mut self.rotation));
        fields("Scale", Field::Numbers(self.scale.as_mut_slice()));
    }
}
