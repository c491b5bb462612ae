//! A long list of floats that a shader reads by index. OpenGL ES 3.0 has no buffer textures, so it
//! is stored row by row in a 2D texture.

use crate::opengl::{Context, Texture};
use crate::renderer::Result;
use crate::spec::{Filter, Rect, TextureFormat, TextureSpecification};

/// A power of two, so that `texel_table.glsl` finds a row with a shift.
const WIDTH: usize = 2048;

#[derive(Default)]
pub(in crate::renderer) struct TexelTable(Option<Texture>);

impl TexelTable {
    pub fn fill(&mut self, context: &Context, texels: &[[f32; 4]]) -> Result<()> {
        let rows = texels.len().div_ceil(WIDTH).max(1) as u32;
        let texture = match self.0.take().filter(|texture| texture.specification().height >= rows) {
            Some(texture) => texture,
            None => {
                let mut specification =
                    TextureSpecification::new(WIDTH as u32, rows, TextureFormat::Rgba32F);
                (specification.flip_rows, specification.sampler.filter) =
                    (false, Some(Filter::Nearest));
                Texture::new(context, specification.label("texel table"))?
            }
        };
        let (whole, rest) = texels.as_chunks::<WIDTH>();
        texture.write(Rect::new(0, 0, WIDTH as u32, whole.len() as u32), whole.as_flattened())?;
        if !rest.is_empty() {
            texture.write(Rect::new(0, whole.len() as u32, rest.len() as u32, 1), rest)?;
        }
        self.0 = Some(texture);
        Ok(())
    }

    pub fn texture(&self) -> Option<&Texture> {
        self.0.as_ref()
    }
}
