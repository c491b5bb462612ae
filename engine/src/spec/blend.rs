//! Blending: how a fragment's colour is combined with the colour that is already in the target.

use super::Color;

/// The common ways to blend a fragment with the colour that is already in the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// The fragment replaces the target's colour.
    Off,
    /// The fragment covers the target in proportion to its alpha: ordinary transparency.
    Alpha,
    /// Like `Alpha`, for a fragment whose colour is already multiplied by its alpha.
    Premultiplied,
    /// The fragment is multiplied by its alpha and added to the target, as light would be.
    Additive,
    /// The target is multiplied by the fragment's colour, as by tinted glass. Alpha is ignored.
    Multiply,
    /// The render state's [`blend_function`](super::RenderState#structfield.blend_function)
    /// decides.
    Custom,
}

/// A factor that a colour is multiplied by before blending. The source is the fragment, and the
/// destination is the target.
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

/// How the source and the destination are combined, once each is multiplied by its factor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BlendEquation {
    /// The source plus the destination.
    Add,
    /// The source minus the destination.
    Subtract,
    /// The destination minus the source.
    ReverseSubtract,
    /// The smaller of the source and the destination. The factors are ignored.
    Min,
    /// The larger of the source and the destination. The factors are ignored.
    Max,
}

/// A custom blend: `glBlendFuncSeparate`, `glBlendEquationSeparate` and `glBlendColor` in one
/// value.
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
    /// The source's factor, the equation and the destination's factor, for alpha.
    pub alpha: (BlendFactor, BlendEquation, BlendFactor),
    /// The colour of the `Constant` factors. It is not decoded from sRGB, and is zero unless set.
    pub constant: Color,
}

impl BlendFunction {
    /// Creates a blend function that treats colour and alpha alike.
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

    /// Whether any factor reads the shader's second output, which needs dual-source blending.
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
    /// The factors and equations of this mode, or `None` if blending is off. Alpha has factors of
    /// its own, so that a target's alpha ends up as the share of each pixel that is covered.
    pub(crate) fn function(self, custom: BlendFunction) -> Option<BlendFunction> {
        use BlendEquation::Add;
        use BlendFactor::{DestinationColor, One, OneMinusSourceAlpha, SourceAlpha, Zero};
        Some(match self {
            Self::Off => return None,
            Self::Alpha => BlendFunction::new(SourceAlpha, Add, OneMinusSourceAlpha).alpha(
                One,
                Add,
                OneMinusSourceAlpha,
            ),
            Self::Premultiplied => BlendFunction::new(One, Add, OneMinusSourceAlpha),
            Self::Additive => BlendFunction::new(SourceAlpha, Add, One).alpha(Zero, Add, One),
            Self::Multiply => BlendFunction::new(DestinationColor, Add, Zero).alpha(Zero, Add, One),
            Self::Custom => custom,
        })
    }
}
