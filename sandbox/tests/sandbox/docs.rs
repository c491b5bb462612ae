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

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let paths =
        files_in(&checkout().join("docs"), "md").into_iter().chain([checkout().join("README.md")]);
    paths.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap()))
}

#[test]
fn every_link_and_source_path_exists() {
    let mut checked = 0;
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
            assert!(path.exists(), "{} names {}", page.display(), path.display());
            checked += 1;
        }
    }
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
const VARIANTS: [&str; 7] = [
    "",
    "COLOR_TARGET 0, HDR_TARGET, SUN_SHADOW 4, SKY_LIGHT, FILBERT_UNSHADOWED_LIGHTS, FILBERT_CLUSTERS, \
     FILBERT_LIGHT_PROBES, FILBERT_OCCLUSION, FILBERT_REFLECTION_PROBES, FILBERT_BACKDROP, \
     FILBERT_SCREEN_SPACE_REFLECTIONS, FILBERT_PLANAR_REFLECTIONS, FILBERT_CONTACT_HARDENING, \
     FILBERT_SKINNED, FILBERT_EIGHT_JOINTS, FILBERT_MORPHED",
    "COLOR_TARGET 0, FILBERT_LIGHT_PROBES, FILBERT_BLACK_BACKS, FILBERT_NO_NORMALS, GATHER, BLUR, \
     FILBERT_TINTED, FILBERT_QUAD_INSTANCES, FILBERT_NO_MIPMAPS",
    "COLOR_TARGET 0, TONE_MAP_ACES, TEXTURED, WRITES_DEPTH, SUN_SHADOW 1, DEPTH, \
     FILBERT_SHADOWED_LIGHTS",
    "FILBERT_BASE_COLOR_TARGET 0, FILBERT_MATERIAL_TARGET 1, FILBERT_EMISSIVE_TARGET 2",
    "COLOR_TARGET 0, TONE_MAP_NEUTRAL, UNLIT, SOLID_ONLY, LIGHT_RANGE 4, TEXTURED, SHEET_CELLS, \
     TOP_DOWN, NORMAL_MAP_XY, NORMAL_MAP_SIGNED, HAS_NormalMap, FILBERT_MAP_ARRAYS maps, \
     filbert_NormalMap maps,1.0",
    "COLOR_TARGET 0, NORMAL_TARGET 1, ENTITY_ID_TARGET 2, HDR_TARGET, SUN_SHADOW 4, SOFT_SHADOWS, \
     FILBERT_SHADOWED_LIGHTS, FILBERT_UNSHADOWED_LIGHTS, SKY_LIGHT, \
     BLOOM, BLENDS, TEXTURED, PADDED_LAYERS, SHEET_CELLS, ALPHA_MASK, \
     HAS_BaseColorMap, HAS_OpacityMap, HAS_MetallicMap, HAS_RoughnessMap, HAS_SpecularMap, \
     HAS_NormalMap, HAS_OcclusionMap, HAS_EmissiveMap, FILBERT_MAPS one, filbert_BaseColorMap one, \
     filbert_OpacityMap one, filbert_MetallicMap one, filbert_RoughnessMap one, filbert_SpecularMap one, \
     filbert_NormalMap one, filbert_OcclusionMap one, filbert_EmissiveMap one, \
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
