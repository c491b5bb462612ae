//! From entities to a frame.

use std::mem::take;

use nalgebra_glm::Mat4;
use rustc_hash::FxHashSet;

use super::assets::Assets;
use super::entities::Record;
use super::placing::{Ancestors, Place, Placer};
use super::submit_2d::{Flat, Placed, flat_bounds, text_style};
use super::{
    CameraComponent, DirectionalLightComponent, EntityId, MeshComponent, PointLightComponent,
    Scene, SkyMode, SpotLightComponent, SpriteComponent, TextComponent, TileMapComponent,
};
use crate::asset::{Bounds, Handle, Mesh, Progress};
use crate::renderer::{Camera, Frame, Light, LightKind, Sky};

/// Memory that is used again for each frame.
#[derive(Default)]
pub(super) struct Scratch {
    ancestors: Ancestors,
    flat: Flat,
}

impl Scene {
    /// Submits its settings, its primary camera and all its entities, each with its
    /// [`pick_id`](Self::pick_id). A scene with neither a camera nor a light is lent a sun.
    pub fn submit(&mut self, frame: &mut Frame) {
        let _scope = crate::profile::scope("submit the scene");
        let settings = &self.settings;
        frame.submit_background_color(settings.background);
        *frame.look_mut() = settings.look;
        if settings.sky != SkyMode::Off {
            let environment = self.assets.environment(settings.sky_path.as_deref());
            frame.submit_sky(&Sky {
                environment,
                intensity: settings.sky_intensity,
                visible: settings.sky == SkyMode::Visible,
            });
        }

        let has_light = self.submit_entities(frame);
        match self.primary_camera() {
            Some(camera) => frame.submit_camera(camera),
            None if has_light => {}
            None => frame.submit_light(Light::directional([0.35, -0.8, -0.6], 3.0)),
        }
        self.own.sweep();
    }

    /// Returns whether any of them is a light.
    fn submit_entities(&mut self, frame: &mut Frame) -> bool {
        self.update_poses();
        let (mut assets, mut retained) = (take(&mut self.assets), take(&mut self.retained));
        let Scratch { mut ancestors, mut flat } = take(&mut self.scratch);
        flat.begin(self.between_steps.map_or(0.0, |it| it.seconds_early));

        let lights_before = frame.lights().len();
        Placer::with(self, &mut ancestors, |placer| {
            let has_seen_all = retained.update(self, placer, &mut assets);
            retained.submit(frame, &mut assets, |frame, place, assets| {
                let Ok(entity) = self.world.entity(place.entity) else { return };
                let transform = placer.matrix(&place);
                flat.submit(frame, Placed { entity, id: place.id, transform }, assets);
                lights(entity, &transform).for_each(|light| frame.submit_light(light));
            });
            if has_seen_all {
                assets.sweep();
            }
        });
        (self.assets, self.retained, self.scratch) =
            (assets, retained, Scratch { ancestors, flat });
        frame.lights().len() > lights_before
    }

    /// The first camera that is marked as primary. In a scene that came from the series it is the
    /// last, as it is there.
    pub fn primary_camera(&self) -> Option<Camera> {
        self.primary_camera_entity().map(|(_, camera)| camera)
    }

    pub(crate) fn primary_camera_entity(&self) -> Option<(EntityId, Camera)> {
        let mut cameras = self.world.query::<(&Record, &CameraComponent)>();
        let primary = cameras.iter().filter(|(_, camera)| camera.primary);
        let (record, camera) = match self.last_camera_wins {
            true => primary.max_by_key(|(record, _)| record.order)?,
            false => primary.min_by_key(|(record, _)| record.order)?,
        };
        Some((record.id, Camera::new(self.world_transform(record.id), camera.projection())))
    }

    /// The box around all that can be seen of an entity and its children, or of the whole scene.
    pub fn bounds(&mut self, root: Option<EntityId>) -> Bounds {
        match root {
            Some(root) => self.bounds_of(&[root]),
            None => self.bounds_where(|_| true),
        }
    }

    /// The same around several.
    pub(crate) fn bounds_of(&mut self, roots: &[EntityId]) -> Bounds {
        let ids = self.trees(roots).into_iter().filter_map(|(entity, _)| self.pick_id(entity));
        let ids: FxHashSet<i32> = ids.collect();
        self.bounds_where(|id| ids.contains(&id))
    }

