//! Boxes around things.

use nalgebra_glm::{Mat4, Vec3};

/// A box whose sides follow the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The corner with the least x, y and z.
    pub min: Vec3,
    /// The opposite corner.
    pub max: Vec3,
}

impl Bounds {
    /// The box around nothing.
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

    /// Whether it holds nothing, not even a point.
    pub fn is_empty(&self) -> bool {
        self.min.x > self.max.x
    }

    /// The smallest box that holds both.
    #[must_use]
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.zip_map(&other.min, f32::min),
            max: self.max.zip_map(&other.max, f32::max),
        }
    }

    /// Its middle.
    pub fn center(&self) -> Vec3 {
        self.min * 0.5 + self.max * 0.5
    }

    /// The distance from its middle to its sides.
    pub fn half_size(&self) -> Vec3 {
        self.max * 0.5 - self.min * 0.5
    }

    /// The distance from its middle to its corners.
    pub fn radius(&self) -> f32 {
        self.half_size().norm()
    }

    /// Its eight corners.
    pub fn corners(&self) -> [Vec3; 8] {
        let pick = |corner: usize, axis: usize| [self.min, self.max][corner >> axis & 1][axis];
        std::array::from_fn(|corner| Vec3::from_fn(|axis, _| pick(corner, axis)))
    }

    /// The box around it once it is moved, turned and scaled.
    #[must_use]
    pub fn transformed(&self, transform: &Mat4) -> Self {
        if self.is_empty() {
            return *self;
        }
        Self::around(self.corners().map(|corner| (transform * corner.push(1.0)).xyz()))
    }
}
