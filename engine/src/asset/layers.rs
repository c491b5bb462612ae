//! The optional layers of a [`Material`], such as glass and clearcoat: glTF's `KHR_materials_*`
//! extensions. Each has a file in `shaders/materials/`, which only the materials that use it
//! compile.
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
    /// The optional layers of a material, and the reflectance settings that they share.
    struct Layers {
        /// The index of refraction: 1.33 for water, 1.5 for glass and paint, 2.42 for diamond.
        ior: f32 = 1.5,
        /// Tints the specular reflection of a non-metal.
        specular_color: Color = Color::WHITE,
        /// A map that multiplies `specular_color`.
        specular_color_map: Option<TextureMap> = None,
        /// Lets light through, as glass does.
        transmission: Option<Transmission> = None,
        /// Adds a clear, shiny coat, such as varnish.
        clearcoat: Option<Clearcoat> = None,
        /// Adds the soft rim of light that cloth has.
        sheen: Option<Sheen> = None,
        /// Stretches highlights, as on brushed metal.
        anisotropy: Option<Anisotropy> = None,
        /// Adds the shifting colours of a thin film, such as a soap bubble.
        iridescence: Option<Iridescence> = None,
        /// Describes the surface by specular colour and glossiness, as older files do.
        specular_glossiness: Option<SpecularGlossiness> = None,
    }

    /// A layer that lets light through. The opaque scene shows behind the surface, refracted, and
    /// blurred by its roughness.
    #[doc(alias("volume", "refraction"))]
    struct Transmission {
        /// The fraction of light that passes through, from 0 to 1.
        strength: f32 = 1.0,
        /// A one-channel map that multiplies `strength`.
        map: Option<TextureMap> = None,
        /// The thickness of the glass, in the mesh's own units. At 0 it is a thin wall, which does
        /// not refract.
        thickness: f32 = 0.0,
        /// A one-channel map that multiplies `thickness`.
        thickness_map: Option<TextureMap> = None,
        /// The colour that white light has after travelling `attenuation_distance` through the
        /// glass.
        attenuation_color: Color = Color::WHITE,
        /// The distance over which white light becomes `attenuation_color`, in world units.
        attenuation_distance: f32 = f32::INFINITY,
    }

    /// A clear layer with a reflection of its own.
    struct Clearcoat {
        /// The strength of the coat, from 0 to 1.
        strength: f32 = 1.0,
        /// A one-channel map that multiplies `strength`.
        map: Option<TextureMap> = None,
        /// The roughness of the coat, which is separate from that of the surface under it.
        roughness: f32 = 0.0,
        /// A one-channel map that multiplies `roughness`.
        roughness_map: Option<TextureMap> = None,
        /// The coat's own normal map. Without one, the coat is smooth even over a bumpy surface.
        normal_map: Option<TextureMap> = None,
        /// Scales the bumps of the coat's normal map.
        normal_scale: f32 = 1.0,
    }

    /// A layer of fine fibres that catch the light at grazing angles, as on velvet.
    struct Sheen {
        /// The colour of the sheen. Black turns it off.
        color: Color = Color::WHITE,
        /// A map that multiplies `color`.
        color_map: Option<TextureMap> = None,
        /// How far the sheen spreads in from the edges, from 0 to 1.
        roughness: f32 = 0.5,
        /// A one-channel map that multiplies `roughness`.
        roughness_map: Option<TextureMap> = None,
    }

    /// A layer that stretches highlights along one direction. The mesh needs tangents.
    struct Anisotropy {
        /// How far highlights are stretched, from 0 to 1.
        strength: f32 = 0.5,
        /// The angle in radians from the tangent to the direction of the stretch.
        rotation: f32 = 0.0,
        /// A map with a direction in red and green, and a strength in blue.
        map: Option<TextureMap> = None,
    }

    /// A film so thin that its two reflections interfere.
    struct Iridescence {
        /// The strength of the effect, from 0 to 1.
        strength: f32 = 1.0,
        /// A one-channel map that multiplies `strength`.
        map: Option<TextureMap> = None,
        /// The film's index of refraction.
        ior: f32 = 1.3,
        /// The film's thickness in nanometres: where the thickness map is 0, and where it is 1 or
        /// absent.
        thickness: [f32; 2] = [100.0, 400.0],
        /// A one-channel map that picks a thickness between those two.
        thickness_map: Option<TextureMap> = None,
    }

    /// The specular-glossiness model, which replaces metallic and roughness. The base colour is
    /// then the diffuse colour.
    struct SpecularGlossiness {
        /// The colour that the surface reflects when seen head on.
        specular: Color = Color::WHITE,
        /// The opposite of roughness: 1 is a mirror.
        glossiness: f32 = 1.0,
        /// A map of the specular colour, with the glossiness in alpha.
        map: Option<TextureMap> = None,
    }
}

impl Layers {
    /// Adds the define, the uniforms and the maps of each layer that is in use to `recipe`.
    pub(super) fn add_to<'a>(&'a self, recipe: &mut Recipe<'a>, material: &Material) {
        let with = |color: Color, number: f32| Vec4::from(color.to_linear()).xyz().push(number);
        if self.ior != 1.5
            || self.specular_color != Color::WHITE
            || self.specular_color_map.is_some()
        {
            recipe.layer("Specular", with(self.specular_color, self.ior));
            recipe.layer_map("SpecularColor", &self.specular_color_map);
        }
        if let Some(layer) = &self.specular_glossiness {
            recipe.layer("Glossiness", with(layer.specular, layer.glossiness));
            recipe.layer_map("Glossiness", &layer.map);
        }
        if let Some(layer) = &self.transmission {
            let is_blended = f32::from(material.alpha_mode == AlphaMode::Blend);
            recipe.layer(
                "Transmission",
                Vec4::new(layer.strength, layer.thickness, self.ior, is_blended),
            );
            recipe.numbers(
                "VolumeAttenuation",
                with(layer.attenuation_color, layer.attenuation_distance.recip()),
            );
            recipe.layer_map("Transmission", &layer.map);
            recipe.layer_map("Thickness", &layer.thickness_map);
        }
        if let Some(layer) = &self.clearcoat {
            recipe.layer(
                "Clearcoat",
                Vec4::new(layer.strength, layer.roughness, layer.normal_scale, 0.0),
            );
            recipe.layer_map("Clearcoat", &layer.map);
            recipe.layer_map("ClearcoatRoughness", &layer.roughness_map);
            recipe.layer_map("ClearcoatNormal", &layer.normal_map);
        }
        if let Some(layer) = &self.sheen {
            recipe.layer("Sheen", with(layer.color, layer.roughness));
            recipe.layer_map("SheenColor", &layer.color_map);
            recipe.layer_map("SheenRoughness", &layer.roughness_map);
        }
        if let Some(layer) = &self.anisotropy {
            let direction = Vec2::new(layer.rotation.cos(), layer.rotation.sin());
            recipe.layer("Anisotropy", direction.push(layer.strength).push(0.0));
            recipe.layer_map("Anisotropy", &layer.map);
        }
        if let Some(layer) = &self.iridescence {
            recipe.layer(
                "Iridescence",
                Vec4::new(layer.strength, layer.ior, layer.thickness[0], layer.thickness[1]),
            );
            recipe.layer_map("Iridescence", &layer.map);
            recipe.layer_map("IridescenceThickness", &layer.thickness_map);
        }
    }
}
