//! Motion vectors: how far each point has moved on the screen since the last frame.
//!
//! A frame says only where things are now, so the renderer remembers where they were. An instance
//! is matched to the last frame's by its mesh, its entity id and its order among those that share
//! both. Nothing is remembered unless a pass asks for motion vectors.

use std::hash::BuildHasher;

use nalgebra_glm::Mat4;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::instances::{Group, Instance};
use super::resources::TexelTable;
use super::visibility::Draw;
use super::{Frame, Result};
use crate::opengl::{Context, Shader};

/// A mesh's address, whether it is skinned and morphed, and an entity id.
type Owner = (usize, [bool; 2], i32);

/// Where one instance was.
#[derive(Clone, Copy)]
struct Placement {
    rows: [[f32; 4]; 3],
    /// Where its pose starts among that frame's pose texels, or 0 if it has none.
    pose: i32,
}

/// All that is remembered of one frame.
#[derive(Default)]
struct Record {
    /// The frame's number.
    number: u64,
    /// The camera's matrix, without jitter.
    view_projection: Mat4,
    /// By owner, and then by order among the instances of that owner.
    placements: FxHashMap<(Owner, u32), Placement>,
    pose_texels: Vec<[f32; 4]>,
}

#[derive(Default)]
pub(super) struct Motion {
    current: Record,
    previous: Record,
    /// Culling reorders the instances, so each finds its last placement by a hash of itself.
    matches: FxHashMap<u64, Placement>,
    counts: FxHashMap<Owner, u32>,
    texels: Vec<[f32; 4]>,
    table: TexelTable,
}

impl Motion {
    /// Remembers this frame, and matches it to the last one. A second call in a frame does nothing.
    pub fn record(&mut self, frame: &Frame, number: u64, view_projection: Mat4) {
        if self.current.number == number {
            return;
        }
        let Self { current, previous, matches, counts, .. } = self;
        std::mem::swap(current, previous);
        // With no record of the frame just before, nothing has moved.
        if previous.number == 0 || previous.number + 1 != number {
            previous.placements.clear();
            previous.view_projection = view_projection;
        }
        (current.number, current.view_projection) = (number, view_projection);
        current.pose_texels.clone_from(&frame.pose_texels);
        current.placements.clear();
        matches.clear();
        counts.clear();

        for group in &frame.groups {
            for (index, instance) in group.instances().iter().enumerate() {
                let owner = owner(group, instance);
                let count = counts.entry(owner).or_default();
                let pose = group.poses.get(index).map_or(0, |pose| pose.first_texel);
                current.placements.insert((owner, *count), Placement { rows: instance.rows, pose });
                if let Some(&placement) = previous.placements.get(&(owner, *count)) {
                    matches.insert(identity(group, instance), placement);
                }
                *count += 1;
            }
        }
    }

    /// Fills the table of `motion.glsl` for some draws, whose ranges are of `instances`.
    pub fn upload<'a>(
        &mut self,
        context: &Context,
        frame: &Frame,
        instances: &[Instance],
        draws: impl Iterator<Item = &'a Draw>,
    ) -> Result<()> {
        const NEW_INSTANCE: [f32; 4] = [-1.0; 4];
        let first_pose = 4 * instances.len();
        self.texels.clear();
        self.texels.resize(first_pose, NEW_INSTANCE);
        self.texels.extend(&self.previous.pose_texels);
        for draw in draws {
            for index in draw.instances.clone().map(|index| index as usize) {
                let identity = identity(&frame.groups[draw.group], &instances[index]);
                if let Some(&Placement { rows: [x, y, z], pose }) = self.matches.get(&identity) {
                    let pose = [first_pose as f32 + pose as f32; 4];
                    self.texels[4 * index..][..4].copy_from_slice(&[x, y, z, pose]);
                }
            }
        }
        self.table.fill(context, &self.texels)
    }

    /// Gives a mesh shader what it needs to write the motion of one draw.
    pub fn set_inputs(&self, shader: &Shader, draw: &Draw) -> Result<()> {
        if let Some(table) = self.table.texture() {
            shader.offer_texture("u_PreviousInstances", table)?;
        }
        shader.offer_uniform("u_FirstInstance", draw.instances.start as i32)?;
        shader.offer_uniform("u_MotionViewProjection", self.current.view_projection)?;
        shader.offer_uniform("u_PreviousViewProjection", self.previous.view_projection)
    }

    /// Takes a point of the background from this frame's clip space to the last frame's.
    pub fn background_reprojection(&self) -> Mat4 {
        let current = self.current.view_projection.cast::<f64>();
        let mut to_world = current.try_inverse().unwrap_or_default();
        // With perspective, the background is a direction: its offset from the eye, with w = 0.
        let eye = to_world.column(2).into_owned();
        if current.row(3).columns(0, 3).norm() > 0.0 {
            to_world -= eye * to_world.row(3) / eye.w;
        }
        (self.previous.view_projection.cast::<f64>() * to_world).cast()
    }
}

fn owner(group: &Group, instance: &Instance) -> Owner {
    (group.mesh.address(), [group.kind.skinned, group.kind.morphed], instance.entity)
}

fn identity(group: &Group, instance: &Instance) -> u64 {
    FxBuildHasher.hash_one((owner(group, instance), bytemuck::bytes_of(&instance.rows)))
}
