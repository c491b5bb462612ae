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
use normalize::{Mends, Outline};

use super::model::{MAX_BYTES, default_name};
use super::{AssetError, Handle, Material, Model, ModelPart, Progress, Result, files};

pub(super) fn load(path: &Path, progress: &Progress) -> Result<Model> {
    let (mut outline, mut parsed) = parse(path, Mends::default(), progress)?;
    let warnings = std::mem::take(&mut outline.warnings);
    if let Some(mends) = outline.needs {
        drop(parsed);
        (outline, parsed) = parse(path, mends, progress)?;
    }
    let Outline { groups, libraries, .. } = outline;

    let mut library = mtl::Library::load(path, &libraries);
    for (line, warning) in warnings {
        library.warnings.push(AssetError::at_line(path, line, warning).to_string());
    }
    let mut parts = Vec::new();
    for part in finish::parts(&groups, parsed.into_iter().map(|model| model.mesh)) {
        let material = library.use_material(part.material);
        let bumpy = material.is_some_and(|index| library.used[index].normal_map.is_some());
        parts.push(ModelPart {
            name: if part.name.is_empty() { default_name(path) } else { part.name.into() },
            mesh: Handle::new(if bumpy { part.mesh.with_tangents() } else { part.mesh }),
            material,
            transform: Mat4::identity(),
            rigging: None,
            variants: Vec::new(),
        });
    }
    let default_material = Material { double_sided: true, ..Material::default() };
    let (materials, warnings) = (library.used, library.warnings);
    Ok(Model { parts, materials, default_material, warnings, ..Model::default() })
}

/// The first two steps, side by side: tobj reads the vertices while the rest is being normalised.
fn parse(path: &Path, mends: Mends, progress: &Progress) -> Result<(Outline, Vec<tobj::Model>)> {
    let text = Arc::new(files::read_text(path, MAX_BYTES)?);
    let (sender, receiver) = mpsc::channel();
    let mut reader = pieces::Reader::new(text.clone(), receiver, progress);
    // The reader ends when the sender has gone.
    let normalize = move || match normalize::normalize(&text, mends, &{ sender }) {
        Ok(outline) if outline.groups.is_empty() && text.contains('\0') => Err(
            AssetError::invalid(path, "it is binary data, not OBJ text: is its extension right?"),
        ),
        result => result.map_err(|(line, cause)| AssetError::at_line(path, line, cause)),
    };

    let options = tobj::LoadOptions { single_index: true, ..Default::default() };
    // The normalised text names no library, so tobj never asks for one.
    let mut read = || tobj::load_obj_buf(&mut reader, &options, |_| Ok(Default::default()));

    let (outline, parsed) = match cfg!(target_family = "wasm") {
        // A browser has no threads.
        true => (normalize()?, read()),
        false => thread::scope(|scope| {
            let normalizing = thread::Builder::new().spawn_scoped(scope, normalize);
            let normalizing =
                normalizing.map_err(|cause| AssetError::Read { path: path.into(), cause })?;
            let parsed = read();
            let outline =
                normalizing.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            outline.map(|outline| (outline, parsed))
        })?,
    };
    Ok((outline, parsed.map_err(|cause| AssetError::invalid(path, cause))?.0))
}
