//! What a [`Material`] can have beside metal and paint: glTF's `KHR_materials_*`
//! extensions. Each has a file in `shaders/materials/`, which only materials that use it compile.
//!
//! ```
//! use filbert::asset::layers::Transmission;
//! use filbert::{Color, Material};
//!
//! let mut glass = Material::new(Color::WHITE).roughness(0.1);
//! glass.layers.transmission.insert(Transmission::default()).thickness = 1.0;
//! ```

use nalgebra_glm::{Vec2, Vec4};

use super::material_maps::Recipe;
use super::{AlphaMode, Material, TextureMap};
use crate::spec::Color;

/// Declares a struct whose fields all have defaults.
macro_rules! with_defaults {
    ($($(#[$doc:meta])* struct $name:ident {
        $($(#[$field_doc:meta])* $field:ident: $type:ty = $default:expr,)*
    })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$field_doc])* pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }
    )*};
}

with_defaults! {
    /// All that a material can have on top.
    struct Layers {
        /// The index of refraction: 1.33 for water, 1.5 for glass and paint, 2.42 for diamond.
        ior: f32 = 1.5,
        /// Tints what paint reflects.
        specular_color: Color = Color::WHITE,
        /// Colour.
        specular_color_map: Option<TextureMap> = None,
        /// Glass.
        transmission: Option<Transmission> = None,
        /// Varnish.
        clearcoat: Option<Clearcoat> = None,
        /// Cloth.
        sheen: Option<Sheen> = None,
        /// Brushed metal.
        anisotropy: Option<Anisotropy> = None,
        /// A soap bubble.
        iridescence: Option<Iridescence> = None,
        /// The older way to describe a surface.
        specular_glossiness: Option<SpecularGlossiness> = None,
    }

    /// Light goes through: the opaque scene shows behind it, bent, and blurred by its roughness.
    #[doc(alias("volume", "refraction"))]
    struct Transmission {
        /// From 0 to 1.
        strength: f32 = 1.0,
        /// One number.
        map: Option<TextureMap> = None,
        /// In the mesh's own space. At 0 it is a thin wall, which bends nothing.
        thickness: f32 = 0.0,
        /// One number.
        thickness_map: Option<TextureMap> = None,
        /// What white light becomes over the attenuation distance.
        attenuation_color: Color = Color::WHITE,
        /// In the world's space.
        attenuation_distance: f32 = f32::INFINITY,
    }

    /// A clear layer with a reflection of its own.
    struct Clearcoat {
        /// From 0 to 1.
        strength: f32 = 1.0,
        /// One number.
        map: Option<TextureMap> = None,
        /// That of the coat alone.
        roughness: f32 = 0.0,
        /// One number.
        roughness_map: Option<TextureMap> = None,
        /// Without one, the coat is smooth over a bumpy base.
        normal_map: Option<TextureMap> = None,
        /// Multiplies its slopes.
        normal_scale: f32 = 1.0,
    }

    /// Fibres that catch the light at the edges.
    struct Sheen {
        /// Black is none.
        color: Color = Color::WHITE,
        /// Colour.
        color_map: Option<TextureMap> = None,
        /// How far the glow spreads in from the edges.
        roughness: f32 = 0.5,
        /// One number.
        roughness_map: Option<TextureMap> = None,
    }

    /// Highlights are stretched along a direction. The mesh needs tangents.
    struct Anisotropy {
        /// From 0 to 1.
        strength: f32 = 0.5,
        /// The angle from the tangent to that direction.
        rotation: f32 = 0.0,
        /// A direction in red and green, and a strength in blue.
        map: Option<TextureMap> = None,
    }

    /// A film so thin that its two reflections interfere.
    struct Iridescence {
        /// From 0 to 1.
        strength: f32 = 1.0,
        /// One number.
        map: Option<TextureMap> = None,
        /// That of the film.
        ior: f32 = 1.3,
        /// In nanometres, where the thickness map is 0 and where it is 1 or absent.
        thickness: [f32; 2] = [100.0, 400.0],
        /// One number.
        thickness_map: Option<TextureMap> = None,
    }

    /// It stands in for metallic and roughness. The base colour is then the diffuse colour.
    struct SpecularGlossiness {
        /// What it reflects when seen head on.
        specular: Color = Color::WHITE,
        /// 1 is a mirror.
        glossiness: f32 = 1.0,
        /// The specular colour, with the glossiness in alpha.
        map: Option<TextureMap> = None,
    }
}

impl Layers {
    /// Gives each layer's file its define, its numbers and its maps.
    pub(super) fn add_to<'a>(&'a self, recipe: &mut Recipe<'a>, material: &Material) {
        let with = |color: Color, number: f32| Vec4::from(color.to_linear()).xyz().push(number);
        if self.ior != 1.5
            || self.specular_color != Color::WHITE
            || self.specular_color_map.is_some()
        {
            recipe.layer("Specular", with(self.specular_color, self.ior));
            recipe.layer_map("SpecularColor", &self.specular_color_map);
        }
        if let Some(it) = &self.specular_glossiness {
            recipe.layer("Glossiness", with(it.specular, it.glossiness));
            recipe.layer_map("Glossiness", &it.map);
        }
        if let Some(it) = &self.transmission {
            let is_blended = f32::from(material.alpha_mode == AlphaMode::Blend);
            recipe
                .layer("Transmission", Vec4::new(it.strength, it.thickness, self.ior, is_blended));
            recipe.numbers(
                "Attenuation",
                with(it.attenuation_color, it.attenuation_distance.recip()),
            );
            recipe.layer_map("Transmission", &it.map);
            recipe.layer_map("Thickness", &it.thickness_map);
        }
        if let Some(it) = &self.clearcoat {
            recipe.layer("Clearcoat", Vec4::new(it.strength, it.roughness, it.normal_scale, 0.0));
            recipe.layer_map("Clearcoat", &it.map);
            recipe.layer_map("ClearcoatRoughness", &it.roughness_map);
            recipe.layer_map("ClearcoatNormal", &it.normal_map);
        }
        if let Some(it) = &self.sheen {
            recipe.layer("Sheen", with(it.color, it.roughness));
            recipe.layer_map("SheenColor", &it.color_map);
            recipe.layer_map("SheenRoughness", &it.roughness_map);
        }
        if let Some(it) = &self.anisotropy {
            let direction = Vec2::new(it.rotation.cos(), it.rotation.sin());
            recipe.layer("Anisotropy", direction.push(it.strength).push(0.0));
            recipe.layer_map("Anisotropy", &it.map);
        }
        if let Some(it) = &self.iridescence {
            recipe.layer(
                "Iridescence",
                Vec4::new(it.strength, it.ior, it.thickness[0], it.thickness[1]),
            );
            recipe.layer_map("Iridescence", &it.map);
            recipe.layer_map("IridescenceThickness", &it.thickness_map);
        }
    }
}
