//! The components, with their keys in a scene file. Those that the series has keep its keys.

use std::f32::consts::FRAC_PI_4;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use nalgebra_glm::Vec2;

use super::component::choice;
use super::{Component, Field, Fields};
use crate::asset::Shape;
use crate::renderer::Projection;
use crate::spec::Color;

pub(super) const FRACTION: RangeInclusive<f32> = 0.0..=1.0;
pub(super) const POSITIVE: RangeInclusive<f32> = 0.0..=f32::MAX;
const ANY: RangeInclusive<f32> = f32::MIN..=f32::MAX;

/// An entity's name.
#[derive(Clone, Debug, PartialEq)]
pub struct Tag(pub String);

impl Default for Tag {
    fn default() -> Self {
        Self("Entity".into())
    }
}

impl Component for Tag {
    const KEY: &'static str = "TagComponent";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Tag", Field::Text(&mut self.0));
    }
}

/// A camera, which looks along the entity's -z. It keeps the values of both kinds of lens.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CameraComponent {
    /// Which lens is in use.
    pub orthographic: bool,
    /// From the bottom of the view to its top.
    pub perspective_fov: f32,
    /// The nearest that the perspective lens sees.
    pub perspective_near: f32,
    /// The farthest.
    pub perspective_far: f32,
    /// The whole height of the view.
    pub orthographic_size: f32,
    /// The nearest that the orthographic lens sees.
    pub orthographic_near: f32,
    /// The farthest.
    pub orthographic_far: f32,
    /// The scene is seen through the first camera that has this.
    pub primary: bool,
}

impl Default for CameraComponent {
    fn default() -> Self {
        Self {
            orthographic: false,
            perspective_fov: FRAC_PI_4,
            perspective_near: 0.01,
            perspective_far: 1000.0,
            orthographic_size: 10.0,
            orthographic_near: -1.0,
            orthographic_far: 1.0,
            primary: true,
        }
    }
}

impl Component for CameraComponent {
    const KEY: &'static str = "CameraComponent";

    fn fields(&mut self, fields: &mut Fields) {
        let mut kind = usize::from(self.orthographic);
        fields(
            "Camera/ProjectionType",
            Field::NumberedChoice(&mut kind, &["Perspective".into(), "Orthographic".into()]),
        );
        self.orthographic = kind == 1;
        fields("Camera/PerspectiveFOV", Field::Angle(&mut self.perspective_fov));
        fields("Camera/PerspectiveNear", Field::Number(&mut self.perspective_near, POSITIVE));
        fields("Camera/PerspectiveFar", Field::Number(&mut self.perspective_far, POSITIVE));
        fields("Camera/OrthographicSize", Field::Number(&mut self.orthographic_size, POSITIVE));
        fields("Camera/OrthographicNear", Field::Number(&mut self.orthographic_near, ANY));
        fields("Camera/OrthographicFar", Field::Number(&mut self.orthographic_far, ANY));
        fields("Primary", Field::Bool(&mut self.primary));
    }
}

impl CameraComponent {
    /// The lens that is in use.
    pub fn projection(&self) -> Projection {
        if self.orthographic {
            Projection::Orthographic {
                height: self.orthographic_size,
                near: self.orthographic_near,
                far: self.orthographic_far,
            }
        } else {
            Projection::Perspective {
                fov_y: self.perspective_fov,
                near: self.perspective_near,
                far: self.perspective_far,
            }
        }
    }
}

/// Which assembler draws a sprite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SpriteMode {
    /// The texture stretches with the entity.
    Simple,
    /// A larger entity shows more tiles.
    Tiled,
    /// The borders keep their size.
    NineSlice,
}

/// A two-sided square of side 1, about the entity's origin.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpriteComponent {
    /// Its colour, or the tint of its texture.
    pub color: Color,
    /// An image file.
    pub texture: Option<PathBuf>,
    /// How often a simple sprite repeats its texture.
    pub tiling_factor: f32,
    /// How the texture is laid on.
    pub mode: SpriteMode,
    /// For a tiled sprite, in world units.
    pub tile_size: Vec2,
    /// For a nine-slice, in the texture's pixels: left, bottom, right and top.
    pub borders: [f32; 4],
    /// For a nine-slice: how large one of those pixels is in the world.
    pub pixel_size: f32,
}

