//! What the scene is drawn into: HDR colour, depth, and perhaps normals, entity ids or motion.

use super::gpu::SCENE;
use crate::opengl::{Attachment, Context, Framebuffer};
use crate::renderer::lighting::LightFormat;
use crate::renderer::resources::{Define, Variant};
use crate::renderer::{NO_ENTITY, RenderSettings, SceneTarget};
use crate::spec::{FramebufferSpecification, FramebufferTextureSpecification, TextureFormat};

pub(super) const NORMAL_FORMAT: TextureFormat = TextureFormat::Rgb10A2;

pub(super) struct SceneFormat {
    pub specification: FramebufferSpecification,
    pub light: LightFormat,
    normals: Option<usize>,
    /// Some drivers have fewer samples for integers than for colour. The ids then get a pass and a
    /// single-sample target of their own, and the colour keeps its anti-aliasing.
    entity_ids: Option<usize>,
    /// Only TAA has this. Its jitter would shake the ids, so then too they get their own pass.
    motion: Option<usize>,
    settings: RenderSettings,
}

impl SceneFormat {
    /// Finding out what the driver can do is slow, so a format is kept while it suits.
    pub fn suits(&self, context: &Context, settings: &RenderSettings, has_taa: bool) -> bool {
        let shape = |settings: &RenderSettings| {
            (settings.color_format, settings.samples, settings.entity_ids, settings.normals)
        };
        shape(&self.settings) == shape(settings)
            && self.motion.is_some() == has_taa
            && self.light == LightFormat::nearest_to(settings.color_format, context)
    }

    pub fn new(context: &Context, settings: &RenderSettings, has_taa: bool) -> Self {
        let light = LightFormat::nearest_to(settings.color_format, context);
        if light.format != settings.color_format {
            let (wanted, found) = (settings.color_format.name(), light.format.name());
            let cost = ": highlights are cut off, and dark shades show steps";
            let cost = if light.range > 1 { cost } else { "" };
            log::warn!("this driver cannot draw to {wanted}, so light is kept in {found}{cost}");
        }

        let max_samples = |formats: &[TextureFormat]| {
            Framebuffer::max_samples(context, formats, settings.samples).unwrap_or(1)
        };
        let mut formats = vec![light.format, TextureFormat::Depth];
        formats.extend(settings.normals.then_some(NORMAL_FORMAT));
        let samples = max_samples(&formats);
        let with_ids = [&formats[..], &[TextureFormat::RedInteger]].concat();
        let ids_fit = settings.entity_ids && !has_taa && max_samples(&with_ids) == samples;

        let named = |(format, name)| FramebufferTextureSpecification::new(format).name(name);
        let mut attachments: Vec<_> =
            formats.into_iter().zip(["light", "", "normal"]).map(named).collect();
        if ids_fit {
            let ids = FramebufferTextureSpecification::new(TextureFormat::RedInteger);
            attachments.push(ids.clear_value(NO_ENTITY));
        }
        attachments.extend(has_taa.then(|| named((TextureFormat::Rg16F, "motion"))));
        let next = 1 + usize::from(settings.normals);
        Self {
            specification: FramebufferSpecification::new(1, 1, attachments)
                .samples(samples)
                .label(SCENE),
            light,
            normals: settings.normals.then_some(1),
            entity_ids: ids_fit.then_some(next),
            motion: has_taa.then_some(next),
            settings: *settings,
        }
    }

    pub fn variant(&self) -> Variant {
        Variant::default()
            .value(Define::ColorTarget, Some(0))
            .value(Define::NormalTarget, self.normals)
            .value(Define::EntityIdTarget, self.entity_ids)
            .value(Define::MotionTarget, self.motion)
            .value(Define::LightRange, self.light.range_define())
            .with(Define::HdrTarget, true)
    }

    pub fn attachment(&self, which: SceneTarget) -> Option<Attachment> {
        match which {
            SceneTarget::Light => Some(Attachment::Color(0)),
            SceneTarget::Normals => self.normals.map(Attachment::Color),
            SceneTarget::EntityIds => self.entity_ids.map(Attachment::Color),
            SceneTarget::Depth => Some(Attachment::Depth),
            SceneTarget::MeshMotion => self.motion.map(Attachment::Color),
            SceneTarget::Shadow | SceneTarget::Motion => None,
        }
    }
}
