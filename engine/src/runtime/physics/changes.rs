//! Which entities physics must look at again.

use std::hash::{BuildHasher, Hasher};

use hecs::Or;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Physics;
use crate::scene::entities::Record;
use crate::scene::entities::log::{Changed, Revision, Topic, value};
use crate::scene::*;

/// What decides which body an entity's colliders are on and where, for those under it too.
const INHERITED: [Topic; 3] =
    [value::<Transform>(), value::<Record>(), value::<Rigidbody2DComponent>()];
const SHAPES: &[Topic] = &[
    value::<BoxCollider2DComponent>(),
    value::<CircleCollider2DComponent>(),
    value::<TileMapComponent>(),
];

type IsPhysical<'a> = Or<
    Or<&'a Rigidbody2DComponent, &'a TileMapComponent>,
    Or<&'a BoxCollider2DComponent, &'a CircleCollider2DComponent>,
>;

impl Physics {
    /// Those that may have changed after a revision. Some may come twice, or not be physical.
    pub(super) fn changed_since(
        &self,
        scene: &Scene,
        seen: Revision,
        changed: &mut Changed,
    ) -> Vec<EntityId> {
        // A crowd that moves may have nothing to do with physics, so then our own are compared.
        let few_have_moved = scene.entities.has_few(value::<Transform>(), seen);
        let inherited = if few_have_moved { &INHERITED[..] } else { &INHERITED[1..] };
        let Some(listed) = changed.since(&scene.entities, seen, inherited, SHAPES) else {
            let known = self.placings.keys().chain(self.bodies.handles.keys()).copied();
            let lost = known.filter(|entity| !scene.entities.has::<IsPhysical>(*entity));
            return scene.entities_with::<IsPhysical>().into_iter().chain(lost).collect();
        };
        let mut found: Vec<_> = listed.iter().map(|entity| entity.id).collect();
        if !few_have_moved {
            let mut parents = FxHashMap::default();
            let mut all =
                scene.entities.world.query::<(&Record, &Transform)>().with::<IsPhysical>();
            for (Record { keys: listed, parent, .. }, transform) in &mut all {
                let above = parent.map_or(0, |parent| {
                    *parents.entry(parent).or_insert_with(|| placing(scene, parent))
                });
                if self.placings.get(&listed.id) != Some(&hash_within(above, transform)) {
                    found.push(listed.id);
                }
            }
        }
        found
    }

    /// Whether an entity is physical, or was when it was last followed.
    pub(super) fn concerns(&self, scene: &Scene, entity: EntityId) -> bool {
        scene.entities.has::<IsPhysical>(entity)
            || self.placings.contains_key(&entity)
            || self.bodies.get(entity).is_some()
    }

    pub(super) fn note_placing(&mut self, scene: &Scene, entity: EntityId) {
        _ = match scene.entities.has::<IsPhysical>(entity) {
            true => self.placings.insert(entity, placing(scene, entity)),
            false => self.placings.remove(&entity),
        };
    }
}

/// A hash of an entity's transform and of all above it.
fn placing(scene: &Scene, entity: EntityId) -> u64 {
    let transforms: Vec<_> =
        scene.lineage(entity).filter_map(|own| scene.get::<Transform>(own)).collect();
    transforms.iter().rev().fold(0, |above, transform| hash_within(above, transform))
}

fn hash_within(above: u64, Transform { translation, rotation, scale }: &Transform) -> u64 {
    let mut hasher = FxBuildHasher.build_hasher();
    hasher.write_u64(above);
    hasher.write(bytemuck::cast_slice(&[*translation, *rotation, *scale]));
    hasher.finish()
}
