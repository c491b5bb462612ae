//! The files that a scene's components name, each loaded once. What cannot be loaded is a warning
//! and a placeholder.

use std::path::{Path, PathBuf};

use nalgebra_glm::Mat4;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{MeshComponent, Result};
use crate::asset::{
    AlphaMode, Effect, Environment, Font, Handle, Image, Material, Mesh, Model, ModelPart,
    Progress, Shape, TextureMap,
};
use crate::spec::Color;

/// `None` is a file that failed. The flag is set by use.
type Loaded<T> = FxHashMap<PathBuf, (Option<Handle<T>>, bool)>;

#[derive(Default)]
pub(super) struct Assets {
    images: Loaded<Image>,
    fonts: Loaded<Font>,
    models: Loaded<NamedModel>,
    /// So that each is a warning only once.
    missing_parts: FxHashSet<String>,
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
    if let Some((asset, used)) = known.get_mut(path) {
        *used = true;
        return asset.clone();
    }
    let asset =
        load(warnings).map_err(|error| warnings.push(error.to_string())).ok().map(Handle::new);
    known.insert(path.into(), (asset.clone(), true));
    asset
}

/// A file that failed is tried again if it is named again.
fn forget_unused_failures<T>(known: &mut Loaded<T>) {
    known.retain(|_, (asset, used)| std::mem::take(used) || asset.is_some());
}

/// A model, with the places of the parts of each name. The empty name has them all.
struct NamedModel {
    model: Model,
    places: FxHashMap<String, Vec<usize>>,
}

impl NamedModel {
    fn new(model: Model, warnings: &mut Vec<String>) -> Self {
        warnings.extend_from_slice(&model.warnings);
        let mut places = FxHashMap::<String, Vec<usize>>::default();
        for (place, part) in model.parts.iter().enumerate() {
            places.entry(part.name.clone()).or_default().push(place);
        }
        places.insert(String::new(), (0..model.parts.len()).collect());
        Self { model, places }
    }

    fn parts(
        &self,
        component: &MeshComponent,
    ) -> Option<impl Iterator<Item = &ModelPart> + use<'_>> {
        let named = self.places.get(&component.part_name)?;
        let chosen = component.part.map_or(Some(&named[..]), |part| named.get(part..=part))?;
        Some(chosen.iter().map(|&place| &self.model.parts[place]))
    }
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
        self.models
            .insert(path, (Some(Handle::new(NamedModel::new(model, &mut self.warnings))), true));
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
                let model = Model::load_watched(path, &self.progress.clone().unwrap_or_default())?;
                Ok(NamedModel::new(model, warnings))
            });
            if let Some(model) = &model {
                if let Some(parts) = model.parts(component) {
                    return parts.for_each(|part| {
                        let material = part.material.map(|index| (model, index));
                        visit(
                            &part.mesh,
                            self.effect(material, component, texture.as_ref()),
                            Some(&part.transform),
                        );
                    });
                }
                self.warn_of_missing_part(path, component);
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

    fn warn_of_missing_part(&mut self, path: &Path, component: &MeshComponent) {
        let MeshComponent { part_name, part, .. } = component;
        let warning =
            format!("{}: it has no part {} named `{part_name}`", path.display(), part.unwrap_or(0));
        if self.missing_parts.insert(warning.clone()) {
            self.warnings.push(warning);
        }
    }

    fn effect(
        &mut self,
        material: Option<(&Handle<NamedModel>, usize)>,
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
            let base = material
                .and_then(|(named, index)| named.model.materials.get(index))
                .unwrap_or(&plain);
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
        forget_unused_failures(&mut self.images);
        forget_unused_failures(&mut self.fonts);
        forget_unused_failures(&mut self.models);
        forget_unused_failures(&mut self.environments);
    }
}
