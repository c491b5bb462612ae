//! glTF materials as ours.

use super::Import;
use crate::asset::{AlphaMode, Material};
use crate::spec::Color;

/// What `{}` is in a file: white, rough metal.
pub(super) fn default_material() -> Material {
    Material::new(Color::WHITE).metallic(1.0).roughness(1.0)
}

impl Import<'_> {
    /// The material's place in the model, or `None` for the default one.
    pub(super) fn use_material(&mut self, source: &gltf::Material) -> Option<usize> {
        let index = source.index()?;
        if !self.material_places.contains_key(&index) {
            let material = self.convert(source, index);
            self.material_places.insert(index, self.model.materials.len());
            self.model.materials.push(material);
        }
        Some(self.material_places[&index])
    }

    fn convert(&mut self, source: &gltf::Material, index: usize) -> Material {
        let (pbr, normal, occlusion) =
            (source.pbr_metallic_roughness(), source.normal_texture(), source.occlusion_texture());
        let [r, g, b] = source.emissive_factor();
        let json = &self.json["materials"][index];
        let pbr_json = &json["pbrMetallicRoughness"];

        let mut material = Material {
            name: source.name().map_or_else(|| format!("material {index}"), Into::into),
            base_color: Color::from_linear(pbr.base_color_factor()),
            metallic: pbr.metallic_factor(),
            roughness: pbr.roughness_factor(),
            emissive: Color::from_linear([r, g, b, 1.0]),
            emissive_strength: source.emissive_strength().unwrap_or(1.0),
            alpha_mode: match source.alpha_mode() {
                gltf::material::AlphaMode::Opaque => AlphaMode::Opaque,
                gltf::material::AlphaMode::Mask => {
                    AlphaMode::Mask(source.alpha_cutoff().unwrap_or(0.5))
                }
                gltf::material::AlphaMode::Blend => AlphaMode::Blend,
            },
            double_sided: source.double_sided(),
            unlit: source.unlit(),
            normal_scale: normal.map_or(1.0, |normal| normal.scale()),
            occlusion_strength: occlusion.map_or(1.0, |occlusion| occlusion.strength()),
            base_color_map: self.color_map(&pbr_json["baseColorTexture"]),
            roughness_map: self.number_map(&pbr_json["metallicRoughnessTexture"], 1),
            metallic_map: self.number_map(&pbr_json["metallicRoughnessTexture"], 2),
            normal_map: self.number_map(&json["normalTexture"], 0),
            occlusion_map: self.number_map(&json["occlusionTexture"], 0),
            emissive_map: self.color_map(&json["emissiveTexture"]),
            ..Material::default()
        };
        self.add_layers(&mut material, json);
        if let Some(warning) = material.too_many_maps() {
            self.warn(warning);
        }
        material
    }
}
