//! Where a `Sampler` becomes `glTexParameter` calls.

use crate::opengl::state::gl_comparison;
use crate::opengl::{Context, FormatKind, GlError, Result};
use crate::spec::{Filter, TextureSpecification, Wrap};

/// Refuses the combinations that GL would accept and then sample as black.
pub(super) fn validate(specification: &TextureSpecification) -> Result<()> {
    let TextureSpecification { format, sampler, .. } = *specification;
    let feature = if format.is_integer() && sampler.filter == Some(Filter::Linear) {
        "a linear filter"
    } else if format.kind() != FormatKind::Float && sampler.mipmaps {
        "mipmaps"
    } else if format.kind() != FormatKind::Depth && sampler.comparison.is_some() {
        "a depth comparison"
    } else {
        return Ok(());
    };
    Err(GlError::UnsuitableFormat { format, feature })
}

/// Sets the parameters of the texture that is bound to `target`.
pub(super) fn apply(context: &Context, target: u32, specification: &TextureSpecification) {
    let TextureSpecification { format, sampler, .. } = *specification;
    let gl = context.gl();
    let set = |name, value: u32| gl.tex_parameter_i32(target, name, value as i32);

    let default_filter = if format.is_integer() { Filter::Nearest } else { Filter::Linear };
    let (plain, mipmapped) = match sampler.filter.unwrap_or(default_filter) {
        Filter::Nearest => (glow::NEAREST, glow::NEAREST_MIPMAP_LINEAR),
        Filter::Linear => (glow::LINEAR, glow::LINEAR_MIPMAP_LINEAR),
    };
    set(glow::TEXTURE_MAG_FILTER, plain);
    set(glow::TEXTURE_MIN_FILTER, if sampler.mipmaps { mipmapped } else { plain });

    for (axis, wrap) in [glow::TEXTURE_WRAP_S, glow::TEXTURE_WRAP_T].into_iter().zip(sampler.wrap) {
        let wrap = match wrap {
            Wrap::Repeat => glow::REPEAT,
            Wrap::MirroredRepeat => glow::MIRRORED_REPEAT,
            Wrap::ClampToEdge => glow::CLAMP_TO_EDGE,
        };
        set(axis, wrap);
    }
    if let Some(comparison) = sampler.comparison {
        set(glow::TEXTURE_COMPARE_MODE, glow::COMPARE_REF_TO_TEXTURE);
        set(glow::TEXTURE_COMPARE_FUNC, gl_comparison(comparison));
    }
    let anisotropy = context.limits().anisotropy;
    if sampler.mipmaps && plain == glow::LINEAR && anisotropy > 1 {
        gl.tex_parameter_f32(target, glow::TEXTURE_MAX_ANISOTROPY, anisotropy as f32);
    }
}
