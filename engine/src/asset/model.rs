//! What a model file holds: named parts, and their materials.

use std::path::Path;

use nalgebra_glm::Mat4;

use super::files::{self, MIB};
use super::{AssetError, Bounds, Handle, Material, Mesh, Progress, Result, gltf, obj};

pub(super) const MOST_BYTES: u64 = 2048 * MIB;

/// A loaded OBJ or glTF file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Model {
    /// At least one.
    pub parts: Vec<ModelPart>,
    /// The materials from the file that its faces use.
    pub materials: Vec<Material>,
    /// What was missing or left out. The model can be drawn all the same.
    pub warnings: Vec<String>,
}

/// The triangles of one object or group that share a material.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ModelPart {
    /// The name of the object, group or node.
    pub name: String,
    /// Parts may share one.
    pub mesh: Handle<Mesh>,
    /// Its place in [`Model::materials`], or `None` for the default material.
    pub material: Option<usize>,
    /// From the mesh's space to the model's.
    pub transform: Mat4,
}

impl Model {
    /// What the name of a model file can end in.
    pub const EXTENSIONS: &[&str] = &["obj", "gltf", "glb"];

    /// Loads a `.obj`, `.gltf` or `.glb` file, with its materials and textures.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_watched(path, &Progress::default())
    }

    /// The same, telling `progress` how far it has come.
    pub fn load_watched(path: impl AsRef<Path>, progress: &Progress) -> Result<Self> {
        let path = path.as_ref();
        let mut model = match files::extension(path).as_str() {
            "obj" => obj::load(path, progress)?,
            "gltf" | "glb" => gltf::load(path, progress)?,
            _ => {
                return Err(AssetError::invalid(
                    path,
                    "a model's name ends in .obj, .gltf or .glb",
                ));
            }
        };
        if model.parts.is_empty() {
            return Err(AssetError::invalid(path, "it has no faces, so there is nothing to draw"));
        }
        let bounds = model.bounds();
        if bounds.center().norm() > 1e5 * bounds.radius() {
            let cause =
                "it is so far from the origin that 32-bit floats lose its detail: centre it";
            model.warnings.push(AssetError::invalid(path, cause).to_string());
        }
        let mut seen = rustc_hash::FxHashSet::default();
        model.warnings.retain(|warning| seen.insert(warning.clone()));
        Ok(model)
    }

    /// A box around all of its parts.
    pub fn bounds(&self) -> Bounds {
        let boxes = self.parts.iter().map(|part| part.mesh.bounds().transformed(&part.transform));
        boxes.fold(Bounds::EMPTY, Bounds::union)
    }
}

/// What to call a part that has no name of its own.
pub(super) fn default_name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}
