//! GL's constant for each value of a render state.

use crate::spec::{BlendEquation, BlendFactor, Comparison, PolygonMode, StencilOp};

pub(in crate::opengl) fn gl_comparison(comparison: Comparison) -> u32 {
    match comparison {
        Comparison::Never => glow::NEVER,
        Comparison::Less => glow::LESS,
        Comparison::LessOrEqual => glow::LEQUAL,
        Comparison::Equal => glow::EQUAL,
        Comparison::NotEqual => glow::NOTEQUAL,
        Comparison::GreaterOrEqual => glow::GEQUAL,
        Comparison::Greater => glow::GREATER,
        Comparison::Always => glow::ALWAYS,
    }
}

pub(super) fn gl_factor(factor: BlendFactor) -> u32 {
    match factor {
        BlendFactor::Zero => glow::ZERO,
        BlendFactor::One => glow::ONE,
        BlendFactor::SourceColor => glow::SRC_COLOR,
        BlendFactor::OneMinusSourceColor => glow::ONE_MINUS_SRC_COLOR,
        BlendFactor::SourceAlpha => glow::SRC_ALPHA,
        BlendFactor::OneMinusSourceAlpha => glow::ONE_MINUS_SRC_ALPHA,
        BlendFactor::DestinationColor => glow::DST_COLOR,
        BlendFactor::OneMinusDestinationColor => glow::ONE_MINUS_DST_COLOR,
        BlendFactor::DestinationAlpha => glow::DST_ALPHA,
        BlendFactor::OneMinusDestinationAlpha => glow::ONE_MINUS_DST_ALPHA,
        BlendFactor::ConstantColor => glow::CONSTANT_COLOR,
        BlendFactor::OneMinusConstantColor => glow::ONE_MINUS_CONSTANT_COLOR,
        BlendFactor::ConstantAlpha => glow::CONSTANT_ALPHA,
        BlendFactor::OneMinusConstantAlpha => glow::ONE_MINUS_CONSTANT_ALPHA,
        BlendFactor::SourceAlphaSaturate => glow::SRC_ALPHA_SATURATE,
        BlendFactor::Source1Color => glow::SRC1_COLOR,
        BlendFactor::OneMinusSource1Color => glow::ONE_MINUS_SRC1_COLOR,
        BlendFactor::Source1Alpha => glow::SRC1_ALPHA,
        BlendFactor::OneMinusSource1Alpha => glow::ONE_MINUS_SRC1_ALPHA,
    }
}

pub(super) fn gl_equation(equation: BlendEquation) -> u32 {
    match equation {
        BlendEquation::Add => glow::FUNC_ADD,
        BlendEquation::Subtract => glow::FUNC_SUBTRACT,
        BlendEquation::ReverseSubtract => glow::FUNC_REVERSE_SUBTRACT,
        BlendEquation::Min => glow::MIN,
        BlendEquation::Max => glow::MAX,
    }
}

pub(super) fn gl_stencil_op(operation: StencilOp) -> u32 {
    match operation {
        StencilOp::Keep => glow::KEEP,
        StencilOp::Zero => glow::ZERO,
        StencilOp::Replace => glow::REPLACE,
        StencilOp::Increment => glow::INCR,
        StencilOp::Decrement => glow::DECR,
        StencilOp::IncrementWrap => glow::INCR_WRAP,
        StencilOp::DecrementWrap => glow::DECR_WRAP,
        StencilOp::Invert => glow::INVERT,
    }
}

pub(super) fn gl_polygon_mode(mode: PolygonMode) -> u32 {
    match mode {
        PolygonMode::Fill => glow::FILL,
        PolygonMode::Line => glow::LINE,
        PolygonMode::Point => glow::POINT,
    }
}
