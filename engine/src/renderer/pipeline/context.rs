//! What a pass is given: the frame, its targets, and a way to share textures. The draws are in
//! `draw_scene.rs` and `fullscreen.rs`.

use std::ops::Range;

use nalgebra_glm::Mat4;

use super::scene_format::SceneFormat;
use super::{Gpu, PassList, Slot, Target, View};
use crate::opengl::{Attachment, Context, Framebuffer, GlError, Texture};
use crate::renderer::lighting::LightFormat;
use crate::renderer::resources::Variant;
use crate::renderer::visibility::Filter;
use crate::renderer::{Frame, IndirectLight, Look, NO_ENTITY, RenderSettings, Result};
use crate::spec::{FramebufferSpecification, FramebufferTextureSpecification, TextureFormat};

/// One frame, as it is being drawn. See [`RenderPass`](super::RenderPass).
pub struct PassContext<'a> {
    pub(in crate::renderer) gpu: &'a mut Gpu,
    pub(in crate::renderer) frame: &'a Frame,
    pub(in crate::renderer) output: Target<'a>,
    pub(super) settings: RenderSettings,
    /// The frame's, as far as the settings and the driver allow.
    pub(in crate::renderer) look: Look,
    /// Around the frame's meshes.
    pub(in crate::renderer) bounds: crate::asset::Bounds,
    pub(super) slot: Slot,
    pub(super) seen: Seen,
    scene: Option<Target<'a>>,
    has_display_passes: bool,
    display_has_depth: bool,
}

