//! The passes of a [`SceneRenderer`](super::SceneRenderer), one to a file, and what they share.

mod bloom;
mod composite;
mod geometry;
mod geometry_targets;
mod post;
mod shadow;
mod sky;

use std::rc::{Rc, Weak};

pub(super) use bloom::BloomPass;
use bytemuck::Zeroable;
pub(super) use composite::CompositePass;
pub(super) use geometry::GeometryPass;
pub(super) use geometry_targets::GeometryTargets;
pub(super) use post::PostPass;
pub(super) use shadow::ShadowPass;
pub(super) use sky::SkyPass;

use super::frame::Instance;
use super::lights::Block;
use super::resources::{Cache, Effects};
use super::visibility::Draw;
use super::{Frame, Result};
use crate::asset::{Handle, Mesh};
use crate::opengl::{
    Context, Framebuffer, IndexBuffer, RenderCommand, Shader, UniformBuffer, VertexArray,
    VertexBuffer,
};
use crate::spec::{FramebufferSpecification, RenderState, Vertex, Winding};

/// What every pass draws with.
pub(super) struct Gpu {
    pub context: Context,
    pub effects: Effects,
    /// All instances of the frame. Every mesh's vertex array reads it.
    pub instances: VertexBuffer,
    /// The block of `lights.glsl`. GL keeps a std140 block even in a pass that never reads it.
    pub lights: UniformBuffer,
    /// Each with the shader that drew it last.
    meshes: Cache<Mesh, (VertexArray, Weak<Shader>)>,
    no_vertices: VertexArray,
}

impl Gpu {
    pub fn new(context: &Context) -> Result<Self> {
        Ok(Self {
            context: context.clone(),
            effects: Effects::new(context),
            instances: VertexBuffer::streamed(context, Instance::layout().per_instance())?,
            lights: UniformBuffer::new(context, &Block::zeroed())?,
            meshes: Cache::default(),
            no_vertices: VertexArray::new(context)?,
        })
    }

    pub fn draw_meshes(
        &mut self,
        target: &Framebuffer,
        state: RenderState,
        shader: &Rc<Shader>,
        frame: &Frame,
        draw: &Draw,
    ) -> Result<()> {
        let group = &frame.groups[draw.group];
        let (vertex_array, last_shader) = self.meshes.get_or_make(&group.mesh, || {
            Ok((upload(&self.context, &group.mesh, &self.instances)?, Weak::new()))
        })?;
        *last_shader = Rc::downgrade(shader);
        let front_face = match (state.front_face, group.mirrored) {
            (Winding::CounterClockwise, false) | (Winding::Clockwise, true) => {
                Winding::CounterClockwise
            }
            _ => Winding::Clockwise,
        };
        shader.set_uniform("u_Time", frame.time)?;
        shader.set_uniform_buffer("Lights", &self.lights)?;
        let command =
            RenderCommand::new(target).state(state.front_face(front_face).encode_srgb(false));
        command.draw_instanced(shader, vertex_array, draw.instances.clone())
    }

    /// Draws a shader whose vertex stage is `fullscreen.glsl`.
    pub fn draw_fullscreen(&self, command: RenderCommand, shader: &Shader) -> Result<()> {
        command.draw_range(shader, &self.no_vertices, 0..3, 0..1)
    }

    pub fn drawn_with(&self, mesh: &Handle<Mesh>) -> Option<(&VertexArray, Rc<Shader>)> {
        let (vertex_array, shader) = self.meshes.get(mesh)?;
        Some((vertex_array, shader.upgrade()?))
    }

    pub fn maintain(&mut self) -> bool {
        self.meshes.sweep();
        self.effects.maintain()
    }
}

fn upload(context: &Context, mesh: &Mesh, instances: &VertexBuffer) -> Result<VertexArray> {
    let narrow: Option<Vec<u16>> =
        mesh.indices().iter().map(|&index| index.try_into().ok()).collect();
    let indices = match narrow {
        Some(indices) => IndexBuffer::new(context, &indices)?,
        None => IndexBuffer::new(context, mesh.indices())?,
    };
    let mut vertex_array = VertexArray::new(context)?;
    vertex_array.add_vertex_buffer(&VertexBuffer::from_vertices(context, mesh.vertices())?)?;
    vertex_array.add_vertex_buffer(instances)?;
    vertex_array.set_index_buffer(&indices)?;
    Ok(vertex_array)
}

/// Gives a framebuffer a new size, or makes it if there is none yet.
fn fit<'a>(
    slot: &'a mut Option<Framebuffer>,
    context: &Context,
    [width, height]: [u32; 2],
    describe: impl FnOnce() -> FramebufferSpecification,
) -> Result<&'a Framebuffer> {
    let framebuffer = match slot {
        Some(framebuffer) => framebuffer,
        None => slot.insert(Framebuffer::new(
            context,
            FramebufferSpecification { width, height, ..describe() },
        )?),
    };
    framebuffer.resize(width, height)?;
    Ok(framebuffer)
}

/// For a shader whose output is sRGB already.
const FINISHED_COLORS: RenderState = RenderState::OVERWRITE.encode_srgb(false);
