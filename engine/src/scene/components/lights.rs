//! The three kinds of light.

use super::POSITIVE;
use crate::scene::{Component, Field, Fields};
use crate::spec::Color;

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

/// A light that shines in all directions.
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

/// A light that shines in a cone about the entity's -z.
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