debug_as!(PassContext<'_>, |it| { slot: it.slot, settings: it.settings });

/// What the frame's camera sees, as places in the visibility's lists.
pub(super) struct Seen {
    pub view_projection: Mat4,
    pub opaque: Range<usize>,
    pub blended: Range<usize>,
}

impl<'a> PassContext<'a> {
    /// Does all that comes before the first pass: culling, sorting and choosing the lights.
    pub(in crate::renderer) fn begin(
        gpu: &'a mut Gpu,
        frame: &'a Frame,
        output: &'a Framebuffer,
        mut settings: RenderSettings,
        passes: &PassList,
    ) -> Result<Self> {
        gpu.statistics.clear();
        gpu.is_settling = false;
        gpu.pool.begin_frame();
        gpu.batcher.sweep();
        settings.shadow_size = settings.shadow_size.clamp(1, gpu.context.limits().texture_size);
        settings.hdr |= passes.added().next().is_some();
        settings.hdr |= frame.groups.iter().any(|group| group.effect.transmits);
        let look = allowed_look(frame.look, &settings, &gpu.context);
        if settings.hdr {
            // An attachment is cheaper than drawing the meshes again.
            for effect in &frame.post_effects {
                let shader = gpu.effects.compiled(effect, Variant::default())?;
                settings.normals |= shader.has_sampler("u_Normals");
                settings.entity_ids |= shader.has_sampler("u_EntityIDs");
            }
        } else if output.format(Attachment::Depth).is_none() {
            return Err(GlError::NoSuchAttachment { attachment: Attachment::Depth });
        }

        let view_projection = frame.camera.view_projection(output.aspect_ratio());
        let bounds = gpu.visibility.begin(frame);
        let opaque = gpu.visibility.cull_opaque(frame, &view_projection, Filter::default());
        let blended =
            gpu.visibility.sort_blended(frame, &frame.camera, &view_projection, Filter::default());
        gpu.meshes.upload_poses(frame)?;
        gpu.visibility.count(frame, &mut gpu.statistics);
        gpu.lighting.gather(frame, &bounds, output.aspect_ratio(), &settings);
        gpu.lighting.upload_clusters(&mut gpu.effects)?;
        gpu.skies.prepare(&mut gpu.effects, &mut gpu.lighting, frame.sky.as_ref())?;

        Ok(Self {
            gpu,
            frame,
            output: Target::output(output, frame.look.tone_mapping),
            settings,
            look,
            bounds,
            slot: Slot::BeforeOpaque,
            seen: Seen { view_projection, opaque, blended },
            scene: None,
            has_display_passes: passes.added().any(|slot| slot == Slot::Display),
            display_has_depth: false,
        })
    }

    /// The GL context, for buffers and shaders of the pass's own.
    pub fn context(&self) -> &Context {
        &self.gpu.context
    }

    /// What is being drawn.
    pub fn frame(&self) -> &'a Frame {
        self.frame
    }

    /// The renderer's settings.
    pub fn settings(&self) -> &RenderSettings {
        &self.settings
    }

    /// The view through the frame's camera.
    pub fn view(&self) -> View<'static> {
        let mut view = View::new(self.frame.camera);
        view.aspect_ratio = Some(self.output.aspect_ratio());
        view
    }

    /// The camera's matrix from the world's space to GL's clip space.
    pub fn view_projection(&self) -> Mat4 {
        self.seen.view_projection
    }

    /// The size that the scene is drawn at: the output's, times the
    /// [resolution](RenderSettings::resolution).
    pub fn size(&self) -> [u32; 2] {
        let scale = if self.settings.hdr { self.settings.resolution.clamp(0.25, 2.0) } else { 1.0 };
        self.output.size().map(|side| ((side as f32 * scale).round() as u32).max(1))
    }

    /// A format for light that this driver can draw to: `Rgba16F`, or else `Srgb8Alpha8`.
    pub fn light_format(&self) -> TextureFormat {
        LightFormat::nearest_to(TextureFormat::Rgba16F, self.context()).format
    }

    /// A target from the renderer's pool. Give each its own name, under which the statistics and
    /// the GL inspector show it.
    ///
    /// It starts cleared, with any ids at [`NO_ENTITY`]. It keeps its contents for as long as each
    /// frame asks for the same again, and is freed soon after that stops.
    pub fn target(
        &mut self,
        name: &str,
        [width, height]: [u32; 2],
        attachments: impl IntoIterator<Item: Into<FramebufferTextureSpecification>>,
    ) -> Result<Target<'a>> {
        let Gpu { context, pool, request, .. } = self.gpu;
        (request.width, request.height) = (width.max(1), height.max(1));
        name.clone_into(&mut request.label);
        request.attachments.attachments.clear();
        for attachment in attachments {
            let mut attachment = attachment.into();
            if attachment.format == TextureFormat::RedInteger {
                attachment.clear_value.get_or_insert(NO_ENTITY.into());
            }
            request.attachments.attachments.push(attachment);
        }
        Ok(Target::pooled(pool.get(context, request)?, self.frame.look.tone_mapping))
    }

    /// The same for any specification, whose label is the name: a cube, say, or one with samples.
    pub fn target_from(&mut self, specification: &FramebufferSpecification) -> Result<Target<'a>> {
        let framebuffer = self.gpu.pool.get(&self.gpu.context, specification)?;
        Ok(Target::pooled(framebuffer, self.frame.look.tone_mapping))
    }

    /// The picture so far, with the scene's depth to test against. It holds linear light, or in
    /// [`Slot::Display`] finished sRGB colours.
    pub fn picture(&mut self) -> Result<Target<'a>> {
        if self.slot != Slot::Display {
            return self.scene();
        }
        let display = self.display()?;
        if !self.display_has_depth {
            self.display_has_depth = true;
            self.copy_scene_depth(&display)?;
        }
        Ok(display)
    }

    /// Lets every effect sample a texture under this name, for the rest of the frame.
    pub fn publish(&mut self, sampler: &'static str, texture: &Texture) {
        self.gpu.effects.publish(sampler, texture);
    }

    /// A texture that an earlier pass has published.
    pub fn published(&self, sampler: &str) -> Option<&Texture> {
        self.gpu.effects.published(sampler)
    }

    /// What the meshes are drawn into. It is cleared when it is first asked for.
    pub(in crate::renderer) fn scene(&mut self) -> Result<Target<'a>> {
        if let Some(scene) = &self.scene {
            return Ok(scene.clone());
        }
        let scene = if self.settings.hdr { self.hdr_scene()? } else { self.output.clone() };
        let has_alpha = scene.format(0).is_some_and(|format| format.channel_count() == 4);
        if self.settings.hdr && has_alpha {
            // The composite pass puts the background where alpha is still 0.
            scene.clear();
        } else {
            self.clear_to_background(&scene, scene.command())?;
        }
        Ok(self.scene.insert(scene).clone())
    }

    fn hdr_scene(&mut self) -> Result<Target<'a>> {
        let [width, height] = self.size();
        let Gpu { context, pool, scene_format, .. } = self.gpu;
        scene_format.take_if(|format| !format.suits(context, &self.settings));
        let format = scene_format.get_or_insert_with(|| SceneFormat::new(context, &self.settings));
        (format.specification.width, format.specification.height) = (width, height);
        let framebuffer = pool.get(context, &format.specification)?;
        Ok(Target::pooled(framebuffer, self.frame.look.tone_mapping).into_picture(format.variant()))
    }

    /// Whether anything reads the tone-mapped picture, which then cannot go straight to the output.
    pub(in crate::renderer) fn has_own_display(&self) -> bool {
        let is_read = self.has_display_passes || !self.frame.post_effects.is_empty();
        self.settings.hdr && (is_read || self.needs_fxaa())
    }

    pub(in crate::renderer) fn needs_fxaa(&self) -> bool {
        let has_one_sample = |scene: &Target| scene.specification().samples == 1;
        self.look.fxaa && self.scene.as_ref().is_some_and(has_one_sample)
    }

    /// What the tone-mapped picture is drawn into.
    pub(in crate::renderer) fn display(&mut self) -> Result<Target<'a>> {
        if !self.has_own_display() {
            return Ok(self.output.clone());
        }
        let depth = self.has_display_passes.then_some(TextureFormat::Depth);
        self.target("display", self.output.size(), [TextureFormat::Rgba8].into_iter().chain(depth))
    }
}

fn allowed_look(asked: Look, settings: &RenderSettings, context: &Context) -> Look {
    let mut look = match settings.indirect_light {
        _ if !settings.hdr => Look { fxaa: false, fog: 0.0, ..asked.switched(false) },
        IndirectLight::Off => asked.switched(false),
        IndirectLight::AsAsked => asked,
        IndirectLight::On => asked.with_indirect_light(),
    };
    // These keep light and distances in floats.
    if !context.features().has(crate::opengl::Feature::HalfFloatTargets) {
        (look.light_probes, look.reflection_probes) = (false, false);
        (look.planar_reflections, look.screen_space_reflections) = (false, false);
    }
    look
}
