//! glTF 2.0. The gltf crate parses the document; we check what it takes on trust.

mod accessor;
mod material;
mod primitive;

use std::path::Path;

use gltf::{Document, Gltf, Semantic};
use nalgebra_glm::Mat4;
use rustc_hash::{FxHashMap, FxHashSet};

use super::model::{MOST_BYTES, default_name};
use super::{AssetError, Handle, Mesh, Model, ModelPart, Progress, Result, files};

/// A mesh, and the place of its material.
type Piece = (Handle<Mesh>, Option<usize>);

/// The open file, and what has been made of it so far.
struct Import<'a> {
    path: &'a Path,
    buffers: Vec<Vec<u8>>,
    images: material::Images,
    material_places: FxHashMap<usize, usize>,
    /// The triangles of each glTF mesh, and their materials. Many nodes may show one mesh.
    meshes: FxHashMap<usize, Vec<Piece>>,
    model: Model,
}

pub(super) fn load(path: &Path, progress: &Progress) -> Result<Model> {
    let (document, mut blob) =
        parse(&files::read(path, MOST_BYTES)?).map_err(|cause| AssetError::invalid(path, cause))?;
    let read_buffer = |buffer: gltf::Buffer| match buffer.source() {
        gltf::buffer::Source::Bin => {
            blob.take().ok_or_else(|| AssetError::invalid(path, "its binary chunk is missing"))
        }
        gltf::buffer::Source::Uri(uri) => read_uri(path, uri),
    };
    let buffers = document.buffers().map(read_buffer).collect::<Result<_>>()?;
    let (images, material_places, meshes, model) = Default::default();
    let mut import = Import { path, buffers, images, material_places, meshes, model };

    let scene = document.default_scene().or(document.scenes().next());
    let mut pending: Vec<_> =
        scene.iter().flat_map(|scene| scene.nodes()).map(|node| (node, Mat4::identity())).collect();
    pending.reverse();
    let mut visited = FxHashSet::default();
    while let Some((node, parent)) = pending.pop() {
        if !visited.insert(node.index()) {
            return Err(import.invalid(format!(
                "node {} is reached twice: the nodes make a loop",
                node.index()
            )));
        }
        progress.set(visited.len(), document.nodes().len());
        let transform = parent * Mat4::from(node.transform().matrix());
        import.add_node(&document, &node, transform)?;
        let children: Vec<_> = node.children().map(|child| (child, transform)).collect();
        pending.extend(children.into_iter().rev());
    }
    Ok(import.model)
}

fn parse(bytes: &[u8]) -> std::result::Result<(Document, Option<Vec<u8>>), String> {
    if let [b'g', b'l', b'T', b'F', _, _, _, _, a, b, c, d, ..] = *bytes {
        let length = u32::from_le_bytes([a, b, c, d]) as usize;
        if !(12..=bytes.len()).contains(&length) {
            return Err(format!("its header says {length} bytes, but it has {}", bytes.len()));
        }
    }
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let Gltf { document, blob } =
        Gltf::from_slice_without_validation(bytes).map_err(|cause| cause.to_string())?;

    let mut root = document.into_json();
    // Our accessor reads every kind of number, which is all that this extension asks.
    root.extensions_required.retain(|name| {
        !["KHR_mesh_quantization", "KHR_materials_emissive_strength"].contains(&name.as_str())
    });
    let known = gltf::json::extensions::ENABLED_EXTENSIONS;
    if let Some(name) = root.extensions_required.iter().find(|name| !known.contains(&name.as_str()))
    {
        return Err(format!("it requires the extension {name}, which is not supported"));
    }
    // The crate's validation would follow this index without checking it.
    let positions = gltf::json::validation::Checked::Valid(Semantic::Positions);
    let mut primitives = root.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let past_end = |index: &&gltf::json::Index<_>| index.value() >= root.accessors.len();
    if let Some(index) =
        primitives.find_map(|primitive| primitive.attributes.get(&positions).filter(past_end))
    {
        return Err(format!(
            "a mesh uses accessor {index}, but there are {}",
            root.accessors.len()
        ));
    }
    Ok((Document::from_json(root).map_err(|cause| cause.to_string())?, blob))
}

/// The bytes of a `data:` URI, or of a file near the model.
fn read_uri(model: &Path, uri: &str) -> Result<Vec<u8>> {
    let failed = |cause: String| AssetError::invalid(model, cause);
    if let Ok(data) = data_url::DataUrl::process(uri) {
        return Ok(data
            .decode_to_vec()
            .map_err(|cause| failed(format!("a data URI is damaged: {cause}")))?
            .0);
    }
    if uri.contains("://") {
        return Err(failed(format!("`{uri}` is a URL, and those are never fetched")));
    }
    let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
    let path = files::find(files::folder_of(model), &name);
    files::read(&path.ok_or_else(|| failed(format!("`{name}` was not found")))?, MOST_BYTES)
}

impl Import<'_> {
    fn add_node(&mut self, document: &Document, node: &gltf::Node, transform: Mat4) -> Result<()> {
        let Some(mesh) = node.mesh() else { return Ok(()) };
        if node.skin().is_some() {
            self.warn("skins are not animated: the mesh is shown in its rest pose");
        }
        if !self.meshes.contains_key(&mesh.index()) {
            let mut pieces = Vec::new();
            for primitive in mesh.primitives() {
                let Some(triangles) = self.triangles(&primitive)? else { continue };
                let material = self.use_material(document, &primitive.material());
                let bumpy =
                    material.is_some_and(|place| self.model.materials[place].normal_map.is_some());
                let lacks_tangents = bumpy && primitive.get(&Semantic::Tangents).is_none();
                pieces.push((
                    Handle::new(if lacks_tangents { triangles.with_tangents() } else { triangles }),
                    material,
                ));
            }
            self.meshes.insert(mesh.index(), pieces);
        }

        let name = [node.name(), mesh.name()].into_iter().flatten().find(|name| !name.is_empty());
        let name = name.map_or_else(|| default_name(self.path), Into::into);
        for (mesh, material) in &self.meshes[&mesh.index()] {
            let reach = mesh.bounds().transformed(&transform).radius();
            if !reach.is_finite() || transform.iter().any(|number| !number.is_finite()) {
                return Err(
                    self.invalid(format!("the transform of node {} is not finite", node.index()))
                );
            }
            self.model.parts.push(ModelPart {
                name: name.clone(),
                mesh: mesh.clone(),
                material: *material,
                transform,
            });
        }
        Ok(())
    }

    fn invalid(&self, cause: impl ToString) -> AssetError {
        AssetError::invalid(self.path, cause)
    }

    fn warn(&mut self, warning: &str) {
        self.model.warnings.push(self.invalid(warning).to_string());
    }
}
