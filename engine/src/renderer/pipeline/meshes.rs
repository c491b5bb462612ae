//! What a pass can ask about the frame's meshes, whether they are in view or not.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::{Gpu, PassContext};
use crate::asset::{Bounds, Effect, Mesh};
use crate::renderer::frustum::Aabb;
use crate::renderer::lighting::PackedLight;
use crate::renderer::visibility::Overlap;
use crate::renderer::{MeshInstance, Result};

impl PassContext<'_> {
    /// Each of the frame's meshes, in view or not, that passes a test and is not skinned or morphed.
    pub fn rigid_meshes(
        &self,
        test: impl Fn(&Mesh, &Effect) -> bool,
    ) -> impl Iterator<Item = MeshInstance<'_>> {
        let groups = self.frame.groups.iter().zip(&self.gpu.visibility.tracker.batches);
        let wanted = groups
            .filter(move |(group, _)| group.poses.is_empty() && test(&group.mesh, &group.effect));
        wanted.flat_map(|(group, batch)| {
            let instances = group.instances().iter().zip(&batch.boxes);
            instances.map(|(instance, aabb)| MeshInstance::new(group, instance, aabb.bounds()))
        })
    }

    /// Visits each rigid mesh whose box touches `bounds`. It asks the spatial index, so the rest of the
    /// scene costs nothing.
    pub fn for_each_rigid_mesh_in(&self, bounds: &Bounds, mut visit: impl FnMut(MeshInstance)) {
        let region = Aabb::from(*bounds);
        let touches = |aabb: &Aabb| Overlap::part_if(aabb.overlaps(&region));
        self.gpu.visibility.tracker.query(touches, |batch, index| {
            let group = &self.frame.groups[batch.group];
            if group.poses.is_empty() {
                visit(MeshInstance::new(
                    group,
                    &group.instances()[index],
                    batch.boxes[index].bounds(),
                ));
            }
        });
    }

    /// Whether the box of any mesh touches `bounds`.
    pub fn has_mesh_in(&self, bounds: &Bounds) -> bool {
        let (region, is_found) = (Aabb::from(*bounds), Cell::new(false));
        let touches = |aabb: &Aabb| Overlap::part_if(!is_found.get() && aabb.overlaps(&region));
        self.gpu.visibility.tracker.query(touches, |_, _| is_found.set(true));
        is_found.get()
    }

    /// Lets a shader trace rays through the frame's rigid opaque meshes, for the rest of the frame. It
    /// includes `indirect/ray_tracing.glsl`, and calls `traceRay`.
    pub fn publish_ray_scene(&mut self) -> Result<()> {
        let Gpu { ray_scene, visibility, effects, .. } = self.gpu;
        ray_scene.publish(self.frame, &visibility.tracker, effects)
    }

    /// A number that stays the same for as long as the camera, the look, the lights, the meshes and the
    /// sprites do.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = FxHasher::default();
        hasher.write(bytemuck::bytes_of(&self.main_view.steady));
        hasher.write(bytemuck::bytes_of(&[
            self.frame.look.exposure,
            self.look.bloom,
            self.look.fog,
        ]));
        (self.gpu.visibility.tracker.changed_at, self.look.switches(), self.look.tone_mapping)
            .hash(&mut hasher);
        self.frame.sprites.fingerprint(&mut hasher);
        self.hash_lights(&mut hasher);
        hasher.finish()
    }

    /// Hashes the lights, the sky, the background and the revision of the shaders.
    pub(in crate::renderer) fn hash_lights(&self, hasher: &mut FxHasher) {
        for light in self.frame.lights() {
            hasher.write(bytemuck::bytes_of(&PackedLight::new(light)));
            (light.casts_shadows, light.shadow_near_plane.to_bits()).hash(hasher);
        }
        let sky = self
            .frame
            .sky()
            .map(|sky| (sky.environment.address(), sky.intensity.to_bits(), sky.visible));
        (sky, self.frame.background().to_rgba8(), self.gpu.effects.revision).hash(hasher);
    }
}
