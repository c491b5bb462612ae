//! The scene's colour, depth, normals and ids, as textures that a pass can sample.

use super::gpu::{ENTITY_IDS, NORMALS};
use super::scene_format::NORMAL_FORMAT;
use super::{Output, PassContext, Slot, Target};
use crate::asset::Effect;
use crate::opengl::{Attachment, Blit, GlError, Shader, Texture};
use crate::renderer::{Result, SceneTarget};
use crate::spec::TextureFormat;

/// The name that a shader samples each by, and that of its copy.
const SAMPLERS: [(&str, SceneTarget, &str); 4] = [
    ("u_Screen", SceneTarget::Light, "copy of the picture"),
    ("u_Depth", SceneTarget::Depth, "copy of the depth"),
    ("u_Normals", SceneTarget::Normals, "copy of the normals"),
    ("u_EntityIDs", SceneTarget::EntityIds, "copy of the ids"),
];

impl<'a> PassContext<'a> {
    /// Where one of the scene's pictures is. If there is no such attachment, or the opaque meshes
    /// are still to come, they are first drawn into a target of its own.
    pub fn scene_attachment(&mut self, which: SceneTarget) -> Result<(Target<'a>, Attachment)> {
        let is_early = self.slot == Slot::BeforeOpaque;
        if !(is_early && which != SceneTarget::Light && which != SceneTarget::Shadow) {
            self.scene()?;
            if let Some((framebuffer, attachment)) = self.gpu.locate(which) {
                let target = Target::pooled(framebuffer.clone(), self.frame.look.tone_mapping);
                return Ok((target, attachment));
            }
        }
        let is_whole = self.slot >= Slot::Hdr;
        let (name, output, attachment) = match which {
            SceneTarget::Depth => ("opaque normals", Output::Normal, Attachment::Depth),
            SceneTarget::Normals if is_whole => (NORMALS, Output::Normal, 0.into()),
            SceneTarget::Normals => ("opaque normals", Output::Normal, 0.into()),
            SceneTarget::EntityIds if is_whole => (ENTITY_IDS, Output::EntityId, 0.into()),
            SceneTarget::EntityIds => ("opaque ids", Output::EntityId, 0.into()),
            _ => return Err(GlError::NoSuchAttachment { attachment: Attachment::Depth }),
        };
        Ok((self.draw_once(name, output, is_whole)?, attachment))
    }

    /// A target with one output of the opaque meshes, or of the whole scene.
    fn draw_once(&mut self, name: &str, output: Output, is_whole: bool) -> Result<Target<'a>> {
        let is_drawn = self.gpu.pool.find(name).is_some();
        let format =
            if output == Output::Normal { NORMAL_FORMAT } else { TextureFormat::RedInteger };
        let target = self.target(name, self.size(), [format, TextureFormat::Depth])?;
        let target = target.outputs(&[output]);
        if !is_drawn {
            target.clear();
            self.draw_meshes(&target, &self.view())?;
            if is_whole {
                self.draw_blended(&target, &self.view())?;
            }
        }
        Ok(target)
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

    /// Gives a shader that will draw into `target` those of the scene's pictures that it samples.
    pub(in crate::renderer) fn offer_scene_textures(
        &mut self,
        shader: &Shader,
        effect: &Effect,
        target: &Target,
    ) -> Result<()> {
        for (sampler, which, name_of_copy) in SAMPLERS {
            let is_given = effect.has_texture(sampler) || self.published(sampler).is_some();
            if is_given || !shader.has_sampler(sampler) {
                continue;
            }
            let (source, attachment) = match (which, self.slot) {
                (SceneTarget::Light, Slot::Display) => (self.display()?, Attachment::Color(0)),
                _ => self.scene_attachment(which)?,
            };
            let texture = source.texture(attachment)?;
            // With samples, the texture is only what the target resolves into.
            if target.holds(texture) && target.specification().samples == 1 {
                shader.offer_texture(sampler, &self.copy(name_of_copy, &source, attachment)?)?;
            } else {
                shader.offer_texture(sampler, texture)?;
            }
        }
        Ok(())
    }
}
