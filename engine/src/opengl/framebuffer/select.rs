//! Choosing the mip level and the layer of a framebuffer that clears, draws and reads act on.

use super::Framebuffer;
use crate::opengl::{GlError, Result};
use crate::spec::TextureRegion;

impl Framebuffer {
    /// Chooses the layer, or the face of a cube, that clears, draws and reads act on.
    pub fn select_layer(&self, layer: u32) -> Result<()> {
        self.select(self.selected().0, layer)
    }

    /// Chooses the mip level that clears, draws and reads act on, and selects its first layer.
    pub fn select_level(&self, level: u32) -> Result<()> {
        self.select(level, 0)
    }

    /// The selected mip level and layer.
    pub(crate) fn selected(&self) -> (u32, u32) {
        self.attachments.as_ref().map_or((0, 0), |attachments| attachments.selected.get())
    }

    pub(super) fn select(&self, level: u32, layer: u32) -> Result<()> {
        let attachments = match &self.attachments {
            Some(attachments) => attachments,
            // The window has one level and one layer.
            None if level > 0 => return Err(GlError::NoSuchLevel { level, levels: 1 }),
            None if layer > 0 => return Err(GlError::NoSuchLayer { layer, layers: 1 }),
            None => return Ok(()),
        };
        // All of the textures have the same levels and layers, so it is enough to ask the first.
        let (_, first) = &attachments.textures[0];
        first.0.locate(TextureRegion::WHOLE.level(level).layer(layer))?;

        if attachments.selected.replace((level, layer)) != (level, layer) {
            self.context.state().edit_framebuffer(self.context.gl(), attachments.framebuffer.name);
            for (name, texture) in &attachments.textures {
                texture.0.attach(name.gl_point(texture.specification().format), level, layer);
            }
        }
        Ok(())
    }
}
