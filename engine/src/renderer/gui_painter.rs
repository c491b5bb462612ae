//! Draws egui's triangles with our own backend, so that they are checked, cached and traced like
//! any others.

use egui::epaint::{ImageDelta, Primitive};
use egui::{ClippedPrimitive, ColorImage, ImageData, TextureFilter, TextureId, TexturesDelta};
use rustc_hash::FxHashMap;

use super::Result;
use crate::opengl::{
    Context, Framebuffer, IndexBuffer, RenderCommand, Shader, Texture, VertexArray, VertexBuffer,
};
use crate::spec::ShaderDataType::{Float2, UByte4};
use crate::spec::{
    Blend, BufferElement, BufferLayout, Filter, RenderState, TextureFormat, TextureSpecification,
};

pub(crate) struct GuiPainter {
    shader: Shader,
    vertices: VertexBuffer,
    indices: IndexBuffer,
    vertex_array: VertexArray,
    /// egui sends patches, so each texture's pixels are kept to apply them to.
    textures: FxHashMap<TextureId, (ColorImage, Texture)>,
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
        changes
            .set
            .into_iter()
            .try_for_each(|(id, delta)| self.set_texture(target.context(), id, delta))?;
        let [width, height] = target.size().map(|side| side as f32);
        self.shader.set_uniform("u_ScreenSize", [width / scale, height / scale])?;
        let command =
            RenderCommand::new(target).state(RenderState::OVERWRITE.blend(Blend::Premultiplied));

        for ClippedPrimitive { clip_rect, primitive } in triangles {
            let Primitive::Mesh(mesh) = primitive else { continue };
            let texture = match mesh.texture_id {
                TextureId::User(index) => pictures.get(index as usize),
                id => self.textures.get(&id).map(|(_, texture)| texture),
            };
            let Some(texture) = texture else { continue };
            let clip = *clip_rect * scale;
            self.shader.set_uniform(
                "u_Clip",
                [clip.left(), height - clip.bottom(), clip.right(), height - clip.top()],
            )?;
            self.shader.set_texture("u_Texture", texture)?;
            self.vertices.set_data(&mesh.vertices)?;
            self.indices.set_data(&mesh.indices)?;
            command.draw(&self.shader, &self.vertex_array)?;
        }
        self.textures.retain(|id, _| !changes.free.contains(id));
        Ok(())
    }

    fn set_texture(&mut self, context: &Context, id: TextureId, delta: ImageDelta) -> Result<()> {
        let ImageData::Color(patch) = delta.image;
        if let Some(([x, y], (image, texture))) = delta.pos.zip(self.textures.get_mut(&id)) {
            let rows = image.pixels.chunks_mut(image.size[0]).skip(y);
            for (row, new) in rows.zip(patch.pixels.chunks(patch.width().max(1))) {
                row[x..][..new.len()].copy_from_slice(new);
            }
            return texture.set_data(&image.pixels);
        }
        let filter = if delta.options.magnification == TextureFilter::Nearest {
            Filter::Nearest
        } else {
            Filter::Linear
        };
        let specification = TextureSpecification::new(
            patch.width() as u32,
            patch.height() as u32,
            TextureFormat::Rgba8,
        );
        let texture = Texture::new(context, specification.filter(filter).label("egui"))?;
        texture.set_data(&patch.pixels)?;
        self.textures.insert(id, (ColorImage::clone(&patch), texture));
        Ok(())
    }
}
