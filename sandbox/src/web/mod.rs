//! The sandbox in a browser. `sandbox/web/site/main.js` calls one of these, as the address says.

mod live;

use filbert::editor::Editor;
use filbert::prelude::*;
use filbert::runtime::Game;
use filbert::scene::Project;
use wasm_bindgen::prelude::*;

use self::live::LiveDemo;
use crate::demos::{self, DemoEntry, showcase};

#[wasm_bindgen]
pub fn demo(name: &str) -> Result<LiveDemo, JsError> {
    let (entry, live) = (find(name)?, LiveDemo::default());
    let window = Application::new(format!("Filbert: {name}")).samples(entry.output_samples(4));
    let layer = live.clone();
    window.start(move |context| layer.start(context, entry))?;
    Ok(live)
}

#[wasm_bindgen(js_name = demoAt)]
pub fn demo_at(name: &str, time: f32) -> Result<(), JsError> {
    let entry = find(name)?;
    Ok(Application::new(format!("Filbert: {name}")).start(move |_| Ok(held(entry, time)))?)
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

/// The GL calls that set a demo up, made again on a context of their own.
#[wasm_bindgen(js_name = setUpCalls)]
pub fn set_up_calls(name: &str) -> Result<String, JsError> {
    let (entry, context) = (find(name)?, Context::headless()?);
    let mut screen = Offscreen::new(&context, [640, 360], 1)?;
    context.start_trace();
    let mut demo = (entry.create)(&context, RenderSettings::for_context(&context))?;
    // A scene renderer makes its targets, its shaders and its sky in its first frame.
    if demo.renderer().is_some() {
        screen.update(&mut demo, 0.0)?;
    }
    Ok(context.finish_trace().join("\n"))
}

/// An example game, or a scene on the same site that needs no other file.
#[wasm_bindgen]
pub fn play(name: &str) -> Result<(), JsError> {
    Ok(match demos::example_game(name) {
        Some(project) => {
            Game::new().play(Application::for_project(&Project::load(project)?), project)
        }
        None => Game::new().play(Application::new(name).fetch([name]), name),
    }?)
}

#[wasm_bindgen]
pub fn edit() -> Result<(), JsError> {
    Ok(Editor::new(Game::new()).demos(demos::ALL).scene(showcase::scene()?).run()?)
}

fn find(name: &str) -> Result<&'static DemoEntry, JsError> {
    demos::find(name).ok_or_else(|| JsError::new(&format!("There is no demo called \"{name}\".")))
}
