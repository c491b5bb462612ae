//! Fills a frame from a scene's entities. The results are cached, and updated from the change log.

mod assets;
mod bounds;
mod chunk;
mod drawables;
mod materials;
mod particles;
mod poses;
mod runs;
mod tiles;
mod triangles;
mod two_d;
mod world_transforms;

pub(crate) use assets::{Assets, IndexedModel};
pub(super) use bounds::bounds_2d;
use nalgebra_glm::Mat4;
#[cfg(feature = "physics3d")]
pub(crate) use triangles::MeshSource;
use world_transforms::TransformResolver;

use super::entities::{Moment, Record};
use super::*;
use crate::renderer::{Camera, Frame, Light, LightKind, Sky};

/// The caches that a scene keeps from frame to frame.
#[derive(Default)]
pub(super) struct ExtractCache {
    drawables: drawables::Drawables,
    two_d: two_d::Submitter2D,
    poses: poses::Poses,
    ancestors: world_transforms::AncestorCache,
}

impl Scene {
    /// Submits the scene's settings, its primary camera and all its entities to a frame, each with
    /// its [`pick_id`](Self::pick_id).
    ///
    /// A scene with neither a camera nor a light gets a default sun. An asset whose file has been
    /// saved is loaded again.
    pub fn submit(&mut self, frame: &mut Frame) {
        self.submit_at(frame, Moment::NOW);
    }

    pub(crate) fn submit_at(&mut self, frame: &mut Frame, moment: Moment) {
        let _scope = crate::profile::scope("submit the scene");
        self.assets.store.refresh();
        self.refresh_prefabs();
        frame.submit_background_color(self.settings.background);
        *frame.look_mut() = self.settings.look;
        if let Some(sky) = self.sky() {
            frame.submit_sky(&sky);
        }

        self.update_poses(moment);
        let (ExtractCache { drawables, two_d, poses, ancestors }, assets) =
            (&mut *self.cache, &mut self.assets);
        let lights_before = frame.lights().len();
        two_d.begin(self.entities.world.query_mut::<&MeshComponent>().into_iter().len() > 0);
        TransformResolver::with(&self.entities, moment, ancestors, |resolver| {
            drawables.catch_up(resolver, assets, poses);
            drawables.submit(frame, resolver, poses, |frame, resolved| {
                two_d.submit(frame, resolved, assets);
                for light in lights(resolved.components, &resolved.transform) {
                    frame.submit_light(light);
                }
            });
        });
        assets.sweep();

        match self.primary_camera_at(moment) {
            Some((_, camera)) => frame.submit_camera(camera),
            None if frame.lights().len() > lights_before => {}
            None => frame.submit_light(Light::directional([0.35, -0.8, -0.6], 3.0)),
        }
    }

    fn sky(&mut self) -> Option<Sky> {
        let SceneSettings { sky, sky_path, sky_intensity, .. } = &self.settings;
        let environment =
            (*sky != SkyMode::Off).then(|| self.assets.environment(sky_path.as_deref()))?;
        Some(Sky { environment, intensity: *sky_intensity, visible: *sky == SkyMode::Visible })
    }

    /// The camera that the scene is seen through: the first that is marked as primary. In a scene
    /// that Hazel saved it is the last, as in Hazel.
    pub fn primary_camera(&self) -> Option<Camera> {
        self.primary_camera_at(Moment::NOW).map(|(_, camera)| camera)
    }

    pub(crate) fn primary_camera_at(&self, moment: Moment) -> Option<(EntityId, Camera)> {
        let mut cameras = self.entities.world.query::<(&Record, &CameraComponent)>();
        let primary = cameras
            .iter()
            .filter(|(record, camera)| camera.primary && self.is_enabled(record.keys.id));
        let (Record { keys, .. }, camera) = match self.file.last_camera_wins {
            true => primary.max_by_key(|(record, _)| record.keys)?,
            false => primary.min_by_key(|(record, _)| record.keys)?,
        };
        let transform = self.entities.world_transform(keys.id, moment);
        Some((keys.id, Camera::new(transform, camera.projection())))
    }

    /// Loads the assets that the first frame needs, so that their warnings are known and that frame
    /// does not stall.
    pub(crate) fn load_assets(&mut self) {
        self.sky();
        type Parts<'a> = (
            Option<&'a MeshComponent>,
            Option<&'a SpriteComponent>,
            Option<&'a TileMapComponent>,
            Option<&'a TextComponent>,
        );
        let (all, assets) = (self.entities.world.view_mut::<Parts>(), &mut self.assets);
        // Entities are visited in order, so that the warnings come in order.
        for (mesh, sprite, map, text) in
            self.entities.in_order.values().filter_map(|entity| all.get(entity.handle))
        {
            if let Some(mesh) = mesh {
                assets.load_and_measure(mesh);
            }
            if let Some(path) = sprite.and_then(|sprite| sprite.texture.as_deref()) {
                assets.image(path);
            }
            if let Some(path) = map.and_then(|map| map.texture.as_deref()) {
                assets.image(path);
            }
            if let Some(text) = text {
                assets.text_style(text);
            }
        }
        for (image, label) in self
            .entities
            .world
            .query_mut::<(Option<&UiImageComponent>, Option<&UiLabelComponent>)>()
            .with::<IsUi>()
        {
            if let Some(path) = image.and_then(|image| image.texture.as_deref()) {
                self.assets.image(path);
            }
            if let Some(label) = label {
                self.assets.font(label.font.as_deref(), &label.fallback_fonts);
            }
        }
        self.update_poses(Moment::NOW);
    }
}

/// The lights of an entity whose world transform is `transform`.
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
        shadow_near_plane: 0.0,
    };
    let sun = entity.get::<&DirectionalLightComponent>().map(|sun| {
        light(LightKind::Directional, sun.color, sun.intensity, None, sun.casts_shadows)
    });
    let point = entity.get::<&PointLightComponent>().map(|point| {
        light(LightKind::Point, point.color, point.intensity, point.range, point.casts_shadows)
            .shadow_near_plane(point.shadow_near_plane.unwrap_or(0.0))
    });
    let spot = entity.get::<&SpotLightComponent>().map(|spot| {
        let kind = LightKind::Spot { inner_angle: spot.inner_angle, outer_angle: spot.outer_angle };
        light(kind, spot.color, spot.intensity, spot.range, spot.casts_shadows)
            .shadow_near_plane(spot.shadow_near_plane.unwrap_or(0.0))
    });
    [sun, point, spot].into_iter().flatten()
}
