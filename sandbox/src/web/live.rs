//! A running demo that its page can change: its sliders, and the text of one of its files.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use filbert::console;
use filbert::prelude::*;
use wasm_bindgen::prelude::*;

use crate::demos::{Demo, DemoEntry, Slider, set_slider};

const MAX_FILE_BYTES: u64 = 1 << 20;

/// The page holds one of these, and the window's loop another. They never run at once.
#[wasm_bindgen]
#[derive(Clone, Default)]
pub struct LiveDemo(Rc<RefCell<Option<Running>>>);

struct Running {
    entry: &'static DemoEntry,
    demo: Box<dyn Demo>,
    context: Context,
    /// The size and the time of the last frame.
    size: [u32; 2],
    time: f32,
    is_tracing: bool,
    calls: Vec<String>,
}

impl LiveDemo {
    pub fn start(self, context: &Context, entry: &'static DemoEntry) -> Result<Self> {
        self.0.replace(Some(Running {
            entry,
            demo: (entry.create)(context, RenderSettings::for_context(context))?,
            context: context.clone(),
            size: [16, 9],
            time: 0.0,
            is_tracing: false,
            calls: Vec::new(),
        }));
        Ok(self)
    }

    fn with<T>(&self, work: impl FnOnce(&mut Running) -> Result<T>) -> Result<T, JsError> {
        let mut running = self.0.borrow_mut();
        Ok(work(running.as_mut().ok_or_else(|| JsError::new("The demo has not started yet."))?)?)
    }
}

#[wasm_bindgen]
impl LiveDemo {
    /// As JSON. A slider's name is one of ours, with nothing in it to escape.
    pub fn sliders(&self) -> Result<String, JsError> {
        let describe = |Slider { name, value, min, max, is_whole, .. }: &Slider| {
            format!(
                r#"{{"name":"{name}","value":{value},"min":{min},"max":{max},"isWhole":{is_whole}}}"#
            )
        };
        self.with(|running| {
            let all: Vec<String> = running.demo.sliders().iter().map(describe).collect();
            Ok(format!("[{}]", all.join(",")))
        })
    }

    pub fn set(&self, name: &str, value: f32) -> Result<(), JsError> {
        self.with(|running| set_slider(&mut *running.demo, name, value))
    }

    /// The text of one of the engine's own files, such as `shaders/lit.glsl`.
    pub fn read(&self, file: &str) -> Result<String, JsError> {
        Ok(files::read_text(&Path::new("filbert:/").join(file), MAX_FILE_BYTES)?)
    }

    /// Replaces that file, and returns any warnings. After an error, the last good text still runs.
    pub fn edit(&self, file: &str, text: String) -> Result<String, JsError> {
        let (path, good) = (Path::new("filbert:/").join(file), self.read(file)?);
        let warned = console::warnings().len();
        files::mount(&path, text.into_bytes());
        let tried = self.with(|running| running.reload(&path));
        tried.inspect_err(|_| files::mount(&path, good.into_bytes()))?;
        Ok(console::warnings()[warned..].join("\n"))
    }

    /// Starts or stops recording each frame's GL calls.
    pub fn trace(&self, is_on: bool) -> Result<(), JsError> {
        self.with(|running| {
            running.is_tracing = is_on;
            Ok(())
        })
    }

    /// The calls of the last frame that was recorded.
    pub fn calls(&self) -> Result<String, JsError> {
        self.with(|running| Ok(running.calls.join("\n")))
    }
}

impl Running {
    /// Draws a frame at once and out of sight, since a canvas that is scrolled away gets none.
    fn reload(&mut self, path: &Path) -> Result<()> {
        let mut screen = Offscreen::new(&self.context, self.size, 1)?;
        let logged = console::errors().len();
        let mut try_frame = |demo: &mut Box<dyn Demo>| {
            screen.update(demo, self.time)?;
            let error = console::errors().into_iter().nth(logged);
            error.map_or(Ok(()), |error| Err(Error::Other(error.into())))
        };
        // A scene renderer reloads just the programs that changed. Any other demo is made again.
        if self.demo.renderer().is_some() && files::extension(path) == "glsl" {
            return try_frame(&mut self.demo);
        }
        let mut demo =
            (self.entry.create)(&self.context, RenderSettings::for_context(&self.context))?;
        demo.sliders().copy_from_slice(self.demo.sliders());
        try_frame(&mut demo)?;
        self.demo = demo;
        Ok(())
    }
}

impl Layer for LiveDemo {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let Some(running) = &mut *self.0.borrow_mut() else { return Ok(()) };
        (running.size, running.time) = (tick.target.size(), tick.time);
        if running.is_tracing {
            running.context.start_trace();
        }
        let drawn = running.demo.on_update(tick);
        running.calls = running.context.finish_trace();
        drawn
    }

    fn on_event(&mut self, event: &Event) -> Propagation {
        let mut running = self.0.borrow_mut();
        running.as_mut().map_or(Propagation::Pass, |running| running.demo.on_event(event))
    }
}
