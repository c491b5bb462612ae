//! From `begin_scene` to `end`: items join the batch until one cannot, and then it is drawn.

use std::collections::hash_map::Entry;

use nalgebra_glm::{Mat4, Vec2, vec2};

use super::assembler::{Format, Geometry};
use super::batch::{Buffers, Key, Tag};
use super::canvas::Sealed;
use super::glyphs::Glyphs;
use super::shapes::CircleVertex;
use super::texture_arrays::{Slot, TextureArrays};
use super::{
    Assembled, Assembler, BatchBreak, Canvas, Circle, DrawList, Item, Quad, Renderer2D,
    SpriteVertex, Statistics2D, Text,
};
use crate::asset::{AssetError, Effect, Font, Handle, Image};
use crate::opengl::{Context, Framebuffer, GlError, RenderCommand};
use crate::renderer::resources::{Cache, Effects, Feature, Variant};
use crate::renderer::{Camera, Result};
use crate::spec::{Blend, Comparison, RenderState};

/// The index of an item that has no image.
const WHITE: i32 = -1;

/// A 2D scene that is being drawn: see [`Renderer2D::begin_scene`] and [`Canvas`].
///
/// The draw calls return nothing. The first error among them comes out of [`end`](Self::end).
#[must_use = "the last batch is drawn by `end`"]
pub struct Scene2D<'a> {
    renderer: &'a mut Renderer2D,
    pub(in crate::renderer) pass: Pass<'a>,
    statistics: Statistics2D,
    /// While a retained batch is being built, finished batches go here instead of to the screen.
    kept: Option<Vec<(Key, Buffers)>>,
    error: Option<GlError>,
}

/// Where and how the batches are drawn.
pub(in crate::renderer) struct Pass<'a> {
    target: &'a Framebuffer,
    view_projection: Mat4,
    time: f32,
    pub state: RenderState,
    pub variant: Variant,
}

impl<'a> Scene2D<'a> {
    pub(super) fn new(
        renderer: &'a mut Renderer2D,
        target: &'a Framebuffer,
        camera: &Camera,
    ) -> Self {
        let pass = Pass {
            target,
            view_projection: camera.view_projection(target.aspect_ratio()),
            time: 0.0,
            state: RenderState::OVERWRITE.encode_srgb(false),
            variant: Variant::for_target(target),
        };
        Self { renderer, pass, statistics: Statistics2D::default(), kept: None, error: None }
    }

    /// Sets `u_Time`, for effects that move.
    pub fn time(mut self, seconds: f32) -> Self {
        self.pass.time = seconds;
        self
    }

    /// Tests and writes depth, so that near items hide far ones whatever their order.
    pub fn with_depth(mut self) -> Self {
        self.pass.state = self.pass.state.depth_test(Comparison::LessOrEqual).depth_write(true);
        self.pass.variant = self.pass.variant.with(Feature::WritesDepth, true);
        self
    }

    /// Draws what is left, and says what the scene cost.
    pub fn end(mut self) -> Result<Statistics2D> {
        self.flush(None);
        self.renderer.maintain();
        self.error.map_or(Ok(self.statistics), Err)
    }

    /// Draws the batch, if it holds anything.
    #[cold]
    pub(in crate::renderer) fn flush(&mut self, cause: Option<BatchBreak>) {
        if !self.renderer.batch.is_empty() {
            cause.into_iter().for_each(|cause| self.statistics.count_break(cause));
            let result = self.send_batch();
            self.note(result);
        }
        self.renderer.batch.clear();
    }

