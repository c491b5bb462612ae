//! From `begin_scene` to `end`: items join the batch until one cannot, and then it is drawn.

use std::collections::hash_map::Entry;

use super::assembler::{Format, Geometry};
use super::batch::{Buffers, Key, Tag, blend_of};
use super::canvas::Sealed;
use super::quad_instance::QuadInstance;
use super::quad_runs::QuadLook;
use super::shapes::CircleVertex;
use super::tex_index::WHITE;
use super::texture_arrays::Slot;
use super::{
    Assembled, Assembler, BatchBreak, Batcher, Canvas, Circle, Destination, DrawList, Item, Quad,
    SpriteVertex, Statistics2D, Text,
};
use crate::asset::{AssetError, Effect, Font, Handle, Image};
use crate::opengl::GlError;
use crate::renderer::Result;
use crate::renderer::resources::{Define, Effects};
use crate::spec::{Blend, Comparison};

/// A 2D scene that is being drawn: see [`Renderer2D::begin_scene`](crate::Renderer2D::begin_scene)
/// and [`Canvas`].
///
/// The draw calls return nothing. The first error among them comes out of [`end`](Self::end).
#[must_use = "the last batch is drawn by `end`"]
pub struct Scene2D<'a> {
    pub(super) batcher: &'a mut Batcher,
    effects: &'a mut Effects,
    pub(super) destination: Destination<'a>,
    statistics: Statistics2D,
    /// While a retained batch is being built, finished batches go here instead of to the screen.
    kept: Option<Vec<(Key, Buffers)>>,
    last_quad: LastQuad,
    error: Option<GlError>,
}

/// Most quads look like the one before, and then need no look at the batch.
#[derive(Default)]
struct LastQuad {
    /// The addresses of its image and its effect, and its blend.
    look: (usize, usize, Option<Blend>),
    tex_index: i32,
    /// How many more like it fit. It is 0 once anything else has come.
    room: usize,
}

