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
    /// The most texels that a table can have on this driver. A float counts exactly up to 2^24.
    pub fn capacity(context: &Context) -> usize {
        (WIDTH * context.limits().texture_size as usize).min(1 << 24)
    }

    pub fn fill(&mut self, context: &Context, texels: &[[f32; 4]]) -> Result<()> {
        self.update(context, texels, 0)
    }

    /// Like `fill`, where the table has the first `unchanged` texels already.
    pub fn update(
        &mut self,
        context: &Context,
        texels: &[[f32; 4]],
        unchanged: usize,
    ) -> Result<()> {
        let mut first_row = unchanged / WIDTH;
        let rows = texels.len().div_ceil(WIDTH).max(1) as u32;
        let texture = match self.0.take().filter(|texture| texture.specification().height >= rows) {
            Some(texture) => texture,
            None => {
                first_row = 0;
                let mut specification =
                    TextureSpecification::new(WIDTH as u32, rows, TextureFormat::Rgba32F);
                (specification.flip_rows, specification.sampler.filter) =
                    (false, Some(Filter::Nearest));
                Texture::new(context, specification.label("texel table"))?
            }
        };
        let (whole, rest) = texels.as_chunks::<WIDTH>();
        let changed = &whole[first_row..];
        let area = Rect::new(0, first_row as u32, WIDTH as u32, changed.len() as u32);
        texture.write(area, changed.as_flattened())?;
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
