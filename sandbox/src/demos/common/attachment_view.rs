//! Shows a framebuffer's attachment by drawing it as a texture.

use filbert::prelude::*;

pub struct AttachmentView {
    colors: Shader,
    ids: Shader,
    depth: Shader,
    /// The shader makes its own triangle.
    no_vertices: VertexArray,
}

impl AttachmentView {
    pub fn new(context: &Context) -> Result<Self> {
        let source = ShaderSource::load("filbert:/shaders/demos/attachment_view.glsl")?;
        Ok(Self {
            colors: Shader::new(context, &source)?,
            ids: Shader::new(context, &source.clone().define("IDS"))?,
            depth: Shader::new(context, &source.define("DEPTH"))?,
            no_vertices: VertexArray::new(context)?,
        })
    }

    /// Fills the command's viewport.
    pub fn draw(&self, command: RenderCommand, attachment: &Texture) -> Result<()> {
        let shader = match attachment.specification().format.kind() {
            FormatKind::Int => &self.ids,
            FormatKind::Depth => &self.depth,
            _ => &self.colors,
        };
        shader.set_texture("u_Attachment", attachment)?;
        Ok(command.draw_range(shader, &self.no_vertices, 0..3, 0..1)?)
    }
}
