//! The part of the world that a view can see.

use nalgebra_glm::Mat4;

/// A box in the world: its middle, and the distance from there to its sides.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub center: [f32; 3],
    pub half_size: [f32; 3],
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

    /// Whether any of the box may be seen. One that is not finite is not.
    #[inline]
    pub fn sees(&self, Extent { center, half_size }: &Extent) -> bool {
        let [x, y, z, w] = &self.0;
        (0..8).fold(true, |seen, plane| {
            let distance =
                x[plane] * center[0] + y[plane] * center[1] + z[plane] * center[2] + w[plane];
            let reach = x[plane].abs() * half_size[0]
                + y[plane].abs() * half_size[1]
                + z[plane].abs() * half_size[2];
            seen & (distance + reach >= 0.0)
        })
    }
}
