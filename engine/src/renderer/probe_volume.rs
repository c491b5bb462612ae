//! The part of a scene that probes cover, and whether anything that they see has changed.

use std::hash::{Hash, Hasher};

use nalgebra_glm::Vec3;
use rustc_hash::FxHasher;

use super::PassContext;
use super::frustum::Aabb;
use super::lighting::PackedLight;
use crate::asset::Bounds;

/// The box that a pass places its probes in. It also tells the pass when to draw them again.
#[derive(Debug)]
pub struct ProbeVolume {
    bounds: Bounds,
    /// The box around all of the rigid meshes, the ground included.
    whole_scene: Bounds,
    fingerprint: u64,
    /// The number of the last frame that updated it.
    frame: u64,
}

/// What has changed since a [`ProbeVolume`] was last updated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SceneChange {
    /// The probes are up to date.
    Nothing,
    /// A mesh, a sprite, a light or the sky. The old probes will do until they are drawn again.
    Contents,
    /// The volume has moved, or the pass skipped a frame and its targets are gone. Start again.
    Volume,
}

impl Default for ProbeVolume {
    fn default() -> Self {
        Self { bounds: Bounds::EMPTY, whole_scene: Bounds::EMPTY, fingerprint: 0, frame: 0 }
    }
}

impl ProbeVolume {
    /// Looks at this frame's scene. Call it once in each frame.
    pub fn update(&mut self, pass: &PassContext) -> SceneChange {
        let (frame, fingerprint) = (pass.gpu.pool.frame, fingerprint(pass));
        let skipped_a_frame = self.frame + 1 != frame || self.bounds.is_empty();
        let is_unchanged = self.fingerprint == fingerprint;
        (self.frame, self.fingerprint) = (frame, fingerprint);
        if is_unchanged && !skipped_a_frame {
            return SceneChange::Nothing;
        }

        let boxes = || pass.gpu.visibility.rigid_groups(pass.frame()).flat_map(|(_, boxes)| boxes);
        self.whole_scene = around(boxes()).unwrap_or(pass.bounds());
        let width = self.whole_scene.half_size().xz().max();
        let is_ground = |Aabb { half_size: [x, y, z], .. }: &&Aabb| {
            x.max(*z) > 0.5 * width && *y < 0.05 * x.min(*z)
        };
        let bounds = around(boxes().filter(|aabb| !is_ground(aabb))).unwrap_or(self.whole_scene);

        // The light would jump if the probes moved whenever a mesh does.
        let moved =
            (bounds.min - self.bounds.min).amax().max((bounds.max - self.bounds.max).amax());
        if skipped_a_frame || moved > 0.3 * self.bounds.half_size().max() {
            self.bounds = bounds;
            return SceneChange::Volume;
        }
        SceneChange::Contents
    }

    /// The box around the rigid meshes, leaving out a wide flat ground that they stand on.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The near and the far plane with which a probe in the volume sees the whole scene.
    pub fn depth_range(&self) -> [f32; 2] {
        [self.bounds.radius() / 500.0, 2.0 * self.whole_scene.radius() + 2.0 * self.bounds.radius()]
    }
}

fn around<'a>(boxes: impl Iterator<Item = &'a Aabb>) -> Option<Bounds> {
    let mut bounds = Bounds::EMPTY;
    for aabb in boxes {
        aabb.add_to(&mut bounds);
    }
    (!bounds.is_empty() && bounds.half_size() != Vec3::zeros()).then_some(bounds)
}

/// Hashes all that a probe sees: the rigid meshes, the sprites, the lights and the sky.
fn fingerprint(pass: &PassContext) -> u64 {
    let (frame, mut hasher) = (pass.frame(), FxHasher::default());
    for (group, _) in pass.gpu.visibility.rigid_groups(frame) {
        let (mesh, effect) = (&group.mesh, &group.effect);
        (mesh, mesh.revision(), effect, effect.revision()).hash(&mut hasher);
        hasher.write(bytemuck::cast_slice(group.instances()));
    }
    frame.sprites.fingerprint(&mut hasher);
    for light in frame.lights() {
        hasher.write(bytemuck::bytes_of(&PackedLight::new(light)));
        light.casts_shadows.hash(&mut hasher);
    }
    let sky =
        frame.sky().map(|sky| (sky.environment.address(), sky.intensity.to_bits(), sky.visible));
    (sky, frame.background().to_rgba8(), pass.look().light_probes).hash(&mut hasher);
    hasher.finish()
}
