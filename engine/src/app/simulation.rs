//! A game that only fills frames, and the two frames that let it run beside the renderer.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::{Error, Input, Layer, Result, Tick};
use crate::renderer::{Frame, SceneRenderer};

/// What a simulation knows of the world outside, for one step.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Step {
    /// The keyboard and the mouse.
    pub input: Input,
    /// Seconds since the first frame.
    pub time: f32,
    /// The same, exactly.
    pub elapsed: Duration,
    /// Seconds since the last step.
    pub delta: f32,
    /// The target's size in pixels.
    pub size: [u32; 2],
}

/// A game that knows nothing of the renderer's insides, and so can run on any thread.
pub trait Simulation: Send + 'static {
    /// Moves on by one step, and submits what is to be seen to `frame`, which is empty.
    fn update(&mut self, step: &Step, frame: &mut Frame);
}

/// Where a simulation runs. Both give the same pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Threading {
    /// On the window's thread, in turn with drawing.
    Inline,
    /// On its own, filling one frame while the window's thread draws the other. In a browser, which
    /// has no threads, this is `Inline`.
    Threaded,
}

/// The layer that runs a [`Simulation`] and draws its frames, each one step behind.
pub struct SimulationLayer {
    /// What draws the frames.
    pub renderer: SceneRenderer,
    worker: Worker,
    /// The frame that is drawn. The worker has the other.
    front: Frame,
    progress: Progress,
}

debug_as!(SimulationLayer, |layer| { renderer: layer.renderer });

#[derive(PartialEq)]
enum Progress {
    NotStarted,
    FirstFrameShown,
    WorkerHasAFrame,
}

/// A frame that has been filled, or the message of the panic that prevented it.
type Filled = Result<Frame, String>;

/// Takes empty frames and gives them back filled. After a panic it gives nothing more.
struct Worker {
    /// Fills a frame now, or sends it to the thread. Dropping it ends the thread.
    start: Option<Box<dyn FnMut(Step, Frame) -> bool>>,
    filled: Receiver<Filled>,
    thread: Option<JoinHandle<()>>,
}

impl SimulationLayer {
    /// Takes the simulation over, and starts its thread if it is to have one.
    pub fn new(
        renderer: SceneRenderer,
        mut simulation: impl Simulation,
        threading: Threading,
    ) -> Result<Self> {
        let (outbox, filled) = mpsc::sync_channel(1);
        let mut work =
            move |step: Step, frame| outbox.send(fill(&mut simulation, &step, frame)).is_ok();
        let worker = match threading {
            Threading::Threaded if !cfg!(target_family = "wasm") => {
                let (jobs, inbox) = mpsc::sync_channel(1);
                // Either channel closing ends the loop, so neither side can wait for a dead other.
                let serve =
                    move || while inbox.recv().is_ok_and(|(step, frame)| work(step, frame)) {};
                let thread = thread::Builder::new().name("simulation".into()).spawn(serve);
                let thread =
                    thread.map_err(|cause| Error::Simulation { cause: cause.to_string() })?;
                let start = move |step, frame| jobs.send((step, frame)).is_ok();
                Worker { start: Some(Box::new(start)), filled, thread: Some(thread) }
            }
            _ => Worker { start: Some(Box::new(work)), filled, thread: None },
        };
        Ok(Self { renderer, worker, front: Frame::new(), progress: Progress::NotStarted })
    }

    /// The frame that was drawn last.
    pub fn frame(&self) -> &Frame {
        &self.front
    }
}

impl Layer for SimulationLayer {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let step = Step {
            input: *tick.input,
            time: tick.time,
            elapsed: tick.elapsed,
            delta: tick.delta,
            size: tick.target.size(),
        };
        let back = match self.progress {
            Progress::WorkerHasAFrame => std::mem::replace(&mut self.front, self.worker.finish()?),
            _ => Frame::new(),
        };
        self.worker.start(step, back);
        self.progress = if self.progress == Progress::NotStarted {
            // There is nothing older to show, so wait for this one.
            self.front = self.worker.finish()?;
            Progress::FirstFrameShown
        } else {
            Progress::WorkerHasAFrame
        };
        Ok(self.renderer.render(&self.front, tick.target)?)
    }
}

fn fill(simulation: &mut dyn Simulation, step: &Step, mut frame: Frame) -> Filled {
    frame.clear();
    frame.submit_time(step.time);
    panic::catch_unwind(AssertUnwindSafe(|| simulation.update(step, &mut frame))).map_err(
        |panic| {
            let message = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref::<&str>().copied());
            format!("it panicked: {}", message.unwrap_or("with no message"))
        },
    )?;
    Ok(frame)
}

impl Worker {
    fn start(&mut self, step: Step, frame: Frame) {
        // If this fails, `finish` says so.
        self.start.take_if(|start| !start(step, frame));
    }

    fn finish(&mut self) -> Result<Frame> {
        let filled = self.filled.recv().unwrap_or_else(|_| Err("it has already failed".into()));
        filled.map_err(|cause| {
            self.start = None;
            Error::Simulation { cause }
        })
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.start = None;
        drop(self.thread.take().map(JoinHandle::join));
    }
}
