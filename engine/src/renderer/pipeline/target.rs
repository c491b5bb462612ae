//! A framebuffer that a pass draws into, with what each of its attachments is for.

use std::ops::Deref;
use std::rc::Rc;

use crate::opengl::{Framebuffer, RenderCommand};
use crate::renderer::ToneMapping;
use crate::renderer::resources::{Define, Variant};

/// What the scene's shaders write to one colour attachment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Output {
    /// The lit colour. A float or sRGB attachment gets linear light, and any other gets it tone
    /// mapped and encoded.
    Color,
    /// The world-space normal, halved and moved to lie between 0 and 1.
    Normal,
    /// The id that picking finds, for an attachment of format `RedInteger`.
    EntityId,
    /// The surface's linear colour before any light.
    #[doc(alias = "albedo")]
    BaseColor,
    /// Metallic, roughness, specular and occlusion.
    Material,
    /// The light that the surface gives off. What is unlit has its colour here.
    Emissive,
}

/// A framebuffer that is lent to a pass for one frame. It derefs to the [`Framebuffer`].
///
/// Unless [told otherwise](Self::outputs), the scene's shaders write their colour to its first
/// attachment, and their ids to one of format `RedInteger`.
#[derive(Clone)]
pub struct Target<'a> {
    source: Source<'a>,
    pub(in crate::renderer) variant: Variant,
    tone_mapping: ToneMapping,
    /// Its other attachments hold the scene's normals and ids, which a plain shader must not touch.
    is_picture: bool,
}

debug_as!(Target<'_>, |it| { specification: it.specification() });

#[derive(Clone)]
enum Source<'a> {
    Pooled(Rc<Framebuffer>),
    Output(&'a Framebuffer),
}

impl<'a> Target<'a> {
    pub(super) fn pooled(framebuffer: Rc<Framebuffer>, tone_mapping: ToneMapping) -> Self {
        let variant = Variant::for_target(&framebuffer);
        Self { source: Source::Pooled(framebuffer), variant, tone_mapping, is_picture: false }
            .with_encoding()
    }

    pub(super) fn output(framebuffer: &'a Framebuffer, tone_mapping: ToneMapping) -> Self {
        let variant = Variant::for_target(framebuffer).tone_mapping(tone_mapping);
        Self { source: Source::Output(framebuffer), variant, tone_mapping, is_picture: true }
    }

    pub(super) fn into_picture(self, variant: Variant) -> Self {
        Self { variant, is_picture: true, ..self }
    }

    /// Says what goes to each colour attachment, in order: a G-buffer, for instance.
    #[must_use]
    #[doc(alias = "G-buffer")]
    pub fn outputs(self, outputs: &[Output]) -> Self {
        let mut variant = Variant::default();
        for (location, output) in outputs.iter().enumerate() {
            let define = match output {
                Output::Color => Define::ColorTarget,
                Output::Normal => Define::NormalTarget,
                Output::EntityId => Define::EntityIdTarget,
                Output::BaseColor => Define::BaseColorTarget,
                Output::Material => Define::MaterialTarget,
                Output::Emissive => Define::EmissiveTarget,
            };
            variant = variant.value(define, Some(location));
        }
        Self { variant, is_picture: false, ..self }.with_encoding()
    }

    fn with_encoding(self) -> Self {
        let color = self.variant.get(Define::ColorTarget).and_then(|index| self.format(index));
        let variant = match color {
            Some(format) if format.is_hdr() || format.is_srgb() => {
                self.variant.with(Define::HdrTarget, true)
            }
            Some(_) => self.variant.tone_mapping(self.tone_mapping),
            None => self.variant,
        };
        Self { variant, ..self }
    }

    /// A command that draws into it. In the frame's [picture](super::PassContext::picture) it
    /// writes only the colour, so any shader with one output will do.
    pub fn command(&self) -> RenderCommand<'_> {
        let command = RenderCommand::new(self);
        if self.is_picture { command.only_attachment(0) } else { command }
    }
}

impl Deref for Target<'_> {
    type Target = Framebuffer;

    fn deref(&self) -> &Framebuffer {
        match &self.source {
            Source::Pooled(framebuffer) => framebuffer,
            Source::Output(framebuffer) => framebuffer,
        }
    }
}
