//! The scene's colour, depth, normals, ids and motion vectors, as textures that a pass can sample.

use super::gpu::{ENTITY_IDS, MOTION, NORMALS};
use super::scene_format::NORMAL_FORMAT;
use super::view_state::ViewState;
use super::{Gpu, Output, PassContext, Slot, Target};
use crate::asset::Effect;
use crate::opengl::{Attachment, Blit, GlError, Shader, Texture};
use crate::renderer::resources::{Define, Variant};
use crate::renderer::{Result, SceneTarget};
use crate::spec::TextureFormat;

/// Each sampler's name, what it shows, and the name of the target that holds a copy of that.
const SAMPLERS: [(&str, SceneTarget, &str); 5] = [
    ("u_Screen", SceneTarget::Light, "copy of the picture"),
    ("u_Depth", SceneTarget::Depth, "copy of the depth"),
    ("u_Normals", SceneTarget::Normals, "copy of the normals"),
    ("u_EntityIDs", SceneTarget::EntityIds, "copy of the ids"),
    ("u_Motion", SceneTarget::Motion, "copy of the motion"),
];

impl<'a> PassContext<'a> {
    /// Where one of the scene's pictures is. If there is no such attachment, or the opaque meshes
    /// are still to come, they are first drawn into a target of its own.
    pub fn scene_attachment(&mut self, which: SceneTarget) -> Result<(Target<'a>, Attachment)> {
        let is_drawn = self.slot > Slot::BeforeOpaque && self.has_attachment(which);
        if is_drawn || matches!(which, SceneTarget::Light | SceneTarget::Shadow) {
            self.scene()?;
            let missing = GlError::NoSuchAttachment { attachment: Attachment::Depth };
            let (framebuffer, attachment) = self.gpu.locate(which).ok_or(missing)?;
            return Ok((Target::pooled(framebuffer.clone(), self.look.tone_mapping), attachment));
        }
        Ok(match which {
            SceneTarget::Depth => (self.draw_depth()?, Attachment::Depth),
            SceneTarget::Normals if self.slot >= Slot::Hdr => {
                (self.draw_normals(NORMALS, true)?, 0.into())
            }
            SceneTarget::Normals => (self.draw_normals("opaque normals", false)?, 0.into()),
            SceneTarget::Motion | SceneTarget::MeshMotion => (self.draw_motion()?, 0.into()),
            _ => self.draw_entity_ids()?,
        })
    }

    /// Whether the [scene](Self::scene) has one of these pictures as an attachment of its own.
    pub fn has_attachment(&self, which: SceneTarget) -> bool {
        let format = self.gpu.scene_format.as_ref().filter(|_| self.settings.hdr);
        format.is_some_and(|format| format.attachment(which).is_some())
    }

