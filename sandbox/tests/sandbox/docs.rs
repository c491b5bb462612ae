//! The docs name only files that exist, and the shaders are GLSL that any driver should take.

use std::path::{Path, PathBuf};
use std::process::Command;

use filbert::{Context, Shader, ShaderSource, Stage};

use crate::support::*;

fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let (folders, mut files): (Vec<_>, Vec<_>) = paths.partition(|path| path.is_dir());
    files.retain(|file| file.extension().is_some_and(|own| own == extension));
    files.extend(folders.iter().flat_map(|folder| files_in(folder, extension)));
    files
}

pub fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let paths =
        files_in(&checkout().join("docs"), "md").into_iter().chain([checkout().join("README.md")]);
    paths.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap()))
}

#[test]
fn every_link_and_source_path_exists() {
    let (mut missing, mut checked) = (Vec::new(), 0);
    for (page, text) in pages() {
        let links = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        let links = links
            .filter(|link| !link.starts_with("https://"))
            .map(|link| page.with_file_name(link));
        let is_source = |code: &&str| {
            ["engine/", "sandbox/", "shaders/", "assets/", "docs/", ".ci/"]
                .iter()
                .any(|top| code.starts_with(top))
        };
        let sources = text.split('`').filter(is_source).filter_map(|code| code.split(' ').next());
        for path in links.chain(sources.map(|source| checkout().join(source))) {
            if !path.exists() {
                missing.push(format!("{} names {}", page.display(), path.display()));
            }
            checked += 1;
        }
    }
    assert!(missing.is_empty(), "{}", missing.join("\n"));
    assert!(checked > 100);
}

#[test]
fn every_page_with_rust_in_it_is_compiled() {
    let compiled = std::fs::read_to_string(checkout().join("engine/src/doc_pages.rs")).unwrap();
    for (page, _) in pages().filter(|(_, text)| text.contains("```rust")) {
        let name = page.file_name().unwrap().to_str().unwrap();
        assert!(compiled.contains(name), "{name} is not in engine/src/doc_pages.rs");
    }
}

