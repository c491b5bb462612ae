//! The size that a game is designed for, and how its picture is fitted to a window of another size.

use strum::VariantArray;

use crate::spec::Rect;

/// How a game's picture is fitted to its window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, VariantArray)]
#[non_exhaustive]
pub enum Scaling {
    /// The picture fills the window, so a wider window shows more.
    #[default]
    Fill,
    /// The picture keeps the design size's shape, between black bars.
    Letterbox,
    /// The picture is a whole multiple of the design size, so that pixel art stays even. In a
    /// window that is smaller than the design size, this is `Letterbox`.
    #[doc(alias("pixel perfect", "integer scaling"))]
    WholePixels,
}

/// A game's design resolution. A scene gets it from its [`Project`](crate::scene::Project).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Screen {
    /// The width and height that the screen UI is laid out for.
    pub design_size: [u32; 2],
    /// How the picture is fitted to a window of another size.
    pub scaling: Scaling,
}

impl Default for Screen {
    fn default() -> Self {
        Self { design_size: [1280, 720], scaling: Scaling::Fill }
    }
}

impl Screen {
    /// The largest factor by which the design size can grow and still fit in `size`.
    pub fn scale(&self, size: [u32; 2]) -> f32 {
        let [across, down] =
            [0, 1].map(|axis| size[axis] as f32 / self.design_size[axis].max(1) as f32);
        across.min(down)
    }

    /// The part of a window of this size that the picture takes.
    pub fn picture_in(&self, window: [u32; 2]) -> Rect {
        let scale = match (self.scaling, self.scale(window)) {
            (Scaling::Fill, _) => return Rect::new(0, 0, window[0], window[1]),
            (Scaling::WholePixels, scale @ 1.0..) => scale.floor(),
            (_, scale) => scale,
        };
        let [width, height] = [0, 1].map(|axis| {
            ((self.design_size[axis] as f32 * scale).round() as u32).max(1).min(window[axis])
        });
        Rect::new((window[0] - width) / 2, (window[1] - height) / 2, width, height)
    }
}
