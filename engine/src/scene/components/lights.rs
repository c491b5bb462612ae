//! The components for directional, point and spot lights.

use super::POSITIVE;
use crate::scene::{Component, Field, Fields};
use crate::spec::Color;

/// A directional light, such as the sun. It shines along the entity's -z axis.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DirectionalLightComponent {
    /// The colour of the light.
    pub color: Color,
    /// The brightness of the light: see [`Light::intensity`](crate::Light::intensity).
    pub intensity: f32,
    /// Whether the light casts shadows.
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

/// A light that shines in all directions.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PointLightComponent {
    /// The colour of the light.
    pub color: Color,
    /// The brightness of the light: see [`Light::intensity`](crate::Light::intensity).
    pub intensity: f32,
    /// The distance at which the light has faded to nothing, if it has a limit.
    pub range: Option<f32>,
    /// Whether the light casts shadows.
    pub casts_shadows: bool,
    /// The distance within which nothing casts a shadow, so that the light can be inside a bulb.
    pub shadow_near_plane: Option<f32>,
}

impl Default for PointLightComponent {
    fn default() -> Self {
        Self {
            color: Color::WHITE,
            intensity: 10.0,
            range: None,
            casts_shadows: false,
            shadow_near_plane: None,
        }
    }
}

impl Component for PointLightComponent {
    const KEY: &'static str = "PointLightComponent";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Color", Field::Color(&mut self.color));
        fields("Intensity", Field::Number(&mut self.intensity, POSITIVE));
        fields("Range", Field::OptionalNumber(&mut self.range, POSITIVE));
        fields("CastsShadows", Field::Bool(&mut self.casts_shadows));
        fields("ShadowNearPlane", Field::OptionalNumber(&mut self.shadow_near_plane, POSITIVE));
    }
}

/// A light that shines in a cone about the entity's -z.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpotLightComponent {
    /// The colour of the light.
    pub color: Color,
    /// The brightness of the light: see [`Light::intensity`](crate::Light::intensity).
    pub intensity: f32,
    /// The distance at which the light has faded to nothing, if it has a limit.
    pub range: Option<f32>,
    /// The angle in radians from the cone's axis at which the light starts to fade.
    pub inner_angle: f32,
    /// The angle in radians from the cone's axis at which the light has faded to nothing.
    pub outer_angle: f32,
    /// Whether the light casts shadows.
    pub casts_shadows: bool,
    /// The distance within which nothing casts a shadow, so that the light can be inside a bulb.
    pub shadow_near_plane: Option<f32>,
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
            shadow_near_plane: None,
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
        fields("ShadowNearPlane", Field::OptionalNumber(&mut self.shadow_near_plane, POSITIVE));
    }
}
