//! How a frame stores its meshes: one small record for each, in groups that can share a draw call.

use std::ops::Range;

use nalgebra_glm::Mat4;

use super::frustum::Aabb;
use crate::asset::animation::Affine;
use crate::asset::{Bounds, Effect, Handle, Mesh};
use crate::spec::Color;

crate::vertex! {
    /// All that is kept of one submitted draw. It goes to the GPU as it is.
    pub(crate) struct Instance {
        /// The top three rows of the model matrix: the fourth is always (0, 0, 0, 1).
        pub rows: [[f32; 4]; 3] => "a_Transform",
        pub entity: i32 => "a_EntityID",
        pub tint: [u16; 4] => "a_InstanceTint".normalize(),
    }
}

/// A linear colour that multiplies one instance's, so that meshes which differ only in colour can
/// share an effect and a draw call.
#[derive(Clone, Copy)]
pub(crate) struct Tint([u16; 4]);

impl Tint {
    /// `None` for a colour that is beyond white or black.
    pub fn new(color: Color) -> Option<Self> {
        let fits = color.to_array().iter().all(|channel| (0.0..=1.0).contains(channel));
        fits.then(|| Self(color.to_linear().map(|light| (light * 65_535.0 + 0.5) as u16)))
    }
}

impl Instance {
    #[inline]
    pub fn new(Affine(rows): Affine, entity: i32, tint: Option<Tint>) -> Self {
        Self { rows, entity, tint: tint.map_or([u16::MAX; 4], |tint| tint.0) }
    }
}

// The memory budget: a handle is one pointer, and a draw at most 80 bytes.
const _: () = assert!(size_of::<Handle<Mesh>>() <= size_of::<usize>());
const _: () = assert!(size_of::<Handle<Effect>>() <= size_of::<usize>());
const _: () = assert!(size_of::<Instance>() <= 80);

/// The draws that can go in one instanced call.
pub(super) struct Group {
    pub mesh: Handle<Mesh>,
    pub effect: Handle<Effect>,
    pub kind: Kind,
    /// The instances that were submitted one by one.
    pub own: Vec<Instance>,
    /// Instances that a scene keeps from frame to frame. They take the place of `own`.
    pub shared: Option<(Handle<Vec<Instance>>, Range<usize>)>,
    /// The index of the first group that may share this one's draw call: itself, or one just before.
    pub leader: usize,
    /// Tells apart the groups of one mesh and effect: the number of a scene's chunk, or else 0.
    pub source: u64,
    /// A pose for each instance, if they are skinned or morphed.
    pub poses: Vec<Posed>,
}

impl Group {
    #[inline]
    pub fn instances(&self) -> &[Instance] {
        self.shared.as_ref().map_or(&self.own, |(all, run)| &all[run.clone()])
    }

    /// Whether its shape may change while its instances do not: by a pose, or in a user's shader.
    pub fn is_restless(&self) -> bool {
        !self.poses.is_empty() || !self.effect.is_material
    }
}

/// The batching key of meshes that are not skinned or morphed: instances with equal keys can share
/// a draw call.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct MeshBatchKey {
    pub mesh: Handle<Mesh>,
    pub effect: Handle<Effect>,
    pub mirrored: bool,
    pub tinted: bool,
}

/// What the instances of one draw call must share, beside a mesh and an effect.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Kind {
    /// A mirror turns the winding of triangles round.
    pub mirrored: bool,
    pub skinned: bool,
    pub morphed: bool,
    pub tinted: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Posed {
    /// Where the pose starts in the frame's `pose_texels`.
    pub first_texel: i32,
    pub texel_count: usize,
    /// The box around the mesh in this pose.
    pub aabb: Aabb,
}

impl Posed {
    /// Where the pose is in the frame's `pose_texels`. It is empty for a start of -1.
    pub fn texels(&self) -> Range<usize> {
        usize::try_from(self.first_texel).map_or(0..0, |first| first..first + self.texel_count)
    }
}

/// One of a frame's meshes, as [`PassContext::rigid_meshes`](super::PassContext::rigid_meshes)
/// lists it.
#[derive(Clone, Copy, Debug)]
pub struct MeshInstance<'a> {
    /// The geometry.
    pub mesh: &'a Handle<Mesh>,
    /// The effect that it is drawn with.
    pub effect: &'a Handle<Effect>,
    /// The id that picking finds on it.
    pub entity: i32,
    /// The box around it in the world.
    pub bounds: Bounds,
    rows: &'a [[f32; 4]; 3],
}

impl<'a> MeshInstance<'a> {
    pub(super) fn new(group: &'a Group, instance: &'a Instance, bounds: Bounds) -> Self {
        let Group { mesh, effect, .. } = group;
        Self { mesh, effect, entity: instance.entity, bounds, rows: &instance.rows }
    }

    /// The model matrix, from the mesh's own space to the world's.
    pub fn transform(&self) -> Mat4 {
        Affine(*self.rows).matrix()
    }
}
