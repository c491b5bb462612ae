//! A model's node hierarchy, to which its parts, joints, cameras and lights are attached.

use std::ops::Range;

use nalgebra_glm::{Mat4, Quat, Vec3, Vec4};

use super::{Affine, Clip};

/// One node of a model's hierarchy. A node that deforms a skin is called a joint.
#[derive(Clone, Debug, Default)]
#[doc(alias("joint", "bone"))]
pub struct Node {
    pub(in crate::asset) name: String,
    pub(in crate::asset) parent: Option<usize>,
    pub(in crate::asset) rest: NodeTransform,
    /// The matrix that the file gave, if it gave one. Unlike `rest`, it can hold a shear or be
    /// singular.
    pub(in crate::asset) matrix: Option<Affine>,
    /// The range of the model's morph weights that belongs to this node's mesh.
    pub(in crate::asset) weights: Range<usize>,
    pub(in crate::asset) is_joint: bool,
}

impl Node {
    /// The node's name in its file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The index of the node's parent. A parent always has a lower index than its children.
    pub fn parent(&self) -> Option<usize> {
        self.parent
    }
}

/// A node's translation, rotation and scale, relative to its parent.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NodeTransform {
    /// The position of the node's origin.
    pub translation: Vec3,
    /// The rotation, as a unit quaternion. Unlike Euler angles, quaternions can be blended.
    pub rotation: Quat,
    /// The scale along the node's own axes.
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

    /// The transform as a matrix: translation times rotation times scale.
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

/// Spherical linear interpolation: turns from one quaternion to another at a constant speed, by the
/// shorter arc.
#[inline]
pub(super) fn slerp(from: Vec4, to: Vec4, fraction: f32) -> Vec4 {
    let cosine = from.dot(&to);
    let (to, cosine) = (to * cosine.signum(), cosine.abs());
    // Keyframes are nearly always this close, and then a linear blend is off by under 0.01 degrees.
    let (before, after) = if cosine > 0.99 {
        (1.0 - fraction, fraction)
    } else {
        let angle = cosine.acos();
        (((1.0 - fraction) * angle).sin(), (fraction * angle).sin())
    };
    unit_quaternion(from * before + to * after)
}

/// Normalises a quaternion. One that has no length becomes the identity.
#[inline]
pub(super) fn unit_quaternion(parts: Vec4) -> Vec4 {
    let length = parts.norm();
    if length.is_normal() { parts * length.recip() } else { Vec4::w() }
}

/// The joints of a skinned mesh, in the order in which its vertices number them.
#[derive(Debug)]
pub(in crate::asset) struct Skin {
    /// Each joint's node index and inverse bind matrix, which goes from the mesh's space to the
    /// joint's.
    pub joints: Vec<(usize, Affine)>,
}

/// The nodes, skins and clips of a model: all that a pose needs. Every index in them is in range.
#[derive(Debug, Default)]
pub(in crate::asset) struct Rig {
    pub nodes: Vec<Node>,
    /// The default weight of each node's morph targets.
    pub weights: Vec<f32>,
    pub skins: Vec<Skin>,
    pub clips: Vec<Clip>,
}
