//! A runtime in a window.

use super::Runtime;
use crate::app::{Event, Key, Layer, Propagation, Result, Tick};
use crate::mistake;
use crate::renderer::{Frame, SceneRenderer};

/// The layer that plays a [`Runtime`] and draws it. F11 switches to the full screen and back.
pub struct GameLayer {
    /// What is played.
    pub runtime: Runtime,
    /// What draws it.
    pub renderer: SceneRenderer,
    frame: Frame,
}

debug_as!(GameLayer, |it| { runtime: it.runtime });

impl GameLayer {
    /// A layer from its two parts.
    pub fn new(runtime: Runtime, renderer: SceneRenderer) -> Self {
        Self { runtime, renderer, frame: Frame::new() }
    }

    /// The frame that was drawn last.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }
}

impl Layer for GameLayer {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        self.runtime.send(&Event::Resized(tick.target.size()));
        self.runtime.advance(tick.delta);
        self.frame.clear();
        self.runtime.submit(&mut self.frame);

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
        Ok(self.renderer.render(&self.frame, tick.target)?)
    }

    fn on_event(&mut self, event: &Event) -> Propagation {
        match event {
            Event::Suspended => self.runtime.set_paused(true),
            Event::Resumed => self.runtime.set_paused(false),
            _ => self.runtime.send(event),
        }
        Propagation::Pass
    }
}
