//! The GL objects behind a framebuffer: what `invalidate` builds.

use std::cell::Cell;

use super::{Attachment, Resolve, named_attachments};
use crate::opengl::object::Object;
use crate::opengl::trace::Enum;
use crate::opengl::{Context, GlError, Result, Texture};
use crate::spec::{
    FramebufferSpecification, FramebufferTextureSpecification, TextureFormat, TextureShape,
    TextureSpecification,
};

pub(super) struct Attachments {
    /// Holds the textures. It is what gets read, and what gets drawn to unless multisampled.
    pub framebuffer: Object<glow::Framebuffer>,
    pub textures: Vec<(Attachment, Texture)>,
    multisampled: Option<Multisampled>,
    layer: Cell<u32>,
}

/// A second framebuffer that is drawn to and then resolved into the textures. It holds
/// renderbuffers, because multisample textures are unreliable on macOS and absent from WebGL.
struct Multisampled {
    framebuffer: Object<glow::Framebuffer>,
    _renderbuffers: Vec<Object<glow::Renderbuffer>>,
}

impl Attachments {
    pub fn new(context: &Context, specification: &FramebufferSpecification) -> Result<Self> {
        let framebuffer = create_framebuffer(context, &specification.label)?;
        let mut textures = Vec::new();
        for (name, attachment) in named_attachments(specification) {
            let texture = Texture::new(context, texture_for(specification, name, attachment))?;
            attach_texture(context, name, &texture, 0);
            textures.push((name, texture));
        }
        complete(context, specification)?;

        let multisampled = specification.samples > 1;
        let multisampled = multisampled.then(|| Multisampled::new(context, specification));
        Ok(Self {
            framebuffer,
            textures,
            multisampled: multisampled.transpose()?,
            layer: Cell::new(0),
        })
    }

    pub fn select_layer(&self, layer: u32) {
        if self.layer.replace(layer) != layer {
            let context = &self.framebuffer.context;
            context.state().edit_framebuffer(context.gl(), self.framebuffer.name);
            for (name, texture) in &self.textures {
                attach_texture(context, *name, texture, layer);
            }
        }
    }

    /// Notes that the textures are about to fall behind, and returns the framebuffer to draw to.
    pub fn begin_drawing(&self) -> glow::Framebuffer {
        let multisampled = self.multisampled.as_ref().map(|target| target.framebuffer.name);
        for &(attachment, ref texture) in &self.textures {
            let resolve = |from| Resolve { from, to: self.framebuffer.name, attachment };
            texture.0.pending_resolve.set(multisampled.map(resolve));
            texture.0.mipmaps_stale.set(true);
        }
        multisampled.unwrap_or(self.framebuffer.name)
    }
}

impl Drop for Attachments {
    /// A texture that was lent out must not go on naming framebuffers that are gone.
    fn drop(&mut self) {
        self.textures.iter().for_each(|(_, texture)| texture.0.pending_resolve.set(None));
    }
}

impl Multisampled {
    fn new(context: &Context, specification: &FramebufferSpecification) -> Result<Self> {
        use glow::{FRAMEBUFFER, RENDERBUFFER};
        let gl = context.gl();
        let FramebufferSpecification { width, height, samples, label, .. } = specification;
        let [width, height, samples] = [width, height, samples].map(|n| *n as i32);

        let framebuffer = create_framebuffer(context, &format!("{label} x{samples}"))?;
        let mut renderbuffers = Vec::new();
        for (name, attachment) in named_attachments(specification) {
            let renderbuffer = Object::new(context, gl.create_renderbuffer())?;
            let (internal, point) =
                (attachment.format.gl().internal, point(name, attachment.format));
            gl.bind_renderbuffer(RENDERBUFFER, Some(renderbuffer.name));
            gl.renderbuffer_storage_multisample(RENDERBUFFER, samples, internal, width, height);
            gl.check_memory("a multisampled attachment")?;
            gl.framebuffer_renderbuffer(FRAMEBUFFER, point, RENDERBUFFER, Some(renderbuffer.name));
            renderbuffers.push(renderbuffer);
        }
        complete(context, specification)?;
        Ok(Self { framebuffer, _renderbuffers: renderbuffers })
    }
}

/// Creates a framebuffer object and leaves it bound.
fn create_framebuffer(context: &Context, label: &str) -> Result<Object<glow::Framebuffer>> {
    let framebuffer = Object::new(context, context.gl().create_framebuffer())?;
    context.state().edit_framebuffer(context.gl(), framebuffer.name);
    framebuffer.set_label(label);
    Ok(framebuffer)
}

pub(super) fn texture_for(
    framebuffer: &FramebufferSpecification,
    name: Attachment,
    attachment: &FramebufferTextureSpecification,
) -> TextureSpecification {
    TextureSpecification {
        width: framebuffer.width,
        height: framebuffer.height,
        format: attachment.format,
        shape: framebuffer.shape,
        sampler: attachment.sampler,
        label: format!("{} {name}", framebuffer.label).trim_start().into(),
    }
}

fn point(attachment: Attachment, format: TextureFormat) -> u32 {
    match attachment {
        Attachment::Color(index) => glow::COLOR_ATTACHMENT0 + index as u32,
        Attachment::Depth if format.has_stencil() => glow::DEPTH_STENCIL_ATTACHMENT,
        Attachment::Depth => glow::DEPTH_ATTACHMENT,
    }
}

fn attach_texture(context: &Context, attachment: Attachment, texture: &Texture, layer: u32) {
    let (gl, name) = (context.gl(), Some(texture.0.object.name));
    let point = point(attachment, texture.specification().format);
    match texture.specification().shape {
        TextureShape::Array(_) => {
            gl.framebuffer_texture_layer(glow::FRAMEBUFFER, point, name, 0, layer as i32);
        }
        _ => gl.framebuffer_texture_2d(
            glow::FRAMEBUFFER,
            point,
            texture.0.layer_target(layer),
            name,
            0,
        ),
    }
}

/// Routes the fragment shader's outputs to the bound framebuffer's attachments, and checks it.
fn complete(context: &Context, specification: &FramebufferSpecification) -> Result<()> {
    let gl = context.gl();
    let draw_buffers: Vec<u32> = named_attachments(specification)
        .filter(|(name, _)| *name != Attachment::Depth)
        .map(|(name, attachment)| point(name, attachment.format))
        .collect();
    if draw_buffers.is_empty() {
        // Depth only. Both default to colour attachment 0, which would leave it incomplete.
        gl.draw_buffer(glow::NONE);
        gl.read_buffer(glow::NONE);
    } else {
        gl.draw_buffers(&draw_buffers);
    }

    match gl.check_framebuffer_status(glow::FRAMEBUFFER) {
        glow::FRAMEBUFFER_COMPLETE => Ok(()),
        status => Err(GlError::Incomplete {
            formats: named_attachments(specification).map(|(_, found)| found.format).collect(),
            samples: specification.samples,
            status: Enum(status).to_string(),
        }),
    }
}
