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
    /// How many meshes were submitted.
    pub meshes: usize,
    /// How many meshes the camera could see.
    pub visible_meshes: usize,
    /// How many triangles the visible meshes have.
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
    /// The pass's name here, in traces and in RenderDoc.
    pub name: &'static str,
    /// How many draw calls the pass made.
    pub draw_calls: u64,
    /// The time that the CPU took to issue the pass's GL calls.
    pub cpu_time: Duration,
    /// The time that the GPU took to run the pass, a frame or two ago. `None` until the first is known.
    pub gpu_time: Option<Duration>,
}

/// The cost of one target.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TargetStatistics {
    /// The name that its pass gave the target.
    pub name: Arc<str>,
    /// The target's width and height in pixels.
    pub size: [u32; 2],
    /// About how much video memory it takes.
    pub bytes: u64,
}
