//! The extensions that we read. Any other is a warning, or an error if the file requires it.

use serde_json::Value;

use super::json::Json;

const SUPPORTED: &[&str] = &[
    "EXT_mesh_gpu_instancing",
    "KHR_lights_punctual",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_materials_volume",
    // Our accessors read every kind of number, which is all that this one asks.
    "KHR_mesh_quantization",
    "KHR_texture_transform",
    // These only name the author and the licence.
    "KHR_xmp",
    "KHR_xmp_json_ld",
];

const SUPPORTED_WITH_DECODERS: &[&str] = &[
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_meshopt_compression",
    "KHR_texture_basisu",
];

/// Fails if the file requires an extension that we lack. Returns a warning for each that it only
/// uses.
pub(super) fn check(root: &Value) -> Result<Vec<String>, String> {
    let lacking = |key: &str| {
        let names = root[key].items().iter().filter_map(Value::as_str);
        names.filter_map(|name| Some((name, unsupported_reason(name)?))).collect::<Vec<_>>()
    };
    if let Some((name, why)) = lacking("extensionsRequired").first() {
        return Err(format!("it requires the extension {name}, which {why}"));
    }
    let warning = |(name, why)| format!("the extension {name} {why}, and is left out");
    Ok(lacking("extensionsUsed").into_iter().map(warning).collect())
}

/// The reason that an extension cannot be read, or `None` if it can.
fn unsupported_reason(name: &str) -> Option<&'static str> {
    if SUPPORTED_WITH_DECODERS.contains(&name) {
        cfg!(not(feature = "decoders")).then_some("needs Filbert's `decoders` feature")
    } else {
        (!SUPPORTED.contains(&name)).then_some("is not supported")
    }
}
