//! The outlines of the glyphs that have been drawn in one font, in a texture that `text.glsl`
//! reads.

use nalgebra_glm::Vec2;
use rustc_hash::FxHashMap;

use super::tex_index::{self, MAX_CURVES_IN_A_GLYPH};
use crate::asset::{Font, GlyphId};
use crate::opengl::{Context, Texture};
use crate::renderer::Result;
use crate::spec::{Filter, Rect, TextureFormat, TextureSpecification};

const CURVES_IN_A_ROW: usize = 512;
/// Room around a glyph for its soft edge, in units of the text's size.
const MARGIN: f32 = 0.06;

#[derive(Clone, Copy)]
pub(super) struct Glyph {
    /// The bottom left and top right of its quad.
    pub corners: [Vec2; 2],
    pub tex_index: i32,
}

#[derive(Default)]
pub(super) struct Glyphs {
    /// `None` is a glyph with no ink.
    known: FxHashMap<GlyphId, Option<Glyph>>,
    /// Three points and a spare make two texels.
    curves: Vec<[Vec2; 4]>,
    texture: Option<Texture>,
    /// How many of the curves are in the texture.
    uploaded: usize,
}

impl Glyphs {
    pub fn get(&mut self, font: &Font, id: GlyphId) -> Option<Glyph> {
        *self.known.entry(id).or_insert_with(|| {
            let mut outline = font.outline(id);
            outline.truncate(MAX_CURVES_IN_A_GLYPH);
            let points = || outline.as_flattened().iter().copied();
            let (low, high) =
                (points().reduce(|a, b| a.inf(&b))?, points().reduce(|a, b| a.sup(&b))?);

            let tex_index = tex_index::of_glyph(self.curves.len(), outline.len());
            self.curves
                .extend(outline.iter().map(|&[start, control, end]| [start, control, end, end]));
            Some(Glyph { corners: [low.add_scalar(-MARGIN), high.add_scalar(MARGIN)], tex_index })
        })
    }

    /// Writes the curves that are new. A full texture is replaced by one twice as tall.
    pub fn texture(&mut self, context: &Context) -> Result<&Texture> {
        let rows = self.curves.len().div_ceil(CURVES_IN_A_ROW) as u32;
        let texture = match self.texture.take() {
            Some(texture) if rows <= texture.specification().height => texture,
            _ => {
                self.uploaded = 0;
                let (width, height) = (2 * CURVES_IN_A_ROW as u32, rows.next_power_of_two().max(8));
                let mut specification =
                    TextureSpecification::new(width, height, TextureFormat::Rgba32F);
                specification.flip_rows = false;
                Texture::new(context, specification.filter(Filter::Nearest).label("glyph curves"))?
            }
        };
        while self.uploaded < self.curves.len() {
            let (row, column) = (self.uploaded / CURVES_IN_A_ROW, self.uploaded % CURVES_IN_A_ROW);
            let new =
                &self.curves[self.uploaded..self.curves.len().min((row + 1) * CURVES_IN_A_ROW)];
            texture
                .write(Rect::new(2 * column as u32, row as u32, 2 * new.len() as u32, 1), new)?;
            self.uploaded += new.len();
        }
        Ok(self.texture.insert(texture))
    }
}