impl Default for SpriteComponent {
    fn default() -> Self {
        Self {
            color: Color::WHITE,
            texture: None,
            tiling_factor: 1.0,
            mode: SpriteMode::Simple,
            tile_size: Vec2::repeat(1.0),
            borders: [8.0; 4],
            pixel_size: 0.02,
        }
    }
}

impl Component for SpriteComponent {
    const KEY: &'static str = "SpriteRendererComponent";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Color", Field::Color(&mut self.color));
        fields("TexturePath", Field::Path(&mut self.texture));
        fields("TilingFactor", Field::Number(&mut self.tiling_factor, ANY));
        choice(
            fields,
            "Mode",
            &mut self.mode,
            &[SpriteMode::Simple, SpriteMode::Tiled, SpriteMode::NineSlice],
        );
        fields("TileSize", Field::Numbers(self.tile_size.as_mut_slice()));
        fields("Borders", Field::Numbers(&mut self.borders));
        fields("PixelSize", Field::Number(&mut self.pixel_size, POSITIVE));
    }
}

/// A disc or a ring of diameter 1.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CircleComponent {
    /// Its colour.
    pub color: Color,
    /// As a fraction of the radius: 1 is a disc.
    pub thickness: f32,
    /// How far its edges blur, as a fraction of the radius.
    pub fade: f32,
}

impl Default for CircleComponent {
    fn default() -> Self {
        Self { color: Color::WHITE, thickness: 1.0, fade: 0.005 }
    }
}

impl Component for CircleComponent {
    const KEY: &'static str = "CircleRendererComponent";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Color", Field::Color(&mut self.color));
        fields("Thickness", Field::Number(&mut self.thickness, FRACTION));
        fields("Fade", Field::Number(&mut self.fade, FRACTION));
    }
}

/// Lines of text, each 1 high, that start at the entity's origin.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextComponent {
    /// What it says.
    pub text: String,
    /// Its colour.
    pub color: Color,
    /// Extra room between characters.
    pub kerning: f32,
    /// Extra room between lines.
    pub line_spacing: f32,
    /// A TTF or OTF file, in place of the built-in font.
    pub font: Option<PathBuf>,
}

impl Default for TextComponent {
    fn default() -> Self {
        Self {
            text: String::new(),
            color: Color::WHITE,
            kerning: 0.0,
            line_spacing: 0.0,
            font: None,
        }
    }
}

impl Component for TextComponent {
    const KEY: &'static str = "TextComponent";

    fn fields(&mut self, fields: &mut Fields) {
        fields("TextString", Field::Text(&mut self.text));
        fields("Color", Field::Color(&mut self.color));
        fields("Kerning", Field::Number(&mut self.kerning, ANY));
        fields("LineSpacing", Field::Number(&mut self.line_spacing, ANY));
        fields("FontPath", Field::Path(&mut self.font));
    }
}

/// A built-in shape or a model file. Each override that is set replaces a value of its materials.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeshComponent {
    /// What is shown if there is no model.
    pub shape: Shape,
    /// An OBJ or glTF file.
    pub model: Option<PathBuf>,
    /// Unless empty, shows only the model's parts of this name. Unlike a place in the model, a name
    /// survives exporting it again.
    pub part_name: String,
    /// Shows only this one of those parts.
    pub part: Option<usize>,
    /// Overrides the base colour. With an alpha below 1, the mesh blends.
    pub color: Option<Color>,
    /// Overrides how metallic it is.
    pub metallic: Option<f32>,
    /// Overrides how rough it is.
    pub roughness: Option<f32>,
    /// Overrides the colour of its glow.
    pub emissive: Option<Color>,
    /// Overrides the strength of its glow.
    pub emissive_strength: Option<f32>,
    /// Overrides the base colour map.
    pub texture: Option<PathBuf>,
    /// How often that texture repeats.
    pub tiling_factor: f32,
}

impl Default for MeshComponent {
    fn default() -> Self {
        Self {
            shape: Shape::Cube,
            model: None,
            part_name: String::new(),
            part: None,
            color: None,
            metallic: None,
            roughness: None,
            emissive: None,
            emissive_strength: None,
            texture: None,
            tiling_factor: 1.0,
        }
    }
}

