//! Clustered lights: space is cut into cells, and each lists the lights that reach it. A fragment
//! then loops over only the few lights of its own cell.
//!
//! The cells are cubes in the world, where many engines slice the camera's view. So one table serves
//! mirrors and probes too. `clusters.glsl` reads it as one long list of floats:
//!
//! - for each cell, where its list starts, and then where the last one ends;
//! - the lists, in which a light is the number of its first texel;
//! - four texels for each light.

use std::ops::Range;

use nalgebra_glm::{IVec3, Vec3};

use super::Light;
use super::block::{Block, PackedLight};
use crate::asset::Bounds;

/// Up to this many lights with a range, it is quicker to shade them all than to look them up.
pub(super) const MAX_UNCLUSTERED_LIGHTS: usize = 6;
/// Past this many lights, the nearest are kept.
pub(super) const MAX_CLUSTERED_LIGHTS: usize = 16_384;
const CELLS_FOR_EACH_LIGHT: f32 = 8.0;
/// With fewer cells, a cell would be as large as a light, and list many that miss most of it.
const MIN_CELLS: f32 = 8192.0;
/// Large lights get larger cells, so that the lists stay within both of these.
const ENTRIES_FOR_EACH_LIGHT: f32 = 1000.0;
const MAX_ENTRIES: f32 = 500_000.0;
/// A light with no range ends where its intensity has fallen to this.
const FAINTEST: f32 = 0.002;

#[derive(Default)]
pub(super) struct Clusters {
    pub lights: Vec<Light>,
    /// For each light, the runs of cells along x that it reaches.
    rows: Vec<(usize, Range<usize>)>,
    cursors: Vec<u32>,
    table: Vec<f32>,
}

impl Clusters {
    /// Returns the table, and tells the block where the cells are.
    pub fn build(&mut self, block: &mut Block) -> &[[f32; 4]] {
        let mut bounds = Bounds::EMPTY;
        for light in &mut self.lights {
            light.range = light.range.min((light.intensity / FAINTEST).sqrt());
            let reach = Vec3::repeat(light.range);
            bounds =
                bounds.union(Bounds { min: light.position - reach, max: light.position + reach });
        }
        let (size, side) = (bounds.max - bounds.min, self.side_of_a_cell(&bounds));
        let counts = (size / side).map(|cells| (cells as i32).clamp(0, 1023) + 1);
        block.cluster_grid = bounds.min.push(side.recip());
        block.cluster_counts = counts.push(block.cluster_counts.w);

        self.rows.clear();
        for (index, light) in self.lights.iter().enumerate() {
            let (center, radius) = ((light.position - bounds.min) / side, light.range / side);
            for_each_row(center, radius, counts, |cells| self.rows.push((index, cells)));
        }
        self.fill_table(counts);
        self.table.as_chunks().0
    }

    fn side_of_a_cell(&self, bounds: &Bounds) -> f32 {
        let (size, count) = (bounds.max - bounds.min, self.lights.len() as f32);
        let cells = |side: f32| size.map(|length| (length / side).floor() + 1.0).product();
        let entries = |side: f32| {
            self.lights.iter().map(|light| (2.0 * light.range / side + 1.0).powi(3)).sum::<f32>()
        };
        let most_cells = (CELLS_FOR_EACH_LIGHT * count).max(MIN_CELLS);
        let most_entries = (ENTRIES_FOR_EACH_LIGHT * count).min(MAX_ENTRIES);
        let mut side = size.max().max(1e-12) / 1000.0;
        while side < size.max() && (cells(side) > most_cells || entries(side) > most_entries) {
            side *= 1.2;
        }
        side
    }

    /// A counting sort: first how long each list is, and then what is in it.
    fn fill_table(&mut self, counts: IVec3) {
        let Self { lights, rows, cursors, table } = self;
        cursors.clear();
        cursors.resize(counts.product() as usize + 1, 0);
        for (_, cells) in rows.iter() {
            for length in &mut cursors[cells.clone()] {
                *length += 1;
            }
        }

        table.clear();
        let mut end = cursors.len() as u32;
        for cursor in cursors.iter_mut() {
            table.push(end as f32);
            end += std::mem::replace(cursor, end);
        }
        table.resize((end as usize).next_multiple_of(4), 0.0);
        let first_texel = table.len() / 4;
        for (light, cells) in rows.iter() {
            for cursor in &mut cursors[cells.clone()] {
                table[*cursor as usize] = (first_texel + 4 * light) as f32;
                *cursor += 1;
            }
        }
        for light in lights {
            table.extend(&bytemuck::cast::<_, [f32; 20]>(PackedLight::new(light))[..16]);
        }
    }
}

/// The cells that a sphere touches, a row at a time. Its centre and radius are in cells.
fn for_each_row(center: Vec3, radius: f32, counts: IVec3, mut visit: impl FnMut(Range<usize>)) {
    let span = |axis: usize, reach: f32| {
        let cell = |at: f32| (at as i32).clamp(0, counts[axis] - 1);
        cell(center[axis] - reach)..cell(center[axis] + reach) + 1
    };
    let gap =
        |axis: usize, cell: i32| center[axis].clamp(cell as f32, cell as f32 + 1.0) - center[axis];
    for z in span(2, radius) {
        for y in span(1, radius) {
            let reach_squared = radius * radius - gap(1, y).powi(2) - gap(2, z).powi(2);
            if reach_squared >= 0.0 {
                let (row, x) = ((z * counts.y + y) * counts.x, span(0, reach_squared.sqrt()));
                visit((row + x.start) as usize..(row + x.end) as usize);
            }
        }
    }
}
