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
use std::sync::{Arc, mpsc};
use std::thread;

use nalgebra_glm::Mat4;
use normalize::Outline;

use super::model::{MOST_BYTES, default_name};
use super::{AssetError, Handle, Model, ModelPart, Progress, Result, files};

pub(super) fn load(path: &Path, progress: &Progress) -> Result<Model> {
    let (Outline { groups, libraries, .. }, parsed) = match parse(path, false, progress)? {
        (outline, _) if outline.lacks_colors => parse(path, true, progress)?,
        whole => whole,
    };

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

/// The first two steps, side by side: tobj reads the vertices while the rest is being normalised.
fn parse(path: &Path, color_all: bool, progress: &Progress) -> Result<(Outline, Vec<tobj::Model>)> {
    let text = Arc::new(files::read_text(path, MOST_BYTES)?);
    let (sender, receiver) = mpsc::channel();
    let mut reader = pieces::Reader::new(text.clone(), receiver, progress);
    let normalize = move || match normalize::normalize(&text, color_all, &sender) {
        Ok(outline) if outline.groups.is_empty() && text.contains('\0') => Err(
            AssetError::invalid(path, "it is binary data, not OBJ text: is its extension right?"),
        ),
        result => result.map_err(|(line, cause)| AssetError::at_line(path, line, cause)),
    };

    thread::scope(|scope| {
        let normalizing = thread::Builder::new().spawn_scoped(scope, normalize);
        let normalizing =
            normalizing.map_err(|cause| AssetError::Read { path: path.into(), cause })?;
        let options = tobj::LoadOptions { single_index: true, ..Default::default() };
        // The normalised text names no library, so tobj never asks for one.
        let parsed = tobj::load_obj_buf(&mut reader, &options, |_| Ok(Default::default()));
        let outline =
            normalizing.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        Ok((outline, parsed.map_err(|cause| AssetError::invalid(path, cause))?.0))
    })
}
