//! Finding a region of a texture, whose rows GL may count from the other end.

use std::borrow::Cow;

use super::Storage;
use crate::opengl::{GlError, Result};
use crate::spec::{Rect, TextureRegion};

impl Storage {
    /// Checks a region, and returns its area.
    pub fn locate(&self, TextureRegion { level, layer, area, .. }: TextureRegion) -> Result<Rect> {
        let levels = self.specification.level_count();
        if level >= levels {
            return Err(GlError::NoSuchLevel { level, levels });
        }
        let [width, height, layers] = self.specification.level_size(level);
        if layer >= layers {
            return Err(GlError::NoSuchLayer { layer, layers });
        }
        let area = area.unwrap_or(Rect::new(0, 0, width, height));
        match area.fits_in([width, height]) {
            true => Ok(area),
            false => Err(GlError::OutsideTexture { area, width, height }),
        }
    }

    /// An area that was located, as GL measures it.
    pub(super) fn to_gl_area(&self, level: u32, area: Rect) -> [i32; 4] {
        let [_, height, _] = self.specification.level_size(level);
        let y = if self.is_flipped() { height - area.y - area.height } else { area.y };
        [area.x, y, area.width, area.height].map(|number| number as i32)
    }

    /// Converts between our order of rows and GL's.
    pub(super) fn flip<'a, T: Copy>(&self, rows: &'a [T], height: u32) -> Cow<'a, [T]> {
        if !self.is_flipped() || rows.is_empty() {
            return rows.into();
        }
        rows.rchunks(rows.len() / height as usize).collect::<Vec<_>>().concat().into()
    }

    /// Our first row is the top one, and GL's is the bottom one. Cube maps are the exception: GL
    /// too starts their faces at the top.
    fn is_flipped(&self) -> bool {
        let specification = &self.specification;
        specification.flip_rows
            && !specification.shape.has_faces()
            && specification.compressed.is_none()
    }
}
