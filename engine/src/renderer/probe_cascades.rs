//! Where the light probes stand, and which of them to update next.
//!
//! A cascade is a cube of probes around the camera, with twice the spacing of the one before. As the
//! camera moves, the probes that fall behind take the places that open up ahead. The rest stay as
//! they are, since a probe's slot is its cell, wrapped around the size of the cube.

use std::collections::VecDeque;
use std::ops::Range;

use nalgebra_glm::{IVec3, Vec3, Vec4};

use super::{PassContext, ProbeVolume, SceneChange};
use crate::asset::Bounds;

// `indirect/light_probes.glsl` has the next two numbers too.
/// How many probes a cascade has along each axis.
const SIDE: i32 = 16;
const MAX_CASCADES: usize = 5;

const SLOTS: usize = (SIDE * SIDE * SIDE) as usize;
/// How many cells from its middle a cascade lights at full strength.
const FULL_REACH: f32 = 5.5;
/// How often every probe is updated after a change. Each time, the light bounces once more.
const SWEEPS: usize = 4;
/// How many slots a frame may look at, to find the probes that are of use.
const MAX_VISITS: usize = 1024;

/// The grids of light probes that follow the camera.
#[derive(Debug, Default)]
pub struct ProbeCascades {
    volume: ProbeVolume,
    /// About how high the lowest floor was when the volume last moved.
    floor: f32,
    cascades: Vec<Cascade>,
    /// The slots that come first: those of new probes, and those near a change.
    urgent: VecDeque<usize>,
    is_urgent: Vec<bool>,
    /// The slots whose probes have moved in this frame.
    vacated: Vec<Range<usize>>,
    /// The next slot of the sweep, and how many are still to be visited.
    cursor: usize,
    visits_left: usize,
}

#[derive(Clone, Copy, Debug)]
struct Cascade {
    /// Where the probe of cell (0, 0, 0) stands.
    origin: Vec3,
    center: Vec3,
    spacing: f32,
}

/// One light probe.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Probe {
    /// The number of its tile in the texture of probes.
    pub slot: usize,
    /// Its place in the grid.
    pub position: Vec3,
    /// The distance to its neighbours.
    pub spacing: f32,
}

impl ProbeCascades {
    /// Follows the camera and the scene. Call it once in each frame.
    pub fn update(&mut self, pass: &PassContext) {
        let change = self.volume.update(pass);
        // Only powers of two, so that the probes stay where they are while the camera's lens changes a little.
        let (bounds, finest) = (self.volume.bounds(), self.volume.scale().log2().floor().exp2());
        if change == SceneChange::Volume {
            self.floor = lowest_floor(pass, &bounds);
        }
        // Every cascade has a layer of probes just above the lowest floor, or a coarse one might have none indoors.
        // Walls tend to lie on round numbers, so this does not.
        let height = (0.43 * (bounds.max.y - self.floor)).clamp(0.43 * finest, 1.43 * finest);
        let origin = Vec3::new(0.43 * finest, self.floor + height, 0.43 * finest);
        let coarsest = (bounds.half_size().max() / FULL_REACH).log2().ceil().exp2().max(finest);
        let count = ((coarsest / finest).log2() as usize).saturating_add(1).min(MAX_CASCADES);
        if change == SceneChange::Volume || count != self.cascades.len() || origin != self.origin()
        {
            self.cascades.clear();
            self.urgent.clear();
            self.is_urgent = vec![false; count * SLOTS];
            (self.cursor, self.visits_left) = (0, 0);
        }

        // The last cascade holds the whole scene, however much coarser that makes it.
        self.vacated.clear();
        let earlier: [_; MAX_CASCADES] =
            std::array::from_fn(|index| self.cascades.get(index).copied());
        self.cascades.clear();
        for index in 0..count {
            let spacing =
                if index + 1 == count { coarsest } else { finest * (index as f32).exp2() };
            self.cascades.push(Cascade::around(
                pass.frame().camera().position(),
                origin,
                spacing,
                &bounds,
            ));
        }
        for index in (0..count).rev() {
            self.scroll(index, earlier[index]);
        }
        if change == SceneChange::Contents {
            self.hurry_near_changes(pass);
        }
        let is_mostly_new = self.vacated.iter().map(Range::len).sum::<usize>() > SLOTS / 2;
        if change == SceneChange::Contents || is_mostly_new {
            self.visits_left = SWEEPS * count * SLOTS;
        }
    }

