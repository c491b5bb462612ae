//! A view in which things can be clicked. Beside each pixel's colour, it keeps its entity's id.

use glow::{HasContext, PixelPackData};
use nalgebra_glm::Vec2;

use super::editor_camera::EditorCamera;
use super::error::Result;
use super::event::{Event, Input, MouseButton};
use super::framebuffer::FramebufferTextureFormat::{Depth, RedInteger, Rgba8};
use super::framebuffer::{Framebuffer, FramebufferSpecification};
use super::layer::Tick;
use super::scene::Scene;
use super::shader::Shader;
use super::window::Gl;

const NO_ENTITY: i32 = -1;

pub struct Viewport {
    gl: Gl,
    framebuffer: Framebuffer,
    pub camera: EditorCamera,
    pub selected: i32,
}

impl Viewport {
    pub fn new(gl: &Gl) -> Result<Self> {
        let attachments = vec![Rgba8, RedInteger, Depth];
        let specification = FramebufferSpecification { size: [960, 540], attachments };
        let framebuffer = Framebuffer::new(gl, specification)?;
        let camera = EditorCamera::default();
        Ok(Self { gl: gl.clone(), framebuffer, camera, selected: NO_ENTITY })
    }

    pub fn draw(&mut self, tick: &Tick, scene: &Scene, shader: &Shader) -> Result {
        let gl = tick.gl;
        self.framebuffer.resize(tick.size)?;
        self.framebuffer.bind();
        // What glClear does to an integer attachment is undefined, so each is cleared by its type.
        unsafe {
            gl.clear_buffer_f32_slice(glow::COLOR, 0, &[0.1, 0.1, 0.1, 1.0]);
            gl.clear_buffer_i32_slice(glow::COLOR, 1, &[NO_ENTITY; 4]);
            gl.clear_buffer_f32_slice(glow::DEPTH, 0, &[1.0]);
        }

        shader.bind();
        shader.set_int("u_SelectedID", self.selected);
        scene.draw(gl, shader, self.camera.view_projection(tick.aspect_ratio()));

        // Copy the colours to the window.
        self.framebuffer.unbind(tick.size);
        self.read_from(glow::COLOR_ATTACHMENT0);
        let ([width, height], colors) = (tick.size, glow::COLOR_BUFFER_BIT);
        unsafe {
            gl.blit_framebuffer(0, 0, width, height, 0, 0, width, height, colors, glow::NEAREST);
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, None);
        }
        Ok(())
    }

    fn read_from(&self, attachment: u32) {
        unsafe {
            self.gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(self.framebuffer.renderer_id));
            self.gl.read_buffer(attachment);
        }
    }

    /// The id of the entity under the mouse.
    fn read_pixel(&self, mouse: Vec2) -> i32 {
        // The mouse counts down from the top, and OpenGL counts up from the bottom.
        let [width, height] = self.framebuffer.specification.size;
        let (x, y) = (mouse.x as i32, height - 1 - mouse.y as i32);
        if !(0..width).contains(&x) || !(0..height).contains(&y) {
            return NO_ENTITY;
        }
        self.read_from(glow::COLOR_ATTACHMENT1);
        let mut bytes = [0; 4];
        let pixel = PixelPackData::Slice(Some(&mut bytes));
        unsafe { self.gl.read_pixels(x, y, 1, 1, glow::RED_INTEGER, glow::INT, pixel) };
        i32::from_ne_bytes(bytes)
    }

    pub fn on_event(&mut self, event: Event, input: &Input, scene: &Scene) -> bool {
        if event != Event::MouseButtonPressed(MouseButton::Left) {
            return self.camera.on_event(event, input);
        }
        self.selected = self.read_pixel(input.mouse_position);
        let entity = usize::try_from(self.selected).ok().and_then(|id| scene.entities.get(id));
        println!("Selected: {}", entity.map_or("nothing", |entity| &entity.name));
        true
    }
}
