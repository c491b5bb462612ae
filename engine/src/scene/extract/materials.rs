//! Makes the effect of each `MeshComponent`: its model's material, with whatever the component
//! overrides.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::assets::{Assets, IndexedModel};
use crate::asset::layers::Transmission;
use crate::asset::{AlphaMode, Effect, EffectInput, Handle, Image, Material, TextureMap};
use crate::renderer::Tint;
use crate::scene::{MeshComponent, Parameter};
use crate::spec::Color;

/// The images of a component's `MapPaths`, in their order.
type Maps = [Option<Handle<Image>>; 7];

/// The material to start from: a model, and the index of one of its materials. A shape has `None`.
type BaseMaterial = Option<(Handle<IndexedModel>, Option<usize>)>;

/// Everything that an effect depends on. Entities that look the same, or differ only in colour,
/// have equal keys, and so share an effect and a draw call.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct MaterialKey {
    base: BaseMaterial,
    colors: [Option<[u32; 4]>; 2],
    blends: bool,
    numbers: [Option<u32>; 5],
    texture: Option<Handle<Image>>,
    maps: Maps,
    shader: Option<(u64, Vec<Handle<Image>>)>,
}

/// A hash of a component's own shader and its parameters, so that looking up an effect copies no
/// strings.
fn hash_of_shader(mesh: &MeshComponent) -> Option<u64> {
    let mut hasher = DefaultHasher::new();
    mesh.shader.as_ref()?.hash(&mut hasher);
    for (name, parameter) in &mesh.parameters {
        parameter.for_each_value(name, &mut |name, value| {
            name.hash(&mut hasher);
            if let Parameter::Numbers(numbers) = value {
                bytemuck::cast_slice::<_, u32>(numbers).hash(&mut hasher);
            }
            if let Some(uniform) = value.to_uniform() {
                uniform.for_each_word(|word| hasher.write_u32(word));
            }
        });
    }
    Some(hasher.finish())
}

impl Assets {
    /// Finds or makes the effect for one submesh. A colour is returned as a per-instance tint where
    /// it can be.
    pub(super) fn effect(
        &mut self,
        base: BaseMaterial,
        mesh: &MeshComponent,
        texture: Option<&Handle<Image>>,
    ) -> (Handle<Effect>, Option<Tint>) {
        // A user's shader expects the colour in its uniform, so it gets no tint.
        let tint = mesh.color.filter(|_| mesh.shader.is_none()).and_then(Tint::new);
        let color = tint.map(|_| Color::WHITE).or(mesh.color);
        let maps = mesh.maps.all().map(|path| path.as_deref().map(|path| self.image(path)));
        let MeshComponent { metallic, roughness, transmission, emissive_strength, .. } = *mesh;
        let numbers =
            [metallic, roughness, transmission, emissive_strength, Some(mesh.tiling_factor)];
        let key = MaterialKey {
            base: base.clone(),
            colors: [color, mesh.emissive].map(|color| Some(color?.to_array().map(f32::to_bits))),
            blends: blends(mesh),
            numbers: numbers.map(|number| number.map(f32::to_bits)),
            texture: texture.cloned(),
            maps: maps.clone(),
            shader: hash_of_shader(mesh).map(|hash| (hash, self.parameter_images(mesh))),
        };
        let mut effects = std::mem::take(&mut self.effects);
        let effect = effects.get_or_make(key, || {
            let plain = mesh.plain_material();
            let base =
                base.as_ref().map_or(&plain, |(indexed, index)| indexed.model.material(*index));
            let mut material = overridden(base, mesh, texture);
            material.base_color = color.unwrap_or(material.base_color);
            add_maps(&mut material, mesh, maps);
            // A placeholder is unlit, so that it shows even in a scene with no light.
            material.unlit |= texture.is_some_and(|image| self.is_placeholder(image));
            self.with_own_shader(material.effect(), mesh)
        });
        self.effects = effects;
        (effect, tint)
    }

