//! All that a scene draws, in chunks, so that a frame's work follows what has changed.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::Assets;
use super::chunk::{Chunk, MeshLook, Scratch};
use super::placing::{Placed, Placer};
use super::poses::Poses;
use crate::asset::animation::Animator;
use crate::renderer::Frame;
use crate::scene::entities::log::{Changed, Revision, Topic, presence, value};
use crate::scene::entities::{Listed, Record};
use crate::scene::*;

/// A chunk has the entities of so many places in the order.
const CHUNK_SIZE: u64 = 1024;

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
        if self.assets_seen != assets.store.revision
            || self.follow_changes(placer, assets).is_none()
        {
            self.stale.extend(self.chunks.keys());
            self.stale.extend(entities.in_order.keys().map(|order| order / CHUNK_SIZE));
        }
        (self.seen, self.settled) =
            (entities.log.revision(), entities.settled_until(placer.moment));
        self.assets_seen = assets.store.revision;
        if self.stale.is_empty() {
            return;
        }
        self.stale.sort_unstable();
        self.stale.dedup();
        for number in self.stale.drain(..) {
            let orders = number * CHUNK_SIZE..=(number + 1) * CHUNK_SIZE - 1;
            self.chunks.entry(number).or_default().gather(
                orders,
                placer,
                (assets, poses),
                &mut self.scratch,
            );
        }
        self.chunks.retain(|_, chunk| !chunk.is_empty());
        self.sort_mesh_runs();
    }

    /// `None` if there are too many to follow.
    fn follow_changes(&mut self, placer: &mut Placer, assets: &mut Assets) -> Option<()> {
        let Self { chunks, stale, changed, .. } = self;
        let entities = placer.entities;
        let reshaped = changed.since(entities, self.seen, INHERITED, OWN)?;
        stale.extend(reshaped.iter().map(|entity| entity.order / CHUNK_SIZE));

        for entity in changed.since(entities, self.seen, &[], &[value::<MeshComponent>()])? {
            let (number, mesh) =
                (entity.order / CHUNK_SIZE, entities.get::<MeshComponent>(entity.id));
            let follow = |(chunk, mesh): (&mut Chunk, hecs::Ref<_>)| {
                chunk.follow_mesh(entity.order as i32, &mesh, assets)
            };
            if stale.last() != Some(&number)
                && !chunks.get_mut(&number).zip(mesh).is_some_and(follow)
            {
                stale.push(number);
            }
        }
        let restyled = changed.since(entities, self.seen, &[], &[value::<SpriteComponent>()]);
        rewrite(chunks, stale, restyled, |chunk, ids| chunk.follow_sprites(ids, placer, assets));

        let since = self.settled.min(entities.settled_until(placer.moment));
        let is_few = entities
            .log
            .since(since, value::<Transform>())
            .is_some_and(|mut moves| moves.nth(entities.many()).is_none());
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
                self.mesh_runs.push((
                    *self.ranks.entry(look.clone()).or_insert(next),
                    *number,
                    run,
                ));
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
            let MeshLook { mesh, effect, mirrored, tinted } = &looks[*run];
            frame.submit_shared(
                (mesh, effect),
                [*mirrored, *tinted],
                &meshes.items,
                meshes.runs[*run].1.clone(),
            );
        }
        for Chunk { sprites, posed, others, .. } in self.chunks.values() {
            for (place, entity, piece) in posed {
                if let Some(part) = piece.posed(poses.of(*entity)) {
                    frame.submit_part(
                        part,
                        &piece.effect,
                        placer.matrix(place),
                        place.pick_id,
                        piece.tint,
                    );
                }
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
    mut change: impl FnMut(&mut Chunk, RangeInclusive<i32>) -> bool,
) {
    let Some(entities) = entities else {
        let failed = chunks
            .iter_mut()
            .filter_map(|(number, chunk)| (!change(chunk, 0..=i32::MAX)).then_some(*number));
        return stale.extend(failed);
    };
    for Listed { order, .. } in entities {
        let (number, id) = (order / CHUNK_SIZE, *order as i32);
        if chunks.get_mut(&number).is_some_and(|chunk| !change(chunk, id..=id)) {
            stale.push(number);
        }
    }
}
