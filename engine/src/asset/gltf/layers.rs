//! The `KHR_materials_*` extensions as a material's layers.

use serde_json::Value;

use super::Import;
use super::json::Json;
use crate::asset::Material;
use crate::asset::layers::{
    Anisotropy, Clearcoat, Iridescence, Sheen, SpecularGlossiness, Transmission,
};
use crate::spec::Color;

impl Import<'_> {
    pub(super) fn add_layers(&mut self, material: &mut Material, json: &Value) {
        let extension = |name: &str| json.extension(&format!("KHR_materials_{name}"));
        // Exporters often write a layer that is turned off.
        let with = |name: &str, factor: &str| {
            let strength = extension(name)[factor].number().filter(|strength| *strength > 0.0)?;
            Some((extension(name), strength))
        };
        let (layers, specular, volume) =
            (&mut material.layers, extension("specular"), extension("volume"));

        layers.ior = extension("ior")["ior"].number_or(1.5);
        material.specular = specular["specularFactor"].number_or(1.0);
        material.specular_map = self.number_map(&specular["specularTexture"], 3);
        layers.specular_color = specular["specularColorFactor"].color_or(1.0);
        layers.specular_color_map = self.color_map(&specular["specularColorTexture"]);

        layers.transmission =
            with("transmission", "transmissionFactor").map(|(it, strength)| Transmission {
                strength,
                map: self.number_map(&it["transmissionTexture"], 0),
                thickness: volume["thicknessFactor"].number_or(0.0),
                thickness_map: self.number_map(&volume["thicknessTexture"], 1),
                attenuation_color: volume["attenuationColor"].color_or(1.0),
                attenuation_distance: volume["attenuationDistance"].number_or(f32::INFINITY),
            });
        layers.clearcoat = with("clearcoat", "clearcoatFactor").map(|(it, strength)| Clearcoat {
            strength,
            map: self.number_map(&it["clearcoatTexture"], 0),
            roughness: it["clearcoatRoughnessFactor"].number_or(0.0),
            roughness_map: self.number_map(&it["clearcoatRoughnessTexture"], 1),
            normal_map: self.number_map(&it["clearcoatNormalTexture"], 0),
            normal_scale: it["clearcoatNormalTexture"]["scale"].number_or(1.0),
        });
        let sheen = Some(extension("sheen"))
            .filter(|it| it["sheenColorFactor"].numbers_or([0.0; 3]) != [0.0; 3]);
        layers.sheen = sheen.map(|it| Sheen {
            color: it["sheenColorFactor"].color_or(0.0),
            color_map: self.color_map(&it["sheenColorTexture"]),
            roughness: it["sheenRoughnessFactor"].number_or(0.0),
            roughness_map: self.number_map(&it["sheenRoughnessTexture"], 3),
        });
        layers.anisotropy =
            with("anisotropy", "anisotropyStrength").map(|(it, strength)| Anisotropy {
                strength,
                rotation: it["anisotropyRotation"].number_or(0.0),
                map: self.number_map(&it["anisotropyTexture"], 0),
            });
        layers.iridescence =
            with("iridescence", "iridescenceFactor").map(|(it, strength)| Iridescence {
                strength,
                map: self.number_map(&it["iridescenceTexture"], 0),
                ior: it["iridescenceIor"].number_or(1.3),
                thickness: [
                    it["iridescenceThicknessMinimum"].number_or(100.0),
                    it["iridescenceThicknessMaximum"].number_or(400.0),
                ],
                thickness_map: self.number_map(&it["iridescenceThicknessTexture"], 1),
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
