//! A CPU copy of an attachment or a texture, with its values unconverted, for the debugger.

use super::{Attachment, FormatKind, Framebuffer, GlError, Result};
use crate::spec::{Rect, TextureFormat};

/// The values of an attachment, or of a layer of a texture.
pub struct Readback {
    /// The width and the height.
    pub size: [u32; 2],
    /// The format of the attachment or the texture.
    pub format: TextureFormat,
    /// The pixels, top row first.
    pub(crate) values: Values,
}

debug_as!(Readback, |readback| { size: readback.size, format: readback.format });

pub(crate) enum Values {
    Floats(Vec<[f32; 4]>),
    Ints(Vec<[i32; 4]>),
    UInts(Vec<[u32; 4]>),
    Depths(Vec<f32>),
}

impl Readback {
    /// Reads an area of an attachment, or all of it for `None`. This waits for the GPU.
    pub(crate) fn of(
        target: &Framebuffer,
        attachment: Attachment,
        area: Option<Rect>,
    ) -> Result<Self> {
        let format = target.format(attachment).ok_or(GlError::NoSuchAttachment { attachment })?;
        let area = area.unwrap_or(Rect::new(0, 0, target.size()[0], target.size()[1]));
        let values = match format.kind() {
            FormatKind::Int => Values::Ints(target.read_area(attachment, area)?),
            FormatKind::UInt => Values::UInts(target.read_area(attachment, area)?),
            FormatKind::Depth => Values::Depths(target.read_area(attachment, area)?),
            _ => Values::Floats(target.read_area(attachment, area)?),
        };
        Ok(Self { size: [area.width, area.height], format, values })
    }

    /// Reads one layer of a texture, with the values that a shader would sample.
    pub(crate) fn of_texture(texture: &super::Texture, layer: u32) -> Result<Self> {
        let crate::spec::TextureSpecification { width, height, format, .. } =
            *texture.specification();
        let region = crate::spec::TextureRegion::WHOLE.layer(layer);
        let values = match format.kind() {
            FormatKind::Int => Values::Ints(texture.sample(region)?),
            FormatKind::UInt | FormatKind::Stencil => Values::UInts(texture.sample(region)?),
            FormatKind::Depth => Values::Depths(texture.sample(region)?),
            _ => Values::Floats(texture.sample(region)?),
        };
        Ok(Self { size: [width, height], format, values })
    }

    /// Formats one pixel's channels as text. A position outside the picture gives the nearest pixel
    /// inside.
    pub fn describe(&self, pixel: [u32; 2]) -> String {
        let [x, y] = [0, 1].map(|axis| pixel[axis].min(self.size[axis] - 1));
        let (place, channels) = ((y * self.size[0] + x) as usize, self.format.channel_count());
        let texts = match &self.values {
            Values::Floats(all) => all[place].map(|channel| channel.to_string()),
            Values::Ints(all) => all[place].map(|channel| channel.to_string()),
            Values::UInts(all) => all[place].map(|channel| channel.to_string()),
            Values::Depths(all) => return all[place].to_string(),
        };
        texts[..channels.min(4)].join(", ")
    }
}
