//! What a scene keeps from frame to frame, so that entities at rest cost little more than a copy.
//!
//! Components change only through the scene, which notes what kind has been lent out. After a
//! transform, the meshes and plain sprites are moved. After one of those themselves, or a new entity,
//! all is gathered again. Text, lights and the rest are few, and are visited in every frame.

use std::any::TypeId;

use nalgebra_glm::Mat4;

use super::assets::{Assets, Piece};
use super::placing::{Place, Placer};
use super::submit_2d::draw_simple_sprite;
use super::*;
use crate::renderer::{DrawList, Frame, Quad};

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Staleness {
    Fresh,
    Moved,
    #[default]
    Changed,
}

#[derive(Default)]
pub(super) struct Retained {
    pub staleness: Staleness,
    meshes: Vec<(Place, Piece, Mat4)>,
    /// In the order of the quads of `lists`.
    sprites: Vec<Place>,
    /// Each of the other entities, and whether the next of `lists` comes before it.
    others: Vec<(Place, bool)>,
    lists: Vec<DrawList>,
    lists_in_use: usize,
    /// The sprites that are still to be put in a list, each with its plane and its order.
    waiting: Vec<(Option<f32>, i32, Place)>,
}

impl Retained {
    /// Some components of this type may change.
    #[inline]
    pub fn note(&mut self, lent: TypeId) {
        let moves = [TypeId::of::<Transform>(), TypeId::of::<JointAttachmentComponent>()];
        let changes = [
            TypeId::of::<SpriteComponent>(),
            TypeId::of::<MeshComponent>(),
            TypeId::of::<Record>(),
        ];
        if moves.contains(&lent) {
            self.staleness = self.staleness.max(Staleness::Moved);
        } else if changes.contains(&lent) {
            self.staleness = Staleness::Changed;
        }
    }

    /// Returns whether all was gathered again.
    pub fn update(&mut self, scene: &Scene, placer: &mut Placer, assets: &mut Assets) -> bool {
        // Between two steps, things are shown where their transforms are not.
        let afterwards =
            if scene.between_steps.is_some() { Staleness::Moved } else { Staleness::Fresh };
        let is_kept = match std::mem::replace(&mut self.staleness, afterwards).max(afterwards) {
            Staleness::Fresh => true,
            Staleness::Moved => self.follow(placer),
            Staleness::Changed => false,
        };
        if !is_kept {
            self.gather(scene, placer, assets);
        }
        !is_kept
    }

    /// `submit_other` is called in turn for each entity that is not kept.
    pub fn submit(
        &self,
        frame: &mut Frame,
        assets: &mut Assets,
        mut submit_other: impl FnMut(&mut Frame, Place, &mut Assets),
    ) {
        for (Place { id, .. }, piece, transform) in &self.meshes {
            match assets.posed(piece, *id) {
                Some(part) => frame.submit_part(part, &piece.effect, *transform, *id, piece.tint),
                None => {
                    frame.submit_tinted(&piece.mesh, &piece.effect, *transform, *id, piece.tint)
                }
            }
        }
        let mut lists = self.lists[..self.lists_in_use].iter();
        for &(place, follows_a_list) in &self.others {
            if follows_a_list && let Some(list) = lists.next() {
                frame.sprites_mut().append_quads(list);
            }
            submit_other(frame, place, assets);
        }
        lists.for_each(|list| frame.sprites_mut().append_quads(list));
    }

    /// Returns false if a sprite has left its plane.
    fn follow(&mut self, placer: &mut Placer) -> bool {
        for (place, _, transform) in &mut self.meshes {
            *transform = placer.matrix(place);
        }
        let mut places = self.sprites.iter();
        let mut next = || places.next().map_or(Quad::new([0.0; 2], [0.0; 2]), |it| placer.quad(it));
        self.lists[..self.lists_in_use].iter_mut().all(|list| list.move_quads(&mut next))
    }

    fn gather(&mut self, scene: &Scene, placer: &mut Placer, assets: &mut Assets) {
        self.meshes.clear();
        self.sprites.clear();
        self.others.clear();
        self.lists.iter_mut().for_each(DrawList::clear);
        self.lists_in_use = 0;

        let all = placer.parts;
        for &(id, entity) in scene.in_order.values() {
            let Some((record, _, mesh, sprite, has_more)) = all.get(entity) else { continue };
            if scene.is_hidden(id) {
                continue;
            }
            let place = Place::of(entity, record);
            if let Some(mesh) = mesh {
                let transform = placer.matrix(&place);
                assets.pieces(mesh, |piece| self.meshes.push((place, piece, transform)));
            }
            match sprite {
                Some(it) if !has_more && it.mode == SpriteMode::Simple && !it.layering.overlay => {
                    self.waiting.push((placer.quad(&place).level(), it.layering.order, place));
                }
                None if !has_more => {}
                _ => {
                    let follows_a_list = self.finish_list(placer, assets);
                    self.others.push((place, follows_a_list));
                }
            }
        }
        self.finish_list(placer, assets);
    }

    /// Sorts the waiting sprites into as few runs as may be. Returns whether there were any.
    fn finish_list(&mut self, placer: &mut Placer, assets: &mut Assets) -> bool {
        if self.waiting.is_empty() {
            return false;
        }
        self.waiting.sort_unstable_by(|a, b| {
            // Adding zero turns -0 into 0.
            let [first, second] = [a.0, b.0].map(|level| level.map_or(f32::INFINITY, |z| z + 0.0));
            first.total_cmp(&second).then((a.1, a.2.id).cmp(&(b.1, b.2.id)))
        });
        self.lists_in_use += 1;
        self.lists.resize_with(self.lists.len().max(self.lists_in_use), DrawList::new);
        let (list, all) = (&mut self.lists[self.lists_in_use - 1], placer.parts);
        for (_, _, place) in self.waiting.drain(..) {
            if let Some((.., Some(sprite), _)) = all.get(place.entity) {
                draw_simple_sprite(list, placer.quad(&place), sprite, place.id, assets);
                self.sprites.push(place);
            }
        }
        true
    }
}
