//! What a pass can draw into: a target of its own from the pool, or one of the frame's three.
//!
//! ```text
//! scene (linear light) --composite--> display (sRGB) --post effects--> output
//! ```
//!
//! Where nothing comes between two of them, they are the same framebuffer.

use super::{Gpu, PassContext, Slot, Target};
use crate::renderer::lighting::LightFormat;
use crate::renderer::{NO_ENTITY, Result};
use crate::spec::{FramebufferSpecification, FramebufferTextureSpecification, TextureFormat};

impl<'a> PassContext<'a> {
    /// The size that the scene is drawn at: the output's, times the
    /// [resolution](crate::RenderSettings::resolution).
    pub fn size(&self) -> [u32; 2] {
        let scale = if self.settings.hdr { self.settings.resolution.clamp(0.25, 2.0) } else { 1.0 };
        self.output.size().map(|side| ((side as f32 * scale).round() as u32).max(1))
    }

    /// A format for light that this driver can draw to: `Rgba16F`, or else `Srgb8Alpha8`.
    pub fn light_format(&self) -> TextureFormat {
        self.drawable_format(TextureFormat::Rgba16F)
    }

    /// The float format `wanted` if the driver can draw to it, or else the nearest that it can.
    pub fn drawable_format(&self, wanted: TextureFormat) -> TextureFormat {
        LightFormat::nearest_to(wanted, self.context()).format
    }

    /// The light that a stored 1 stands for in the scene: 1, or 4 on a driver with no float targets.
    pub fn light_range(&self) -> f32 {
        LightFormat::nearest_to(self.settings.color_format, self.context()).range.into()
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

    /// A pooled [`target`](Self::target) for any specification, such as a cube or one with mip
    /// levels. Its label is its name. It comes with its first level and layer selected.
    pub fn target_from(&mut self, specification: &FramebufferSpecification) -> Result<Target<'a>> {
        let framebuffer = self.gpu.pool.get(&self.gpu.context, specification)?;
        Ok(Target::pooled(framebuffer, self.frame.look.tone_mapping))
    }

    /// Whether a pooled target holds what the last frame drew. It does not if it is new, or if that
    /// frame did not ask for it.
    pub fn is_kept(&self, target: &Target) -> bool {
        self.gpu.pool.is_kept(target) && !self.gpu.warm_up.was_incomplete
    }

    /// The picture so far, with the scene's depth to test against. It holds linear light, or in
    /// [`Slot::Display`] finished sRGB colours.
    pub fn picture(&mut self) -> Result<Target<'a>> {
        let picture = if self.slot == Slot::Display { self.display()? } else { self.scene()? };
        if self.slot == Slot::Display && !self.progress.display_has_depth {
            self.progress.display_has_depth = true;
            self.copy_scene_depth(&picture)?;
        }
        self.with_entity_ids(picture)
    }

    /// The target that the meshes are drawn into. It is cleared when it is first asked for.
    pub fn scene(&mut self) -> Result<Target<'a>> {
        if let Some(scene) = &self.progress.scene {
            return Ok(scene.clone());
        }
        let [width, height] = self.size();
        let Gpu { context, pool, scene_format, .. } = self.gpu;
        let scene = match scene_format.as_mut().filter(|_| self.settings.hdr) {
            Some(format) => {
                (format.specification.width, format.specification.height) = (width, height);
                let framebuffer = pool.get(context, &format.specification)?;
                Target::pooled(framebuffer, self.frame.look.tone_mapping)
                    .into_picture(format.variant())
            }
            None => self.output(),
        };
        self.clear_scene(&scene)?;
        Ok(self.progress.scene.insert(scene).clone())
    }

    /// The target that the tone-mapped picture is drawn into.
    pub fn display(&mut self) -> Result<Target<'a>> {
        if self.display_is_output() {
            return Ok(self.output());
        }
        let depth = self.has_display_passes.then_some(TextureFormat::Depth);
        // FXAA needs the steps of an edge as they were drawn, so alone it comes before the picture is enlarged.
        let is_only_fxaa =
            self.look.fxaa && !self.has_display_passes && self.frame.post_effects.is_empty();
        let size =
            if is_only_fxaa { self.size().min(self.output.size()) } else { self.output.size() };
        self.target("display", size, [TextureFormat::Rgba8].into_iter().chain(depth))
    }

    /// Whether the tone-mapped picture goes straight to the output, since nothing reads it.
    pub fn display_is_output(&self) -> bool {
        let is_read = self.has_display_passes
            || !self.frame.post_effects.is_empty()
            || self.look.fxaa
            || self.look.taa;
        !self.settings.hdr || !is_read
    }

    /// The framebuffer that was given to [`render`](crate::SceneRenderer::render).
    pub fn output(&self) -> Target<'a> {
        self.output.clone()
    }
}
