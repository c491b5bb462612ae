//! What 2D drawing keeps from scene to scene, and the draw call of one batch.

use std::any::TypeId;

use nalgebra_glm::Mat4;
use rustc_hash::FxHashMap;

use super::batch::{Batch, Buffers, Key};
use super::text::Layouts;
use super::texture_arrays::TextureArrays;
use super::tile_layer::KeptChunks;
use super::{DrawList, SpriteVertex, Statistics2D};
use crate::asset::{Effect, Font, Handle};
use crate::opengl::{Context, Framebuffer, RenderCommand};
use crate::renderer::Result;
use crate::renderer::resources::{Cache, Define, Effects, Variant, builtin};
use crate::spec::{Blend, RenderState};

pub(in crate::renderer) struct Batcher {
    pub(super) context: Context,
    pub(super) quad_effect: Handle<Effect>,
    pub(super) circle_effect: Handle<Effect>,
    pub(super) text_effect: Handle<Effect>,
    pub(super) default_font: Handle<Font>,
    pub(super) textures: Textures,
    pub(super) batch: Batch,
    /// The buffers that each vertex format streams through.
    pub(super) streams: FxHashMap<TypeId, Buffers>,
    pub(super) retained: Cache<DrawList, Vec<(Key, Buffers)>>,
    pub(super) tile_chunks: KeptChunks,
    /// Room for putting a list in order.
    pub(super) order: Vec<(i32, usize)>,
}

#[derive(Default)]
pub(super) struct Textures {
    pub arrays: TextureArrays,
    pub fonts: Cache<Font, Layouts>,
}

impl Batcher {
    pub fn new(context: &Context) -> Self {
        let quad_effect = builtin("quad");
        Self {
            context: context.clone(),
            batch: Batch::new(Key::new::<SpriteVertex>(&quad_effect)),
            quad_effect,
            circle_effect: builtin("circle"),
            text_effect: builtin("text"),
            default_font: Handle::new(Font::default()),
            textures: Textures::default(),
            streams: FxHashMap::default(),
            retained: Cache::default(),
            tile_chunks: KeptChunks::default(),
            order: Vec::new(),
        }
    }

    /// Frees what is no longer needed, and notices images that have changed.
    pub fn sweep(&mut self) {
        self.batch.key = Key::new::<SpriteVertex>(&self.quad_effect);
        self.textures.fonts.retain(|font, layouts| {
            layouts.sweep();
            font.is_some()
        });
        self.tile_chunks.sweep();
        // A retained batch has its images' places built in.
        let any_moved = self.textures.arrays.sweep();
        self.retained.retain(|list, _| list.is_some() && !any_moved);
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
    pub(super) fn draw(
        &self,
        (key, buffers): (&Key, &Buffers),
        effects: &mut Effects,
        textures: &mut Textures,
        statistics: &mut Statistics2D,
    ) -> Result<()> {
        let blend = super::batch::blend_of(&key.effect, key.blend);
        // What adds or multiplies hides nothing, however solid it is.
        let covers = matches!(blend, Blend::Off | Blend::Alpha | Blend::Premultiplied);
        if !covers && self.variant.get(Define::SolidOnly).is_some() {
            return Ok(());
        }

        let mut variant = self.variant.with(Define::QuadInstances, buffers.has_instances);
        if let Some(array) = key.array {
            variant = textures.arrays.variant(array, variant);
            variant = variant.with(Define::SheetCells, buffers.has_cells);
        }
        let shader = effects.bind(&key.effect, variant, self.target)?;
        shader.offer_uniform("u_ViewProjection", self.view_projection)?;
        shader.offer_uniform("u_Time", self.time)?;
        if let Some(array) = key.array {
            textures.arrays.bind(array, &shader, self.target)?;
        }
        if let Some(font) = &key.font {
            let glyphs = &mut textures.fonts.get_or_make(font, || Ok(Layouts::default()))?.glyphs;
            shader.set_texture("u_Curves", glyphs.texture(effects.context())?)?;
        }

        let state = self.state.blend_function(key.effect.state.blend_function).blend(blend);
        statistics.vertices += u64::from(buffers.draw(self.command.state(state), &shader)?);
        statistics.draw_calls += 1;
        Ok(())
    }
}
