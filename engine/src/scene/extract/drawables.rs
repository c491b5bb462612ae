//! All that a scene draws, in chunks, so that a frame's work follows what has changed.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Assets;
use super::chunk::{CHUNK_SIZE, Chunk, Scratch};
use super::placing::{Placed, Placer};
use super::poses::Poses;
use super::runs::PickIds;
use crate::asset::animation::Animator;
use crate::renderer::{Frame, MeshLook};
use crate::scene::entities::log::{Changed, Revision, Topic, presence, value};
use crate::scene::entities::{Listed, Record};
use crate::scene::*;

/// What decides how an entity is drawn, together with those under it.
const INHERITED: &[Topic] = &[
    value::<Record>(),
    presence::<Hidden>(),
    presence::<Animator>(),
    presence::<JointAttachmentComponent>(),
];
/// What decides that for the entity alone.
const OWN: &[Topic] = &[
    presence::<SpriteComponent>(),
    presence::<MeshComponent>(),
    presence::<CircleComponent>(),
    presence::<TextComponent>(),
    presence::<TileMapComponent>(),
    presence::<ParticleEmitterComponent>(),
    presence::<DirectionalLightComponent>(),
    presence::<PointLightComponent>(),
    presence::<SpotLightComponent>(),
];
const MOTION: &[Topic] = &[value::<Transform>(), value::<JointAttachmentComponent>()];

#[derive(Default)]
pub(super) struct Drawables {
    chunks: BTreeMap<u64, Chunk>,
    /// Each chunk's runs of meshes, with those of one look together: its number, and the run's.
    mesh_runs: Vec<(usize, u64, usize)>,
    seen: Revision,
    /// What has moved since this was last shown on its way somewhere.
    settled: Revision,
    assets_seen: u64,
    /// The numbers of the chunks that must be gathered again.
    stale: Vec<u64>,
    changed: Changed,
    scratch: Scratch,
    ranks: FxHashMap<MeshLook, usize>,
}

impl Drawables {
    pub fn catch_up(&mut self, placer: &mut Placer, assets: &mut Assets, poses: &Poses) {
        let entities = placer.entities;
        let has_new_assets = std::mem::replace(&mut self.assets_seen, assets.store.revision)
            != assets.store.revision;
        if has_new_assets || self.follow_changes(placer, assets).is_none() {
            self.stale.extend(self.chunks.keys());
            self.stale.extend(entities.in_order.keys().map(|order| order / CHUNK_SIZE));
        }
        self.seen = entities.log.revision();
        self.settled = entities.settled_until(placer.moment);
        if self.stale.is_empty() {
            return;
        }
        self.stale.sort_unstable();
        self.stale.dedup();
        for number in self.stale.drain(..) {
            let chunk = self.chunks.entry(number).or_default();
            if !chunk.gather(number, placer, assets, poses, &mut self.scratch) {
                self.chunks.remove(&number);
            }
        }
        self.sort_mesh_runs();
    }

    /// `None` if there are too many to follow.
    fn follow_changes(&mut self, placer: &mut Placer, assets: &mut Assets) -> Option<()> {
        let Self { chunks, stale, changed, .. } = self;
        let entities = placer.entities;
        let reshaped = changed.since(entities, self.seen, INHERITED, OWN)?;
        stale.extend(reshaped.iter().map(|entity| entity.order / CHUNK_SIZE));

        let remade = changed.since(entities, self.seen, &[], &[value::<MeshComponent>()])?;
        rewrite(chunks, stale, Some(remade), |chunk, ids| {
            let entity = entities.in_order.get(&(*ids.start() as u64));
            let mesh = entity.and_then(|entity| entities.get::<MeshComponent>(entity.id));
            mesh.is_some_and(|mesh| chunk.follow_mesh(*ids.start(), &mesh, assets))
        });
        let restyled = changed.since(entities, self.seen, &[], &[value::<SpriteComponent>()]);
        rewrite(chunks, stale, restyled, |chunk, ids| chunk.follow_sprites(ids, placer, assets));

        let since = self.settled.min(entities.settled_until(placer.moment));
        let is_few = entities.has_few(value::<Transform>(), since);
        let moved = if is_few { changed.since(entities, since, MOTION, &[]) } else { None };
        rewrite(chunks, stale, moved, |chunk, ids| chunk.follow_transforms(ids, placer));
        Some(())
    }

    /// Looks come in the order in which the scene first has them.
    fn sort_mesh_runs(&mut self) {
        self.mesh_runs.clear();
        for (number, chunk) in &self.chunks {
            for (run, look) in chunk.looks.iter().enumerate() {
                let next = self.ranks.len();
                let rank = *self.ranks.entry(look.clone()).or_insert(next);
                self.mesh_runs.push((rank, *number, run));
            }
        }
        self.mesh_runs.sort_unstable();
        self.ranks.clear();
    }

    /// `submit_other` is called in turn for each entity that is not kept.
    pub fn submit(
        &self,
        frame: &mut Frame,
        placer: &mut Placer,
        poses: &Poses,
        mut submit_other: impl FnMut(&mut Frame, Placed),
    ) {
        for (_, number, run) in &self.mesh_runs {
            let Chunk { meshes, looks, .. } = &self.chunks[number];
            frame.submit_shared(&looks[*run], &meshes.items, meshes.runs[*run].1.clone());
        }
        for Chunk { sprites, posed, others, .. } in self.chunks.values() {
            for (place, entity, piece) in posed {
                let Some(part) = piece.posed(poses.of(*entity)) else { continue };
                let transform = placer.matrix(place);
                frame.submit_part(part, &piece.effect, transform, place.pick_id, piece.tint);
            }
            let mut runs = sprites.runs.iter().peekable();
            for done in 0..=others.len() {
                while let Some((key, run)) = runs.next_if(|(key, _)| key.after_others == done) {
                    frame.sprites_mut().draw_shared(&sprites.items, run.clone(), key.order);
                }
                if let Some(placed) = others.get(done).and_then(|place| placer.placed(place)) {
                    submit_other(frame, placed);
                }
            }
        }
    }
}

/// Has `change` rewrite these entities, or with `None` all. A chunk that it fails on is stale.
fn rewrite(
    chunks: &mut BTreeMap<u64, Chunk>,
    stale: &mut Vec<u64>,
    entities: Option<&[Listed]>,
    mut change: impl FnMut(&mut Chunk, PickIds) -> bool,
) {
    let Some(entities) = entities else {
        let all = chunks.iter_mut().map(|(number, chunk)| (*number, change(chunk, 0..=i32::MAX)));
        return stale.extend(all.filter(|(_, is_done)| !is_done).map(|(number, _)| number));
    };
    for Listed { order, .. } in entities {
        let (number, id) = (order / CHUNK_SIZE, *order as i32);
        let chunk = chunks.get_mut(&number).filter(|_| stale.last() != Some(&number));
        if chunk.is_some_and(|chunk| !change(chunk, id..=id)) {
            stale.push(number);
        }
    }
}
