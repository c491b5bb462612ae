//! The GL objects behind a framebuffer: what `invalidate` builds.

use std::cell::Cell;

use super::multisampled::Multisampled;
use super::{Attachment, Resolve, named_attachments};
use crate::opengl::object::Object;
use crate::opengl::trace::Enum;
use crate::opengl::{Context, GlError, Result, Texture};
use crate::spec::{
    FramebufferSpecification, FramebufferTextureSpecification, Sampler, TextureRegion,
    TextureSpecification,
};

pub(super) struct Attachments {
    /// Holds the textures. It is what gets read, and what gets drawn to unless multisampled.
    pub framebuffer: Object<glow::Framebuffer>,
    pub textures: Vec<(Attachment, Texture)>,
    multisampled: Option<Multisampled>,
    /// The level and the layer that are attached.
    pub selected: Cell<(u32, u32)>,
}

impl Attachments {
    pub fn new(context: &Context, specification: &FramebufferSpecification) -> Result<Self> {
        let framebuffer = create_framebuffer(context, &specification.label)?;
        let mut textures = Vec::new();
        for (name, attachment) in named_attachments(specification) {
            let texture = Texture::new(context, texture_for(specification, name, attachment))?;
            texture.0.attach(name.point(attachment.format), 0, 0);
            textures.push((name, texture));
        }
        complete(context, specification)?;

        let multisampled = specification.samples > 1;
        let multisampled = multisampled.then(|| Multisampled::new(context, specification));
        Ok(Self {
            framebuffer,
            textures,
            multisampled: multisampled.transpose()?,
            selected: Cell::new((0, 0)),
        })
    }

    pub fn select(&self, level: u32, layer: u32) -> Result<()> {
        // They all have one shape.
        self.textures[0].1.0.locate(TextureRegion::WHOLE.level(level).layer(layer))?;
        if self.selected.replace((level, layer)) != (level, layer) {
            let context = &self.framebuffer.context;
            context.state().edit_framebuffer(context.gl(), self.framebuffer.name);
            for (name, texture) in &self.textures {
                texture.0.attach(name.point(texture.specification().format), level, layer);
            }
        }
        Ok(())
    }

    /// Notes that the textures are about to fall behind, and returns the framebuffer to draw to.
    pub fn begin_drawing(&self) -> glow::Framebuffer {
        let multisampled = self.multisampled.as_ref().map(|target| target.framebuffer.name);
        for &(attachment, ref texture) in &self.textures {
            let resolve = |from| Resolve { from, to: self.framebuffer.name, attachment };
            texture.0.pending_resolve.set(multisampled.map(resolve));
            texture.0.mark_changed();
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

/// Creates a framebuffer object and leaves it bound.
pub(super) fn create_framebuffer(
    context: &Context,
    label: &str,
) -> Result<Object<glow::Framebuffer>> {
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
    let levels = Some(framebuffer.levels).filter(|&levels| levels != 1);
    let mipmaps = attachment.sampler.mipmaps || levels.is_some();
    TextureSpecification {
        shape: framebuffer.shape,
        levels,
        sampler: Sampler { mipmaps, ..attachment.sampler },
        label: format!("{} {name}", framebuffer.label).trim_start().into(),
        ..TextureSpecification::new(framebuffer.width, framebuffer.height, attachment.format)
    }
}

/// The attachment points of the colour attachments, in order.
pub(super) fn draw_buffers(specification: &FramebufferSpecification) -> Vec<u32> {
    named_attachments(specification)
        .filter(|(name, _)| matches!(name, Attachment::Color(_)))
        .map(|(name, attachment)| name.point(attachment.format))
        .collect()
}

/// Routes the fragment shader's outputs to the bound framebuffer's attachments, and checks it.
pub(super) fn complete(context: &Context, specification: &FramebufferSpecification) -> Result<()> {
    let (gl, draw_buffers) = (context.gl(), draw_buffers(specification));
    if draw_buffers.is_empty() {
        // Depth only. Both default to colour attachment 0, which would leave it incomplete.
        if gl.version.es {
            gl.draw_buffers(&[glow::NONE])
        } else {
            gl.draw_buffer(glow::NONE)
        }
        gl.read_buffer(glow::NONE);
    } else {
        gl.draw_buffers(&draw_buffers);
    }

    match gl.check_framebuffer_status(glow::FRAMEBUFFER) {
        glow::FRAMEBUFFER_COMPLETE => Ok(()),
        status => gl.check_not_lost().and(Err(incomplete(specification, status))),
    }
}

pub(super) fn incomplete(specification: &FramebufferSpecification, status: u32) -> GlError {
    GlError::Incomplete {
        formats: named_attachments(specification).map(|(_, found)| found.format).collect(),
        samples: specification.samples,
        status: Enum(status).to_string(),
    }
}
