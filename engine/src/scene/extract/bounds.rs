//! Works out the bounding box of entities.

use nalgebra_glm::{Mat4, vec3};

use super::Assets;
use super::world_transforms::{DrawableId, TransformResolver};
use crate::asset::{Align, Bounds};
use crate::scene::entities::Moment;
use crate::scene::*;

impl Scene {
    /// The bounding box, in the world, of all that an entity and its descendants draw. With `None`,
    /// it is that of the whole scene.
    pub fn bounds(&mut self, root: Option<EntityId>) -> Bounds {
        self.bounds_of(self.tree(root).into_iter().map(|(entity, _)| entity).collect())
    }

    pub(crate) fn bounds_of(&mut self, entities: Vec<EntityId>) -> Bounds {
        self.update_poses(Moment::NOW);
        let (mut all, poses) = (Bounds::EMPTY, std::mem::take(&mut self.cache.poses));
        self.for_each_with_transform(entities, |components, entity, transform, assets| {
            let mut add = |local: Bounds| all = all.union(local.transformed(&transform));
            if let Some(mesh) = components.get::<&MeshComponent>() {
                assets.for_each_submesh(&mesh, |submesh| {
                    let posed = submesh.posed(poses.of(entity));
                    add(posed.map_or(submesh.mesh.bounds(), |(part, pose)| pose.bounds(part)));
                });
            }
            add(bounds_2d(components, assets));
        });
        self.cache.poses = poses;
        all
    }

    /// Visits each of these entities, with its world transform.
    pub(in crate::scene) fn for_each_with_transform(
        &mut self,
        wanted: Vec<EntityId>,
        mut visit: impl FnMut(hecs::EntityRef, EntityId, Mat4, &mut Assets),
    ) {
        let (entities, ancestors) = (&self.entities, &mut self.cache.ancestors);
        TransformResolver::with(entities, Moment::NOW, ancestors, |resolver| {
            for record in wanted.into_iter().filter_map(|entity| entities.get(entity)) {
                if let Some(entity) = resolver.resolve(&DrawableId::of(&record)) {
                    visit(entity.components, record.keys.id, entity.transform, &mut self.assets);
                }
            }
        });
    }
}

/// The bounding box of an entity's 2D components, in its own space.
pub(in crate::scene) fn bounds_2d(entity: hecs::EntityRef, assets: &mut Assets) -> Bounds {
    let mut bounds = Bounds::EMPTY;
    let mut add = |[left, bottom]: [f32; 2], [right, top]: [f32; 2]| {
        bounds = bounds.union(Bounds { min: vec3(left, bottom, 0.0), max: vec3(right, top, 0.0) });
    };
    if entity.has::<SpriteComponent>()
        || entity.has::<CircleComponent>()
        || entity.has::<ParticleEmitterComponent>()
    {
        add([-0.5; 2], [0.5; 2]);
    }
    if let Some(text) = entity.get::<&TextComponent>() {
        let size = assets.text_style(&text).measure(&text.text);
        let left = match text.align {
            Align::Left => 0.0,
            Align::Center => -0.5 * size.x,
            Align::Right => -size.x,
        };
        add([left, 0.8 - size.y], [left + size.x, 0.8]);
    }
    if let Some(map) = entity.get::<&TileMapComponent>() {
        let [columns, rows] = map.size().map(|count| count as f32);
        add([0.0, -rows], [columns, 0.0]);
    }
    bounds
}