    fn send_batch(&mut self) -> Result<()> {
        let Renderer2D { context, effects, arrays, glyphs, batch, streams, .. } =
            &mut *self.renderer;
        if let Some(kept) = &mut self.kept {
            let mut buffers = Buffers::new(context, batch.key.format)?;
            batch.upload_to(&mut buffers)?;
            kept.push((batch.key.clone(), buffers));
            return Ok(());
        }
        let buffers = match streams.entry(batch.key.format.id) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(Buffers::new(context, batch.key.format)?),
        };
        batch.upload_to(buffers)?;
        self.pass.draw(
            &batch.key,
            buffers,
            (context, effects, arrays, glyphs),
            &mut self.statistics,
        )
    }

    fn note<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.error.get_or_insert(error)).ok()
    }

    /// The one way into the batch. It makes sure that the batch can take so many vertices of this
    /// kind, drawing it first if it cannot, and returns the image's index.
    #[inline(always)]
    fn reserve(&mut self, kind: Kind, image: Option<&Handle<Image>>, vertices: usize) -> i32 {
        let slot = image
            .and_then(|image| self.renderer.arrays.find(image).or_else(|| self.add_image(image)));
        let batch = &self.renderer.batch;
        let effect = kind.effect(self.renderer);
        let fits = batch.key.effect == *effect
            && batch.key.format.id == kind.format().id
            && batch.key.font.as_ref() == kind.font()
            && slot.is_none_or(|slot| batch.key.array == Some(slot.array))
            && batch.has_room(vertices);
        if !fits {
            self.change_batch(kind, slot, vertices);
        }
        slot.map_or(WHITE, |slot| slot.tex_index)
    }

    #[cold]
    fn change_batch(&mut self, kind: Kind, slot: Option<Slot>, vertices: usize) {
        let (batch, effect) = (&self.renderer.batch, kind.effect(self.renderer).clone());
        let other_array = batch.key.array.zip(slot).filter(|(array, slot)| *array != slot.array);
        let causes = [
            (batch.key.format.id != kind.format().id).then_some(BatchBreak::VertexFormat),
            (batch.key.effect != effect).then_some(BatchBreak::Effect),
            (batch.key.font.as_ref() != kind.font()).then_some(BatchBreak::Font),
            other_array.map(|(array, slot)| self.renderer.arrays.why_apart(array, slot.array)),
            (!batch.has_room(vertices)).then_some(BatchBreak::Full),
        ];
        // With no cause, this is only the first image in a batch that had none.
        if let Some(cause) = causes.into_iter().flatten().next() {
            self.flush(Some(cause));
        }
        let key = &mut self.renderer.batch.key;
        let array = slot.map(|slot| slot.array).or(key.array);
        *key = Key { format: kind.format(), effect, array, font: kind.font().cloned() };
    }

    #[cold]
    fn add_image(&mut self, image: &Handle<Image>) -> Option<Slot> {
        let slot = self.renderer.arrays.add(&self.renderer.context, image);
        self.note(slot)
    }

    pub(super) fn draw_geometry(&mut self, item: Item, geometry: Geometry) {
        if let Some(fault) = geometry.fault {
            self.note::<()>(Err(AssetError::from(fault).into()));
        } else if !geometry.indices.is_empty() {
            let kind = Kind::Assembled(geometry.format, item.effect);
            let tex_index =
                self.reserve(kind, item.image, geometry.vertices.len() / geometry.format.stride);
            self.renderer.batch.push(&geometry, Tag { tex_index, entity: item.entity });
        }
    }

    fn replay(&mut self, list: &DrawList) {
        (0..list.centers().len()).for_each(|index| list.replay(index, self));
    }

    /// Draws a list from its own buffers, which the first call builds.
    fn draw_kept(&mut self, list: &Handle<DrawList>) -> Result<()> {
        if self.renderer.retained.get(list).is_none() {
            self.kept = Some(Vec::new());
            self.replay(list);
            self.flush(None);
            let (kept, error) = (self.kept.take().unwrap_or_default(), self.error.take());
            self.renderer.retained.get_or_make(list, || error.map_or(Ok(kept), Err))?;
        }
        let Renderer2D { context, effects, arrays, glyphs, retained, .. } = &mut *self.renderer;
        retained.get(list).into_iter().flatten().try_for_each(|(key, buffers)| {
            self.pass.draw(key, buffers, (context, effects, arrays, glyphs), &mut self.statistics)
        })
    }
}

impl Sealed for Scene2D<'_> {}