/// Between them, these take both sides of every `#if` in the shaders.
const VARIANTS: [&str; 9] = [
    "",
    "COLOR_TARGET 0, HDR_TARGET, SUN_SHADOW 4, SKY_LIGHT, FRAME_HAS_UNSHADOWED_LIGHTS, FRAME_HAS_CLUSTERS, \
     FRAME_HAS_LIGHT_PROBES, FRAME_HAS_OCCLUSION, FRAME_HAS_REFLECTION_PROBES, FRAME_HAS_BACKDROP, \
     FRAME_HAS_SSR, FRAME_HAS_PLANAR_REFLECTIONS, FRAME_HAS_CONTACT_HARDENING, \
     MESH_IS_SKINNED, MESH_HAS_EIGHT_JOINTS, MESH_IS_MORPHED, MOTION_TARGET 1, DISTANCE_IN_ALPHA, \
     SCENE_HOLDS_BACKGROUND, FROM_COPY",
    "COLOR_TARGET 0, FRAME_HAS_LIGHT_PROBES, FRAME_HAS_GLASS_SHADOWS, SUN_SHADOW 2, MESH_HAS_NO_NORMALS, BLUR, \
     MESH_IS_TINTED, BATCH_IS_INSTANCED, BATCH_HAS_NO_MIPMAPS",
    "COLOR_TARGET 0, TONE_MAP_ACES, TEXTURED, WRITES_DEPTH, SUN_SHADOW 1, DEPTH, \
     FRAME_HAS_SHADOWED_LIGHTS",
    "TRANSMITTANCE_TARGET 0, BLENDS, PASS_SKIPS_SOLID_TEXELS, SUN_SHADOW 1, FRAME_HAS_SHADOWED_LIGHTS, \
     MATERIAL_HAS_LAYERS, MATERIAL_HAS_TRANSMISSION",
    "COLOR_TARGET 0, MOTION_TARGET 1, MESH_LACKS_MOTION, FRAME_FOG_MODE 1, PASS_COVERS_SAMPLES, ALPHA_MASK, \
     FRAME_HAS_CLUSTERS, FRAME_HAS_CLUSTERED_SPOTS, FRAME_HAS_GLASS_SHADOWS, SOFT_SHADOWS, FRAME_HAS_SHADOWED_LIGHTS, FRAME_HAS_BACKDROP, \
     MATERIAL_HAS_LAYERS, MATERIAL_HAS_TRANSMISSION",
    "BASE_COLOR_TARGET 0, MATERIAL_TARGET 1, EMISSIVE_TARGET 2, MOTION_TARGET 3",
    "COLOR_TARGET 0, TONE_MAP_NEUTRAL, UNLIT, SOLID_ONLY, LIGHT_RANGE 4, TEXTURED, SHEET_CELLS, \
     TOP_DOWN, NORMAL_MAP_XY, NORMAL_MAP_SIGNED, HAS_NormalMap, MATERIAL_MAP_ARRAYS maps, \
     MATERIAL_NormalMap maps,1.0",
    "COLOR_TARGET 0, NORMAL_TARGET 1, ENTITY_ID_TARGET 2, HDR_TARGET, SUN_SHADOW 4, SOFT_SHADOWS, \
     FRAME_HAS_SHADOWED_LIGHTS, FRAME_HAS_UNSHADOWED_LIGHTS, SKY_LIGHT, \
     BLOOM, BLENDS, TEXTURED, PADDED_LAYERS, SHEET_CELLS, ALPHA_MASK, \
     HAS_BaseColorMap, HAS_OpacityMap, HAS_MetallicMap, HAS_RoughnessMap, HAS_SpecularMap, \
     HAS_NormalMap, HAS_OcclusionMap, HAS_EmissiveMap, MATERIAL_MAPS one, MATERIAL_BaseColorMap one, \
     MATERIAL_OpacityMap one, MATERIAL_MetallicMap one, MATERIAL_RoughnessMap one, MATERIAL_SpecularMap one, \
     MATERIAL_NormalMap one, MATERIAL_OcclusionMap one, MATERIAL_EmissiveMap one, \
     GRID, OUTLINE, IDS, INSTANCED, SPEED_IN_A_UNIFORM",
];

#[test]
#[ignore = "needs glslangValidator"]
fn every_shader_passes_the_reference_compiler() {
    let (desk, context) = (Desk::new(), Context::headless().unwrap());
    let mut shaders = files_in(&checkout().join("shaders"), "glsl");
    shaders.retain(|path| std::fs::read_to_string(path).unwrap().contains("\n#type "));
    // Only its fragment stage is ever used.
    shaders.retain(|path| !path.ends_with("no_fragment.glsl"));
    // Its errors are the exercise.
    shaders.retain(|path| !path.ends_with("exercises/compile-errors.glsl"));
    assert!(shaders.len() >= 19);
    for (path, variant) in shaders.iter().flat_map(|path| VARIANTS.map(|variant| (path, variant))) {
        let source = variant
            .split_terminator(", ")
            .fold(ShaderSource::load(path).unwrap(), ShaderSource::define);
        // A context writes no GLSL for a stage that it lacks.
        if let Err(filbert::GlError::Unsupported { .. }) = Shader::new(&context, &source) {
            continue;
        }
        let files = source.stages().iter().map(|&stage| {
            let name = match stage {
                Stage::Vertex => "a.vert",
                Stage::TessControl => "a.tesc",
                Stage::TessEvaluation => "a.tese",
                Stage::Geometry => "a.geom",
                Stage::Compute => "a.comp",
                _ => "a.frag",
            };
            desk.write(name, &context.glsl(&source, stage));
            name
        });
        let output = Command::new("glslangValidator")
            .arg("-l")
            .args(files)
            .current_dir(desk.path(""))
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{} with [{variant}]: {}",
            path.display(),
            String::from_utf8_lossy(&output.stdout)
        );
    }
}
