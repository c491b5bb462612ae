//! How something is drawn: a shader, its render state, and its own parameters and textures.

use std::path::{Path, PathBuf};

use super::material::LIT_SHADER;
use super::material_maps::SAMPLER;
use super::{Handle, Image, Mesh};
use crate::spec::{Blend, Comparison, Cull, RenderState, Uniform};

const SOFT_PARTICLE: &str = "filbert:/shaders/soft_particle.glsl";

/// A shader with everything that it needs. It is plain data: a renderer compiles the shader at
/// first use, shares the program between effects, and reloads it when its files are saved.
///
/// The lit [`Material`](crate::Material) is one effect. A mesh shader of your own gets instancing,
/// light, shadows and picking by including `mesh_vertex.glsl` and `surface.glsl`; a 2D one includes
/// `sprite_vertex.glsl` and `sprite_fragment.glsl`.
#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    pub(crate) shader: PathBuf,
    pub(crate) defines: Vec<String>,
    pub(crate) state: RenderState,
    pub(crate) parameters: Vec<EffectInput<Uniform>>,
    pub(crate) textures: Vec<EffectInput<Handle<Image>>>,
    /// Numbers from a scene. Only the shader can say whether they are a vector, a matrix or an array.
    pub(crate) number_lists: Vec<EffectInput<Vec<f32>>>,
    /// Nested lists from a scene, flattened, for the inputs that turn out to be no arrays.
    pub(crate) nested_lists: Vec<(String, Vec<f32>)>,
    pub(crate) keeps_blocks: bool,
    /// Whether the shaders in `shaders/materials/` read any of its textures.
    pub(super) has_layer_maps: bool,
    /// Whether it comes from a scene file. Its numbers are converted to the types that the shader declares,
    /// and if it fails, that is a warning and a placeholder.
    pub(crate) is_from_scene: bool,
    /// Whether its shader is the built-in material's, which moves no vertex and reads no time.
    pub(crate) is_material: bool,
    /// Whether its material has holes where alpha is low.
    pub(crate) is_cut_out: bool,
    /// Whether its material blends, and may yet have an alpha of 1 in places.
    pub(super) may_be_solid: bool,
    pub(crate) transmits: bool,
    pub(crate) is_shiny: bool,
    pub(crate) is_polished: bool,
    pub(crate) is_mirror: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct EffectInput<T> {
    pub name: String,
    pub value: T,
    /// Whether a shader is free not to declare it.
    pub is_optional: bool,
}

impl<T> EffectInput<T> {
    fn new(name: impl Into<String>, value: T) -> Self {
        Self { name: name.into(), value, is_optional: false }
    }
}

impl Effect {
    /// An effect with the shader at this path, and [`RenderState::OPAQUE`].
    pub fn new(shader: impl Into<PathBuf>) -> Self {
        Self {
            shader: shader.into(),
            defines: Vec::new(),
            state: RenderState::OPAQUE,
            parameters: Vec::new(),
            textures: Vec::new(),
            number_lists: Vec::new(),
            nested_lists: Vec::new(),
            keeps_blocks: false,
            has_layer_maps: false,
            is_from_scene: false,
            is_material: false,
            is_cut_out: false,
            may_be_solid: false,
            transmits: false,
            is_shiny: false,
            is_polished: false,
            is_mirror: false,
        }
    }

    /// Sets its render state. Meshes that blend are drawn back to front. They cast a shadow only if
    /// the effect is a [`Material`](crate::Material)'s.
    #[must_use]
    pub fn state(self, state: RenderState) -> Self {
        Self { state, ..self }
    }

    /// Adds a `#define` to the shader.
    #[must_use]
    pub fn define(mut self, definition: impl Into<String>) -> Self {
        self.defines.push(definition.into());
        self
    }

    /// Gives a uniform its value.
    #[must_use]
    pub fn parameter(mut self, name: impl Into<String>, value: impl Into<Uniform>) -> Self {
        self.parameters.push(EffectInput::new(name, value.into()));
        self
    }

    /// Gives a `sampler2D` its image. A sampler of another shape gets all the layers or faces of a
    /// KTX2 or DDS file.
    #[must_use]
    pub fn texture(mut self, name: impl Into<String>, image: &Handle<Image>) -> Self {
        self.textures.push(EffectInput::new(name, image.clone()));
        self
    }

    /// Gives a sampler its image, if the shader declares it.
    pub(crate) fn optional_texture(mut self, name: String, image: &Handle<Image>) -> Self {
        self.textures.push(EffectInput { name, value: image.clone(), is_optional: true });
        self
    }

    /// The most texture units that its own images can take. A material offers each of its maps
    /// twice: to our shaders, and by its own name to a user's.
    pub(crate) fn texture_units(&self) -> usize {
        let ours = self.textures.iter().filter(|texture| texture.name.starts_with(SAMPLER)).count();
        if self.shader == Path::new(LIT_SHADER) {
            return ours;
        }
        self.textures.len() - if self.has_layer_maps { 0 } else { ours }
    }

