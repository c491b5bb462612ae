//! The metallic-roughness material, and how it becomes an effect.

use nalgebra_glm::{self as glm, Mat3, Vec4};

use super::layers::Layers;
use super::material_maps::{Recipe, finite};
use super::{Effect, Handle, Image};
use crate::spec::{Color, Cull, RenderState};

pub(super) const LIT_SHADER: &str = "filbert:/shaders/lit.glsl";

/// What a material's alpha means.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum AlphaMode {
    /// Nothing.
    Opaque,
    /// Where it is below this cut-off there is a hole, in the shadow too.
    Mask(f32),
    /// How much it hides what is behind.
    Blend,
}

/// An image, and how it lies on a mesh.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextureMap {
    /// A map of numbers rather than colours should be [`linear`](Image::linear).
    pub image: Handle<Image>,
    /// From the mesh's texture coordinates to the image's.
    pub transform: Mat3,
    /// For a map of one number: the channel that holds it, from 0 (red) to 3 (alpha).
    pub channel: usize,
    /// 1 for the mesh's second set of texture coordinates, if it has one.
    pub tex_coord_set: usize,
}

impl TextureMap {
    /// The image laid on once.
    pub fn new(image: &Handle<Image>) -> Self {
        Self { image: image.clone(), transform: Mat3::identity(), channel: 0, tex_coord_set: 0 }
    }

    /// Repeats it this many times each way.
    #[must_use]
    pub fn tiled(self, times: f32) -> Self {
        Self { transform: glm::scale2d(&self.transform, &glm::vec2(times, times)), ..self }
    }
}

/// A physically based surface, as in glTF. Each map multiplies the number or colour of its name.
///
/// ```
/// use filbert::{Color, Material};
///
/// let gold = Material::new(Color::hex(0xffd27a)).metallic(1.0).roughness(0.3).effect();
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// What its file calls it.
    pub name: String,
    /// The colour of the paint, or of the metal.
    pub base_color: Color,
    /// 0 for paint, 1 for metal.
    pub metallic: f32,
    /// 0 for a mirror, 1 for chalk.
    pub roughness: f32,
    /// How strongly paint reflects: 1 is the usual 4% when seen head on.
    pub specular: f32,
    /// The colour that it glows with.
    pub emissive: Color,
    /// Multiplies the glow. Above 1 it blooms.
    pub emissive_strength: f32,
    /// What alpha means.
    pub alpha_mode: AlphaMode,
    /// Whether the back of a triangle is drawn too.
    pub double_sided: bool,
    /// Whether it shows its base colour whatever the light.
    pub unlit: bool,
    /// Multiplies the slopes of the normal map.
    pub normal_scale: f32,
    /// How far the occlusion map counts, from 0 to 1.
    pub occlusion_strength: f32,
    /// Colour and alpha.
    pub base_color_map: Option<TextureMap>,
    /// Alpha.
    pub opacity_map: Option<TextureMap>,
    /// One number.
    pub metallic_map: Option<TextureMap>,
    /// One number.
    pub roughness_map: Option<TextureMap>,
    /// One number.
    pub specular_map: Option<TextureMap>,
    /// In tangent space, with green up.
    pub normal_map: Option<TextureMap>,
    /// How much of the sky's light reaches each point.
    pub occlusion_map: Option<TextureMap>,
    /// Colour.
    pub emissive_map: Option<TextureMap>,
    /// Glass, varnish, cloth and the like.
    pub layers: Layers,
}

impl Default for Material {
    fn default() -> Self {
        Self::new(Color::rgb(0.8, 0.8, 0.8))
    }
}

impl Material {
    /// Opaque paint of middling roughness.
    pub fn new(base_color: Color) -> Self {
        Self {
            name: String::new(),
            base_color,
            metallic: 0.0,
            roughness: 0.5,
            specular: 1.0,
            emissive: Color::BLACK,
            emissive_strength: 1.0,
            alpha_mode: AlphaMode::Opaque,
            double_sided: false,
            unlit: false,
            normal_scale: 1.0,
            occlusion_strength: 1.0,
            base_color_map: None,
            opacity_map: None,
            metallic_map: None,
            roughness_map: None,
            specular_map: None,
            normal_map: None,
            occlusion_map: None,
            emissive_map: None,
            layers: Layers::default(),
        }
    }

