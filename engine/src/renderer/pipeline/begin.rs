//! All that happens before the first pass: settling the settings, culling, sorting, and choosing the
//! lights.

use super::context::{MainView, Progress};
use super::scene_format::SceneFormat;
use super::{Gpu, PassContext, PassList, Slot, Target};
use crate::asset::Bounds;
use crate::opengl::{Attachment, Feature, Framebuffer, GlError};
use crate::renderer::resources::Variant;
use crate::renderer::visibility::Filter;
use crate::renderer::{Frame, IndirectLight, Look, RenderSettings, Result, ShadowMaps};

static NO_SHADOWS: ShadowMaps = ShadowMaps::NONE;

impl<'a> PassContext<'a> {
    pub(in crate::renderer) fn begin(
        (gpu, shadow_maps): (&'a mut Gpu, &'a mut ShadowMaps),
        frame: &'a Frame,
        output: &'a Framebuffer,
        settings: RenderSettings,
        passes: &mut PassList,
    ) -> Result<Self> {
        gpu.begin_frame();
        let settings = needed_settings(settings, gpu, frame, passes)?;
        if settings.hdr {
            gpu.scene_format.take_if(|format| !format.suits(&gpu.context, &settings));
            gpu.scene_format.get_or_insert_with(|| SceneFormat::new(&gpu.context, &settings));
        } else if output.format(Attachment::Depth).is_none() {
            return Err(GlError::NoSuchAttachment { attachment: Attachment::Depth });
        }
        let jitter = passes.iter_mut().map(|pass| pass.jitter()).sum();
        let has_passes = |slots: &[Slot]| passes.added().any(|slot| slots.contains(&slot));

        let mut pass = Self {
            look: allowed_look(frame.look, &settings, gpu),
            gpu,
            frame,
            output: Target::output(output, frame.look.tone_mapping),
            settings,
            bounds: Bounds::EMPTY,
            shadow_maps: &NO_SHADOWS,
            main_view: MainView { jitter, ..MainView::default() },
            slot: Slot::BeforeOpaque,
            is_in_added_pass: false,
            progress: Progress::default(),
            has_hdr_passes: has_passes(&[Slot::AfterOpaque, Slot::Hdr]),
            has_display_passes: has_passes(&[Slot::Display]),
        };
        pass.cull_main_view();
        pass.gather_lights(shadow_maps)?;
        pass.gpu.meshes.upload_poses(frame)?;
        Ok(pass)
    }

    fn cull_main_view(&mut self) {
        let (frame, view_projection) = (self.frame, self.view().view_projection(&self.output));
        let visibility = &mut self.gpu.visibility;
        self.bounds = visibility.begin(frame);
        self.main_view.view_projection = view_projection;
        self.main_view.opaque = visibility.cull_for_whole_frame(frame, &view_projection);
        self.main_view.blended =
            visibility.sort_blended(frame, &frame.camera, &view_projection, Filter::default());
        visibility.count(frame, &mut self.gpu.statistics);
    }

    fn gather_lights(&mut self, shadow_maps: &'a mut ShadowMaps) -> Result<()> {
        let (frame, aspect_ratio) = (self.frame, self.output.aspect_ratio());
        let Gpu { lighting, effects, skies, visibility, .. } = self.gpu;
        lighting.gather(frame, &self.bounds, aspect_ratio, &self.settings, shadow_maps);
        lighting.upload_clusters(effects)?;
        skies.prepare(effects, lighting, frame.sky.as_ref())?;

        // Every light's view is culled before any is drawn, so all instances go up in one upload.
        let in_atlas = shadow_maps.tiles.iter().map(|(view_projection, _)| view_projection);
        for view_projection in shadow_maps.cascades.iter().chain(in_atlas) {
            visibility.cull_for_whole_frame(frame, view_projection);
        }
        self.shadow_maps = shadow_maps;
        Ok(())
    }
}

/// The user's settings, with whatever the frame and the passes need switched on.
fn needed_settings(
    mut settings: RenderSettings,
    gpu: &mut Gpu,
    frame: &Frame,
    passes: &PassList,
) -> Result<RenderSettings> {
    settings.shadow_size = settings.shadow_size.clamp(1, gpu.context.limits().texture_size);
    settings.hdr |= passes.added().next().is_some();
    settings.hdr |= frame.groups.iter().any(|group| group.effect.transmits);
    if settings.hdr {
        // An attachment is cheaper than drawing the meshes again.
        for effect in &frame.post_effects {
            let shader = gpu.effects.compiled(effect, Variant::default())?;
            settings.normals |= shader.has_sampler("u_Normals");
            settings.entity_ids |= shader.has_sampler("u_EntityIDs");
        }
    }
    Ok(settings)
}

fn allowed_look(asked: Look, settings: &RenderSettings, gpu: &Gpu) -> Look {
    let mut look = match settings.indirect_light {
        _ if !settings.hdr => Look { fxaa: false, fog: 0.0, ..asked.set_indirect_light(false) },
        IndirectLight::Off => asked.set_indirect_light(false),
        IndirectLight::AsAsked => asked,
        IndirectLight::On => asked.with_indirect_light(),
    };
    // Multisampled edges are smooth already.
    look.fxaa &= gpu.scene_format.as_ref().is_some_and(|format| format.specification.samples == 1);
    // These four keep light and distances in floats.
    if !gpu.context.features().has(Feature::HalfFloatTargets) {
        (look.light_probes, look.reflection_probes) = (false, false);
        (look.planar_reflections, look.screen_space_reflections) = (false, false);
    }
    look
}
