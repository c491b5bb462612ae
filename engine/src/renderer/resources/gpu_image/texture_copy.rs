//! Copies textures into the layers of another texture, by drawing them with `show_texture.glsl`.

use crate::asset::{Image, ShaderSource};
use crate::opengl::{Context, Feature, Framebuffer, RenderCommand, Shader, Texture};
use crate::renderer::Result;
use crate::spec::{
    FramebufferSpecification, FramebufferTextureSpecification, TextureFormat, TextureShape,
};

/// The size, shape and format of a [`TextureCopy`].
#[derive(Clone, Copy, PartialEq)]
pub(super) struct CopyLayout {
    pub size: [u32; 2],
    pub shape: TextureShape,
    pub format: TextureFormat,
    /// The shape of the textures that are copied from, which decides the shader's sampler type.
    pub source_shape: TextureShape,
}

/// What is done to the texels on their way into a copy.
#[derive(Clone, Copy, Default)]
pub(super) struct Conversion {
    pub encode_srgb: bool,
    pub decode_srgb: bool,
    pub flip_rows: bool,
}

/// A texture that is sampled as an image would be, and whose layers are drawn from other textures.
pub(super) struct TextureCopy {
    pub layout: CopyLayout,
    framebuffer: Framebuffer,
    shader: Shader,
    /// For each layer, the revisions of the image and of the texture that were last copied to it.
    copied: Vec<Option<(u64, u64)>>,
}

impl TextureCopy {
    /// Makes an empty copy with the sampler of `image`.
    pub fn new(context: &Context, image: &Image, layout: CopyLayout) -> Result<Self> {
        let mut attachment = FramebufferTextureSpecification::new(layout.format);
        attachment.sampler = image.sampler();
        let [width, height] = layout.size;
        let specification = FramebufferSpecification::new(width, height, [attachment]);

        let sampler_type = match layout.source_shape {
            TextureShape::Array(_) => "SOURCE_ARRAY",
            TextureShape::Volume(_) => "SOURCE_VOLUME",
            TextureShape::Cube => "SOURCE_CUBE",
            _ => "SOURCE_FLAT",
        };
        let source = ShaderSource::load("filbert:/shaders/show_texture.glsl")?.define(sampler_type);
        Ok(Self {
            layout,
            framebuffer: Framebuffer::new(
                context,
                specification.shape(layout.shape).label("rendered image"),
            )?,
            shader: Shader::new(context, &source)?,
            copied: vec![None; layout.shape.layers() as usize],
        })
    }

    /// Draws `source`, the texture of `image`, to one layer, unless neither has changed since that
    /// was last done. A source that has layers gives the one with the same number.
    pub fn update_layer(
        &mut self,
        layer: u32,
        image: &Image,
        source: &Texture,
        conversion: Conversion,
    ) -> Result<()> {
        let revisions = Some((image.revision(), source.revision()));
        if self.copied[layer as usize] == revisions {
            return Ok(());
        }
        let [width, height] = self.layout.size;
        let format = source.specification().format;
        let is_signed = format.name().ends_with("SNORM");
        let signed_channels = if is_signed { format.channel_count() as i32 } else { 0 };
        self.shader.set_texture("u_Source", source)?;
        self.shader.set_uniform("u_SignedChannels", signed_channels)?;
        self.shader.offer_uniform("u_Layer", layer as i32)?;
        self.shader.set_uniform("u_TargetSize", [width as i32, height as i32])?;
        self.shader.set_uniform("u_Encode", conversion.encode_srgb)?;
        self.shader.set_uniform("u_Decode", conversion.decode_srgb)?;
        self.shader.set_uniform("u_Flip", conversion.flip_rows)?;
        self.framebuffer.select_layer(layer)?;
        RenderCommand::new(&self.framebuffer).draw_fullscreen(&self.shader)?;
        self.copied[layer as usize] = revisions;
        Ok(())
    }

    pub fn texture(&self) -> Result<&Texture> {
        self.framebuffer.color_attachment(0)
    }
}

/// The format for a copy that stands for `image`. It has floats if the source has, so that light
/// brighter than 1 is kept.
pub(super) fn copy_format(context: &Context, image: &Image, source_is_hdr: bool) -> TextureFormat {
    if source_is_hdr && context.features().has(Feature::HalfFloatTargets) {
        TextureFormat::Rgba16F
    } else {
        image.format()
    }
}
