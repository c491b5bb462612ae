//! Axis-aligned bounding boxes.

use nalgebra_glm::{Mat4, Vec3};

/// An axis-aligned bounding box (AABB): a box whose edges run along x, y and z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The corner with the least x, y and z.
    pub min: Vec3,
    /// The corner with the greatest x, y and z.
    pub max: Vec3,
}

impl Default for Bounds {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Bounds {
    /// The box that contains nothing. Its union with any box is that box.
    pub const EMPTY: Self = Self {
        min: Vec3::new(f32::INFINITY, f32::INFINITY, f32::INFINITY),
        max: Vec3::new(f32::NEG_INFINITY, f32::NEG_INFINITY, f32::NEG_INFINITY),
    };

    /// The smallest box that holds the points.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        points
            .into_iter()
            .fold(Self::EMPTY, |all, point| all.union(Self { min: point, max: point }))
    }

    /// Whether the box contains nothing, not even a point.
    pub fn is_empty(&self) -> bool {
        self.min.x > self.max.x
    }

    /// The smallest box that contains this one and `other`.
    #[must_use]
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.zip_map(&other.min, f32::min),
            max: self.max.zip_map(&other.max, f32::max),
        }
    }

    /// The centre of the box.
    pub fn center(&self) -> Vec3 {
        self.min * 0.5 + self.max * 0.5
    }

    /// Half of the box's width, height and depth.
    pub fn half_size(&self) -> Vec3 {
        self.max * 0.5 - self.min * 0.5
    }

    /// The distance from the box's centre to its corners.
    pub fn radius(&self) -> f32 {
        self.half_size().norm()
    }

    /// An axis along which the box has no thickness, if there is one.
    pub(crate) fn flat_axis(&self) -> Option<usize> {
        (0..3).find(|&axis| self.min[axis] == self.max[axis])
    }

    /// The eight corners of the box.
    pub fn corners(&self) -> [Vec3; 8] {
        let pick = |corner: usize, axis: usize| [self.min, self.max][corner >> axis & 1][axis];
        std::array::from_fn(|corner| Vec3::from_fn(|axis, _| pick(corner, axis)))
    }

    /// The axis-aligned box around this one after a transform.
    #[must_use]
    pub fn transformed(&self, transform: &Mat4) -> Self {
        if self.is_empty() {
            return *self;
        }
        Self::around(self.corners().map(|corner| (transform * corner.push(1.0)).xyz()))
    }
}
