//! Loads Wavefront OBJ models in three steps: normalise the text, let tobj parse it, then finish
//! the meshes.

mod finish;
mod lines;
mod maps;
mod mtl;
mod normalize;
mod plain;
mod triangulate;

use std::io::{self, BufReader, Read};
use std::path::Path;

use nalgebra_glm::Mat4;
use normalize::{NormalizedObj, Repairs};

use super::model::{MAX_BYTES, default_name};
use super::{AssetError, Handle, Material, Model, ModelPart, Progress, Result, files};

pub(super) fn load(path: &Path, progress: &Progress) -> Result<Model> {
    let NormalizedObj { text: [vertices, faces], groups, libraries, warnings } =
        read_normalized(path)?;
    let reader_of = |text, progress| ProgressReader { text: io::Cursor::new(text), progress };
    // The faces take most of the time.
    let mut reader =
        BufReader::new(reader_of(vertices, None).chain(reader_of(faces, Some(progress))));
    let options = tobj::LoadOptions { single_index: true, ..Default::default() };
    // The normalised text names no library, so tobj never asks for one.
    let parsed = tobj::load_obj_buf(&mut reader, &options, |_| Ok(Default::default()));
    let (parsed, _) = parsed.map_err(|cause| AssetError::invalid(path, cause))?;

    let mut library = mtl::Library::load(path, &libraries);
    for (line, warning) in warnings {
        library.warnings.push(AssetError::at_line(path, line, warning).to_string());
    }
    let mut parts = Vec::new();
    for part in finish::parts(&groups, parsed.into_iter().map(|model| model.mesh)) {
        let material = library.use_material(part.material);
        let has_normal_map = material.is_some_and(|index| library.used[index].normal_map.is_some());
        parts.push(ModelPart {
            name: if part.name.is_empty() { default_name(path) } else { part.name.into() },
            mesh: Handle::new(if has_normal_map { part.mesh.with_tangents() } else { part.mesh }),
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

fn read_normalized(path: &Path) -> Result<NormalizedObj> {
    let text = files::read_text(path, MAX_BYTES)?;
    let normalized = normalize::normalize(&text, Repairs::default());
    let normalized = normalized.map_err(|(line, cause)| AssetError::at_line(path, line, cause))?;
    let is_binary = normalized.groups.is_empty() && text.contains('\0');
    let cause = "it is binary data, not OBJ text: is its extension right?";
    if is_binary { Err(AssetError::invalid(path, cause)) } else { Ok(normalized) }
}

/// A reader that reports how far tobj has come. It frees its text at the end, since tobj can use
/// the memory.
struct ProgressReader<'a> {
    text: io::Cursor<String>,
    progress: Option<&'a Progress>,
}

impl Read for ProgressReader<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let amount = self.text.read(out)?;
        match self.progress {
            _ if amount == 0 => self.text = io::Cursor::default(),
            Some(progress) => {
                progress.set(self.text.position() as usize, self.text.get_ref().len())
            }
            None => {}
        }
        Ok(amount)
    }
}
