//! From `begin_scene` to `end`, as in the series: each quad adds four vertices to the batch, and
//! `flush` draws them all with one call.
//!
//! `batch.rs` has the vertices and their buffers, and `batch_key.rs` decides when the batch must be
//! flushed early. Instancing, retained batches, text and tile maps each have a file of their own.

use nalgebra_glm::Mat4;

use super::batch::{Buffers, VertexTag};
use super::batch_key::{BatchKey, ItemKind, LastQuad};
use super::batcher::Textures;
use super::canvas::Sealed;
use super::instancing::QuadInstance;
use super::retained::RetainedBatch;
use super::{
    Assembled, Assembler, BatchBreak, Batcher, Canvas, Circle, DrawList, Quad, Statistics2D, Text,
};
use crate::asset::Handle;
use crate::opengl::{Framebuffer, GlError, RenderCommand};
use crate::renderer::Result;
use crate::renderer::resources::{Define, Effects, Variant};
use crate::spec::{Comparison, RenderState};

/// A 2D scene that is being drawn: see [`Renderer2D::begin_scene`](crate::Renderer2D::begin_scene)
/// and [`Canvas`].
///
/// The draw calls return nothing. The first error among them comes out of [`end`](Self::end).
#[must_use = "the last batch is drawn by `end`"]
pub struct Scene2D<'a> {
    pub(super) batcher: &'a mut Batcher,
    pub(super) effects: &'a mut Effects,
    pub(super) destination: Destination<'a>,
    pub(super) statistics: Statistics2D,
    pub(super) last_quad: LastQuad,
    /// While a retained batch is being built, finished batches go here instead of to the screen.
    pub(super) recording: Option<RetainedBatch>,
    pub(super) error: Option<GlError>,
}

debug_as!(Scene2D<'_>, |scene| { statistics: scene.statistics });

impl Canvas for Scene2D<'_> {
    // Inlined, the quad stays in registers all the way from its setters to the batch.
    #[inline(always)]
    fn draw_quad(&mut self, quad: Quad) {
        // This flushes first if the batch is full, or has another shader or texture.
        let tex_index = self.make_room_for_quad(&quad);

        let batch = &mut self.batcher.batch;
        if batch.takes_instances() {
            batch.instances.push(QuadInstance::new(&quad, tex_index));
        } else {
            batch.push_quad(quad.vertices(), VertexTag { tex_index, entity: quad.entity });
        }
        if let Some(cell) = quad.cell {
            batch.mark_cell(4, cell);
        }
    }

    fn draw_circle(&mut self, circle: Circle) {
        let tex_index = self.make_room(ItemKind::Circle, circle.quad.blend, None, 4);
        let tag = VertexTag { tex_index, entity: circle.quad.entity };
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
        self.draw_retained_list(list);
    }
}

impl Sealed for Scene2D<'_> {}

impl<'a> Scene2D<'a> {
    pub(in crate::renderer) fn new(
        batcher: &'a mut Batcher,
        effects: &'a mut Effects,
        destination: Destination<'a>,
    ) -> Self {
        batcher.batch.clear();
        let (statistics, last_quad) = (Statistics2D::default(), LastQuad::default());
        Self { batcher, effects, destination, statistics, last_quad, recording: None, error: None }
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

    /// Ends the scene without tidying up, for a renderer that has more to draw in this frame.
    pub(in crate::renderer) fn finish(&mut self) -> Result<Statistics2D> {
        self.flush(None);
        self.error.take().map_or(Ok(self.statistics), Err)
    }

    /// Draws the batch, if it holds anything, and starts an empty one.
    #[cold]
    pub(super) fn flush(&mut self, cause: Option<BatchBreak>) {
        if !self.batcher.batch.is_empty() {
            if let Some(cause) = cause {
                self.statistics.count_break(cause);
            }
            let result =
                if self.recording.is_some() { self.record_batch() } else { self.draw_batch() };
            self.keep_first_error(result);
        }
        self.batcher.batch.clear();
        self.last_quad = LastQuad::default();
    }

    fn draw_batch(&mut self) -> Result<()> {
        let Batcher { context, batch, streams, textures, .. } = &mut *self.batcher;
        let buffers = streams.for_format(context, batch.key.format)?;
        batch.upload(context, buffers)?;
        self.statistics += self.destination.draw(&batch.key, buffers, self.effects, textures)?;
        Ok(())
    }

    pub(super) fn keep_first_error<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.error.get_or_insert(error)).ok()
    }
}

/// Where and how the batches of a scene are drawn.
pub(in crate::renderer) struct Destination<'a> {
    pub target: &'a Framebuffer,
    pub command: RenderCommand<'a>,
    pub view_projection: Mat4,
    pub time: f32,
    pub state: RenderState,
    pub variant: Variant,
}

impl Destination<'_> {
    /// The draw call of one batch: binds its shader and its textures, and draws its buffers.
    pub(super) fn draw(
        &self,
        key: &BatchKey,
        buffers: &Buffers,
        effects: &mut Effects,
        textures: &mut Textures,
    ) -> Result<Statistics2D> {
        // A pass for the depth of solid things leaves out what adds or multiplies, which hides nothing.
        if self.variant.has(Define::SolidOnly) && !key.hides_background() {
            return Ok(Statistics2D::default());
        }
        let variant = textures.variant(key, buffers.variant(self.variant)).fog_for(key.blend());
        let shader = effects.bind(&key.effect, variant, self.target)?;
        shader.offer_uniform("u_ViewProjection", self.view_projection)?;
        shader.offer_uniform("u_Time", self.time)?;
        textures.bind(key, &shader, self.target)?;

        let state = self.state.blend_function(key.effect.state.blend_function).blend(key.blend());
        let vertices = buffers.draw(self.command.state(state), &shader)?;
        Ok(Statistics2D::one_draw_call(vertices))
    }
}
