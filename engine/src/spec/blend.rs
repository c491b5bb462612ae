//! How a fragment's colour meets the one that is already there.

use super::Color;

/// The usual ways to blend, by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// The fragment replaces what is there.
    Off,
    /// It covers it, as far as its alpha says.
    Alpha,
    /// The same, for a colour that is already multiplied by its alpha.
    Premultiplied,
    /// It is multiplied by its alpha and added, like light.
    Additive,
    /// It darkens it, like tinted glass. Its alpha does not count.
    Multiply,
    /// As the state's [`blend_function`](super::RenderState#structfield.blend_function) says.
    Custom,
}

/// What a colour is multiplied by. The source is the fragment, and the destination is the target.
///
/// `Source1` is a second output, which the shader declares with `layout(location = 0, index = 1)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "these are OpenGL's names")]
pub enum BlendFactor {
    Zero,
    One,
    SourceColor,
    OneMinusSourceColor,
    SourceAlpha,
    OneMinusSourceAlpha,
    DestinationColor,
    OneMinusDestinationColor,
    DestinationAlpha,
    OneMinusDestinationAlpha,
    ConstantColor,
    OneMinusConstantColor,
    ConstantAlpha,
    OneMinusConstantAlpha,
    SourceAlphaSaturate,
    Source1Color,
    OneMinusSource1Color,
    Source1Alpha,
    OneMinusSource1Alpha,
}

/// How the source and the destination are put together, once each has its factor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BlendEquation {
    /// Their sum.
    Add,
    /// The source less the destination.
    Subtract,
    /// The destination less the source.
    ReverseSubtract,
    /// The lesser, with no factors.
    Min,
    /// The greater, with no factors.
    Max,
}

/// Any blend: `glBlendFuncSeparate`, `glBlendEquationSeparate` and `glBlendColor` in one value.
///
/// ```
/// use filbert::RenderState;
/// use filbert::spec::{BlendEquation::Add, BlendFactor::*, BlendFunction};
///
/// let screen = BlendFunction::new(One, Add, OneMinusSourceColor).alpha(Zero, Add, One);
/// let state = RenderState::OVERWRITE.blend_function(screen);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BlendFunction {
    /// The source's factor, the equation and the destination's factor, for red, green and blue.
    pub color: (BlendFactor, BlendEquation, BlendFactor),
    /// The same for alpha.
    pub alpha: (BlendFactor, BlendEquation, BlendFactor),
    /// What the `Constant` factors stand for. It is used as given, and is zero unless set.
    pub constant: Color,
}

impl BlendFunction {
    /// The same for colour and alpha.
    pub const fn new(
        source: BlendFactor,
        equation: BlendEquation,
        destination: BlendFactor,
    ) -> Self {
        let both = (source, equation, destination);
        Self { color: both, alpha: both, constant: Color { r: 0.0, g: 0.0, b: 0.0, a: 0.0 } }
    }

    /// Sets [`alpha`](Self#structfield.alpha).
    #[must_use]
    pub const fn alpha(
        self,
        source: BlendFactor,
        equation: BlendEquation,
        destination: BlendFactor,
    ) -> Self {
        Self { alpha: (source, equation, destination), ..self }
    }

    /// Sets [`constant`](Self#structfield.constant).
    #[must_use]
    pub const fn constant(self, constant: Color) -> Self {
        Self { constant, ..self }
    }

    pub(crate) fn has_second_source(&self) -> bool {
        use BlendFactor::*;
        [self.color.0, self.color.2, self.alpha.0, self.alpha.2].iter().any(|factor| {
            matches!(
                factor,
                Source1Color | OneMinusSource1Color | Source1Alpha | OneMinusSource1Alpha
            )
        })
    }
}

impl Blend {
    /// Alpha has factors of its own, so that a target's alpha ends up as its coverage.
    pub(crate) fn function(self, custom: BlendFunction) -> Option<BlendFunction> {
        use BlendEquation::Add;
        use BlendFactor::{DestinationColor, One, OneMinusSourceAlpha as Rest, SourceAlpha, Zero};
        Some(match self {
            Self::Off => return None,
            Self::Alpha => BlendFunction::new(SourceAlpha, Add, Rest).alpha(One, Add, Rest),
            Self::Premultiplied => BlendFunction::new(One, Add, Rest),
            Self::Additive => BlendFunction::new(SourceAlpha, Add, One).alpha(Zero, Add, One),
            Self::Multiply => BlendFunction::new(DestinationColor, Add, Zero).alpha(Zero, Add, One),
            Self::Custom => custom,
        })
    }
}
