//! Sampling one mip level of a texture, so that a draw can write another level of it.
//!
//! GL leaves the result undefined if a draw could sample the level that it writes: a feedback loop.
//! So for the length of the draw, the texture's other levels are hidden from the sampler.

use super::Shader;
use crate::opengl::{GlError, Result, Texture};
use crate::spec::TextureRegion;

impl Shader {
    /// Gives a sampler one mip level of a texture. The shader sees that level as its level 0, and
    /// sees no other.
    ///
    /// The draw may then write another level of the same texture, chosen with
    /// [`Framebuffer::select_level`](crate::Framebuffer::select_level). That is how each level of a
    /// depth pyramid is made from the one before.
    #[doc(alias("GL_TEXTURE_BASE_LEVEL", "GL_TEXTURE_MAX_LEVEL"))]
    pub fn set_texture_level(&self, name: &str, texture: &Texture, level: u32) -> Result<()> {
        texture.0.locate(TextureRegion::WHOLE.level(level))?;
        self.set_texture(name, texture)?;
        if let Some(sampler) = self.sampler(name)
            && texture.specification().level_count() > 1
        {
            sampler.level.set(Some(level));
        }
        Ok(())
    }

    /// The range of levels belongs to the texture and not to the sampler, so all the inputs that
    /// share a texture must agree on it.
    pub(super) fn check_levels(&self) -> Result<()> {
        for sampler in &self.uniforms.samplers {
            let Some(level) = sampler.level.get() else { continue };
            let texture = sampler.texture.borrow();
            let other_sampler = self.uniforms.samplers.iter().find(|other| {
                other.texture.borrow().ptr_eq(&texture) && other.level.get() != Some(level)
            });
            let other = other_sampler.map(|other| other.name.as_str());
            if let Some(other) = other.or(self.writable.image_of_other_level(&texture, level)) {
                let (shader, name, other) = (self.name.clone(), sampler.name.clone(), other.into());
                return Err(GlError::LevelConflict { shader, name, level, other });
            }
        }
        Ok(())
    }

    /// Runs a draw or a dispatch with only the chosen levels visible, then shows all levels again.
    pub(in crate::opengl) fn with_chosen_levels(&self, run: impl FnOnce()) {
        let chosen = || {
            (0..).zip(&self.uniforms.samplers).filter_map(|(unit, sampler)| {
                let level = sampler.level.get()?;
                let texture = sampler.texture.borrow().upgrade()?;
                Some((unit, texture, level))
            })
        };
        for (unit, texture, level) in chosen() {
            texture.set_level_range(unit, level, level);
        }
        run();
        for (unit, texture, _) in chosen() {
            texture.set_level_range(unit, 0, texture.specification.level_count() - 1);
        }
    }
}
