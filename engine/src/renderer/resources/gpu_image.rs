//! The texture of an image, kept up to date as the image is written to or made to show another.

use crate::asset::{Image, bleed};
use crate::opengl::{
    Context, Feature, Framebuffer, RenderCommand, Shader, Texture, Upload, VertexArray,
};
use crate::renderer::Result;
use crate::spec::{
    FramebufferSpecification, FramebufferTextureSpecification, TextureFormat, TextureShape,
};

pub(in crate::renderer) struct GpuImage {
    upload: Upload,
    /// The image's own pixels, and their revision.
    pixels: Option<(Texture, u64)>,
    shown: Option<ShownTexture>,
}

impl GpuImage {
    pub fn new(upload: Upload) -> Self {
        Self { upload, pixels: None, shown: None }
    }

    /// What to sample in a draw to `target`.
    pub fn texture(&mut self, image: &Image, target: &Framebuffer) -> Result<&Texture> {
        let (context, revision) = (target.context(), image.revision());
        if revision > 0
            && let Some(source) = context.texture_shown_as(image)
        {
            let layout = layout_of_copy(context, image, &source, self.upload);
            let shown = match self.shown.take() {
                Some(shown) if shown.suits(&layout) => shown,
                _ => ShownTexture::new(context, layout)?,
            };
            let shown = self.shown.insert(shown);
            // A picture that is in itself shows as it was when it was last whole.
            if !target.holds(&source) {
                shown.update(image, source, self.upload)?;
            }
        }
        if let Some(shown) = &self.shown {
            return shown.copy.color_attachment(0);
        }

        let texture = match self.pixels.take() {
            Some((texture, sent)) if sent == revision => texture,
            Some((texture, sent)) if holds_plain_pixels(&texture, image) => {
                for (area, mut pixels) in image.changes_since(sent) {
                    if self.upload.bleeds {
                        bleed(&mut pixels, area.width as usize);
                    }
                    texture.write(area, &pixels)?;
                }
                texture
            }
            _ => Texture::from_image_as(context, image, self.upload)?,
        };
        Ok(&self.pixels.insert((texture, revision)).0)
    }
}

fn holds_plain_pixels(texture: &Texture, image: &Image) -> bool {
    let it = texture.specification();
    (it.format, it.compressed, it.levels) == (image.format(), None, None)
        && [it.width, it.height] == image.size()
}

/// A copy on the GPU of the texture that an image shows. It is what gives that the image's
/// sampler, its mipmaps and its colour space, and lets a picture appear in itself.
struct ShownTexture {
    copy: Framebuffer,
    shader: Shader,
    no_vertices: VertexArray,
    /// The revisions of the image and of the texture when it was last copied.
    copied: Option<(u64, u64)>,
}

impl ShownTexture {
    fn new(context: &Context, (size, shape, attachment): Layout) -> Result<Self> {
        let specification = FramebufferSpecification::new(size[0], size[1], [attachment]);
        Ok(Self {
            copy: Framebuffer::new(context, specification.shape(shape).label("rendered image"))?,
            shader: Shader::load(context, "filbert:/shaders/show_texture.glsl")?,
            no_vertices: VertexArray::new(context)?,
            copied: None,
        })
    }

    fn suits(&self, (size, _, attachment): &Layout) -> bool {
        self.copy.size() == *size && self.copy.format(0) == Some(attachment.format)
    }

    fn update(&mut self, image: &Image, source: Texture, upload: Upload) -> Result<()> {
        let revisions = Some((image.revision(), source.revision()));
        if self.copied == revisions {
            return Ok(());
        }
        let is_light = |format: TextureFormat| format.is_hdr() || format.is_srgb();
        let from_light = is_light(source.specification().format);
        let to_light = self.copy.format(0).is_some_and(is_light);
        self.shader.set_texture("u_Source", &source)?;
        self.shader.set_uniform("u_Encode", from_light && is_for_sprites(upload))?;
        self.shader.set_uniform("u_Decode", to_light && !from_light)?;
        self.shader.set_uniform("u_Flip", upload.keep_blocks && image.is_top_down())?;
        RenderCommand::new(&self.copy).draw_range(&self.shader, &self.no_vertices, 0..3, 0..1)?;
        self.copied = revisions;
        Ok(())
    }
}

type Layout = ([u32; 2], TextureShape, FramebufferTextureSpecification);

/// Sprites sample finished colours from an array texture.
fn is_for_sprites(upload: Upload) -> bool {
    matches!(upload.first_layer_as, Some(TextureShape::Array(_)))
}

fn layout_of_copy(context: &Context, image: &Image, source: &Texture, upload: Upload) -> Layout {
    let source = source.specification();
    let format = if is_for_sprites(upload) {
        TextureFormat::Rgba8
    } else if source.format.is_hdr() && context.features().has(Feature::HalfFloatTargets) {
        TextureFormat::Rgba16F
    } else {
        image.format()
    };
    let mut attachment = FramebufferTextureSpecification::new(format);
    attachment.sampler = image.sampler();
    ([source.width, source.height], upload.first_layer_as.unwrap_or_default(), attachment)
}
