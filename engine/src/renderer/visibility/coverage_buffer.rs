//! A software rasterizer that keeps one bit for each pixel: whether an occluder covers it.
//!
//! It has the picture's own size, so a gap that holds the middle of a pixel is a gap here too. Depth is
//! kept coarsely, and always errs towards far.

use nalgebra_glm::{Mat4, Vec4};

use crate::renderer::frustum::{Aabb, rows_of};

/// A tile is one word of pixels wide, and this many high.
const TILE_HEIGHT: usize = 8;
const WORD: usize = u32::BITS as usize;

#[derive(Default)]
pub(super) struct CoverageBuffer {
    view_projection: [[f32; 4]; 4],
    size: [usize; 2],
    words_in_a_row: usize,
    words: Vec<Word>,
    /// For each tile, the depth behind which all of it is hidden.
    tiles: Vec<f32>,
    nearest: f32,
    /// How many rows of triangles have been drawn.
    pub rows_drawn: usize,
}

/// 32 pixels of one row. Depth is z in clip space, which grows evenly with distance.
#[derive(Clone, Copy)]
struct Word {
    /// The depth behind which all of them are hidden.
    hides_beyond: f32,
    /// A bit for each that something nearer than that covers, and the depth of the farthest such thing.
    covered: u32,
    farthest: f32,
}

impl Word {
    const EMPTY: Self =
        Self { hides_beyond: f32::INFINITY, covered: 0, farthest: f32::NEG_INFINITY };

    #[inline]
    fn cover(&mut self, bits: u32, depth: f32) {
        if depth < self.hides_beyond {
            // Something much nearer, or that needs no help, does better without what is there.
            if bits == u32::MAX || depth < 0.5 * self.farthest {
                (self.covered, self.farthest) = (0, depth);
            }
            (self.covered, self.farthest) = (self.covered | bits, self.farthest.max(depth));
            if self.covered == u32::MAX {
                *self = Self { hides_beyond: self.farthest, ..Self::EMPTY };
            }
        }
    }
}

impl CoverageBuffer {
    pub fn begin(&mut self, view_projection: &Mat4, size: [u32; 2]) {
        self.view_projection = rows_of(view_projection);
        self.size = size.map(|side| side as usize);
        self.words_in_a_row = self.size[0].div_ceil(WORD);
        self.rows_drawn = 0;
        self.words.clear();
        self.words.resize(self.words_in_a_row * self.size[1], Word::EMPTY);
    }

    /// Draws a triangle that is in clip space. `front` says whether only counter-clockwise ones
    /// count, or only clockwise ones.
    pub fn draw(&mut self, corners: [Vec4; 3], front: Option<bool>) {
        // Cut off what is before the near plane, which leaves up to four corners.
        let (mut polygon, mut count) = ([[0.0; 2]; 4], 0);
        let mut add = |point: Vec4| {
            let pixel = |axis: usize| (0.5 * point[axis] / point.w + 0.5) * self.size[axis] as f32;
            polygon[count] = [pixel(0), pixel(1)];
            count += 1;
        };
        for index in 0..3 {
            let (from, to) = (corners[index], corners[(index + 1) % 3]);
            let (from_inside, to_inside) = (from.z + from.w, to.z + to.w);
            if from_inside >= 0.0 {
                add(from);
            }
            if from_inside >= 0.0 && to_inside < 0.0 {
                add(from.lerp(&to, from_inside / (from_inside - to_inside)));
            } else if from_inside < 0.0 && to_inside >= 0.0 {
                add(to.lerp(&from, to_inside / (to_inside - from_inside)));
            }
        }
        let depth = corners[0].z.max(corners[1].z).max(corners[2].z);
        for last in 2..count {
            let [a, b, c] = [polygon[0], polygon[last - 1], polygon[last]];
            let area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
            if area.is_normal() && front.is_none_or(|front| front == (area > 0.0)) {
                self.fill([a, b, c], depth);
            }
        }
    }

