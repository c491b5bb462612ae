//! The vertex array of each mesh, and the instances and the poses that they all read.

use std::rc::{Rc, Weak};

use super::texel_table::TexelTable;
use super::{Cache, Define, Variant};
use crate::asset::{Handle, Mesh};
use crate::opengl::{Context, IndexBuffer, Shader, VertexArray, VertexBuffer};
use crate::renderer::frame::{Group, Instance};
use crate::renderer::{Frame, Result};
use crate::spec::{Primitive, Vertex};

// As `mesh_vertex.glsl` and `skinning.glsl` have them. A vertex and an instance take 0 to 9.
const INFLUENCE_LOCATION: u32 = 10;
const POSE_LOCATION: u32 = 12;
const SECOND_TEX_COORD_LOCATION: u32 = 13;
const MORE_INFLUENCE_LOCATION: u32 = 14;

crate::vertex! {
    struct MoreInfluence {
        joints: [u16; 4] => "filbert_MoreJoints",
        weights: [f32; 4] => "filbert_MoreWeights",
    }
}

crate::vertex! {
    struct SecondTexCoord {
        uv: [f32; 2] => "filbert_TexCoord1",
    }
}

crate::vertex! {
    struct PoseStart {
        texel: i32 => "filbert_Pose",
    }
}

pub(in crate::renderer) struct Meshes {
    context: Context,
    instances: VertexBuffer,
    /// Made for the first mesh that is drawn in a pose.
    pose_starts: Option<VertexBuffer>,
    poses: TexelTable,
    uploaded: Cache<Mesh, Uploaded>,
}

struct Uploaded {
    plain: VertexArray,
    /// The same buffers, and those that a pose needs.
    posed: Option<VertexArray>,
    morph_targets: TexelTable,
    /// How many of those texels each vertex has in each target.
    morph_stride: usize,
    /// For the GL inspector: the shader that drew it last, and whether that was in a pose.
    last_drawn: (Weak<Shader>, bool),
}

impl Meshes {
    pub fn new(context: &Context) -> Result<Self> {
        Ok(Self {
            context: context.clone(),
            instances: VertexBuffer::streamed(context, Instance::layout().per_instance())?,
            pose_starts: None,
            poses: TexelTable::default(),
            uploaded: Cache::default(),
        })
    }

    pub fn upload_poses(&mut self, frame: &Frame) -> Result<()> {
        if frame.pose_texels.is_empty() {
            return Ok(());
        }
        if self.pose_starts.is_none() {
            let layout = PoseStart::layout().per_instance();
            self.pose_starts = Some(VertexBuffer::streamed(&self.context, layout)?);
        }
        self.poses.fill(&self.context, &frame.pose_texels)
    }

    pub fn upload_instances(&self, (instances, pose_starts): (&[Instance], &[i32])) -> Result<()> {
        if let Some(buffer) = self.pose_starts.as_ref().filter(|_| !pose_starts.is_empty()) {
            buffer.set_data(pose_starts)?;
        }
        self.instances.set_data(instances)
    }

    /// Adds what a shader must know of a group's mesh.
    pub fn variant(variant: Variant, Group { mesh, kind, .. }: &Group) -> Variant {
        let is_bare = mesh.primitive() != Primitive::Triangles
            && mesh
                .vertices()
                .first()
                .is_some_and(|vertex| vertex.normal == nalgebra_glm::Vec3::zeros());
        variant
            .with(Define::Skinned, kind.skinned)
            .with(Define::EightJoints, kind.skinned && !mesh.streams().more_influences.is_empty())
            .with(Define::Morphed, kind.morphed)
            .with(Define::Tinted, kind.tinted)
            .with(Define::HasSecondTexCoord, !mesh.streams().second_tex_coords.is_empty())
            .with(Define::NoNormals, is_bare)
    }