    /// Sets [`metallic`](Self#structfield.metallic).
    #[must_use]
    pub fn metallic(self, metallic: f32) -> Self {
        Self { metallic, ..self }
    }

    /// Sets [`roughness`](Self#structfield.roughness).
    #[must_use]
    pub fn roughness(self, roughness: f32) -> Self {
        Self { roughness, ..self }
    }

    /// Sets the glow's colour and strength.
    #[must_use]
    pub fn emissive(self, emissive: Color, emissive_strength: f32) -> Self {
        Self { emissive, emissive_strength, ..self }
    }

    /// Sets [`alpha_mode`](Self#structfield.alpha_mode).
    #[must_use]
    pub fn alpha_mode(self, alpha_mode: AlphaMode) -> Self {
        Self { alpha_mode, ..self }
    }

    /// The effect that draws it. Make it once and keep it: meshes that share an effect share a
    /// draw call.
    pub fn effect(&self) -> Handle<Effect> {
        let emissive = Vec4::from(self.emissive.to_linear()).xyz() * self.emissive_strength;
        let effect = Effect::new(LIT_SHADER)
            .keep_compressed()
            .parameter("u_BaseColor", self.base_color.to_linear().map(finite))
            .parameter("u_Metallic", finite(self.metallic))
            .parameter("u_Roughness", finite(self.roughness))
            .parameter("u_Specular", finite(self.specular))
            .parameter("u_Emissive", emissive.map(finite))
            .parameter("u_NormalScale", finite(self.normal_scale))
            .parameter("u_OcclusionStrength", finite(self.occlusion_strength));

        let cull = if self.double_sided { Cull::None } else { Cull::Back };
        let mut effect = match self.alpha_mode {
            AlphaMode::Opaque => effect.state(RenderState::OPAQUE.cull(cull)),
            AlphaMode::Mask(cutoff) => effect
                .state(RenderState::OPAQUE.cull(cull))
                .define("ALPHA_MASK")
                .parameter("u_AlphaCutoff", finite(cutoff)),
            AlphaMode::Blend => effect.state(RenderState::TRANSPARENT.cull(cull)),
        };
        if self.unlit {
            effect = effect.define("UNLIT");
        }

        let recipe = self.recipe();
        if let Some(warning) = self.too_many_maps() {
            crate::mistake::warn(format_args!("{warning}"));
        }
        effect = recipe.finish(effect);
        effect.transmits = self.layers.transmission.is_some() && !self.unlit;
        let is_layered =
            self.layers.clearcoat.is_some() || self.layers.specular_glossiness.is_some();
        let is_smooth = self.roughness < 0.5 || self.roughness_map.is_some() || is_layered;
        effect.is_shiny = is_smooth && !self.unlit;
        let is_polished = self.roughness < 0.2 && self.normal_map.is_none();
        effect.is_mirror = is_polished && !self.unlit && !effect.is_see_through();
        if let Some(data) = self.normal_map.as_ref().and_then(|map| map.image.data()) {
            let format = data.specification().format;
            if format.channel_count() == 2 {
                effect = effect.define("NORMAL_MAP_XY");
            }
            if format.name().ends_with("SNORM") {
                effect = effect.define("NORMAL_MAP_SIGNED");
            }
        }
        Handle::new(effect)
    }

    fn recipe(&self) -> Recipe<'_> {
        let mut recipe = Recipe::default();
        recipe.map("BaseColor", &self.base_color_map);
        recipe.map("Normal", &self.normal_map);
        recipe.map("Opacity", &self.opacity_map);
        recipe.map("Metallic", &self.metallic_map);
        recipe.map("Roughness", &self.roughness_map);
        recipe.map("Specular", &self.specular_map);
        recipe.map("Occlusion", &self.occlusion_map);
        recipe.map("Emissive", &self.emissive_map);
        if !self.unlit {
            self.layers.add_to(&mut recipe, self);
        }
        recipe
    }

    /// A warning, if some of its maps have no texture unit.
    pub(super) fn too_many_maps(&self) -> Option<String> {
        let (name, left_out) = (&self.name, self.recipe().left_out().join(", "));
        (!left_out.is_empty()).then(|| {
            format!("`{name}` has maps with more different filters and wraps than fit in its texture units. Left out: {left_out}")
        })
    }
}
