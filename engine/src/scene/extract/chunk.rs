//! The cached draw data of one chunk: a range of a scene's entities. Frames share it without
//! copying.
//!
//! A change that leaves an entity in the same run is written in place. After any other change, the
//! `update_*` methods return `false`, and the chunk is rebuilt.

use hecs::Or;
use nalgebra_glm::Mat4;
use rustc_hash::FxHashMap;

use super::assets::{Assets, Submesh};
use super::poses::Poses;
use super::runs::{PickIds, RunEntry, Runs};
use super::two_d::with_simple_sprite;
use super::world_transforms::{DrawableId, TransformResolver};
use crate::asset::animation::Affine;
use crate::renderer::{Instance, MeshBatchKey, Quad, SharedQuad};
use crate::scene::entities::Record;
use crate::scene::*;
use crate::spec::Blend;

/// Matches the components that are not cached, and so are submitted afresh in each frame.
type IsOther<'a> = Or<
    Or<
        Or<&'a CircleComponent, &'a TextComponent>,
        Or<&'a TileMapComponent, &'a ParticleEmitterComponent>,
    >,
    Or<&'a DirectionalLightComponent, Or<&'a PointLightComponent, &'a SpotLightComponent>>,
>;

/// The number of positions in the scene's order that one chunk covers.
pub(super) const CHUNK_SIZE: u64 = 1024;

/// The sprites and meshes of up to [`CHUNK_SIZE`] entities, sorted so that they draw in few calls.
#[derive(Default)]
pub(super) struct Chunk {
    pub sprites: Runs<SpriteKey, SharedQuad>,
    /// The instances of rigid meshes. The key is an index into `batch_keys`.
    pub meshes: Runs<usize, Instance>,
    pub batch_keys: Vec<MeshBatchKey>,
    /// For each rigid mesh, in the scene's order, the transform of its model part within its
    /// entity.
    offsets: Vec<Option<Mat4>>,
    /// The meshes that are animated, skinned or morphed.
    pub posed: Vec<(DrawableId, EntityId, Submesh)>,
    /// The entities that are not cached: lights, and anything in 2D but a simple sprite.
    pub others: Vec<DrawableId>,
}

/// What the sprites of one run share.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SpriteKey {
    /// How many of the chunk's `others` are drawn before these sprites.
    pub after_others: usize,
    plane: Plane,
    pub order: i32,
}

/// The plane that a sprite lies in. Only sprites in the same plane can share a run.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Plane {
    /// The sprite is parallel to the xy plane. This holds the bits of its z.
    Level(u32),
    /// The sprite is tilted, and so is sorted by itself. This holds its pick id.
    Tilted(i32),
}

impl Plane {
    #[inline]
    fn of(quad: &Quad, drawable: &DrawableId) -> Self {
        // Adding zero turns -0 into 0.
        quad.level().map_or(Self::Tilted(drawable.pick_id), |z| Self::Level((z + 0.0).to_bits()))
    }
}

/// Memory that is reused for each chunk that is rebuilt.
#[derive(Default)]
pub(super) struct Scratch {
    sprites: Vec<(RunEntry<SpriteKey>, SharedQuad)>,
    meshes: Vec<(RunEntry<usize>, Instance)>,
    batch_keys: FxHashMap<MeshBatchKey, usize>,
}

impl Chunk {
    /// Rebuilds the chunk with this number from its entities, and returns whether it has any.
    pub fn rebuild(
        &mut self,
        number: u64,
        resolver: &mut TransformResolver,
        assets: &mut Assets,
        poses: &Poses,
        scratch: &mut Scratch,
    ) -> bool {
        self.batch_keys.clear();
        self.offsets.clear();
        self.posed.clear();
        self.others.clear();
        let (entities, world) = (resolver.entities, &resolver.entities.world);
        let range = entities.in_order.range(number * CHUNK_SIZE..(number + 1) * CHUNK_SIZE);
        let any_is_hidden = world.query::<Or<&Hidden, &StatusComponent>>().iter().len() > 0;
        let has_billboards = world.query::<&BillboardComponent>().iter().len() > 0;
        let shown =
            range.clone().filter(|(_, keys)| !any_is_hidden || !entities.is_hidden(keys.id));
        for components in shown.filter_map(|(_, keys)| world.entity(keys.handle).ok()) {
            let Some(record) = components.get::<&Record>() else { continue };
            let (drawable, id) = (DrawableId::of(&record), record.keys.id);
            if let Some(mesh) = components.get::<&MeshComponent>()
                && !components.has::<AroundCamera>()
            {
                let (transform, is_animated) = (resolver.matrix(&drawable), poses.of(id).is_some());
                assets.for_each_submesh(&mesh, |submesh| {
                    match submesh.rigid_offset().filter(|_| !is_animated) {
                        Some(offset) => {
                            let rows = offset_by(&transform, self.offsets.push_mut(offset));
                            self.add_mesh(drawable, submesh, rows, scratch);
                        }
                        None => self.posed.push((drawable, id, submesh)),
                    }
                });
            }
            match components.get::<&SpriteComponent>() {
                _ if components.satisfies::<IsOther>() => self.others.push(drawable),
                Some(sprite)
                    if is_simple(&sprite)
                        && !(has_billboards && entities.billboard_of(id).is_some()) =>
                {
                    let (quad, after_others) = (resolver.quad(&drawable), self.others.len());
                    let (plane, order) = (Plane::of(&quad, &drawable), sprite.layering.order);
                    let entry = RunEntry::new(drawable, SpriteKey { after_others, plane, order });
                    with_simple_sprite(quad, &sprite, drawable.pick_id, assets, |quad| {
                        let last = scratch.sprites.last().map(|(_, last)| last);
                        scratch.sprites.push((entry, SharedQuad::new(&quad, last)));
                    });
                }
                Some(_) => self.others.push(drawable),
                None => {}
            }
        }
        self.sprites.fill(&mut scratch.sprites);
        self.meshes.fill(&mut scratch.meshes);
        scratch.batch_keys.clear();
        range.clone().next().is_some()
    }

