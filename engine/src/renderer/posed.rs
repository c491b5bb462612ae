//! Skinned and morphed meshes in a frame.
//!
//! An instanced draw cannot change uniforms between instances, so all poses go into one float
//! texture, and each instance says where its own pose starts. There `skinning.glsl` finds:
//!
//! - if the mesh is morphed, a count and then that many (target, weight) texels;
//! - if it is skinned, three texels for each joint: the rows of its skin matrix.

use nalgebra_glm::Mat4;

use super::Frame;
use super::instances::{Instance, Kind, Posed, Tint};
use crate::asset::animation::{Affine, Pose};
use crate::asset::{Effect, Handle, ModelPart};

impl Frame {
    /// Adds a part of a model in a pose. `transform` places the whole model, and `entity` is the
    /// id that picking finds, or [`NO_ENTITY`](super::NO_ENTITY).
    ///
    /// Characters that share a part and an effect share a draw call, whatever their poses.
    pub fn submit_posed(
        &mut self,
        part: &ModelPart,
        pose: &Pose,
        effect: &Handle<Effect>,
        transform: Mat4,
        entity: i32,
    ) {
        self.submit_part((part, pose), effect, transform, entity, None);
    }

    pub(crate) fn submit_part(
        &mut self,
        (part, pose): (&ModelPart, &Pose),
        effect: &Handle<Effect>,
        transform: Mat4,
        entity: i32,
        tint: Option<Tint>,
    ) {
        let deformation = pose.deformation(part);
        let (skinned, morphed) = (deformation.is_skinned(), deformation.is_morphed());
        if !skinned && !morphed {
            let transform = transform * deformation.placement.matrix();
            return self.submit_tinted(&part.mesh, effect, transform, entity, tint);
        }

        let texels = &mut self.pose_texels;
        let first_texel = texels.len();
        if morphed {
            texels.push([deformation.morphs().count() as f32, 0.0, 0.0, 0.0]);
            texels.extend(
                deformation.morphs().map(|(target, weight)| [target as f32, weight, 0.0, 0.0]),
            );
        }
        let first_joint = texels.len();
        for Affine(rows) in deformation.skin_matrices() {
            texels.extend_from_slice(&rows);
        }
        let (joints, _) = texels[first_joint..].as_chunks::<3>();
        let (texel_count, aabb) = (texels.len() - first_texel, deformation.bounds(joints).into());
        let posed = Posed { first_texel: first_texel as i32, texel_count, aabb };

        let transform = Affine::from(transform) * deformation.placement;
        let mirrored =
            transform.is_mirror() != joints.first().is_some_and(|rows| Affine(*rows).is_mirror());
        let kind = Kind { mirrored, skinned, morphed, tinted: tint.is_some() };
        let group = self.group(&part.mesh, effect, kind);
        group.own.push(Instance::new(transform, entity, tint));
        group.poses.push(posed);
    }
}
