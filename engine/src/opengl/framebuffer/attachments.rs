//! The GL objects behind a framebuffer: what `invalidate` builds.

use std::cell::Cell;

use super::multisampled::Multisampled;
use super::{Attachment, list_attachments, validate};
use crate::opengl::object::Object;
use crate::opengl::{Context, Result, Texture};
use crate::spec::{
    FramebufferSpecification, FramebufferTextureSpecification, Sampler, TextureSpecification,
};

pub(super) struct Attachments {
    /// The framebuffer object that holds `textures`. Reads come from it. Draws go to it too,
    /// unless there is a `multisampled` one.
    pub framebuffer: Object<glow::Framebuffer>,
    pub textures: Vec<(Attachment, Texture)>,
    pub multisampled: Option<Multisampled>,
    /// The mip level and the layer of the textures that are attached now.
    pub selected: Cell<(u32, u32)>,
}

impl Attachments {
    /// The body of the series' `Invalidate`: a texture for each attachment, then `glDrawBuffers`.
    pub fn new(context: &Context, specification: &FramebufferSpecification) -> Result<Self> {
        let framebuffer = create_framebuffer(context, &specification.label)?;
        let mut textures = Vec::new();
        for (name, attachment) in list_attachments(specification) {
            let texture = Texture::new(context, texture_for(specification, name, attachment))?;
            texture.0.attach(name.gl_point(attachment.format), 0, 0); // glFramebufferTexture2D
            textures.push((name, texture));
        }
        set_draw_buffers(context, specification);
        validate::completeness(context, specification)?;

        let multisampled = Multisampled::if_wanted(context, specification)?;
        Ok(Self { framebuffer, textures, multisampled, selected: Cell::new((0, 0)) })
    }
}

/// Sends the fragment shader's output at location n to colour attachment n of the bound framebuffer.
pub(super) fn set_draw_buffers(context: &Context, specification: &FramebufferSpecification) {
    let gl = context.gl();
    let count = specification.color_attachment_count() as u32;
    if count > 0 {
        let buffers: Vec<u32> = (0..count).map(|index| glow::COLOR_ATTACHMENT0 + index).collect();
        gl.draw_buffers(&buffers);
        return;
    }
    // Depth only, as for a shadow map. The draw buffer and the read buffer both default to colour
    // attachment 0, and naming one that is missing would leave the framebuffer incomplete.
    if gl.version.es {
        gl.draw_buffers(&[glow::NONE]);
    } else {
        gl.draw_buffer(glow::NONE);
    }
    gl.read_buffer(glow::NONE);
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

/// The specification of the texture that stores one attachment.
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
