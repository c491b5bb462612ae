//! Drawing a tile map of any size at the cost of the tiles in view.
//!
//! The map is quartered again and again, as a quadtree is, and each square that the view misses is
//! dropped. A chunk that is all in view and has stopped changing is drawn from a retained batch.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use nalgebra_glm::{Mat4, Vec2, vec2, vec4};

use super::tile_map::{Chunk, square};
use super::{Canvas, DrawList, Quad, Scene2D, SpriteSheet, SubTexture, TileMap};
use crate::asset::Handle;
use crate::renderer::frustum::{Aabb, Frustum};
use crate::renderer::resources::{Cache, Define};
use crate::spec::{Blend, Color};

/// A square of this many tiles a side is drawn whole if any of it is in view.
const LEAF_SIDE: usize = 8;
/// A chunk gets a retained batch once it has been drawn the same for this many sweeps, and loses
/// that when it has been out of view for as long.
const SWEEPS_TO_SETTLE: u64 = 8;
/// Each retained chunk takes 64 or 128 KiB on the GPU.
const MAX_RETAINED_CHUNKS: usize = 1024;

/// A tile map in a frame.
pub(crate) struct TileLayer {
    pub map: Handle<TileMap>,
    /// Changes whenever a tile has changed.
    pub revision: u64,
    pub style: TileStyle,
}

/// How a tile map is drawn: all but the tiles themselves.
#[derive(Clone, PartialEq)]
pub(crate) struct TileStyle {
    pub sheet: SpriteSheet,
    /// What each number in the map stands for.
    pub cells: Arc<[TileLook]>,
    pub transform: Mat4,
    pub color: Color,
    pub blend: Blend,
    pub entity: i32,
}

/// A cell of the sheet, and which way round it is drawn.
#[derive(Clone, Copy, PartialEq, Hash)]
pub(crate) struct TileLook {
    pub cell: u32,
    /// The directions, on the map, of the cell's own x and y.
    pub axes: [[i8; 2]; 2],
}

#[derive(Default)]
pub(super) struct RetainedChunks {
    chunks: Cache<Chunk, RetainedChunk>,
    count: usize,
    sweeps: u64,
}

struct RetainedChunk {
    style: TileStyle,
    /// The first and the last sweep in which it was drawn with that style.
    drawn: [u64; 2],
    batch: Option<Handle<DrawList>>,
}

impl RetainedChunks {
    pub fn sweep(&mut self) {
        (self.sweeps, self.count) = (self.sweeps + 1, 0);
        self.chunks.retain(|chunk, kept| {
            let stays = chunk.is_some() && self.sweeps - kept.drawn[1] <= SWEEPS_TO_SETTLE;
            self.count += usize::from(stays);
            stays
        });
    }

    /// The retained batch of the chunk that starts at a tile, if it has been still for long enough.
    fn batch(&mut self, layer: &TileLayer, corner: [usize; 2]) -> Option<Handle<DrawList>> {
        let chunk = layer.map.chunk(corner[0], corner[1])?;
        let new =
            || RetainedChunk { style: layer.style.clone(), drawn: [self.sweeps; 2], batch: None };
        if self.chunks.get(chunk).is_none() {
            self.count = Some(self.count + 1).filter(|count| *count <= MAX_RETAINED_CHUNKS)?;
        }
        let kept = self.chunks.get_or_make(chunk, || Ok(new())).ok()?;
        if kept.style != layer.style {
            *kept = new();
        }
        kept.drawn[1] = self.sweeps;
        if kept.batch.is_none() && self.sweeps - kept.drawn[0] >= SWEEPS_TO_SETTLE {
            let (mut list, mut cells) = (DrawList::new(), CellCache::new(&layer.style.sheet));
            layer.draw_square(&mut list, &mut cells, corner, [TileMap::CHUNK_SIDE, 1]);
            kept.batch = Some(Handle::new(list));
        }
        kept.batch.clone()
    }
}

/// The cells of a sheet that have been cut out lately. Most maps use a few, over and over.
struct CellCache<'a> {
    sheet: &'a SpriteSheet,
    recent: [Option<(u32, SubTexture)>; 64],
}

impl<'a> CellCache<'a> {
    fn new(sheet: &'a SpriteSheet) -> Self {
        Self { sheet, recent: [const { None }; 64] }
    }

    #[inline]
    fn get(&mut self, index: u32) -> &SubTexture {
        let slot = &mut self.recent[index as usize % 64];
        slot.take_if(|(known, _)| *known != index);
        &slot.get_or_insert_with(|| (index, self.sheet.cell(index))).1
    }
}

