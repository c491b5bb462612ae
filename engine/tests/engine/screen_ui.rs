//! The screen UI: its layout and picture, and its widgets under each kind of input.

use filbert::app::{GamepadButton, GamepadEvent, Offscreen, Touch};
use filbert::prelude::*;
use filbert::runtime::{Game, GameLayer, Runtime, UiEvent};
use filbert::scene::{Scaling, UiSliderComponent};

use crate::support::*;

/// In a picture of 1280x720, the buttons' middles are at (640, 260) and (640, 360), and the slider
/// runs from (540, 460) to (740, 460).
const MENU: &str = "\
  - {Entity: 1, UIElementComponent: {Offset: [0, 100]}, UIButtonComponent: {}}
  - {Entity: 2, UIElementComponent: {}, UIButtonComponent: {}}
  - Entity: 3
    UIElementComponent: {Offset: [0, -100], Size: [200, 20]}
    UISliderComponent: {Value: 4, Max: 10, Step: 1}";
const CLICK: [Event; 2] =
    [Event::MousePressed(MouseButton::Left), Event::MouseReleased(MouseButton::Left)];

fn load(folder: &Folder, entities: &str) -> Scene {
    let text = format!("Scene: S\nSettings: {{Background: '#0000ff'}}\nEntities:\n  {entities}");
    Scene::load(folder.write("a.hazel", text)).unwrap()
}

fn menu() -> Runtime {
    let mut runtime = Runtime::new(&Game::new(), load(&Folder::new(), MENU));
    after(&mut runtime, [Event::Resized([1280, 720])]);
    runtime
}

/// Takes a step after each event, and returns what the widgets have reported.
fn after(runtime: &mut Runtime, events: impl IntoIterator<Item = Event>) -> Vec<UiEvent> {
    let step = |event| {
        runtime.send(&event);
        runtime.step();
        runtime.world().ui_events().to_vec()
    };
    events.into_iter().flat_map(step).collect()
}

fn clicked(id: u64) -> [UiEvent; 1] {
    [UiEvent::Clicked(EntityId(id))]
}

fn value(runtime: &Runtime) -> f32 {
    runtime.world().scene.get::<UiSliderComponent>(EntityId(3)).unwrap().value
}

#[test]
fn elements_keep_to_their_anchors_in_a_picture_of_another_shape() {
    let scene = load(
        &Folder::new(),
        "- {Entity: 1, UIElementComponent: {Anchor: TopRight, Offset: [-20, -10], Size: [200, 100]}}
  - {Entity: 2, Parent: 1, UIElementComponent: {Stretch: Horizontal, Margin: 10, Anchor: Bottom, Size: [0, 40]}}",
    );
    // The design is halved to fit the height, and the picture is wider than that.
    let [outer, inner] = &scene.ui_layout([1000, 360])[..] else { panic!() };
    assert_eq!((outer.size, inner.size), (vec2(100.0, 50.0), vec2(90.0, 20.0)));
    assert_eq!([outer.center.x, inner.center.x], [940.0; 2]);
    assert_eq!((outer.center.y - inner.center.y).abs(), 15.0);
}

#[test]
fn a_click_needs_its_press_and_its_release_on_the_button_and_is_kept_from_the_game() {
    let (mut runtime, [press, release]) = (menu(), CLICK);
    let to = |x, y| Event::MouseMoved(vec2(x, y));
    assert_eq!(after(&mut runtime, [to(640.0, 260.0), press.clone()]), []);
    assert!(!runtime.world().input.is_button_down(MouseButton::Left));
    assert_eq!(after(&mut runtime, [release.clone()]), clicked(1));
    assert_eq!(after(&mut runtime, [press, to(640.0, 360.0), release]), []);

    runtime.world_mut().scene.set_status(EntityId(2), |status| status.visible = false);
    assert_eq!(after(&mut runtime, CLICK), []);
}

