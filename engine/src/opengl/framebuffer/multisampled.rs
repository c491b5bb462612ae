//! The attachments that keep several samples for each pixel, to smooth the edges of triangles.

use super::attachments::{create_framebuffer, set_draw_buffers, texture_for};
use super::{Attachment, Framebuffer, list_attachments, lookup, validate};
use crate::opengl::object::Object;
use crate::opengl::{Context, GlError, Result, Texture};
use crate::spec::{
    FramebufferSpecification, Sampler, TextureFormat, TextureShape, TextureSpecification,
};

/// A second framebuffer object, which is drawn to and then resolved into the plain textures.
///
/// Its attachments are renderbuffers, since WebGL has no multisample textures and those of macOS
/// are unreliable. A specification can ask for textures instead.
pub(super) struct Multisampled {
    pub framebuffer: Object<glow::Framebuffer>,
    pub textures: Vec<(Attachment, Texture)>,
    renderbuffers: Vec<Object<glow::Renderbuffer>>,
}

impl FramebufferSpecification {
    pub(crate) fn is_multisampled(&self) -> bool {
        self.samples > 1 || self.multisample_textures
    }
}

impl Multisampled {
    /// Builds the multisampled attachments, if the specification asks for any.
    pub fn if_wanted(
        context: &Context,
        specification: &FramebufferSpecification,
    ) -> Result<Option<Self>> {
        if !specification.is_multisampled() {
            return Ok(None);
        }
        let label = format!("{} x{}", specification.label, specification.samples);
        let framebuffer = create_framebuffer(context, &label)?;
        let mut built = Self { framebuffer, textures: Vec::new(), renderbuffers: Vec::new() };

        for (name, attachment) in list_attachments(specification) {
            let point = name.gl_point(attachment.format);
            if specification.multisample_textures {
                let texture = TextureSpecification {
                    shape: TextureShape::Multisample(specification.samples),
                    sampler: Sampler::default(),
                    ..texture_for(specification, name, attachment)
                };
                let texture = Texture::new(context, texture)?;
                texture.0.attach(point, 0, 0);
                built.textures.push((name, texture));
            } else {
                let renderbuffer = create_renderbuffer(context, specification, attachment.format)?;
                let name = Some(renderbuffer.name);
                context.gl().framebuffer_renderbuffer(
                    glow::FRAMEBUFFER,
                    point,
                    glow::RENDERBUFFER,
                    name,
                );
                built.renderbuffers.push(renderbuffer);
            }
        }
        set_draw_buffers(context, specification);
        validate::completeness(context, specification)?;
        Ok(Some(built))
    }
}

fn create_renderbuffer(
    context: &Context,
    specification: &FramebufferSpecification,
    format: TextureFormat,
) -> Result<Object<glow::Renderbuffer>> {
    use glow::RENDERBUFFER;
    let (gl, internal) = (context.gl(), format.gl().internal);
    let FramebufferSpecification { width, height, samples, .. } = *specification;
    let [width, height, samples] = [width, height, samples].map(|number| number as i32);

    let renderbuffer = Object::new(context, gl.create_renderbuffer())?;
    gl.bind_renderbuffer(RENDERBUFFER, Some(renderbuffer.name));
    // A driver may state a limit, and then have fewer samples for one format.
    let refusal = gl.catch_error(|| {
        gl.renderbuffer_storage_multisample(RENDERBUFFER, samples, internal, width, height);
    });
    match refusal {
        None => Ok(renderbuffer),
        Some(glow::OUT_OF_MEMORY) => {
            Err(GlError::OutOfMemory { what: "a multisampled attachment" })
        }
        Some(code) => Err(validate::incomplete(specification, code)),
    }
}

impl Framebuffer {
    /// The samples of an attachment before they are resolved, for a `sampler2DMS` to read with
    /// `texelFetch`. The specification must ask for
    /// [`multisample_textures`](FramebufferSpecification#structfield.multisample_textures).
    #[doc(alias = "sampler2DMS")]
    pub fn multisample_texture(&self, attachment: impl Into<Attachment>) -> Result<&Texture> {
        let attachments = self.attachments.as_ref().ok_or(GlError::SwapChainTexture)?;
        match &attachments.multisampled {
            Some(Multisampled { textures, .. }) if !textures.is_empty() => {
                lookup::find_texture(textures, attachment.into())
            }
            _ => Err(GlError::NoMultisampleTextures),
        }
    }

    /// The most samples, up to `wanted`, with which this driver really draws to `formats` together.
    /// Returns `None` if it cannot draw to them at all.
    pub fn max_samples(context: &Context, formats: &[TextureFormat], wanted: u32) -> Option<u32> {
        // Some drivers state a limit and then refuse it, so the only sure way is to try.
        let highest = wanted.clamp(1, context.limits().samples).ilog2();
        let works = |&samples: &u32| {
            let trial = FramebufferSpecification::new(1, 1, formats.iter().copied());
            Self::new(context, trial.samples(samples).label("trial")).is_ok()
        };
        context.gl().trace.folded("to try what the driver can draw to", || {
            (0..=highest).rev().map(|power| 1 << power).find(works)
        })
    }
}
