//! Runs one version of an exercise with no window, and keeps what it drew and what it called.

use filbert::prelude::*;

use crate::exercises::{Create, Moment};

const SIZE: [u32; 2] = [480, 270];

pub struct Run {
    /// One for each frame.
    pub pictures: Vec<Image>,
    /// The GL calls of the set-up, and then those of each frame.
    pub calls: Vec<Vec<String>>,
}

impl Run {
    pub fn new(context: &Context, create: Create, frames: &[Moment]) -> Result<Self> {
        let mut screen = Offscreen::new(context, SIZE, 1)?;
        context.start_trace();
        let mut demo = create(context, RenderSettings::low())?;
        let mut run = Self { pictures: Vec::new(), calls: vec![context.finish_trace()] };

        for frame in frames {
            for event in &frame.events {
                match event {
                    Event::Resized(size) => screen.resize(&mut demo, *size)?,
                    _ => _ = screen.send(&mut demo, event),
                }
            }
            context.start_trace();
            screen.update(&mut demo, frame.time)?;
            run.calls.push(context.finish_trace());
            run.pictures.push(screen.target().read_image()?);
        }
        Ok(run)
    }
}

/// A sentence that says which frame is meant, if there are several.
pub fn when(frames: &[Moment], index: usize) -> String {
    let stories: Vec<&str> = frames[..=index]
        .iter()
        .map(|frame| frame.story)
        .filter(|story| !story.is_empty())
        .collect();
    let place = format!("In frame {} of {}", index + 1, frames.len());
    match (frames.len(), &stories[..]) {
        (1, _) => String::new(),
        (_, []) => format!("{place}, when the time is {} s:\n", frames[index].time),
        _ => format!("{place}, after {}:\n", stories.join(", then ")),
    }
}