impl TileLayer {
    pub(super) fn fingerprint(&self, hasher: &mut impl Hasher) {
        let TileStyle { sheet, cells, transform, color, blend, .. } = &self.style;
        (self.revision, cells, sheet, sheet.image.revision()).hash(hasher);
        (bytemuck::bytes_of(transform), color.to_rgba8(), blend).hash(hasher);
    }

    /// Draws a square of tiles. With a `stride` above 1, one tile stands for that many each way.
    fn draw_square(
        &self,
        canvas: &mut impl Canvas,
        cells: &mut CellCache,
        corner: [usize; 2],
        [side, stride]: [usize; 2],
    ) {
        let TileStyle { transform, color, blend, entity, .. } = &self.style;
        let tinted = square(transform, corner, 1).color(*color).blend(*blend).entity(*entity);
        // A `for` loop over nested iterators would be slower.
        self.map.tiles(corner.map(|first| first..first + side), stride).for_each(|(tile, kind)| {
            let TileLook { cell, axes } = self.style.cells[kind as usize];
            let Quad { center, across, up, .. } = square(transform, tile, stride);
            let [across, up] = axes.map(|[x, y]| across * f32::from(x) + up * f32::from(y));
            canvas.draw_quad(Quad { center, across, up, ..tinted }.sub_texture(cells.get(cell)));
        });
    }
}

impl Scene2D<'_> {
    pub(super) fn draw_tiles(&mut self, layer: &TileLayer) {
        if self.destination.variant.has(Define::SolidOnly) && layer.style.color.a < 1.0 {
            return;
        }
        let to_clip_space = self.destination.view_projection * layer.style.transform;
        let mut traversal = Traversal {
            layer,
            to_clip_space,
            frustum: Frustum::new(&to_clip_space),
            pixels: Vec2::from(self.destination.target.size().map(|side| side as f32)),
            cells: CellCache::new(&layer.style.sheet),
        };
        let [columns, rows] = layer.map.size;
        traversal.visit(
            self,
            [0, 0],
            columns.max(rows).max(TileMap::CHUNK_SIDE).next_power_of_two(),
        );
    }
}

/// One view's traversal of the quadtree.
struct Traversal<'a> {
    layer: &'a TileLayer,
    to_clip_space: Mat4,
    frustum: Frustum,
    /// The size of the target.
    pixels: Vec2,
    cells: CellCache<'a>,
}

impl Traversal<'_> {
    fn visit(&mut self, scene: &mut Scene2D, corner @ [column, row]: [usize; 2], side: usize) {
        let (map, half) = (&self.layer.map, side as f32 / 2.0);
        let middle = vec2(column as f32 + half, -(row as f32) - half);
        let aabb = Aabb { center: [middle.x, middle.y, 0.0], half_size: [half, half, 1e-3] };
        let is_empty = column >= map.size[0]
            || row >= map.size[1]
            || side <= TileMap::CHUNK_SIDE && map.chunk(column, row).is_none();
        if is_empty || !self.frustum.sees(&aabb) {
            return;
        }
        // Tiles that are smaller than a pixel cannot all show, so the cost ends at that of the
        // pixels.
        if side == LEAF_SIDE || self.size_in_pixels(middle, half) <= LEAF_SIDE as f32 {
            return self.layer.draw_square(
                scene,
                &mut self.cells,
                corner,
                [side, side / LEAF_SIDE],
            );
        }
        if side == TileMap::CHUNK_SIDE
            && self.frustum.sees_all_of(&aabb)
            && self.size_in_pixels(middle, half) > 2.0 * LEAF_SIDE as f32
            && let Some(batch) = scene.batcher.tile_chunks.batch(self.layer, corner)
        {
            return scene.draw_retained(&batch);
        }
        for [right, down] in [[0, 0], [1, 0], [0, 1], [1, 1]] {
            self.visit(scene, [column + right * side / 2, row + down * side / 2], side / 2);
        }
    }

    /// The longer side of the box around a square, on the target.
    fn size_in_pixels(&self, middle: Vec2, half: f32) -> f32 {
        let (mut low, mut high) = (Vec2::repeat(f32::MAX), Vec2::repeat(f32::MIN));
        for [x, y] in [[-half, -half], [half, -half], [-half, half], [half, half]] {
            let clip = self.to_clip_space * vec4(middle.x + x, middle.y + y, 0.0, 1.0);
            if clip.w <= 0.0 {
                return f32::INFINITY;
            }
            (low, high) = (low.inf(&(clip.xy() / clip.w)), high.sup(&(clip.xy() / clip.w)));
        }
        (high - low).component_mul(&self.pixels).max() / 2.0
    }
}
