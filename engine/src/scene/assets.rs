//! The files that a scene's components name, each loaded once. What cannot be loaded is a warning
//! and a placeholder.

use std::path::{Path, PathBuf};

use nalgebra_glm::Mat4;
use rustc_hash::FxHashMap;

use super::{MeshComponent, Result};
use crate::asset::{
    AlphaMode, Effect, Environment, Font, Handle, Image, Material, Mesh, Model, Progress, Shape,
    TextureMap,
};
use crate::spec::Color;

/// `None` is a file that failed.
type Loaded<T> = FxHashMap<PathBuf, Option<Handle<T>>>;

#[derive(Default)]
pub(super) struct Assets {
    images: Loaded<Image>,
    fonts: Loaded<Font>,
    models: Loaded<Model>,
    environments: Loaded<Environment>,
    shapes: FxHashMap<Shape, Handle<Mesh>>,
    default_sky: Option<Handle<Environment>>,
    placeholder: Option<Handle<Image>>,
    /// Entities that look the same share an effect, and so a draw call. The flag is set by use.
    effects: FxHashMap<EffectKey, (Handle<Effect>, bool)>,
    /// Only while the scene is being loaded.
    pub progress: Option<Progress>,
    pub warnings: Vec<String>,
}

#[derive(PartialEq, Eq, Hash)]
struct EffectKey {
    material: Option<(usize, usize)>,
    colors: [Option<[u32; 4]>; 2],
    numbers: [Option<u32>; 4],
    texture: Option<usize>,
}

fn load<T>(
    known: &mut Loaded<T>,
    warnings: &mut Vec<String>,
    path: &Path,
    load: impl FnOnce(&mut Vec<String>) -> Result<T>,
) -> Option<Handle<T>> {
    if !known.contains_key(path) {
        let loaded = load(warnings).map_err(|error| warnings.push(error.to_string()));
        known.insert(path.into(), loaded.ok().map(Handle::new));
    }
    known[path].clone()
}

impl Assets {
    pub fn image(&mut self, path: &Path) -> Handle<Image> {
        load(&mut self.images, &mut self.warnings, path, |_| Image::load(path))
            .unwrap_or_else(|| self.placeholder())
    }

    fn placeholder(&mut self) -> Handle<Image> {
        self.placeholder.get_or_insert_with(|| Handle::new(Image::placeholder())).clone()
    }

    pub fn font(&mut self, path: &Path) -> Option<Handle<Font>> {
        load(&mut self.fonts, &mut self.warnings, path, |_| Font::load(path))
    }

    pub fn environment(&mut self, path: Option<&Path>) -> Handle<Environment> {
        let loaded = path.and_then(|path| {
            load(&mut self.environments, &mut self.warnings, path, |_| Environment::load(path))
        });
        loaded.unwrap_or_else(|| {
            self.default_sky.get_or_insert_with(|| Handle::new(Environment::sky())).clone()
        })
    }

    pub fn add_model(&mut self, path: PathBuf, model: Model) {
        self.warnings.extend_from_slice(&model.warnings);
        self.models.insert(path, Some(Handle::new(model)));
        // The model that this replaces may leave its address to another.
        self.effects.clear();
    }

    /// Gives `visit` each piece of a component: its mesh, its effect and its own transform.
    pub fn pieces(
        &mut self,
        component: &MeshComponent,
        mut visit: impl FnMut(&Handle<Mesh>, &Handle<Effect>, Option<&Mat4>),
    ) {
        let mut texture = component.texture.as_deref().map(|path| self.image(path));
        if let Some(path) = &component.model {
            let model = load(&mut self.models, &mut self.warnings, path, |warnings| {
                Model::load_watched(path, &self.progress.clone().unwrap_or_default())
                    .inspect(|model| warnings.extend_from_slice(&model.warnings))
            });
            let parts = model.as_ref().and_then(|model| match component.part {
                Some(part) => model.parts.get(part..=part),
                None => Some(&model.parts[..]),
            });
            if let Some((model, parts)) = model.as_ref().zip(parts) {
                for part in parts {
                    let material = part.material.map(|index| (model, index));
                    visit(
                        &part.mesh,
                        self.effect(material, component, texture.as_ref()),
                        Some(&part.transform),
                    );
                }
                return;
            }
            texture = Some(self.placeholder());
        }
        let mesh = self
            .shapes
            .entry(component.shape)
            .or_insert_with(|| Handle::new(component.shape.mesh()))
            .clone();
        visit(&mesh, self.effect(None, component, texture.as_ref()), None);
    }

    fn effect(
        &mut self,
        material: Option<(&Handle<Model>, usize)>,
        component: &MeshComponent,
        texture: Option<&Handle<Image>>,
    ) -> &Handle<Effect> {
        let MeshComponent {
            color,
            emissive,
            metallic,
            roughness,
            emissive_strength,
            tiling_factor,
            ..
        } = *component;
        let key = EffectKey {
            material: material.map(|(model, index)| (model.address(), index)),
            colors: [color, emissive]
                .map(|color| color.map(|color| color.to_array().map(f32::to_bits))),
            numbers: [metallic, roughness, emissive_strength, Some(tiling_factor)]
                .map(|number| number.map(f32::to_bits)),
            texture: texture.map(Handle::address),
        };
        let (effect, used) = self.effects.entry(key).or_insert_with(|| {
            let plain = Material { double_sided: component.model.is_some(), ..Material::default() };
            let base =
                material.and_then(|(model, index)| model.materials.get(index)).unwrap_or(&plain);
            let overridden = Material {
                base_color: color.or(texture.map(|_| Color::WHITE)).unwrap_or(base.base_color),
                alpha_mode: if color.is_some_and(|color| color.a < 1.0) {
                    AlphaMode::Blend
                } else {
                    base.alpha_mode
                },
                // So that a placeholder shows even in a scene with no light.
                unlit: base.unlit
                    || texture.is_some_and(|it| self.placeholder.as_ref() == Some(it)),
                metallic: metallic.unwrap_or(base.metallic),
                roughness: roughness.unwrap_or(base.roughness),
                emissive: emissive.unwrap_or(base.emissive),
                emissive_strength: emissive_strength.unwrap_or(base.emissive_strength),
                base_color_map: texture
                    .map(|image| TextureMap::new(image).tiled(tiling_factor))
                    .or(base.base_color_map.clone()),
                ..base.clone()
            };
            (overridden.effect(), true)
        });
        *used = true;
        effect
    }

    /// Drops the effects that were not used since the last call, as dragging a colour leaves many.
    pub fn sweep(&mut self) {
        self.effects.retain(|_, (_, used)| std::mem::take(used));
    }
}
