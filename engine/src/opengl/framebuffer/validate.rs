//! The checks of a framebuffer: its specification before any GL call, its completeness once built,
//! and the state of each draw to it.

use super::attachments::texture_for;
use super::{Attachment, Framebuffer, clear, list_attachments};
use crate::opengl::trace::Enum;
use crate::opengl::{Context, Feature, GlError, Result, texture};
use crate::spec::{Blend, FramebufferSpecification, RenderState, TextureFormat, TextureShape};

/// The most memory that one framebuffer may take. Drivers grant more than they have, and the system
/// then kills the program when it is used.
const MAX_BYTES: u64 = 4 << 30;

pub(super) fn specification(
    context: &Context,
    specification: &FramebufferSpecification,
) -> Result<()> {
    if specification.swap_chain_target && context.gl().platform.host.window_framebuffer().is_none()
    {
        return Err(GlError::NoSwapChain);
    }
    attachment_list(context, specification)?;
    shape(context, specification)?;
    for (name, attachment) in list_attachments(specification) {
        texture::validate(context, &texture_for(specification, name, attachment))?;
        if attachment.format.is_sample_only() {
            let (format, feature) = (attachment.format, "a framebuffer: it can only be sampled");
            return Err(GlError::UnsuitableFormat { format, feature });
        }
        if let Some(feature) = attachment.format.needed_to_draw() {
            context.require(feature)?;
        }
        samples(context, specification, attachment.format)?;
        if let Some(value) = attachment.clear_value {
            clear::check_value(attachment.format, value)?;
        }
    }
    memory(specification)
}

/// Asks the driver whether it can draw to the bound framebuffer, which has all of its attachments.
pub(super) fn completeness(
    context: &Context,
    specification: &FramebufferSpecification,
) -> Result<()> {
    let status = context.gl().check_framebuffer_status(glow::FRAMEBUFFER);
    if status == glow::FRAMEBUFFER_COMPLETE {
        return Ok(());
    }
    context.check_not_lost()?;
    Err(incomplete(specification, status))
}

pub(super) fn incomplete(specification: &FramebufferSpecification, status: u32) -> GlError {
    GlError::Incomplete {
        formats: list_attachments(specification).map(|(_, attachment)| attachment.format).collect(),
        samples: specification.samples,
        status: Enum(status).to_string(),
    }
}

impl Framebuffer {
    /// Checks that the driver can draw to these attachments with this state.
    pub(in crate::opengl) fn check_state(&self, state: &RenderState) -> Result<()> {
        let (context, list) = (&self.context, &self.specification.attachments.attachments);
        let lacks = |feature| !context.gl().has(feature);
        let formats = || list.iter().map(|attachment| attachment.format);
        if state.blend != Blend::Off
            && lacks(Feature::FloatBlending)
            && formats().any(TextureFormat::is_full_float)
        {
            return context.require(Feature::FloatBlending);
        }
        if state.uses_stencil() && !formats().any(TextureFormat::has_stencil) {
            let cause = "its target has no stencil. Give it a format that has one, such as `Depth24Stencil8`";
            return Err(GlError::UnsuitableState { what: "the stencil", cause });
        }
        if state.blend == Blend::Custom && state.blend_function.has_second_source() {
            context.require(Feature::DualSourceBlending)?;
            if self.specification.color_attachment_count() > 1 {
                let cause = "its target has more than one colour attachment";
                return Err(GlError::UnsuitableState { what: "a `Source1` blend factor", cause });
            }
        }
        if !state.encode_srgb
            && lacks(Feature::SrgbWriteControl)
            && formats().any(TextureFormat::is_srgb)
        {
            return context.require(Feature::SrgbWriteControl);
        }
        Ok(())
    }
}

fn attachment_list(context: &Context, specification: &FramebufferSpecification) -> Result<()> {
    let (depths, colors): (Vec<_>, Vec<_>) = list_attachments(specification)
        .partition(|(name, _)| !matches!(name, Attachment::Color(_)));
    // The window has one colour buffer.
    let limit =
        if specification.swap_chain_target { 1 } else { context.limits().color_attachments };
    match (&depths[..], colors.len()) {
        ([], 0) => Err(GlError::NoAttachments),
        ([(_, first), (_, second), ..], _) => {
            Err(GlError::TwoDepthAttachments { first: first.format, second: second.format })
        }
        (_, count) if count > limit as usize => {
            Err(GlError::TooManyColorAttachments { count, limit })
        }
        _ if specification.swap_chain_target => {
            match colors.iter().map(|(_, color)| color.format).find(|format| format.is_integer()) {
                Some(format) => Err(GlError::UnsuitableFormat { format, feature: "the window" }),
                None => Ok(()),
            }
        }
        _ => Ok(()),
    }
}

fn shape(context: &Context, specification: &FramebufferSpecification) -> Result<()> {
    let FramebufferSpecification { shape, levels, multisample_textures, .. } = *specification;
    if multisample_textures {
        context.require(Feature::MultisampleTextures)?;
    }
    let action = match shape {
        TextureShape::Buffer => "be an attachment",
        TextureShape::Multisample(_) => {
            "be a framebuffer's `shape`: set `samples` and `multisample_textures` instead"
        }
        TextureShape::Flat if multisample_textures && levels > 1 => {
            "have both samples and mip levels"
        }
        TextureShape::Flat => return Ok(()),
        _ if multisample_textures => "be multisampled",
        _ => return Ok(()),
    };
    Err(GlError::UnsuitableShape { shape, action })
}

fn samples(
    context: &Context,
    specification: &FramebufferSpecification,
    format: TextureFormat,
) -> Result<()> {
    let limit = match specification.shape {
        _ if specification.levels > 1 => 1,
        TextureShape::Flat if format.is_integer() => context.limits().integer_samples,
        TextureShape::Flat => context.limits().samples,
        _ => 1,
    };
    match specification.samples {
        samples if samples.is_power_of_two() && samples <= limit => Ok(()),
        samples => Err(GlError::UnsupportedSamples { samples, format, limit }),
    }
}

fn memory(specification: &FramebufferSpecification) -> Result<()> {
    let FramebufferSpecification { width, height, .. } = *specification;
    match specification.memory() {
        ..=MAX_BYTES => Ok(()),
        bytes => Err(GlError::AttachmentsTooLarge { width, height, mib: bytes >> 20 }),
    }
}

impl FramebufferSpecification {
    /// Estimates how many bytes of video memory the attachments take.
    pub fn memory(&self) -> u64 {
        let pixel: usize = self
            .attachments
            .attachments
            .iter()
            .map(|attachment| attachment.format.bytes_per_pixel())
            .sum();
        // A multisampled attachment has a single-sample copy to resolve into.
        let copies = self.samples.saturating_add(self.is_multisampled().into());
        let factors = [self.width, self.height, self.shape.layers(), copies];
        let first_level =
            factors.into_iter().map(u64::from).fold(pixel as u64, u64::saturating_mul);
        // All the smaller levels together come to a third of the first.
        first_level.saturating_add(if self.levels > 1 { first_level / 3 } else { 0 })
    }
}
