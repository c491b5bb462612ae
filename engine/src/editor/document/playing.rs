//! Play, Simulate, Pause, Step and Stop. All of them work on a copy of the scene.

use super::Document;
use crate::prelude::*;
use crate::runtime::{Game, Runtime};
use crate::scene::Hidden;

impl Document {
    /// Whether the scene is being played or simulated. If so, Stop will throw away any change.
    pub fn is_playing(&self) -> bool {
        self.runtime.is_some()
    }

    /// Playing, and not paused.
    pub(crate) fn is_running(&self) -> bool {
        self.runtime.as_ref().is_some_and(|runtime| !runtime.is_paused())
    }

    pub(crate) fn runtime(&self) -> Option<&Runtime> {
        self.runtime.as_ref()
    }

    /// `start` is [`Runtime::new`] or [`Runtime::simulation`].
    pub(crate) fn play(&mut self, game: &Game, start: fn(&Game, Scene) -> Runtime) {
        self.stop();
        self.finish_step();
        let mut copy = self.authored.copy();
        copy.entities_with::<&Hidden>()
            .into_iter()
            .for_each(|entity| _ = copy.remove::<Hidden>(entity));
        // Scripts are found from there, and Save as may have changed it.
        copy.file.path = self.path.clone();
        self.runtime = Some(start(&game.shuffled(), copy));
        (self.revision_at_play, self.authored_revision_in_play) = (self.revision, 0);
        self.revision += 1;
    }

    pub(crate) fn stop(&mut self) {
        if self.runtime.take().is_some() {
            self.deselect_the_lost();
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
        self.runtime.as_mut().map(drive);
        self.deselect_the_lost();
        self.revision += 1;
    }

    pub(crate) fn send(&mut self, event: &Event) {
        self.runtime.iter_mut().for_each(|runtime| runtime.send(event));
    }

    pub(crate) fn submit(&mut self, frame: &mut Frame) {
        match &mut self.runtime {
            Some(runtime) => runtime.submit(frame),
            None => self.authored.submit(frame),
        }
    }
}
