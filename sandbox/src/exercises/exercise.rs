//! What an exercise is made of.

use std::path::{Path, PathBuf};

use filbert::prelude::*;

use crate::demos::Demo;

pub type Create = fn(&Context, RenderSettings) -> Result<Box<dyn Demo>>;

#[derive(Clone)]
pub struct Exercise {
    pub chapter: u32,
    pub work: Work,
    pub title: &'static str,
    pub hint: &'static str,
    /// The frames that a check draws in turn. Each must look as the solution's does.
    pub frames: Vec<Moment>,
    pub limits: Vec<Limit>,
}

/// The reader's version of a program, and ours.
#[derive(Clone, Copy)]
pub struct Work {
    pub name: &'static str,
    /// The file to edit, from the top of a checkout.
    pub file: &'static str,
    /// If that is Rust, its text when this program was built.
    pub compiled: Option<&'static str>,
    pub readers: Create,
    pub solution: Create,
}

/// One frame of a check.
#[derive(Clone)]
pub struct Moment {
    pub time: f32,
    /// What happens just before it, and that in words.
    pub events: Vec<Event>,
    pub story: &'static str,
}

/// What an answer's GL calls must keep to. The text picks out the calls that contain it.
#[derive(Clone, Copy)]
pub enum Limit {
    /// At most so many calls in the last frame.
    CallsInAFrame(&'static str, usize),
    /// At least one such call in the last frame, without which the second text is the complaint.
    NeedsCall(&'static str, &'static str),
    /// At most so many bytes handed over, from the start to the end.
    Bytes(&'static str, usize),
}

impl Exercise {
    pub fn new(chapter: u32, work: Work, title: &'static str, hint: &'static str) -> Self {
        Self { chapter, work, title, hint, frames: vec![Moment::at(0.0)], limits: Vec::new() }
    }

    pub fn frames(self, frames: impl Into<Vec<Moment>>) -> Self {
        Self { frames: frames.into(), ..self }
    }

    pub fn limit(mut self, limit: Limit) -> Self {
        self.limits.push(limit);
        self
    }
}

impl Moment {
    pub fn at(time: f32) -> Self {
        Self { time, events: Vec::new(), story: "" }
    }

    pub fn after(story: &'static str, events: impl Into<Vec<Event>>) -> Self {
        Self { time: 0.0, events: events.into(), story }
    }
}

/// The file under the working folder, if it is there. Otherwise it is that of the checkout that the
/// program runs from, or the starter inside the program.
pub fn readers_file(file: &str) -> PathBuf {
    if Path::new(file).exists() { file.into() } else { Path::new("filbert:/").join(file) }
}

/// The editor runs demos, so that is what a layer must be for its frame debugger.
pub fn as_demo(layer: Result<impl Layer + 'static>) -> Result<Box<dyn Demo>> {
    struct Plain<L>(L);

    impl<L: Layer> Layer for Plain<L> {
        fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
            self.0.on_update(tick)
        }

        fn on_event(&mut self, event: &Event) -> Propagation {
            self.0.on_event(event)
        }
    }

    impl<L: Layer> Demo for Plain<L> {}

    Ok(Box::new(Plain(layer?)))
}
