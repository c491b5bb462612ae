//! Converts glTF's materials to ours.

use super::Importer;
use crate::asset::{AlphaMode, Material};
use crate::spec::Color;

/// glTF's default material, which is white, rough metal.
pub(super) fn default_material() -> Material {
    Material::new(Color::WHITE).metallic(1.0).roughness(1.0)
}

impl Importer<'_> {
    /// Converts a material if it is new, and returns its slot in the model. The default material
    /// gives `None`.
    pub(super) fn use_material(&mut self, source: &gltf::Material) -> Option<usize> {
        let index = source.index()?;
        if !self.material_slots.contains_key(&index) {
            let material = self.convert(source, index);
            self.material_slots.insert(index, self.model.materials.len());
            self.model.materials.push(material);
        }
        Some(self.material_slots[&index])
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
            roughness_map: self.data_map(&pbr_json["metallicRoughnessTexture"], 1),
            metallic_map: self.data_map(&pbr_json["metallicRoughnessTexture"], 2),
            normal_map: self.data_map(&json["normalTexture"], 0),
            occlusion_map: self.data_map(&json["occlusionTexture"], 0),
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
