//! The options that choose within a model: its scene, clip, camera and variant.

use std::path::Path;

use filbert::asset::animation::Animator;
use filbert::prelude::*;

use crate::cli::{ModelOptions, RenderOptions};
use crate::failure::Failure;

pub fn is_model(path: &Path) -> bool {
    Model::EXTENSIONS.contains(&files::extension(path).as_str())
}

impl ModelOptions {
    pub fn load(&self, path: &Path) -> Result<Model> {
        Ok(self.scene.map_or_else(|| Model::load(path), |scene| Model::load_scene(path, scene))?)
    }

    pub fn clip(&self, path: &Path, model: &Model) -> Result<Option<usize>> {
        choose(path, "animation", &self.animation, clip_names(model))
    }

    /// For what is not a model. `others` are more options, and whether each was given.
    pub fn refuse(&self, others: &[(&'static str, bool)]) -> Result<()> {
        let own = [("animation", self.animation.is_some()), ("scene", self.scene.is_some())];
        let given = own.iter().chain(others).find(|(_, is_given)| *is_given);
        given.map_or(Ok(()), |(option, _)| Err(Failure::NeedsModel(option).into()))
    }
}

pub fn clip_names(model: &Model) -> Vec<String> {
    model.clips().iter().map(|clip| clip.name().into()).collect()
}

pub fn camera_names(model: &Model) -> Vec<String> {
    model.cameras.iter().map(|camera| camera.name.clone()).collect()
}

/// A model as `render` shows it.
pub fn scene(path: &Path, options: &RenderOptions) -> Result<Scene> {
    let model = options.model.load(path)?;
    let clip = options.model.clip(path, &model)?.map(|clip| clip.to_string());
    let of_node = |name: &String| {
        model.cameras.iter().position(|camera| model.nodes()[camera.node].name() == name)
    };
    let camera = choose(path, "camera", &options.camera, camera_names(&model));
    let camera =
        camera.or_else(|error| options.camera.as_ref().and_then(of_node).map(Some).ok_or(error))?;
    choose(path, "variant", &options.variant, model.variants.clone())?;

    let mut scene = Scene::new();
    let root = scene.import_model(path, model);
    match clip {
        // It holds its last key, as the specification says, unless it is being played.
        Some(clip) => scene.add::<Animator>(root, |animator| {
            (animator.clip, animator.looping) = (clip, options.play)
        }),
        None if options.play => {}
        None => drop(scene.remove::<Animator>(root)),
    }
    let camera = camera.map(|place| scene.entities_with::<&CameraComponent>()[place]);
    if let Some(camera) = camera.and_then(|entity| scene.get_mut::<CameraComponent>(entity)) {
        camera.primary = true;
    }
    for (_, mesh) in scene.query::<&mut MeshComponent>() {
        mesh.variant = options.variant.clone().unwrap_or_default();
    }
    Ok(scene)
}

/// The place of a name, or else the place that it spells.
fn choose(
    path: &Path,
    kind: &'static str,
    name: &Option<String>,
    known: Vec<String>,
) -> Result<Option<usize>> {
    let Some(name) = name.clone() else { return Ok(None) };
    let number = name.parse().ok().filter(|place| *place < known.len());
    match known.iter().position(|own| *own == name).or(number) {
        None => Err(Failure::NotInModel { path: path.into(), kind, name, known }.into()),
        place => Ok(place),
    }
}
