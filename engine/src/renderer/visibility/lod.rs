//! Levels of detail (LOD): a mesh that looks small is drawn with fewer triangles.
//!
//! `asset/simplify.rs` makes the levels, and estimates how far each strays from the mesh. A level is
//! used only where that is under half a pixel, which hides the step from one to the next.

use std::thread::JoinHandle;

use super::occlusion::size_of_a_unit;
use crate::asset::{Handle, LevelOfDetail, Mesh, levels_of_detail};
use crate::renderer::frustum::Aabb;
use crate::renderer::instances::{Group, Instance};
use crate::renderer::resources::Cache;

/// How far a level may stray from its mesh, in pixels.
const MAX_ERROR: f32 = 0.5;
/// A mesh with fewer triangles is not worth a second draw call.
const MIN_TRIANGLES: usize = 256;
/// A mesh looks small when the square around it has fewer pixels than this for each triangle.
const PIXELS_FOR_A_TRIANGLE: f32 = 4.0;
/// Making the levels takes time, so it waits until this many small copies have been drawn whole.
const WASTED_DRAWS: usize = 32;
/// How many triangles a window may stop to simplify, where there are no threads.
const MAX_TRIANGLES_AT_ONCE: usize = 20_000;

#[derive(Default)]
pub(super) struct Lods(Cache<Mesh, Levels>);

enum Levels {
    /// Holds how many small copies have been drawn.
    Unmade(usize),
    Making(JoinHandle<Vec<LevelOfDetail>>),
    Made(Vec<LevelOfDetail>),
}

/// How large things look in one view.
#[derive(Clone, Copy)]
pub(super) struct Magnification {
    pub rows: [[f32; 4]; 4],
    /// The height of the view in pixels.
    pub height: f32,
}

impl Magnification {
    fn pixels_in_a_unit(&self, aabb: &Aabb) -> f32 {
        self.height * size_of_a_unit(&self.rows, aabb)
    }

    /// The coarsest level that will do for an instance, counting from 1. The mesh itself is 0.
    pub fn level(&self, levels: &[LevelOfDetail], instance: &Instance, aabb: &Aabb) -> usize {
        let [x, y, z] = &instance.rows;
        let squared = |axis: usize| x[axis] * x[axis] + y[axis] * y[axis] + z[axis] * z[axis];
        let scale = squared(0).max(squared(1)).max(squared(2)).sqrt();
        let pixels = scale * self.pixels_in_a_unit(aabb);
        levels.iter().take_while(|level| level.error * pixels <= MAX_ERROR).count()
    }
}

impl Lods {
    pub fn of(&self, group: &Group) -> &[LevelOfDetail] {
        match may_simplify(group).then(|| self.0.get(&group.mesh)) {
            Some(Some(Levels::Made(levels))) => levels,
            _ => &[],
        }
    }

    /// Notes which instances of a group the camera sees, and makes the mesh's levels once they are
    /// worth it. Unless it `may_wait`, that is done on another thread.
    pub fn note<'a>(
        &mut self,
        group: &Group,
        boxes: impl Iterator<Item = &'a Aabb>,
        view: &Magnification,
        may_wait: bool,
    ) {
        if !may_simplify(group) {
            return;
        }
        let levels = self.0.get_or_insert(&group.mesh, |_| Levels::Unmade(0));
        *levels = match std::mem::replace(levels, Levels::Unmade(0)) {
            Levels::Unmade(wasted) => {
                let small = (PIXELS_FOR_A_TRIANGLE * group.mesh.triangle_count() as f32).sqrt();
                let is_small =
                    |aabb: &&Aabb| 2.0 * aabb.reach() * view.pixels_in_a_unit(aabb) < small;
                match wasted + boxes.filter(is_small).count() {
                    wasted @ ..WASTED_DRAWS => Levels::Unmade(wasted),
                    _ => start(&group.mesh, may_wait),
                }
            }
            Levels::Making(thread) if thread.is_finished() => {
                Levels::Made(thread.join().unwrap_or_default())
            }
            levels => levels,
        };
    }

    pub fn sweep(&mut self) {
        self.0.sweep();
    }
}

fn start(mesh: &Handle<Mesh>, may_wait: bool) -> Levels {
    if may_wait {
        return Levels::Made(levels_of_detail(mesh));
    }
    let shared = mesh.clone();
    match std::thread::Builder::new().spawn(move || levels_of_detail(&shared)) {
        Ok(thread) => Levels::Making(thread),
        Err(_) if mesh.triangle_count() > MAX_TRIANGLES_AT_ONCE => Levels::Made(Vec::new()),
        Err(_) => Levels::Made(levels_of_detail(mesh)),
    }
}

/// A user's shader may move vertices, as a morph target does, and then each of them counts.
fn may_simplify(Group { mesh, effect, kind, .. }: &Group) -> bool {
    mesh.indices().len() >= 3 * MIN_TRIANGLES && !kind.morphed && effect.is_material
}
