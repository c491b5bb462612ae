//! The vertex array of each mesh, and the instances and the poses that they all read.

use std::rc::{Rc, Weak};

use super::dynamic_buffers::DynamicBuffers;
use super::texel_table::TexelTable;
use super::{Cache, Define, Variant};
use crate::asset::{Effect, Handle, Mesh};
use crate::opengl::{Context, IndexBuffer, Shader, VertexArray, VertexBuffer};
use crate::renderer::instances::{Group, Instance};
use crate::renderer::{Frame, Result};
use crate::spec::{Primitive, Vertex};

// The attribute locations that `mesh_vertex.glsl` and `skinning.glsl` declare. A vertex has 0 to 4.
const INSTANCE_LOCATION: u32 = 5;
const INFLUENCE_LOCATION: u32 = 10;
const POSE_LOCATION: u32 = 12;
const SECOND_TEX_COORD_LOCATION: u32 = 13;
const MORE_INFLUENCE_LOCATION: u32 = 14;

crate::vertex! {
    struct MoreInfluence {
        joints: [u16; 4] => "a_MoreJoints",
        weights: [f32; 4] => "a_MoreWeights",
    }
}

crate::vertex! {
    struct SecondTexCoord {
        uv: [f32; 2] => "a_SecondTexCoord",
    }
}

crate::vertex! {
    struct PoseStart {
        texel: i32 => "a_PoseStart",
    }
}

pub(in crate::renderer) struct Meshes {
    context: Context,
    instances: VertexBuffer,
    /// For each instance, where its pose starts. It is made when the first posed mesh is drawn.
    pose_starts: Option<VertexBuffer>,
    poses: TexelTable,
    uploaded: Cache<Mesh, Uploaded>,
    is_closed: Cache<Mesh, bool>,
}

/// One mesh on the GPU.
struct Uploaded {
    plain: VertexArray,
    /// The buffers of `plain`, if they belong to a `DynamicMesh`.
    dynamic: Option<DynamicBuffers>,
    /// A second vertex array over the same buffers, which adds the attributes of a pose.
    posed: Option<VertexArray>,
    morph_targets: TexelTable,
    /// How many texels each vertex has in each morph target.
    morph_stride: usize,
    /// The shader that last drew the mesh, and whether it was posed. The GL inspector shows it.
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
            is_closed: Cache::default(),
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
    pub fn variant(variant: Variant, Group { mesh, kind, .. }: &Group, effect: &Effect) -> Variant {
        let has_no_normals = mesh.primitive() != Primitive::Triangles
            && mesh
                .vertices()
                .first()
                .is_some_and(|vertex| vertex.normal == nalgebra_glm::Vec3::zeros());
        variant
            .with(Define::MeshIsSkinned, kind.skinned)
            .with(
                Define::MeshHasEightJoints,
                kind.skinned && !mesh.streams().more_influences.is_empty(),
            )
            .with(Define::MeshIsMorphed, kind.morphed)
            // An untinted instance is white, so materials need no second program for it.
            .with(Define::MeshIsTinted, kind.tinted || effect.is_material)
            .with(Define::MeshHasSecondTexCoord, !mesh.streams().second_tex_coords.is_empty())
            .with(Define::MeshHasNoNormals, has_no_normals)
    }

