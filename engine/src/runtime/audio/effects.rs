//! The sounds that belong to no entity, and which of them makes room for a new one.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};

use kira::sound::PlaybackState;

use super::Playing;

const MAX_EFFECTS: usize = 256;

/// By their files.
#[derive(Default)]
pub(super) struct Effects(BTreeMap<PathBuf, Copies>);

#[derive(Default)]
struct Copies {
    /// The oldest is first.
    playing: VecDeque<Playing>,
    started_in_this_step: usize,
}

impl Effects {
    /// More copies that start together would only replace each other.
    pub fn may_start(&self, path: &Path) -> bool {
        self.0.get(path).is_none_or(|copies| copies.started_in_this_step < MAX_EFFECTS)
    }

    /// With too many, the oldest copy of the commonest sound stops. So a hail of shots never ends the
    /// music.
    pub fn add(&mut self, path: &Path, playing: Playing) {
        let copies = self.0.entry(path.into()).or_default();
        copies.playing.push_back(playing);
        copies.started_in_this_step += 1;
        if self.0.values().map(|copies| copies.playing.len()).sum::<usize>() > MAX_EFFECTS
            && let Some(commonest) = self.0.values_mut().max_by_key(|copies| copies.playing.len())
        {
            commonest.playing.pop_front();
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
