//! Play, Simulate, Pause, Step and Stop. All of them work on a copy of the scene.

use super::Document;
use crate::prelude::*;
use crate::runtime::{Game, Runtime, SaveFile};
use crate::scene::Hidden;

impl Document {
    /// Whether the scene is being played or simulated. If so, Stop will throw away any change.
    pub fn is_playing(&self) -> bool {
        self.runtime.is_some()
    }

    /// Whether the scene is playing and not paused.
    pub(crate) fn is_running(&self) -> bool {
        self.runtime.as_ref().is_some_and(|runtime| !runtime.is_paused())
    }

    pub(crate) fn runtime(&self) -> Option<&Runtime> {
        self.runtime.as_ref()
    }

    /// Starts playing a copy of the scene. `start` is [`Runtime::new`] or [`Runtime::simulation`].
    pub(crate) fn play(&mut self, game: &Game, start: fn(&Game, Scene) -> Runtime) {
        self.stop();
        self.finish_step();
        let mut copy = self.authored.copy();
        for entity in copy.entities_with::<&Hidden>() {
            copy.remove::<Hidden>(entity);
        }
        // Scripts are found relative to this path, which Save as may have changed.
        copy.file.path = self.location().map(Into::into);
        let id = self.project().map_or(copy.name.clone(), |project| project.id().into());
        let mut game = game.shuffled().saves(SaveFile::for_testing(&id));
        game.first_events = self.window_state.iter().flatten().cloned().collect();
        let runtime = self.runtime.insert(start(&game, copy));
        self.game_gui = runtime.create_gui();
        (self.revision_at_play, self.authored_revision_in_play) = (self.revision, 0);
        self.revision += 1;
    }

    pub(crate) fn stop(&mut self) {
        if self.runtime.take().is_some() {
            self.game_gui = None;
            self.deselect_deleted();
            self.revision += 1;
        }
    }

    pub(crate) fn toggle_pause(&mut self) {
        self.drive(|runtime| runtime.set_paused(!runtime.is_paused()));
    }

    pub(crate) fn step(&mut self) {
        self.drive(Runtime::step);
    }

    pub(crate) fn advance(&mut self, seconds: f32) {
        self.drive(|runtime| runtime.advance(seconds));
    }

    fn drive(&mut self, drive: impl FnOnce(&mut Runtime)) {
        if let Some(runtime) = &mut self.runtime {
            drive(runtime);
        }
        self.deselect_deleted();
        self.revision += 1;
    }

    /// Gives an event to the game's widgets, and then to the game unless they took it. While the
    /// editor has the input, the widgets hear only of releases, so that nothing sticks.
    pub(crate) fn send(&mut self, event: &Event, game_has_input: bool) {
        match event {
            Event::Resized(_) => self.window_state[0] = Some(event.clone()),
            Event::MouseMoved(_) => self.window_state[1] = Some(event.clone()),
            _ => {}
        }
        let Some(runtime) = &mut self.runtime else { return };
        let is_release = matches!(
            event,
            Event::KeyReleased(_)
                | Event::MouseReleased(_)
                | Event::TouchEnded(_)
                | Event::FocusLost
        );
        if let Some(gui) = &mut self.game_gui
            && (game_has_input || is_release)
            && gui.on_event(event, runtime) == Propagation::Consume
        {
            return;
        }
        runtime.send(event);
    }

    /// Paints the game's widgets over `target`, at the scale and time of the editor's own `ui`.
    pub(crate) fn draw_game_gui(&mut self, ui: &egui::Ui, target: &Framebuffer) -> Result<()> {
        match self.game_gui.as_mut().zip(self.runtime.as_mut()) {
            Some((gui, runtime)) => gui.draw(runtime, target, ui.pixels_per_point(), ui.time()),
            None => Ok(()),
        }
    }

    /// Fills a frame with the scene. `with_hud` adds the screen UI, and what a playing game draws
    /// itself.
    pub(crate) fn submit(&mut self, frame: &mut Frame, size: [u32; 2], with_hud: bool) {
        match &mut self.runtime {
            Some(runtime) if with_hud => runtime.submit(frame),
            Some(runtime) => runtime.submit_scene(frame),
            None => {
                self.authored.submit(frame);
                if with_hud {
                    self.authored.submit_ui(frame, size);
                }
            }
        }
    }
}
