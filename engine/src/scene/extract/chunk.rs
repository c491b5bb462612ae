//! What is drawn for a stretch of a scene's entities, ready for any frame to share.
//!
//! A change that leaves an entity in the same run is written in place. After any other, the methods
//! here return `false`, and the chunk is gathered again.

use hecs::Or;
use nalgebra_glm::Mat4;
use rustc_hash::FxHashMap;

use super::assets::{Assets, Piece};
use super::flat::with_simple_sprite;
use super::placing::{Place, Placer};
use super::poses::Poses;
use super::runs::{Member, PickIds, Runs};
use crate::asset::animation::Affine;
use crate::renderer::{Instance, MeshLook, Quad, SharedQuad};
use crate::scene::entities::Record;
use crate::scene::*;

/// The components that are submitted anew in each frame.
type IsOther<'a> = Or<
    Or<
        Or<&'a CircleComponent, &'a TextComponent>,
        Or<&'a TileMapComponent, &'a ParticleEmitterComponent>,
    >,
    Or<&'a DirectionalLightComponent, Or<&'a PointLightComponent, &'a SpotLightComponent>>,
>;

/// A chunk has the entities of so many places in the order.
pub(super) const CHUNK_SIZE: u64 = 1024;

#[derive(Default)]
pub(super) struct Chunk {
    pub sprites: Runs<SpriteKey, SharedQuad>,
    /// Those that keep their shape. The key is a place in `looks`.
    pub meshes: Runs<usize, Instance>,
    pub looks: Vec<MeshLook>,
    /// For each of those in the scene's order: where a model's part is within its entity.
    offsets: Vec<Option<Mat4>>,
    /// The meshes that are animated, skinned or morphed.
    pub posed: Vec<(Place, EntityId, Piece)>,
    /// The entities that are lights, or draw more in 2D than a simple sprite.
    pub others: Vec<Place>,
}

/// What the sprites of one run share.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SpriteKey {
    /// How many of the chunk's `others` come before them.
    pub after_others: usize,
    plane: Plane,
    pub order: i32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Plane {
    /// The bits of its z.
    Level(u32),
    /// It is sorted by itself, so this is its pick id.
    Tilted(i32),
}

impl Plane {
    #[inline]
    fn of(quad: &Quad, place: &Place) -> Self {
        // Adding zero turns -0 into 0.
        quad.level().map_or(Self::Tilted(place.pick_id), |z| Self::Level((z + 0.0).to_bits()))
    }
}

/// Memory that is used again for each chunk that is gathered.
#[derive(Default)]
pub(super) struct Scratch {
    sprites: Vec<(Member<SpriteKey>, SharedQuad)>,
    meshes: Vec<(Member<usize>, Instance)>,
    looks: FxHashMap<MeshLook, usize>,
}

impl Chunk {
    /// Returns whether there are any entities in its stretch.
    pub fn gather(
        &mut self,
        number: u64,
        placer: &mut Placer,
        assets: &mut Assets,
        poses: &Poses,
        scratch: &mut Scratch,
    ) -> bool {
        self.looks.clear();
        self.offsets.clear();
        self.posed.clear();
        self.others.clear();
        let (entities, world) = (placer.entities, &placer.entities.world);
        let stretch = entities.in_order.range(number * CHUNK_SIZE..(number + 1) * CHUNK_SIZE);
        let any_is_hidden = world.query::<&Hidden>().iter().len() > 0;
        let shown =
            stretch.clone().filter(|(_, own)| !any_is_hidden || !entities.is_hidden(own.id));
        for components in shown.filter_map(|(_, own)| world.entity(own.handle).ok()) {
            let Some(record) = components.get::<&Record>() else { continue };
            let (place, id) = (Place::of(&record), record.listed.id);
            if let Some(mesh) = components.get::<&MeshComponent>() {
                let (transform, is_animated) = (placer.matrix(&place), poses.of(id).is_some());
                assets.pieces(&mesh, |piece| match piece.rigid_offset().filter(|_| !is_animated) {
                    Some(offset) => {
                        let rows = offset_by(&transform, self.offsets.push_mut(offset));
                        self.add_mesh(place, piece, rows, scratch);
                    }
                    None => self.posed.push((place, id, piece)),
                });
            }
            match components.get::<&SpriteComponent>() {
                _ if components.satisfies::<IsOther>() => self.others.push(place),
                Some(sprite) if is_simple(&sprite) => {
                    let (quad, after_others) = (placer.quad(&place), self.others.len());
                    let (plane, order) = (Plane::of(&quad, &place), sprite.layering.order);
                    let member = Member::new(place, SpriteKey { after_others, plane, order });
                    with_simple_sprite(quad, &sprite, place.pick_id, assets, |quad| {
                        let last = scratch.sprites.last().map(|(_, last)| last);
                        scratch.sprites.push((member, SharedQuad::new(&quad, last)));
                    });
                }
                Some(_) => self.others.push(place),
                None => {}
            }
        }
        self.sprites.fill(&mut scratch.sprites);
        self.meshes.fill(&mut scratch.meshes);
        scratch.looks.clear();
        stretch.clone().next().is_some()
    }

