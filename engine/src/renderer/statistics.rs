//! What the last frame cost.

use std::sync::Arc;
use std::time::Duration;

use super::Statistics2D;

/// The cost of one frame of a [`SceneRenderer`](crate::SceneRenderer).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Statistics {
    /// The passes that ran, in order.
    pub passes: Vec<PassStatistics>,
    /// The meshes that were submitted.
    pub meshes: usize,
    /// Those of them that the camera could see.
    pub visible_meshes: usize,
    /// The triangles of those.
    pub triangles: usize,
    /// The sprites' batches.
    pub sprites: Statistics2D,
    /// The targets that the passes used, in order.
    pub targets: Vec<TargetStatistics>,
}

impl Statistics {
    /// The draw calls of all passes.
    pub fn draw_calls(&self) -> u64 {
        self.passes.iter().map(|pass| pass.draw_calls).sum()
    }

    pub(super) fn clear(&mut self) {
        self.passes.clear();
        self.targets.clear();
        self.sprites = Statistics2D::default();
    }
}

/// The cost of one pass.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PassStatistics {
    /// Its name here, in traces and in RenderDoc.
    pub name: &'static str,
    /// Its draw calls.
    pub draw_calls: u64,
    /// The time taken to issue its calls.
    pub cpu_time: Duration,
    /// The time taken to carry them out, a frame or two ago. `None` until the first is known.
    pub gpu_time: Option<Duration>,
}

/// The cost of one target.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TargetStatistics {
    /// What its pass calls it.
    pub name: Arc<str>,
    /// In pixels.
    pub size: [u32; 2],
    /// About how much video memory it takes.
    pub bytes: u64,
}
