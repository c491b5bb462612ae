//! Splits an entity's world transform into a rigid pose, which rapier moves, and a stretch, which
//! is baked into the colliders.

use nalgebra_glm as glm;
use rapier3d::math::{Matrix, Pose, Rotation, Vector};

use super::{from_rapier, to_rapier};
use crate::runtime::collision::are_in_range;
use crate::scene::{EntityId, Scene, Transform};

/// An entity's own space. A point of it is first stretched, and then posed.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Space {
    pub pose: Pose,
    /// The scale, with any mirroring. It shears too, under a parent that is scaled unevenly.
    pub stretch: Matrix,
    /// -1 for each axis that is mirrored, and otherwise 1.
    mirror: Vector,
}

impl Space {
    pub const WORLD: Self =
        Self { pose: Pose::IDENTITY, stretch: Matrix::IDENTITY, mirror: Vector::ONE };

    pub fn of(scene: &Scene, entity: EntityId) -> Self {
        Self::WORLD.descend(scene, None, entity)
    }

    /// The space that an entity's transform is relative to.
    pub fn above(scene: &Scene, entity: EntityId) -> Self {
        let Some(parent) = scene.parent(entity) else { return Self::WORLD };
        Self::of(scene, parent).through_joint(scene, entity)
    }

    /// An entity's space, as seen from the pose of its body. That does not depend on where the body
    /// is, so no rounding changes it while the body moves.
    pub fn on_body(scene: &Scene, body: EntityId, entity: EntityId) -> Self {
        Self { pose: Pose::IDENTITY, ..Self::of(scene, body) }.descend(scene, Some(body), entity)
    }

    /// Goes down from an ancestor's space, which `self` is, to an entity's.
    fn descend(self, scene: &Scene, ancestor: Option<EntityId>, entity: EntityId) -> Self {
        let path = scene.lineage(entity).take_while(|above| Some(*above) != ancestor);
        let mut space = self;
        for next in path.collect::<Vec<_>>().into_iter().rev() {
            if let Some(transform) = scene.get::<Transform>(next) {
                space = space.through_joint(scene, next).child(&transform);
            }
        }
        space
    }

    fn through_joint(self, scene: &Scene, entity: EntityId) -> Self {
        let joint = scene.entities.joint_matrix(entity);
        joint
            .and_then(|joint| Transform::from_matrix(&joint))
            .map_or(self, |joint| self.child(&joint))
    }

    fn child(self, transform: &Transform) -> Self {
        let rotation = Rotation::from_array(transform.quaternion().coords.into());
        let (turn, scale) = (self.mirrored(rotation), to_rapier(transform.scale));
        // An even scale is the same along any axes. Any other must be turned into the child's.
        let inherited = match self.even_scale() {
            Some(_) => self.stretch,
            None => Matrix::from_quat(turn.inverse()) * self.stretch * Matrix::from_quat(rotation),
        };
        let position = self.point(to_rapier(transform.translation));
        Self {
            pose: Pose::from_parts(position, (self.pose.rotation * turn).normalize()),
            stretch: inherited * Matrix::from_diagonal(scale),
            mirror: self.mirror * scale.signum(),
        }
    }

    /// A rotation as it looks in this space's mirror, or back again.
    fn mirrored(&self, rotation: Rotation) -> Rotation {
        let axis = rotation.xyz() * self.mirror * self.handedness();
        Rotation::from_xyzw(axis.x, axis.y, axis.z, rotation.w)
    }

    /// -1 if the space is a mirror image, and otherwise 1.
    pub fn handedness(&self) -> f32 {
        self.mirror.element_product()
    }

    pub fn point(&self, point: Vector) -> Vector {
        self.pose * (self.stretch * point)
    }

    /// The scale along each axis, unless the stretch shears.
    pub fn scale(&self) -> Option<Vector> {
        let scale = self.stretch.diagonal();
        let tolerance = 1e-5 * scale.abs().max_element();
        self.stretch.abs_diff_eq(Matrix::from_diagonal(scale), tolerance).then_some(scale.abs())
    }

    /// The scale, if it is the same along all axes.
    pub fn even_scale(&self) -> Option<f32> {
        self.scale()
            .filter(|scale| scale.min_element() >= 0.999 * scale.max_element())
            .map(|scale| scale.y)
    }

    pub fn is_in_range(&self) -> bool {
        are_in_range(&self.pose.translation.to_array())
            && are_in_range(&self.stretch.to_cols_array())
            && self.pose.rotation.is_finite()
    }

    /// Moves a child's transform to a position in the world.
    pub fn place(&self, child: &mut Transform, position: Vector) {
        let local = self.stretch.inverse() * self.pose.inverse_transform_point(position);
        if local.is_finite() {
            child.translation = from_rapier(local);
        }
    }

    /// Turns a child's transform to a rotation in the world.
    pub fn turn(&self, child: &mut Transform, rotation: Rotation) {
        child.set_quaternion(&quaternion(self.mirrored(self.pose.rotation.inverse() * rotation)));
    }
}

pub(super) fn quaternion(rotation: Rotation) -> glm::Quat {
    glm::quat(rotation.x, rotation.y, rotation.z, rotation.w)
}

/// Whether two poses differ by more than rounding.
pub(super) fn differ(a: &Pose, b: &Pose) -> bool {
    // A quaternion and its negative are the same rotation.
    let turn = (a.rotation - b.rotation).length().min((a.rotation + b.rotation).length());
    a.translation.distance(b.translation) > 1e-6 * a.translation.length().max(1.0) || turn > 5e-6
}
