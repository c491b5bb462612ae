//! How a pose deforms one part of a model, by morph targets and by skinning. `skinning.glsl` does
//! the same sums for each vertex on the GPU.

use nalgebra_glm::{Mat4, Vec3};

use super::{Affine, Pose};
use crate::asset::{Bounds, Mesh, ModelPart};

/// The node and the skin that move a model's part.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rigging {
    pub node: usize,
    pub skin: Option<usize>,
    /// The part's transform within its node, if the file uses GPU instancing.
    pub instance: Option<Affine>,
}

/// The morph weights, joint matrices and transform of one part in one pose.
pub(crate) struct Deformation<'a> {
    mesh: &'a Mesh,
    /// The transform that is applied after morphing and skinning. It is the identity for a skinned
    /// mesh, since glTF says that a skin ignores its own node's transform.
    pub placement: Affine,
    weights: &'a [f32],
    joints: &'a [(usize, Affine)],
    matrices: &'a [Affine],
}

impl Deformation<'_> {
    /// The index and the weight of each morph target whose weight is not zero.
    pub fn morphs(&self) -> impl Iterator<Item = (usize, f32)> {
        self.weights.iter().copied().enumerate().filter(|(_, weight)| *weight != 0.0)
    }

    /// The skinning matrix of each joint. It goes from the mesh's space to the joint's, and from
    /// there to the model's.
    pub fn skin_matrices(&self) -> impl ExactSizeIterator<Item = Affine> {
        self.joints.iter().map(|&(node, inverse_bind)| self.matrices[node] * inverse_bind)
    }

    pub fn is_morphed(&self) -> bool {
        !self.weights.is_empty()
    }

    pub fn is_skinned(&self) -> bool {
        !self.joints.is_empty()
    }

    /// A bounding box of the deformed mesh before `placement` is applied, given its
    /// [`skin_matrices`](Self::skin_matrices).
    ///
    /// A skinned vertex is a weighted mean of the positions that its joints would each give it. So
    /// it is enough to transform, for each joint, the box around the vertices that the joint moves.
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
    /// How this pose deforms a part. For a part of another model, the nodes and joints that the
    /// pose lacks are ignored.
    #[inline]
    pub(crate) fn deformation<'a>(&'a self, part: &'a ModelPart) -> Deformation<'a> {
        let (mesh, matrices, streams) = (&*part.mesh, &self.matrices[..], part.mesh.streams());
        let mut deformation = Deformation {
            mesh,
            placement: part.transform.into(),
            weights: &[],
            joints: &[],
            matrices,
        };
        let rigging = part.rigging.filter(|rigging| rigging.node < matrices.len());
        let Some(Rigging { node, skin, instance }) = rigging else { return deformation };

        let weights = &self.weights[self.rig.nodes[node].weights.clone()];
        deformation.weights = &weights[..weights.len().min(streams.morph_targets.len())];
        let skin = skin.and_then(|skin| self.rig.skins.get(skin));
        if let Some(skin) =
            skin.filter(|skin| (1..=skin.joints.len()).contains(&streams.joint_count()))
        {
            (deformation.joints, deformation.placement) =
                (&skin.joints[..streams.joint_count()], Affine::IDENTITY);
        } else if !self.is_at_rest {
            deformation.placement =
                instance.map_or(matrices[node], |instance| matrices[node] * instance);
        }
        deformation
    }

    /// The posed position of each of a part's vertices, in the model's space. This is for
    /// measuring: drawing does the same work on the GPU.
    pub fn positions(&self, part: &ModelPart) -> Vec<Vec3> {
        let (deformation, streams) = (self.deformation(part), part.mesh.streams());
        let (morphs, skin): (Vec<_>, Vec<_>) =
            (deformation.morphs().collect(), deformation.skin_matrices().collect());
        let posed = |(vertex, mut position): (usize, Vec3)| {
            for &(target, weight) in &morphs {
                position += streams.morph_targets[target].offsets[vertex][0] * weight;
            }
            if deformation.is_skinned() {
                let influences = streams.pulls(vertex);
                position =
                    influences.map(|(joint, weight)| skin[joint].point(position) * weight).sum();
            }
            deformation.placement.point(position)
        };
        part.mesh.vertices().iter().map(|vertex| vertex.position).enumerate().map(posed).collect()
    }

    /// A bounding box of a posed part, in the model's space. It may be larger than necessary.
    pub fn bounds(&self, part: &ModelPart) -> Bounds {
        let deformation = self.deformation(part);
        let skin: Vec<_> = deformation.skin_matrices().map(|matrix| matrix.0).collect();
        deformation.bounds(&skin).transformed(&deformation.placement.matrix())
    }

    /// The transform from a part's mesh to the model's space, or `None` if morph targets or a skin
    /// deform the mesh.
    pub fn rigid_transform(&self, part: &ModelPart) -> Option<Mat4> {
        let deformation = self.deformation(part);
        (!deformation.is_morphed() && !deformation.is_skinned())
            .then(|| deformation.placement.matrix())
    }
}
