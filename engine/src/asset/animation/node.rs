//! The tree of nodes that a model's parts, joints, cameras and lights hang on.

use std::ops::Range;

use nalgebra_glm::{Mat4, Quat, Vec3, Vec4};

use super::{Affine, Clip};

/// A place in a model's tree. A node that a skin follows is called a joint.
#[derive(Clone, Debug, Default)]
#[doc(alias("joint", "bone"))]
pub struct Node {
    pub(in crate::asset) name: String,
    pub(in crate::asset) parent: Option<usize>,
    pub(in crate::asset) rest: NodeTransform,
    /// What its file gave in place of `rest`. It may be flat or sheared.
    pub(in crate::asset) matrix: Option<Affine>,
    /// Where the weights of its mesh's morph targets are, among all of the model's.
    pub(in crate::asset) weights: Range<usize>,
    pub(in crate::asset) is_joint: bool,
}

impl Node {
    /// What its file calls it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The place of its parent, which comes before it.
    pub fn parent(&self) -> Option<usize> {
        self.parent
    }
}

/// Where a node is within its parent. Unlike Euler angles, quaternions can be blended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NodeTransform {
    /// Where its origin is.
    pub translation: Vec3,
    /// Of length 1.
    pub rotation: Quat,
    /// Along its own axes.
    pub scale: Vec3,
}

impl Default for NodeTransform {
    fn default() -> Self {
        Self { translation: Vec3::zeros(), rotation: Quat::identity(), scale: Vec3::repeat(1.0) }
    }
}

impl NodeTransform {
    pub(in crate::asset) fn new(
        (translation, rotation, scale): ([f32; 3], [f32; 4], [f32; 3]),
    ) -> Self {
        Self { translation: translation.into(), rotation: rotation.into(), scale: scale.into() }
    }

    /// Translation times rotation times scale.
    pub fn matrix(&self) -> Mat4 {
        self.affine().matrix()
    }

    #[inline]
    pub(super) fn affine(&self) -> Affine {
        let ([x, y, z, w], s, t) = (self.rotation.coords.into(), self.scale, self.translation);
        let (xx, yy, zz) = (2.0 * x * x, 2.0 * y * y, 2.0 * z * z);
        let (xy, xz, yz) = (2.0 * x * y, 2.0 * x * z, 2.0 * y * z);
        let (wx, wy, wz) = (2.0 * w * x, 2.0 * w * y, 2.0 * w * z);
        Affine([
            [(1.0 - yy - zz) * s.x, (xy - wz) * s.y, (xz + wy) * s.z, t.x],
            [(xy + wz) * s.x, (1.0 - xx - zz) * s.y, (yz - wx) * s.z, t.y],
            [(xz - wy) * s.x, (yz + wx) * s.y, (1.0 - xx - yy) * s.z, t.z],
        ])
    }

    pub(super) fn blended(&self, other: &Self, weight: f32) -> Self {
        Self {
            translation: self.translation.lerp(&other.translation, weight),
            rotation: slerp(self.rotation.coords, other.rotation.coords, weight).into(),
            scale: self.scale.lerp(&other.scale, weight),
        }
    }
}

/// From one turn to another at an even speed, the short way round.
#[inline]
pub(super) fn slerp(from: Vec4, to: Vec4, fraction: f32) -> Vec4 {
    let cosine = from.dot(&to);
    let (to, cosine) = (to * cosine.signum(), cosine.abs());
    // Keys are nearly always this close, where a straight line is out by under 0.01 degrees.
    let (before, after) = if cosine > 0.99 {
        (1.0 - fraction, fraction)
    } else {
        let angle = cosine.acos();
        (((1.0 - fraction) * angle).sin(), (fraction * angle).sin())
    };
    unit_quaternion(from * before + to * after)
}

#[inline]
pub(super) fn unit_quaternion(parts: Vec4) -> Vec4 {
    let length = parts.norm();
    if length.is_normal() { parts * length.recip() } else { Vec4::w() }
}

/// The joints that a mesh's vertices name by number.
#[derive(Debug)]
pub(in crate::asset) struct Skin {
    /// Each one's node, and its inverse bind matrix: from the mesh's space to the joint's own.
    pub joints: Vec<(usize, Affine)>,
}

/// All of a model that a pose needs. Every place in it is in range.
#[derive(Debug, Default)]
pub(in crate::asset) struct Rig {
    pub nodes: Vec<Node>,
    /// The default weight of each node's morph targets.
    pub weights: Vec<f32>,
    pub skins: Vec<Skin>,
    pub clips: Vec<Clip>,
}
