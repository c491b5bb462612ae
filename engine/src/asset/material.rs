//! The metallic-roughness material, and how it becomes an effect.

use nalgebra_glm::{self as glm, Mat3, Vec4};

use super::layers::Layers;
use super::material_maps::{Recipe, finite};
use super::{Effect, Handle, Image};
use crate::spec::{Color, Cull, RenderState};

pub(super) const LIT_SHADER: &str = "filbert:/shaders/lit.glsl";

/// How a material uses the alpha of its base colour.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum AlphaMode {
    /// Alpha is ignored.
    Opaque,
    /// Where alpha is below this cut-off, the surface and its shadow have a hole.
    Mask(f32),
    /// Alpha is opacity: the surface is blended with what is behind it, and its shadow is as dark as that.
    Blend,
}

/// An image on a material, and how it is mapped onto the mesh.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextureMap {
    /// The image. A map of data rather than colours should be [`linear`](Image::linear).
    pub image: Handle<Image>,
    /// The transform from the mesh's texture coordinates to the image's.
    pub transform: Mat3,
    /// For a map of one value, such as roughness, the channel that holds it: 0 is red and 3 is
    /// alpha.
    pub channel: usize,
    /// Which of the mesh's sets of texture coordinates to use: 0, or 1 for the second if it has
    /// one.
    pub tex_coord_set: usize,
}

impl TextureMap {
    /// Maps an image onto a mesh once, with no transform.
    pub fn new(image: &Handle<Image>) -> Self {
        Self { image: image.clone(), transform: Mat3::identity(), channel: 0, tex_coord_set: 0 }
    }

    /// Repeats the image this many times along each axis.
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
    /// The material's name in its file.
    pub name: String,
    /// The albedo: the colour of the paint, or of the metal.
    pub base_color: Color,
    /// How metallic the surface is: 0 for paint or plastic, and 1 for bare metal.
    pub metallic: f32,
    /// How rough the surface is: 0 for a mirror, and 1 for chalk.
    pub roughness: f32,
    /// How strongly a non-metal reflects: 1 is the usual 4% when seen head on.
    pub specular: f32,
    /// The colour of the light that the surface gives off.
    pub emissive: Color,
    /// Multiplies the emissive colour. Above 1, the surface blooms.
    pub emissive_strength: f32,
    /// Whether alpha is ignored, cuts holes or blends.
    pub alpha_mode: AlphaMode,
    /// Whether the back of a triangle is drawn too.
    pub double_sided: bool,
    /// Whether the surface shows its base colour whatever the lighting.
    pub unlit: bool,
    /// Scales the bumps of the normal map.
    pub normal_scale: f32,
    /// How strongly the occlusion map darkens the surface, from 0 to 1.
    pub occlusion_strength: f32,
    /// A map that multiplies the base colour and its alpha.
    pub base_color_map: Option<TextureMap>,
    /// A one-channel map that multiplies alpha.
    pub opacity_map: Option<TextureMap>,
    /// A one-channel map that multiplies `metallic`.
    pub metallic_map: Option<TextureMap>,
    /// A one-channel map that multiplies `roughness`.
    pub roughness_map: Option<TextureMap>,
    /// A one-channel map that multiplies `specular`.
    pub specular_map: Option<TextureMap>,
    /// A normal map in tangent space, with green pointing up as in OpenGL.
    pub normal_map: Option<TextureMap>,
    /// An ambient occlusion map: how much of the sky's light reaches each point.
    pub occlusion_map: Option<TextureMap>,
    /// A map that multiplies the emissive colour.
    pub emissive_map: Option<TextureMap>,
    /// Extra layers, such as glass, varnish and cloth.
    pub layers: Layers,
}

impl Default for Material {
    fn default() -> Self {
        Self::new(Color::rgb(0.8, 0.8, 0.8))
    }
}

impl Material {
    /// Makes an opaque, non-metallic material with a roughness of 0.5.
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

    /// Sets the colour and the strength of the light that the surface gives off.
    #[must_use]
    pub fn emissive(self, emissive: Color, emissive_strength: f32) -> Self {
        Self { emissive, emissive_strength, ..self }
    }

    /// Sets [`alpha_mode`](Self#structfield.alpha_mode).
    #[must_use]
    pub fn alpha_mode(self, alpha_mode: AlphaMode) -> Self {
        Self { alpha_mode, ..self }
    }

    /// Makes the effect that draws this material. Make it once and keep it: meshes that share an
    /// effect share a draw call.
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
                .parameter("u_AlphaCutoff", finite(cutoff))
                .parameter("u_AlphaToCoverage", self.coverage_for_alpha(cutoff)),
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
        effect.is_material = true;
        effect.is_cut_out = matches!(self.alpha_mode, AlphaMode::Mask(_));
        effect.may_be_solid = self.base_color.a >= 0.998 && !effect.transmits;
        let is_layered =
            self.layers.clearcoat.is_some() || self.layers.specular_glossiness.is_some();
        let is_smooth = self.roughness < 0.5 || self.roughness_map.is_some() || is_layered;
        let is_satin = self.roughness >= 0.4 && self.roughness_map.is_none() && !is_layered;
        // Satin paint reflects too little, and too blurred, to be worth drawing a second time.
        effect.is_shiny = is_smooth && !self.unlit && !(is_satin && self.metallic < 0.5);
        effect.is_polished = effect.is_shiny && !is_satin;
        let is_sharp = self.roughness < 0.2 && self.normal_map.is_none();
        effect.is_mirror = is_sharp && !self.unlit && !effect.is_see_through();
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

    /// The share of a cut-out that is there, over its mean alpha. From afar only the mean alpha is
    /// left, and this turns it back into how much the cut-out covers.
    fn coverage_for_alpha(&self, cutoff: f32) -> f32 {
        let opacity = self.opacity_map.as_ref().map(|map| (map, map.channel.min(3)));
        let Some((map, channel)) = opacity.or(self.base_color_map.as_ref().map(|map| (map, 3)))
        else {
            return 1.0;
        };
        let pixels = map.image.pixels();
        // An odd step, so that it does not fall in with the rows of a pattern.
        let texels = pixels.chunks_exact(4).step_by(pixels.len() / 65_536 * 2 + 1);
        let (mut covered, mut sum) = (0.0, 0.0);
        for alpha in texels.map(|texel| self.base_color.a * f32::from(texel[channel]) / 255.0) {
            covered += f32::from(alpha >= cutoff);
            sum += alpha;
        }
        finite(covered / sum)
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

    /// A warning that names the maps for which there is no texture unit, if there are any.
    pub(super) fn too_many_maps(&self) -> Option<String> {
        let (name, left_out) = (&self.name, self.recipe().left_out().join(", "));
        (!left_out.is_empty()).then(|| {
            format!("`{name}` has maps with more different filters and wraps than fit in its texture units. Left out: {left_out}")
        })
    }
}
