//! Affine transforms stored as 3x4 matrices, without the row that is always (0, 0, 0, 1).

use std::ops::Mul;

use nalgebra_glm::{Mat4, Vec3};

/// The top three rows of a 4x4 matrix. Each row is one texel to a shader, and one SIMD register on
/// the CPU.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Affine(pub [[f32; 4]; 3]);

impl Affine {
    pub const IDENTITY: Self =
        Self([[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0]]);

    /// Transforms a position.
    pub fn point(&self, point: Vec3) -> Vec3 {
        self.0.map(|[x, y, z, w]| x * point.x + y * point.y + z * point.z + w).into()
    }

    /// Whether the transform is a reflection, which reverses the winding order of triangles.
    #[inline]
    pub fn is_mirror(&self) -> bool {
        let [x, y, z] = &self.0;
        let determinant = x[0] * (y[1] * z[2] - y[2] * z[1])
            + x[1] * (y[2] * z[0] - y[0] * z[2])
            + x[2] * (y[0] * z[1] - y[1] * z[0]);
        determinant < 0.0
    }

    pub fn matrix(&self) -> Mat4 {
        let [x, y, z] = self.0;
        Mat4::from([x, y, z, [0.0, 0.0, 0.0, 1.0]]).transpose()
    }
}

impl From<Mat4> for Affine {
    #[inline]
    fn from(matrix: Mat4) -> Self {
        let [x, y, z, _]: [[f32; 4]; 4] = matrix.transpose().into();
        Self([x, y, z])
    }
}

impl Mul for Affine {
    type Output = Self;

    #[inline]
    fn mul(self, Self([x, y, z]): Self) -> Self {
        let mut product = Self::IDENTITY;
        for (out, row) in product.0.iter_mut().zip(&self.0) {
            let w = [0.0, 0.0, 0.0, row[3]];
            for column in 0..4 {
                out[column] =
                    row[0] * x[column] + row[1] * y[column] + row[2] * z[column] + w[column];
            }
        }
        product
    }
}