    fn add_mesh(&mut self, place: Place, piece: Piece, rows: Affine, scratch: &mut Scratch) {
        let Piece { mesh, effect, tint, .. } = piece;
        let look = MeshLook { mesh, effect, mirrored: rows.is_mirror(), tinted: tint.is_some() };
        let key = *scratch.looks.entry(look).or_insert_with_key(|look| {
            self.looks.push(look.clone());
            self.looks.len() - 1
        });
        scratch.meshes.push((Member::new(place, key), Instance::new(rows, place.pick_id, tint)));
    }

    /// Puts these entities where they now are.
    pub fn follow_transforms(&mut self, ids: PickIds, placer: &mut Placer) -> bool {
        self.sprites.rewrite(&ids, |_, Member { place, key, .. }, shared| {
            let quad = placer.quad(place);
            shared.move_to(&quad);
            Plane::of(&quad, place) == key.plane
        }) && self.meshes.rewrite(&ids, |number, Member { place, key, .. }, instance| {
            let rows = offset_by(&placer.matrix(place), &self.offsets[number]);
            instance.rows = rows.0;
            rows.is_mirror() == self.looks[*key].mirrored
        })
    }

    pub fn follow_sprites(
        &mut self,
        ids: PickIds,
        placer: &mut Placer,
        assets: &mut Assets,
    ) -> bool {
        self.sprites.rewrite(&ids, |_, Member { place, key, .. }, shared| {
            placer.entities.world.get::<&SpriteComponent>(place.handle).is_ok_and(|sprite| {
                let quad = placer.quad(place);
                with_simple_sprite(quad, &sprite, place.pick_id, assets, |quad| shared.set(&quad));
                is_simple(&sprite) && sprite.layering.order == key.order
            })
        })
    }

    /// Only a new tint is written in place.
    pub fn follow_mesh(&mut self, id: i32, mesh: &MeshComponent, assets: &mut Assets) -> bool {
        let mut pieces = Vec::new();
        assets.pieces(mesh, |piece| pieces.push(piece));
        let mut pieces = pieces.into_iter();
        let is_same = self.meshes.rewrite(&(id..=id), |number, member, instance| {
            let Some(piece) = pieces.next() else { return false };
            let MeshLook { mesh, effect, tinted, .. } = &self.looks[member.key];
            *instance = Instance::new(Affine(instance.rows), id, piece.tint);
            (&piece.mesh, &piece.effect, piece.tint.is_some()) == (mesh, effect, *tinted)
                && piece.rigid_offset() == Some(self.offsets[number])
        });
        is_same && pieces.len() == 0 && self.posed.iter().all(|(place, ..)| place.pick_id != id)
    }
}

fn is_simple(sprite: &SpriteComponent) -> bool {
    sprite.mode == SpriteMode::Simple && !sprite.layering.overlay
}

#[inline]
fn offset_by(transform: &Mat4, offset: &Option<Mat4>) -> Affine {
    offset.as_ref().map_or(*transform, |offset| transform * offset).into()
}
