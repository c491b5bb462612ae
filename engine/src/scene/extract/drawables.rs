//! Caches all that a scene draws, in chunks, so that the work of a frame depends on what has
//! changed.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Assets;
use super::chunk::{CHUNK_SIZE, Chunk, Scratch};
use super::poses::Poses;
use super::runs::PickIds;
use super::world_transforms::{ResolvedEntity, TransformResolver};
use crate::asset::animation::Animator;
use crate::renderer::{Frame, MeshBatchKey};
use crate::scene::entities::log::{Changed, Revision, Topic, presence, value};
use crate::scene::entities::{EntityKeys, Record};
use crate::scene::*;

/// The changes that make an entity's chunk stale, and its descendants' too.
const INHERITED: &[Topic] = &[
    value::<Record>(),
    presence::<Hidden>(),
    value::<StatusComponent>(),
    presence::<BillboardComponent>(),
    presence::<Animator>(),
    presence::<JointAttachmentComponent>(),
];
/// The changes that make only the entity's own chunk stale.
const OWN: &[Topic] = &[
    presence::<SpriteComponent>(),
    presence::<MeshComponent>(),
    presence::<AroundCamera>(),
    presence::<CircleComponent>(),
    presence::<TextComponent>(),
    presence::<TileMapComponent>(),
    presence::<ParticleEmitterComponent>(),
    presence::<DirectionalLightComponent>(),
    presence::<PointLightComponent>(),
    presence::<SpotLightComponent>(),
];
/// The changes that move an entity and its descendants.
const MOTION: &[Topic] = &[value::<Transform>(), value::<JointAttachmentComponent>()];

#[derive(Default)]
pub(super) struct Drawables {
    chunks: BTreeMap<u64, Chunk>,
    /// Every run of meshes, sorted so that equal batch keys are together. Each is its key's rank,
    /// its chunk's number and its index in the chunk.
    mesh_runs: Vec<(usize, u64, usize)>,
    /// The scene's revision when the chunks were last updated.
    seen: Revision,
    /// Entities that moved after this revision were last drawn at an interpolated transform.
    settled: Revision,
    assets_seen: u64,
    /// The numbers of the chunks that must be rebuilt.
    stale: Vec<u64>,
    changed: Changed,
    scratch: Scratch,
    ranks: FxHashMap<MeshBatchKey, usize>,
}

impl Drawables {
    /// Brings every chunk up to date with the scene and its assets.
    pub fn catch_up(
        &mut self,
        resolver: &mut TransformResolver,
        assets: &mut Assets,
        poses: &Poses,
    ) {
        let entities = resolver.entities;
        let has_new_assets = std::mem::replace(&mut self.assets_seen, assets.store.revision)
            != assets.store.revision;
        if has_new_assets || self.apply_changes(resolver, assets).is_none() {
            self.stale.extend(self.chunks.keys());
            self.stale.extend(entities.in_order.keys().map(|order| order / CHUNK_SIZE));
        }
        self.seen = entities.log.revision();
        self.settled = entities.settled_until(resolver.moment);
        if self.stale.is_empty() {
            return;
        }
        self.stale.sort_unstable();
        self.stale.dedup();
        for number in self.stale.drain(..) {
            let chunk = self.chunks.entry(number).or_default();
            if !chunk.rebuild(number, resolver, assets, poses, &mut self.scratch) {
                self.chunks.remove(&number);
            }
        }
        self.sort_mesh_runs();
    }

