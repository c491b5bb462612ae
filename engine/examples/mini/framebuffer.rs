//! A framebuffer: some textures to draw into, in place of the window.

use std::rc::Rc;

use glow::{FRAMEBUFFER, HasContext};

use super::error::{Error, Result};
use super::texture::{Format, RGBA8, Texture2D};
use super::window::Gl;

#[derive(Clone, Copy, PartialEq)]
pub enum FramebufferTextureFormat {
    Rgba8,
    RedInteger,
    Depth,
}

impl FramebufferTextureFormat {
    fn gl(self) -> Format {
        match self {
            Self::Rgba8 => RGBA8,
            Self::RedInteger => (glow::R32I, glow::RED_INTEGER, glow::INT),
            Self::Depth => (glow::DEPTH_COMPONENT24, glow::DEPTH_COMPONENT, glow::UNSIGNED_INT),
        }
    }
}

pub struct FramebufferSpecification {
    pub size: [i32; 2],
    pub attachments: Vec<FramebufferTextureFormat>,
}

pub struct Framebuffer {
    gl: Gl,
    pub renderer_id: glow::Framebuffer,
    pub specification: FramebufferSpecification,
    pub color_attachments: Vec<Rc<Texture2D>>,
    pub depth_attachment: Option<Rc<Texture2D>>,
}

impl Framebuffer {
    pub fn new(gl: &Gl, specification: FramebufferSpecification) -> Result<Self> {
        let mut framebuffer = Self {
            gl: gl.clone(),
            renderer_id: unsafe { gl.create_framebuffer() }.map_err(Error::Gl)?,
            specification,
            color_attachments: Vec::new(),
            depth_attachment: None,
        };
        framebuffer.invalidate()?;
        Ok(framebuffer)
    }

    pub fn resize(&mut self, size: [i32; 2]) -> Result {
        if size == self.specification.size {
            return Ok(());
        }
        self.specification.size = size;
        self.invalidate()
    }

    /// Throws the attachments away, and builds those that the specification now asks for.
    fn invalidate(&mut self) -> Result {
        let gl = &self.gl;
        unsafe { gl.bind_framebuffer(FRAMEBUFFER, Some(self.renderer_id)) };
        self.color_attachments.clear();

        let mut draw_buffers = Vec::new();
        for &format in &self.specification.attachments {
            let texture = Rc::new(Texture2D::new(gl, self.specification.size, format.gl(), None)?);
            let id = Some(texture.renderer_id);
            let point;
            if format == FramebufferTextureFormat::Depth {
                point = glow::DEPTH_ATTACHMENT;
                self.depth_attachment = Some(texture);
            } else {
                point = glow::COLOR_ATTACHMENT0 + self.color_attachments.len() as u32;
                self.color_attachments.push(texture);
                draw_buffers.push(point);
            }
            unsafe { gl.framebuffer_texture_2d(FRAMEBUFFER, point, glow::TEXTURE_2D, id, 0) };
        }

        let status = unsafe {
            if draw_buffers.is_empty() {
                // Only depth: there is no colour to draw to, or to read from.
                gl.draw_buffer(glow::NONE);
                gl.read_buffer(glow::NONE);
            } else {
                gl.draw_buffers(&draw_buffers);
            }
            gl.check_framebuffer_status(FRAMEBUFFER)
        };
        unsafe { gl.bind_framebuffer(FRAMEBUFFER, None) };
        if status != glow::FRAMEBUFFER_COMPLETE {
            return Err(Error::Gl(format!("a framebuffer is incomplete, with status {status:#x}")));
        }
        Ok(())
    }

    /// Sends draws to the attachments.
    pub fn bind(&self) {
        let [width, height] = self.specification.size;
        unsafe {
            self.gl.bind_framebuffer(FRAMEBUFFER, Some(self.renderer_id));
            self.gl.viewport(0, 0, width, height);
        }
    }

    /// Sends draws to the window again, which has this size.
    pub fn unbind(&self, [width, height]: [i32; 2]) {
        unsafe {
            self.gl.bind_framebuffer(FRAMEBUFFER, None);
            self.gl.viewport(0, 0, width, height);
        }
    }
}

impl Drop for Framebuffer {
    fn drop(&mut self) {
        unsafe { self.gl.delete_framebuffer(self.renderer_id) };
    }
}
