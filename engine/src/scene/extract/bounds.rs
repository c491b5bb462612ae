//! The box around what can be seen of some entities.

use nalgebra_glm::{Mat4, vec3};

use super::Assets;
use super::placing::{Place, Placer};
use crate::asset::{Align, Bounds};
use crate::scene::entities::Moment;
use crate::scene::*;

impl Scene {
    /// The box around all that can be seen of an entity and its children, or of the whole scene.
    pub fn bounds(&mut self, root: Option<EntityId>) -> Bounds {
        self.bounds_of(self.tree(root).into_iter().map(|(entity, _)| entity).collect())
    }

    pub(crate) fn bounds_of(&mut self, entities: Vec<EntityId>) -> Bounds {
        self.update_poses(Moment::NOW);
        let (mut all, poses) = (Bounds::EMPTY, std::mem::take(&mut self.kept.poses));
        self.for_each_placed(entities, |components, entity, transform, assets| {
            let mut add = |own: Bounds| all = all.union(own.transformed(&transform));
            if let Some(mesh) = components.get::<&MeshComponent>() {
                assets.pieces(&mesh, |piece| {
                    let posed = piece.posed(poses.of(entity));
                    add(posed.map_or(piece.mesh.bounds(), |(part, pose)| pose.bounds(part)));
                });
            }
            add(flat_bounds(components, assets));
        });
        self.kept.poses = poses;
        all
    }

    /// Visits each of these entities, with its world transform.
    pub(in crate::scene) fn for_each_placed(
        &mut self,
        wanted: Vec<EntityId>,
        mut visit: impl FnMut(hecs::EntityRef, EntityId, Mat4, &mut Assets),
    ) {
        Placer::with(&self.entities, Moment::NOW, &mut self.kept.ancestors, |placer| {
            for entity in wanted.into_iter().filter_map(|entity| self.entities.get(entity)) {
                let Some(placed) = placer.placed(&Place::of(&entity)) else { continue };
                visit(placed.components, entity.listed.id, placed.transform, &mut self.assets);
            }
        });
    }
}

/// The box around an entity's 2D components, in its own space.
pub(in crate::scene) fn flat_bounds(entity: hecs::EntityRef, assets: &mut Assets) -> Bounds {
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
