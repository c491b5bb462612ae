//! A shadow map: how far the light gets in each direction before it meets something.

use glow::HasContext;
use nalgebra_glm::{self as glm, Vec3};

use super::error::Result;
use super::framebuffer::{Framebuffer, FramebufferSpecification, FramebufferTextureFormat};
use super::layer::Tick;
use super::light::DirectionalLight;
use super::render_command;
use super::scene::Scene;
use super::shader::Shader;
use super::window::Gl;

/// Shadows are cast and received within this distance of the origin.
const RADIUS: f32 = 4.5;

pub struct ShadowMap {
    framebuffer: Framebuffer,
    depth_only: Shader,
}

impl ShadowMap {
    pub fn new(gl: &Gl) -> Result<Self> {
        let attachments = vec![FramebufferTextureFormat::Depth];
        let specification = FramebufferSpecification { size: [2048, 2048], attachments };
        Ok(Self {
            framebuffer: Framebuffer::new(gl, specification)?,
            depth_only: Shader::new(gl, "shaders/course/depth_only.glsl")?,
        })
    }

    /// Draws the scene as the light sees it, and hands the result to the shader that will read it.
    pub fn draw(&self, tick: &Tick, scene: &Scene, light: &DirectionalLight, reader: &Shader) {
        // The sun's rays are parallel, so its camera is orthographic.
        let view = glm::look_at(&(light.to_light * RADIUS), &Vec3::zeros(), &Vec3::y());
        let projection = glm::ortho(-RADIUS, RADIUS, -RADIUS, RADIUS, 0.0, 2.0 * RADIUS);
        let light_view_projection = projection * view;

        self.framebuffer.bind();
        render_command::clear(tick.gl, [0.0; 4]);
        scene.draw(tick.gl, &self.depth_only, light_view_projection);
        self.framebuffer.unbind(tick.size);

        // Slot 0 is for each entity's own texture.
        if let Some(depths) = &self.framebuffer.depth_attachment {
            depths.bind(1);
        }
        // A new texture is bound in the active slot, and must not take the map's place.
        unsafe { tick.gl.active_texture(glow::TEXTURE0) };
        reader.bind();
        reader.set_int("u_ShadowMap", 1);
        reader.set_mat4("u_LightViewProjection", &light_view_projection);
        reader.set_float("u_Bias", 0.02);
    }
}