    fn bounds_where(&mut self, is_wanted: impl Fn(i32) -> bool) -> Bounds {
        let mut all = Bounds::EMPTY;
        self.update_poses();
        self.for_each_entity(|entity, id, transform, assets| {
            if !is_wanted(id) {
                return;
            }
            let mut add = |own: Bounds| all = all.union(own.transformed(&transform));
            if let Some(mesh) = entity.get::<&MeshComponent>() {
                let mut pieces = Vec::new();
                assets.pieces(&mesh, |piece| pieces.push(piece));
                for piece in &pieces {
                    let posed = assets.posed(piece, id);
                    add(posed.map_or(piece.mesh.bounds(), |(part, pose)| pose.bounds(part)));
                }
            }
            add(flat_bounds(entity, assets));
        });
        all
    }

    /// The first mesh that an entity shows.
    pub fn mesh(&mut self, entity: EntityId) -> Option<Handle<Mesh>> {
        let (component, mut first) = (MeshComponent::clone(&*self.get(entity)?), None);
        self.assets.pieces(&component, |piece| _ = first.get_or_insert(piece.mesh));
        first
    }

    /// Loads now what the first frame would, so that its warnings are known and it does not stall.
    pub(super) fn load_assets(&mut self, progress: &Progress) {
        self.assets.progress = Some(progress.clone());
        if self.settings.sky != SkyMode::Off {
            self.assets.environment(self.settings.sky_path.as_deref());
        }
        // In order, so that the warnings are.
        type Parts<'a> = (
            Option<&'a MeshComponent>,
            Option<&'a SpriteComponent>,
            Option<&'a TileMapComponent>,
            Option<&'a TextComponent>,
        );
        let (all, assets) = (self.world.view_mut::<Parts>(), &mut self.assets);
        for (mesh, sprite, map, text) in self.in_order.values().filter_map(|(_, it)| all.get(*it)) {
            mesh.map(|mesh| assets.outline(mesh));
            sprite.and_then(|it| it.texture.as_deref()).map(|path| assets.image(path));
            map.and_then(|it| it.texture.as_deref()).map(|path| assets.image(path));
            text.map(|text| text_style(text, assets));
        }
        self.update_poses();
        self.assets.progress = None;
    }

    /// Visits each entity in order, with its pick id and its world transform.
    pub(super) fn for_each_entity(
        &mut self,
        mut visit: impl FnMut(hecs::EntityRef, i32, Mat4, &mut Assets),
    ) {
        let mut assets = take(&mut self.assets);
        Placer::with(self, &mut Ancestors::default(), |placer| {
            for &(_, entity) in self.in_order.values() {
                if let (Some((record, ..)), Ok(all)) =
                    (placer.parts.get(entity), self.world.entity(entity))
                {
                    let place = Place::of(entity, record);
                    visit(all, place.id, placer.matrix(&place), &mut assets);
                }
            }
        });
        self.assets = assets;
    }
}

pub(super) fn lights(entity: hecs::EntityRef, transform: &Mat4) -> impl Iterator<Item = Light> {
    let (position, direction) = (transform.column(3).xyz(), -transform.column(2).xyz());
    let light = |kind, color, intensity, range: Option<f32>, casts_shadows| Light {
        kind,
        position,
        direction,
        color,
        intensity,
        range: range.unwrap_or(f32::INFINITY),
        casts_shadows,
    };
    let sun = entity.get::<&DirectionalLightComponent>().map(|sun| {
        light(LightKind::Directional, sun.color, sun.intensity, None, sun.casts_shadows)
    });
    let point = entity
        .get::<&PointLightComponent>()
        .map(|own| light(LightKind::Point, own.color, own.intensity, own.range, own.casts_shadows));
    let spot = entity.get::<&SpotLightComponent>().map(|own| {
        let kind = LightKind::Spot { inner_angle: own.inner_angle, outer_angle: own.outer_angle };
        light(kind, own.color, own.intensity, own.range, own.casts_shadows)
    });
    [sun, point, spot].into_iter().flatten()
}