#[test]
fn one_finger_drags_a_slider_while_another_taps_a_button_during_a_pause() {
    let mut runtime = menu();
    runtime.world_mut().set_paused(true);
    let finger = |id, x, y| Touch::new(id, vec2(x, y));
    after(&mut runtime, [Event::TouchStarted(finger(1, 640.0, 460.0))]);
    assert_eq!(value(&runtime), 5.0);
    let tap = [Event::TouchStarted, Event::TouchEnded].map(|it| it(finger(2, 640.0, 360.0)));
    assert_eq!(after(&mut runtime, tap), clicked(2));
    after(&mut runtime, [Event::TouchMoved(finger(1, 900.0, 100.0))]);
    assert_eq!(value(&runtime), 10.0);
}

#[test]
fn keys_and_a_gamepad_move_the_focus_and_work_the_widgets_alike() {
    use GamepadButton::*;
    let key = |key| [Event::KeyPressed(key), Event::KeyReleased(key)];
    let pad = |button| {
        [GamepadEvent::Pressed, GamepadEvent::Released].map(|it| Event::Gamepad(0, it(button)))
    };
    for [down, right, accept] in
        [[Key::ArrowDown, Key::ArrowRight, Key::Enter].map(key), [Down, Right, South].map(pad)]
    {
        let mut runtime = menu();
        runtime.world_mut().focus(EntityId(1));
        assert_eq!(after(&mut runtime, [down.clone(), accept].concat()), clicked(2));
        assert_eq!(after(&mut runtime, [down, right].concat()), [UiEvent::Changed(EntityId(3))]);
        assert_eq!(value(&runtime), 5.0);
    }
}

#[test]
fn whole_pixels_leave_black_bars_and_a_nine_slice_keeps_its_corners() {
    let (gl, folder) = (Gl::new(), Folder::new());
    let framed = |x, y| if (x, y) == (1, 1) { Color::GREEN } else { Color::RED };
    Image::from_fn(3, 3, framed).save_png(folder.path("frame.png")).unwrap();
    let mut scene = load(
        &folder,
        "- Entity: 1
    UIElementComponent: {Anchor: Left, Size: [10, 8]}
    UIImageComponent: {TexturePath: frame.png, Borders: [1, 1, 1, 1], PixelArt: true}",
    );
    (scene.screen.design_size, scene.screen.scaling) = ([16, 8], Scaling::WholePixels);
    let mut layer = GameLayer::new(Runtime::new(&Game::new(), scene), gl.scene_renderer());
    let mut window = Offscreen::new(&gl, [44, 20], 1).unwrap();
    window.update(&mut layer, 0.0).unwrap();

    // The picture is twice the design, so it starts at (6, 2), and the frame is two pixels wide.
    let expected = [(5, BLACK), (6, RED), (7, RED), (8, GREEN), (23, GREEN), (24, RED), (25, RED)];
    for (x, color) in expected.into_iter().chain([(27, BLUE), (37, BLUE), (38, BLACK)]) {
        assert_eq!(pixel(window.target(), x, 10), color, "at {x}");
    }
    assert_eq!([1, 2, 4].map(|y| pixel(window.target(), 15, y)), [BLACK, RED, GREEN]);
}

#[test]
fn the_widgets_that_show_from_the_start_of_play_leave_the_keys_to_the_game() {
    let player = "  - {Entity: 9, Rigidbody2DComponent: {BodyType: Kinematic}}";
    let mut runtime =
        Runtime::new(&Game::new(), load(&Folder::new(), &format!("{MENU}\n{player}")));
    let space = [Event::KeyPressed(Key::Space), Event::KeyReleased(Key::Space)];
    after(&mut runtime, [Event::MouseMoved(vec2(640.0, 260.0))]);
    assert_eq!(after(&mut runtime, CLICK), clicked(1));
    assert_eq!(after(&mut runtime, [space[0].clone()]), []);
    assert!(runtime.world().input.is_key_down(Key::Space));

    runtime.world_mut().focus(EntityId(2));
    assert_eq!(after(&mut runtime, space), clicked(2));
}
