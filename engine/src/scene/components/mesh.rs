//! Shapes and models, and their materials.

use std::path::PathBuf;

use super::{ANY, FRACTION, POSITIVE};
use crate::asset::{Handle, Material, Mesh, Shape};
use crate::scene::reflect::choice;
use crate::scene::{Component, Field, Fields, Parameter};
use crate::spec::Color;

/// A built-in shape or a model file. Each override that is set replaces a value of its materials.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeshComponent {
    /// What is shown if there is no model.
    pub shape: Shape,
    /// A mesh that was built in code, to show in place of the shape and the model. A scene file
    /// does not hold it, so set it again after loading one.
    pub mesh: Option<Handle<Mesh>>,
    /// An OBJ or glTF file.
    pub model: Option<PathBuf>,
    /// Unless empty, shows only the model's parts of this name. Unlike a place in the model, a name
    /// survives exporting it again.
    pub part_name: String,
    /// Shows only this one of those parts.
    pub part: Option<usize>,
    /// Which of a glTF file's scenes, if not its default one.
    pub scene: Option<usize>,
    /// Unless empty, the name of one of the model's material variants.
    pub variant: String,
    /// Unless empty, the editor keeps the overrides of all meshes with this name the same.
    pub material_name: String,
    /// Overrides the base colour. With an alpha below 1, the mesh blends.
    pub color: Option<Color>,
    /// Overrides how metallic it is.
    pub metallic: Option<f32>,
    /// Overrides how rough it is.
    pub roughness: Option<f32>,
    /// Makes it solid glass, as thick as one of the shapes.
    pub transmission: Option<f32>,
    /// Overrides the colour of its glow.
    pub emissive: Option<Color>,
    /// Overrides the strength of its glow.
    pub emissive_strength: Option<f32>,
    /// Overrides the base colour map.
    pub texture: Option<PathBuf>,
    /// Overrides the other maps.
    pub maps: MapPaths,
    /// How often those textures repeat.
    pub tiling_factor: f32,
    /// A mesh shader of your own, in place of `lit.glsl`. It may declare that one's uniforms too.
    /// If it fails, that is a warning, and the mesh shows magenta checks until it is saved again.
    pub shader: Option<PathBuf>,
    /// The values of its uniforms, by name.
    pub parameters: Vec<(String, Parameter)>,
}

/// An image file for each of a material's maps but the base colour. Metallic is read from blue and
/// roughness from green, as in glTF, so one image can serve for both and for occlusion.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the `Material`'s map of its name")]
pub struct MapPaths {
    pub normal: Option<PathBuf>,
    pub metallic: Option<PathBuf>,
    pub roughness: Option<PathBuf>,
    pub occlusion: Option<PathBuf>,
    pub emissive: Option<PathBuf>,
    pub specular: Option<PathBuf>,
    pub opacity: Option<PathBuf>,
}

impl MapPaths {
    pub(in crate::scene) fn all(&self) -> [&Option<PathBuf>; 7] {
        let Self { normal, metallic, roughness, occlusion, emissive, specular, opacity } = self;
        [normal, metallic, roughness, occlusion, emissive, specular, opacity]
    }
}

impl MeshComponent {
    /// The material that the overrides apply to when it shows no model.
    pub(crate) fn plain_material(&self) -> Material {
        Material {
            double_sided: self.model.is_some() && self.mesh.is_none(),
            ..Material::default()
        }
    }

    /// Copies every material override from another component, and keeps its own shape or model.
    pub fn copy_material(&mut self, other: &Self) {
        let Self { shape, mesh, model, part_name, part, scene, variant, .. } = std::mem::take(self);
        *self = Self { shape, mesh, model, part_name, part, scene, variant, ..other.clone() };
    }
}

impl Default for MeshComponent {
    fn default() -> Self {
        Self {
            shape: Shape::Cube,
            mesh: None,
            model: None,
            part_name: String::new(),
            part: None,
            scene: None,
            variant: String::new(),
            material_name: String::new(),
            color: None,
            metallic: None,
            roughness: None,
            transmission: None,
            emissive: None,
            emissive_strength: None,
            texture: None,
            maps: MapPaths::default(),
            tiling_factor: 1.0,
            shader: None,
            parameters: Vec::new(),
        }
    }
}

impl Component for MeshComponent {
    const KEY: &'static str = "MeshComponent";
    const SAVED_ONLY_IF_SET: &'static str = "Variant Material/Name Material/Parameters";

    fn fields(&mut self, fields: &mut Fields) {
        choice!(fields, "Shape", &mut self.shape, Shape::ALL);
        fields("ModelPath", Field::Path(&mut self.model));
        fields("PartName", Field::Text(&mut self.part_name));
        fields("Part", Field::OptionalIndex(&mut self.part));
        fields("Scene", Field::OptionalIndex(&mut self.scene));
        fields("Variant", Field::Text(&mut self.variant));
        fields("Material/Name", Field::Text(&mut self.material_name));
        fields("Material/Color", Field::OptionalColor(&mut self.color));
        fields("Material/Metallic", Field::OptionalNumber(&mut self.metallic, FRACTION));
        fields("Material/Roughness", Field::OptionalNumber(&mut self.roughness, FRACTION));
        fields("Material/Transmission", Field::OptionalNumber(&mut self.transmission, FRACTION));
        fields("Material/Emissive", Field::OptionalColor(&mut self.emissive));
        fields(
            "Material/EmissiveStrength",
            Field::OptionalNumber(&mut self.emissive_strength, POSITIVE),
        );
        fields("Material/TexturePath", Field::Path(&mut self.texture));
        fields("Material/NormalMap", Field::Path(&mut self.maps.normal));
        fields("Material/MetallicMap", Field::Path(&mut self.maps.metallic));
        fields("Material/RoughnessMap", Field::Path(&mut self.maps.roughness));
        fields("Material/OcclusionMap", Field::Path(&mut self.maps.occlusion));
        fields("Material/EmissiveMap", Field::Path(&mut self.maps.emissive));
        fields("Material/SpecularMap", Field::Path(&mut self.maps.specular));
        fields("Material/OpacityMap", Field::Path(&mut self.maps.opacity));
        fields("Material/TilingFactor", Field::Number(&mut self.tiling_factor, ANY));
        fields("Material/ShaderPath", Field::Path(&mut self.shader));
        fields("Material/Parameters", Field::Parameters(&mut self.parameters));
    }
}
