//! Loads glTF 2.0 models. The gltf crate parses the document, and we check the ranges and counts
//! that it does not.
//!
//! In these files an `index` counts the items of a list in the glTF file, and a `slot` counts those
//! of a list in our model, which has only the items that the scene uses.

mod accessor;
mod animation;
mod cameras_and_lights;
mod deformers;
mod document;
#[cfg(feature = "decoders")]
mod draco;
mod extensions;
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

/// The memory budget for a model, since a small file can refer to the same data over and over. A
/// model may take this many bytes, plus `MAX_GROWTH` for each byte that is read.
const BASE_BUDGET: usize = 256 << 20;
const MAX_GROWTH: usize = 64;

/// The open glTF file, and the model that has been built from it so far.
struct Importer<'a> {
    path: &'a Path,
    document: &'a Document,
    json: &'a Value,
    sources: sources::Sources<'a>,
    /// The attributes that Draco has decoded for the current primitive, by accessor index.
    unpacked: FxHashMap<usize, Vec<f32>>,
    images: texture::Images,
    // These two map an index in the file to a slot in the model.
    material_slots: FxHashMap<usize, usize>,
    node_slots: FxHashMap<usize, usize>,
    /// Primitives that read the same data share their triangles.
    geometry: FxHashMap<primitive::GeometryKey, Option<Handle<Mesh>>>,
    /// The parts of each glTF mesh, not yet named or placed. Many nodes may show one mesh.
    meshes: FxHashMap<usize, Vec<ModelPart>>,
    file_size: usize,
    bytes_allocated: usize,
    rig: Rig,
    model: Model,
}

pub(super) fn load(path: &Path, scene: Option<usize>, progress: &Progress) -> Result<Model> {
    let bytes = files::read(path, MAX_BYTES)?;
    let parsed = document::parse(&bytes).map_err(|cause| AssetError::invalid(path, cause))?;
    let (document, json) = (&parsed.document, &parsed.json);
    let mut importer = Importer {
        path,
        document,
        json,
        sources: sources::Sources::new(path, parsed.binary),
        unpacked: FxHashMap::default(),
        images: texture::Images::default(),
        material_slots: FxHashMap::default(),
        node_slots: FxHashMap::default(),
        geometry: FxHashMap::default(),
        meshes: FxHashMap::default(),
        file_size: bytes.len(),
        bytes_allocated: 0,
        rig: Rig::default(),
        model: Model {
            default_material: material::default_material(),
            scenes: json::names(&json["scenes"], "scene"),
            variants: json::names(&json.extension("KHR_materials_variants")["variants"], "variant"),
            ..Model::default()
        },
    };
    for warning in &parsed.warnings {
        importer.warn(warning);
    }
    importer.add_scene(scene, progress)?;
    importer.add_cameras_and_lights();
    importer.add_skins()?;
    importer.add_clips();

    let mut model = Model { rig: Arc::new(importer.rig), ..importer.model };
    let rest = Pose::new(&model);
    for part in &mut model.parts {
        let first_joint = rest.deformation(part).skin_matrices().next();
        part.transform = first_joint.map_or(part.transform, |joint| joint.matrix());
    }
    Ok(model)
}

impl Importer<'_> {
    /// The number of bytes that are left in the memory budget.
    fn remaining_budget(&self) -> usize {
        let read = self.file_size + self.sources.bytes_loaded;
        read.saturating_mul(MAX_GROWTH)
            .saturating_add(BASE_BUDGET)
            .saturating_sub(self.bytes_allocated)
    }

    /// Takes bytes that are about to be allocated from the memory budget, or fails if too few are
    /// left.
    fn reserve(&mut self, bytes: usize) -> Result<()> {
        if bytes > self.remaining_budget() {
            return Err(self.invalid(format!(
                "it uses its data so many times, or packs it so tightly, that it would take more \
                 than {} MiB and {MAX_GROWTH} times its own size",
                BASE_BUDGET >> 20
            )));
        }
        self.bytes_allocated += bytes;
        Ok(())
    }

    fn invalid(&self, cause: impl ToString) -> AssetError {
        AssetError::invalid(self.path, cause)
    }

    fn warn(&mut self, warning: impl ToString) {
        self.model.warnings.push(self.invalid(warning).to_string());
    }

    /// Turns an error in an optional part of the model, which `what` names, into a warning.
    fn or_warn<T>(&mut self, what: &str, result: Result<T>) -> Option<T> {
        result
            .map_err(|error| self.model.warnings.push(format!("{error}; {what} is left out")))
            .ok()
    }
}
