//! Cells of a sprite sheet.

use nalgebra_glm::{Vec2, vec2};

use super::Quad;
use super::sheet_cell::SheetCell;
use crate::asset::{Handle, Image};
use crate::spec::{Filter, Rect};

/// A part of a sprite sheet: the series' `SubTexture2D`.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "SubTexture2D")]
pub struct SubTexture {
    pub(super) image: Handle<Image>,
    /// The texture coordinates of its bottom left and top right.
    pub(super) corners: [Vec2; 2],
    pub(super) pixels: Vec2,
    pub(super) cell: Option<SheetCell>,
}

impl SubTexture {
    /// These pixels of an image, counted from its top left.
    pub fn new(image: &Handle<Image>, area: Rect) -> Self {
        if image.is_stand_in() {
            return Self::whole(image);
        }
        if !area.fits_in(image.size()) {
            let Rect { x, y, width, height } = area;
            image.warn_once(format_args!(
                "a cell of {width}x{height} pixels at ({x}, {y}) reaches outside its sheet, {:?}",
                **image
            ));
        }
        let size = Vec2::from(image.size().map(|side| side as f32));
        let pixels = vec2(area.width as f32, area.height as f32);
        let low = vec2(area.x as f32, size.y - area.y as f32 - pixels.y);
        // A filter blends in the texel beyond an edge, so stop at the middle of the last one
        // inside. With no filter, a tiny inset keeps rounding from reaching the neighbour.
        let inset =
            Vec2::repeat(if image.sampler().filter == Some(Filter::Nearest) { 0.02 } else { 0.5 });
        let corners = [low + inset, low + pixels - inset].map(|corner| corner.component_div(&size));
        let cell = image
            .sampler()
            .mipmaps
            .then(|| SheetCell::new(low.component_div(&size), (low + pixels).component_div(&size)));
        Self { image: image.clone(), corners, pixels, cell }
    }

    /// The cell in this column and row of a sheet whose cells all have one size.
    pub fn cell(image: &Handle<Image>, [column, row]: [u32; 2], [width, height]: [u32; 2]) -> Self {
        Self::new(
            image,
            Rect::new(column.saturating_mul(width), row.saturating_mul(height), width, height),
        )
    }

    /// A fraction of this part's width, from its left.
    pub(crate) fn left_part(mut self, fraction: f32) -> Self {
        let [low, high] = &mut self.corners;
        high.x = low.x + (high.x - low.x) * fraction.clamp(0.0, 1.0);
        self
    }

    /// All of an image.
    pub fn whole(image: &Handle<Image>) -> Self {
        let pixels = Vec2::from(image.size().map(|side| side as f32));
        Self { image: image.clone(), corners: Quad::WHOLE_IMAGE, pixels, cell: None }
    }
}
