//! What the geometry pass draws into: HDR colour, normals, entity ids and depth.

use crate::opengl::{Attachment, Context, Framebuffer};
use crate::renderer::resources::{Feature, Variant};
use crate::renderer::{NO_ENTITY, RenderSettings, Result};
use crate::spec::{FramebufferSpecification, FramebufferTextureSpecification, TextureFormat};

pub(in crate::renderer) struct GeometryTargets {
    pub main: Framebuffer,
    /// Some drivers have fewer samples for integers than for colour. The ids then get a pass and a
    /// single-sample target of their own, and the colour keeps its anti-aliasing.
    pub ids_apart: Option<Framebuffer>,
    settings: RenderSettings,
}

impl GeometryTargets {
    /// Makes `slot` suit the settings and the output's size, rebuilding only if they have changed.
    pub fn fit<'a>(
        slot: &'a mut Option<Self>,
        context: &Context,
        size: [u32; 2],
        settings: &RenderSettings,
    ) -> Result<&'a Self> {
        let scale = settings.resolution.clamp(0.25, 2.0);
        let [width, height] = size.map(|side| ((side as f32 * scale).round() as u32).max(1));
        let shape = |s: &RenderSettings| (s.color_format, s.samples, s.entity_ids, s.normals);
        slot.take_if(|targets| shape(&targets.settings) != shape(settings));

        let targets = match slot {
            Some(targets) => targets,
            None => slot.insert(Self::new(context, width, height, settings)?),
        };
        targets.main.resize(width, height)?;
        targets.ids_apart.iter_mut().try_for_each(|ids| ids.resize(width, height))?;
        Ok(targets)
    }

    fn new(context: &Context, width: u32, height: u32, settings: &RenderSettings) -> Result<Self> {
        let mut formats = vec![settings.color_format, TextureFormat::Depth];
        formats.extend(settings.normals.then_some(TextureFormat::Rgb10A2));
        let most_samples = |formats: &[TextureFormat]| {
            Framebuffer::max_samples(context, formats, settings.samples).unwrap_or(1)
        };
        let samples = most_samples(&formats);

        let with_ids = [&formats[..], &[TextureFormat::RedInteger]].concat();
        let ids_fit = settings.entity_ids && most_samples(&with_ids) == samples;
        let target = |formats: &[TextureFormat], samples, label| {
            let attachments =
                formats.iter().map(|&format| match FramebufferTextureSpecification::new(format) {
                    ids if format == TextureFormat::RedInteger => ids.clear_value(NO_ENTITY),
                    other => other,
                });
            Framebuffer::new(
                context,
                FramebufferSpecification::new(width, height, attachments)
                    .samples(samples)
                    .label(label),
            )
        };
        let ids_apart = (settings.entity_ids && !ids_fit)
            .then(|| target(&[TextureFormat::RedInteger, TextureFormat::Depth], 1, "entity ids"));
        Ok(Self {
            main: target(if ids_fit { &with_ids } else { &formats }, samples, "geometry")?,
            ids_apart: ids_apart.transpose()?,
            settings: *settings,
        })
    }

    pub fn variant(&self) -> Variant {
        Variant::for_target(&self.main)
            .value(Feature::NormalTarget, self.settings.normals.then_some(1))
            .with(Feature::HdrTarget, true)
    }

    pub fn normals(&self) -> Option<(&Framebuffer, Attachment)> {
        self.settings.normals.then_some((&self.main, Attachment::Color(1)))
    }

    pub fn ids(&self) -> Option<(&Framebuffer, Attachment)> {
        let in_main = (&self.main, Attachment::Color(1 + usize::from(self.settings.normals)));
        self.settings
            .entity_ids
            .then(|| self.ids_apart.as_ref().map_or(in_main, |ids| (ids, Attachment::Color(0))))
    }
}
