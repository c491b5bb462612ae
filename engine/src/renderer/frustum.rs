//! Frustum culling: whether a box is in the part of the world that a view can see.

use nalgebra_glm::{Mat4, Vec3};

use crate::asset::Bounds;

/// An axis-aligned bounding box, as its middle and the distance from there to its sides. That form is
/// quicker to transform and to cull than the two corners of [`Bounds`].
#[derive(Clone, Copy, Default)]
pub(super) struct Aabb {
    pub center: [f32; 3],
    pub half_size: [f32; 3],
}

impl Aabb {
    /// The box around `self` under a model matrix, given as its top three rows.
    #[inline]
    pub fn transformed(&self, rows: &[[f32; 4]; 3]) -> Self {
        let (mut placed, [x, y, z], [width, height, depth]) = (*self, self.center, self.half_size);
        for (axis, row) in rows.iter().enumerate() {
            placed.center[axis] = row[0] * x + row[1] * y + row[2] * z + row[3];
            placed.half_size[axis] =
                row[0].abs() * width + row[1].abs() * height + row[2].abs() * depth;
        }
        placed
    }

    pub fn bounds(&self) -> Bounds {
        let (center, half_size) = (Vec3::from(self.center), Vec3::from(self.half_size));
        Bounds { min: center - half_size, max: center + half_size }
    }

    pub fn is_finite(&self) -> bool {
        self.center.iter().chain(&self.half_size).sum::<f32>().is_finite()
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        let along = |axis: usize| {
            (self.center[axis] - other.center[axis]).abs()
                <= self.half_size[axis] + other.half_size[axis]
        };
        along(0) && along(1) && along(2)
    }

    /// The distance from the middle to the farthest side.
    #[inline]
    pub fn reach(&self) -> f32 {
        self.half_size[0].max(self.half_size[1]).max(self.half_size[2])
    }

    /// The least and the greatest value that a row of a matrix gives to any point of the box.
    #[inline]
    pub fn range_along(&self, row: &[f32; 4]) -> [f32; 2] {
        let ([x, y, z], [width, height, depth]) = (self.center, self.half_size);
        let middle = row[0] * x + row[1] * y + row[2] * z + row[3];
        let reach = row[0].abs() * width + row[1].abs() * height + row[2].abs() * depth;
        [middle - reach, middle + reach]
    }

    /// The box around those of some boxes that are finite, and their greatest `reach` if all of them are.
    #[inline]
    pub fn around<'a>(boxes: impl Iterator<Item = &'a Self> + Clone) -> (Bounds, Option<f32>) {
        // With a spare fourth lane, and one test at the end, each step is a few vector instructions.
        let (mut min, mut max, mut sum) = ([f32::INFINITY; 4], [f32::NEG_INFINITY; 4], [0.0; 4]);
        let mut largest = [0.0_f32; 4];
        for &Self { center: [x, y, z], half_size: [width, height, depth] } in boxes.clone() {
            let (center, half_size) = ([x, y, z, 0.0], [width, height, depth, 0.0]);
            for lane in 0..4 {
                let (low, high) = (center[lane] - half_size[lane], center[lane] + half_size[lane]);
                min[lane] = if low < min[lane] { low } else { min[lane] };
                max[lane] = if high > max[lane] { high } else { max[lane] };
                largest[lane] =
                    if half_size[lane] > largest[lane] { half_size[lane] } else { largest[lane] };
                sum[lane] += high;
            }
        }
        if (sum[0] + sum[1] + sum[2] + sum[3]).is_finite() {
            let corner = |[x, y, z, _]: [f32; 4]| Vec3::new(x, y, z);
            return (Bounds { min: corner(min), max: corner(max) }, Some(corner(largest).max()));
        }
        let mut bounds = Bounds::EMPTY;
        for aabb in boxes {
            aabb.add_to(&mut bounds);
        }
        (bounds, None)
    }

    /// Grows `bounds` to hold this box, if it is finite. Returns whether it is.
    #[inline]
    pub fn add_to(&self, bounds: &mut Bounds) -> bool {
        let Bounds { min, max } = self.bounds();
        let is_finite = (max.x + max.y + max.z).is_finite();
        if is_finite {
            for axis in 0..3 {
                // Unlike `f32::min`, which looks out for NaN, these are one instruction each.
                bounds.min[axis] =
                    if min[axis] < bounds.min[axis] { min[axis] } else { bounds.min[axis] };
                bounds.max[axis] =
                    if max[axis] > bounds.max[axis] { max[axis] } else { bounds.max[axis] };
            }
        }
        is_finite
    }
}

impl From<Bounds> for Aabb {
    fn from(bounds: Bounds) -> Self {
        Self { center: bounds.center().into(), half_size: bounds.half_size().into() }
    }
}

/// The six planes around what a view can see, for frustum culling.
#[derive(Clone, Debug, Default)]
pub struct Frustum(
    /// All the planes' x, then all their y, z and w, so that the compiler tests several at once. Two
    /// spare lanes repeat a plane.
    [[f32; 8]; 4],
);

impl Frustum {
    /// The frustum of a view-projection matrix.
    ///
    /// In clip space a point is inside where -w <= x, y, z <= w. Each of those is a plane.
    pub fn new(view_projection: &Mat4) -> Self {
        let plane = |index: usize, part: usize| {
            let sign = if index.is_multiple_of(2) { 1.0 } else { -1.0 };
            view_projection[(3, part)] + sign * view_projection[(index / 2 % 3, part)]
        };
        Self(std::array::from_fn(|part| std::array::from_fn(|index| plane(index, part))))
    }

    /// Whether any of a box may be in view. It can be true for a box just outside a corner.
    pub fn intersects(&self, bounds: &Bounds) -> bool {
        self.sees(&Aabb::from(*bounds))
    }

    /// Whether any of the box may be in view. A box that holds a NaN is not.
    #[inline]
    pub(super) fn sees(&self, aabb: &Aabb) -> bool {
        self.is_inside_each_plane(aabb, 1.0)
    }

    pub(super) fn sees_all_of(&self, aabb: &Aabb) -> bool {
        self.is_inside_each_plane(aabb, -1.0)
    }

    /// Tests the corner that is farthest in for a `side` of 1, or farthest out for -1.
    #[inline(always)]
    fn is_inside_each_plane(&self, Aabb { center, half_size }: &Aabb, side: f32) -> bool {
        let ([x, y, z, w], mut inside) = (&self.0, true);
        for plane in 0..8 {
            let distance =
                x[plane] * center[0] + y[plane] * center[1] + z[plane] * center[2] + w[plane];
            let reach = x[plane].abs() * half_size[0]
                + y[plane].abs() * half_size[1]
                + z[plane].abs() * half_size[2];
            inside &= distance + side * reach >= 0.0;
        }
        inside
    }
}

/// The rows of a matrix: for a view-projection, those that give x, y, z and w in clip space.
pub(super) fn rows_of(matrix: &Mat4) -> [[f32; 4]; 4] {
    matrix.transpose().into()
}
