//! Wavefront OBJ, in three steps: normalise the text, let tobj parse it, then finish the meshes.

mod finish;
mod lines;
mod maps;
mod mtl;
mod normalize;
mod pieces;
mod plain;
mod sweep;
mod triangulate;

use std::path::Path;

use nalgebra_glm::Mat4;

use super::model::{MOST_BYTES, default_name};
use super::{AssetError, Handle, Model, ModelPart, Progress, Result, files};

pub(super) fn load(path: &Path, progress: &Progress) -> Result<Model> {
    let text = files::read_text(path, MOST_BYTES)?;
    let normalized = normalize::normalize(&text);
    let normalize::Normalized { pieces, groups, libraries } =
        normalized.map_err(|(line, cause)| AssetError::at_line(path, line, cause))?;
    if groups.is_empty() && text.contains('\0') {
        return Err(AssetError::invalid(
            path,
            "it is binary data, not OBJ text: is its extension right?",
        ));
    }
    if groups.is_empty() {
        return Ok(Model::default());
    }

    let options = tobj::LoadOptions { single_index: true, ..Default::default() };
    let mut reader = pieces::Reader::new(text, pieces, progress);
    // The normalised text names no library, so tobj never asks for one.
    let parsed = tobj::load_obj_buf(&mut reader, &options, |_| Ok(Default::default()));
    let (parsed, _) = parsed.map_err(|cause| AssetError::invalid(path, cause))?;

    let mut library = mtl::Library::load(path, &libraries);
    let mut parts = Vec::new();
    for part in finish::parts(&groups, parsed.into_iter().map(|model| model.mesh)) {
        let material = library.use_material(part.material);
        let bumpy = material.is_some_and(|index| library.used[index].normal_map.is_some());
        parts.push(ModelPart {
            name: if part.name.is_empty() { default_name(path) } else { part.name.into() },
            mesh: Handle::new(if bumpy { part.mesh.with_tangents() } else { part.mesh }),
            material,
            transform: Mat4::identity(),
        });
    }
    Ok(Model { parts, materials: library.used, warnings: library.warnings })
}
