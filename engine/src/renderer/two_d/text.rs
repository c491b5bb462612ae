//! Text as quads. Laying it out costs a hundred times as much as drawing it, so layouts are kept.

use std::hash::BuildHasher;
use std::rc::Rc;

use nalgebra_glm::Vec2;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::batch_key::ItemKind;
use super::glyphs::{Fill, Glyphs};
use super::instancing::QuadInstance;
use super::{Quad, Scene2D, Text};
use crate::asset::{Font, TextStyle};
use crate::spec::Color;

/// When layouts are evicted, one stays if it was drawn within this many sweeps.
const MAX_IDLE_SWEEPS: u64 = 8;

/// The parts of a style that move glyphs, in units of its size.
#[derive(Clone, Copy, PartialEq, Hash)]
pub(super) struct Spacing(u8, [u32; 2], Option<u32>);

impl Spacing {
    pub fn of(style: &TextStyle) -> Self {
        let wrap_width = style.wrap_width.map(|width| (width / style.size).to_bits());
        let gaps = [style.letter_spacing, style.line_spacing].map(f32::to_bits);
        Self(style.align as u8, gaps, wrap_width)
    }
}

/// One quad of a text, measured from its origin in units of its size.
struct GlyphQuad {
    center: Vec2,
    size: Vec2,
    tex_coords: [f32; 4],
    fill: Fill,
}

struct Layout {
    text: String,
    spacing: Spacing,
    quads: Rc<[GlyphQuad]>,
    last_sweep: u64,
}

/// The glyphs of one font, and the texts that have lately been laid out in it.
#[derive(Default)]
pub(super) struct Layouts {
    pub glyphs: Glyphs,
    /// The layouts, by a hash of the text and its spacing, so that finding one copies nothing.
    known: FxHashMap<u64, Layout>,
    sweeps: u64,
    count_after_eviction: usize,
}

impl Layouts {
    fn get(&mut self, font: &Font, Text { text, style, .. }: &Text) -> Rc<[GlyphQuad]> {
        let spacing = Spacing::of(style);
        let key = FxBuildHasher.hash_one((text, spacing));
        if let Some(layout) = self.known.get_mut(&key)
            && (layout.text == *text && layout.spacing == spacing)
        {
            layout.last_sweep = self.sweeps;
            return layout.quads.clone();
        }
        let mut quads = Vec::new();
        style.layout(text, |glyph, origin| {
            quads.extend(self.glyphs.get(font, glyph).iter().map(|layer| {
                let [low, high] = layer.corners;
                let tex_coords = match layer.fill {
                    Fill::Outline { .. } => [low.x, low.y, high.x, high.y],
                    Fill::Image(_) => [0.0, 0.0, 1.0, 1.0],
                };
                let (center, fill) = (origin + (low + high) / 2.0, layer.fill.clone());
                GlyphQuad { center, size: high - low, tex_coords, fill }
            }));
        });
        let layout =
            Layout { text: (*text).into(), spacing, quads: quads.into(), last_sweep: self.sweeps };
        self.known.entry(key).insert_entry(layout).get().quads.clone()
    }

    /// Evicts old layouts now and then. A clock or a score leaves a layout behind in every frame.
    pub fn sweep(&mut self) {
        self.sweeps += 1;
        if self.known.len() > 2 * self.count_after_eviction + 256 {
            self.known.retain(|_, layout| self.sweeps - layout.last_sweep <= MAX_IDLE_SWEEPS);
            self.count_after_eviction = self.known.len();
        }
    }
}

impl Scene2D<'_> {
    pub(super) fn draw_glyphs(&mut self, text: &Text) {
        let Text { style, transform, entity, blend, .. } = *text;
        let font = style.font.as_ref().unwrap_or(&self.batcher.default_font).clone();
        let layouts = self.batcher.textures.fonts.get_or_make(&font, || Ok(Layouts::default()));
        let Ok(quads) = layouts.map(|layouts| layouts.get(&font, text)) else { return };

        let Quad { center: origin, across, up, .. } = Quad::from_transform(&transform);
        let (across, up, plain) = (across * style.size, up * style.size, style.color.to_rgba8());
        // An emoji keeps its colours, but fades with its text.
        let faded = |color: Color| color.with_alpha(color.a * style.color.a).to_rgba8();
        // How many more outlines the batch takes before it must be checked again.
        let mut room = 0;
        for GlyphQuad { center, size, tex_coords, fill } in quads.iter() {
            let (tex_index, color) = match fill {
                Fill::Outline { tex_index, color } => {
                    if room == 0 {
                        self.make_room(ItemKind::Glyph(&font), blend, None, 4);
                        room = self.batcher.batch.room() / 4;
                    }
                    room -= 1;
                    (*tex_index, color.map_or(plain, faded))
                }
                Fill::Image(image) => {
                    room = 0;
                    (
                        self.make_room(ItemKind::Quad(None), blend, Some(image), 4),
                        faded(Color::WHITE),
                    )
                }
            };
            self.batcher.batch.push_instances([QuadInstance {
                center: origin + across * center.x + up * center.y,
                across: across * size.x,
                up: up * size.y,
                tex_coords: *tex_coords,
                color,
                tex_index,
                entity,
            }]);
        }
    }
}
