//! The sandbox in a browser. `sandbox/web/site/main.js` calls one of these, as the address says.

use filbert::editor::Editor;
use filbert::prelude::*;
use filbert::runtime::Game;
use wasm_bindgen::prelude::*;

use crate::demos::{self, DemoEntry, showcase};

#[wasm_bindgen]
pub fn demo(name: &str, time: Option<f32>) -> Result<(), JsError> {
    let (entry, window) = (find(name)?, Application::new(format!("Filbert: {name}")));
    Ok(match time {
        Some(time) => window.start(move |_| Ok(held(entry, time))),
        None => window
            .samples(entry.output_samples(4))
            .start(|context| (entry.create)(context, RenderSettings::for_context(context))),
    }?)
}

/// One moment of a demo, as `sandbox render` draws it.
fn held(entry: &'static DemoEntry, time: f32) -> impl Layer {
    let mut drawn: Option<Offscreen> = None;
    move |tick: &mut Tick| {
        let (context, size) = (tick.target.context(), tick.target.size());
        let screen = match drawn.take().filter(|screen| screen.target().size() == size) {
            Some(screen) => screen,
            None => {
                let mut screen = Offscreen::new(context, size, entry.output_samples(4))?;
                screen.update(&mut (entry.create)(context, RenderSettings::default())?, time)?;
                screen
            }
        };
        tick.rest();
        Ok(tick.target.blit_from(drawn.insert(screen).target(), 0)?)
    }
}

/// The GL calls of a demo's set-up and of one frame, on a context of its own.
#[wasm_bindgen]
pub fn trace(name: &str) -> Result<String, JsError> {
    let (entry, context) = (find(name)?, Context::headless()?);
    context.start_trace();
    let set_up = context.debug_group("set-up");
    let mut demo = (entry.create)(&context, RenderSettings::default())?;
    let mut screen = Offscreen::new(&context, [640, 360], entry.output_samples(4))?;
    // A scene renderer makes its targets, its shaders and its sky in its first frame.
    if demo.renderer().is_some() {
        screen.update(&mut demo, 0.0)?;
    }
    drop(set_up);
    let _frame = context.debug_group("frame");
    screen.update(&mut demo, 0.0)?;
    Ok(context.finish_trace().join("\n"))
}

/// The example, or a scene on the same site that needs no other file.
#[wasm_bindgen]
pub fn play(name: &str) -> Result<(), JsError> {
    Ok(match name {
        "platformer" => Game::new().play(Application::new("Filbert Hops"), demos::PLATFORMER),
        file => Game::new().play(Application::new(file).fetch([file]), file),
    }?)
}

#[wasm_bindgen]
pub fn edit() -> Result<(), JsError> {
    Ok(Editor::new(Game::new()).demos(demos::ALL).scene(showcase::scene()?).run()?)
}

fn find(name: &str) -> Result<&'static DemoEntry, JsError> {
    demos::find(name).ok_or_else(|| JsError::new(&format!("There is no demo called \"{name}\".")))
}
