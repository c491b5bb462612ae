//! Where a `Sampler` becomes `glTexParameter` calls.

use crate::opengl::state::gl_comparison;
use crate::opengl::{Context, Feature, FormatKind, GlError, Result};
use crate::spec::{Color, Filter, TextureShape, TextureSpecification, Wrap};

/// Refuses the combinations that GL would accept and then sample as black.
pub(super) fn validate(context: &Context, specification: &TextureSpecification) -> Result<()> {
    let TextureSpecification { format, sampler, .. } = *specification;
    let is_linear = [sampler.filter, sampler.min_filter].contains(&Some(Filter::Linear));
    let generates = sampler.mipmaps && specification.levels.is_none();
    if let Some(feature) = needed_to_filter(specification)
        && (is_linear || format.is_full_float() && generates)
    {
        context.require(feature)?;
    }
    if sampler.has_border() {
        context.require(Feature::BorderColor)?;
    }
    if generates && specification.compressed.is_some() {
        return Err(GlError::NeedsOwnLevels { cause: "not every driver makes compressed mipmaps" });
    }
    let feature = if format.is_integer() && is_linear {
        "a linear filter"
    } else if format.kind() != FormatKind::Float && generates {
        "mipmaps"
    } else if format.is_integer() && sampler.has_border() {
        "a border colour"
    } else if format.kind() != FormatKind::Depth && sampler.comparison.is_some() {
        "a depth comparison"
    } else {
        return Ok(());
    };
    Err(GlError::UnsuitableFormat { format, feature })
}

/// The feature that a linear filter needs on this texture, if any.
fn needed_to_filter(specification: &TextureSpecification) -> Option<Feature> {
    let TextureSpecification { format, sampler, .. } = *specification;
    if format.kind() == FormatKind::Depth && sampler.comparison.is_none() {
        return Some(Feature::DepthFiltering);
    }
    format.is_full_float().then_some(Feature::FloatFiltering)
}

/// Sets the parameters of the texture that is bound to `target`.
pub(super) fn apply(context: &Context, target: u32, specification: &TextureSpecification) {
    let TextureSpecification { format, sampler, .. } = *specification;
    if specification.shape.is_fetch_only() {
        return;
    }
    let gl = context.gl();
    let set = |name, value: u32| gl.tex_parameter_i32(target, name, value as i32);

    let filters = !format.is_integer()
        && needed_to_filter(specification).is_none_or(|feature| gl.has(feature));
    let default_filter = if filters { Filter::Linear } else { Filter::Nearest };
    let mag_filter = sampler.filter.unwrap_or(default_filter);
    let min_filter = sampler.min_filter.unwrap_or(mag_filter);
    let mip_filter = if filters { sampler.mip_filter } else { Filter::Nearest };
    let mip_filter = sampler.mipmaps.then_some(mip_filter);
    set(glow::TEXTURE_MAG_FILTER, gl_filter(mag_filter, None));
    set(glow::TEXTURE_MIN_FILTER, gl_filter(min_filter, mip_filter));

    set(glow::TEXTURE_WRAP_S, gl_wrap(sampler.wrap[0]));
    set(glow::TEXTURE_WRAP_T, gl_wrap(sampler.wrap[1]));
    if let TextureShape::Volume(_) = specification.shape {
        set(glow::TEXTURE_WRAP_R, gl_wrap(sampler.wrap_depth));
    }
    if sampler.has_border() {
        let color = Color::from_rgba8(sampler.border_color).to_array();
        gl.tex_parameter_f32_slice(target, glow::TEXTURE_BORDER_COLOR, &color);
    }
    if let Some(comparison) = sampler.comparison {
        set(glow::TEXTURE_COMPARE_MODE, glow::COMPARE_REF_TO_TEXTURE);
        set(glow::TEXTURE_COMPARE_FUNC, gl_comparison(comparison));
    } else if format.kind() == FormatKind::Depth {
        set(glow::TEXTURE_COMPARE_MODE, glow::NONE);
    }
    let anisotropy = context.limits().anisotropy;
    let is_smooth = [Some(mag_filter), Some(min_filter), mip_filter] == [Some(Filter::Linear); 3];
    if is_smooth && anisotropy > 1 {
        gl.tex_parameter_f32(target, glow::TEXTURE_MAX_ANISOTROPY, anisotropy as f32);
    }
}

fn gl_wrap(wrap: Wrap) -> u32 {
    match wrap {
        Wrap::Repeat => glow::REPEAT,
        Wrap::MirroredRepeat => glow::MIRRORED_REPEAT,
        Wrap::ClampToEdge => glow::CLAMP_TO_EDGE,
        Wrap::ClampToBorder => glow::CLAMP_TO_BORDER,
    }
}

fn gl_filter(within_a_level: Filter, between_levels: Option<Filter>) -> u32 {
    match (within_a_level, between_levels) {
        (Filter::Nearest, None) => glow::NEAREST,
        (Filter::Linear, None) => glow::LINEAR,
        (Filter::Nearest, Some(Filter::Nearest)) => glow::NEAREST_MIPMAP_NEAREST,
        (Filter::Linear, Some(Filter::Nearest)) => glow::LINEAR_MIPMAP_NEAREST,
        (Filter::Nearest, Some(Filter::Linear)) => glow::NEAREST_MIPMAP_LINEAR,
        (Filter::Linear, Some(Filter::Linear)) => glow::LINEAR_MIPMAP_LINEAR,
    }
}
