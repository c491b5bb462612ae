//! Finds the entities whose changes physics must sync.

use std::hash::{BuildHasher, Hasher};

use hecs::Or;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Physics;
use crate::scene::entities::Record;
use crate::scene::entities::log::{Changed, Revision, Topic, value};
use crate::scene::*;

/// The components that decide which body a collider is on, and where. A change to one affects the
/// entity's descendants too.
const INHERITED: [Topic; 5] = [
    value::<Transform>(),
    value::<Record>(),
    value::<Rigidbody2DComponent>(),
    value::<StatusComponent>(),
    value::<CollisionLayerComponent>(),
];
const SHAPES: &[Topic] = &[
    value::<BoxCollider2DComponent>(),
    value::<CircleCollider2DComponent>(),
    value::<PolygonCollider2DComponent>(),
    value::<TileMapComponent>(),
];

type IsPhysical<'a> = Or<
    Or<&'a Rigidbody2DComponent, &'a TileMapComponent>,
    Or<
        &'a BoxCollider2DComponent,
        Or<&'a CircleCollider2DComponent, &'a PolygonCollider2DComponent>,
    >,
>;

impl Physics {
    /// Returns the entities that may have changed after a revision. Some may be listed twice, or
    /// have no physics.
    pub(super) fn changed_since(
        &self,
        scene: &Scene,
        seen: Revision,
        changed: &mut Changed,
    ) -> Vec<EntityId> {
        // When many entities have moved, most may have no physics. Then it is faster to compare the
        // transforms of those that do.
        let few_have_moved = scene.entities.has_few(value::<Transform>(), seen);
        let inherited = if few_have_moved { &INHERITED[..] } else { &INHERITED[1..] };
        let Some(listed) = changed.since(&scene.entities, seen, inherited, SHAPES) else {
            let known = self.transform_hashes.keys().chain(self.bodies.handles.keys()).copied();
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
                    *parents.entry(parent).or_insert_with(|| transform_hash(scene, parent))
                });
                if self.transform_hashes.get(&listed.id)
                    != Some(&hash_with_parent(above, transform))
                {
                    found.push(listed.id);
                }
            }
        }
        found
    }

    /// Whether an entity has a body or a collider, or had one when it was last synced.
    pub(super) fn is_tracked(&self, scene: &Scene, entity: EntityId) -> bool {
        scene.entities.has::<IsPhysical>(entity)
            || self.transform_hashes.contains_key(&entity)
            || self.bodies.get(entity).is_some()
    }

    pub(super) fn record_transform_hash(&mut self, scene: &Scene, entity: EntityId) {
        if scene.entities.has::<IsPhysical>(entity) {
            self.transform_hashes.insert(entity, transform_hash(scene, entity));
        } else {
            self.transform_hashes.remove(&entity);
        }
    }
}

/// Hashes the transforms of an entity and of all its ancestors.
fn transform_hash(scene: &Scene, entity: EntityId) -> u64 {
    let transforms: Vec<_> =
        scene.lineage(entity).filter_map(|ancestor| scene.get::<Transform>(ancestor)).collect();
    transforms.iter().rev().fold(0, |above, transform| hash_with_parent(above, transform))
}

fn hash_with_parent(above: u64, Transform { translation, rotation, scale }: &Transform) -> u64 {
    let mut hasher = FxBuildHasher.build_hasher();
    hasher.write_u64(above);
    hasher.write(bytemuck::cast_slice(&[*translation, *rotation, *scale]));
    hasher.finish()
}
