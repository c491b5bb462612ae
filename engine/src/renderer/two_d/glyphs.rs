//! The outlines of the glyphs that have been drawn in one font, in a texture that `text.glsl`
//! reads. An emoji may be an image instead.

use std::rc::Rc;

use nalgebra_glm::Vec2;
use rustc_hash::FxHashMap;

use super::tex_index::{self, MAX_CURVES_IN_A_GLYPH};
use crate::asset::{Font, GlyphId, Handle, Image};
use crate::opengl::{Context, Texture};
use crate::renderer::Result;
use crate::spec::{Color, Filter, Rect, TextureFormat, TextureSpecification, Wrap};

const CURVES_IN_A_ROW: usize = 512;
/// Room around a glyph for its soft edge, in units of the text's size.
const MARGIN: f32 = 0.06;

/// One quad of a glyph. A letter has one, a space has none, and an emoji may have many.
pub(super) struct GlyphLayer {
    /// The quad's bottom left and top right.
    pub corners: [Vec2; 2],
    pub fill: Fill,
}

#[derive(Clone)]
pub(super) enum Fill {
    /// An outline in the texture of curves. With no colour of its own, it has the text's.
    Outline {
        tex_index: i32,
        color: Option<Color>,
    },
    Image(Handle<Image>),
}

#[derive(Default)]
pub(super) struct Glyphs {
    known: FxHashMap<GlyphId, Rc<[GlyphLayer]>>,
    /// Each quadratic curve has three points and a spare, which make two texels.
    curves: Vec<[Vec2; 4]>,
    texture: Option<Texture>,
    /// How many of the curves are in the texture.
    uploaded: usize,
}

impl Glyphs {
    pub fn get(&mut self, font: &Font, id: GlyphId) -> Rc<[GlyphLayer]> {
        if let Some(layers) = self.known.get(&id) {
            return layers.clone();
        }
        let layers: Rc<[GlyphLayer]> = match font.picture(id) {
            Some(picture) => {
                let fill = Fill::Image(Handle::new(picture.image.wrap(Wrap::ClampToEdge)));
                Rc::new([GlyphLayer { corners: picture.corners, fill }])
            }
            None => font
                .layers(id)
                .into_iter()
                .filter_map(|(id, color)| self.add_outline(font.outline(id), color))
                .collect(),
        };
        self.known.insert(id, layers.clone());
        layers
    }

    fn add_outline(
        &mut self,
        mut outline: Vec<[Vec2; 3]>,
        color: Option<Color>,
    ) -> Option<GlyphLayer> {
        outline.truncate(MAX_CURVES_IN_A_GLYPH);
        let points = || outline.as_flattened().iter().copied();
        let (low, high) = (points().reduce(|a, b| a.inf(&b))?, points().reduce(|a, b| a.sup(&b))?);

        let tex_index = tex_index::of_glyph(self.curves.len(), outline.len());
        self.curves.extend(outline.iter().map(|&[start, control, end]| [start, control, end, end]));
        let corners = [low.add_scalar(-MARGIN), high.add_scalar(MARGIN)];
        Some(GlyphLayer { corners, fill: Fill::Outline { tex_index, color } })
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
