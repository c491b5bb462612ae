//! Runs game logic beside the renderer, with double-buffered frames: one is filled while the other
//! is drawn.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::{Error, Input, Layer, Result, Tick};
use crate::renderer::{Frame, SceneRenderer};

/// The input and the time for one step of a [`Simulation`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Step {
    /// The keyboard and the mouse.
    pub input: Input,
    /// Seconds since the first frame.
    pub time: f32,
    /// The time since the first frame, without the rounding of an `f32`.
    pub elapsed: Duration,
    /// Seconds since the last step.
    pub delta: f32,
    /// The target's size in pixels.
    pub size: [u32; 2],
}

/// Game logic that only fills [`Frame`]s. It makes no GL calls, so it can run on any thread.
pub trait Simulation: Send + 'static {
    /// Advances by one step, and submits everything visible to `frame`, which starts empty.
    fn update(&mut self, step: &Step, frame: &mut Frame);
}

/// The thread that a [`Simulation`] runs on. Both choices give the same pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Threading {
    /// The simulation runs on the window's thread, taking turns with drawing.
    Inline,
    /// The simulation has its own thread, and fills one frame while the window's thread draws the
    /// other. A browser has no threads, so there this acts as `Inline`.
    Threaded,
}

/// The layer that runs a [`Simulation`] and draws its frames, each one step behind.
pub struct SimulationLayer {
    /// The renderer that draws the frames.
    pub renderer: SceneRenderer,
    worker: Worker,
    /// The frame that is drawn. The worker has the other.
    front: Frame,
    state: State,
}

debug_as!(SimulationLayer, |layer| { renderer: layer.renderer });

#[derive(PartialEq)]
enum State {
    NotStarted,
    FirstFrameShown,
    WorkerHasAFrame,
}

/// A frame that has been filled, or the message of the panic that prevented it.
type Filled = Result<Frame, String>;

/// Takes empty frames and returns them filled. After a panic it returns no more.
struct Worker {
    /// Fills a frame now, or sends it to the thread. Dropping it ends the thread.
    start: Option<Box<dyn FnMut(Step, Frame) -> bool>>,
    filled: Receiver<Filled>,
    thread: Option<JoinHandle<()>>,
}

impl SimulationLayer {
    /// Creates the layer, and starts the simulation's thread if `threading` asks for one.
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
                // Closing either channel ends the loop, so neither thread can wait for one that has
                // died.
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
        Ok(Self { renderer, worker, front: Frame::new(), state: State::NotStarted })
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
        let back = match self.state {
            State::WorkerHasAFrame => std::mem::replace(&mut self.front, self.worker.finish()?),
            _ => Frame::new(),
        };
        self.worker.start(step, back);
        self.state = if self.state == State::NotStarted {
            // There is nothing older to show, so wait for this one.
            self.front = self.worker.finish()?;
            State::FirstFrameShown
        } else {
            State::WorkerHasAFrame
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
        // `finish` reports a failure here.
        if let Some(start) = &mut self.start
            && !start(step, frame)
        {
            self.start = None;
        }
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