    /// What to draw a group with. If it is posed, `shader` is given the poses.
    pub fn vertex_array(&mut self, group: &Group, shader: &Rc<Shader>) -> Result<&VertexArray> {
        let (context, mesh) = (&self.context, &group.mesh);
        let it =
            self.uploaded.get_or_make(mesh, || Uploaded::new(context, mesh, &self.instances))?;
        it.last_drawn = (Rc::downgrade(shader), !group.poses.is_empty());
        let Some(pose_starts) = self.pose_starts.as_ref().filter(|_| !group.poses.is_empty())
        else {
            return Ok(&it.plain);
        };

        let posed = match it.posed.take() {
            Some(posed) => posed,
            None => it.upload_for_poses(context, mesh, pose_starts)?,
        };
        for (name, table) in
            [("filbert_Poses", &self.poses), ("filbert_MorphTargets", &it.morph_targets)]
        {
            table.texture().map(|texture| shader.offer_texture(name, texture)).transpose()?;
        }
        shader.offer_uniform("filbert_MorphStride", it.morph_stride as i32)?;
        shader.offer_uniform("filbert_VertexCount", mesh.vertices().len() as i32)?;
        Ok(it.posed.insert(posed))
    }

    pub fn drawn_with(&self, mesh: &Handle<Mesh>) -> Option<(&VertexArray, Rc<Shader>)> {
        let Uploaded { plain, posed, last_drawn: (shader, was_posed), .. } =
            self.uploaded.get(mesh)?;
        Some((posed.as_ref().filter(|_| *was_posed).unwrap_or(plain), shader.upgrade()?))
    }

    pub fn sweep(&mut self) {
        self.uploaded.sweep();
    }
}

impl Uploaded {
    fn new(context: &Context, mesh: &Mesh, instances: &VertexBuffer) -> Result<Self> {
        // The largest index of either width is kept for primitive restart.
        let narrow = |&index: &u32| u16::try_from(index).ok().filter(|&index| index < u16::MAX);
        let narrow: Option<Vec<u16>> = mesh.elements().iter().map(narrow).collect();
        let indices = match narrow {
            Some(indices) => IndexBuffer::new(context, &indices)?,
            None => IndexBuffer::new(context, mesh.elements())?,
        };
        let mut plain = VertexArray::new(context)?;
        plain.add_vertex_buffer(&VertexBuffer::from_vertices(context, mesh.vertices())?)?;
        plain.add_vertex_buffer(instances)?;
        let second: &[SecondTexCoord] = bytemuck::cast_slice(&mesh.streams().second_tex_coords);
        if !second.is_empty() {
            let buffer = VertexBuffer::from_vertices(context, second)?;
            plain.add_vertex_buffer_at(SECOND_TEX_COORD_LOCATION, &buffer)?;
        }
        plain.set_index_buffer(&indices)?;
        Ok(Self {
            plain,
            posed: None,
            morph_targets: TexelTable::default(),
            morph_stride: 0,
            last_drawn: Default::default(),
        })
    }

    fn upload_for_poses(
        &mut self,
        context: &Context,
        mesh: &Mesh,
        pose_starts: &VertexBuffer,
    ) -> Result<VertexArray> {
        let (streams, mut posed) = (mesh.streams(), VertexArray::new(context)?);
        let mut shared = self.plain.vertex_buffers();
        shared.by_ref().take(2).try_for_each(|buffer| posed.add_vertex_buffer(buffer))?;
        shared
            .try_for_each(|second| posed.add_vertex_buffer_at(SECOND_TEX_COORD_LOCATION, second))?;
        self.plain.index_buffer().map(|indices| posed.set_index_buffer(indices)).transpose()?;
        posed.add_vertex_buffer_at(POSE_LOCATION, pose_starts)?;
        if !streams.influences.is_empty() {
            let buffer = VertexBuffer::from_vertices(context, &streams.influences)?;
            posed.add_vertex_buffer_at(INFLUENCE_LOCATION, &buffer)?;
        }
        let more: &[MoreInfluence] = bytemuck::cast_slice(&streams.more_influences);
        if !more.is_empty() {
            let buffer = VertexBuffer::from_vertices(context, more)?;
            posed.add_vertex_buffer_at(MORE_INFLUENCE_LOCATION, &buffer)?;
        }
        if !streams.morph_targets.is_empty() {
            let offsets = || streams.morph_targets.iter().flat_map(|target| &target.offsets);
            let moves_tangents =
                offsets().any(|[.., tangent]| *tangent != nalgebra_glm::Vec3::zeros());
            self.morph_stride = 2 + usize::from(moves_tangents);
            let used = offsets().flat_map(|offsets| &offsets[..self.morph_stride]);
            let texels: Vec<[f32; 4]> = used.map(|offset| offset.push(0.0).into()).collect();
            self.morph_targets.fill(context, &texels)?;
        }
        Ok(posed)
    }
}
