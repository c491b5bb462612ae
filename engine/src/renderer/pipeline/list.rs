//! The passes of a renderer in order, each named, counted and timed as it runs.

use web_time::Instant;

use super::{PassContext, RenderPass, Slot};
use crate::opengl::{GlError, GpuTimer};
use crate::profile;
use crate::renderer::{PassStatistics, Result};

#[derive(Default)]
pub(in crate::renderer) struct PassList {
    entries: Vec<Entry>,
    /// Where in `entries` each slot ends, in the slots' order.
    slot_ends: Vec<(Slot, usize)>,
}

struct Entry {
    pass: Box<dyn RenderPass>,
    /// `None` for one of the renderer's own passes, or a pass that has replaced one.
    added_to: Option<Slot>,
    timer: Option<GpuTimer>,
}

impl PassList {
    pub fn then(mut self, pass: impl RenderPass) -> Self {
        self.entries.push(Entry { pass: Box::new(pass), added_to: None, timer: None });
        self
    }

    /// Marks the place where the passes of this slot go.
    pub fn slot(mut self, slot: Slot) -> Self {
        self.slot_ends.push((slot, self.entries.len()));
        self
    }

    pub fn add(&mut self, slot: Slot, pass: Box<dyn RenderPass>) {
        let earlier = self.slot_ends.iter().filter(|(other, _)| *other <= slot);
        let place = earlier.map(|(_, end)| *end).max().unwrap_or(0);
        self.entries.insert(place, Entry { pass, added_to: Some(slot), timer: None });
        for (_, end) in self.slot_ends.iter_mut().filter(|(other, _)| *other >= slot) {
            *end += 1;
        }
    }

    pub fn remove(&mut self, name: &str) -> Option<Box<dyn RenderPass>> {
        let place = self.names().position(|other| other == name)?;
        for (_, end) in self.slot_ends.iter_mut().filter(|(_, end)| *end > place) {
            *end -= 1;
        }
        Some(self.entries.remove(place).pass)
    }

    pub fn replace(
        &mut self,
        name: &str,
        pass: Box<dyn RenderPass>,
    ) -> Option<Box<dyn RenderPass>> {
        let entry = self.entries.iter_mut().find(|entry| entry.pass.name() == name)?;
        Some(std::mem::replace(&mut entry.pass, pass))
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.entries.iter().map(|entry| entry.pass.name())
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut dyn RenderPass> {
        self.entries.iter_mut().map(|entry| &mut *entry.pass)
    }

    /// The slot of each pass that was added.
    pub fn added(&self) -> impl Iterator<Item = Slot> {
        self.entries.iter().filter_map(|entry| entry.added_to)
    }

    pub fn run(&mut self, context: &mut PassContext) -> Result<()> {
        for (place, entry) in self.entries.iter_mut().enumerate() {
            // One of the renderer's own passes counts as being in the slot that follows it.
            let slot = self.slot_ends.iter().find(|(_, end)| place < *end);
            context.slot = slot.map_or(Slot::Display, |(slot, _)| *slot);
            context.is_in_added_pass = entry.added_to.is_some();
            if entry.pass.is_needed(context) {
                entry.run(context)?;
            }
        }
        context.finish_frame()
    }
}

impl Entry {
    fn run(&mut self, context: &mut PassContext) -> Result<()> {
        let (gl, name) = (context.context().clone(), self.pass.name());
        let (_group, _scope) = (gl.debug_group(name), profile::scope(name));
        let timer = match &mut self.timer {
            Some(timer) => timer,
            none => none.insert(GpuTimer::new(&gl)?),
        };

        let (start, draws_before) = (Instant::now(), gl.counters().draw_calls);
        let result = timer.measure(|| match self.added_to {
            Some(_) => context.keeping_coverage(|context| self.pass.run(context)),
            None => self.pass.run(context),
        });
        context.gpu.statistics.passes.push(PassStatistics {
            name,
            draw_calls: gl.counters().draw_calls - draws_before,
            cpu_time: start.elapsed(),
            gpu_time: timer.latest(),
        });
        match result {
            Err(GlError::StillCompiling) => Ok(()),
            result => result,
        }
    }
}
