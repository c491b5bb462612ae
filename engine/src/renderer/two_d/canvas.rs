//! The calls that draw 2D things, whether at once or for later.

use nalgebra_glm::Vec3;

use super::sheet_cell::SheetCell;
use super::{Assembled, Assembler, Circle, DrawList, Line, Quad, Text};
use crate::asset::{Effect, Handle, Image};
use crate::renderer::NO_ENTITY;
use crate::spec::Blend;

/// What goes with an assembler's vertices. Items that share an effect and a vertex type, and whose
/// images are alike, share a draw call.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Item<'a> {
    /// The shader to draw with. `None` is the shader of quads. Of an effect's state only the blend counts, and `Off` is
    /// taken as `Alpha`.
    pub effect: Option<&'a Handle<Effect>>,
    /// The image that `sampleSprite` reads. `None` is white.
    pub image: Option<&'a Handle<Image>>,
    /// The point by which it is sorted in a 3D scene.
    pub center: Vec3,
    /// The way that it faces, which sorting needs too: +z unless set, or zero if it is not flat.
    pub normal: Vec3,
    /// The sorting order within its plane: see [`Quad::order`].
    pub order: i32,
    /// Overrides the effect's blend.
    pub blend: Option<Blend>,
    /// The id that picking finds on it.
    pub entity: i32,
    pub(super) cell: Option<SheetCell>,
}

impl Default for Item<'_> {
    fn default() -> Self {
        Self {
            effect: None,
            image: None,
            center: Vec3::zeros(),
            normal: Vec3::z(),
            order: 0,
            blend: None,
            entity: NO_ENTITY,
            cell: None,
        }
    }
}

impl<'a> Item<'a> {
    /// An item that is drawn with `effect`.
    pub fn new(effect: &'a Handle<Effect>) -> Self {
        Self { effect: Some(effect), ..Self::default() }
    }

    /// Sets [`image`](Self#structfield.image).
    #[must_use]
    pub fn image(self, image: &'a Handle<Image>) -> Self {
        Self { image: Some(image), cell: None, ..self }
    }
}

/// Something to draw on: a [`Scene2D`](crate::Scene2D) draws now, and a [`DrawList`] remembers.
pub trait Canvas: Sealed {
    /// Draws a quad.
    fn draw_quad(&mut self, quad: Quad);

    /// Draws a disc or a ring.
    fn draw_circle(&mut self, circle: Circle);

    /// Draws text.
    fn draw_text(&mut self, text: Text);

    /// Draws what an assembler makes, first running it if it has changed.
    fn draw<A: Assembler>(&mut self, assembled: &mut Assembled<A>);

    /// Draws a retained batch: a list that is uploaded when first drawn, and never again.
    fn draw_retained(&mut self, list: &Handle<DrawList>);

    /// Draws a line.
    fn draw_line(&mut self, line: Line) {
        self.draw_quad(line.quad);
    }

    /// Draws the outline of a quad, `width` world units thick, just inside its edge.
    fn draw_rect(&mut self, quad: Quad, width: f32) {
        let Quad { center, across, up, .. } = quad;
        let strip = |side: Vec3| side * (width / side.norm()).min(0.5);
        let (wide, tall) = (strip(across), strip(up));
        // The sides stop short of the top and bottom, so no corner is blended twice.
        for sign in [-0.5, 0.5] {
            let plain = quad.with_assets(None, quad.effect);
            self.draw_quad(Quad { center: center + (up - tall) * sign, up: tall, ..plain });
            self.draw_quad(Quad {
                center: center + (across - wide) * sign,
                across: wide,
                up: up - tall * 2.0,
                ..plain
            });
        }
    }
}

/// Lets [`Canvas`] gain calls without breaking anyone.
pub trait Sealed {}
