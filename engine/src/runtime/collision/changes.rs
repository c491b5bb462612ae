//! Finds the entities whose changes physics must sync.

use std::hash::{BuildHasher, Hasher};
use std::marker::PhantomData;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::scene::entities::Record;
use crate::scene::entities::log::{Changed, Revision, Topic, value};
use crate::scene::{EntityId, Scene, Transform};

/// The components that one kind of physics is made from.
pub trait Watched {
    /// A query for the entities that may have a body or a collider.
    type IsPhysical<'a>: hecs::Query;
    /// The changes that affect an entity's descendants too. The first is that of `Transform`.
    const INHERITED: &[Topic];
    /// The changes that affect only the entity itself.
    const OWN: &[Topic];
}

/// The entities that physics has synced, each with a hash of its transforms at that time. The hash
/// is `None` once physics has moved the entity.
pub struct Synced<W>(FxHashMap<EntityId, Option<u64>>, PhantomData<W>);

impl<W> Default for Synced<W> {
    fn default() -> Self {
        Self(FxHashMap::default(), PhantomData)
    }
}

impl<W: Watched> Synced<W> {
    /// Returns the entities that may have changed after a revision. Some may be listed twice, or
    /// have no physics.
    pub fn changed_since(
        &self,
        scene: &Scene,
        seen: Revision,
        changed: &mut Changed,
    ) -> Vec<EntityId> {
        // When many entities have moved, most may have no physics. Then it is faster to compare the
        // transforms of those that do.
        let few_have_moved = scene.entities.has_few(value::<Transform>(), seen);
        let inherited = if few_have_moved { W::INHERITED } else { &W::INHERITED[1..] };
        let Some(listed) = changed.since(&scene.entities, seen, inherited, W::OWN) else {
            let lost = self.0.keys().copied().filter(|entity| !Self::is_physical(scene, *entity));
            return scene.entities_with::<W::IsPhysical<'_>>().into_iter().chain(lost).collect();
        };
        let mut found: Vec<_> = listed.iter().map(|entity| entity.id).collect();
        if !few_have_moved {
            let mut parents = FxHashMap::default();
            let mut all =
                scene.entities.world.query::<(&Record, &Transform)>().with::<W::IsPhysical<'_>>();
            for (Record { keys: listed, parent, .. }, transform) in &mut all {
                let above = parent.map_or(0, |parent| {
                    *parents.entry(parent).or_insert_with(|| transform_hash(scene, parent))
                });
                if self.0.get(&listed.id) != Some(&Some(hash_with_parent(above, transform))) {
                    found.push(listed.id);
                }
            }
        }
        found
    }

    fn is_physical(scene: &Scene, entity: EntityId) -> bool {
        scene.entities.has::<W::IsPhysical<'_>>(entity)
    }

    /// Whether an entity may have a body or a collider, or had one when it was last synced.
    pub fn is_tracked(&self, scene: &Scene, entity: EntityId) -> bool {
        Self::is_physical(scene, entity) || self.0.contains_key(&entity)
    }

    /// Keeps the tracked entities of a list, each once and in the scene's order.
    pub fn put_in_order(&self, scene: &Scene, entities: &mut Vec<EntityId>) {
        entities.retain(|entity| self.is_tracked(scene, *entity));
        entities.sort_by_cached_key(|entity| (scene.entities.keys_of(*entity), *entity));
        entities.dedup();
    }

    /// Notes that an entity has just been synced.
    pub fn record(&mut self, scene: &Scene, entity: EntityId) {
        if Self::is_physical(scene, entity) {
            self.0.insert(entity, Some(transform_hash(scene, entity)));
        } else {
            self.0.remove(&entity);
        }
    }

    /// Notes that physics has moved an entity, so that its hash says nothing any more.
    pub fn record_move(&mut self, entity: EntityId) {
        self.0.insert(entity, None);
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
