//! Billboards: flat things that turn to face the camera. They are turned as they are drawn, so each
//! view of a frame sees them from the front.

use nalgebra_glm::{self as glm, Mat3, Mat4, Vec3};

use super::instancing::QuadInstance;

/// Says how items turn to face the camera: see [`DrawList::billboard`](super::DrawList::billboard).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Billboard {
    /// The point that the items turn about, and are sorted by.
    pub pivot: Vec3,
    /// Whether they turn only about the y axis.
    pub upright: bool,
}

impl Billboard {
    /// A billboard that turns every way about a point.
    pub fn at(pivot: impl Into<Vec3>) -> Self {
        Self { pivot: pivot.into(), upright: false }
    }

    /// The transform that turns +z towards a view's camera.
    pub(super) fn matrix(&self, view_projection: &Mat4) -> Mat4 {
        // The first two rows measure along the screen's x and y, so they point right and up.
        let [mut right, mut up] = [0, 1].map(|row| view_projection.row(row).transpose().xyz());
        // A mirror on the floor turns its view over, and must show a billboard upside down.
        let is_mirrored = right.cross(&up).dot(&view_projection.row(2).transpose().xyz()) > 0.0;
        if is_mirrored && up.y < 0.0 {
            up = -up;
        }
        if self.upright {
            (right.y, up) = (0.0, Vec3::y());
        }
        let unit = |way: Vec3, otherwise| way.try_normalize(0.0).unwrap_or(otherwise);
        let (right, back) = (unit(right, Vec3::x()), unit(right.cross(&up), Vec3::z()));
        let rotation = Mat3::from_columns(&[right, back.cross(&right), back]);
        let mut matrix = glm::mat3_to_mat4(&rotation);
        matrix.set_column(3, &(self.pivot - rotation * self.pivot).push(1.0));
        matrix
    }
}

impl QuadInstance {
    pub(super) fn transformed(&self, matrix: &Mat4) -> Self {
        let by = |vector: Vec3, w: f32| (matrix * vector.push(w)).xyz();
        Self {
            center: by(self.center, 1.0),
            across: by(self.across, 0.0),
            up: by(self.up, 0.0),
            ..*self
        }
    }
}
