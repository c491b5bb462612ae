//! Turns a model into entities.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::lampshades;
use crate::asset::animation::{Animator, Pose};
use crate::asset::{Bounds, Handle, Model, ModelCamera, ModelLight, files};
use crate::scene::*;

/// The far plane for a glTF camera that has none.
const FAR: f32 = 1e6;
/// In light stronger than this, even dark paint looks white.
const BURNS_WHITE: f32 = 15.0;
/// A lamp's light is judged no farther off than this, since a large model has something near each lamp.
const LAMP_DISTANCE: f32 = 5.0;

impl Scene {
    /// Adds a loaded model to the scene as one entity, with a child for each part if there are
    /// several.
    pub fn spawn_model(&mut self, path: impl AsRef<Path>, model: Model) -> EntityId {
        let path = files::absolute(&path)
            .ok()
            .filter(|path| files::exists(path))
            .unwrap_or(path.as_ref().into());
        let root = (model.parts.len() != 1).then(|| {
            self.spawn(path.file_stem().unwrap_or_default().to_string_lossy(), Transform::default())
        });
        let mut first = root;
        let mut parts_with_name = FxHashMap::<&str, usize>::default();
        for part in &model.parts {
            let earlier = parts_with_name.entry(&part.name).or_default();
            let entity = self.spawn(&part.name, Transform::default());
            self.insert(
                entity,
                MeshComponent {
                    model: Some(path.clone()),
                    part_name: root.map(|_| part.name.clone()).unwrap_or_default(),
                    part: root.map(|_| *earlier),
                    scene: model.scene,
                    ..Default::default()
                },
            );
            *earlier += 1;
            self.entities.link(entity, root);
            first.get_or_insert(entity);
        }
        self.assets.store.set(&path, model.scene, &Handle::new(model));
        first.expect("there is one part, or else an entity for the whole")
    }

    /// Spawns a model, named after its file, with everything else that it has: an [`Animator`] on
    /// its first clip, and a child for each of its cameras and lights. No camera is made the
    /// primary one. Lights that would burn the model white are all dimmed alike. They cast shadows,
    /// from outside any bulb or lampshade that they are in.
    pub fn import_model(&mut self, path: impl AsRef<Path>, model: Model) -> EntityId {
        let (cameras, lights, pose) =
            (model.cameras.clone(), model.lights.clone(), Pose::new(&model));
        let joint_name = |node: usize| {
            let name = model.nodes().get(node).map_or("", |node| node.name());
            let is_unique = !name.is_empty() && pose.find_node(name) == Some(node);
            if is_unique { name.to_owned() } else { node.to_string() }
        };
        let nodes =
            cameras.iter().map(|camera| camera.node).chain(lights.iter().map(|light| light.node));
        let mut joints = nodes.map(joint_name).collect::<Vec<_>>().into_iter();

        let dimming = dimming(&model, &pose);
        let near_planes = lampshades::shadow_near_planes(&model, &pose);

        let name = path.as_ref().file_stem().unwrap_or_default().to_string_lossy().into();
        let root = self.spawn_model(path, model);
        self.insert(root, Tag(name));
        let is_animated = !pose.clips().is_empty();
        if is_animated {
            self.insert(root, Animator::new(pose.clips()[0].name()));
        }
        let mut spawn = |scene: &mut Self, name: &str, node: usize| {
            let entity = scene.spawn(name, Transform::default());
            scene.entities.link(entity, Some(root));
            let (joint, matrix) = (joints.next().unwrap_or_default(), pose.matrix(node));
            if is_animated {
                scene.insert(entity, JointAttachmentComponent { joint, matrix });
            } else if let Some(transform) = matrix.as_ref().and_then(Transform::from_matrix) {
                scene.insert(entity, transform.scale([1.0; 3]));
            }
            entity
        };
        for camera in &cameras {
            let entity = spawn(self, &camera.name, camera.node);
            self.insert(entity, camera_component(camera));
        }
        for (light, near_plane) in lights.iter().zip(near_planes) {
            let entity = spawn(self, &light.name, light.node);
            self.add_light(entity, light, dimming, near_plane);
        }
        root
    }

    fn add_light(
        &mut self,
        entity: EntityId,
        light: &ModelLight,
        dimming: f32,
        near_plane: Option<f32>,
    ) {
        let (color, intensity, range) = (light.color, light.intensity * dimming, light.range);
        if let Some([inner_angle, outer_angle]) = light.cone {
            self.add::<SpotLightComponent>(entity, |spot| {
                (spot.color, spot.intensity, spot.range) = (color, intensity, range);
                (spot.inner_angle, spot.outer_angle) = (inner_angle, outer_angle);
                spot.shadow_near_plane = near_plane;
            });
        } else if light.directional {
            self.insert(
                entity,
                DirectionalLightComponent { color, intensity, casts_shadows: true },
            );
        } else {
            self.add::<PointLightComponent>(entity, |point| {
                (point.color, point.intensity, point.range) = (color, intensity, range);
                (point.casts_shadows, point.shadow_near_plane) = (true, near_plane);
            });
        }
    }
}

/// The factor that brings a model's lights into our range. glTF's are in lux and candela, where
/// Blender's default sun is 683 and a real one 100,000. Ours make white paint white at pi.
fn dimming(model: &Model, pose: &Pose) -> f32 {
    let bounds = model.parts.iter().fold(Bounds::EMPTY, |all, part| all.union(pose.bounds(part)));
    let on_the_model = |light: &ModelLight| {
        let position =
            pose.matrix(light.node).map_or(bounds.center(), |matrix| matrix.column(3).xyz());
        let distance =
            position.metric_distance(&bounds.center()).max(bounds.radius()).min(LAMP_DISTANCE);
        if light.directional { light.intensity } else { light.intensity / (distance * distance) }
    };
    let brightest = model.lights.iter().map(on_the_model).fold(0.0, f32::max);
    if brightest > BURNS_WHITE && brightest.is_finite() {
        std::f32::consts::PI / brightest
    } else {
        1.0
    }
}

fn camera_component(camera: &ModelCamera) -> CameraComponent {
    let mut component =
        CameraComponent { orthographic: camera.orthographic, primary: false, ..Default::default() };
    let lens = (camera.height, camera.near, camera.far.unwrap_or(FAR));
    match camera.orthographic {
        true => {
            (component.orthographic_size, component.orthographic_near, component.orthographic_far) =
                lens
        }
        false => {
            (component.perspective_fov, component.perspective_near, component.perspective_far) =
                lens
        }
    }
    component
}
