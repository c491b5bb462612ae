//! One-shot sounds, which belong to no entity, and the choice of which to stop when too many play.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};

use kira::sound::PlaybackState;

use super::Playing;

const MAX_EFFECTS: usize = 256;

/// The one-shot sounds that are playing, grouped by file.
#[derive(Default)]
pub(super) struct Effects(BTreeMap<PathBuf, Copies>);

#[derive(Default)]
struct Copies {
    /// The playing copies of one sound, oldest first.
    playing: VecDeque<Playing>,
    started_in_this_step: usize,
}

impl Effects {
    /// Whether another copy may start in this step. Beyond the limit, copies would only replace
    /// each other.
    pub fn may_start(&self, path: &Path) -> bool {
        self.0.get(path).is_none_or(|copies| copies.started_in_this_step < MAX_EFFECTS)
    }

    /// Adds a sound. If too many are playing, the oldest copy of the most common one stops, so
    /// rapid gunfire never cuts off the music.
    pub fn add(&mut self, path: &Path, playing: Playing) {
        let copies = self.0.entry(path.into()).or_default();
        copies.playing.push_back(playing);
        copies.started_in_this_step += 1;
        if self.0.values().map(|copies| copies.playing.len()).sum::<usize>() > MAX_EFFECTS
            && let Some(most_common) = self.0.values_mut().max_by_key(|copies| copies.playing.len())
        {
            most_common.playing.pop_front();
        }
    }

    pub fn end_step(&mut self) {
        self.0.retain(|_, copies| {
            copies.started_in_this_step = 0;
            copies.playing.retain(|copy| copy.0.state() != PlaybackState::Stopped);
            !copies.playing.is_empty()
        });
    }

    pub fn all(&mut self) -> impl Iterator<Item = &mut Playing> {
        self.0.values_mut().flat_map(|copies| &mut copies.playing)
    }
}
