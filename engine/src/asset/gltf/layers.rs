//! Converts the `KHR_materials_*` extensions to a material's layers.

use serde_json::Value;

use super::Importer;
use super::json::Json;
use crate::asset::Material;
use crate::asset::layers::{
    Anisotropy, Clearcoat, Iridescence, Sheen, SpecularGlossiness, Transmission,
};
use crate::spec::Color;

impl Importer<'_> {
    pub(super) fn add_layers(&mut self, material: &mut Material, json: &Value) {
        let extension = |name: &str| json.extension(&format!("KHR_materials_{name}"));
        // Exporters often write a layer that is turned off.
        let if_enabled = |name: &str, factor: &str| {
            let strength = extension(name)[factor].number().filter(|strength| *strength > 0.0)?;
            Some((extension(name), strength))
        };
        let (layers, specular, volume) =
            (&mut material.layers, extension("specular"), extension("volume"));

        layers.ior = extension("ior")["ior"].number_or(1.5);
        material.specular = specular["specularFactor"].number_or(1.0);
        material.specular_map = self.data_map(&specular["specularTexture"], 3);
        layers.specular_color = specular["specularColorFactor"].color_or(1.0);
        layers.specular_color_map = self.color_map(&specular["specularColorTexture"]);

        layers.transmission =
            if_enabled("transmission", "transmissionFactor").map(|(layer, strength)| {
                Transmission {
                    strength,
                    map: self.data_map(&layer["transmissionTexture"], 0),
                    thickness: volume["thicknessFactor"].number_or(0.0),
                    thickness_map: self.data_map(&volume["thicknessTexture"], 1),
                    attenuation_color: volume["attenuationColor"].color_or(1.0),
                    attenuation_distance: volume["attenuationDistance"].number_or(f32::INFINITY),
                }
            });
        layers.clearcoat =
            if_enabled("clearcoat", "clearcoatFactor").map(|(layer, strength)| Clearcoat {
                strength,
                map: self.data_map(&layer["clearcoatTexture"], 0),
                roughness: layer["clearcoatRoughnessFactor"].number_or(0.0),
                roughness_map: self.data_map(&layer["clearcoatRoughnessTexture"], 1),
                normal_map: self.data_map(&layer["clearcoatNormalTexture"], 0),
                normal_scale: layer["clearcoatNormalTexture"]["scale"].number_or(1.0),
            });
        let sheen = Some(extension("sheen"))
            .filter(|layer| layer["sheenColorFactor"].numbers_or([0.0; 3]) != [0.0; 3]);
        layers.sheen = sheen.map(|layer| Sheen {
            color: layer["sheenColorFactor"].color_or(0.0),
            color_map: self.color_map(&layer["sheenColorTexture"]),
            roughness: layer["sheenRoughnessFactor"].number_or(0.0),
            roughness_map: self.data_map(&layer["sheenRoughnessTexture"], 3),
        });
        layers.anisotropy =
            if_enabled("anisotropy", "anisotropyStrength").map(|(layer, strength)| Anisotropy {
                strength,
                rotation: layer["anisotropyRotation"].number_or(0.0),
                map: self.data_map(&layer["anisotropyTexture"], 0),
            });
        layers.iridescence =
            if_enabled("iridescence", "iridescenceFactor").map(|(layer, strength)| Iridescence {
                strength,
                map: self.data_map(&layer["iridescenceTexture"], 0),
                ior: layer["iridescenceIor"].number_or(1.3),
                thickness: [
                    layer["iridescenceThicknessMinimum"].number_or(100.0),
                    layer["iridescenceThicknessMaximum"].number_or(400.0),
                ],
                thickness_map: self.data_map(&layer["iridescenceThicknessTexture"], 1),
            });

        let glossy = extension("pbrSpecularGlossiness");
        if glossy.is_object() {
            layers.specular_glossiness = Some(SpecularGlossiness {
                specular: glossy["specularFactor"].color_or(1.0),
                glossiness: glossy["glossinessFactor"].number_or(1.0),
                map: self.color_map(&glossy["specularGlossinessTexture"]),
            });
            material.base_color = Color::from_linear(glossy["diffuseFactor"].numbers_or([1.0; 4]));
            material.base_color_map = self.color_map(&glossy["diffuseTexture"]);
            (material.metallic, material.metallic_map, material.roughness_map) = (0.0, None, None);
        }
    }
}
