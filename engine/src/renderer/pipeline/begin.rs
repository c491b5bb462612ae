//! All that happens before the first pass: settling the settings, culling, sorting, and choosing the
//! lights.

use super::context::{MainView, Progress};
use super::scene_format::SceneFormat;
use super::{Gpu, PassContext, PassList, Slot, Target};
use crate::asset::{Bounds, Effect};
use crate::opengl::{Attachment, Feature, Framebuffer, GlError};
use crate::renderer::resources::Variant;
use crate::renderer::visibility::{Culling, Filter};
use crate::renderer::{
    Frame, Frustum, IndirectLight, Look, RenderSettings, Result, ShadowMaps, samplers,
};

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
        let mut settings = needed_settings(settings, gpu, frame, passes)?;
        let mut look = allowed_look(frame, &settings, gpu);
        if look.taa {
            settings.samples = 1;
        }
        if settings.hdr {
            gpu.scene_format.take_if(|format| !format.suits(&gpu.context, &settings, look.taa));
            let format = gpu
                .scene_format
                .get_or_insert_with(|| SceneFormat::new(&gpu.context, &settings, look.taa));
            // Edges that are multisampled, or have TAA, are smooth already.
            look.fxaa &= format.specification.samples == 1 && !look.taa;
        } else if output.format(Attachment::Depth).is_none() {
            return Err(GlError::NoSuchAttachment { attachment: Attachment::Depth });
        }
        let jitter = passes.iter_mut().map(|pass| pass.jitter()).sum();
        let has_passes = |slots: &[Slot]| passes.added().any(|slot| slots.contains(&slot));

        let mut pass = Self {
            look,
            gpu,
            frame,
            output: Target::output(output, frame.look.tone_mapping),
            settings,
            bounds: Bounds::EMPTY,
            shadow_maps: &NO_SHADOWS,
            main_view: MainView {
                jitter,
                has_other_views: has_passes(&[Slot::BeforeOpaque, Slot::AfterOpaque, Slot::Hdr]),
                ..MainView::default()
            },
            slot: Slot::BeforeOpaque,
            is_in_added_pass: false,
            progress: Progress::default(),
            has_hdr_passes: has_passes(&[Slot::AfterOpaque, Slot::Hdr]),
            has_multiply_blend: frame.multiplies(),
            has_display_passes: has_passes(&[Slot::Display]),
        };
        pass.cull_main_view();
        pass.gather_lights(shadow_maps)?;
        pass.gpu.meshes.upload_poses(frame)?;
        if look.fog > 0.0 {
            pass.publish_uniform(samplers::FOG, [[0.0; 4]]);
        }
        Ok(pass)
    }

    fn cull_main_view(&mut self) {
        let (frame, view, size) = (self.frame, self.view(), self.size());
        let view_projection = view.view_projection(&self.output);
        let steady = view.without_jitter().view_projection(&self.output);
        let Gpu { visibility, motion, statistics, .. } = self.gpu;
        motion.begin_frame(steady);
        visibility.begin(frame, &steady, size);
        self.bounds = visibility.tracker.bounds;

        let culling = Culling {
            view_projection,
            height: size[1],
            filter: Filter::default(),
            by_occlusion: true,
        };
        visibility.cull(frame, &culling);
        visibility.prepare_lods(frame, &culling, !self.settings.progressive);
        self.main_view.opaque = visibility.add_opaque(frame, &culling);
        self.main_view.blended = visibility.add_blended(frame, &frame.camera, &culling);
        visibility.count(statistics);
        (self.main_view.view_projection, self.main_view.steady) = (view_projection, steady);
        self.main_view.frustum = Frustum::new(&view_projection);
        self.main_view.has_other_views |=
            self.look.planar_reflections && self.sees(Effect::is_mirror);
    }

    fn gather_lights(&mut self, shadow_maps: &'a mut ShadowMaps) -> Result<()> {
        let (frame, aspect_ratio) = (self.frame, self.output.aspect_ratio());
        let Gpu { lighting, effects, skies, pool, visibility, .. } = self.gpu;
        let casters = visibility.tracker.casters(frame);
        lighting.gather(frame, &self.bounds, &casters, aspect_ratio, &self.settings, shadow_maps);
        lighting.set_noise(self.look.taa.then_some(pool.frame));
        lighting.upload_clusters(effects)?;
        skies.prepare(effects, lighting, frame.sky.as_ref())?;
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

fn allowed_look(frame: &Frame, settings: &RenderSettings, gpu: &Gpu) -> Look {
    let asked = frame.look;
    let mut look = match settings.indirect_light {
        _ if !settings.hdr => {
            Look { fxaa: false, fog: 0.0, auto_exposure: false, ..asked.set_indirect_light(false) }
        }
        IndirectLight::Off => asked.set_indirect_light(false),
        IndirectLight::AsAsked => asked,
        IndirectLight::On => asked.with_indirect_light(),
    };
    // These five keep light, distances or motion in floats.
    if !gpu.context.features().has(Feature::HalfFloatTargets) {
        (look.light_probes, look.reflection_probes, look.taa) = (false, false, false);
        (look.planar_reflections, look.screen_space_reflections) = (false, false);
    }
    // TAA smooths neither sprites nor the alpha of a see-through background, and multisampling does.
    look.taa &= !frame.groups.is_empty() && frame.background().a >= 1.0;
    if look.auto_exposure {
        look.exposure *= gpu.adaptation;
    }
    look
}
