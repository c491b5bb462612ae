//! Where an entity is, within its parent.

use nalgebra_glm::{self as glm, Mat3, Mat4, Vec3, vec3};

use crate::scene::{Component, Field, Fields};

/// A place, a turn and a size. The matrix is translation times rotation times scale.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "TransformComponent")]
pub struct Transform {
    /// Where its origin is.
    pub translation: Vec3,
    /// Euler angles: about x first, then y, then z.
    pub rotation: Vec3,
    /// Along its own axes.
    pub scale: Vec3,
}

impl Default for Transform {
    fn default() -> Self {
        Self::at([0.0; 3])
    }
}

impl Transform {
    /// Unturned and unscaled.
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

    /// Turns its -z, along which cameras look and lights shine, towards a point.
    #[must_use]
    pub fn looking_at(self, target: impl Into<Vec3>) -> Self {
        let to = target.into() - self.translation;
        self.rotation([to.y.atan2(to.xz().norm()), (-to.x).atan2(-to.z), 0.0])
    }

    /// From its own space to its parent's.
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

    /// The transform nearest to a matrix, unless that is flat or not finite. A shear is lost, and
    /// a mirror goes to the x scale.
    pub fn from_matrix(matrix: &Mat4) -> Option<Self> {
        let linear = glm::mat4_to_mat3(matrix);
        let mut scale = Vec3::from_fn(|axis, _| linear.column(axis).norm());
        scale.x *= linear.determinant().signum();
        let turn = linear * Mat3::from_diagonal(&scale.map(f32::recip));

        let level = turn.m11.hypot(turn.m21);
        let rotation = if level > 1e-4 {
            vec3(turn.m32.atan2(turn.m33), (-turn.m31).atan2(level), turn.m21.atan2(turn.m11))
        } else {
            // At a right angle about y, the other two turns are about one axis.
            vec3((-turn.m23).atan2(turn.m22), (-turn.m31).atan2(level), 0.0)
        };
        let transform =
            Self { translation: matrix.column(3).xyz(), rotation: rotation.add_scalar(0.0), scale };
        (turn.sum() + (transform.translation + scale).sum()).is_finite().then_some(transform)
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