impl Component for MeshComponent {
    const KEY: &'static str = "MeshComponent";

    fn fields(&mut self, fields: &mut Fields) {
        choice(fields, "Shape", &mut self.shape, Shape::ALL);
        fields("ModelPath", Field::Path(&mut self.model));
        fields("PartName", Field::Text(&mut self.part_name));
        fields("Part", Field::OptionalIndex(&mut self.part));
        fields("Material/Color", Field::OptionalColor(&mut self.color));
        fields("Material/Metallic", Field::OptionalNumber(&mut self.metallic, FRACTION));
        fields("Material/Roughness", Field::OptionalNumber(&mut self.roughness, FRACTION));
        fields("Material/Emissive", Field::OptionalColor(&mut self.emissive));
        fields(
            "Material/EmissiveStrength",
            Field::OptionalNumber(&mut self.emissive_strength, POSITIVE),
        );
        fields("Material/TexturePath", Field::Path(&mut self.texture));
        fields("Material/TilingFactor", Field::Number(&mut self.tiling_factor, ANY));
    }
}

/// A sun, which shines along the entity's -z.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DirectionalLightComponent {
    /// Its colour.
    pub color: Color,
    /// See [`Light::intensity`](crate::Light::intensity).
    pub intensity: f32,
    /// Whether it gets a shadow map.
    pub casts_shadows: bool,
}

impl Default for DirectionalLightComponent {
    fn default() -> Self {
        Self { color: Color::WHITE, intensity: 3.0, casts_shadows: true }
    }
}

impl Component for DirectionalLightComponent {
    const KEY: &'static str = "DirectionalLightComponent";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Color", Field::Color(&mut self.color));
        fields("Intensity", Field::Number(&mut self.intensity, POSITIVE));
        fields("CastsShadows", Field::Bool(&mut self.casts_shadows));
    }
}

/// A lamp that shines in all directions.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PointLightComponent {
    /// Its colour.
    pub color: Color,
    /// See [`Light::intensity`](crate::Light::intensity).
    pub intensity: f32,
    /// Where it has faded out, if anywhere.
    pub range: Option<f32>,
    /// Whether it gets a shadow map.
    pub casts_shadows: bool,
}

impl Default for PointLightComponent {
    fn default() -> Self {
        Self { color: Color::WHITE, intensity: 10.0, range: None, casts_shadows: false }
    }
}

impl Component for PointLightComponent {
    const KEY: &'static str = "PointLightComponent";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Color", Field::Color(&mut self.color));
        fields("Intensity", Field::Number(&mut self.intensity, POSITIVE));
        fields("Range", Field::OptionalNumber(&mut self.range, POSITIVE));
        fields("CastsShadows", Field::Bool(&mut self.casts_shadows));
    }
}

/// A lamp that shines in a cone about the entity's -z.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpotLightComponent {
    /// Its colour.
    pub color: Color,
    /// See [`Light::intensity`](crate::Light::intensity).
    pub intensity: f32,
    /// Where it has faded out, if anywhere.
    pub range: Option<f32>,
    /// From its axis to where it starts to fade.
    pub inner_angle: f32,
    /// From its axis to where it has faded out.
    pub outer_angle: f32,
    /// Whether it gets a shadow map.
    pub casts_shadows: bool,
}

impl Default for SpotLightComponent {
    fn default() -> Self {
        Self {
            color: Color::WHITE,
            intensity: 30.0,
            range: None,
            inner_angle: 0.35,
            outer_angle: 0.5,
            casts_shadows: true,
        }
    }
}

impl Component for SpotLightComponent {
    const KEY: &'static str = "SpotLightComponent";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Color", Field::Color(&mut self.color));
        fields("Intensity", Field::Number(&mut self.intensity, POSITIVE));
        fields("Range", Field::OptionalNumber(&mut self.range, POSITIVE));
        fields("InnerAngle", Field::Angle(&mut self.inner_angle));
        fields("OuterAngle", Field::Angle(&mut self.outer_angle));
        fields("CastsShadows", Field::Bool(&mut self.casts_shadows));
    }
}
