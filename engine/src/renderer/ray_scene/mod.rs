//! The frame's meshes as tables of floats, for `indirect/ray_tracing.glsl` to trace rays through.
//!
//! There are two levels. Each mesh has a BVH of its triangles, in its own space. A BVH of the
//! instances, in the world, points to those. So a mesh that moves changes only its own entry.
//!
//! A node is two texels: its lowest corner and where to skip to, then its highest corner and whether
//! it is a leaf. A leaf's items follow it directly.

mod meshes;
mod surface;

use meshes::RayMeshes;
use nalgebra_glm::{Vec3, Vec4};
use surface::Surface;

use super::bvh::Bvh;
use super::resources::{Effects, TexelTable};
use super::visibility::Tracker;
use super::{Frame, Result};
use crate::asset::animation::Affine;

/// Rays meet at most this many of the instances outside the spatial index: those that look largest.
const MAX_LOOSE: usize = 1024;

#[derive(Default)]
pub(super) struct RayScene {
    meshes: RayMeshes,
    /// The tree of the spatial index, and after it a tree of the loose instances.
    texels: Vec<[f32; 4]>,
    table: TexelTable,
    /// The revisions of the index and of `meshes` that the first tree is from, and where it ends.
    first_tree: Option<([u64; 2], usize)>,
    /// The last frame that had changed a rigid mesh when the second tree was made.
    changed_at: u64,
    /// Each loose instance's apparent size, its group and its place there.
    loose: Vec<(f32, usize, usize)>,
    loose_tree: Bvh,
}

impl RayScene {
    /// Brings the tables up to date, and gives them to every shader.
    pub fn publish(
        &mut self,
        frame: &Frame,
        tracker: &Tracker,
        effects: &mut Effects,
    ) -> Result<()> {
        let context = effects.context().clone();
        self.meshes.update(&context, frame)?;
        let revisions = [tracker.index_revision, self.meshes.revision];
        let kept =
            self.first_tree.filter(|(made_from, _)| *made_from == revisions).map(|(_, end)| end);
        if kept.is_none() || self.changed_at != tracker.rigid_changed_at {
            self.texels.truncate(kept.unwrap_or(0));
            if kept.is_none() {
                let place = |item: u32| {
                    tracker.items[item as usize]
                        .place
                        .map(|(group, index)| (group as usize, index as usize))
                };
                add_tree(&mut self.texels, &tracker.index, |texels, item| {
                    texels.extend(
                        place(item)
                            .and_then(|place| instance_texels(frame, &self.meshes, place))
                            .into_iter()
                            .flatten(),
                    );
                });
                self.first_tree = Some((revisions, self.texels.len()));
            }
            self.add_loose_tree(frame, tracker);
            self.table.update(&context, &self.texels, kept.unwrap_or(0))?;
            self.changed_at = tracker.rigid_changed_at;
        }

        for (name, table) in
            [("u_FrameRayInstances", &self.table), ("u_FrameRayMeshes", &self.meshes.table)]
        {
            if let Some(texture) = table.texture() {
                effects.published.set_texture(name, texture);
            }
        }
        let end = std::iter::once((self.texels.len() as i32).into());
        effects.published.set_uniform("u_FrameRayInstancesEnd", end);
        Ok(())
    }

    fn add_loose_tree(&mut self, frame: &Frame, tracker: &Tracker) {
        let eye = frame.camera.position();
        self.loose.clear();
        for batch in
            tracker.batches.iter().filter(|batch| self.meshes.of_group(batch.group).is_some())
        {
            for index in batch.loose.iter().map(|index| *index as usize) {
                let aabb = &batch.boxes[index];
                if aabb.is_finite() {
                    self.loose.push((
                        aabb.reach() / (Vec3::from(aabb.center) - eye).norm(),
                        batch.group,
                        index,
                    ));
                }
            }
        }
        if self.loose.len() > MAX_LOOSE {
            self.loose.select_nth_unstable_by(MAX_LOOSE, |a, b| b.0.total_cmp(&a.0));
            self.loose.truncate(MAX_LOOSE);
        }
        let boxes = self.loose.iter().map(|&(_, group, index)| tracker.batches[group].boxes[index]);
        self.loose_tree.build((0..).zip(boxes), 1);
        add_tree(&mut self.texels, &self.loose_tree, |texels, item| {
            let (_, group, index) = self.loose[item as usize];
            texels
                .extend(instance_texels(frame, &self.meshes, (group, index)).into_iter().flatten());
        });
    }
}

/// The rows of the matrix from the world to the mesh's own space. Then its colour, with where its mesh
/// starts: below zero if it is unlit. Then its emission, with where its mesh ends: negated if it has two sides.
fn instance_texels(
    frame: &Frame,
    meshes: &RayMeshes,
    (group, index): (usize, usize),
) -> Option<[[f32; 4]; 5]> {
    let (mesh, Surface { color, emission, is_double_sided, is_unlit }) = meshes.of_group(group)?;
    let instance = &frame.groups[group].instances()[index];
    let mut matrix = Affine(instance.rows).matrix();
    // A flat mesh may be scaled to nothing across itself, and then any thickness will do.
    if let Some(thin) = (0..3).find(|&axis| matrix.column(axis).norm_squared() == 0.0) {
        let across =
            matrix.column((thin + 1) % 3).xyz().cross(&matrix.column((thin + 2) % 3).xyz());
        matrix.set_column(thin, &(1e-4 * across).push(0.0));
    }
    let Affine([x, y, z]) = matrix.try_inverse()?.into();
    let tint = Vec4::from(instance.tint.map(|channel| f32::from(channel) / 65_535.0)).xyz();
    let end = if *is_double_sided { -(mesh.end as f32) } else { mesh.end as f32 };
    let start = if *is_unlit { -1.0 - mesh.start as f32 } else { mesh.start as f32 };
    Some([x, y, z, color.component_mul(&tint).push(start).into(), emission.push(end).into()])
}

/// Appends a tree's nodes. `add_item` appends the texels of one item.
fn add_tree(
    texels: &mut Vec<[f32; 4]>,
    tree: &Bvh,
    mut add_item: impl FnMut(&mut Vec<[f32; 4]>, u32),
) {
    // The branches that are still open: the node that follows each, and the texel of its own.
    let mut open: Vec<(usize, usize)> = Vec::new();
    for (index, node) in tree.nodes.iter().enumerate() {
        let bounds = node.aabb.bounds();
        open.push((node.skip as usize, texels.len()));
        texels.extend::<[[f32; 4]; 2]>([
            bounds.min.push(0.0).into(),
            bounds.max.push(node.is_leaf.into()).into(),
        ]);
        if node.is_leaf {
            for &item in tree.items_of(node) {
                add_item(texels, item);
            }
        }
        while let Some((_, texel)) = open.pop_if(|(skip, _)| *skip == index + 1) {
            texels[texel][3] = texels.len() as f32;
        }
    }
}
