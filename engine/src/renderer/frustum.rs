//! The part of the world that a view can see.

use nalgebra_glm::{Mat4, Vec3};

use crate::asset::Bounds;

/// A box in the world: its middle, and the distance from there to its sides.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub center: [f32; 3],
    pub half_size: [f32; 3],
}

impl Extent {
    /// The box around `self` under a model matrix, given as its top three rows.
    #[inline]
    pub fn placed(&self, rows: &[[f32; 4]; 3]) -> Self {
        let (mut placed, [x, y, z], [width, height, depth]) = (*self, self.center, self.half_size);
        for (axis, row) in rows.iter().enumerate() {
            placed.center[axis] = row[0] * x + row[1] * y + row[2] * z + row[3];
            placed.half_size[axis] =
                row[0].abs() * width + row[1].abs() * height + row[2].abs() * depth;
        }
        placed
    }

    /// Grows `bounds` to hold it, unless it is not finite. Returns whether it is.
    #[inline]
    pub fn add_to(&self, bounds: &mut Bounds) -> bool {
        let (center, half_size) = (Vec3::from(self.center), Vec3::from(self.half_size));
        let (min, max) = (center - half_size, center + half_size);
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

impl From<Bounds> for Extent {
    fn from(bounds: Bounds) -> Self {
        Self { center: bounds.center().into(), half_size: bounds.half_size().into() }
    }
}

/// Six planes that face inwards, stored as all their x, then all their y, z and w. That way the
/// compiler tests several at once; two spare lanes repeat a plane.
pub(super) struct Frustum([[f32; 8]; 4]);

impl Frustum {
    /// In clip space a point is inside where -w <= x, y, z <= w. Each of those is a plane.
    pub fn new(view_projection: &Mat4) -> Self {
        let plane = |index: usize, part: usize| {
            let sign = if index.is_multiple_of(2) { 1.0 } else { -1.0 };
            view_projection[(3, part)] + sign * view_projection[(index / 2 % 3, part)]
        };
        Self(std::array::from_fn(|part| std::array::from_fn(|index| plane(index, part))))
    }

    /// Whether any of the box may be seen. One that holds a NaN is not.
    #[inline]
    pub fn sees(&self, extent: &Extent) -> bool {
        self.is_inside_each_plane(extent, 1.0)
    }

    pub fn sees_all_of(&self, extent: &Extent) -> bool {
        self.is_inside_each_plane(extent, -1.0)
    }

    /// Tests the corner that is farthest in for a `side` of 1, or farthest out for -1.
    #[inline(always)]
    fn is_inside_each_plane(&self, Extent { center, half_size }: &Extent, side: f32) -> bool {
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
