//! Rectangles of pixels, for viewports, scissors and parts of textures.

/// A rectangle of pixels, measured from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The left edge.
    pub x: u32,
    /// The top edge.
    pub y: u32,
    /// The width in pixels.
    pub width: u32,
    /// The height in pixels.
    pub height: u32,
}

impl Rect {
    /// Creates a rectangle from its top left corner and its size.
    pub const fn new(x: u32, y: u32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    /// Whether the rectangle lies wholly inside a picture of this size.
    pub fn fits_in(self, [width, height]: [u32; 2]) -> bool {
        let fits =
            |start: u32, length, limit| start.checked_add(length).is_some_and(|end| end <= limit);
        fits(self.x, self.width, width) && fits(self.y, self.height, height)
    }

    /// The part of the rectangle that lies inside a picture of this size.
    #[must_use]
    pub fn clipped_to(self, [width, height]: [u32; 2]) -> Self {
        let (x, y) = (self.x.min(width), self.y.min(height));
        Self { x, y, width: self.width.min(width - x), height: self.height.min(height - y) }
    }
}