debug_as!(Scene2D<'_>, |it| { statistics: it.statistics });

impl<'a> Scene2D<'a> {
    pub(in crate::renderer) fn new(
        batcher: &'a mut Batcher,
        effects: &'a mut Effects,
        destination: Destination<'a>,
    ) -> Self {
        batcher.batch.clear();
        let statistics = Statistics2D::default();
        Self {
            batcher,
            effects,
            destination,
            statistics,
            kept: None,
            last_quad: LastQuad::default(),
            error: None,
        }
    }

    /// Sets `u_Time`, for effects that move.
    pub fn time(mut self, seconds: f32) -> Self {
        self.destination.time = seconds;
        self
    }

    /// Tests and writes depth, so that near items hide far ones whatever their order.
    pub fn with_depth(mut self) -> Self {
        let Destination { state, variant, .. } = &mut self.destination;
        *state = state.depth_test(Comparison::LessOrEqual).depth_write(true);
        *variant = variant.with(Define::WritesDepth, true);
        self
    }

    /// Draws what is left, and says what the scene cost.
    #[doc(alias = "EndScene")]
    pub fn end(mut self) -> Result<Statistics2D> {
        let result = self.finish();
        self.batcher.sweep();
        self.effects.maintain();
        result
    }

    /// The same for a renderer that has more to draw, and so does its own tidying up.
    pub(in crate::renderer) fn finish(&mut self) -> Result<Statistics2D> {
        self.flush(None);
        self.error.take().map_or(Ok(self.statistics), Err)
    }

    /// Draws the batch, if it holds anything.
    #[cold]
    fn flush(&mut self, cause: Option<BatchBreak>) {
        self.last_quad.room = 0;
        if !self.batcher.batch.is_empty() {
            if let Some(cause) = cause {
                self.statistics.count_break(cause);
            }
            let result = self.send_batch();
            self.note(result);
        }
        self.batcher.batch.clear();
    }

    fn send_batch(&mut self) -> Result<()> {
        let Batcher { context, textures, batch, streams, quad_effect, .. } = &mut *self.batcher;
        if let Some(kept) = &mut self.kept {
            let mut buffers = Buffers::new(context, batch.key.format)?;
            batch.upload_to(context, &mut buffers, quad_effect)?;
            kept.push((batch.key.clone(), buffers));
            return Ok(());
        }
        let buffers = match streams.entry(batch.key.format.id) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(Buffers::new(context, batch.key.format)?),
        };
        batch.upload_to(context, buffers, quad_effect)?;
        self.destination.draw((&batch.key, buffers), self.effects, textures, &mut self.statistics)
    }

    fn note<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.error.get_or_insert(error)).ok()
    }

    /// The one way into the batch. It makes sure that the batch can take so many vertices of this
    /// kind, drawing it first if it cannot, and returns the image's index.
    #[inline(always)]
    pub(super) fn reserve(
        &mut self,
        kind: Kind,
        blend: Option<Blend>,
        image: Option<&Handle<Image>>,
        vertices: usize,
    ) -> i32 {
        self.last_quad.room = 0;
        let slot = match image {
            Some(image) => self.slot_of(image, blend_of(kind.effect(self.batcher), blend)),
            None => None,
        };
        let batch = &self.batcher.batch;
        let fits = batch.key.effect == *kind.effect(self.batcher)
            && batch.key.format.id == kind.format().id
            && batch.key.font.as_ref() == kind.font()
            && batch.key.blend == blend
            && slot.is_none_or(|slot| batch.key.array == Some(slot.array))
            && batch.has_room(vertices);
        if !fits {
            self.change_batch(kind, blend, slot, vertices);
        }
        slot.map_or(WHITE, |slot| slot.tex_index)
    }

    #[inline(always)]
    fn slot_of(&mut self, image: &Handle<Image>, blend: Blend) -> Option<Slot> {
        // With any other blend, the colour of a clear pixel would show.
        let bleeds = matches!(blend, Blend::Alpha | Blend::Additive);
        self.batcher.textures.arrays.find(image, bleeds).or_else(|| self.add_image(image, bleeds))
    }

    #[cold]
    fn change_batch(
        &mut self,
        kind: Kind,
        blend: Option<Blend>,
        slot: Option<Slot>,
        vertices: usize,
    ) {
        let Batcher { batch, textures, .. } = &*self.batcher;
        let effect = kind.effect(self.batcher).clone();
        let other_array = batch.key.array.zip(slot).filter(|(array, slot)| *array != slot.array);
        let causes = [
            (batch.key.format.id != kind.format().id).then_some(BatchBreak::VertexFormat),
            (batch.key.effect != effect).then_some(BatchBreak::Effect),
            (batch.key.font.as_ref() != kind.font()).then_some(BatchBreak::Font),
            (batch.key.blend != blend).then_some(BatchBreak::Blend),
            other_array.map(|(array, slot)| textures.arrays.why_apart(array, slot.array)),
            (!batch.has_room(vertices)).then_some(BatchBreak::Full),
        ];
        // With no cause, this is only the first image in a batch that had none.
        if let Some(cause) = causes.into_iter().flatten().next() {
            self.flush(Some(cause));
        }
        let key = &mut self.batcher.batch.key;
        let array = slot.map(|slot| slot.array).or(key.array);
        *key = Key { format: kind.format(), effect, blend, array, font: kind.font().cloned() };
    }

    #[cold]
    fn add_image(&mut self, image: &Handle<Image>, bleeds: bool) -> Option<Slot> {
        let slot = self.batcher.textures.arrays.add(&self.batcher.context, image, bleeds);
        self.note(slot)
    }

    pub(super) fn draw_geometry(&mut self, item: Item, geometry: Geometry) {
        if let Some(fault) = geometry.fault {
            self.note::<()>(Err(AssetError::from(fault).into()));
        } else if !geometry.indices.is_empty() {
            let kind = Kind::Triangles(geometry.format, item.effect);
            let vertices = geometry.vertices.len() / geometry.format.stride;
            let tex_index = self.reserve(kind, item.blend, item.image, vertices);
            self.batcher.batch.push(&geometry, Tag { tex_index, entity: item.entity });
            // A user's assembler may pass on a sprite's item, with vertices of another kind.
            if let Some(cell) = item.cell.filter(|_| geometry.format.is::<SpriteVertex>()) {
                self.batcher.batch.mark_cell(vertices, cell);
            }
        }
    }

    /// Draws quads that have one look. `instance` finds each in its item.
    #[inline]
    pub(super) fn draw_run<T>(
        &mut self,
        look: &QuadLook,
        mut items: &[T],
        instance: impl Fn(&T) -> &QuadInstance,
    ) {
        while !items.is_empty() && (look.may_be_solid || !self.is_solid_only()) {
            let kind = Kind::Quad(look.effect.as_ref());
            let tex_index = self.reserve(kind, look.blend, look.image.as_ref(), 4);
            let batch = &mut self.batcher.batch;
            let fitting = items.split_off(..items.len().min(batch.room() / 4)).unwrap_or_default();
            batch.push_instances(
                fitting.iter().map(|item| QuadInstance { tex_index, ..*instance(item) }),
            );
            if let Some(cell) = look.cell {
                batch.mark_cell(4 * fitting.len(), cell);
            }
        }
    }

    /// Whether this is the pass that only leaves the depth of what is solid.
    pub(super) fn is_solid_only(&self) -> bool {
        self.destination.variant.get(Define::SolidOnly).is_some()
    }

    /// Draws a list's items by their order, and otherwise as they came.
    pub(in crate::renderer) fn replay(&mut self, list: &DrawList) {
        let mut order = std::mem::take(&mut self.batcher.order);
        order.extend(list.placements().map(|(placement, _)| placement.order).zip(0..));
        order.sort_unstable();
        for (_, index) in order.drain(..) {
            list.replay(index, None, self);
        }
        self.batcher.order = order;
    }

    /// Draws a list from its own buffers, which the first call builds.
    fn draw_kept(&mut self, list: &Handle<DrawList>) -> Result<()> {
        if self.batcher.retained.get(list).is_none() {
            self.kept = Some(Vec::new());
            self.replay(list);
            self.flush(None);
            let kept = self.kept.take().unwrap_or_default();
            if let Some(error) = self.error.take() {
                return Err(error);
            }
            self.batcher.retained.insert(list, kept);
        }
        let Batcher { textures, retained, .. } = &mut *self.batcher;
        for (key, buffers) in retained.get(list).into_iter().flatten() {
            self.destination.draw((key, buffers), self.effects, textures, &mut self.statistics)?;
        }
        Ok(())
    }
}

