//! Checking a region of a texture, and converting between our top-down rows and GL's bottom-up
//! ones.

use std::borrow::Cow;

use super::Storage;
use crate::opengl::{GlError, Result};
use crate::spec::{Rect, TextureRegion};

impl Storage {
    /// Checks that a region lies inside the texture, and returns its rectangle.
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

    /// Converts a checked rectangle to GL's x, y, width and height.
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

    /// Whether rows are reversed on their way to GL. Our first row is the top one and GL's is the
    /// bottom one, except in cube maps, whose faces GL also starts at the top.
    fn is_flipped(&self) -> bool {
        let specification = &self.specification;
        specification.flip_rows
            && !specification.shape.has_faces()
            && specification.compressed.is_none()
    }
}
