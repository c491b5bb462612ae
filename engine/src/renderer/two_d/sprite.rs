//! The built-in assemblers. Each cuts a sprite into columns and rows, and makes a quad of each
//! cell.

use nalgebra_glm::{Mat4, Vec2, vec2, vec4};

use super::{Assembler, Item, RenderData, SpriteVertex, SubTexture};
use crate::asset::{Effect, Handle};
use crate::renderer::NO_ENTITY;
use crate::spec::{Blend, Color};

/// More tiles than this along one side are stretched to this many: a million quads in all.
const MAX_TILES: f32 = 1024.0;

/// What the built-in assemblers have in common.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprite {
    /// The image, or the part of a sheet, that it shows.
    pub texture: SubTexture,
    /// The model matrix, whose origin is the sprite's middle.
    pub transform: Mat4,
    /// The sprite's width and height before the transform.
    pub size: Vec2,
    /// The tint.
    pub color: Color,
    /// The id that picking finds on it.
    pub entity: i32,
    /// A shader of your own for [`SpriteVertex`].
    pub effect: Option<Handle<Effect>>,
    /// Overrides the blend: see [`Quad::blend`](crate::Quad::blend).
    pub blend: Option<Blend>,
    /// The sorting order within its plane: see [`Quad::order`](crate::Quad::order).
    pub order: i32,
}

/// A column or a row: where it starts and ends on the sprite, from 0 to 1, and then where it does
/// in the picture.
type Strip = ([f32; 2], [f32; 2]);

impl Sprite {
    /// An upright, untinted sprite.
    pub fn new(texture: SubTexture, center: impl super::Position, size: impl Into<Vec2>) -> Self {
        let transform = nalgebra_glm::translation(&center.xyz());
        Self {
            texture,
            transform,
            size: size.into(),
            color: Color::WHITE,
            entity: NO_ENTITY,
            effect: None,
            blend: None,
            order: 0,
        }
    }

    fn item(&self) -> Item<'_> {
        let column = |index: usize| self.transform.column(index).xyz();
        Item {
            effect: self.effect.as_ref(),
            image: Some(&self.texture.image),
            center: column(3),
            normal: column(0).cross(&column(1)),
            order: self.order,
            blend: self.blend,
            entity: self.entity,
            cell: self.texture.cell,
        }
    }

    /// Neighbouring cells work their shared edge out from the same number, so no gap can open.
    fn push_cells<I: Iterator<Item = Strip>>(
        &self,
        data: &mut RenderData<SpriteVertex>,
        strips: impl Fn(usize) -> I,
    ) {
        let ([low, high], color) = (self.texture.corners, self.color.to_rgba8());
        for (y, v) in strips(1) {
            for (x, u) in strips(0) {
                data.push_quad([(0, 0), (1, 0), (1, 1), (0, 1)].map(|(column, row)| {
                    let local = vec4(
                        (x[column] - 0.5) * self.size.x,
                        (y[row] - 0.5) * self.size.y,
                        0.0,
                        1.0,
                    );
                    let tex_coord = low + (high - low).component_mul(&vec2(u[column], v[row]));
                    SpriteVertex { position: (self.transform * local).xyz(), tex_coord, color }
                }));
            }
        }
    }
}

/// The picture, stretched over the sprite.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Simple {
    /// The picture, and where it goes.
    pub sprite: Sprite,
}

impl Simple {
    /// An assembler that draws the sprite as one quad.
    pub fn new(sprite: Sprite) -> Self {
        Self { sprite }
    }
}

impl Assembler for Simple {
    type Vertex = SpriteVertex;

    fn update_render_data(&self, data: &mut RenderData<SpriteVertex>) {
        self.sprite.push_cells(data, |_| [([0.0, 1.0], [0.0, 1.0])].into_iter());
    }

    fn item(&self) -> Item<'_> {
        self.sprite.item()
    }
}

/// The picture, repeated from the bottom left. The last tile each way is cut off, not squeezed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tiled {
    /// The picture, and where it goes.
    pub sprite: Sprite,
    /// One tile's size, in the units of the sprite's size. There are at most 1,024 tiles each way.
    pub tile_size: Vec2,
}

impl Tiled {
    /// The sprite in tiles of this size.
    pub fn new(sprite: Sprite, tile_size: impl Into<Vec2>) -> Self {
        Self { sprite, tile_size: tile_size.into() }
    }

    /// How many tiles there are each way, counting the fraction of the last.
    pub(crate) fn tile_counts(&self) -> Vec2 {
        self.sprite
            .size
            .zip_map(&self.tile_size, |size, tile| (size / tile).abs().clamp(1e-6, MAX_TILES))
    }

    /// Draws the tiles as one quad, which works if the texture is a whole image that repeats.
    pub(crate) fn into_repeating_quad(mut self) -> Simple {
        self.sprite.texture.corners = [Vec2::zeros(), self.tile_counts()];
        Simple::new(self.sprite)
    }
}

impl Assembler for Tiled {
    type Vertex = SpriteVertex;

    fn update_render_data(&self, data: &mut RenderData<SpriteVertex>) {
        self.sprite.push_cells(data, |axis| {
            let tiles = self.tile_counts()[axis];
            (0..tiles.ceil() as u32).map(move |tile| {
                let (start, end) = (tile as f32, tiles.min(tile as f32 + 1.0));
                ([start / tiles, end / tiles], [0.0, end - start])
            })
        });
    }

    fn item(&self) -> Item<'_> {
        self.sprite.item()
    }
}

/// A panel whose corners keep their size while its edges and middle stretch. A sprite that is
/// smaller than its borders shrinks them to fit.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NineSlice {
    /// The picture, and where it goes.
    pub sprite: Sprite,
    /// The width of each border in pixels of the picture: left, bottom, right and top.
    pub borders: [f32; 4],
    /// How large one of those pixels is, in the units of the sprite's size.
    pub pixel_size: f32,
}

impl NineSlice {
    /// The sprite with these borders.
    pub fn new(sprite: Sprite, borders: [f32; 4], pixel_size: f32) -> Self {
        Self { sprite, borders, pixel_size }
    }
}

impl Assembler for NineSlice {
    type Vertex = SpriteVertex;

    fn update_render_data(&self, data: &mut RenderData<SpriteVertex>) {
        self.sprite.push_cells(data, |axis| {
            let (first, last) = (self.borders[axis].max(0.0), self.borders[axis + 2].max(0.0));
            let cuts = |pixels: f32| {
                let pixels = pixels.max(first + last).max(f32::MIN_POSITIVE);
                [0.0, first / pixels, (1.0 - last / pixels).max(first / pixels), 1.0]
            };
            let on_sprite = cuts((self.sprite.size[axis] / self.pixel_size).abs());
            let in_picture = cuts(self.sprite.texture.pixels[axis]);
            (0..3)
                .map(move |strip| {
                    [on_sprite, in_picture].map(|cuts| [cuts[strip], cuts[strip + 1]]).into()
                })
                .filter(|([start, end], _): &Strip| start < end)
        });
    }

    fn item(&self) -> Item<'_> {
        self.sprite.item()
    }
}
