//! glTF 2.0. The gltf crate parses the document; we check what it takes on trust.

mod accessor;
mod animation;
mod deformers;
mod document;
#[cfg(feature = "decoders")]
mod draco;
mod extensions;
mod fixtures;
mod json;
mod layers;
mod material;
#[cfg(feature = "decoders")]
mod meshopt;
mod nodes;
mod primitive;
mod sources;
mod texture;

use std::path::Path;
use std::sync::Arc;

use gltf::Document;
use json::Json;
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::animation::{Pose, Rig};
use super::model::MAX_BYTES;
use super::{AssetError, Handle, Mesh, Model, ModelPart, Progress, Result, files};

/// A file can name the same data over and over. What is made of it may take this many bytes, and
/// `MAX_GROWTH` more for each one that is read.
const FREE_BYTES: usize = 256 << 20;
const MAX_GROWTH: usize = 64;

/// The open file, and what has been made of it so far.
struct Import<'a> {
    path: &'a Path,
    document: &'a Document,
    json: &'a Value,
    sources: sources::Sources<'a>,
    /// What Draco has unpacked for the primitive that is being read, by accessor.
    unpacked: FxHashMap<usize, Vec<f32>>,
    images: texture::Images,
    // From an index in the file to a place in the model.
    material_places: FxHashMap<usize, usize>,
    node_places: FxHashMap<usize, usize>,
    /// Primitives that read the same data share their triangles.
    geometry: FxHashMap<primitive::Recipe, Option<Handle<Mesh>>>,
    /// The parts of each glTF mesh, not yet named or placed. Many nodes may show one mesh.
    meshes: FxHashMap<usize, Vec<ModelPart>>,
    file_size: usize,
    bytes_made: usize,
    rig: Rig,
    model: Model,
}

pub(super) fn load(path: &Path, scene: Option<usize>, progress: &Progress) -> Result<Model> {
    let bytes = files::read(path, MAX_BYTES)?;
    let parsed = document::parse(&bytes).map_err(|cause| AssetError::invalid(path, cause))?;
    let (document, json) = (&parsed.document, &parsed.json);
    let mut import = Import {
        path,
        document,
        json,
        sources: sources::Sources::new(path, parsed.binary),
        unpacked: FxHashMap::default(),
        images: texture::Images::default(),
        material_places: FxHashMap::default(),
        node_places: FxHashMap::default(),
        geometry: FxHashMap::default(),
        meshes: FxHashMap::default(),
        file_size: bytes.len(),
        bytes_made: 0,
        rig: Rig::default(),
        model: Model {
            default_material: material::default_material(),
            scenes: json::names(&json["scenes"], "scene"),
            variants: json::names(&json.extension("KHR_materials_variants")["variants"], "variant"),
            ..Model::default()
        },
    };
    parsed.warnings.iter().for_each(|warning| import.warn(warning));
    import.add_scene(scene, progress)?;
    import.add_fixtures();
    import.add_skins()?;
    import.add_clips();

    let mut model = Model { rig: Arc::new(import.rig), ..import.model };
    let rest = Pose::new(&model);
    for part in &mut model.parts {
        let first_joint = rest.deformation(part).skin_matrices().next();
        part.transform = first_joint.map_or(part.transform, |joint| joint.matrix());
    }
    Ok(model)
}

impl Import<'_> {
    /// How many more bytes may be made.
    fn room(&self) -> usize {
        let read = self.file_size + self.sources.bytes_loaded;
        read.saturating_mul(MAX_GROWTH).saturating_add(FREE_BYTES).saturating_sub(self.bytes_made)
    }

    /// Counts memory that is about to be taken against the limit.
    fn reserve(&mut self, bytes: usize) -> Result<()> {
        if bytes > self.room() {
            return Err(self.invalid(format!(
                "it uses its data so many times, or packs it so tightly, that it would take more \
                 than {} MiB and {MAX_GROWTH} times its own size",
                FREE_BYTES >> 20
            )));
        }
        self.bytes_made += bytes;
        Ok(())
    }

    fn invalid(&self, cause: impl ToString) -> AssetError {
        AssetError::invalid(self.path, cause)
    }

    fn warn(&mut self, warning: impl ToString) {
        self.model.warnings.push(self.invalid(warning).to_string());
    }

    /// For what a model can be drawn without.
    fn or_leave_out<T>(&mut self, what: &str, result: Result<T>) -> Option<T> {
        result
            .map_err(|error| self.model.warnings.push(format!("{error}; {what} is left out")))
            .ok()
    }
}
