//! From entities to a frame. What is worked out is kept, and follows the log of changes.

mod assets;
mod bounds;
mod chunk;
mod drawables;
mod flat;
mod materials;
mod placing;
mod poses;
mod runs;
mod tiles;

pub(crate) use assets::Assets;
pub(super) use bounds::flat_bounds;
use nalgebra_glm::Mat4;
use placing::Placer;

use super::entities::{Moment, Record};
use super::*;
use crate::renderer::{Camera, Frame, Light, LightKind, Sky};

/// What a scene keeps from frame to frame.
#[derive(Default)]
pub(super) struct Kept {
    drawables: drawables::Drawables,
    flat: flat::Flat,
    poses: poses::Poses,
    ancestors: placing::Ancestors,
}

impl Scene {
    /// Submits its settings, its primary camera and all its entities, each with its
    /// [`pick_id`](Self::pick_id). A scene with neither a camera nor a light is lent a sun.
    /// An asset whose file has been saved is loaded again.
    pub fn submit(&mut self, frame: &mut Frame) {
        self.submit_at(frame, Moment::NOW);
    }

    pub(crate) fn submit_at(&mut self, frame: &mut Frame, moment: Moment) {
        let _scope = crate::profile::scope("submit the scene");
        self.assets.store.refresh();
        frame.submit_background_color(self.settings.background);
        *frame.look_mut() = self.settings.look;
        self.sky().inspect(|sky| frame.submit_sky(sky));

        self.update_poses(moment);
        let (Kept { drawables, flat, poses, ancestors }, assets) =
            (&mut *self.kept, &mut self.assets);
        let lights_before = frame.lights().len();
        flat.begin();
        Placer::with(&self.entities, moment, ancestors, |placer| {
            drawables.catch_up(placer, assets, poses);
            drawables.submit(frame, placer, poses, |frame, placed| {
                flat.submit(frame, placed, assets);
                lights(placed.components, &placed.transform)
                    .for_each(|light| frame.submit_light(light));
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

    /// The first camera that is marked as primary. In a scene that came from the series it is the
    /// last, as it is there.
    pub fn primary_camera(&self) -> Option<Camera> {
        self.primary_camera_at(Moment::NOW).map(|(_, camera)| camera)
    }

    pub(crate) fn primary_camera_at(&self, moment: Moment) -> Option<(EntityId, Camera)> {
        let mut cameras = self.entities.world.query::<(&Record, &CameraComponent)>();
        let primary = cameras.iter().filter(|(_, camera)| camera.primary);
        let (Record { listed, .. }, camera) = match self.file.last_camera_wins {
            true => primary.max_by_key(|(record, _)| record.listed)?,
            false => primary.min_by_key(|(record, _)| record.listed)?,
        };
        let transform = self.entities.world_transform(listed.id, moment);
        Some((listed.id, Camera::new(transform, camera.projection())))
    }

    /// Loads now what the first frame would, so that its warnings are known and it does not stall.
    pub(super) fn load_assets(&mut self) {
        self.sky();
        type Parts<'a> = (
            Option<&'a MeshComponent>,
            Option<&'a SpriteComponent>,
            Option<&'a TileMapComponent>,
            Option<&'a TextComponent>,
        );
        let (all, assets) = (self.entities.world.view_mut::<Parts>(), &mut self.assets);
        // In order, so that the warnings are.
        for (mesh, sprite, map, text) in
            self.entities.in_order.values().filter_map(|entity| all.get(entity.handle))
        {
            mesh.map(|mesh| assets.outline(mesh));
            sprite.and_then(|sprite| sprite.texture.as_deref()).map(|path| assets.image(path));
            map.and_then(|map| map.texture.as_deref()).map(|path| assets.image(path));
            text.map(|text| assets.text_style(text));
        }
        self.update_poses(Moment::NOW);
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
