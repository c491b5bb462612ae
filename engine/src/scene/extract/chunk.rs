//! What is drawn for a stretch of a scene's entities, ready for any frame to share.
//!
//! A change that leaves an entity in the same run is written in place. After any other, the methods
//! here return `false`, and the chunk is gathered again.

use std::ops::RangeInclusive;

use hecs::Or;
use nalgebra_glm::Mat4;
use rustc_hash::FxHashMap;

use super::assets::{Assets, Piece};
use super::flat::with_simple_sprite;
use super::placing::{Place, Placer};
use super::poses::Poses;
use super::runs::{Member, Runs};
use crate::asset::animation::Affine;
use crate::asset::{Effect, Handle, Mesh};
use crate::renderer::{Instance, Quad, SharedQuad};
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

#[derive(Default)]
pub(super) struct Chunk {
    pub sprites: Runs<SpriteKey, SharedQuad>,
    /// Those that keep their shape. The key is a place in `looks`.
    pub meshes: Runs<u32, Instance>,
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

/// What the instances of one draw call share.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct MeshLook {
    pub mesh: Handle<Mesh>,
    pub effect: Handle<Effect>,
    pub mirrored: bool,
    pub tinted: bool,
}

/// Memory that is used again for each chunk that is gathered.
#[derive(Default)]
pub(super) struct Scratch {
    sprites: Vec<(Member<SpriteKey>, SharedQuad)>,
    meshes: Vec<(Member<u32>, Instance)>,
    looks: FxHashMap<MeshLook, u32>,
}

impl Chunk {
    pub fn is_empty(&self) -> bool {
        self.sprites.runs.len() + self.looks.len() + self.posed.len() + self.others.len() == 0
    }

    pub fn gather(
        &mut self,
        orders: RangeInclusive<u64>,
        placer: &mut Placer,
        (assets, poses): (&mut Assets, &Poses),
        scratch: &mut Scratch,
    ) {
        self.looks.clear();
        self.offsets.clear();
        self.posed.clear();
        self.others.clear();
        let entities = placer.entities;
        let any_is_hidden = entities.world.query::<&Hidden>().iter().len() > 0;
        for entity in entities.in_order.range(orders).map(|(_, entity)| entity) {
            let Ok(components) = entities.world.entity(entity.handle) else { continue };
            let Some(place) = components.get::<&Record>().as_deref().map(Place::of) else {
                continue;
            };
            if any_is_hidden && entities.is_hidden(entity.id) {
                continue;
            }
            if let Some(mesh) = components.get::<&MeshComponent>() {
                let (transform, is_animated) =
                    (placer.matrix(&place), poses.of(entity.id).is_some());
                assets.pieces(&mesh, |piece| match piece.rigid_offset().filter(|_| !is_animated) {
                    Some(offset) => self.add_mesh(place, (piece, offset), &transform, scratch),
                    None => self.posed.push((place, entity.id, piece)),
                });
            }
            match components.get::<&SpriteComponent>() {
                _ if components.satisfies::<IsOther>() => self.others.push(place),
                Some(sprite) if is_simple(&sprite) => {
                    let (quad, order) = (placer.quad(&place), sprite.layering.order);
                    let key = SpriteKey {
                        after_others: self.others.len(),
                        plane: Plane::of(&quad, &place),
                        order,
                    };
                    let shared = with_simple_sprite(quad, &sprite, place.pick_id, assets, |quad| {
                        SharedQuad::new(&quad)
                    });
                    scratch.sprites.push((Member::new(place, key), shared));
                }
                Some(_) => self.others.push(place),
                None => {}
            }
        }
        self.sprites.fill(&mut scratch.sprites);
        self.meshes.fill(&mut scratch.meshes);
        scratch.looks.clear();
    }

    fn add_mesh(
        &mut self,
        place: Place,
        (piece, offset): (Piece, Option<Mat4>),
        transform: &Mat4,
        scratch: &mut Scratch,
    ) {
        let (Piece { mesh, effect, tint, .. }, rows) = (piece, offset_by(transform, &offset));
        let look = MeshLook { mesh, effect, mirrored: rows.is_mirror(), tinted: tint.is_some() };
        let key = *scratch.looks.entry(look).or_insert_with_key(|look| {
            self.looks.push(look.clone());
            self.looks.len() as u32 - 1
        });
        self.offsets.push(offset);
        scratch.meshes.push((Member::new(place, key), Instance::new(rows, place.pick_id, tint)));
    }

    /// Puts the entities with these pick ids where they now are.
    pub fn follow_transforms(&mut self, ids: RangeInclusive<i32>, placer: &mut Placer) -> bool {
        self.sprites.rewrite(&ids, |_, Member { place, key, .. }, shared| {
            let quad = placer.quad(place);
            shared.move_to(&quad);
            Plane::of(&quad, place) == key.plane
        }) && self.meshes.rewrite(&ids, |number, Member { place, key, .. }, instance| {
            let rows = offset_by(&placer.matrix(place), &self.offsets[number]);
            instance.rows = rows.0;
            rows.is_mirror() == self.looks[*key as usize].mirrored
        })
    }

    pub fn follow_sprites(
        &mut self,
        ids: RangeInclusive<i32>,
        placer: &mut Placer,
        assets: &mut Assets,
    ) -> bool {
        self.sprites.rewrite(&ids, |_, Member { place, key, .. }, shared| {
            let Ok(sprite) = placer.entities.world.get::<&SpriteComponent>(place.handle) else {
                return false;
            };
            *shared =
                with_simple_sprite(placer.quad(place), &sprite, place.pick_id, assets, |quad| {
                    SharedQuad::new(&quad)
                });
            is_simple(&sprite) && sprite.layering.order == key.order
        })
    }

    /// Only a new tint is written in place.
    pub fn follow_mesh(&mut self, pick_id: i32, mesh: &MeshComponent, assets: &mut Assets) -> bool {
        let mut pieces = Vec::new();
        assets.pieces(mesh, |piece| pieces.push(piece));
        let mut pieces = pieces.into_iter();
        let is_same = self.meshes.rewrite(&(pick_id..=pick_id), |number, member, instance| {
            let (Some(piece), look) = (pieces.next(), &self.looks[member.key as usize]) else {
                return false;
            };
            *instance = Instance::new(Affine(instance.rows), pick_id, piece.tint);
            (&piece.mesh, &piece.effect, piece.tint.is_some())
                == (&look.mesh, &look.effect, look.tinted)
                && piece.rigid_offset() == Some(self.offsets[number])
        });
        is_same
            && pieces.len() == 0
            && self.posed.iter().all(|(place, ..)| place.pick_id != pick_id)
    }
}

fn is_simple(sprite: &SpriteComponent) -> bool {
    sprite.mode == SpriteMode::Simple && !sprite.layering.overlay
}

#[inline]
fn offset_by(transform: &Mat4, offset: &Option<Mat4>) -> Affine {
    offset.as_ref().map_or(*transform, |offset| transform * offset).into()
}