    /// Covers the pixels whose middles are inside a triangle, a row at a time.
    fn fill(&mut self, mut corners: [[f32; 2]; 3], depth: f32) {
        let [width, height] = self.size;
        let is_beside = corners.iter().all(|corner| corner[0] < 0.0)
            || corners.iter().all(|corner| corner[0] > width as f32);
        if is_beside {
            return;
        }
        corners.sort_unstable_by(|a, b| a[1].total_cmp(&b[1]));
        let [low, middle, high] = corners;
        let nearest = |at: f32, limit: usize| ((at + 0.5) as usize).min(limit);
        // Two triangles that share an edge work it out alike, so no pixel falls between them.
        let edge = |from: [f32; 2], to: [f32; 2]| {
            let slope = (to[0] - from[0]) / (to[1] - from[1]);
            move |y: f32| nearest(from[0] + slope * (y - from[1]), width)
        };
        let long_edge = edge(low, high);
        for (from, to) in [(low, middle), (middle, high)] {
            let (short_edge, rows) =
                (edge(from, to), nearest(from[1], height)..nearest(to[1], height));
            self.rows_drawn += rows.len();
            for row in rows {
                let (a, b) = (long_edge(row as f32 + 0.5), short_edge(row as f32 + 0.5));
                self.fill_span(row, a.min(b), a.max(b), depth);
            }
        }
    }

    #[inline]
    fn fill_span(&mut self, row: usize, start: usize, end: usize, depth: f32) {
        if start == end {
            return;
        }
        // The bits past the right edge are no pixels, and go with the last one that is.
        let end = if end == self.size[0] { end.next_multiple_of(WORD) } else { end };
        let (first, last) = (start / WORD, (end - 1) / WORD);
        let words = &mut self.words[row * self.words_in_a_row..][first..=last];
        let mut bits = u32::MAX << (start % WORD);
        for (index, word) in (first..).zip(words) {
            if index == last {
                bits &= u32::MAX >> (WORD - 1 - (end - 1) % WORD);
            }
            word.cover(bits, depth);
            bits = u32::MAX;
        }
    }

    /// Gathers the words into tiles, ready for [`hides`](Self::hides).
    pub fn finish(&mut self) {
        self.tiles.clear();
        self.tiles
            .resize(self.words_in_a_row * self.size[1].div_ceil(TILE_HEIGHT), f32::NEG_INFINITY);
        for (row, words) in self.words.chunks(self.words_in_a_row.max(1)).enumerate() {
            let tiles = &mut self.tiles[row / TILE_HEIGHT * self.words_in_a_row..];
            for (tile, word) in tiles.iter_mut().zip(words) {
                *tile = tile.max(word.hides_beyond);
            }
        }
        self.nearest = self.tiles.iter().copied().fold(f32::INFINITY, f32::min);
    }

    pub fn hides_anything(&self) -> bool {
        self.nearest < f32::INFINITY && !self.tiles.is_empty()
    }

    /// Whether every tile that a box touches is covered by something nearer than all of the box.
    pub fn hides(&self, aabb: &Aabb) -> bool {
        let is_far_enough =
            self.hides_anything() && aabb.range_along(&self.view_projection[2])[0] > self.nearest;
        is_far_enough
            && self.project(aabb).is_some_and(|([left, right], [bottom, top], depth)| {
                (bottom / TILE_HEIGHT..=top / TILE_HEIGHT).all(|row| {
                    let tiles =
                        &self.tiles[row * self.words_in_a_row..][left / WORD..=right / WORD];
                    tiles.iter().all(|tile| *tile < depth)
                })
            })
    }

    /// A guess at [`hides`](Self::hides) from a few rows, for use before the buffer is finished. It is
    /// good enough for leaving out an occluder, which is always safe.
    pub fn seems_to_hide(&self, aabb: &Aabb) -> bool {
        self.project(aabb).is_some_and(|([left, right], [bottom, top], depth)| {
            [1, 3, 5].into_iter().all(|sixths| {
                let row = bottom + (top - bottom) * sixths / 6;
                let words = &self.words[row * self.words_in_a_row..][left / WORD..=right / WORD];
                words.iter().all(|word| word.hides_beyond < depth)
            })
        })
    }

    /// The first and last column and row of pixels that a box may touch, and its least depth. A box that
    /// reaches behind the eye has none.
    #[inline]
    fn project(&self, aabb: &Aabb) -> Option<([usize; 2], [usize; 2], f32)> {
        let [x, y, z, w] = self.view_projection.each_ref().map(|row| aabb.range_along(row));
        // A pixel is added on each side, for multisampling and for jitter.
        let pixels = |[low, high]: [f32; 2], count: usize| {
            let pixel = |clip: f32, margin: f32| {
                (((0.5 * clip + 0.5) * count as f32 + margin) as usize).min(count - 1)
            };
            [pixel((low / w[0]).min(low / w[1]), -1.0), pixel((high / w[0]).max(high / w[1]), 1.0)]
        };
        (w[0] > 0.0 && aabb.is_finite())
            .then(|| (pixels(x, self.size[0]), pixels(y, self.size[1]), z[0] - 1e-4 * z[0].abs()))
    }
}
