//! A quad as one record, which `quad_instance.glsl` turns into four corners. It is half the bytes of four
//! vertices, and writing those bytes is most of what a sprite costs.

use nalgebra_glm::{Vec2, Vec3, vec2};

use super::assembler::QUAD_INDICES;
use super::batch::Tag;
use super::{Quad, SpriteVertex};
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

/// So that the last two are where every 2D shader has them.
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

    /// Whether it lies in a plane of one z, as all does in most 2D games.
    #[inline]
    pub fn faces_z(&self) -> bool {
        self.across.z == 0.0 && self.up.z == 0.0
    }

    /// What the shader would make of it.
    #[inline]
    pub fn expanded(&self) -> ([SpriteVertex; 4], Tag) {
        let Self { center, across, up, color, tex_index, entity, .. } = *self;
        let [left, bottom, right, top] = self.tex_coords;
        let tex_coords = [vec2(left, bottom), vec2(right, top)];
        let quad =
            Quad { center, across, up, color, tex_coords, ..Quad::new([0.0; 2], Vec2::zeros()) };
        (quad.vertices(), Tag { tex_index, entity })
    }

    /// An array of one quad's corners, and the buffer of instances that it reads.
    pub fn buffers(context: &Context) -> Result<(VertexArray, VertexBuffer)> {
        let corners =
            [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|corner| Corner { corner });
        let instances = VertexBuffer::streamed(context, Self::layout().per_instance())?;
        let mut array = VertexArray::new(context)?;
        array.add_vertex_buffer(&VertexBuffer::from_vertices(context, &corners)?)?;
        array.add_vertex_buffer_at(FIRST_LOCATION, &instances)?;
        array.set_index_buffer(&IndexBuffer::new(context, &QUAD_INDICES)?)?;
        Ok((array, instances))
    }
}
