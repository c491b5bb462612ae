//! What 2D drawing keeps from scene to scene: its shaders, textures and buffers.

use std::any::TypeId;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::DrawList;
use super::assembler::VertexFormat;
use super::batch::{Batch, Buffers};
use super::batch_key::BatchKey;
use super::retained::RetainedBatch;
use super::text::Layouts;
use super::texture_arrays::TextureArrays;
use super::tile_layer::RetainedChunks;
use crate::asset::{Effect, Font, Handle};
use crate::opengl::{Context, Framebuffer, Shader};
use crate::renderer::Result;
use crate::renderer::resources::{Cache, Define, Variant, builtin};

pub(in crate::renderer) struct Batcher {
    pub(super) context: Context,
    pub(super) quad_effect: Handle<Effect>,
    pub(super) circle_effect: Handle<Effect>,
    pub(super) text_effect: Handle<Effect>,
    pub(super) default_font: Handle<Font>,
    pub(super) textures: Textures,
    pub(super) batch: Batch,
    pub(super) uses_instancing: bool,
    pub(super) streams: Streams,
    pub(super) retained: Cache<DrawList, RetainedBatch>,
    pub(super) tile_chunks: RetainedChunks,
    /// Scratch memory for sorting a list by its items' order.
    pub(super) order: Vec<(i32, usize)>,
}

impl Batcher {
    pub fn new(context: &Context) -> Self {
        let quad_effect = builtin("quad");
        // A driver that draws on the CPU sets each instance up anew, which costs it more than four
        // vertices do.
        let uses_instancing = !context.is_software();
        Self {
            context: context.clone(),
            batch: Batch::new(BatchKey::new(&quad_effect, uses_instancing)),
            uses_instancing,
            quad_effect,
            circle_effect: builtin("circle"),
            text_effect: builtin("text"),
            default_font: Handle::new(Font::default()),
            textures: Textures::default(),
            streams: Streams::default(),
            retained: Cache::default(),
            tile_chunks: RetainedChunks::default(),
            order: Vec::new(),
        }
    }

    pub fn set_instancing(&mut self, is_on: bool) {
        if std::mem::replace(&mut self.uses_instancing, is_on) != is_on {
            self.retained = Cache::default();
        }
    }

    /// Frees what is no longer needed, and notices images that have changed. It runs between scenes.
    pub fn sweep(&mut self) {
        self.batch.key = BatchKey::new(&self.quad_effect, self.uses_instancing);
        self.textures.fonts.retain(|font, layouts| {
            layouts.sweep();
            font.is_some()
        });
        self.tile_chunks.sweep();
        // A retained batch has its images' layers built in.
        let any_moved = self.textures.arrays.sweep();
        self.retained.retain(|list, _| list.is_some() && !any_moved);
    }
}

/// The buffers that each vertex format streams through.
#[derive(Default)]
pub(super) struct Streams(FxHashMap<TypeId, Buffers>);

impl Streams {
    pub fn for_format(&mut self, context: &Context, format: VertexFormat) -> Result<&mut Buffers> {
        Ok(match self.0.entry(format.id) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(Buffers::new(context, format)?),
        })
    }
}

/// All that 2D shaders sample: the images, and the outlines of each font's glyphs.
#[derive(Default)]
pub(super) struct Textures {
    pub arrays: TextureArrays,
    pub fonts: Cache<Font, Layouts>,
}

impl Textures {
    /// Adds the `#define`s that a shader needs to sample a batch's images.
    pub fn variant(&self, key: &BatchKey, variant: Variant) -> Variant {
        match key.array {
            Some(array) => self.arrays.variant(array, variant),
            None => variant.with(Define::SheetCells, false),
        }
    }

    pub fn bind(&mut self, key: &BatchKey, shader: &Shader, target: &Framebuffer) -> Result<()> {
        if let Some(array) = key.array {
            self.arrays.bind(array, shader, target)?;
        }
        if let Some(font) = &key.font {
            let glyphs = &mut self.fonts.get_or_make(font, || Ok(Layouts::default()))?.glyphs;
            shader.set_texture("u_Curves", glyphs.texture(target.context())?)?;
        }
        Ok(())
    }
}
