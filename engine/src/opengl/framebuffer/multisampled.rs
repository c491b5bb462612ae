//! The attachments that have several samples for each pixel.

use super::attachments::{complete, create_framebuffer, incomplete};
use super::named_attachments;
use crate::opengl::object::Object;
use crate::opengl::{Context, GlError, Result};
use crate::spec::FramebufferSpecification;

/// A second framebuffer that is drawn to and then resolved into the textures. It holds
/// renderbuffers, because multisample textures are unreliable on macOS and absent from WebGL.
pub(super) struct Multisampled {
    pub framebuffer: Object<glow::Framebuffer>,
    _renderbuffers: Vec<Object<glow::Renderbuffer>>,
}

impl Multisampled {
    pub fn new(context: &Context, specification: &FramebufferSpecification) -> Result<Self> {
        use glow::{FRAMEBUFFER, RENDERBUFFER};
        let gl = context.gl();
        let FramebufferSpecification { width, height, samples, label, .. } = specification;
        let [width, height, samples] = [width, height, samples].map(|n| *n as i32);

        let framebuffer = create_framebuffer(context, &format!("{label} x{samples}"))?;
        let mut renderbuffers = Vec::new();
        for (name, attachment) in named_attachments(specification) {
            let renderbuffer = Object::new(context, gl.create_renderbuffer())?;
            let (internal, point) =
                (attachment.format.gl().internal, name.point(attachment.format));
            gl.bind_renderbuffer(RENDERBUFFER, Some(renderbuffer.name));
            // A driver may state a limit, and then have fewer samples for one format.
            match gl.attempt(|| {
                gl.renderbuffer_storage_multisample(RENDERBUFFER, samples, internal, width, height);
            }) {
                None => {}
                Some(glow::OUT_OF_MEMORY) => {
                    return Err(GlError::OutOfMemory { what: "a multisampled attachment" });
                }
                Some(refusal) => return Err(incomplete(specification, refusal)),
            }
            gl.framebuffer_renderbuffer(FRAMEBUFFER, point, RENDERBUFFER, Some(renderbuffer.name));
            renderbuffers.push(renderbuffer);
        }
        complete(context, specification)?;
        Ok(Self { framebuffer, _renderbuffers: renderbuffers })
    }
}
