//! What a pose does to one part of a model. `skinning.glsl` does the same to each vertex.

use nalgebra_glm::{Mat4, Vec3};

use super::{Affine, Pose};
use crate::asset::{Bounds, Mesh, ModelPart};

/// How a part hangs on its model's tree.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rigging {
    pub node: usize,
    pub skin: Option<usize>,
    /// Within the node, if the file instances its mesh.
    pub instance: Option<Affine>,
}

/// One part in one pose.
pub(crate) struct Deformation<'a> {
    mesh: &'a Mesh,
    /// Comes after the rest. A skin ignores its own node, so for that it is the identity.
    pub placement: Affine,
    weights: &'a [f32],
    joints: &'a [(usize, Affine)],
    matrices: &'a [Affine],
}

impl Deformation<'_> {
    /// Each morph target that has an effect, with its weight.
    pub fn morphs(&self) -> impl Iterator<Item = (usize, f32)> {
        self.weights.iter().copied().enumerate().filter(|(_, weight)| *weight != 0.0)
    }

    /// For each joint: from the mesh's space into the joint's, and from there to the model's.
    pub fn skin_matrices(&self) -> impl ExactSizeIterator<Item = Affine> {
        self.joints.iter().map(|&(node, inverse_bind)| self.matrices[node] * inverse_bind)
    }

    pub fn is_morphed(&self) -> bool {
        !self.weights.is_empty()
    }

    pub fn is_skinned(&self) -> bool {
        !self.joints.is_empty()
    }

    /// A box that holds it before `placement`, given its [`skin_matrices`](Self::skin_matrices).
    ///
    /// A skinned vertex lies between the places that its joints would each take it to. So it is
    /// enough to move, for each joint, the box around the vertices that follow it.
    pub fn bounds(&self, skin_matrices: &[[[f32; 4]; 3]]) -> Bounds {
        let streams = self.mesh.streams();
        let (mut shift, mut growth) = (Vec3::zeros(), Vec3::zeros());
        for (target, weight) in self.morphs() {
            let reach = streams.morph_targets[target].bounds;
            shift += reach.center() * weight;
            growth += reach.half_size() * weight.abs();
        }
        if !self.is_skinned() {
            let Bounds { min, max } = self.mesh.bounds();
            return Bounds { min: min + shift - growth, max: max + shift + growth };
        }
        let (mut min, mut max) = ([f32::INFINITY; 3], [f32::NEG_INFINITY; 3]);
        for (joint, center, half_size) in &streams.joint_boxes {
            let (at, half) = (center + shift, half_size + growth);
            for (axis, [x, y, z, w]) in skin_matrices[*joint].iter().enumerate() {
                let middle = x * at.x + y * at.y + z * at.z + w;
                let reach = x.abs() * half.x + y.abs() * half.y + z.abs() * half.z;
                min[axis] = min[axis].min(middle - reach);
                max[axis] = max[axis].max(middle + reach);
            }
        }
        Bounds { min: min.into(), max: max.into() }
    }
}

impl Pose {
    /// A part of another model gets what fits of this pose.
    #[inline]
    pub(crate) fn deformation<'a>(&'a self, part: &'a ModelPart) -> Deformation<'a> {
        let (mesh, matrices, streams) = (&*part.mesh, &self.matrices[..], part.mesh.streams());
        let mut it = Deformation {
            mesh,
            placement: part.transform.into(),
            weights: &[],
            joints: &[],
            matrices,
        };
        let rigging = part.rigging.filter(|rigging| rigging.node < matrices.len());
        let Some(Rigging { node, skin, instance }) = rigging else { return it };

        let weights = &self.weights[self.rig.nodes[node].weights.clone()];
        it.weights = &weights[..weights.len().min(streams.morph_targets.len())];
        let skin = skin.and_then(|skin| self.rig.skins.get(skin));
        if let Some(skin) =
            skin.filter(|skin| (1..=skin.joints.len()).contains(&streams.joint_count()))
        {
            (it.joints, it.placement) = (&skin.joints[..streams.joint_count()], Affine::IDENTITY);
        } else if !self.is_at_rest {
            it.placement = instance.map_or(matrices[node], |instance| matrices[node] * instance);
        }
        it
    }

    /// Where each vertex of a part is in the model's space. This is for measuring: drawing does
    /// the same work on the GPU.
    pub fn positions(&self, part: &ModelPart) -> Vec<Vec3> {
        let (it, streams) = (self.deformation(part), part.mesh.streams());
        let (morphs, skin): (Vec<_>, Vec<_>) =
            (it.morphs().collect(), it.skin_matrices().collect());
        let posed = |(vertex, mut position): (usize, Vec3)| {
            for &(target, weight) in &morphs {
                position += streams.morph_targets[target].offsets[vertex][0] * weight;
            }
            if it.is_skinned() {
                let pulls = streams.pulls(vertex);
                position = pulls.map(|(joint, weight)| skin[joint].point(position) * weight).sum();
            }
            it.placement.point(position)
        };
        part.mesh.vertices().iter().map(|vertex| vertex.position).enumerate().map(posed).collect()
    }

    /// A box around a part, in the model's space. It may be larger than it need be.
    pub fn bounds(&self, part: &ModelPart) -> Bounds {
        let it = self.deformation(part);
        let skin: Vec<_> = it.skin_matrices().map(|matrix| matrix.0).collect();
        it.bounds(&skin).transformed(&it.placement.matrix())
    }

    /// From a part's mesh to the model, unless morph targets or a skin bend it.
    pub fn rigid_transform(&self, part: &ModelPart) -> Option<Mat4> {
        let it = self.deformation(part);
        (!it.is_morphed() && !it.is_skinned()).then(|| it.placement.matrix())
    }
}
