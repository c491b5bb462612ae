//! Adapting one shader text to desktop GLSL and to GLSL ES. Only the header above the code differs.

use crate::asset::{ShaderSource, Stage};
use crate::opengl::Context;

/// GLSL ES gives these types no precision, or one that is too low, unless it is told. Each row has
/// the first version with its types.
const PLAIN_TYPES: [(u32, &[&str]); 2] = [
    (300, &["float", "int", "sampler2DShadow", "sampler2DArrayShadow", "samplerCubeShadow"]),
    (320, &["samplerCubeArrayShadow"]),
];

/// These types need a precision as `PLAIN_TYPES` do, and so do their `i` and `u` forms.
const TEXTURE_TYPES: [(u32, &[&str]); 3] = [
    (300, &["sampler2D", "sampler2DArray", "sampler3D", "samplerCube"]),
    (310, &["sampler2DMS", "image2D", "image2DArray", "image3D", "imageCube"]),
    (320, &["samplerBuffer", "samplerCubeArray", "imageBuffer", "imageCubeArray"]),
];

impl Context {
    /// The GLSL that this context's driver is given for one stage of a shader. Its lines keep the
    /// numbers that they have in [`ShaderSource::glsl`].
    pub fn glsl(&self, source: &ShaderSource, stage: Stage) -> String {
        let text = source.glsl(stage);
        let (version, code) = text.split_once('\n').unwrap_or_default();
        let [major, minor] = self.version().number;
        let highest = 100 * major + 10 * minor;
        if self.version().es {
            let converts = self.gl().has_extension("GL_EXT_shader_implicit_conversions");
            // A point has no size in GLSL ES unless the shader gives it one.
            let adds_size =
                stage == Stage::Vertex && !source.words(stage).any(|word| word == "gl_PointSize");
            return for_es(code, highest, converts && highest > 300, adds_size);
        }
        // The series writes 450, and most of its shaders need nothing that macOS's 410 lacks.
        match version.split_whitespace().nth(1).and_then(|number| number.parse::<u32>().ok()) {
            Some(_) if version.ends_with(" es") => format!("#version {highest} core\n{code}"),
            // Tutorials write 130 or 150, which has no `layout(location)` for our includes to use.
            Some(..330) => format!("#version {}\n{code}", source.default_version()),
            Some(wanted) => format!("#version {} core\n{code}", wanted.min(highest)),
            None => text,
        }
    }
}

fn for_es(code: &str, version: u32, implicit_conversions: bool, adds_size: bool) -> String {
    let mut text = format!("#version {version} es\n");
    if implicit_conversions {
        text += "#extension GL_EXT_shader_implicit_conversions : enable\n";
    }
    if adds_size {
        text += "#define main filbert_main\n";
    }

    let lines: Vec<&str> = code.lines().collect();
    let (directives, rest) = lines.split_at(end_of_extensions(&lines));
    text += &format!("#line 2\n{}\n", directives.join("\n"));
    text += &precision_statements(version);
    text += &format!("\n#line {}\n{}\n", 2 + directives.len(), rest.join("\n"));
    if adds_size {
        text += "#undef main\nuniform float filbert_PointSize;\n";
        text += "void main() { gl_PointSize = filbert_PointSize; filbert_main(); }\n";
    }
    text
}

/// One line that makes `highp` the precision of every type that this version has.
fn precision_statements(version: u32) -> String {
    let mut line = String::new();
    for (table, prefixes) in [(&PLAIN_TYPES[..], &[""][..]), (&TEXTURE_TYPES, &["", "i", "u"])] {
        let names =
            table.iter().filter(|(since, _)| *since <= version).flat_map(|(_, names)| *names);
        for name in names {
            for prefix in prefixes {
                line += &format!("precision highp {prefix}{name}; ");
            }
        }
    }
    line
}

/// The index of the first line that is past every `#extension` and outside any `#if`. Precision
/// statements go there, since no statement may come before an `#extension`.
fn end_of_extensions(lines: &[&str]) -> usize {
    let (mut end, mut depth, mut is_pending) = (0, 0, false);
    for (index, line) in lines.iter().enumerate() {
        let directive = line.trim_start().strip_prefix('#').unwrap_or_default().trim_start();
        depth += i32::from(directive.starts_with("if")) - i32::from(directive.starts_with("endif"));
        is_pending |= directive.starts_with("extension");
        if is_pending && depth == 0 {
            (end, is_pending) = (index + 1, false);
        }
    }
    end
}