    fn add_mesh(
        &mut self,
        drawable: DrawableId,
        submesh: Submesh,
        rows: Affine,
        scratch: &mut Scratch,
    ) {
        let Submesh { mesh, effect, tint, .. } = submesh;
        let batch_key =
            MeshBatchKey { mesh, effect, mirrored: rows.is_mirror(), tinted: tint.is_some() };
        let key = *scratch.batch_keys.entry(batch_key).or_insert_with_key(|batch_key| {
            self.batch_keys.push(batch_key.clone());
            self.batch_keys.len() - 1
        });
        scratch
            .meshes
            .push((RunEntry::new(drawable, key), Instance::new(rows, drawable.pick_id, tint)));
    }

    /// Updates the transforms of these entities in place.
    pub fn update_transforms(&mut self, ids: PickIds, resolver: &mut TransformResolver) -> bool {
        self.sprites.rewrite(&ids, |_, RunEntry { drawable, key, .. }, shared| {
            let quad = resolver.quad(drawable);
            shared.move_to(&quad);
            Plane::of(&quad, drawable) == key.plane
        }) && self.meshes.rewrite(&ids, |number, RunEntry { drawable, key, .. }, instance| {
            let rows = offset_by(&resolver.matrix(drawable), &self.offsets[number]);
            instance.rows = rows.0;
            rows.is_mirror() == self.batch_keys[*key].mirrored
        })
    }

    /// Updates the colours and textures of these entities' sprites in place.
    pub fn update_sprites(
        &mut self,
        ids: PickIds,
        resolver: &mut TransformResolver,
        assets: &mut Assets,
    ) -> bool {
        self.sprites.rewrite(&ids, |_, RunEntry { drawable, key, .. }, shared| {
            resolver.entities.world.get::<&SpriteComponent>(drawable.handle).is_ok_and(|sprite| {
                let quad = resolver.quad(drawable);
                with_simple_sprite(quad, &sprite, drawable.pick_id, assets, |quad| {
                    shared.set(&quad)
                });
                is_simple(&sprite) && sprite.layering.order == key.order
            })
        })
    }

    /// Updates an entity's mesh in place, which works only if no more than its tint has changed.
    pub fn update_mesh(&mut self, id: i32, mesh: &MeshComponent, assets: &mut Assets) -> bool {
        let mut submeshes = Vec::new();
        assets.for_each_submesh(mesh, |submesh| submeshes.push(submesh));
        let mut submeshes = submeshes.into_iter();
        let is_same = self.meshes.rewrite(&(id..=id), |number, entry, instance| {
            let Some(submesh) = submeshes.next() else { return false };
            let MeshBatchKey { mesh, effect, tinted, .. } = &self.batch_keys[entry.key];
            *instance = Instance::new(Affine(instance.rows), id, submesh.tint);
            (&submesh.mesh, &submesh.effect, submesh.tint.is_some()) == (mesh, effect, *tinted)
                && submesh.rigid_offset() == Some(self.offsets[number])
        });
        is_same
            && submeshes.len() == 0
            && self.posed.iter().all(|(drawable, ..)| drawable.pick_id != id)
    }
}

/// Whether a sprite can be cached. The renderer must know of any that multiplies, and does not
/// look through the cache for one.
fn is_simple(sprite: &SpriteComponent) -> bool {
    let Layering { overlay, blend, .. } = sprite.layering;
    sprite.mode == SpriteMode::Simple && !overlay && blend != Blend::Multiply
}

#[inline]
fn offset_by(transform: &Mat4, offset: &Option<Mat4>) -> Affine {
    offset.as_ref().map_or(*transform, |offset| transform * offset).into()
}
