//! The things that a [`Canvas`](crate::Canvas) draws, each a small value with chained setters.

use nalgebra_glm::{self as glm, Mat4, Vec2, Vec3, vec2, vec3};

use super::SubTexture;
use super::sheet_cell::SheetCell;
use crate::asset::{Effect, Handle, Image, TextStyle};
use crate::renderer::NO_ENTITY;
use crate::spec::{Blend, Color};

crate::vertex! {
    /// The vertex of quads, text and the built-in assemblers.
    #[derive(Debug, PartialEq)]
    pub struct SpriteVertex {
        /// The position in the world.
        pub position: Vec3 => "a_Position",
        /// (0, 0) is the bottom left of the image.
        pub tex_coord: Vec2 => "a_TexCoord",
        /// The tint, in sRGB.
        pub color: [u8; 4] => "a_Color".normalize(),
    }
}

crate::vertex! {
    pub(super) struct CircleVertex {
        world_position: Vec3 => "a_WorldPosition",
        local_position: Vec2 => "a_LocalPosition",
        color: [u8; 4] => "a_Color".normalize(),
        thickness: f32 => "a_Thickness",
        fade: f32 => "a_Fade",
    }
}

/// A point with two or three coordinates. With two, z is 0.
pub trait Position {
    /// The point with all three coordinates.
    fn xyz(self) -> Vec3;
}

macro_rules! positions {
    ($($type:ty => |$point:ident| $z:expr;)*) => {$(
        impl Position for $type {
            #[inline]
            fn xyz(self) -> Vec3 {
                let $point = self;
                vec3($point[0], $point[1], $z)
            }
        }
    )*};
}

positions! {
    [f32; 2] => |point| 0.0;
    Vec2 => |point| 0.0;
    [f32; 3] => |point| point[2];
    Vec3 => |point| point[2];
}

/// Gives a shape the setters that all of them have.
macro_rules! common_setters {
    ($($path:ident).*) => {
        /// Sets the id that picking finds on it.
        #[must_use]
        #[inline]
        pub fn entity(mut self, entity: i32) -> Self {
            self$(.$path)*.entity = entity;
            self
        }

        /// Sets how it meets what is behind it: `Additive` for sparks and fire. It is `Alpha`, or
        /// its effect's own, unless set.
        #[must_use]
        #[inline]
        pub fn blend(mut self, blend: Blend) -> Self {
            self$(.$path)*.blend = Some(blend);
            self
        }

        /// Puts it over the items of its plane whose order is lower. It is 0 unless set, and at
        /// equal order the later is on top. A nearer plane is always in front.
        ///
        /// It counts in a [`DrawList`](crate::DrawList), and so in a frame. A
        /// [`Scene2D`](crate::Scene2D) draws each item as it comes.
        #[must_use]
        #[inline]
        #[doc(alias("z-index", "sorting order"))]
        pub fn order(mut self, order: i32) -> Self {
            self$(.$path)*.order = order;
            self
        }
    };
}

/// Gives a shape the common setters, and one for its colour.
macro_rules! shape_setters {
    ($($path:ident).*) => {
        /// Sets its colour, which tints its image if it has one. It is white unless set.
        #[must_use]
        #[inline]
        pub fn color(mut self, color: Color) -> Self {
            self$(.$path)*.color = color.to_rgba8();
            self
        }

        common_setters!($($path).*);
    };
}

/// A double-sided rectangle, coloured or textured.
#[derive(Clone, Copy, Debug)]
pub struct Quad<'a> {
    pub(super) center: Vec3,
    /// The vector from its left edge to its right.
    pub(super) across: Vec3,
    /// The vector from its bottom edge to its top.
    pub(super) up: Vec3,
    pub(super) color: [u8; 4],
    pub(super) image: Option<&'a Handle<Image>>,
    pub(super) tex_coords: [Vec2; 2],
    pub(super) cell: Option<SheetCell>,
    pub(super) effect: Option<&'a Handle<Effect>>,
    pub(super) blend: Option<Blend>,
    pub(super) order: i32,
    pub(super) entity: i32,
}

impl<'a> Quad<'a> {
    pub(super) const WHOLE_IMAGE: [Vec2; 2] = [Vec2::new(0.0, 0.0), Vec2::new(1.0, 1.0)];

    /// An upright quad.
    #[inline]
    pub fn new(center: impl Position, size: impl Into<Vec2>) -> Self {
        let size = size.into();
        Self::spanning(center.xyz(), vec3(size.x, 0.0, 0.0), vec3(0.0, size.y, 0.0))
    }

    /// The square of side 1 about the origin, under any transform.
    #[inline]
    pub fn from_transform(transform: &Mat4) -> Self {
        let column = |index: usize| transform.column(index).xyz();
        Self::spanning(column(3), column(0), column(1))
    }

    #[inline]
    fn spanning(center: Vec3, across: Vec3, up: Vec3) -> Self {
        Self {
            center,
            across,
            up,
            color: [255; 4],
            image: None,
            tex_coords: Self::WHOLE_IMAGE,
            cell: None,
            effect: None,
            blend: None,
            order: 0,
            entity: NO_ENTITY,
        }
    }

    shape_setters!();

    /// Rotates the quad counter-clockwise about its middle.
    #[must_use]
    #[inline]
    pub fn rotation(self, radians: f32) -> Self {
        let (sin, cos) = super::sin_cos::sin_cos(radians);
        let rotated =
            |side: Vec3| vec3(cos * side.x - sin * side.y, sin * side.x + cos * side.y, side.z);
        Self { across: rotated(self.across), up: rotated(self.up), ..self }
    }

