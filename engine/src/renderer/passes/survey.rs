//! Where a frame's things stand, and whether they have changed. Probes place themselves by this,
//! and rest while it stays the same.

use std::hash::{Hash, Hasher};

use nalgebra_glm::Vec3;
use rustc_hash::FxHasher;

use crate::asset::Bounds;
use crate::renderer::PassContext;
use crate::renderer::frustum::Extent;

pub(super) struct Survey {
    /// Around the meshes, but not all of the ground that they stand on.
    pub region: Bounds,
    /// Around all of them.
    pub whole: Bounds,
    fingerprint: u64,
    frame: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Change {
    None,
    /// What was drawn for the last frame will do until it has been drawn again.
    Some,
    /// The region is new, or the last frame had no use for the pass and its targets are gone.
    All,
}

impl Default for Survey {
    fn default() -> Self {
        Self { region: Bounds::EMPTY, whole: Bounds::EMPTY, fingerprint: 0, frame: 0 }
    }
}

impl Survey {
    pub fn update(&mut self, pass: &PassContext) -> Change {
        let (frame, fingerprint) = (pass.gpu.pool.frame, fingerprint(pass));
        let was_away =
            std::mem::replace(&mut self.frame, frame) + 1 != frame || self.region.is_empty();
        if std::mem::replace(&mut self.fingerprint, fingerprint) == fingerprint && !was_away {
            return Change::None;
        }

        let extents = || pass.gpu.visibility.still(pass.frame()).flat_map(|(_, extents)| extents);
        self.whole = around(extents()).unwrap_or(pass.bounds);
        let width = self.whole.half_size().xz().max();
        let is_ground = |Extent { half_size: [x, y, z], .. }: &&Extent| {
            x.max(*z) > 0.5 * width && *y < 0.05 * x.min(*z)
        };
        let region = around(extents().filter(|it| !is_ground(it))).unwrap_or(self.whole);

        // Light would jump if the probes moved with every thing that does.
        let moved =
            (region.min - self.region.min).amax().max((region.max - self.region.max).amax());
        if was_away || moved > 0.3 * self.region.half_size().max() {
            self.region = region;
            return Change::All;
        }
        Change::Some
    }

    /// The nearest and the farthest that a probe sees.
    pub fn depth_range(&self) -> [f32; 2] {
        [self.region.radius() / 500.0, 2.0 * self.whole.radius() + 2.0 * self.region.radius()]
    }
}

fn around<'a>(extents: impl Iterator<Item = &'a Extent>) -> Option<Bounds> {
    let mut bounds = Bounds::EMPTY;
    extents.for_each(|extent| _ = extent.add_to(&mut bounds));
    Some(bounds).filter(|it| !it.is_empty() && it.half_size() != Vec3::zeros())
}

/// Hashes all that a probe sees: the meshes that are not posed, the sprites, the lights and the sky.
fn fingerprint(pass: &PassContext) -> u64 {
    let (frame, mut hasher) = (pass.frame(), FxHasher::default());
    for (group, _) in pass.gpu.visibility.still(frame) {
        (&group.mesh, &group.effect, group.effect.revision()).hash(&mut hasher);
        hasher.write(bytemuck::cast_slice(group.instances()));
    }
    frame.sprites.fingerprint(&mut hasher);
    for light in frame.lights() {
        hasher.write(bytemuck::bytes_of(&crate::renderer::lighting::PackedLight::new(light)));
        light.casts_shadows.hash(&mut hasher);
    }
    let sky =
        frame.sky().map(|sky| (sky.environment.address(), sky.intensity.to_bits(), sky.visible));
    (sky, frame.background().to_rgba8(), pass.look.light_probes).hash(&mut hasher);
    hasher.finish()
}
