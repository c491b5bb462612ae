//! When a batch must be flushed: it is full, or the next item differs in something that one draw
//! call cannot change.

use super::assembler::VertexFormat;
use super::shapes::CircleVertex;
use super::tex_index::WHITE;
use super::texture_arrays::Slot;
use super::{BatchBreak, Batcher, Quad, Scene2D, SpriteVertex};
use crate::asset::{Effect, Font, Handle, Image};
use crate::spec::Blend;

/// What everything in a batch has in common.
#[derive(Clone)]
pub(super) struct BatchKey {
    pub format: VertexFormat,
    pub effect: Handle<Effect>,
    /// Overrides the effect's blend.
    blend: Option<Blend>,
    /// The index of the array texture, once an item has needed one.
    pub array: Option<usize>,
    pub font: Option<Handle<Font>>,
    /// Whether quads may go in as instances, which only the built-in shaders can read.
    pub allows_instances: bool,
}

impl BatchKey {
    /// The key of plain quads.
    pub fn new(quad_effect: &Handle<Effect>, allows_instances: bool) -> Self {
        let (format, effect) = (VertexFormat::of::<SpriteVertex>(), quad_effect.clone());
        Self { format, effect, blend: None, array: None, font: None, allows_instances }
    }

    pub fn blend(&self) -> Blend {
        blend_of(&self.effect, self.blend)
    }

    /// Whether a solid pixel hides what is behind it.
    pub fn hides_background(&self) -> bool {
        matches!(self.blend(), Blend::Off | Blend::Alpha | Blend::Premultiplied)
    }
}

/// An item's own blend, or else its effect's, for which `Off` is taken as `Alpha`.
#[inline]
fn blend_of(effect: &Effect, items_blend: Option<Blend>) -> Blend {
    items_blend.unwrap_or(if effect.blends() { effect.state.blend } else { Blend::Alpha })
}

/// Whether an item with this effect and this blend multiplies what is behind it.
pub(super) fn multiplies(effect: Option<&Handle<Effect>>, items_blend: Option<Blend>) -> bool {
    items_blend.or(effect.map(|effect| effect.state.blend)) == Some(Blend::Multiply)
}

/// Remembers the last quad. Most quads are like the one before, and can then skip every check.
#[derive(Default)]
pub(super) struct LastQuad {
    /// The addresses of its image and its effect, and its blend.
    material: (usize, usize, Option<Blend>),
    tex_index: i32,
    /// How many more like it fit. It is 0 once anything else has come.
    room: usize,
}

impl Scene2D<'_> {
    /// Does what [`make_room`](Self::make_room) does, and quicker, for one quad.
    #[inline(always)]
    pub(super) fn make_room_for_quad(&mut self, quad: &Quad) -> i32 {
        let (image, effect) =
            (quad.image.map_or(0, Handle::address), quad.effect.map_or(0, Handle::address));
        let material = (image, effect, quad.blend);
        if self.last_quad.material != material || self.last_quad.room == 0 {
            let tex_index = self.make_room(ItemKind::Quad(quad.effect), quad.blend, quad.image, 4);
            self.last_quad = LastQuad { material, tex_index, room: self.batcher.batch.room() / 4 };
        }
        self.last_quad.room -= 1;
        self.last_quad.tex_index
    }

    /// Makes sure that the batch can take this many vertices of this kind, and flushes it first if
    /// it cannot. Returns the image's `a_TexIndex`.
    #[inline(always)]
    pub(super) fn make_room(
        &mut self,
        kind: ItemKind,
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
            && vertices <= batch.room();
        if !fits {
            self.change_batch(kind, blend, slot, vertices);
        }
        slot.map_or(WHITE, |slot| slot.tex_index)
    }

    /// Flushes, noting why, and gives the batch the next item's key. An empty batch takes an item of
    /// any size.
    #[cold]
    fn change_batch(
        &mut self,
        kind: ItemKind,
        blend: Option<Blend>,
        slot: Option<Slot>,
        vertices: usize,
    ) {
        let Batcher { batch, textures, quad_effect, uses_instancing, .. } = &*self.batcher;
        let (format, effect, font) =
            (kind.format(), kind.effect(self.batcher).clone(), kind.font().cloned());
        let allows_instances = *uses_instancing && (effect == *quad_effect || font.is_some());
        let other_array = batch.key.array.zip(slot).filter(|(array, slot)| *array != slot.array);
        let causes = [
            (batch.key.format.id != format.id).then_some(BatchBreak::VertexFormat),
            (batch.key.effect != effect).then_some(BatchBreak::Effect),
            (batch.key.font != font).then_some(BatchBreak::Font),
            (batch.key.blend != blend).then_some(BatchBreak::Blend),
            other_array.map(|(array, slot)| textures.arrays.break_between(array, slot.array)),
            (vertices > batch.room()).then_some(BatchBreak::Full),
        ];
        // With no cause, this is only the first image in a batch that had none.
        if let Some(cause) = causes.into_iter().flatten().next() {
            self.flush(Some(cause));
        }
        let key = &mut self.batcher.batch.key;
        let array = slot.map(|slot| slot.array).or(key.array);
        *key = BatchKey { format, effect, blend, array, font, allows_instances };
    }

    /// Where an image is among the array textures. The first call for it uploads it.
    #[inline(always)]
    fn slot_of(&mut self, image: &Handle<Image>, blend: Blend) -> Option<Slot> {
        // With any other blend, the colour of a clear pixel would show.
        let bleeds = matches!(blend, Blend::Alpha | Blend::Additive);
        self.batcher.textures.arrays.find(image, bleeds).or_else(|| self.add_image(image, bleeds))
    }

    #[cold]
    fn add_image(&mut self, image: &Handle<Image>, bleeds: bool) -> Option<Slot> {
        let slot = self.batcher.textures.arrays.add(&self.batcher.context, image, bleeds);
        self.keep_first_error(slot)
    }
}

/// What is about to join the batch. An effect of `None` is the built-in one of quads.
#[derive(Clone, Copy)]
pub(super) enum ItemKind<'a> {
    Quad(Option<&'a Handle<Effect>>),
    Circle,
    Glyph(&'a Handle<Font>),
    Triangles(VertexFormat, Option<&'a Handle<Effect>>),
}

impl<'a> ItemKind<'a> {
    #[inline]
    fn format(self) -> VertexFormat {
        match self {
            Self::Quad(_) | Self::Glyph(_) => VertexFormat::of::<SpriteVertex>(),
            Self::Circle => VertexFormat::of::<CircleVertex>(),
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
