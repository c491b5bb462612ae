//! A framebuffer that a pass draws into, with what each of its attachments is for.

use std::ops::Deref;
use std::rc::Rc;

use crate::asset::Effect;
use crate::opengl::{Attachment, Framebuffer, RenderCommand, Texture};
use crate::renderer::ToneMapping;
use crate::renderer::resources::{Define, Variant};
use crate::spec::RenderState;

/// What the scene's shaders write to one colour attachment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Output {
    /// The lit colour. A float or sRGB attachment gets linear light, and any other gets it tone
    /// mapped and encoded.
    Color,
    /// The world-space normal, as `normal * 0.5 + 0.5`.
    Normal,
    /// The id that picking finds, for an attachment of format `RedInteger`.
    EntityId,
    /// The surface's linear colour before any light.
    #[doc(alias = "albedo")]
    BaseColor,
    /// Metallic, roughness, specular and occlusion.
    Material,
    /// The light that the surface gives off. An unlit surface has its colour here.
    Emissive,
    /// A mesh's [motion vector](crate::SceneTarget::Motion), for an attachment of floats.
    #[doc(alias = "velocity")]
    Motion,
    /// The share of a light that gets through a see-through material, in a [light's view](super::PassContext::light_view).
    /// Each mesh multiplies what is there, unless the light's shadow map hides it.
    Transmittance,
}

impl Output {
    fn define(self) -> Define {
        match self {
            Self::Color => Define::ColorTarget,
            Self::Normal => Define::NormalTarget,
            Self::EntityId => Define::EntityIdTarget,
            Self::BaseColor => Define::BaseColorTarget,
            Self::Material => Define::MaterialTarget,
            Self::Emissive => Define::EmissiveTarget,
            Self::Motion => Define::MotionTarget,
            Self::Transmittance => Define::TransmittanceTarget,
        }
    }
}

/// A framebuffer that is lent to a pass for one frame. It derefs to the [`Framebuffer`].
///
/// Unless [told otherwise](Self::outputs), the scene's shaders write their colour to its first
/// attachment, and their ids to one of format `RedInteger`.
#[derive(Clone)]
pub struct Target<'a> {
    source: Source<'a>,
    /// The `#define`s that tell the scene's shaders where each output goes.
    pub(super) variant: Variant,
    tone_mapping: ToneMapping,
    /// Whether its other attachments hold the scene's normals and ids, which a plain shader must
    /// not touch.
    pub(super) is_picture: bool,
    /// The one attachment that is drawn to, if not all are.
    only_attachment: Option<usize>,
    /// The framebuffer and the colour attachment that picking reads.
    entity_ids: Option<(Source<'a>, usize)>,
}

debug_as!(Target<'_>, |target| { specification: target.specification() });

#[derive(Clone)]
enum Source<'a> {
    Pooled(Rc<Framebuffer>),
    Output(&'a Framebuffer),
}

impl Source<'_> {
    fn framebuffer(&self) -> &Framebuffer {
        match self {
            Self::Pooled(framebuffer) => framebuffer,
            Self::Output(framebuffer) => framebuffer,
        }
    }
}

impl<'a> Target<'a> {
    fn new(source: Source<'a>, tone_mapping: ToneMapping) -> Self {
        let variant = Variant::for_target(source.framebuffer());
        Self {
            source,
            variant,
            tone_mapping,
            is_picture: false,
            only_attachment: None,
            entity_ids: None,
        }
    }

    pub(super) fn pooled(framebuffer: Rc<Framebuffer>, tone_mapping: ToneMapping) -> Self {
        Self::new(Source::Pooled(framebuffer), tone_mapping).with_encoding()
    }

    pub(super) fn output(framebuffer: &'a Framebuffer, tone_mapping: ToneMapping) -> Self {
        let variant = Variant::for_target(framebuffer).tone_mapping(tone_mapping);
        Self::new(Source::Output(framebuffer), tone_mapping).into_picture(variant)
    }

    /// A number that no other framebuffer has while this one lives.
    pub(super) fn address(&self) -> usize {
        std::ptr::from_ref(self.source.framebuffer()).addr()
    }

    pub(super) fn into_picture(self, variant: Variant) -> Self {
        Self { variant, is_picture: true, ..self }
    }

    pub(super) fn with_entity_ids(self, ids: &Self, attachment: Attachment) -> Self {
        let Attachment::Color(index) = attachment else { return self };
        Self { entity_ids: Some((ids.source.clone(), index)), ..self }
    }

    /// Says what goes to each colour attachment, in order: a G-buffer, for instance.
    #[must_use]
    #[doc(alias = "G-buffer")]
    pub fn outputs(self, outputs: &[Output]) -> Self {
        let mut target =
            Self { variant: Variant::default(), ..Self::new(self.source, self.tone_mapping) };
        for (location, output) in outputs.iter().enumerate() {
            target.variant = target.variant.value(output.define(), Some(location));
        }
        target.with_encoding()
    }

    /// Has the scene's shaders write one output to one colour attachment, and leave the others.
    #[must_use]
    pub fn only_output(self, index: usize, output: Output) -> Self {
        let variant = Variant::default().value(output.define(), Some(index));
        Self { variant, only_attachment: Some(index), ..Self::new(self.source, self.tone_mapping) }
            .with_encoding()
    }

    /// Has the shaders write linear light or finished colours, as the colour attachment needs.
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

    /// A command that draws into the target.
    ///
    /// In the frame's [picture](super::PassContext::picture) it writes the colour, so any shader with
    /// one output will do. If the shader also writes an `int` at `ENTITY_ID_TARGET`, as
    /// `writeTargets` does, picking finds that id.
    pub fn command(&self) -> RenderCommand<'_> {
        let command = if self.is_picture {
            RenderCommand::new(self).only_attachment(0)
        } else {
            self.scene_command()
        };
        match &self.entity_ids {
            Some((ids, index)) => command.entity_ids(ids.framebuffer(), *index),
            None => command,
        }
    }

    /// The command for the scene's own shaders, which write every output that the target has.
    pub(super) fn scene_command(&self) -> RenderCommand<'_> {
        let command = RenderCommand::new(self);
        self.only_attachment.map_or(command, |index| command.only_attachment(index))
    }

    /// The `#define`s for a shader that draws with [`command`](Self::command).
    pub(super) fn shader_variant(&self) -> Variant {
        let ids = self.entity_ids.as_ref().map(|(_, index)| *index);
        self.variant.value(Define::EntityIdTarget, ids.or(self.variant.get(Define::EntityIdTarget)))
    }

    /// Whether a draw with [`command`](Self::command) could write to a texture while sampling it.
    pub(super) fn would_write(&self, texture: &Texture) -> bool {
        let ids = self.entity_ids.iter().map(|(ids, _)| ids);
        let mut written = ids.chain([&self.source]).map(Source::framebuffer);
        // With samples, the texture is only what the framebuffer resolves into.
        written.any(|target| target.holds(texture) && target.specification().samples == 1)
    }

    /// The state for drawing an effect over the whole target: its blend and its colour masks, but
    /// not its depth test, which would hide a full-screen triangle.
    pub fn fullscreen_state(&self, effect: &Effect) -> RenderState {
        let RenderState { blend, blend_function, color_write, color_mask, .. } = effect.state;
        let state = RenderState::OVERWRITE.encode_srgb(self.variant.writes_light());
        RenderState { blend, blend_function, color_write, color_mask, ..state }
    }
}

impl Deref for Target<'_> {
    type Target = Framebuffer;

    fn deref(&self) -> &Framebuffer {
        self.source.framebuffer()
    }
}