    /// Queues the probes whose cells are not what they were.
    fn scroll(&mut self, index: usize, earlier: Option<Cascade>) {
        let cascade = self.cascades[index];
        let earlier = earlier
            .filter(|earlier| earlier.spacing == cascade.spacing)
            .map(|earlier| earlier.first_cell());
        let first = cascade.first_cell();
        if earlier == Some(first) {
            return;
        }
        for slot in index * SLOTS..(index + 1) * SLOTS {
            if earlier.is_some_and(|earlier| cell_in(slot, earlier) == cell_in(slot, first)) {
                continue;
            }
            match self.vacated.last_mut() {
                Some(run) if run.end == slot => run.end += 1,
                _ => self.vacated.push(slot..slot + 1),
            }
            self.hurry(slot);
        }
    }

    /// Queues the finest probes around each mesh that has changed.
    fn hurry_near_changes(&mut self, pass: &PassContext) {
        let cascade = self.cascades[0];
        let (first, last) = (cascade.first_cell(), cascade.first_cell().add_scalar(SIDE - 1));
        for aabb in &pass.gpu.visibility.tracker.changes.rigid_boxes {
            let Bounds { min, max } = aabb.bounds();
            let (low, high) =
                (cascade.cell_at(min).sup(&first), cascade.cell_at(max).add_scalar(1).inf(&last));
            for z in low.z..=high.z {
                for y in low.y..=high.y {
                    for x in low.x..=high.x {
                        self.hurry(slot_of([x, y, z]));
                    }
                }
            }
        }
    }

    fn hurry(&mut self, slot: usize) {
        if !std::mem::replace(&mut self.is_urgent[slot], true) {
            self.urgent.push_back(slot);
        }
    }

    /// Adds up to `count` probes that are due for an update to `probes`.
    pub fn take(&mut self, pass: &PassContext, count: usize, probes: &mut Vec<Probe>) {
        // A mesh that never stops moving must leave some of the turns to the sweep.
        let for_urgent =
            if self.has_many_new() || self.visits_left == 0 { count } else { count / 2 };
        while probes.len() < for_urgent
            && let Some(slot) = self.urgent.pop_front()
        {
            self.is_urgent[slot] = false;
            probes.extend(self.probe_if_used(pass, slot));
        }
        let urgent = probes.len();
        for _ in 0..self.visits_left.min(MAX_VISITS) {
            if probes.len() >= count {
                break;
            }
            // From the coarsest cascade to the finest, so that light from afar comes first.
            self.cursor = self.cursor.checked_sub(1).unwrap_or(self.slot_count() - 1);
            self.visits_left -= 1;
            if probes[..urgent].iter().all(|probe| probe.slot != self.cursor) {
                probes.extend(self.probe_if_used(pass, self.cursor));
            }
        }
    }

    /// Adds every probe to `probes`. None is due after that.
    pub fn take_all(&mut self, pass: &PassContext, probes: &mut Vec<Probe>) {
        probes.extend((0..self.slot_count()).filter_map(|slot| self.probe_if_used(pass, slot)));
        self.urgent.clear();
        self.is_urgent.fill(false);
        self.visits_left = 0;
    }