impl Canvas for Scene2D<'_> {
    // Inlined, the quad stays in registers all the way from its setters to the batch.
    #[inline(always)]
    fn draw_quad(&mut self, quad: Quad) {
        let tex_index = self.reserve(Kind::Quad, quad.image, 4);
        self.renderer.batch.push_quad(quad.vertices(), Tag { tex_index, entity: quad.entity });
    }

    fn draw_circle(&mut self, circle: Circle) {
        let tex_index = self.reserve(Kind::Circle, None, 4);
        self.renderer
            .batch
            .push_quad(circle.vertices(), Tag { tex_index, entity: circle.quad.entity });
    }

    fn draw_text(&mut self, Text { text, style, transform, entity }: Text) {
        let font = style.font.as_ref().unwrap_or(&self.renderer.default_font).clone();
        let color = style.color.to_rgba8();
        style.layout(text, |id, origin| {
            let glyphs = self.renderer.glyphs.get_or_make(&font, || Ok(Glyphs::default()));
            let Some(glyph) = glyphs.ok().and_then(|glyphs| glyphs.get(&font, id)) else { return };
            let [low, high] = glyph.corners;
            let vertex = |tex_coord: Vec2| {
                let local = ((origin + tex_coord) * style.size).push(0.0).push(1.0);
                SpriteVertex { position: (transform * local).xyz(), tex_coord, color }
            };
            self.reserve(Kind::Glyph(&font), None, 4);
            let corners = [low, vec2(high.x, low.y), high, vec2(low.x, high.y)].map(vertex);
            self.renderer.batch.push_quad(corners, Tag { tex_index: glyph.tex_index, entity });
        });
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
enum Kind<'a> {
    Quad,
    Circle,
    Glyph(&'a Handle<Font>),
    Assembled(Format, Option<&'a Handle<Effect>>),
}

impl<'a> Kind<'a> {
    #[inline]
    fn format(self) -> Format {
        match self {
            Self::Quad | Self::Glyph(_) => Format::of::<SpriteVertex>(),
            Self::Circle => Format::of::<CircleVertex>(),
            Self::Assembled(format, _) => format,
        }
    }

    #[inline]
    fn effect(self, renderer: &'a Renderer2D) -> &'a Handle<Effect> {
        match self {
            Self::Quad | Self::Assembled(_, None) => &renderer.quad_effect,
            Self::Circle => &renderer.circle_effect,
            Self::Glyph(_) => &renderer.text_effect,
            Self::Assembled(_, Some(effect)) => effect,
        }
    }

    #[inline]
    fn font(self) -> Option<&'a Handle<Font>> {
        if let Self::Glyph(font) = self { Some(font) } else { None }
    }
}

/// The parts of a renderer that drawing a batch needs.
type Stores<'a> = (&'a Context, &'a mut Effects, &'a TextureArrays, &'a mut Cache<Font, Glyphs>);

impl Pass<'_> {
    fn draw(
        &self,
        key: &Key,
        buffers: &Buffers,
        stores: Stores,
        statistics: &mut Statistics2D,
    ) -> Result<()> {
        let (context, effects, arrays, glyphs) = stores;
        let padded = key.array.is_some_and(|array| arrays.is_padded(array));
        let variant = self
            .variant
            .with(Feature::Textured, key.array.is_some())
            .with(Feature::PaddedLayers, padded);
        let shader = effects.bind(&key.effect, variant)?;
        shader.set_uniform("u_ViewProjection", self.view_projection)?;
        shader.set_uniform("u_Time", self.time)?;
        if let Some(array) = key.array {
            arrays.bind(array, &shader)?;
        }
        if let Some(font) = &key.font {
            shader.set_texture(
                "u_Curves",
                glyphs.get_or_make(font, || Ok(Glyphs::default()))?.texture(context)?,
            )?;
        }

        let blend = if key.effect.blends() { key.effect.state.blend } else { Blend::Alpha };
        RenderCommand::new(self.target)
            .state(self.state.blend(blend))
            .draw(&shader, &buffers.vertex_array)?;
        statistics.draw_calls += 1;
        statistics.vertices += u64::from(buffers.tags.vertex_count());
        Ok(())
    }
}