    /// Keeps its images compressed on the GPU even where that leaves them
    /// [upside down](Image::is_top_down). Its shader must then sample those at 1 - v.
    #[must_use]
    pub fn keep_compressed(self) -> Self {
        Self { keeps_blocks: true, ..self }
    }

    /// A copy of the effect with another shader, which need not declare all of the inputs.
    #[must_use]
    pub fn with_shader(&self, shader: impl Into<PathBuf>) -> Self {
        let mut effect =
            Self { shader: shader.into(), is_material: false, is_cut_out: false, ..self.clone() };
        for parameter in &mut effect.parameters {
            parameter.is_optional = true;
        }
        for texture in &mut effect.textures {
            texture.is_optional = true;
        }
        effect
    }

    /// The blending, depth test and culling that it draws with.
    pub fn render_state(&self) -> RenderState {
        self.state
    }

    /// Whether it is a material's glass, which samples the opaque scene behind it.
    pub fn transmits(&self) -> bool {
        self.transmits
    }

    /// Whether it is a material that may be smooth enough to reflect its surroundings.
    pub fn is_shiny(&self) -> bool {
        self.is_shiny
    }

    /// Whether it is a shiny material whose reflections are sharp enough to show shapes.
    pub fn is_polished(&self) -> bool {
        self.is_polished
    }

    /// Whether it is an opaque material that is smooth enough to be a mirror where it is flat.
    pub fn is_mirror(&self) -> bool {
        self.is_mirror
    }

    /// The effect of quads that fade out within `softness` of the surface behind them.
    pub(crate) fn soft_particle(softness: f32, blend: Blend) -> Self {
        let mut effect = match (Self::new(SOFT_PARTICLE), blend) {
            (effect, Blend::Premultiplied) => effect.define("BLEND_PREMULTIPLIED"),
            (effect, Blend::Multiply) => effect.define("BLEND_MULTIPLY"),
            (effect, _) => effect,
        };
        let (name, value) = ("u_Softness".into(), softness.into());
        effect.parameters.push(EffectInput { name, value, is_optional: true });
        effect
    }

    pub(crate) fn is_soft_particle(&self) -> bool {
        self.shader.as_os_str() == SOFT_PARTICLE
    }

    pub(crate) fn has_parameter(&self, name: &str) -> bool {
        self.parameters.iter().any(|parameter| parameter.name == name)
            || self.number_lists.iter().any(|list| list.name == name)
    }

    pub(crate) fn parameter_value(&self, name: &str) -> Option<&Uniform> {
        self.parameters
            .iter()
            .rfind(|parameter| parameter.name == name)
            .map(|parameter| &parameter.value)
    }

    pub(crate) fn is_unlit(&self) -> bool {
        self.defines.iter().any(|define| define == "UNLIT")
    }

    pub(crate) fn has_texture(&self, name: &str) -> bool {
        self.textures.iter().any(|texture| texture.name == name)
    }

    /// A number that goes up when any of its images is written to.
    pub(crate) fn revision(&self) -> u64 {
        self.textures.iter().map(|texture| texture.value.revision()).sum()
    }

    pub(crate) fn blends(&self) -> bool {
        self.state.blend != Blend::Off
    }

    /// Whether it shows what is behind it, and so must be drawn after that.
    pub(crate) fn is_see_through(&self) -> bool {
        self.blends() || self.transmits
    }

    /// Whether any of a mesh with this effect is drawn with the opaque meshes.
    ///
    /// Exporters mark many solid things as blended, and the triangles of one mesh are not sorted. So
    /// the texels with an alpha of 1 are drawn as opaque, unless the mesh is flat and cannot hide itself.
    pub(crate) fn has_opaque_parts(&self, mesh: &Mesh) -> bool {
        let is_partly_solid =
            self.is_material && self.may_be_solid && self.state.blend == Blend::Alpha;
        !self.is_see_through() || is_partly_solid && mesh.bounds().flat_axis().is_none()
    }

    /// Whether each of its triangles hides all that is behind it.
    pub(crate) fn is_solid(&self) -> bool {
        let is_opaque = [Cull::Back, Cull::None]
            .map(|cull| RenderState::OPAQUE.cull(cull))
            .contains(&self.state);
        self.is_material && is_opaque && !self.is_cut_out && !self.transmits
    }

    /// Whether it leaves no mark where something opaque is in front of it.
    pub(crate) fn can_be_hidden(&self) -> bool {
        matches!(self.state.depth_test, Comparison::Less | Comparison::LessOrEqual)
            && self.state.depth_bias >= 0.0
            && !self.state.uses_stencil()
    }

    /// Whether it is a material that lets some light through, and so casts a pale or tinted shadow.
    pub fn filters_light(&self) -> bool {
        self.is_material && (self.transmits || self.state.blend == Blend::Alpha)
    }
}
