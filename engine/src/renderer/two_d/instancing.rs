//! Instanced quads: a faster way to send a batch that holds nothing else.
//!
//! Each quad is one record, which `quad_instance.glsl` turns into four corners. That is half the
//! bytes of four vertices, and writing those bytes is most of what a sprite costs.

use nalgebra_glm::{Vec2, Vec3, vec2};

use super::Quad;
use super::batch::{Batch, QUAD_INDICES, VertexTag};
use crate::opengl::{Context, IndexBuffer, VertexArray, VertexBuffer};
use crate::renderer::Result;
use crate::spec::Vertex;

crate::vertex! {
    pub(super) struct QuadInstance {
        pub center: Vec3 => "a_Center",
        pub across: Vec3 => "a_Across",
        pub up: Vec3 => "a_Up",
        /// Left, bottom, right and top.
        pub tex_coords: [f32; 4] => "a_TexCoords",
        pub color: [u8; 4] => "a_Color".normalize(),
        pub tex_index: i32 => "a_TexIndex",
        pub entity: i32 => "a_EntityID",
    }
}

/// From here, the last two attributes land at the locations where every 2D shader has them.
const FIRST_LOCATION: u32 = 9;

crate::vertex! {
    struct Corner {
        corner: [f32; 2] => "a_Corner",
    }
}

impl QuadInstance {
    #[inline(always)]
    pub fn new(quad: &Quad, tex_index: i32) -> Self {
        let Quad { center, across, up, color, entity, tex_coords: [low, high], .. } = *quad;
        let tex_coords = [low.x, low.y, high.x, high.y];
        Self { center, across, up, tex_coords, color, tex_index, entity }
    }

    /// Whether the quad lies in a plane of one z, as everything does in most 2D games.
    #[inline]
    pub fn faces_z(&self) -> bool {
        self.across.z == 0.0 && self.up.z == 0.0
    }
}

impl Batch {
    /// Whether the next quad goes in as an instance. A batch has instances or vertices, never both.
    #[inline(always)]
    pub fn takes_instances(&self) -> bool {
        self.key.allows_instances && self.tags.is_empty()
    }

    /// Adds quads that are stored as instances, in whichever form the batch takes.
    #[inline]
    pub fn push_instances(&mut self, quads: impl IntoIterator<Item = QuadInstance>) {
        if self.takes_instances() {
            return self.instances.extend(quads);
        }
        for quad in quads {
            self.push_as_vertices(&quad);
        }
    }

    /// Turns the instances so far into vertices, before something that is no plain quad joins them.
    pub fn expand_instances(&mut self) {
        let mut instances = std::mem::take(&mut self.instances);
        for quad in instances.drain(..) {
            self.push_as_vertices(&quad);
        }
        self.instances = instances;
    }

    /// Does on the CPU what `quad_instance.glsl` does.
    #[inline]
    fn push_as_vertices(&mut self, instance: &QuadInstance) {
        let QuadInstance { center, across, up, color, tex_index, entity, .. } = *instance;
        let [left, bottom, right, top] = instance.tex_coords;
        let tex_coords = [vec2(left, bottom), vec2(right, top)];
        let quad =
            Quad { center, across, up, color, tex_coords, ..Quad::new([0.0; 2], Vec2::zeros()) };
        self.push_quad(quad.vertices(), VertexTag { tex_index, entity });
    }
}

/// The GPU's side: a vertex array of one quad's corners, and the instances that it reads.
#[derive(Default)]
pub(super) struct InstanceBuffers {
    /// Made when they are first needed.
    buffers: Option<(VertexArray, VertexBuffer)>,
    count: u32,
}

impl InstanceBuffers {
    pub fn upload(&mut self, context: &Context, quads: &[QuadInstance]) -> Result<()> {
        self.count = quads.len() as u32;
        if quads.is_empty() {
            return Ok(());
        }
        let (_, instances) = match &mut self.buffers {
            Some(buffers) => buffers,
            none => none.insert(create_buffers(context)?),
        };
        instances.set_data(quads)
    }

    /// The vertex array and the number of quads, if the last batch was instanced.
    pub fn in_use(&self) -> Option<(&VertexArray, u32)> {
        let (vertex_array, _) = self.buffers.as_ref()?;
        (self.count > 0).then_some((vertex_array, self.count))
    }
}

fn create_buffers(context: &Context) -> Result<(VertexArray, VertexBuffer)> {
    let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|corner| Corner { corner });
    let instances = VertexBuffer::streamed(context, QuadInstance::layout().per_instance())?;
    let mut vertex_array = VertexArray::new(context)?;
    vertex_array.add_vertex_buffer(&VertexBuffer::from_vertices(context, &corners)?)?;
    vertex_array.add_vertex_buffer_at(FIRST_LOCATION, &instances)?;
    vertex_array.set_index_buffer(&IndexBuffer::new(context, &QUAD_INDICES)?)?;
    Ok((vertex_array, instances))
}
