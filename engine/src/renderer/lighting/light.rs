//! Lights as a game describes them.

use nalgebra_glm::Vec3;

use crate::spec::Color;

/// How a light spreads.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum LightKind {
    /// Parallel rays that are equally strong everywhere, as from the sun.
    Directional,
    /// From one point in all directions, falling off with the square of the distance.
    Point,
    /// A point light that shines in a cone. Both angles are measured from its axis.
    Spot {
        /// Up to this angle the light is at full strength.
        inner_angle: f32,
        /// At this angle the light has faded out.
        outer_angle: f32,
    },
}

/// A directional, point or spot light.
///
/// A frame can have 16,384. Past that, those nearest the camera are kept, with a warning. One
/// directional light casts shadows, and the nearest 32 of the others.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// Whether it is directional, a point light or a spot.
    pub kind: LightKind,
    /// Where the light is. A directional light ignores this.
    pub position: Vec3,
    /// The way that the light travels. A point light ignores this.
    pub direction: Vec3,
    /// The light's colour.
    pub color: Color,
    /// The light's strength. At pi, white paint that faces the light, one unit away from it, looks white.
    pub intensity: f32,
    /// The distance at which a point or spot light has faded out. It is infinite unless set.
    pub range: f32,
    /// Whether it has a shadow map. By default only a directional light does.
    pub casts_shadows: bool,
    /// The near plane of a point or spot light's shadow map. What is nearer, such as the light's
    /// own bulb, casts no shadow. It is 0 unless set.
    pub shadow_near_plane: f32,
}

impl Light {
    /// White light that travels along `direction`.
    pub fn directional(direction: impl Into<Vec3>, intensity: f32) -> Self {
        let (kind, direction) = (LightKind::Directional, direction.into());
        Self { kind, direction, casts_shadows: true, ..Self::point([0.0; 3], intensity) }
    }

    /// A white point light.
    pub fn point(position: impl Into<Vec3>, intensity: f32) -> Self {
        Self {
            kind: LightKind::Point,
            position: position.into(),
            direction: -Vec3::z(),
            color: Color::WHITE,
            intensity,
            range: f32::INFINITY,
            casts_shadows: false,
            shadow_near_plane: 0.0,
        }
    }

    /// A white spot light that shines along `direction`, out to `angle` from it.
    pub fn spot(
        position: impl Into<Vec3>,
        direction: impl Into<Vec3>,
        angle: f32,
        intensity: f32,
    ) -> Self {
        let kind = LightKind::Spot { inner_angle: 0.75 * angle, outer_angle: angle };
        Self { kind, direction: direction.into(), ..Self::point(position, intensity) }
    }

    /// Sets [`color`](Self#structfield.color).
    #[must_use]
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Sets [`range`](Self#structfield.range).
    #[must_use]
    pub fn range(self, range: f32) -> Self {
        Self { range, ..self }
    }

    /// Sets [`casts_shadows`](Self#structfield.casts_shadows).
    #[must_use]
    pub fn casts_shadows(self, casts_shadows: bool) -> Self {
        Self { casts_shadows, ..self }
    }

    /// Sets [`shadow_near_plane`](Self#structfield.shadow_near_plane).
    #[must_use]
    pub fn shadow_near_plane(self, shadow_near_plane: f32) -> Self {
        Self { shadow_near_plane, ..self }
    }
}