    /// Textures the quad with an image.
    #[must_use]
    #[inline]
    pub fn texture(self, image: &'a Handle<Image>) -> Self {
        Self { image: Some(image), ..self }
    }

    /// Draws it with a shader of your own, whose vertex stage can be `quad_vertex.glsl`.
    #[must_use]
    #[inline]
    pub fn effect(self, effect: &'a Handle<Effect>) -> Self {
        Self { effect: Some(effect), ..self }
    }

    /// Textures the quad with a part of a sprite sheet.
    #[must_use]
    #[inline]
    pub fn sub_texture(self, part: &'a SubTexture) -> Self {
        Self { image: Some(&part.image), tex_coords: part.corners, cell: part.cell, ..self }
    }

    /// Repeats a whole image this many times each way. For a part of a sheet, use
    /// [`Tiled`](crate::Tiled).
    #[must_use]
    #[inline]
    pub fn tiling_factor(self, factor: f32) -> Self {
        Self { tex_coords: self.tex_coords.map(|corner| corner * factor), cell: None, ..self }
    }

    /// The quad's corners, counter-clockwise from the bottom left.
    #[inline]
    pub fn corners(&self) -> [Vec3; 4] {
        let (rising, falling) = ((self.across + self.up) * 0.5, (self.across - self.up) * 0.5);
        [self.center - rising, self.center + falling, self.center + rising, self.center - falling]
    }

    /// The z of the plane that it lies in, if it faces that way.
    pub(crate) fn level(&self) -> Option<f32> {
        (self.across.z == 0.0 && self.up.z == 0.0).then_some(self.center.z)
    }

    #[inline]
    pub(super) fn vertices(&self) -> [SpriteVertex; 4] {
        let ([a, b, c, d], [low, high], color) = (self.corners(), self.tex_coords, self.color);
        let vertex = |position, u, v| SpriteVertex { position, tex_coord: vec2(u, v), color };
        [
            vertex(a, low.x, low.y),
            vertex(b, high.x, low.y),
            vertex(c, high.x, high.y),
            vertex(d, low.x, high.y),
        ]
    }

    pub(super) fn with_assets<'b>(
        &self,
        image: Option<&'b Handle<Image>>,
        effect: Option<&'b Handle<Effect>>,
    ) -> Quad<'b> {
        let Self { center, across, up, color, tex_coords, cell, blend, order, entity, .. } = *self;
        Quad { center, across, up, color, image, tex_coords, cell, effect, blend, order, entity }
    }
}

/// A disc or a ring.
#[derive(Clone, Copy, Debug)]
pub struct Circle {
    pub(super) quad: Quad<'static>,
    thickness: f32,
    fade: f32,
}

impl Circle {
    /// A disc.
    pub fn new(center: impl Position, radius: f32) -> Self {
        Self { quad: Quad::new(center, [2.0 * radius; 2]), thickness: 1.0, fade: 0.0 }
    }

    /// The disc of diameter 1 about the origin, under any transform.
    pub fn from_transform(transform: &Mat4) -> Self {
        Self { quad: Quad::from_transform(transform), thickness: 1.0, fade: 0.0 }
    }

    shape_setters!(quad);

    /// Makes the disc a ring this thick, as a fraction of its radius.
    #[must_use]
    pub fn thickness(self, thickness: f32) -> Self {
        Self { thickness, ..self }
    }

    /// Blurs its edges over this fraction of its radius.
    #[must_use]
    pub fn fade(self, fade: f32) -> Self {
        Self { fade, ..self }
    }

    pub(super) fn vertices(&self) -> [CircleVertex; 4] {
        let Self { quad, thickness, fade } = *self;
        quad.vertices().map(|SpriteVertex { position, tex_coord, color }| {
            let local_position = tex_coord * 2.0 - vec2(1.0, 1.0);
            CircleVertex { world_position: position, local_position, color, thickness, fade }
        })
    }
}

/// A straight stroke of any width. It is a quad, since core GL has no wide lines.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub(super) quad: Quad<'static>,
}

impl Line {
    /// A line that lies flat when seen along z. `width` is in world units.
    pub fn new(from: impl Position, to: impl Position, width: f32) -> Self {
        let (from, to) = (from.xyz(), to.xyz());
        Self { quad: Quad::spanning((from + to) * 0.5, to - from, Vec3::y() * width) }
            .facing(Vec3::z())
    }

    shape_setters!(quad);

    /// Turns the line about its length, to lie flat when seen along `direction`.
    #[must_use]
    pub fn facing(mut self, direction: Vec3) -> Self {
        if let Some(side) = direction.cross(&self.quad.across).try_normalize(0.0) {
            self.quad.up = side * self.quad.up.norm();
        }
        self
    }
}

/// Text, and where it stands.
#[derive(Clone, Copy, Debug)]
pub struct Text<'a> {
    pub(super) text: &'a str,
    pub(super) style: &'a TextStyle,
    pub(super) transform: Mat4,
    pub(super) blend: Option<Blend>,
    pub(super) order: i32,
    pub(super) entity: i32,
}

impl<'a> Text<'a> {
    /// Upright text whose first baseline goes through `origin`.
    pub fn new(text: &'a str, origin: impl Position, style: &'a TextStyle) -> Self {
        Self::from_transform(text, &glm::translation(&origin.xyz()), style)
    }

    /// Text under any transform.
    pub fn from_transform(text: &'a str, transform: &Mat4, style: &'a TextStyle) -> Self {
        Self { text, style, transform: *transform, blend: None, order: 0, entity: NO_ENTITY }
    }

    common_setters!();
}