    /// A probe that is near no mesh lights nothing. The last cascade has some of those too, for a
    /// character that leaps or flies.
    fn probe_if_used(&self, pass: &PassContext, slot: usize) -> Option<Probe> {
        let cascade @ Cascade { origin, spacing, .. } = self.cascades[slot / SLOTS];
        let position = origin + cell_in(slot, cascade.first_cell()).cast::<f32>() * spacing;
        let lit = Bounds {
            min: position.add_scalar(-1.3 * spacing),
            max: position.add_scalar(1.3 * spacing),
        };
        let Bounds { min, max } = self.volume.bounds();
        let is_fallback = slot / SLOTS + 1 == self.cascades.len() && lit.min < max && min < lit.max;
        (is_fallback || pass.has_mesh_in(&lit)).then_some(Probe { slot, position, spacing })
    }

    /// How many slots all the cascades have.
    pub fn slot_count(&self) -> usize {
        self.cascades.len() * SLOTS
    }

    /// The slots whose probes have just moved, and so hold the light of another place.
    pub fn vacated(&self) -> &[Range<usize>] {
        &self.vacated
    }

    /// Whether a large share of the probes is new, as at the start or after a cut.
    pub fn has_many_new(&self) -> bool {
        self.urgent.len() > SLOTS / 2
    }

    /// The share of the first filling that is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        if self.has_many_new() {
            1.0 - self.urgent.len() as f32 / self.slot_count() as f32
        } else {
            1.0
        }
    }

    /// Whether any probe is still due for an update.
    pub fn is_settling(&self) -> bool {
        !self.urgent.is_empty() || self.visits_left > 0
    }

    /// A point at which every cascade would have a probe, if it reached so far.
    pub fn origin(&self) -> Vec3 {
        self.cascades.first().map_or(Vec3::zeros(), |cascade| cascade.origin)
    }

    /// The middle and the spacing of each cascade, from the finest.
    pub fn cascades(&self) -> impl ExactSizeIterator<Item = Vec4> {
        self.cascades.iter().map(|cascade| cascade.center.push(cascade.spacing))
    }
}

impl Cascade {
    /// As near to the eye as it can be without wasting probes outside the scene.
    fn around(eye: Vec3, origin: Vec3, spacing: f32, scene: &Bounds) -> Self {
        let slack = scene.half_size().map(|half| (half - (FULL_REACH - 1.0) * spacing).max(0.0));
        let slack =
            if scene.half_size().max() <= FULL_REACH * spacing { Vec3::zeros() } else { slack };
        let center = eye.sup(&(scene.center() - slack)).inf(&(scene.center() + slack));
        Self { origin, center, spacing }
    }

    fn cell_at(&self, point: Vec3) -> IVec3 {
        (point - self.origin).map(|at| (at / self.spacing).floor().clamp(-1e9, 1e9) as i32)
    }

    fn first_cell(&self) -> IVec3 {
        self.cell_at(self.center).add_scalar(1 - SIDE / 2)
    }
}

/// Most things stand on a floor, and only a few are sunk into the lowest.
fn lowest_floor(pass: &PassContext, volume: &Bounds) -> f32 {
    let bottoms = pass.rigid_meshes(|_, _| true).map(|mesh| mesh.bounds.min.y);
    let mut bottoms: Vec<f32> = bottoms.filter(|bottom| bottom.is_finite()).collect();
    bottoms.sort_unstable_by(f32::total_cmp);
    bottoms.get(bottoms.len() / 16).map_or(volume.min.y, |low| low.max(volume.min.y))
}

fn slot_of(cell: [i32; 3]) -> usize {
    let [x, y, z] = cell.map(|along| along.rem_euclid(SIDE));
    ((z * SIDE + x) * SIDE + y) as usize
}

/// The cell that has a slot, in a cascade that starts at `first`.
fn cell_in(slot: usize, first: IVec3) -> IVec3 {
    let slot = slot as i32;
    let wrapped = |along: i32, first: i32| first + (along - first).rem_euclid(SIDE);
    IVec3::new(
        wrapped(slot / SIDE, first.x),
        wrapped(slot, first.y),
        wrapped(slot / (SIDE * SIDE), first.z),
    )
}
