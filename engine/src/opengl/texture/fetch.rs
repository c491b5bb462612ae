//! Reading texels by drawing them: the way to whatever `glReadPixels` cannot give, such as depth on
//! OpenGL ES.

use super::{Texture, sampling};
use crate::asset::ShaderSource;
use crate::opengl::{FormatKind, Framebuffer, RenderCommand, Result, Shader};
use crate::spec::{
    Filter, FramebufferSpecification, Sampler, TextureFormat, TextureShape, TextureSpecification,
};

impl Texture {
    /// Draws the texels of an area into a new `Rgba32UI` framebuffer, as the bits of what a shader
    /// samples. The area counts from the bottom left.
    pub(in crate::opengl) fn fetch(
        &self,
        level: u32,
        layer: u32,
        [x, y, width, height]: [i32; 4],
    ) -> Result<Framebuffer> {
        let context = &self.0.object.context;
        let [width, height] = [width, height].map(|side| side.max(1) as u32);
        let copy = FramebufferSpecification::new(width, height, [TextureFormat::Rgba32UI]);
        let copy = Framebuffer::new(context, copy.label("texels"))?;
        let shader = self.fetch_shader()?;
        shader.set_uniform("u_Corner", [x, y])?;
        shader.set_uniform("u_Level", level as i32)?;
        shader.set_uniform("u_Layer", layer as i32)?;
        shader.set_texture_unchecked("u_Texture", self);

        // For this one draw, turn off the texture's filtering and depth comparison.
        let own = self.specification();
        let sampler = Sampler {
            filter: Some(Filter::Nearest),
            mip_filter: Filter::Nearest,
            mipmaps: own.level_count() > 1,
            ..Sampler::default()
        };
        self.0.bind_for_editing(0);
        sampling::apply(context, self.0.target(), &TextureSpecification { sampler, ..own.clone() });
        let drawn = RenderCommand::new(&copy).draw_fullscreen(shader);
        self.0.bind_for_editing(0);
        sampling::apply(context, self.0.target(), own);
        drawn.map(|()| copy)
    }

    fn fetch_shader(&self) -> Result<&Shader> {
        if let Some(shader) = self.0.fetch_shader.get() {
            return Ok(shader);
        }
        let TextureSpecification { format, shape, .. } = *self.specification();
        let (prefix, bits) = match format.kind() {
            FormatKind::Int => ("i", "uvec4"),
            FormatKind::UInt | FormatKind::Stencil => ("u", "uvec4"),
            _ => ("", "floatBitsToUint"),
        };
        let (suffix, shape) = match shape {
            TextureShape::Flat => ("2D", "FLAT"),
            TextureShape::Array(_) => ("2DArray", "LAYERED"),
            TextureShape::Volume(_) => ("3D", "LAYERED"),
            TextureShape::Cube => ("Cube", "CUBE"),
            TextureShape::CubeArray(_) => ("CubeArray", "CUBE_ARRAY"),
            TextureShape::Texture1D => ("1D", "ROW"),
            TextureShape::Texture1DArray(_) => ("1DArray", "ROW_ARRAY"),
            TextureShape::Rectangle => ("2DRect", "RECTANGLE"),
            TextureShape::Buffer => ("Buffer", "BUFFER"),
            // Where other shapes take a level, this takes a sample. Either is 0.
            TextureShape::Multisample(_) => ("2DMS", "FLAT"),
        };
        let source = ShaderSource::load("filbert:/shaders/fetch_texels.glsl")?
            .define(format!("SAMPLER {prefix}sampler{suffix}"))
            .define(format!("TO_BITS {bits}"))
            .define(shape);
        let shader = Shader::new(&self.0.object.context, &source)?;
        Ok(self.0.fetch_shader.get_or_init(|| shader))
    }
}