impl Sealed for Scene2D<'_> {}

impl Canvas for Scene2D<'_> {
    // Inlined, the quad stays in registers all the way from its setters to the batch.
    #[inline(always)]
    fn draw_quad(&mut self, quad: Quad) {
        let look = (
            quad.image.map_or(0, Handle::address),
            quad.effect.map_or(0, Handle::address),
            quad.blend,
        );
        if self.last_quad.look != look || self.last_quad.room == 0 {
            let tex_index = self.reserve(Kind::Quad(quad.effect), quad.blend, quad.image, 4);
            self.last_quad = LastQuad { look, tex_index, room: self.batcher.batch.room() / 4 };
        }
        self.last_quad.room -= 1;
        self.batcher.batch.push_instance(QuadInstance::new(&quad, self.last_quad.tex_index));
        if let Some(cell) = quad.cell {
            self.batcher.batch.mark_cell(4, cell);
        }
    }

    fn draw_circle(&mut self, circle: Circle) {
        let tex_index = self.reserve(Kind::Circle, circle.quad.blend, None, 4);
        let tag = Tag { tex_index, entity: circle.quad.entity };
        self.batcher.batch.push_quad(circle.vertices(), tag);
    }

    fn draw_text(&mut self, text: Text) {
        self.draw_glyphs(&text);
    }

    fn draw<A: Assembler>(&mut self, assembled: &mut Assembled<A>) {
        let (item, geometry) = assembled.geometry();
        self.draw_geometry(item, geometry);
    }

    fn draw_retained(&mut self, list: &Handle<DrawList>) {
        // A list inside a list becomes a part of it.
        if self.kept.is_some() {
            return self.replay(list);
        }
        self.flush(Some(BatchBreak::Retained));
        let result = self.draw_kept(list);
        self.note(result);
    }
}

/// What is about to join the batch.
#[derive(Clone, Copy)]
pub(super) enum Kind<'a> {
    Quad(Option<&'a Handle<Effect>>),
    Circle,
    Glyph(&'a Handle<Font>),
    Triangles(Format, Option<&'a Handle<Effect>>),
}

impl<'a> Kind<'a> {
    #[inline]
    fn format(self) -> Format {
        match self {
            Self::Quad(_) | Self::Glyph(_) => Format::of::<SpriteVertex>(),
            Self::Circle => Format::of::<CircleVertex>(),
            Self::Triangles(format, _) => format,
        }
    }

    #[inline]
    fn effect(self, batcher: &'a Batcher) -> &'a Handle<Effect> {
        match self {
            Self::Quad(effect) | Self::Triangles(_, effect) => {
                effect.unwrap_or(&batcher.quad_effect)
            }
            Self::Circle => &batcher.circle_effect,
            Self::Glyph(_) => &batcher.text_effect,
        }
    }

    #[inline]
    fn font(self) -> Option<&'a Handle<Font>> {
        if let Self::Glyph(font) = self { Some(font) } else { None }
    }
}