    /// Applies the logged changes in place, and marks the chunks where that fails as stale. Returns
    /// `None` if there are too many changes to list.
    fn apply_changes(
        &mut self,
        resolver: &mut TransformResolver,
        assets: &mut Assets,
    ) -> Option<()> {
        let Self { chunks, stale, changed, .. } = self;
        let entities = resolver.entities;
        let restructured = changed.since(entities, self.seen, INHERITED, OWN)?;
        stale.extend(restructured.iter().map(|entity| entity.order / CHUNK_SIZE));

        let changed_meshes =
            changed.since(entities, self.seen, &[], &[value::<MeshComponent>()])?;
        rewrite(chunks, stale, Some(changed_meshes), |chunk, ids| {
            let entity = entities.in_order.get(&(*ids.start() as u64));
            let mesh = entity.and_then(|entity| entities.get::<MeshComponent>(entity.id));
            mesh.is_some_and(|mesh| chunk.update_mesh(*ids.start(), &mesh, assets))
        });
        let changed_sprites =
            changed.since(entities, self.seen, &[], &[value::<SpriteComponent>()]);
        rewrite(chunks, stale, changed_sprites, |chunk, ids| {
            chunk.update_sprites(ids, resolver, assets)
        });

        let since = self.settled.min(entities.settled_until(resolver.moment));
        let is_few = entities.has_few(value::<Transform>(), since);
        let moved = if is_few { changed.since(entities, since, MOTION, &[]) } else { None };
        rewrite(chunks, stale, moved, |chunk, ids| chunk.update_transforms(ids, resolver));
        Some(())
    }

    /// Groups the runs of meshes by batch key. The keys keep the order in which they first appear
    /// in the scene.
    fn sort_mesh_runs(&mut self) {
        self.mesh_runs.clear();
        for (number, chunk) in &self.chunks {
            for (run, batch_key) in chunk.batch_keys.iter().enumerate() {
                let next = self.ranks.len();
                let rank = *self.ranks.entry(batch_key.clone()).or_insert(next);
                self.mesh_runs.push((rank, *number, run));
            }
        }
        self.mesh_runs.sort_unstable();
        self.ranks.clear();
    }

    /// Submits the cached meshes and sprites, and calls `submit_other` in order for each entity
    /// that is not cached.
    pub fn submit(
        &self,
        frame: &mut Frame,
        resolver: &mut TransformResolver,
        poses: &Poses,
        mut submit_other: impl FnMut(&mut Frame, ResolvedEntity),
    ) {
        for (_, number, run) in &self.mesh_runs {
            let Chunk { meshes, batch_keys, .. } = &self.chunks[number];
            frame.submit_shared(
                *number,
                &batch_keys[*run],
                &meshes.items,
                meshes.runs[*run].1.clone(),
            );
        }
        for Chunk { sprites, posed, others, .. } in self.chunks.values() {
            for (drawable, entity, submesh) in posed {
                let Some(part) = submesh.posed(poses.of(*entity)) else { continue };
                let transform = resolver.matrix(drawable);
                frame.submit_part(part, &submesh.effect, transform, drawable.pick_id, submesh.tint);
            }
            let mut runs = sprites.runs.iter().peekable();
            for done in 0..=others.len() {
                while let Some((key, run)) = runs.next_if(|(key, _)| key.after_others == done) {
                    frame.sprites_mut().draw_shared(&sprites.items, run.clone(), key.order);
                }
                if let Some(resolved) =
                    others.get(done).and_then(|drawable| resolver.resolve(drawable))
                {
                    submit_other(frame, resolved);
                }
            }
        }
    }
}

/// Calls `change` for each of `entities` or, with `None`, for every chunk. A chunk for which it
/// returns `false` is marked as stale.
fn rewrite(
    chunks: &mut BTreeMap<u64, Chunk>,
    stale: &mut Vec<u64>,
    entities: Option<&[EntityKeys]>,
    mut change: impl FnMut(&mut Chunk, PickIds) -> bool,
) {
    let Some(entities) = entities else {
        let all = chunks.iter_mut().map(|(number, chunk)| (*number, change(chunk, 0..=i32::MAX)));
        return stale.extend(all.filter(|(_, is_done)| !is_done).map(|(number, _)| number));
    };
    for EntityKeys { order, .. } in entities {
        let (number, id) = (order / CHUNK_SIZE, *order as i32);
        let chunk = chunks.get_mut(&number).filter(|_| stale.last() != Some(&number));
        if chunk.is_some_and(|chunk| !change(chunk, id..=id)) {
            stale.push(number);
        }
    }
}
