//! Binding a framebuffer to be drawn to or read from.

use std::rc::Rc;

use super::{Attachment, Attachments, Framebuffer, Resolve};
use crate::opengl::texture::Storage;
use crate::opengl::{GlError, Result};
use crate::spec::Rect;

impl Framebuffer {
    /// Binds the framebuffer object that draws go to, and returns it. `None` is the window.
    pub(in crate::opengl) fn bind_for_drawing(&self) -> Option<glow::Framebuffer> {
        let name = self.attachments.as_ref().map(Attachments::begin_drawing);
        self.context.state().draw_to(self.context.gl(), name);
        name
    }

    /// Makes one attachment the source of `glReadPixels` and of blits, resolving it if need be.
    pub(in crate::opengl) fn bind_for_reading(&self, attachment: Attachment) -> Result<()> {
        let (gl, state) = (self.context.gl(), self.context.state());
        let Some(attachments) = &self.attachments else {
            state.read_from(gl, None);
            return Ok(());
        };
        self.texture(attachment)?.0.resolve();
        state.read_from(gl, Some(attachments.framebuffer.name));
        // Some drivers would decode an sRGB attachment on the way out.
        state.fixed_function().set_encode_srgb(gl, false);
        if let Attachment::Color(index) = attachment {
            gl.read_buffer(glow::COLOR_ATTACHMENT0 + index as u32);
        }
        Ok(())
    }

    /// Whether a draw to this framebuffer writes straight into one `level` of `texture`, or into
    /// any level for `None`.
    pub(in crate::opengl) fn draws_into(&self, texture: &Rc<Storage>, level: Option<u32>) -> bool {
        let Some(attachments) = &self.attachments else { return false };
        let drawn = match &attachments.multisampled {
            Some(multisampled) => &multisampled.textures,
            None => &attachments.textures,
        };
        level.is_none_or(|level| level == self.selected().0)
            && drawn.iter().any(|(_, own)| Rc::ptr_eq(&own.0, texture))
    }

    /// Checks that an area lies inside the framebuffer, and converts it to GL's x, y, width and
    /// height, which count from the bottom left.
    pub(in crate::opengl) fn to_gl_area(&self, area: Rect) -> Result<[i32; 4]> {
        let [width, height] = self.size();
        if !area.fits_in([width, height]) {
            return Err(GlError::OutsideFramebuffer { area, width, height });
        }
        Ok([area.x, height - area.y - area.height, area.width, area.height].map(|n| n as i32))
    }
}

impl Attachments {
    /// Marks the textures as changed, and as needing a resolve if there are samples. Returns the
    /// framebuffer object to draw to.
    fn begin_drawing(&self) -> glow::Framebuffer {
        let multisampled = self.multisampled.as_ref().map(|target| target.framebuffer.name);
        for &(attachment, ref texture) in &self.textures {
            let resolve = |from| Resolve { from, to: self.framebuffer.name, attachment };
            texture.0.pending_resolve.set(multisampled.map(resolve));
            texture.0.mark_changed();
        }
        multisampled.unwrap_or(self.framebuffer.name)
    }
}

impl Drop for Attachments {
    /// A texture may outlive its framebuffer, and must not then resolve from a deleted object.
    fn drop(&mut self) {
        for (_, texture) in &self.textures {
            texture.0.pending_resolve.set(None);
        }
    }
}
