//! The widgets of `Game::gui`, and how they share the input with the game.

use filbert::app::Touch;
use filbert::egui::{self, Color32};
use filbert::prelude::*;
use filbert::runtime::{Game, World};

use crate::game_drawing::Player;
use crate::support::*;

const LEFT: MouseButton = MouseButton::Left;
const ON_BUTTON: [f32; 2] = [20.0, 20.0];
const ON_TEXT_FIELD: [f32; 2] = [20.0, 52.0];
const ON_PANEL: [f32; 2] = [190.0, 110.0];
const ON_WINDOW: [f32; 2] = [85.0, 95.0];
const ON_NOTHING: [f32; 2] = [110.0, 20.0];

/// The button adds `!` to the scene's name, and the text field edits that name.
fn widgets(ui: &mut egui::Ui, world: &mut World) {
    let blue = egui::Frame::NONE.fill(Color32::BLUE);
    let panel = egui::Panel::right("panel").exact_size(40.0).resizable(false).frame(blue);
    panel.show_inside(ui, |_| {});
    if ui.add_sized([40.0, 40.0], egui::Button::new("").fill(Color32::GREEN)).clicked() {
        world.scene.name.push('!');
    }
    ui.add(egui::TextEdit::singleline(&mut world.scene.name).desired_width(60.0));
    egui::Area::new("window".into()).fixed_pos([70.0, 80.0]).show(ui, |ui| {
        egui::Frame::NONE.fill(Color32::RED).show(ui, |ui| ui.allocate_space([30.0; 2].into()));
    });
}

fn start(gl: &Gl) -> Player {
    let mut player = Player::new(gl, &Game::new().gui(widgets), [200, 120]);
    player.layer.runtime.world_mut().scene.name.clear();
    // A window is measured in its first frame, and fades in during the next few.
    for _ in 0..8 {
        player.frame();
    }
    player
}

impl Player {
    fn send(&mut self, event: Event) {
        self.screen.send(&mut self.layer, &event);
    }

    fn world(&self) -> &World {
        self.layer.runtime.world()
    }

    /// Moves the mouse and clicks within one frame. Returns whether the game saw the press.
    fn click(&mut self, pixel: [f32; 2]) -> bool {
        self.send(Event::MouseMoved(pixel.into()));
        self.send(Event::MousePressed(LEFT));
        let reached_game = self.world().input.is_button_down(LEFT);
        self.send(Event::MouseReleased(LEFT));
        self.frame();
        reached_game
    }

    /// Taps a key that types `text`. Returns whether the game saw the press.
    fn tap(&mut self, key: Key, text: Option<char>) -> bool {
        self.send(Event::KeyPressed(key));
        if let Some(character) = text {
            self.send(Event::Typed(character));
        }
        let reached_game = self.world().input.is_key_down(key);
        self.send(Event::KeyReleased(key));
        self.frame();
        reached_game
    }
}

#[test]
fn widgets_are_painted_over_the_scene() {
    let gl = Gl::new();
    let player = start(&gl);
    let places = [ON_BUTTON, ON_PANEL, ON_WINDOW, ON_NOTHING];
    assert_eq!(places.map(|[x, y]| player.pixel(x as u32, y as u32)), [GREEN, BLUE, RED, BLACK]);
}

#[test]
fn a_click_or_a_scroll_goes_to_the_widgets_or_to_the_game_but_not_to_both() {
    let gl = Gl::new();
    let mut player = start(&gl);
    for place in [ON_BUTTON, ON_NOTHING, ON_PANEL, ON_WINDOW] {
        assert_eq!(player.click(place), place == ON_NOTHING, "{place:?}");
        player.send(Event::Scrolled(vec2(0.0, 1.0)));
        assert_eq!(player.world().input.scroll().y != 0.0, place == ON_NOTHING, "{place:?}");
        player.frame();
    }
    assert_eq!(player.world().scene.name, "!");
}

#[test]
fn keys_go_to_a_text_field_only_while_it_has_the_focus_and_none_sticks() {
    let gl = Gl::new();
    let mut player = start(&gl);
    assert!(player.tap(Key::Tab, None) && player.tap(Key::KeyA, Some('a')));
    player.send(Event::KeyPressed(Key::KeyW));
    player.click(ON_TEXT_FIELD);
    player.send(Event::KeyReleased(Key::KeyW));
    assert!(!player.world().input.is_key_down(Key::KeyW));

    for (key, text) in [(Key::KeyB, Some('b')), (Key::KeyC, Some('c')), (Key::Backspace, None)] {
        assert!(!player.tap(key, text), "{key:?}");
    }
    assert!(!player.tap(Key::Enter, None));
    assert!(player.tap(Key::KeyD, Some('d')));
    assert_eq!(player.world().scene.name, "b");
}

#[test]
fn in_a_slow_frame_a_field_gets_the_letter_before_tab_and_not_the_one_after() {
    let gl = Gl::new();
    let mut player = start(&gl);
    player.click(ON_TEXT_FIELD);
    player.frame();
    for event in [Event::Typed('a'), Event::KeyPressed(Key::Tab), Event::Typed('b')] {
        player.send(event);
    }
    for _ in 0..4 {
        player.frame();
    }
    assert_eq!(player.world().scene.name, "a");
}

#[test]
fn one_finger_presses_a_button_while_another_stays_with_the_game() {
    let gl = Gl::new();
    let mut player = start(&gl);
    player.send(Event::TouchStarted(Touch::new(1, ON_NOTHING)));
    player.send(Event::TouchStarted(Touch::new(2, ON_BUTTON)));
    player.frame();
    assert_eq!(player.world().input.touches().map(|touch| touch.id).collect::<Vec<_>>(), [1]);
    player.send(Event::TouchEnded(Touch::new(2, ON_BUTTON)));
    player.frame();
    assert_eq!(player.world().scene.name, "!");
    assert!(player.world().input.is_button_down(LEFT));
}

#[test]
fn a_grabbed_cursor_presses_no_widget() {
    let gl = Gl::new();
    let mut player = start(&gl);
    player.layer.runtime.world_mut().grab_cursor(true);
    assert!(player.click(ON_BUTTON));
    assert_eq!(player.world().scene.name, "");
}

#[test]
fn widgets_and_clicks_scale_with_the_screen() {
    let gl = Gl::new();
    let mut player = Player::new(&gl, &Game::new().gui(widgets), [400, 240]);
    let frame = |player: &mut Player| {
        let mut on_hidpi_screen = |tick: &mut Tick| {
            tick.scale_factor = 2.0;
            player.layer.on_update(tick)
        };
        player.screen.update(&mut on_hidpi_screen, 0.0).unwrap();
    };
    frame(&mut player);
    assert_eq!([player.pixel(70, 70), player.pixel(90, 70)], [GREEN, BLACK]);
    player.send(Event::MouseMoved(vec2(70.0, 70.0)));
    player.send(Event::MousePressed(LEFT));
    player.send(Event::MouseReleased(LEFT));
    frame(&mut player);
    assert_eq!(player.world().scene.name, "Untitled!");
}