    fn with_own_shader(&mut self, lit: Handle<Effect>, mesh: &MeshComponent) -> Handle<Effect> {
        let Some(shader) = &mesh.shader else { return lit };
        let mut effect = lit.with_shader(shader);
        effect.is_from_scene = true;
        for (name, parameter) in &mesh.parameters {
            effect
                .nested_lists
                .extend(parameter.flattened().map(|numbers| (name.clone(), numbers)));
            parameter.for_each_value(name, &mut |name, value| {
                // The GLSL compiler may drop the unused elements at the end of an array.
                let (name, is_optional) =
                    (name.to_owned(), name.ends_with(']') && !name.ends_with("[0]"));
                if let Parameter::Path(path) = value {
                    effect.textures.push(EffectInput {
                        name,
                        value: self.image(path),
                        is_optional,
                    });
                } else if let Parameter::Numbers(numbers) = value {
                    effect.number_lists.push(EffectInput {
                        name,
                        value: numbers.clone(),
                        is_optional,
                    });
                } else if let Some(value) = value.to_uniform() {
                    effect.parameters.push(EffectInput { name, value, is_optional });
                }
            });
        }
        Handle::new(effect)
    }
}

/// Gives a material the component's maps. A map multiplies its factor, so a factor that the
/// component does not set becomes 1.
fn add_maps(material: &mut Material, mesh: &MeshComponent, maps: Maps) {
    let [normal, metallic, roughness, occlusion, emissive, specular, opacity] = maps;
    let set =
        |slot: &mut Option<TextureMap>, image: Option<Handle<Image>>, channel, is_color: bool| {
            let image = image?;
            let image = if is_color { image } else { Handle::new(Image::clone(&image).linear()) };
            *slot =
                Some(TextureMap { channel, ..TextureMap::new(&image).tiled(mesh.tiling_factor) });
            Some(())
        };
    set(&mut material.normal_map, normal, 0, false);
    set(&mut material.occlusion_map, occlusion, 0, false);
    set(&mut material.specular_map, specular, 0, false);
    if set(&mut material.metallic_map, metallic, 2, false).is_some() {
        material.metallic = mesh.metallic.unwrap_or(1.0);
    }
    if set(&mut material.roughness_map, roughness, 1, false).is_some() {
        material.roughness = mesh.roughness.unwrap_or(1.0);
    }
    if set(&mut material.emissive_map, emissive, 0, true).is_some() {
        material.emissive = mesh.emissive.unwrap_or(Color::WHITE);
    }
    if set(&mut material.opacity_map, opacity, 0, false).is_some()
        && material.alpha_mode == AlphaMode::Opaque
    {
        material.alpha_mode = AlphaMode::Blend;
    }
}

fn blends(mesh: &MeshComponent) -> bool {
    mesh.color.is_some_and(|color| color.a < 1.0)
}

fn overridden(base: &Material, mesh: &MeshComponent, texture: Option<&Handle<Image>>) -> Material {
    let map = texture.map(|image| TextureMap::new(image).tiled(mesh.tiling_factor));
    let mut layers = base.layers.clone();
    if let Some(strength) = mesh.transmission {
        let solid = Transmission { thickness: 1.0, ..Transmission::default() };
        let glass = Transmission { strength, ..layers.transmission.unwrap_or(solid) };
        layers.transmission = (strength > 0.0).then_some(glass);
    }
    Material {
        layers,
        base_color: mesh.color.or(texture.map(|_| Color::WHITE)).unwrap_or(base.base_color),
        alpha_mode: if blends(mesh) { AlphaMode::Blend } else { base.alpha_mode },
        metallic: mesh.metallic.unwrap_or(base.metallic),
        roughness: mesh.roughness.unwrap_or(base.roughness),
        emissive: mesh.emissive.unwrap_or(base.emissive),
        emissive_strength: mesh.emissive_strength.unwrap_or(base.emissive_strength),
        base_color_map: map.or(base.base_color_map.clone()),
        ..base.clone()
    }
}
