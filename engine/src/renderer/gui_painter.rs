//! Draws egui's triangles with our own backend, so that they are checked, cached and traced like
//! any others.

use egui::epaint::{ImageDelta, Primitive};
use egui::{ClippedPrimitive, ImageData, TextureFilter, TextureId, TexturesDelta};
use rustc_hash::FxHashMap;

use super::Result;
use crate::opengl::{
    Context, Framebuffer, IndexBuffer, RenderCommand, Shader, Texture, VertexArray, VertexBuffer,
};
use crate::spec::ShaderDataType::{Float2, UByte4};
use crate::spec::{
    Blend, BufferElement, BufferLayout, Filter, Rect, RenderState, TextureFormat,
    TextureSpecification,
};

pub(crate) struct GuiPainter {
    shader: Shader,
    vertices: VertexBuffer,
    indices: IndexBuffer,
    vertex_array: VertexArray,
    textures: FxHashMap<TextureId, Texture>,
}

impl GuiPainter {
    pub fn new(context: &Context) -> Result<Self> {
        let color = BufferElement::new(UByte4, "a_Color").normalize();
        let layout = BufferLayout::from([
            (Float2, "a_Position").into(),
            (Float2, "a_TexCoord").into(),
            color,
        ]);
        let (vertices, indices) =
            (VertexBuffer::streamed(context, layout)?, IndexBuffer::streamed(context)?);
        let mut vertex_array = VertexArray::new(context)?;
        vertex_array.add_vertex_buffer(&vertices)?;
        vertex_array.set_index_buffer(&indices)?;
        let shader = Shader::load(context, "filbert:/shaders/gui.glsl")?;
        Ok(Self { shader, vertices, indices, vertex_array, textures: FxHashMap::default() })
    }

    /// `pictures` are the textures that `TextureId::User` counts through.
    pub fn paint(
        &mut self,
        target: &Framebuffer,
        scale: f32,
        triangles: &[ClippedPrimitive],
        changes: TexturesDelta,
        pictures: &[Texture],
    ) -> Result<()> {
        let _group = target.context().debug_group("gui");
        for (id, delta) in changes.set {
            self.set_texture(target.context(), id, delta)?;
        }
        let [width, height] = target.size().map(|side| side as f32);
        self.shader.set_uniform("u_ScreenSize", [width / scale, height / scale])?;
        let command =
            RenderCommand::new(target).state(RenderState::OVERWRITE.blend(Blend::Premultiplied));

        for ClippedPrimitive { clip_rect, primitive } in triangles {
            let Primitive::Mesh(mesh) = primitive else { continue };
            let texture = match mesh.texture_id {
                TextureId::User(index) => pictures.get(index as usize),
                id => self.textures.get(&id),
            };
            let Some(texture) = texture else { continue };
            let clip = *clip_rect * scale;
            let [left, top, right, bottom] = [clip.left(), clip.top(), clip.right(), clip.bottom()]
                .map(|edge| edge.round() as u32);
            let scissor =
                Rect::new(left, top, right.saturating_sub(left), bottom.saturating_sub(top));
            self.shader.set_texture("u_Texture", texture)?;
            self.vertices.set_data(&mesh.vertices)?;
            self.indices.set_data(&mesh.indices)?;
            command.scissor(scissor).draw(&self.shader, &self.vertex_array)?;
        }
        self.textures.retain(|id, _| !changes.free.contains(id));
        Ok(())
    }

    fn set_texture(&mut self, context: &Context, id: TextureId, delta: ImageDelta) -> Result<()> {
        let ImageData::Color(patch) = delta.image;
        let [width, height] = patch.size.map(|side| side as u32);
        if let Some(([x, y], texture)) = delta.pos.zip(self.textures.get(&id)) {
            return texture.write(Rect::new(x as u32, y as u32, width, height), &patch.pixels);
        }
        let filter = if delta.options.magnification == TextureFilter::Nearest {
            Filter::Nearest
        } else {
            Filter::Linear
        };
        let specification = TextureSpecification::new(width, height, TextureFormat::Rgba8);
        let texture = Texture::new(context, specification.filter(filter).label("egui"))?;
        texture.set_data(&patch.pixels)?;
        self.textures.insert(id, texture);
        Ok(())
    }
}