    /// The vertex array of a group's mesh, or of one of its levels of detail. If the group is posed, `shader` is given the poses.
    pub fn vertex_array(
        &mut self,
        group: &Group,
        mesh: &Handle<Mesh>,
        shader: &Rc<Shader>,
    ) -> Result<&VertexArray> {
        let context = &self.context;
        let uploaded =
            self.uploaded.get_or_make(mesh, || Uploaded::new(context, mesh, &self.instances))?;
        if let Some((buffers, shared)) = uploaded.dynamic.as_mut().zip(mesh.dynamic.as_ref()) {
            buffers.update(shared)?;
        }
        uploaded.last_drawn = (Rc::downgrade(shader), !group.poses.is_empty());
        let Some(pose_starts) = self.pose_starts.as_ref().filter(|_| !group.poses.is_empty())
        else {
            return Ok(&uploaded.plain);
        };

        let posed = match uploaded.posed.take() {
            Some(posed) => posed,
            None => uploaded.upload_for_poses(context, mesh, pose_starts)?,
        };
        for (name, table) in [("u_Poses", &self.poses), ("u_MorphTargets", &uploaded.morph_targets)]
        {
            if let Some(texture) = table.texture() {
                shader.offer_texture(name, texture)?;
            }
        }
        shader.offer_uniform("u_MorphStride", uploaded.morph_stride as i32)?;
        shader.offer_uniform("u_MorphVertexCount", mesh.vertices().len() as i32)?;
        Ok(uploaded.posed.insert(posed))
    }

    pub fn is_closed(&mut self, mesh: &Handle<Mesh>) -> bool {
        *self.is_closed.get_or_insert(mesh, Mesh::is_closed)
    }

    pub fn drawn_with(&self, mesh: &Handle<Mesh>) -> Option<(&VertexArray, Rc<Shader>)> {
        let Uploaded { plain, posed, last_drawn: (shader, was_posed), .. } =
            self.uploaded.get(mesh)?;
        Some((posed.as_ref().filter(|_| *was_posed).unwrap_or(plain), shader.upgrade()?))
    }

    pub fn sweep(&mut self) {
        self.uploaded.sweep();
        self.is_closed.sweep();
    }
}

impl Uploaded {
    fn new(context: &Context, mesh: &Mesh, instances: &VertexBuffer) -> Result<Self> {
        let dynamic =
            mesh.dynamic.as_ref().map(|shared| DynamicBuffers::new(context, shared)).transpose()?;
        let (vertices, indices) = match &dynamic {
            Some(buffers) => (buffers.vertices.clone(), buffers.indices.clone()),
            None => (
                VertexBuffer::from_vertices(context, mesh.vertices())?,
                index_buffer(context, mesh)?,
            ),
        };
        let mut plain = VertexArray::new(context)?;
        plain.add_vertex_buffer(&vertices)?;
        plain.add_vertex_buffer_at(INSTANCE_LOCATION, instances)?;
        let second: &[SecondTexCoord] = bytemuck::cast_slice(&mesh.streams().second_tex_coords);
        if !second.is_empty() {
            let buffer = VertexBuffer::from_vertices(context, second)?;
            plain.add_vertex_buffer_at(SECOND_TEX_COORD_LOCATION, &buffer)?;
        }
        plain.set_index_buffer(&indices)?;
        Ok(Self {
            plain,
            dynamic,
            posed: None,
            morph_targets: TexelTable::default(),
            morph_stride: 0,
            last_drawn: (Weak::new(), false),
        })
    }

    fn upload_for_poses(
        &mut self,
        context: &Context,
        mesh: &Mesh,
        pose_starts: &VertexBuffer,
    ) -> Result<VertexArray> {
        let (streams, mut posed) = (mesh.streams(), VertexArray::new(context)?);
        let locations = [0, INSTANCE_LOCATION, SECOND_TEX_COORD_LOCATION];
        for (location, buffer) in locations.into_iter().zip(self.plain.vertex_buffers()) {
            posed.add_vertex_buffer_at(location, buffer)?;
        }
        if let Some(indices) = self.plain.index_buffer() {
            posed.set_index_buffer(indices)?;
        }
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

/// Uses 16-bit indices where they will do.
fn index_buffer(context: &Context, mesh: &Mesh) -> Result<IndexBuffer> {
    // The largest index of either width is kept for primitive restart.
    let narrow = |&index: &u32| u16::try_from(index).ok().filter(|&index| index < u16::MAX);
    match mesh.elements().iter().map(narrow).collect::<Option<Vec<u16>>>() {
        Some(indices) => IndexBuffer::new(context, &indices),
        None => IndexBuffer::new(context, mesh.elements()),
    }
}
