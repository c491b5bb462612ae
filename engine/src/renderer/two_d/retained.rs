//! Retained batches: a list whose batches are uploaded once, each to buffers of its own, and then
//! drawn from there in every frame.

use super::batch::Buffers;
use super::batch_key::BatchKey;
use super::{BatchBreak, Batcher, DrawList, Scene2D};
use crate::asset::Handle;
use crate::renderer::Result;

/// One draw call for each entry.
pub(super) type RetainedBatch = Vec<(BatchKey, Buffers)>;

impl Scene2D<'_> {
    pub(super) fn draw_retained_list(&mut self, list: &Handle<DrawList>) {
        // A list inside a list becomes a part of it.
        if self.recording.is_some() {
            return self.replay(list);
        }
        self.flush(Some(BatchBreak::Retained));
        if self.batcher.retained.get(list).is_none() {
            self.record(list);
        }
        let result = self.draw_recorded(list);
        self.keep_first_error(result);
    }

    fn record(&mut self, list: &Handle<DrawList>) {
        self.recording = Some(Vec::new());
        self.replay(list);
        self.flush(None);
        // After an error the recording may have gaps, so it is not kept.
        if let Some(recording) = self.recording.take().filter(|_| self.error.is_none()) {
            self.batcher.retained.insert(list, recording);
        }
    }

    /// What `flush` does in place of drawing, while a list is being recorded.
    pub(super) fn record_batch(&mut self) -> Result<()> {
        let Batcher { context, batch, .. } = &mut *self.batcher;
        let mut buffers = Buffers::new(context, batch.key.format)?;
        batch.upload(context, &mut buffers)?;
        self.recording.get_or_insert_default().push((batch.key.clone(), buffers));
        Ok(())
    }

    fn draw_recorded(&mut self, list: &Handle<DrawList>) -> Result<()> {
        let Batcher { textures, retained, .. } = &mut *self.batcher;
        for (key, buffers) in retained.get(list).into_iter().flatten() {
            self.statistics += self.destination.draw(key, buffers, self.effects, textures)?;
        }
        Ok(())
    }
}
