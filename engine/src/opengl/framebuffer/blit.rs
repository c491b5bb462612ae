//! Copying a rectangle from one framebuffer to another.

use super::{Attachment, Framebuffer};

use crate::opengl::{Feature, FormatKind, GlError, Result};
use crate::spec::{Filter, Rect, TextureFormat};

/// Describes a copy for [`Framebuffer::blit_from`]. An [`Attachment`] converts into a copy of the
/// whole attachment.
///
/// ```
/// use filbert::opengl::Blit;
/// use filbert::{Attachment, Filter, Rect};
///
/// let thumbnail = Blit::new(0).to_area(Rect::new(8, 8, 160, 90)).filter(Filter::Linear);
/// let stencil = Blit::new(Attachment::Stencil);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blit {
    from: Attachment,
    to: Attachment,
    from_area: Option<Rect>,
    to_area: Option<Rect>,
    filter: Filter,
}

impl Blit {
    /// Describes a copy of a whole attachment, stretched over the destination's attachment of the
    /// same name with the nearest filter.
    pub fn new(attachment: impl Into<Attachment>) -> Self {
        let from = attachment.into();
        Self { from, to: from, from_area: None, to_area: None, filter: Filter::Nearest }
    }

    /// Copies colour to the destination's attachment with this index instead.
    #[must_use]
    pub fn to_attachment(self, index: usize) -> Self {
        Self { to: Attachment::Color(index), ..self }
    }

    /// Copies only this part of the source.
    #[must_use]
    pub fn from_area(self, area: Rect) -> Self {
        Self { from_area: Some(area), ..self }
    }

    /// Fills only this part of the destination.
    #[must_use]
    pub fn to_area(self, area: Rect) -> Self {
        Self { to_area: Some(area), ..self }
    }

    /// Sets the filter that is used when colour is stretched.
    #[must_use]
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }
}

impl<A: Into<Attachment>> From<A> for Blit {
    fn from(attachment: A) -> Self {
        Self::new(attachment)
    }
}

impl Framebuffer {
    /// Copies colour, depth or stencil from `source` into this framebuffer, between their selected
    /// levels and layers.
    #[doc(alias = "glBlitFramebuffer")]
    pub fn blit_from(&self, source: &Self, blit: impl Into<Blit>) -> Result<()> {
        let (blit, gl) = (blit.into(), self.context.gl());
        self.context.check_owns("framebuffer", &source.context)?;
        let (from, to) = (source.find(blit.from)?.format, self.find(blit.to)?.format);
        if let Some(cause) = self.why_blit_is_invalid(source, blit, from, to) {
            return Err(GlError::Blit { from, to, cause });
        }
        if blit.filter == Filter::Linear && from.is_full_float() {
            self.context.require(Feature::FloatFiltering)?;
        }
        let corners = |framebuffer: &Self, area: Option<Rect>| {
            let [width, height] = framebuffer.size();
            let area = framebuffer.to_gl_area(area.unwrap_or(Rect::new(0, 0, width, height)));
            area.map(|[x, y, width, height]| [x, y, x + width, y + height])
        };
        let [x0, y0, x1, y1] = corners(source, blit.from_area)?;
        let [to_x0, to_y0, to_x1, to_y1] = corners(self, blit.to_area)?;

        source.bind_for_reading(blit.from)?;
        self.bind_for_drawing();
        let fixed_function = self.context.state().fixed_function();
        fixed_function.set_scissor(gl, None);
        fixed_function.set_encode_srgb(gl, to.is_srgb() && self.attachments.is_some());
        let only = if let Attachment::Color(index) = blit.to { Some(index) } else { None };
        let filter = if blit.filter == Filter::Linear { glow::LINEAR } else { glow::NEAREST };
        let mask = blit.to.gl_bit();
        let refusal = self.with_draw_buffers(only, None, || {
            gl.catch_error(|| {
                gl.blit_framebuffer(x0, y0, x1, y1, to_x0, to_y0, to_x1, to_y1, mask, filter);
            })
        });
        if refusal.is_some() {
            let cause =
                "the driver refused it, perhaps because the window's samples or format differ";
            return Err(GlError::Blit { from, to, cause });
        }
        gl.platform.check_not_lost()
    }

    /// Why a blit is not allowed, if it is not. The rules are the strictest of any driver's.
    fn why_blit_is_invalid(
        &self,
        source: &Self,
        blit: Blit,
        from: TextureFormat,
        to: TextureFormat,
    ) -> Option<&'static str> {
        let is_color = matches!(blit.from, Attachment::Color(_));
        Some(if self.specification.is_multisampled() {
            "the destination is multisampled"
        } else if std::ptr::eq(self, source) && blit.from == blit.to {
            "they are the same attachment"
        } else if !is_color && from != to {
            "depth and stencil need the same format on both sides"
        } else if from.kind() != to.kind() {
            "they hold different kinds of number"
        } else if from.is_srgb() != to.is_srgb() {
            "only one is sRGB, and drivers differ on what that does. Draw it instead"
        } else if blit.filter == Filter::Linear && from.kind() != FormatKind::Float {
            "only colours can be filtered"
        } else {
            return None;
        })
    }
}
