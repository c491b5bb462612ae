//! Compiling and linking, with the driver's messages turned back into real files and lines.

use super::stages;
use crate::asset::{ShaderSource, Stage};
use crate::opengl::object::Object;
use crate::opengl::{Context, GlError, Result};

pub(super) fn link(context: &Context, source: &ShaderSource) -> Result<Object<glow::Program>> {
    let gl = context.gl();
    let program = Object::new(context, gl.create_program())?;
    program.set_label(source.name());
    for &stage in source.stages() {
        // GL keeps an attached shader for as long as the program lives.
        gl.attach_shader(program.name, compile(context, source, stage)?.name);
    }
    if !source.captures().is_empty() {
        let names: Vec<&str> = source.captures().iter().map(String::as_str).collect();
        gl.transform_feedback_varyings(program.name, &names, glow::INTERLEAVED_ATTRIBS);
        if gl.version.es && !source.stages().contains(&Stage::Fragment) {
            let nothing = ShaderSource::load("filbert:/shaders/no_fragment.glsl")?;
            gl.attach_shader(program.name, compile(context, &nothing, Stage::Fragment)?.name);
        }
    }
    gl.link_program(program.name);
    if !gl.get_program_link_status(program.name) {
        let log = gl.get_program_info_log(program.name).trim_end().into();
        return Err(GlError::Link { shader: source.name().into(), log });
    }
    Ok(program)
}

fn compile(context: &Context, source: &ShaderSource, stage: Stage) -> Result<Object<glow::Shader>> {
    let gl = context.gl();
    let kind = stages::gl_stage(context, stage)?;
    let shader = Object::new(context, gl.create_shader(kind))?;
    gl.shader_source(shader.name, &context.glsl(source, stage));
    gl.compile_shader(shader.name);
    if gl.get_shader_compile_status(shader.name) {
        return Ok(shader);
    }

    stages::check_keywords(context, source, stage)?;
    let relocate = |message: &str| {
        let (line, text) = split_location(message)?;
        let (file, line) = source.origin(stage, line)?;
        Some(format!("{}:{line}: {text}", file.display()))
    };
    let log = gl.get_shader_info_log(shader.name);
    let mut log: Vec<String> =
        log.lines().map(|line| relocate(line).unwrap_or(line.into())).collect();
    let is_a_slip = |line: &String| line.contains("syntax error") || line.contains("undeclared");
    if context.version().es && !log.iter().any(is_a_slip) {
        log.push(
            "This is OpenGL ES, which may not turn an int into a float: write 1.0 for 1".into(),
        );
    }
    Err(GlError::Compile { shader: source.name().into(), stage: stage.name(), log: log.join("\n") })
}

/// Splits a driver's message into its line number and its text. Every vendor has its own form.
fn split_location(message: &str) -> Option<(usize, &str)> {
    let message = message.trim_start_matches("ERROR: ").trim_start_matches("WARNING: ");
    let rest = message.strip_prefix("0:").or(message.strip_prefix("0("))?;
    let line = rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
    Some((line, rest.split_once(": ")?.1))
}

#[cfg(test)]
mod tests {
    use super::split_location;

    #[test]
    fn each_vendors_message_gives_its_line() {
        let mesa = "0:12(5): error: `x' undeclared";
        let nvidia = "0(12) : error C1008: undefined variable";
        let amd_and_apple = "ERROR: 0:12: 'x' : undeclared";
        assert_eq!(split_location(mesa), Some((12, "error: `x' undeclared")));
        assert_eq!(split_location(nvidia), Some((12, "error C1008: undefined variable")));
        assert_eq!(split_location(amd_and_apple), Some((12, "'x' : undeclared")));
        assert_eq!(split_location("ERROR: 1 compilation errors."), None);
    }
}
