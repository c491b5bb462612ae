//! What a model file holds: named parts, their materials, and perhaps clips, cameras and lights.

use std::path::Path;
use std::sync::Arc;

use nalgebra_glm::Mat4;

use super::animation::{Clip, Node, Pose, Rig, Rigging};
use super::files::{self, MIB};
use super::{
    AssetError, Bounds, Handle, Material, Mesh, ModelCamera, ModelLight, Progress, Result, gltf,
    obj,
};
use crate::spec::Primitive;

pub(super) const MAX_BYTES: u64 = 2048 * MIB;

/// A loaded OBJ or glTF file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Model {
    /// The model's meshes, each with one material. Only a file of clips, cameras or lights has
    /// none.
    pub parts: Vec<ModelPart>,
    /// The materials from the file that its faces use.
    pub materials: Vec<Material>,
    /// The material of faces that name none. Each file format has its own default.
    pub default_material: Material,
    /// A message for each thing that was missing or left out. The model can still be drawn.
    pub warnings: Vec<String>,
    /// A glTF file's cameras.
    pub cameras: Vec<ModelCamera>,
    /// A glTF file's lights.
    pub lights: Vec<ModelLight>,
    /// The names of the model's material variants: see [`ModelPart::material_in`].
    pub variants: Vec<String>,
    /// The names of all of the file's scenes: see [`load_scene`](Self::load_scene).
    pub scenes: Vec<String>,
    /// The index of the scene that was loaded, if not the default one.
    pub(crate) scene: Option<usize>,
    /// Every file that the model was read from, which the asset store watches.
    pub(crate) files: Vec<std::path::PathBuf>,
    pub(super) rig: Arc<Rig>,
}

/// The triangles, lines or points of one object or group that share a material.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ModelPart {
    /// The name of the object, group or node.
    pub name: String,
    /// The part's geometry. Several parts may share one mesh.
    pub mesh: Handle<Mesh>,
    /// The index of the part's material in [`Model::materials`], or `None` for the default
    /// material.
    pub material: Option<usize>,
    /// The transform from the mesh's space to the model's, in the rest pose. A skinned mesh needs a
    /// [`Pose`] to look right; without one, this places it as its first joint would.
    pub transform: Mat4,
    pub(super) rigging: Option<Rigging>,
    /// Each variant that changes the part's material, with the index of that material.
    pub(super) variants: Vec<(usize, usize)>,
}

impl ModelPart {
    /// The index of the part's [material](Self::material) in one of [`Model::variants`], or with
    /// `None` in no variant.
    pub fn material_in(&self, variant: Option<usize>) -> Option<usize> {
        let changed = self.variants.iter().find(|(index, _)| Some(*index) == variant);
        changed.map(|(_, material)| *material).or(self.material)
    }
}

impl Model {
    /// The file extensions of the model formats that can be loaded.
    pub const EXTENSIONS: &[&str] = &["obj", "gltf", "glb"];

    /// Loads a `.obj`, `.gltf` or `.glb` file, with its materials and textures.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_watched(path, &Progress::default())
    }

    /// Loads a model as [`load`](Self::load) does, and reports how far it has come to `progress`.
    pub fn load_watched(path: impl AsRef<Path>, progress: &Progress) -> Result<Self> {
        Self::read(path.as_ref(), None, progress)
    }

    /// Loads one of a glTF file's [`scenes`](Self::scenes), in place of its default one.
    pub fn load_scene(path: impl AsRef<Path>, scene: usize) -> Result<Self> {
        Self::read(path.as_ref(), Some(scene), &Progress::default())
    }

    pub(crate) fn read(path: &Path, scene: Option<usize>, progress: &Progress) -> Result<Self> {
        let (model, files) = files::record_reads(|| match files::extension(path).as_str() {
            "obj" if scene.is_some_and(|scene| scene > 0) => {
                Err(AssetError::invalid(path, "an OBJ file has only one scene"))
            }
            "obj" => obj::load(path, progress),
            "gltf" | "glb" => gltf::load(path, scene, progress),
            _ => Err(AssetError::invalid(path, "a model's name ends in .obj, .gltf or .glb")),
        });
        let mut model = model?;
        model.files = files;
        let has_more =
            !(model.clips().is_empty() && model.cameras.is_empty() && model.lights.is_empty());
        if model.parts.is_empty() && !has_more {
            return Err(AssetError::invalid(path, "it has no faces, so there is nothing to draw"));
        }
        model.scene = scene;
        // Triangles go first. Scenes name parts by index, and older ones counted only the parts of
        // triangles.
        model.parts.sort_by_key(|part| part.mesh.primitive() != Primitive::Triangles);
        let bounds = model.bounds();
        if !bounds.is_empty() && bounds.center().norm() > 1e5 * bounds.radius() {
            let cause =
                "it is so far from the origin that 32-bit floats lose its detail: centre it";
            model.warnings.push(AssetError::invalid(path, cause).to_string());
        }
        let mut seen = rustc_hash::FxHashSet::default();
        model.warnings.retain(|warning| seen.insert(warning.clone()));
        Ok(model)
    }

    /// Looks up a part's [`material`](ModelPart::material) index. `None` gives the default
    /// material.
    pub fn material(&self, index: Option<usize>) -> &Material {
        index.and_then(|index| self.materials.get(index)).unwrap_or(&self.default_material)
    }

    /// The bounding box of all the model's parts, in the rest pose.
    pub fn bounds(&self) -> Bounds {
        let pose = Pose::new(self);
        self.parts.iter().map(|part| pose.bounds(part)).fold(Bounds::EMPTY, Bounds::union)
    }

    /// The model's node hierarchy. Parents come before their children.
    pub fn nodes(&self) -> &[Node] {
        &self.rig.nodes
    }

    /// The model's animation clips.
    pub fn clips(&self) -> &[Clip] {
        &self.rig.clips
    }

    /// Finds a variant's index from its name or its number.
    pub fn find_variant(&self, name: &str) -> Option<usize> {
        find(self.variants.iter().map(String::as_str), name)
    }
}

/// The index of the first item called `name`. Failing that, `name` is read as an index.
pub(super) fn find<'a>(
    mut names: impl ExactSizeIterator<Item = &'a str>,
    name: &str,
) -> Option<usize> {
    let count = names.len();
    names
        .position(|candidate| candidate == name)
        .or_else(|| name.parse().ok().filter(|&index| index < count))
}

/// The name for a part that has none of its own: that of its file, without the extension.
pub(super) fn default_name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}
