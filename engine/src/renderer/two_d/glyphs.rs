//! The outlines of the glyphs that have been drawn in one font, in a texture that `text.glsl`
//! reads.

use nalgebra_glm::Vec2;
use rustc_hash::FxHashMap;

use crate::asset::{Font, GlyphId};
use crate::opengl::{Context, Texture};
use crate::renderer::Result;
use crate::spec::{Filter, TextureFormat, TextureSpecification};

const CURVES_IN_A_ROW: usize = 512;
const MOST_CURVES_IN_A_GLYPH: usize = 1023;
/// Room around a glyph for its soft edge, in units of the text's size.
const MARGIN: f32 = 0.06;

#[derive(Clone, Copy)]
pub(super) struct Glyph {
    /// The bottom left and top right of its quad.
    pub corners: [Vec2; 2],
    /// Its number of curves in 10 bits, then its first curve.
    pub tex_index: i32,
}

#[derive(Default)]
pub(super) struct Glyphs {
    /// `None` is a glyph with no ink.
    known: FxHashMap<GlyphId, Option<Glyph>>,
    /// Three points and a spare make two texels.
    curves: Vec<[Vec2; 4]>,
    /// `None` while it lacks some of the curves.
    texture: Option<Texture>,
}

impl Glyphs {
    pub fn get(&mut self, font: &Font, id: GlyphId) -> Option<Glyph> {
        *self.known.entry(id).or_insert_with(|| {
            let mut outline = font.outline(id);
            outline.truncate(MOST_CURVES_IN_A_GLYPH);
            let points = || outline.as_flattened().iter().copied();
            let (low, high) =
                (points().reduce(|a, b| a.inf(&b))?, points().reduce(|a, b| a.sup(&b))?);

            let tex_index = (self.curves.len() << 10 | outline.len()) as i32;
            self.curves
                .extend(outline.iter().map(|&[start, control, end]| [start, control, end, end]));
            self.texture = None;
            Some(Glyph { corners: [low.add_scalar(-MARGIN), high.add_scalar(MARGIN)], tex_index })
        })
    }

    pub fn texture(&mut self, context: &Context) -> Result<&Texture> {
        let texture = match self.texture.take() {
            Some(texture) => texture,
            None => {
                let rows = self.curves.len() / CURVES_IN_A_ROW + 1;
                let mut texels = self.curves.clone();
                texels.resize(rows * CURVES_IN_A_ROW, Default::default());
                let specification = TextureSpecification::new(
                    2 * CURVES_IN_A_ROW as u32,
                    rows as u32,
                    TextureFormat::Rgba32F,
                );
                let texture = Texture::new(
                    context,
                    specification.filter(Filter::Nearest).label("glyph curves"),
                )?;
                texture.set_data(&texels)?;
                texture
            }
        };
        Ok(self.texture.insert(texture))
    }
}
