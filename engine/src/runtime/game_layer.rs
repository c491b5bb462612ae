//! The layer that connects a runtime to a window, or to an off-screen target.

use super::Runtime;
use crate::app::{Event, Key, Layer, Propagation, Result, Tick};
use crate::mistake;
use crate::opengl::{Framebuffer, RenderCommand, Shader};
use crate::renderer::{Frame, SceneRenderer};
use crate::spec::{Color, FramebufferSpecification, Rect, RenderState, TextureFormat};

/// The layer that plays a [`Runtime`] and draws it. F11 toggles fullscreen.
pub struct GameLayer {
    /// The runtime that the layer plays.
    pub runtime: Runtime,
    /// The renderer that draws the runtime's scene.
    pub renderer: SceneRenderer,
    frame: Frame,
    /// What is drawn to while the picture is smaller than the window, and the shader that copies it
    /// there.
    letterboxed: Option<(Framebuffer, Shader)>,
    #[cfg(feature = "egui")]
    gui: Option<Box<dyn super::GameGui>>,
}

debug_as!(GameLayer, |layer| { runtime: layer.runtime });

impl GameLayer {
    /// Creates a layer that plays `runtime` and draws it with `renderer`.
    pub fn new(runtime: Runtime, renderer: SceneRenderer) -> Self {
        Self {
            #[cfg(feature = "egui")]
            gui: None,
            runtime,
            renderer,
            frame: Frame::new(),
            letterboxed: None,
        }
    }

    /// The frame that was drawn last.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Draws the frame, between black bars if the scene's scaling asks for them.
    fn render(&mut self, window: &Framebuffer) -> Result<()> {
        let area @ Rect { width, height, .. } = self.runtime.picture();
        if [width, height] == window.size() {
            self.letterboxed = None;
            return Ok(self.renderer.render(&self.frame, window)?);
        }
        let (picture, copy) = match &mut self.letterboxed {
            Some(kept) => kept,
            none => {
                let specification = FramebufferSpecification::new(
                    width,
                    height,
                    [TextureFormat::Rgba8, TextureFormat::Depth],
                );
                let picture =
                    Framebuffer::new(window.context(), specification.label("letterboxed"))?;
                none.insert((
                    picture,
                    Shader::load(window.context(), "filbert:/shaders/copy.glsl")?,
                ))
            }
        };
        picture.resize(width, height)?;
        self.renderer.render(&self.frame, picture)?;
        // A blit could not write to a window that is multisampled.
        copy.set_texture("u_Source", picture.color_attachment(0)?)?;
        let command = RenderCommand::new(window).state(RenderState::OVERWRITE.encode_srgb(false));
        command.clear(Color::BLACK)?;
        Ok(command.viewport(area).draw_fullscreen(copy)?)
    }

    #[cfg(feature = "egui")]
    fn draw_gui(&mut self, tick: &Tick) -> Result<()> {
        if self.gui.is_none() {
            self.gui = self.runtime.create_gui();
        }
        let Some(gui) = &mut self.gui else { return Ok(()) };
        gui.draw(&mut self.runtime, tick.target, tick.scale_factor, tick.elapsed.as_secs_f64())
    }
}

impl Layer for GameLayer {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        self.runtime.send(&Event::Resized(tick.target.size()));
        self.runtime.advance(tick.delta);
        self.frame.clear();
        self.runtime.submit(&mut self.frame);
        self.render(tick.target)?;
        #[cfg(feature = "egui")]
        self.draw_gui(tick)?;

        let world = self.runtime.world_mut();
        for warning in world.scene.take_warnings() {
            mistake::warn(warning);
        }
        let toggled = tick.input.was_key_pressed(Key::F11).then_some(!tick.is_fullscreen);
        if let Some(fullscreen) = world.requests.fullscreen.take().or(toggled) {
            tick.set_fullscreen(fullscreen);
        }
        tick.grab_cursor(world.requests.grab_cursor);
        if world.requests.quit {
            tick.exit();
        }
        Ok(())
    }

    fn on_event(&mut self, event: &Event) -> Propagation {
        #[cfg(feature = "egui")]
        if let Some(gui) = &mut self.gui
            && gui.on_event(event, &self.runtime) == Propagation::Consume
        {
            return Propagation::Consume;
        }
        match event {
            Event::Suspended => self.runtime.set_paused(true),
            Event::Resumed => self.runtime.set_paused(false),
            _ => self.runtime.send(event),
        }
        Propagation::Pass
    }
}
