//! The stencil test. Each pixel has a stencil byte, which one draw can write and a later draw can
//! test.

use super::Comparison;

/// An operation on a pixel's stencil byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StencilOp {
    /// The byte stays as it is.
    Keep,
    /// The byte becomes 0.
    Zero,
    /// The byte becomes the stencil's `reference`.
    Replace,
    /// The byte goes up by one, and stops at 255.
    Increment,
    /// The byte goes down by one, and stops at 0.
    Decrement,
    /// The byte goes up by one, and wraps from 255 to 0.
    IncrementWrap,
    /// The byte goes down by one, and wraps from 0 to 255.
    DecrementWrap,
    /// The byte's bits are flipped.
    Invert,
}

/// A stencil test, and how each outcome changes the pixel's stencil byte.
///
/// ```
/// use filbert::spec::Stencil;
/// use filbert::{Comparison, RenderState};
///
/// let mark = RenderState::OPAQUE.stencil(Stencil::write(1));
/// let outside_the_mark = RenderState::OVERWRITE.stencil(Stencil::test(Comparison::NotEqual, 1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Stencil {
    /// The test. `Less` passes when the reference is less than the stored byte.
    pub comparison: Comparison,
    /// The value that the stored byte is compared with, and that `Replace` stores.
    pub reference: u8,
    /// The bits that are compared.
    pub read_mask: u8,
    /// The bits that may change.
    pub write_mask: u8,
    /// The operation for a fragment that fails the stencil test.
    pub on_fail: StencilOp,
    /// The operation for a fragment that passes the stencil test, but fails the depth test.
    pub on_depth_fail: StencilOp,
    /// The operation for a fragment that passes both tests.
    pub on_pass: StencilOp,
}

impl Stencil {
    /// The stencil test that passes every fragment, and changes nothing.
    pub const OFF: Self = Self::test(Comparison::Always, 0);

    /// Draws only where the comparison passes, and changes nothing.
    pub const fn test(comparison: Comparison, reference: u8) -> Self {
        Self {
            comparison,
            reference,
            read_mask: 0xff,
            write_mask: 0xff,
            on_fail: StencilOp::Keep,
            on_depth_fail: StencilOp::Keep,
            on_pass: StencilOp::Keep,
        }
    }

    /// Stores `reference` wherever a fragment is drawn.
    pub const fn write(reference: u8) -> Self {
        Self::test(Comparison::Always, reference).on_pass(StencilOp::Replace)
    }

    /// Sets [`read_mask`](Self#structfield.read_mask) and
    /// [`write_mask`](Self#structfield.write_mask).
    #[must_use]
    pub const fn masks(self, read_mask: u8, write_mask: u8) -> Self {
        Self { read_mask, write_mask, ..self }
    }

    /// Sets [`on_fail`](Self#structfield.on_fail).
    #[must_use]
    pub const fn on_fail(self, on_fail: StencilOp) -> Self {
        Self { on_fail, ..self }
    }

    /// Sets [`on_depth_fail`](Self#structfield.on_depth_fail).
    #[must_use]
    pub const fn on_depth_fail(self, on_depth_fail: StencilOp) -> Self {
        Self { on_depth_fail, ..self }
    }

    /// Sets [`on_pass`](Self#structfield.on_pass).
    #[must_use]
    pub const fn on_pass(self, on_pass: StencilOp) -> Self {
        Self { on_pass, ..self }
    }
}
