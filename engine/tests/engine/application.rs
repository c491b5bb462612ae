//! Layers, input, cameras and the simulation thread, run with no window.

use std::cell::RefCell;
use std::rc::Rc;

use filbert::prelude::*;

use crate::support::*;

struct Recorder {
    name: &'static str,
    eats: Option<Key>,
    log: Rc<RefCell<Vec<String>>>,
}

impl Layer for Recorder {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let held = [Key::KeyA, Key::KeyB].map(|key| tick.input.is_key_down(key));
        self.log.borrow_mut().push(format!("{} updates with {held:?}", self.name));
        Ok(())
    }

    fn on_event(&mut self, event: &Event) -> Propagation {
        self.log.borrow_mut().push(format!("{} hears {event:?}", self.name));
        match self.eats.map(Event::KeyPressed).as_ref() == Some(event) {
            true => Propagation::Consume,
            false => Propagation::Pass,
        }
    }
}

#[test]
fn overlays_hear_first_draw_last_and_can_consume() {
    let (gl, log, mut layers) = (Gl::new(), Rc::new(RefCell::new(Vec::new())), LayerStack::new());
    layers.push_overlay(Recorder { name: "overlay", eats: Some(Key::KeyA), log: log.clone() });
    layers.push_layer(Recorder { name: "game", eats: None, log: log.clone() });
    let mut screen = Offscreen::new(&gl, [1, 1], 1).unwrap();
    screen.send(&mut layers, &Event::KeyPressed(Key::KeyA));
    screen.send(&mut layers, &Event::KeyPressed(Key::KeyB));
    screen.update(&mut layers, 0.0).unwrap();
    let expected = [
        "overlay hears KeyPressed(KeyA)",
        "overlay hears KeyPressed(KeyB)",
        "game hears KeyPressed(KeyB)",
        "game updates with [false, true]",
        "overlay updates with [false, true]",
    ];
    assert_eq!(log.take(), expected);

    layers.pop_overlay();
    layers.pop_overlay();
    screen.update(&mut layers, 0.0).unwrap();
    layers.pop_layer();
    layers.pop_layer();
    screen.update(&mut layers, 0.0).unwrap();
    assert_eq!(log.take(), ["game updates with [false, true]"]);
}

#[test]
fn a_click_between_frames_is_seen_once_a_drag_is_none_and_a_pause_is_one_short_step() {
    let gl = Gl::new();
    let (mut screen, mut seen) = (Offscreen::new(&gl, [9, 9], 1).unwrap(), Vec::new());
    let mut layer = |tick: &mut Tick| {
        seen.push((tick.input.clicked_pixel(), tick.delta));
        Ok(())
    };
    let (down, up) =
        (Event::MousePressed(MouseButton::Left), Event::MouseReleased(MouseButton::Left));
    let to = |x| Event::MouseMoved(vec2(x, 2.5));
    let frames = [
        (0.0625, vec![to(3.5), down.clone(), up.clone()]),
        (0.125, vec![]),
        (9.0, vec![down, to(8.5), up]),
    ];
    for (time, events) in frames {
        for event in &events {
            screen.send(&mut layer, event);
        }
        screen.update(&mut layer, time).unwrap();
    }
    assert_eq!(seen, [(Some([3, 2]), 0.0625), (None, 0.0625), (None, 0.1)]);
}

#[test]
fn framing_brings_every_corner_into_view_at_any_scale() {
    for (scale, size) in [(1e-3, [300, 100]), (1.0, [100, 300]), (1e4, [100, 100])] {
        let bounds = Bounds { min: vec3(1.0, 2.0, 3.0) * scale, max: vec3(9.0, 4.0, 4.0) * scale };
        let mut camera = EditorCamera::default();
        camera.frame(&bounds, size[0] as f32 / size[1] as f32);
        let clip = camera.camera().view_projection(size[0] as f32 / size[1] as f32);
        let corners =
            bounds.corners().map(|corner| clip * corner.push(1.0)).map(|clip| clip.xyz() / clip.w);
        assert!(corners.iter().all(|corner| corner.abs().max() < 1.0));
        assert!(corners.iter().any(|corner| corner.xy().abs().max() > 0.7));
    }
}

/// A simulation whose background shows its step count in red, and whether Space is held in blue.
struct Counter {
    steps: u8,
    fails_at: u8,
}

impl Simulation for Counter {
    fn update(&mut self, step: &Step, frame: &mut Frame) {
        self.steps += 1;
        assert!(self.steps != self.fails_at, "the game broke");
        let blue = 255 * u8::from(step.input.is_key_down(Key::Space));
        frame.submit_background_color(Color::from_rgba8([10 * self.steps, 0, blue, 255]));
    }
}

fn simulate(gl: &Gl, threading: Threading, fails_at: u8) -> (Offscreen, SimulationLayer) {
    let renderer = SceneRenderer::new(gl, RenderSettings::default()).unwrap();
    let layer = SimulationLayer::new(renderer, Counter { steps: 0, fails_at }, threading).unwrap();
    (Offscreen::new(gl, [1, 1], 1).unwrap(), layer)
}

#[test]
fn a_simulation_gets_input_and_gives_the_same_pixels_inline_and_threaded() {
    let gl = Gl::new();
    for threading in [Threading::Inline, Threading::Threaded] {
        let (mut screen, mut layer) = simulate(&gl, threading, 0);
        let shown = [0, 1, 2, 3].map(|frame| {
            if frame == 2 {
                screen.send(&mut layer, &Event::KeyPressed(Key::Space));
            }
            screen.update(&mut layer, 0.0).unwrap();
            pixel(screen.target(), 0, 0)
        });
        assert_eq!(shown, [[10, 0, 0, 255], [10, 0, 0, 255], [20, 0, 0, 255], [30, 0, 255, 255]]);
    }
}

#[test]
fn a_panic_on_either_side_ends_without_a_hang() {
    let gl = Gl::new();
    for threading in [Threading::Inline, Threading::Threaded] {
        let (mut screen, mut layer) = simulate(&gl, threading, 3);
        assert_fails((0..9).try_for_each(|_| screen.update(&mut layer, 0.0)), &["the game broke"]);
        assert_fails(screen.update(&mut layer, 0.0), &["simulation stopped"]);
    }
    let unwound = std::panic::catch_unwind(|| {
        let gl = Gl::new();
        let (mut screen, mut layer) = simulate(&gl, Threading::Threaded, 0);
        for _ in 0..3 {
            screen.update(&mut layer, 0.0).unwrap();
        }
        panic!("the renderer broke");
    });
    assert_eq!(unwound.unwrap_err().downcast_ref(), Some(&"the renderer broke"));
}
