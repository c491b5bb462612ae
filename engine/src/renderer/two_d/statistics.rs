//! How many draw calls a 2D scene took, and why.

use std::fmt;
use std::ops::AddAssign;

use strum::VariantArray;

/// Why a batch had to be drawn before the scene ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
#[non_exhaustive]
pub enum BatchBreak {
    /// The batch had no room left.
    Full,
    /// The next item has another vertex type.
    VertexFormat,
    /// The next item has another effect. Quads, circles and text each have their own.
    Effect,
    /// The next image has another filter, wrap or mipmap setting.
    Sampler,
    /// The next image is in another size class.
    TextureSize,
    /// The next image is like the others, but their array texture has no layer left.
    TextureArrayFull,
    /// The next text is in another font.
    Font,
    /// A retained batch, which has its own buffers, comes next.
    Retained,
    /// In a 3D scene, a mesh that blends lies between this item and the next.
    Mesh,
    /// This image or the next has a texture to itself: it is from a KTX2 or DDS file, has been
    /// written to, or shows a rendered texture.
    OwnTexture,
    /// The next item blends in another way.
    Blend,
}

/// What one 2D scene cost. It prints as `3 draw calls (2 breaks: Sampler)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics2D {
    /// How many draw calls there were: one for each batch.
    pub draw_calls: u64,
    /// How many vertices were drawn: four for each quad, circle and glyph.
    pub vertices: u64,
    breaks: [u32; BatchBreak::VARIANTS.len()],
}

impl Statistics2D {
    pub(super) fn one_draw_call(vertices: u32) -> Self {
        Self { draw_calls: 1, vertices: vertices.into(), ..Self::default() }
    }

    /// Each cause that broke a batch, and how often it did.
    pub fn breaks(&self) -> impl Iterator<Item = (BatchBreak, u32)> {
        BatchBreak::VARIANTS.iter().copied().zip(self.breaks).filter(|(_, count)| *count > 0)
    }

    pub(in crate::renderer) fn count_break(&mut self, cause: BatchBreak) {
        self.breaks[cause as usize] += 1;
    }
}

impl AddAssign for Statistics2D {
    fn add_assign(&mut self, other: Self) {
        self.draw_calls += other.draw_calls;
        self.vertices += other.vertices;
        for (count, more) in self.breaks.iter_mut().zip(other.breaks) {
            *count += more;
        }
    }
}

impl fmt::Display for Statistics2D {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let plural = |count| if count == 1 { "" } else { "s" };
        write!(out, "{} draw call{}", self.draw_calls, plural(self.draw_calls))?;
        self.breaks().try_for_each(|(cause, count)| {
            write!(out, " ({count} break{}: {cause:?})", plural(count.into()))
        })
    }
}