    /// The depth of the opaque meshes: a depth prepass, unless a pass for normals or ids will give it.
    fn draw_depth(&mut self) -> Result<Target<'a>> {
        if self.gpu.pool.find("opaque normals").is_some() {
            return self.draw_normals("opaque normals", false);
        }
        if self.settings.hdr
            && self.settings.entity_ids
            && !self.has_attachment(SceneTarget::EntityIds)
        {
            return Ok(self.draw_entity_ids()?.0);
        }
        let is_drawn = self.gpu.pool.find("opaque depth").is_some();
        let target = self.target("opaque depth", self.size(), [TextureFormat::Depth])?;
        if !is_drawn {
            target.clear();
            self.draw_meshes(&target, &self.view())?;
        }
        Ok(target)
    }

    /// Draws the normals and the depth of the meshes, unless this frame already has.
    fn draw_normals(&mut self, name: &str, with_blended: bool) -> Result<Target<'a>> {
        let is_drawn = self.gpu.pool.find(name).is_some();
        let target = self.target(name, self.size(), [NORMAL_FORMAT, TextureFormat::Depth])?;
        let target = target.outputs(&[Output::Normal]);
        if !is_drawn {
            target.clear();
            self.draw_meshes(&target, &self.view())?;
            if with_blended {
                self.draw_blended(&target, &self.view())?;
            }
        }
        Ok(target)
    }

    /// Brings a separate target of entity ids as far as the picture has come.
    fn draw_entity_ids(&mut self) -> Result<(Target<'a>, Attachment)> {
        // A user's shader writes its colour to location 0 and its id to a later one. OpenGL ES sends
        // location n to attachment n alone, so small unused attachments go before the ids.
        let has_added_passes = self.has_hdr_passes || self.has_display_passes;
        let index = if has_added_passes { 1 + usize::from(self.settings.normals) } else { 0 };
        let unused = std::iter::repeat_n(TextureFormat::R8, index);
        let formats = unused.chain([TextureFormat::RedInteger, TextureFormat::Depth]);

        let is_begun = self.gpu.pool.find(ENTITY_IDS).is_some();
        let target =
            self.target(ENTITY_IDS, self.size(), formats)?.only_output(index, Output::EntityId);
        // Picking is exact, and an outline that is drawn from the ids stands still.
        let view = if self.look.taa { self.view().without_jitter() } else { self.view() };
        if !is_begun {
            target.clear();
            self.draw_meshes(&target, &view)?;
        }
        if self.slot >= Slot::Hdr && !std::mem::replace(&mut self.progress.ids_have_blended, true) {
            self.draw_blended(&target, &view)?;
        }
        Ok((target, Attachment::Color(index)))
    }

    /// Lets what a user's pass draws into the picture be picked: see [`Target::command`].
    pub(super) fn with_entity_ids(&mut self, picture: Target<'a>) -> Result<Target<'a>> {
        if !self.is_in_added_pass || !self.settings.entity_ids || self.slot == Slot::BeforeOpaque {
            return Ok(picture);
        }
        let (ids, attachment) = self.scene_attachment(SceneTarget::EntityIds)?;
        Ok(picture.with_entity_ids(&ids, attachment))
    }

    /// Draws the motion vectors of the background and the opaque meshes, unless this frame has.
    fn draw_motion(&mut self) -> Result<Target<'a>> {
        let is_drawn = self.gpu.pool.find(MOTION).is_some();
        let target =
            self.target(MOTION, self.size(), [TextureFormat::Rg16F, TextureFormat::Depth])?;
        let target = target.outputs(&[Output::Motion]);
        if !is_drawn {
            target.clear();
            let shader = self.gpu.effects.compiled(&self.gpu.sky_motion, Variant::default())?;
            shader.set_uniform("u_Reprojection", self.gpu.motion.background_reprojection())?;
            target.command().draw_fullscreen(&shader)?;
            self.draw_meshes(&target, &self.view())?;
        }
        Ok(target)
    }

    /// If a view writes motion vectors, uploads where its instances were in the last frame.
    pub(super) fn prepare_motion(&mut self, state: &ViewState) -> Result<()> {
        let Gpu { context, motion, visibility, .. } = self.gpu;
        match state.variant.has(Define::MotionTarget) {
            true => motion.upload(context, visibility, state.has_main_draws()),
            false => Ok(()),
        }
    }

    /// A copy of an attachment as it is now, in a pooled target of this name. Unlike the attachment
    /// itself, it can be sampled while its framebuffer is drawn to.
    pub fn copy(&mut self, name: &str, from: &Target, attachment: Attachment) -> Result<Texture> {
        let format = from.format(attachment).ok_or(GlError::NoSuchAttachment { attachment })?;
        let copy = self.target(name, from.size(), [format])?;
        let (blit, copied) = match attachment {
            Attachment::Color(_) => (Blit::new(attachment).to_attachment(0), Attachment::Color(0)),
            _ => (Blit::new(attachment), attachment),
        };
        copy.blit_from(from, blit)?;
        Ok(copy.texture(copied)?.share())
    }

    /// Gives a shader that will draw into `target` each of the scene's pictures that it samples.
    pub(super) fn offer_scene_textures(
        &mut self,
        shader: &Shader,
        effect: &Effect,
        target: &Target,
    ) -> Result<()> {
        for (sampler, which, name_of_copy) in SAMPLERS {
            let is_given = effect.has_texture(sampler) || self.published(sampler).is_some();
            if is_given || !shader.wants_texture(sampler) {
                continue;
            }
            let (source, attachment) = match (which, self.slot) {
                (SceneTarget::Light, Slot::Display) => (self.display()?, Attachment::Color(0)),
                _ => self.scene_attachment(which)?,
            };
            let texture = source.texture(attachment)?;
            if target.would_write(texture) {
                shader.offer_texture(sampler, &self.copy(name_of_copy, &source, attachment)?)?;
            } else {
                shader.offer_texture(sampler, texture)?;
            }
        }
        Ok(())
    }
}
