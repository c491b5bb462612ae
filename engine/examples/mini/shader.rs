//! A shader program, from one file with a `#type vertex` and a `#type fragment` section.

use glow::HasContext;
use nalgebra_glm::{Mat4, Vec3};

use super::error::{Error, Result};
use super::window::Gl;

pub struct Shader {
    gl: Gl,
    renderer_id: glow::Program,
}

impl Shader {
    pub fn new(gl: &Gl, path: &str) -> Result<Self> {
        let source = std::fs::read_to_string(path).map_err(|cause| Error::file(path, cause))?;
        let renderer_id = unsafe { gl.create_program() }.map_err(Error::Gl)?;
        let shader = Self { gl: gl.clone(), renderer_id };
        shader.compile_and_link(&source).map_err(|log| Error::file(path, log))?;
        Ok(shader)
    }

    fn compile_and_link(&self, source: &str) -> std::result::Result<(), String> {
        let (gl, program) = (&self.gl, self.renderer_id);
        let stages = [("vertex", glow::VERTEX_SHADER), ("fragment", glow::FRAGMENT_SHADER)];
        unsafe {
            for (name, kind) in stages {
                let stage = gl.create_shader(kind)?;
                gl.shader_source(stage, &pre_process(source, name));
                gl.compile_shader(stage);
                gl.attach_shader(program, stage);
                // This only marks it: it goes when the program that it is attached to goes.
                gl.delete_shader(stage);
                if !gl.get_shader_compile_status(stage) {
                    return Err(gl.get_shader_info_log(stage));
                }
            }
            gl.link_program(program);
            if !gl.get_program_link_status(program) {
                return Err(gl.get_program_info_log(program));
            }
        }
        Ok(())
    }

    /// Makes this the program that draws, and the one whose uniforms are set.
    pub fn bind(&self) {
        unsafe { self.gl.use_program(Some(self.renderer_id)) };
    }

    /// A uniform that the program lacks, or never uses, has no location. Setting it does nothing.
    fn location(&self, name: &str) -> Option<glow::UniformLocation> {
        unsafe { self.gl.get_uniform_location(self.renderer_id, name) }
    }

    pub fn set_float(&self, name: &str, value: f32) {
        unsafe { self.gl.uniform_1_f32(self.location(name).as_ref(), value) };
    }

    pub fn set_int(&self, name: &str, value: i32) {
        unsafe { self.gl.uniform_1_i32(self.location(name).as_ref(), value) };
    }

    pub fn set_float3(&self, name: &str, value: Vec3) {
        unsafe { self.gl.uniform_3_f32(self.location(name).as_ref(), value.x, value.y, value.z) };
    }

    pub fn set_float4(&self, name: &str, [r, g, b, a]: [f32; 4]) {
        unsafe { self.gl.uniform_4_f32(self.location(name).as_ref(), r, g, b, a) };
    }

    pub fn set_mat4(&self, name: &str, value: &Mat4) {
        let location = self.location(name);
        unsafe { self.gl.uniform_matrix_4_f32_slice(location.as_ref(), false, value.as_slice()) };
    }
}

impl Drop for Shader {
    fn drop(&mut self) {
        unsafe { self.gl.delete_program(self.renderer_id) };
    }
}

/// One section of a file. Other lines are left blank, so that errors have the file's line numbers.
fn pre_process(source: &str, wanted: &str) -> String {
    let (mut section, mut is_inside) = (String::new(), false);
    for line in source.lines() {
        if let Some(name) = line.strip_prefix("#type") {
            is_inside = name.trim() == wanted;
        } else if is_inside {
            section += line;
        }
        section += "\n";
    }
    section
}
