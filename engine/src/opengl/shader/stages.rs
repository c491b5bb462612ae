//! A program's stages: the feature that each needs, and the primitives that each takes and makes.

use super::glsl_type::{ValueType, unsupported};
use crate::asset::{ShaderSource, Stage};
use crate::opengl::draw::Topology;
use crate::opengl::object::Object;
use crate::opengl::{Context, Feature, Result};

/// The facts about a program's stages that a draw is checked against.
pub(in crate::opengl) struct Stages {
    pub is_compute: bool,
    pub has_fragment: bool,
    /// The primitive that tessellation makes, if the program has those stages.
    pub tessellation_output: Option<Topology>,
    /// The geometry stage's input and output primitives, if the program has that stage.
    pub geometry: Option<(Topology, Topology)>,
    /// Whether the last stage before rasterizing sets `gl_PointSize`.
    pub sizes_points: bool,
    /// The bytes that transform feedback writes for each vertex.
    pub captured_stride: u32,
}

impl Stages {
    pub(super) fn reflect(program: &Object<glow::Program>, source: &ShaderSource) -> Result<Self> {
        let (gl, program) = (program.context.gl(), program.name);
        let has = |stage| source.stages().contains(&stage);
        let ask = |name| gl.get_program_parameter_i32(program, name).cast_unsigned();
        let topology = |name| Topology::from_gl(ask(name));

        let mut captured_stride = 0;
        for index in 0..source.captures().len() as u32 {
            let Some(output) = gl.get_transform_feedback_varying(program, index) else { continue };
            let Some(ValueType { rows, columns, .. }) = ValueType::from_gl(output.tftype) else {
                return Err(unsupported(source.name(), output.tftype, &output.name));
            };
            captured_stride += 4 * rows * columns * output.size as u32;
        }
        let last_with_vertices = source.stages().iter().rfind(|&&stage| stage != Stage::Fragment);
        Ok(Self {
            is_compute: has(Stage::Compute),
            has_fragment: has(Stage::Fragment),
            tessellation_output: has(Stage::TessEvaluation).then(|| {
                let makes_points = ask(glow::TESS_GEN_POINT_MODE) != 0;
                if makes_points { Topology::Points } else { topology(glow::TESS_GEN_MODE) }
            }),
            geometry: has(Stage::Geometry).then(|| {
                (topology(glow::GEOMETRY_INPUT_TYPE), topology(glow::GEOMETRY_OUTPUT_TYPE))
            }),
            sizes_points: last_with_vertices
                .is_some_and(|&stage| source.words(stage).any(|word| word == "gl_PointSize")),
            captured_stride,
        })
    }
}

/// GL's name for a stage, if the driver has that stage.
pub(super) fn gl_stage(context: &Context, stage: Stage) -> Result<u32> {
    let (name, feature) = match stage {
        Stage::Vertex => return Ok(glow::VERTEX_SHADER),
        Stage::Fragment => return Ok(glow::FRAGMENT_SHADER),
        Stage::Geometry => (glow::GEOMETRY_SHADER, Feature::Geometry),
        Stage::TessControl => (glow::TESS_CONTROL_SHADER, Feature::Tessellation),
        Stage::TessEvaluation => (glow::TESS_EVALUATION_SHADER, Feature::Tessellation),
        Stage::Compute => (glow::COMPUTE_SHADER, Feature::Compute),
    };
    context.require(feature).map(|()| name)
}

/// Fails if the stage's text uses a feature that the driver lacks. After a compile error, that says
/// more than the driver's "syntax error".
pub(super) fn check_keywords(context: &Context, source: &ShaderSource, stage: Stage) -> Result<()> {
    for word in source.words(stage) {
        match word {
            "std430" => context.require(Feature::StorageBuffers)?,
            "imageLoad" | "imageStore" => context.require(Feature::Images)?,
            "dvec2" | "dvec3" | "dvec4" | "dmat2" | "dmat3" | "dmat4" | "double" => {
                context.require(Feature::Doubles)?;
            }
            "atomic_uint" => context.require(Feature::AtomicCounters)?,
            _ => {
                if let Some(feature) = feature_of_texture_type(word) {
                    context.require(feature)?;
                }
            }
        }
    }
    Ok(())
}

/// The feature behind a sampler or image type such as `usampler1DArray`, if `word` is one.
fn feature_of_texture_type(word: &str) -> Option<Feature> {
    let (prefix, shape) = word.split_once("sampler").or(word.split_once("image"))?;
    if !["", "i", "u"].contains(&prefix) {
        return None;
    }
    match shape.trim_end_matches("Shadow") {
        "1D" | "1DArray" => Some(Feature::Textures1D),
        "2DRect" => Some(Feature::RectangleTextures),
        "Buffer" => Some(Feature::BufferTextures),
        "2DMS" => Some(Feature::MultisampleTextures),
        "CubeArray" => Some(Feature::CubeMapArrays),
        _ => None,
    }
}
