//! The part of a scene that probes cover, and whether anything that they see has changed.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::PassContext;
use super::visibility::Tracker;
use crate::asset::Bounds;

/// How many times its scale a small scene is, along its longest side.
const SPACES: f32 = 10.0;

/// The box that a pass places its probes in. It also tells the pass when to update them.
#[derive(Debug, Default)]
pub struct ProbeVolume {
    bounds: Bounds,
    /// The box around all of the rigid meshes, the ground included.
    whole_scene: Bounds,
    scale: f32,
    /// Hashes of what lights the scene, and of its sprites.
    fingerprints: [u64; 2],
    /// The number of the last frame that updated it.
    frame: u64,
}

/// What has changed since a [`ProbeVolume`] was last updated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SceneChange {
    /// The probes are up to date.
    Nothing,
    /// A mesh, a light or the sky. The old probes will do until they are drawn again.
    Contents,
    /// The volume has moved, or the pass skipped a frame and its targets are gone. Start again.
    Volume,
    /// Only a sprite, which shows in reflections but gives no light.
    Sprites,
}

impl ProbeVolume {
    /// Looks at this frame's scene. Call it once in each frame.
    pub fn update(&mut self, pass: &PassContext) -> SceneChange {
        let (tracker, mut hashers) =
            (&pass.gpu.visibility.tracker, [FxHasher::default(), FxHasher::default()]);
        pass.hash_lights(&mut hashers[0]);
        (tracker.rigid_changed_at, pass.look().light_probes).hash(&mut hashers[0]);
        pass.frame().sprites.fingerprint(&mut hashers[1]);
        let earlier =
            std::mem::replace(&mut self.fingerprints, hashers.map(|hasher| hasher.finish()));
        let skipped_a_frame = std::mem::replace(&mut self.frame, tracker.number) + 1
            != tracker.number
            || self.bounds.is_empty()
            || pass.gpu.warm_up.was_incomplete;

        let is_moved = (skipped_a_frame || earlier[0] != self.fingerprints[0])
            && self.measure(pass, skipped_a_frame);
        self.scale = (2.0 * self.bounds.half_size().max() / SPACES)
            .min(pass.frame().camera().unit())
            .max(1e-12);
        if is_moved {
            SceneChange::Volume
        } else if earlier[0] != self.fingerprints[0] {
            SceneChange::Contents
        } else if earlier[1] != self.fingerprints[1] {
            SceneChange::Sprites
        } else {
            SceneChange::Nothing
        }
    }

    /// Measures the scene, and returns whether the volume has moved.
    fn measure(&mut self, pass: &PassContext, must_move: bool) -> bool {
        let batches = pass.gpu.visibility.tracker.batches.iter();
        let rigid = batches.filter(|batch| pass.frame().groups[batch.group].poses.is_empty());
        let or_else =
            |bounds: Bounds, other| if bounds.radius().is_normal() { bounds } else { other };
        self.whole_scene = or_else(
            rigid.clone().fold(Bounds::EMPTY, |all, batch| all.union(batch.bounds)),
            pass.bounds(),
        );

        let bounds = or_else(Tracker::bounds_without_ground(rigid, |_, _| true), self.whole_scene);

        // The light would jump if the probes moved whenever a mesh does.
        let moved =
            (bounds.min - self.bounds.min).amax().max((bounds.max - self.bounds.max).amax());
        let is_moved = must_move || moved > 0.3 * self.bounds.half_size().max();
        if is_moved {
            self.bounds = bounds;
        }
        is_moved
    }

    /// The box around the rigid meshes, leaving out a wide flat ground that they stand on.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The size of the finest detail that probes can know: about a metre, or less in a small scene.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// The near and the far plane with which a probe in the volume sees its surroundings.
    pub fn depth_range(&self) -> [f32; 2] {
        let whole = 2.0 * self.whole_scene.radius() + 2.0 * self.bounds.radius();
        [self.scale / 50.0, whole.min(200.0 * self.scale)]
    }
}
